"""Describe the named places around a site: their category, distance and walking time."""

from collections.abc import Iterable
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import format_count
from purlieu_knowledge.geography.travel_times import WALK_MINUTES_PER_KM
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.sites import Site
from purlieu_knowledge.values.answers import Line
from purlieu_knowledge.values.locations import NamedPlace

_MAX_WALK_MINUTES = 30


class CategoryLabel(NamedTuple):
    singular: str
    plural: str


CATEGORY_LABELS = {
    "primary_school": CategoryLabel("primary school", "primary schools"),
    "secondary_school": CategoryLabel("secondary school", "secondary schools"),
    "nursery": CategoryLabel("nursery", "nurseries"),
    "gp": CategoryLabel("GP surgery", "GP surgeries"),
    "dentist": CategoryLabel("dentist", "dentists"),
    "pharmacy": CategoryLabel("pharmacy", "pharmacies"),
    "supermarket": CategoryLabel("supermarket", "supermarkets"),
    "gym": CategoryLabel("gym", "gyms"),
    "library": CategoryLabel("library", "libraries"),
    "park": CategoryLabel("park", "parks"),
    "pub": CategoryLabel("pub or bar", "pubs and bars"),
    "cafe": CategoryLabel("café", "cafés"),
    "restaurant": CategoryLabel("restaurant", "restaurants"),
    "cinema": CategoryLabel("cinema", "cinemas"),
    "theatre": CategoryLabel("theatre", "theatres"),
    "station": CategoryLabel("station", "stations"),
}


def find_places(knowledge_base: KnowledgeBase, site: Site, category: str, limit: int) -> list[NamedPlace]:
    return knowledge_base.locations.find_nearest_places(site.latitude, site.longitude, category, limit)


def find_nearest_of_each(knowledge_base: KnowledgeBase, site: Site, categories: Iterable[str]) -> list[NamedPlace]:
    """Return the nearest place of each of `categories` that has one."""
    return [place for category in categories for place in find_places(knowledge_base, site, category, limit=1)]


def format_distance(metres: int) -> str:
    """Format as "350 m" or "1.2 km"."""
    rounded_metres = max(round(metres, -1), 10)
    return f"{rounded_metres} m" if rounded_metres < 1000 else f"{round(metres / 1000, 1):g} km"


def describe_walk(knowledge_base: KnowledgeBase, site: Site, place: NamedPlace) -> str:
    """Format as "6 minutes' walk (350 m)", or give only the distance if it isn't walkable."""
    distance = format_distance(place.metres)
    minutes = max(round(WALK_MINUTES_PER_KM * place.metres / 1000), 1)
    if _is_across_river(knowledge_base, site, place):
        return f"{distance} away, across the river"
    if minutes > _MAX_WALK_MINUTES:
        return f"{distance} away"
    return f"{format_count(minutes, "minute's", "minutes'")} walk ({distance})"


def build_place_line(knowledge_base: KnowledgeBase, site: Site, place: NamedPlace, label: str = "") -> Line:
    """Return a line such as "Park: Mill Park · 6 minutes' walk (350 m)"."""
    details = tuple(filter(None, (describe_walk(knowledge_base, site, place), place.detail)))
    return Line(place.name, label=label, details=details, emphasis=place.name)


def build_places_footnotes(places: Iterable[NamedPlace]) -> tuple[str, ...]:
    """Return a footnote that credits each source of `places` once and says how distances are measured."""
    sources = dict.fromkeys(place.source for place in places)
    if not sources:
        return ()
    credits = "; ".join(filter(None, sources))
    method = "Distances are straight lines, and walking times are estimates."
    return (f"Places: {credits}. {method}" if credits else method,)


def _is_across_river(knowledge_base: KnowledgeBase, site: Site, place: NamedPlace) -> bool:
    """Return whether `place` is a station on the other bank. The bank of any other place is unknown."""
    city = knowledge_base.city
    if not city.river or place.category != "station":
        return False
    far_side_region, _ = city.river
    is_site_on_far_side = far_side_region in city.gazetteer[site.area].regions
    return any(
        (far_side_region in station.regions) != is_site_on_far_side
        for station in city.gazetteer.lookup(place.name)
        if station.kind == "station" and station.latitude == place.latitude
    )
