"""The API's handlers for full postcodes and named places."""

import asyncio

from aiohttp import web

from purlieu.export import JsonObject
from purlieu.request_utils import parse_parameters
from purlieu.server.parameters import PlaceNotFoundError, resolve_area
from purlieu.server.schemas import PlacesQuery, PostcodePath
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.comparables import get_sale_prices
from purlieu_knowledge.search.sites import Site, build_location_site, build_place_site, get_site_indicators
from purlieu_knowledge.values.locations import PLACE_CATEGORIES

_STATION_COUNT = 3


async def get_location(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    postcode = parse_parameters(request.match_info, PostcodePath).postcode
    return await asyncio.to_thread(_serialize_location, knowledge_base, postcode)


async def list_places(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    query = parse_parameters(request.query, PlacesQuery)
    return await asyncio.to_thread(_serialize_places, knowledge_base, query)


def _serialize_location(knowledge_base: KnowledgeBase, postcode: str) -> JsonObject:
    locations = knowledge_base.locations
    if not (location := locations.find_postcode(postcode)):
        raise _build_postcode_error(knowledge_base, postcode)
    site = build_location_site(location)
    indicators = get_site_indicators(knowledge_base, site) | get_sale_prices(knowledge_base, site)
    stations = locations.find_nearest_places(site.latitude, site.longitude, "station", _STATION_COUNT)
    return location.to_dict() | {
        "area": location.area,
        "borough": location.borough,
        "figures": [indicator.to_dict() for indicator in indicators.values()],
        "places": [station.to_dict() for station in stations],
    }


def _serialize_places(knowledge_base: KnowledgeBase, query: PlacesQuery) -> JsonObject:
    site = _resolve_site(knowledge_base, query.near)
    places = [
        place
        for category in ([query.category] if query.category else PLACE_CATEGORIES)
        for place in knowledge_base.locations.find_nearest_places(site.latitude, site.longitude, category, query.limit)
    ]
    places.sort(key=lambda place: place.metres)
    return {
        "near": {"name": site.name, "latitude": site.latitude, "longitude": site.longitude},
        "places": [place.to_dict() for place in places[: query.limit]],
    }


def _resolve_site(knowledge_base: KnowledgeBase, name: str) -> Site:
    """Return the site of a full postcode or of any place. A postcode that isn't loaded gives its district."""
    locations, gazetteer = knowledge_base.locations, knowledge_base.city.gazetteer
    if location := locations.find_postcode(name):
        return build_location_site(location)
    places = gazetteer.lookup(name)
    if places and not places[0].has_profile:
        return build_place_site(knowledge_base, places[0].name)
    if not places and (district := locations.find_district(name)):
        if locations.has_postcodes():
            raise _build_postcode_error(knowledge_base, name)
        return build_place_site(knowledge_base, district.name)
    return build_place_site(knowledge_base, resolve_area(knowledge_base, name).name)


def _build_postcode_error(knowledge_base: KnowledgeBase, postcode: str) -> PlaceNotFoundError:
    city_name = knowledge_base.city.name
    if knowledge_base.locations.has_postcodes():
        return PlaceNotFoundError(f"{city_name} has no full postcode {postcode}.")
    return PlaceNotFoundError(f"No full postcodes are loaded for {city_name}. /health shows the build's state.")
