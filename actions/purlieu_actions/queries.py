"""Build the query for a message about named areas, inheriting from the conversation what the message leaves out."""

import re
from dataclasses import replace

from purlieu_actions.interpretation import compute_amount, derive_home_operations, derive_operations, get_school_stage
from purlieu_actions.operations import apply_operations
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_actions.state import DialogueState
from purlieu_knowledge.answers import AFTER_DARK_ASPECTS, MAX_COMPARED_AREAS
from purlieu_knowledge.values.documents import OVERALL_ASPECTS
from purlieu_knowledge.values.queries import AnswerKind, Query, SearchConstraints, TravelMode

SEARCH_KINDS = ("recommend", "similar")
_SINGLE_AREA_KINDS = ("overview", "evidence", "nearby", "similar", "listing")
_MAX_STORED_TEXT_LENGTH = 300
_ASKS_FOR_AREAS = re.compile(
    r"(?i)\b(?:where|anywhere|somewhere|(?:areas|places|parts|neighbou?rhoods)(?! of (?:it|th)))\b"
)


def build_area_query(kind: AnswerKind, message: ParsedMessage, subjects: list[Entity], state: DialogueState) -> Query:
    """Return the query of `kind` for `message`. `state.search` already includes the limits that `message` states."""
    last = state.last_query or Query("overview")
    if kind == "listing" and state.last_listing and not subjects:
        last = state.last_listing if last.areas in ((), state.last_listing.areas) else last
    areas = _select_areas(kind, message, subjects, last, state.last_results)
    postcodes = [entity.value for entity in message.get_entities("postcode") if entity.role in (None, "origin", "near")]
    query = Query(
        kind,
        areas=areas,
        postcode=next(iter(postcodes), None) or (last.postcode if areas == last.areas and not subjects else None),
        aspects=_select_aspects(kind, message, areas, last),
        text=message.text.strip()[-_MAX_STORED_TEXT_LENGTH:],
        after_dark=message.has_cue("night"),
        community=" ".join(message.get_values("group", "own")) or None,
        features=tuple(feature.lower() for feature in message.get_values("feature")),
        school_stage=get_school_stage(message) or state.search.school_stage,
        asks_for_pick=message.intent == "pick",
        asks_for_worst=bool(message.get_entities("aspect", "avoid")) and not message.get_entities("aspect", None),
    )
    if kind == last.kind and not message.has_entity("aspect", "topic", "category", "group", "feature"):
        # The same question about another area, or at night.
        query = replace(
            query,
            text=last.text if kind == "figures" else query.text,
            after_dark=query.after_dark or last.after_dark,
            community=last.community,
            features=last.features,
            categories=last.categories,
        )
    query = replace(query, constraints=_select_constraints(query, message, last, state.search.constraints))
    match kind:
        case "evidence":
            return _add_quote_filters(query, message, last)
        case "journey":
            return _add_journey(query, message, last, state.search.constraints)
        case "listing":
            return _add_listing(query, message, state.last_listing)
        case "nearby":
            return replace(query, categories=message.get_values("category") or query.categories)
    return query


def _select_areas(
    kind: AnswerKind, message: ParsedMessage, subjects: list[Entity], last: Query, last_results: tuple[str, ...]
) -> tuple[str, ...]:
    named = tuple(place.value for place in subjects if place.entity == "place")
    withdrawn = set(message.get_values("place", "exclude", "release"))
    focus = tuple(area for area in last.areas if area not in withdrawn)
    if named:
        if kind == "compare" and len(named) == 1:
            replaced = withdrawn.intersection(last.areas)
            if message.has_cue("instead") and len(focus) > 1 and not replaced:
                # The corrected name is the one that shares a word with the new one, or else the last.
                replaced = {max(reversed(focus), key=lambda area: len(set(area.split()) & set(named[0].split())))}
            areas = [named[0] if area in replaced else area for area in last.areas or last_results[:1]]
            return tuple(dict.fromkeys((*areas, *named)))[-MAX_COMPARED_AREAS - 1 :]
        return named
    if kind == "trends" and (_ASKS_FOR_AREAS.search(message.text) or message.has_entity("region")):
        return ()
    if kind == "explain" or (last.kind in SEARCH_KINDS and kind != "similar"):
        is_single = kind in _SINGLE_AREA_KINDS and not message.has_cue("these")
        return last_results[:1] if is_single else last_results
    wants_several = kind == "compare" or message.has_cue("these")
    if wants_several and len(focus) < 2 and (not focus or focus[0] in last_results):
        return tuple(area for area in last_results if area not in withdrawn) or focus
    return focus or (last_results[:1] if kind == "similar" else ())


