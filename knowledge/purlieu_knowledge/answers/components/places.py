"""Resolve place names to profiled areas, and describe an area's location."""

from collections.abc import Iterable

from purlieu_knowledge.answers.components.formatting import format_list
from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.answers import Section
from purlieu_knowledge.values.places import format_place_name

_MAX_WALK_METRES = 1500
_MAX_STATIONS = 2


def resolve_areas(knowledge_base: KnowledgeBase, names: Iterable[str]) -> tuple[str, ...]:
    """Map each name to the area or borough whose profile covers it, dropping duplicates and keeping the order."""
    places = (knowledge_base.city.gazetteer.get_profile_place(name) for name in names)
    return tuple(dict.fromkeys(place.name for place in places if place.has_profile))


def build_resolution_notes(knowledge_base: KnowledgeBase, names: Iterable[str], message_text: str) -> tuple[str, ...]:
    """Return a note for each station or postcode in `names`, and each area that `message_text` names ambiguously.

    A name is ambiguous if it matches both an area and that area's borough.
    """
    gazetteer = knowledge_base.city.gazetteer
    notes = []
    for name in names:
        place = gazetteer[name]
        if not place.has_profile and place.area:
            notes.append(f"For {place.name} I've used {place.area}, the area around it.")
        elif place.borough and place.kind == "area":
            borough_name = gazetteer[place.borough].short_name
            if place in gazetteer.lookup(borough_name) and _mentions_name(knowledge_base, message_text, borough_name):
                borough = format_place_name(place.borough)
                notes.append(f'That\'s {place.name}, the area. For the whole borough, say "{borough}".')
    return tuple(notes)


def build_place_section(knowledge_base: KnowledgeBase, name: str, position: int | None = None) -> Section:
    """Return a section with only a heading, such as "1. Ashby (Northgate, zone 2)"."""
    gazetteer = knowledge_base.city.gazetteer
    place = gazetteer[name]
    location_parts = []
    if place.kind == "area":
        if place.borough and (borough_name := gazetteer[place.borough].short_name) != name:
            location_parts.append(borough_name)
        if place.zone:
            location_parts.append(f"zone {place.zone}")
    location = ", ".join(location_parts)
    title = place.short_name if location else format_place_name(name)
    return Section(title, layout="listed", position=position, area=name, location=location)


def describe_nearest_stations(knowledge_base: KnowledgeBase, area: str) -> str:
    """Return a sentence on `area`'s nearest stations, or "" for a borough or an area with none."""
    return knowledge_base.get_cached(_format_nearest_stations, area)


def _format_nearest_stations(knowledge_base: KnowledgeBase, area: str) -> str:
    gazetteer = knowledge_base.city.gazetteer
    if gazetteer[area].kind != "area":
        return ""
    stations = knowledge_base.travel_times.find_nearby_stations(area)[:_MAX_STATIONS]
    if not stations:
        return ""
    descriptions = (
        f"{gazetteer[station.name].short_name} ({', '.join(station.lines)}; {station.metres:,} m)"
        for station in stations
    )
    label = "Nearest stations" if len(stations) > 1 else "Nearest station"
    distance_note = ", a bus ride away" if stations[0].metres > _MAX_WALK_METRES else ""
    return f"{label}: {format_list(descriptions)}{distance_note}."


def _mentions_name(knowledge_base: KnowledgeBase, text: str, name: str) -> bool:
    """Return whether `name` is a complete gazetteer match in `text`, and not part of a longer name."""
    matches = knowledge_base.city.gazetteer.find_names(text)
    return any(normalize_name(text[match.start : match.end]) == normalize_name(name) for match in matches)
