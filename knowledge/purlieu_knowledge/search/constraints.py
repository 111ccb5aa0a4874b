"""Evaluate a search's hard constraints against every area.

An area with no value for a constraint fails it, because nothing shows that it passes.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.journey_ends import resolve_destination
from purlieu_knowledge.search.platforms import PlatformFilter, find_served_areas
from purlieu_knowledge.values.answers import Chip
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import Place, format_place_name
from purlieu_knowledge.values.queries import Commute, SearchConstraints, TravelMode

DEFAULT_COMMUTE_MINUTES = 45
NEAR_RADIUS_KM = 3.0
# The largest size with a rent indicator. Larger homes use its value.
_MAX_RENT_BEDROOMS = 4
_MIN_HOUSE_BEDROOMS = 3

_MODE_LABELS = {"transit": "", "walk": " walk", "cycle": " by bike"}

type ConstraintKind = Literal["budget", "commute", "zone", "region", "near", "exclude", "avoid", "station"]


@dataclass(frozen=True)
class ConstraintResult:
    """One hard constraint, evaluated for every area.

    Attributes:
        kind: The type of constraint.
        chip: Its label, and the message that removes it.
        passing_areas: The areas that satisfy it, or None if the city has no data to evaluate it.
        values: For a numeric constraint, each area's cost, minutes or zone.
        max_value: For a numeric constraint, the largest value that passes.
        destination: For a commute, the destination's display name.
        mode: For a commute, the mode of travel.
        is_monthly: For a budget, whether it is a rent and not a purchase price.
    """

    kind: ConstraintKind
    chip: Chip
    passing_areas: frozenset[str] | None
    values: Mapping[str, float] | None = None
    max_value: float = 0
    destination: str = ""
    mode: TravelMode = "transit"
    is_monthly: bool = False

    @property
    def is_applied(self) -> bool:
        return self.passing_areas is not None


def evaluate_constraints(knowledge_base: KnowledgeBase, constraints: SearchConstraints) -> list[ConstraintResult]:
    """Return one result per constraint, in display order."""
    return [
        *_evaluate_budgets(knowledge_base, constraints),
        *(_evaluate_commute(knowledge_base, commute, constraints.step_free) for commute in constraints.commute),
        *_evaluate_platforms(knowledge_base, constraints),
        *_evaluate_region_and_zone(knowledge_base, constraints),
        *_evaluate_proximity(knowledge_base, constraints.near),
        *(_evaluate_exclusion(knowledge_base, name) for name in constraints.exclude),
        *(knowledge_base.get_cached(_evaluate_avoided_aspect, aspect) for aspect in constraints.avoid),
    ]


def filter_areas(knowledge_base: KnowledgeBase, constraint_results: Iterable[ConstraintResult]) -> list[str]:
    """Return the areas that pass every applied constraint, in the city's order."""
    passing_sets = [result.passing_areas for result in constraint_results if result.passing_areas is not None]
    if not passing_sets:
        return [area.name for area in knowledge_base.city.areas]
    passing_areas = frozenset.intersection(*passing_sets)
    return [area.name for area in knowledge_base.city.areas if area.name in passing_areas]


def select_cost_indicator_id(constraints: SearchConstraints) -> str:
    """Return the id of the rent or sale price indicator for the requested home. The default is a one-bed's rent."""
    home, bedrooms = constraints.home, constraints.bedrooms
    if constraints.price or constraints.is_buying:
        if home == "house" or (home is None and (bedrooms or 0) >= _MIN_HOUSE_BEDROOMS):
            return "price_house"
        return "price_flat" if home or bedrooms else "price_all"
    if home in ("room", "studio"):
        return f"rent_{home}"
    default_bedrooms = _MIN_HOUSE_BEDROOMS if home == "house" else 1
    return f"rent_{min(bedrooms or default_bedrooms, _MAX_RENT_BEDROOMS)}"