def _select_aspects(kind: AnswerKind, message: ParsedMessage, areas: tuple[str, ...], last: Query) -> tuple[str, ...]:
    """A new area inherits the last aspects, and a new aspect replaces them."""
    stated = message.get_values("aspect", None, "more", "avoid")
    if message.has_cue("step_free") or message.has_cue("night_tube") or message.has_entity("line"):
        stated = tuple(dict.fromkeys((*stated, "transit-location")))
    specific = tuple(aspect for aspect in stated if aspect not in OVERALL_ASPECTS)
    if specific or kind in ("overview", "nearby", "journey", "listing", "unsupported", "explain"):
        return specific
    if message.has_entity("budget", "asking") or (
        kind == "figures" and message.has_entity("bedrooms", "home", "tenure")
    ):
        return ("price",)
    if message.get_places("work", "partner_work") and kind == "assess":
        return ("transit-location",)
    is_same_subject = not set(areas).isdisjoint(last.areas) or last.kind in SEARCH_KINDS
    has_new_topic = bool(stated) or message.has_entity("topic", "group", "feature")
    inherits = (kind == last.kind or is_same_subject or "assess" in (kind, message.intent)) and not has_new_topic
    inherited = last.aspects if inherits else stated
    if message.has_cue("night") and kind == "assess":
        return tuple(aspect for aspect in inherited if aspect in AFTER_DARK_ASPECTS) or ("safety",)
    return inherited


def _select_constraints(
    query: Query, message: ParsedMessage, last: Query, search: SearchConstraints
) -> SearchConstraints:
    """Return the limits that bear on `query`: someone who needs three bedrooms isn't told a one-bed's rent."""
    if query.kind == "trends" and not query.areas:
        return apply_operations(query, derive_operations(message, query)).constraints
    if query.kind not in ("assess", "overview", "compare", "figures"):
        return SearchConstraints()
    home = last.constraints if last.kind == query.kind == "figures" else search
    constraints = SearchConstraints(
        bedrooms=home.bedrooms,
        home=home.home,
        is_buying=home.is_buying,
        lines=message.get_values("line", None),
        step_free=message.has_cue("step_free"),
        night_tube=message.has_cue("night_tube"),
    )
    is_overall = query.kind == "compare" and (not query.aspects or query.asks_for_pick or last.kind in SEARCH_KINDS)
    if is_overall or query.kind == "overview" or "price" in query.aspects or message.has_entity("budget"):
        constraints = replace(constraints, rent_pcm=search.rent_pcm, price=search.price)
    asks_about_travel = query.kind != "figures" and "transit-location" in query.aspects
    if is_overall or asks_about_travel or message.get_places("work", "partner_work"):
        constraints = replace(constraints, commute=search.commute)
    return apply_operations(replace(query, constraints=constraints), derive_home_operations(message)).constraints


def _add_quote_filters(query: Query, message: ParsedMessage, last: Query) -> Query:
    """Filters on quotes last for as long as the user stays with quotes."""
    is_refinement = last.kind == "evidence" and (query.areas == last.areas or not message.has_entity("aspect", "topic"))
    previous = last if is_refinement else query
    topic = " ".join(message.get_values("topic") or message.get_values("no_data") or query.features)
    return replace(
        query,
        topic=topic.lower() or (None if message.has_entity("aspect") else previous.topic),
        polarity=message.get_last_value("polarity") or previous.polarity,
        author_role=message.get_last_value("voice") or previous.author_role,
        source=message.get_last_value("source") or previous.source,
        since_year=message.get_last_value("since") or previous.since_year,
    )


def _add_journey(query: Query, message: ParsedMessage, last: Query, search: SearchConstraints) -> Query:
    ends = message.get_places("destination") or message.get_places("work", "partner_work")
    postcodes = {entity.start: entity.value for entity in message.get_entities("postcode")}
    destinations = tuple(postcodes.get(place.start, place.value) for place in ends)
    continues = last.kind == "journey"
    if not destinations and continues and not message.has_cue("workplace"):
        destinations = last.destinations
    commutes = [commute for commute in search.commute if commute.destination in destinations or not destinations]
    if message.has_cue("workplace") and not message.has_cue("these") and not message.text.rstrip("?. ").endswith("s"):
        commutes = [commute for commute in commutes if commute.traveller == "user"] or commutes
    usual_mode: TravelMode = last.travel_mode if continues else next((commute.mode for commute in commutes), "transit")
    return replace(
        query,
        destinations=destinations or tuple(commute.destination for commute in commutes),
        travel_mode=message.get_last_value("mode") or usual_mode,
    )


def _add_listing(query: Query, message: ParsedMessage, last_listing: Query | None) -> Query:
    is_same_home = last_listing is not None and (query.areas, query.postcode) == (
        last_listing.areas,
        last_listing.postcode,
    )
    if last_listing and (is_same_home or not message.has_entity("asking", "budget")):
        query = replace(query, constraints=last_listing.constraints, asking_amount=last_listing.asking_amount)
    query = apply_operations(query, derive_home_operations(message))
    if amounts := message.get_entities("asking") or message.get_entities("budget", None, "rent", "bare"):
        amount, is_purchase = compute_amount(amounts[-1], is_buying=query.constraints.is_buying)
        query = replace(query, asking_amount=amount, constraints=replace(query.constraints, is_buying=is_purchase))
    return query
