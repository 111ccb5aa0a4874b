"""Resolve the origin or destination of a journey: a place name, a full postcode, or coordinates."""

from dataclasses import replace

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km, compute_haversine_km
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.places import Place, format_place_name

MAX_POINT_DISTANCE_KM = 5
"""How far a point may be from every place in the gazetteer. Beyond that, the network doesn't cover its journeys."""
_MAX_NAMESAKE_STATION_KM = 1


def resolve_journey_end(knowledge_base: KnowledgeBase, text: str) -> Place | None:
    """Return the place that `text` names, or None. A full postcode that isn't loaded resolves to its district."""
    city = knowledge_base.city
    if text in city.gazetteer:
        return city.gazetteer[text]
    if places := city.gazetteer.lookup(text):
        return places[0]
    if location := knowledge_base.locations.find_postcode(text):
        # The postcode's own district is on the same side of the river, which the nearest place may not be.
        template = city.gazetteer[location.district or location.area]
        return _build_point(template, location.name, location.latitude, location.longitude)
    return knowledge_base.locations.find_district(text) if text[-3:-2].isdigit() else None


def resolve_destination(knowledge_base: KnowledgeBase, text: str) -> Place | None:
    """Return `resolve_journey_end`, except that an area takes the position of a nearby station of the same name.

    Someone who works "at Ashby" usually means the streets around Ashby station.
    """
    place, gazetteer = resolve_journey_end(knowledge_base, text), knowledge_base.city.gazetteer
    if place and place.kind == "area" and (station_name := f"{place.short_name} station") in gazetteer:
        station = gazetteer[station_name]
        if compute_distance_km(place, station) <= _MAX_NAMESAKE_STATION_KM:
            return replace(place, latitude=station.latitude, longitude=station.longitude)
    return place


def format_journey_end(name: str) -> str:
    """Return the display name of a `Place.name`: "Bank" for "Bank station"."""
    return format_place_name(name).removesuffix(" station")


def locate_point(city: City, latitude: float, longitude: float) -> Place | None:
    """Return a place at the coordinates, or None if they are over `MAX_POINT_DISTANCE_KM` from the city."""
    if abs(latitude) > 90 or abs(longitude) > 180:
        return None
    places = list(city.gazetteer)
    latitudes, longitudes = [place.latitude for place in places], [place.longitude for place in places]
    distances_km = compute_haversine_km(latitude, longitude, latitudes, longitudes)
    if distances_km.min() > MAX_POINT_DISTANCE_KM:
        return None
    return _build_point(places[distances_km.argmin()], f"{latitude},{longitude}", latitude, longitude)


def _build_point(template: Place, name: str, latitude: float, longitude: float) -> Place:
    """Return a single point with the regions of `template`, which decide its side of the river."""
    return replace(template, name=name, kind="landmark", latitude=latitude, longitude=longitude, aliases=())