def assume_home(knowledge_base: KnowledgeBase, constraints: SearchConstraints) -> SearchConstraints:
    """Return `constraints` for a room if they name no home and their rent reaches only a room, or else unchanged.

    A rent reaches only a room if no one-bed passes, and it is below the one-bed rent of the city's median area.
    """
    if not constraints.rent_pcm or constraints.bedrooms or constraints.home or (constraints.sharer_count or 1) > 1:
        return constraints
    one_bed_rents = list(get_values_by_area(knowledge_base, "rent_1").values())
    if not one_bed_rents or not get_values_by_area(knowledge_base, "rent_room"):
        return constraints
    room_constraints = replace(constraints, home="room")
    if constraints.rent_pcm < min(one_bed_rents):
        return room_constraints
    if constraints.rent_pcm >= np.median(one_bed_rents):
        return constraints
    has_one_bed, has_room = (
        bool(filter_areas(knowledge_base, evaluate_constraints(knowledge_base, candidate)))
        for candidate in (constraints, room_constraints)
    )
    return room_constraints if has_room and not has_one_bed else constraints


def get_home_cost(knowledge_base: KnowledgeBase, area: str, constraints: SearchConstraints) -> IndicatorValue | None:
    """Return `area`'s rent or sale price for the requested home, or None if it has no such value."""
    return knowledge_base.profiles[area].indicators.get(select_cost_indicator_id(constraints))


def get_values_by_area(knowledge_base: KnowledgeBase, indicator_id: str) -> dict[str, float]:
    """Return the value of `indicator_id` for each area that has one."""
    return knowledge_base.get_cached(_collect_values_by_area, indicator_id)


def estimate_commute_minutes(
    knowledge_base: KnowledgeBase, commute: Commute, *, step_free: bool = False
) -> Mapping[str, int]:
    """Return the travel time from each area and borough. The mapping is empty for an unknown destination."""
    destination = resolve_destination(knowledge_base, commute.destination)
    if not destination:
        return {}
    # With no data on access, no platform would be usable.
    step_free = step_free and bool(knowledge_base.city.platforms)
    return knowledge_base.travel_times.estimate_minutes_to(destination, commute.mode, step_free=step_free)


def format_travel_time(minutes: float, mode: TravelMode, destination: str) -> str:
    """Format as "25 min to Bank", "25 min walk to Bank" or "25 min by bike to Bank"."""
    return f"{minutes:.0f} min{_MODE_LABELS[mode]} to {destination}"


def format_destination(commute: Commute) -> str:
    """Return the destination's display name: "Bank" for "Bank station"."""
    return commute.destination.removesuffix(" station")


def find_areas_within(knowledge_base: KnowledgeBase, place: Place, radius_km: float) -> set[str]:
    """Return the areas whose centre is at most `radius_km` from `place`."""
    city = knowledge_base.city
    distances_km = city.compute_area_distances_km(place.latitude, place.longitude)
    return {city.areas[index].name for index in np.flatnonzero(distances_km <= radius_km)}


def _collect_values_by_area(knowledge_base: KnowledgeBase, indicator_id: str) -> dict[str, float]:
    return {
        area.name: indicator.value
        for area in knowledge_base.city.areas
        if (indicator := knowledge_base.profiles[area.name].indicators.get(indicator_id))
    }


def _evaluate_maximum(
    kind: ConstraintKind,
    chip: Chip,
    values: Mapping[str, float],
    max_value: float,
    *,
    destination: str = "",
    is_monthly: bool = False,
) -> ConstraintResult:
    """Pass the areas whose value is at most `max_value`. With no `values`, the constraint is not applied."""
    passing_areas = frozenset(area for area, value in values.items() if value <= max_value) if values else None
    return ConstraintResult(
        kind, chip, passing_areas, values=values, max_value=max_value, destination=destination, is_monthly=is_monthly
    )


