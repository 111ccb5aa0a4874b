"""Derive the operations that a parsed message asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from purlieu_actions.operations import (
    EMPTY_SEARCH,
    AddItem,
    Operation,
    RemoveCommute,
    RemoveItem,
    SetBudget,
    SetCommute,
    SetField,
    get_field,
    is_same_name,
)
from purlieu_actions.parsed_message import Entity, EntityType, ParsedMessage
from purlieu_knowledge.values.queries import Commute, Query, SchoolStage, Traveller

MAX_MONTHLY_RENT = 20_000
"""A larger sum with no period is a purchase price."""
_MAX_RANGE_RATIO = 1.4
"""Two budgets this close are an ideal and a maximum."""
_MIN_CONFIDENCE_MARGIN = 0.2
_TRAVELLER_BY_ROLE: dict[str | None, Traveller] = {"work": "user", "own": "user"}
_TRAVELLER_BY_ROLE |= {"partner_work": "partner", "partner": "partner"}
_FIELDS_BY_DROP = {
    "beds": ("bedrooms", "home"),
    "region": ("regions", "exclude_regions"),
    "exclude": ("exclude", "exclude_regions"),
}
"""The fields that a `drop` entity clears, where that isn't just the field of its own name."""
_AVOIDABLE_ASPECTS = ("nightlife", "quiet", "touristy", "family", "posh", "cultured")


def derive_operations(message: ParsedMessage, search: Query, history: Sequence[Query] = ()) -> list[Operation]:
    """Return the operations that `message` applies to `search`. `history` holds its earlier versions, oldest first."""
    return [
        *_derive_withdrawals(message, search),
        *derive_home_operations(message),
        *_derive_budget_operations(message, search),
        *_derive_commute_operations(message, search, history),
        *_derive_location_operations(message, search),
        *_derive_preference_operations(message),
    ]


def derive_home_operations(message: ParsedMessage) -> Iterator[Operation]:
    """Yield the operations on the size, kind and tenure of the home."""
    bedroom_counts = message.get_values("bedrooms")
    homes = message.get_values("home")
    if bedroom_counts:
        is_correction = message.has_cue("instead")
        yield SetField("bedrooms", bedroom_counts[-1] if is_correction else min(bedroom_counts))
        whole_homes = [home for home in homes if home in ("flat", "house")]
        yield SetField("home", whole_homes[0] if len(whole_homes) == 1 else None)
    elif small_homes := [home for home in homes if home in ("room", "studio")]:
        yield SetField("bedrooms", None)
        yield SetField("home", small_homes[0])
    elif len(homes) == 1:
        yield SetField("home", homes[0])
    if len(tenures := message.get_values("tenure")) == 1:
        yield SetField("is_buying", tenures[0] == "buy")


def compute_amount(entity: Entity, *, is_buying: bool) -> tuple[int, bool]:
    """Return the amount of a `budget` or `asking` entity, and whether it is a purchase price.

    Only a bare number is ever scaled: "450" among buyers and "1.8" among renters are in thousands.
    """
    amount = entity.value
    if entity.role == "bare" and amount < (1000 if is_buying else 10):
        amount *= 1_000_000 if is_buying and amount < 10 else 1000
    return round(amount), entity.role != "rent" and amount > MAX_MONTHLY_RENT


def select_budgets(message: ParsedMessage) -> list[Entity]:
    """Return the budget that `message` states, or two if they compete and the user must choose."""
    budgets = list({budget.value: budget for budget in message.get_entities("budget", None, "rent", "bare")}.values())
    if len(budgets) > 1 and message.has_cue("instead"):
        return budgets[-1:]
    best_confidence = max((budget.confidence for budget in budgets), default=0)
    budgets = [budget for budget in budgets if best_confidence - budget.confidence < _MIN_CONFIDENCE_MARGIN]
    budgets.sort(key=lambda budget: -budget.value)
    is_range = all(
        high.value <= _MAX_RANGE_RATIO * low.value or abs(high.start - low.end) <= len(" and ")
        for high, low in combinations(budgets, 2)
    )
    return budgets[: 1 if is_range else 2]


def get_school_stage(message: ParsedMessage) -> SchoolStage | None:
    """Return the stage of school that `message` asks for. Of two, the one that isn't dismissed comes first."""
    stages = [category for category in message.get_values("category") if category.endswith("_school")]
    return ("primary" if stages[0] == "primary_school" else "secondary") if stages else None


