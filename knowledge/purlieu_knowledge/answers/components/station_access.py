"""State which of a place's stations are step-free, have the Night Tube, or are on a given line."""

from collections.abc import Iterator
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.geography.stations import NearbyStation
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.journey_ends import format_journey_end, resolve_journey_end
from purlieu_knowledge.search.platforms import PlatformFilter, StationMatch, find_nearest_match, find_served_areas
from purlieu_knowledge.values.answers import Line, Section
from purlieu_knowledge.values.journeys import Platform
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.values.queries import IgnoredRequest, Query

_MAX_STATIONS = 4
_ACCESS_PHRASES = {
    "yes": "step-free",
    "partial": "only partly step-free",
    "no": "not step-free",
    "unknown": "access unknown",
}


class StationAccess(NamedTuple):
    """The parts of an answer about stations. All are empty if the query doesn't ask about them."""

    sentences: list[str]
    sections: list[Section]
    footnotes: list[str]
    ignored: list[IgnoredRequest]


def describe_station_access(knowledge_base: KnowledgeBase, query: Query) -> StationAccess:
    """Answer each of the query's `lines`, `step_free` and `night_tube` for its postcode, or for each of its places."""
    access = StationAccess([], [], [], [])
    requested_filter = PlatformFilter.from_constraints(query.constraints)
    names = (query.postcode,) if query.postcode else query.areas
    places = list(filter(None, (resolve_journey_end(knowledge_base, name) for name in names)))
    known_filter = PlatformFilter()
    for platform_filter in requested_filter.split():
        if find_served_areas(knowledge_base, platform_filter) is None:
            subject = describe_platform_filter(platform_filter)
            access.sentences.append(f"I don't know where {knowledge_base.city.name} has a {subject}.")
            access.ignored.append(IgnoredRequest(subject, "no_data"))
            continue
        known_filter = known_filter.merge(platform_filter)
        access.sentences.extend(_answer_for_place(knowledge_base, place, platform_filter) for place in places)
    if any(known_filter):
        station_places = (place for place in places if place.kind != "borough")
        access.sections.extend(_build_stations_section(knowledge_base, place, known_filter) for place in station_places)
    if known_filter.step_free or known_filter.night_tube:
        access.footnotes.append(knowledge_base.city.platforms_note)
    return access


def describe_platform_filter(platform_filter: PlatformFilter) -> str:
    """Return a noun phrase such as "step-free station on the Jubilee line"."""
    words = ["step-free"] * platform_filter.step_free + ["Night Tube"] * platform_filter.night_tube + ["station"]
    if platform_filter.lines:
        words.append(f"on the {format_list(platform_filter.lines, 'or')}")
    return " ".join(words)


def describe_station(station: StationMatch | NearbyStation) -> str:
    """Format as "Ashby (Red line; 300 m)"."""
    return f"{format_journey_end(station.name)} ({', '.join(station.lines)}; {station.metres:,} m)"


def _answer_for_place(knowledge_base: KnowledgeBase, place: Place, platform_filter: PlatformFilter) -> str:
    """Return a sentence that starts with the answer to whether `place` has a matching station."""
    name, subject = format_journey_end(place.name), describe_platform_filter(platform_filter)
    stations = knowledge_base.travel_times.stations
    if place.kind == "borough":
        matching_names = [
            station.short_name
            for station in stations.places
            if station.borough == place.name
            and any(map(platform_filter.matches, stations.platforms[station.name].values()))
        ]
        if matching_names:
            return f"Yes, {name} has a {subject}: {format_list(sorted(matching_names))}."
        return f"I know of no {subject} in {name}."
    match = find_nearest_match(knowledge_base, place, platform_filter)
    if not match:
        return f"I know of no {subject} near {name}."
    if not match.is_walkable:
        return f"I know of no {subject} within a walk of {name}. The nearest is {describe_station(match)}."
    # A question about "Ashby" is usually about Ashby station, so another station must not read as a plain yes.
    namesake = f"{place.short_name} station"
    namesake_platforms = stations.platforms.get(namesake, {}).values()
    if namesake_platforms and not any(map(platform_filter.matches, namesake_platforms)):
        return f"Not {namesake}, as far as I know. The nearest {subject} is {describe_station(match)}."
    return f"Yes, {name} has a {subject}: {describe_station(match)}."


def _build_stations_section(knowledge_base: KnowledgeBase, place: Place, platform_filter: PlatformFilter) -> Section:
    stations = knowledge_base.travel_times.stations
    lines = []
    for station in stations.find_nearby(place)[:_MAX_STATIONS]:
        platforms = list(stations.platforms[station.name].values())
        statements = list(_describe_platforms(platforms, platform_filter)) or [", ".join(station.lines)]
        label = f"{format_journey_end(station.name)} ({station.metres:,} m)"
        lines.append(Line("; ".join(statements), label=label))
    return Section(f"Stations near {format_journey_end(place.name)}", lines=tuple(lines))


def _describe_platforms(platforms: list[Platform], platform_filter: PlatformFilter) -> Iterator[str]:
    """Yield a clause for each level of access among `platforms`, and one for the Night Tube, where requested."""
    if platform_filter.step_free:
        for access, phrase in _ACCESS_PHRASES.items():
            if lines := [platform.line for platform in platforms if platform.step_free == access]:
                yield f"{phrase} for {format_list(lines)}"
    if platform_filter.night_tube:
        night_lines = [platform.line for platform in platforms if platform.has_night_tube]
        yield f"Night Tube on the {format_list(night_lines)}" if night_lines else "no Night Tube"