def _evaluate_budgets(knowledge_base: KnowledgeBase, constraints: SearchConstraints) -> Iterator[ConstraintResult]:
    currency = knowledge_base.city.currency
    if constraints.rent_pcm:
        label = f"up to {currency}{constraints.rent_pcm:,} a month"
        if (constraints.sharer_count or 1) > 1:
            label += f" between {constraints.sharer_count}"
        chip = Chip(label, "Drop the budget")
        # Omit the purchase fields, which would select a sale price indicator.
        rental_home = SearchConstraints(bedrooms=constraints.bedrooms, home=constraints.home)
        rents = get_values_by_area(knowledge_base, select_cost_indicator_id(rental_home))
        yield _evaluate_maximum("budget", chip, rents, constraints.rent_pcm, is_monthly=True)
    if constraints.price:
        chip = Chip(f"up to {currency}{constraints.price:,} to buy", "Drop the budget")
        prices = get_values_by_area(knowledge_base, select_cost_indicator_id(constraints))
        yield _evaluate_maximum("budget", chip, prices, constraints.price)


def _evaluate_commute(knowledge_base: KnowledgeBase, commute: Commute, step_free: bool) -> ConstraintResult:
    destination = format_destination(commute)
    max_minutes = commute.minutes or DEFAULT_COMMUTE_MINUTES
    chip = Chip(format_travel_time(max_minutes, commute.mode, destination), f"Drop the commute to {destination}")
    minutes_by_area = estimate_commute_minutes(knowledge_base, commute, step_free=step_free)
    result = _evaluate_maximum("commute", chip, minutes_by_area, max_minutes, destination=destination)
    return replace(result, mode=commute.mode)


def _evaluate_platforms(knowledge_base: KnowledgeBase, constraints: SearchConstraints) -> Iterator[ConstraintResult]:
    """Yield one result per constraint. Each includes the earlier ones, because one platform must meet them all."""
    combined_filter = PlatformFilter()
    for platform_filter in PlatformFilter.from_constraints(constraints).split():
        if platform_filter.lines:
            chip = Chip(f"on the {' or '.join(constraints.lines)}", "Drop the lines")
        elif platform_filter.step_free:
            chip = Chip("a step-free station", "Drop step-free")
        else:
            chip = Chip("the Night Tube", "Drop the Night Tube")
        if find_served_areas(knowledge_base, platform_filter) is None:
            yield ConstraintResult("station", chip, passing_areas=None)
            continue
        combined_filter = combined_filter.merge(platform_filter)
        yield ConstraintResult("station", chip, find_served_areas(knowledge_base, combined_filter) or frozenset())


def _evaluate_region_and_zone(
    knowledge_base: KnowledgeBase, constraints: SearchConstraints
) -> Iterator[ConstraintResult]:
    city = knowledge_base.city
    if regions := constraints.regions:
        areas = frozenset(area.name for area in city.areas if not set(regions).isdisjoint(area.regions))
        yield ConstraintResult("region", Chip(f"{' or '.join(regions)} {city.name}", "Drop the region"), areas or None)
    for region in constraints.exclude_regions:
        areas = frozenset(area.name for area in city.areas if region not in area.regions)
        chip = Chip(f"not {region} {city.name}", f"Allow the {region} again")
        yield ConstraintResult("region", chip, areas if len(areas) < len(city.areas) else None)
    if max_zone := constraints.zone:
        chip = Chip("zone 1" if max_zone == 1 else f"zones 1-{max_zone}", "Drop the zone")
        zones = {area.name: area.zone for area in city.areas if area.zone}
        yield _evaluate_maximum("zone", chip, zones, max_zone)


