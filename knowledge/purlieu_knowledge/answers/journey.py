"""The `journey` answer: the time and route from each origin to each destination."""

from collections.abc import Mapping, Sequence

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_count, format_list
from purlieu_knowledge.answers.components.places import resolve_areas
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.journey_ends import format_journey_end, resolve_destination, resolve_journey_end
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.journeys import STREET_LINES, Journey, JourneyLeg
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.values.queries import IgnoredRequest, Query, TravelMode

MAX_JOURNEY_ENDS = 5
"""The largest number of origins, and of destinations, in one answer."""

_MAX_SUGGESTED_MINUTES: dict[TravelMode, float] = {"transit": float("inf"), "cycle": 60, "walk": 45}
_MODE_PHRASES = {"transit": "by public transport", "walk": "to walk", "cycle": "by bike"}
_SUGGESTION_VERBS = {"transit": "How long", "walk": "Walk", "cycle": "Cycle"}
_FOOTNOTES = {
    "transit": "Times are door-to-door estimates for a weekday morning, with waits. I don't know bus routes.",
    "walk": "Walking times are estimated from the distance, at an ordinary pace.",
    "cycle": "Cycling times are estimated from the distance, at a steady pace. I don't know hills or cycle lanes.",
}


def build_journey_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Answer with one journey per origin and destination, or ask for an end that is missing or unknown."""
    origin_names = (query.postcode,) if query.postcode else query.areas
    destinations, unknown_destinations = _partition_ends(
        {name: resolve_destination(knowledge_base, name) for name in query.destinations}
    )
    origins, unknown_origins = _partition_ends(
        {name: resolve_journey_end(knowledge_base, name) for name in origin_names}
    )
    ignored = tuple(IgnoredRequest(name, "unknown_place") for name in (*unknown_origins, *unknown_destinations))
    if not destinations:
        return _ask_for_end(unknown_destinations, "Where to?", ignored)
    if not origins:
        return _ask_for_end(unknown_origins, "Where from?", ignored)

    mode, search = query.travel_mode, query.context.search
    needs_step_free = query.constraints.step_free or bool(search and search.constraints.step_free)
    step_free = needs_step_free and mode == "transit" and bool(knowledge_base.city.platforms)
    pairs = [(origin, end) for origin in origins[:MAX_JOURNEY_ENDS] for end in destinations[:MAX_JOURNEY_ENDS]]
    planned = (knowledge_base.travel_times.plan_journey(*pair, mode, step_free=step_free) for pair in pairs)
    journeys = tuple(filter(None, planned))
    if not journeys:
        return Answer(
            kind="unsupported",
            headline=f"I have no public transport times for {knowledge_base.city.name}.",
            suggestions=_build_suggestions(knowledge_base, *pairs[0], mode),
            ignored=(*ignored, IgnoredRequest("public transport times", "no_data")),
        )

    notes = _build_notes(origins, destinations, (*origin_names, *query.destinations))
    if ignored:
        notes.append(f"{_describe_unknown_ends([request.text for request in ignored])} Tell me a station or postcode.")
    footnotes = [_FOOTNOTES[mode]]
    if step_free:
        notes.append("I've kept to step-free stations.")
        footnotes.append(knowledge_base.city.platforms_note)
    return Answer(
        kind="journey",
        headline=_build_headline(journeys),
        areas=resolve_areas(knowledge_base, query.areas),
        notes=tuple(notes),
        sections=tuple(_build_route_section(journey) for journey in journeys if mode == "transit"),
        footnotes=tuple(footnotes),
        suggestions=_build_suggestions(knowledge_base, *pairs[0], mode),
        ignored=ignored,
        journeys=journeys,
        location=knowledge_base.locations.find_postcode(query.postcode) if query.postcode else None,
    )


def _partition_ends(place_by_name: Mapping[str, Place | None]) -> tuple[list[Place], list[str]]:
    """Return the distinct places, and the names that have none."""
    places = list(dict.fromkeys(filter(None, place_by_name.values())))
    return places, [name for name, place in place_by_name.items() if not place]


def _ask_for_end(unknown_names: Sequence[str], question: str, ignored: tuple[IgnoredRequest, ...]) -> Answer:
    opening = _describe_unknown_ends(unknown_names) if unknown_names else question
    return Answer("clarify", f"{opening} Which station or postcode is nearest?", ignored=ignored)


def _describe_unknown_ends(names: Sequence[str]) -> str:
    return f"I don't know where {format_list((f'"{name}"' for name in names), 'or')} is."


def _build_notes(origins: Sequence[Place], destinations: Sequence[Place], requested_names: Sequence[str]) -> list[str]:
    """Return a note for each end that stands for a wide place or for a full postcode, and for any that is omitted."""
    notes = []
    for place in (*origins[:MAX_JOURNEY_ENDS], *destinations[:MAX_JOURNEY_ENDS]):
        name = format_journey_end(place.name)
        if place.kind == "postcode" and place.name not in requested_names:
            notes.append(f"I can't place that full postcode, so I've used {name} as a whole.")
        elif place.kind in ("borough", "postcode"):
            point = "a typical home in" if place in origins else "the middle of"
            notes.append(f"I've used {point} {name}. A full postcode or a station gives a closer time.")
    if omitted_ends := [*origins[MAX_JOURNEY_ENDS:], *destinations[MAX_JOURNEY_ENDS:]]:
        names = format_list(format_journey_end(place.name) for place in omitted_ends)
        notes.append(f"I take {MAX_JOURNEY_ENDS} places at a time, so I've left out {names}.")
    return notes


def _build_headline(journeys: Sequence[Journey]) -> str:
    first, *others = journeys
    duration = format_count(first.minutes, "minute")
    sentences = [f"{capitalize_first(_format_ends(first))} takes about {duration} {_MODE_PHRASES[first.mode]}."]
    sentences += [f"{capitalize_first(_format_ends(other))}: about {other.minutes} min." for other in others]
    return " ".join(sentences)


def _format_ends(journey: Journey) -> str:
    origin, destination = format_journey_end(journey.origin), format_journey_end(journey.destination)
    # An area and its own station would otherwise have one name.
    return f"{journey.origin} to {journey.destination}" if origin == destination else f"{origin} to {destination}"


def _build_route_section(journey: Journey) -> Section:
    lines = tuple(Line(_describe_leg(leg), details=(f"about {leg.minutes} min",)) for leg in journey.legs)
    return Section(capitalize_first(_format_ends(journey)), lines=lines, outcome=f"about {journey.minutes} min")


def _describe_leg(leg: JourneyLeg) -> str:
    if leg.line in STREET_LINES:
        return f"{capitalize_first(leg.line)} to {leg.destination}"
    return f"{leg.line} from {format_journey_end(leg.origin)} to {format_journey_end(leg.destination)}"


def _build_suggestions(
    knowledge_base: KnowledgeBase, origin: Place, destination: Place, used_mode: TravelMode
) -> tuple[str, ...]:
    """Suggest the same journey by each other mode that is practical, if both ends are in the gazetteer."""
    gazetteer = knowledge_base.city.gazetteer
    if origin.name not in gazetteer or destination.name not in gazetteer:
        return ()
    return tuple(
        f"{_SUGGESTION_VERBS[mode]} from {origin.name} to {destination.name}"
        for mode, max_minutes in _MAX_SUGGESTED_MINUTES.items()
        if mode != used_mode
        and (journey := knowledge_base.travel_times.plan_journey(origin, destination, mode))
        and journey.minutes <= max_minutes
    )