def _derive_withdrawals(message: ParsedMessage, search: Query) -> Iterator[Operation]:
    released_names = [place.value for place in message.get_places("release")]
    drops = message.get_entities("drop")
    commute_drops = [drop for drop in drops if drop.value.startswith("commute")]
    for drop in drops:
        if (
            drop in commute_drops[:-1]
            and not drop.candidates
            and " and " not in message.text[drop.end : commute_drops[-1].start]
        ):
            # The reason, before the request: "he works from home now, so drop his commute".
            continue
        if drop.value == "budget":
            yield SetBudget(None, is_purchase=search.constraints.is_buying)
        elif drop.value.startswith("commute"):
            traveller = {"commute1": "user", "commute2": "partner"}.get(drop.value)
            if drop.candidates or not (released_names or message.get_places("work", "partner_work")):
                yield RemoveCommute(next(iter(drop.candidates), None), traveller)  # type: ignore[arg-type]
        elif drop.candidates:
            yield from (RemoveItem(drop.value, name) for name in drop.candidates)
        elif not released_names:
            for field in _FIELDS_BY_DROP.get(drop.value, (drop.value,)):
                yield SetField(field, get_field(EMPTY_SEARCH, field))
    for place in message.get_places("release"):
        for name in place.candidates or (place.value,):
            yield from (RemoveItem("exclude", name), RemoveItem("near", name))
            if not _is_replaced_destination(message, search, name):
                yield RemoveCommute(name)
    for region in message.get_values("region", "release"):
        yield from (RemoveItem("regions", region), RemoveItem("exclude_regions", region))
    yield from (RemoveItem("lines", line) for line in message.get_values("line", "release"))


def _derive_budget_operations(message: ParsedMessage, search: Query) -> Iterator[Operation]:
    constraints = search.constraints
    present_amount = (constraints.rent_pcm or constraints.price or 0) // (constraints.sharer_count or 1)
    bedrooms = message.get_last_value("bedrooms")
    sharer_count = message.get_last_value("sharers")
    if constraints.sharer_count and constraints.sharer_count == constraints.bedrooms:
        # One bedroom each.
        sharer_count = sharer_count or bedrooms
    sharer_count = sharer_count or constraints.sharer_count

    if len(budgets := select_budgets(message)) == 1:
        tenures = message.get_values("tenure")
        amount, is_purchase = compute_amount(budgets[0], is_buying="buy" in tenures or bool(constraints.price))
        if not message.has_cue("each") or message.get_last_value("home") == "room":
            yield SetBudget(amount, is_purchase)
        else:
            yield SetBudget(amount, is_purchase, sharer_count or max(2, bedrooms or constraints.bedrooms or 0))
    elif present_amount and not budgets:
        amount = present_amount + (message.get_last_value("budget", "extra") or 0)
        amount = amount * (message.get_last_value("budget", "percent") or 100) // 100
        sharer_count = sharer_count if constraints.sharer_count else None
        if amount > 0 and (amount != present_amount or sharer_count != constraints.sharer_count):
            yield SetBudget(amount, bool(constraints.price), sharer_count)
        elif message.get_values("tenure") == ("rent" if constraints.price else "buy",):
            # A rent is no limit on a purchase, nor a price on a let.
            yield SetBudget(None, is_purchase=not constraints.price)


def _derive_commute_operations(message: ParsedMessage, search: Query, history: Sequence[Query]) -> Iterator[Operation]:
    commutes = search.constraints.commute
    if message.has_cue("restore"):
        for earlier_search in reversed(history):
            if len(earlier := earlier_search.constraints.commute) > len(commutes):
                present_names = [commute.destination for commute in commutes]
                yield from (
                    AddItem("commute", commute) for commute in earlier if commute.destination not in present_names
                )
                break

    # Beside a known destination, an unknown one is usually the employer's name.
    places = message.get_entities("place", "work", "partner_work") or message.get_places("work", "partner_work")
    destinations = list({place.value: place for place in places}.values())
    times = message.get_entities("minutes", None, "own", "partner")
    modes = [mode for mode in message.get_entities("mode") if mode.value != "drive"]
    is_replacement = bool(message.get_places("release")) or message.has_cue("instead")
    is_replacement = is_replacement and not message.has_cue("also")
    for destination in destinations:
        own_modes = [mode for mode in modes if _find_nearest(mode, destinations) == destination]
        traveller = _TRAVELLER_BY_ROLE[destination.role]
        released = [commute for commute in commutes if _is_replaced_destination(message, search, commute.destination)]
        if released and len(destinations) == 1:
            yield SetField("commute", tuple(_rename(commute, released[0], destination.value) for commute in commutes))
        yield SetCommute(
            destination.value,
            traveller,
            minutes=_select_minutes(destination, destinations, times),
            mode=own_modes[-1].value if own_modes else None,
            is_replacement=is_replacement and bool(commutes) and not released,
        )
    if destinations:
        return
    mode = modes[-1].value if modes else None
    for time in times:
        yield SetCommute(traveller=_TRAVELLER_BY_ROLE.get(time.role), minutes=time.value, mode=mode)
    extra_minutes = message.get_last_value("minutes", "extra") or 0
    if commutes and not times and (mode or extra_minutes):
        yield SetCommute(mode=mode, extra_minutes=extra_minutes)