def _evaluate_proximity(knowledge_base: KnowledgeBase, names: tuple[str, ...]) -> Iterator[ConstraintResult]:
    """Yield one result per name. An area passes them all if it is near any known place in `names`."""
    gazetteer = knowledge_base.city.gazetteer
    places = [gazetteer[name] for name in names if name in gazetteer]
    # Use the union, because the intersection of two boroughs is always empty.
    nearby_areas = frozenset[str]().union(*(_find_nearby_areas(knowledge_base, place) for place in places))
    for place in places:
        preposition = "in" if place.kind == "borough" else "near"
        chip = Chip(f"{preposition} {format_place_name(place.name)}", f"Drop near {place.name}")
        yield ConstraintResult("near", chip, nearby_areas)
    for name in names:
        if name not in gazetteer:
            yield ConstraintResult("near", Chip(f"near {name}", f"Drop near {name}"), passing_areas=None)


def _evaluate_exclusion(knowledge_base: KnowledgeBase, name: str) -> ConstraintResult:
    gazetteer = knowledge_base.city.gazetteer
    chip = Chip(f"not {format_place_name(name)}", f"Allow {name} again")
    excluded_areas = _find_excluded_areas(knowledge_base, gazetteer[name]) if name in gazetteer else set()
    if not excluded_areas:
        return ConstraintResult("exclude", chip, passing_areas=None)
    return ConstraintResult("exclude", chip, knowledge_base.get_cached(_collect_area_names) - excluded_areas)


def _evaluate_avoided_aspect(knowledge_base: KnowledgeBase, aspect: Aspect) -> ConstraintResult:
    label = knowledge_base.get_aspect_label(aspect)
    chip = Chip(f"not known for {label}", f"I don't care about {label}")
    verdicts = [knowledge_base.get_verdict(area.name, aspect) for area in knowledge_base.city.areas]
    if all(verdict.verdict == "unknown" for verdict in verdicts):
        return ConstraintResult("avoid", chip, passing_areas=None)
    passing_areas = frozenset(verdict.area for verdict in verdicts if verdict.verdict != "positive")
    return ConstraintResult("avoid", chip, passing_areas)


def _find_nearby_areas(knowledge_base: KnowledgeBase, place: Place) -> set[str]:
    """Return a borough's own areas, or the areas within `NEAR_RADIUS_KM` of any other place."""
    if place.kind == "borough":
        return set(knowledge_base.expand_place(place.name))
    return find_areas_within(knowledge_base, place, NEAR_RADIUS_KM)


def _find_excluded_areas(knowledge_base: KnowledgeBase, place: Place) -> set[str]:
    """Return the areas that excluding `place` removes: "not Ashby" also removes nearby East Ashby."""
    if place.kind == "postcode":
        district_areas = knowledge_base.get_cached(_group_areas_by_district).get(place.name, ())
        return {place.area or place.name, *district_areas}
    place = knowledge_base.city.gazetteer.get_profile_place(place.name)
    nearby_areas = _find_nearby_areas(knowledge_base, place)
    if place.kind == "borough":
        return nearby_areas
    name_tokens = set(normalize_name(place.short_name))
    excluded_areas = {place.name}
    for area in nearby_areas:
        unqualified_name = area.partition(" (")[0]
        if name_tokens <= set(normalize_name(unqualified_name)):
            excluded_areas.add(area)
    return excluded_areas


def _collect_area_names(knowledge_base: KnowledgeBase) -> frozenset[str]:
    return frozenset(area.name for area in knowledge_base.city.areas)


def _group_areas_by_district(knowledge_base: KnowledgeBase) -> dict[str, list[str]]:
    """Assign each area to the postcode district with the nearest centre."""
    city = knowledge_base.city
    districts = [place for place in city.gazetteer if place.kind == "postcode"]
    distances_km = np.array(
        [city.compute_area_distances_km(district.latitude, district.longitude) for district in districts]
    )
    areas_by_district: dict[str, list[str]] = {}
    for area, district_index in zip(city.areas, distances_km.argmin(axis=0), strict=True):
        areas_by_district.setdefault(districts[district_index].name, []).append(area.name)
    return areas_by_district