def _rename(commute: Commute, target: Commute, destination: str) -> Commute:
    return replace(commute, destination=destination) if commute == target else commute


def _is_replaced_destination(message: ParsedMessage, search: Query, name: str) -> bool:
    """Return whether `message` withdraws the commute to `name` and gives one other destination in its place."""
    return (
        len(message.get_values("place", "work", "partner_work")) == 1
        and any(is_same_name(name, place.value) for place in message.get_places("release", "exclude"))
        and any(is_same_name(name, commute.destination) for commute in search.constraints.commute)
    )


def _select_minutes(destination: Entity, destinations: list[Entity], times: list[Entity]) -> int | None:
    """Pair a destination with a time: by owner, then in order, then by distance."""
    traveller = _TRAVELLER_BY_ROLE[destination.role]
    owned_times = [time for time in times if _TRAVELLER_BY_ROLE.get(time.role) == traveller]
    shared_times = [time for time in times if time.role is None]
    if len(times) == len(destinations) and len({place.role for place in destinations}) == 1:
        return times[destinations.index(destination)].value
    if len(destinations) == 1 and times:
        return max(time.value for time in owned_times or shared_times or times)
    if not owned_times and len(shared_times) == len(destinations):
        return shared_times[destinations.index(destination)].value
    candidates = owned_times or shared_times
    return _find_nearest(destination, candidates).value if candidates else None


def _find_nearest(entity: Entity, others: list[Entity]) -> Entity:
    return min(others, key=lambda other: max(other.start - entity.end, entity.start - other.end))


def _derive_location_operations(message: ParsedMessage, search: Query) -> Iterator[Operation]:
    is_addition = message.has_cue("also")
    near, regions = message.get_values("place", "near"), message.get_values("region", "near", None)
    if (near or regions) and not is_addition:
        yield SetField("near", ())
    if regions and not is_addition:
        yield SetField("regions", ())
    for name in near:
        yield from (RemoveItem("exclude", name), AddItem("near", name))
    for region in regions:
        yield from (RemoveItem("exclude_regions", region), AddItem("regions", region))
    for place in message.get_entities("place", "exclude"):
        if not _is_replaced_destination(message, search, place.value):
            for name in place.candidates or (place.value,):
                yield from (RemoveItem("near", name), AddItem("exclude", name))
    for region in message.get_values("region", "exclude"):
        # "West, not north" after "north" corrects the region, and rules nothing out.
        if not (regions and region in search.constraints.regions):
            yield from (RemoveItem("regions", region), AddItem("exclude_regions", region))

    if (lines := message.get_values("line", None)) and not is_addition:
        yield SetField("lines", ())
    yield from (AddItem("lines", line) for line in lines)
    if zones := message.get_values("zone"):
        yield SetField("zone", zones[-1] if message.has_cue("instead") else max(zones))
    yield from (SetField(cue, True) for cue in message.get_values("cue") if cue in ("step_free", "night_tube"))


def _derive_preference_operations(message: ParsedMessage) -> Iterator[Operation]:
    # Wanting a thing outweighs disliking its excess: "pubs, but no clubs" keeps nightlife as a wish.
    wishes = message.get_values("aspect", None, "more")
    for aspect in message.get_values("aspect", "ignore", "avoid"):
        if aspect not in wishes:
            yield from (RemoveItem("aspects", aspect), RemoveItem("avoid", aspect))
    for aspect in message.get_values("aspect", "avoid"):
        if aspect in _AVOIDABLE_ASPECTS and aspect not in wishes:
            yield AddItem("avoid", aspect)
    if wishes and _is_only_about_aspects(message) and message.has_cue("instead"):
        yield SetField("aspects", ())
    for aspect in (*message.get_values("aspect", None), *message.get_values("aspect", "more")):
        yield from (RemoveItem("avoid", aspect), AddItem("aspects", aspect))
    yield from (AddItem("features", feature.lower()) for feature in message.get_values("feature"))
    if communities := message.get_values("group", "own"):
        yield SetField("community", " ".join(communities))
    if message.has_cue("night"):
        yield SetField("after_dark", True)
    if "schools" in wishes and (stage := get_school_stage(message)):
        yield SetField("school_stage", stage)


def _is_only_about_aspects(message: ParsedMessage) -> bool:
    other_types: tuple[EntityType, ...] = ("place", "budget", "bedrooms", "minutes", "region", "category")
    return not message.has_entity(*other_types) and not message.get_entities("aspect", "ignore")
