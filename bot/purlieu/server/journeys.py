"""The handler of `GET /api/journeys`."""

import asyncio
import re
from collections.abc import Callable
from typing import Annotated

from aiohttp import web
from pydantic import Field

from purlieu.export import JsonObject
from purlieu.request_utils import parse_parameters
from purlieu.server.parameters import InvalidParameterError, PlaceNotFoundError
from purlieu.server.schemas import Lowercase, ShortText, UrlParameters
from purlieu_knowledge.geography.gazetteer import select_homonyms
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.journey_ends import (
    MAX_POINT_DISTANCE_KM,
    locate_point,
    resolve_destination,
    resolve_journey_end,
)
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.values.queries import TravelMode

_COORDINATES = re.compile(r"([-+]?\d{1,3}(?:\.\d+)?) *, *([-+]?\d{1,3}(?:\.\d+)?)")


class JourneyQuery(UrlParameters):
    origin: ShortText = Field(alias="from")
    destination: ShortText = Field(alias="to")
    mode: Annotated[TravelMode, Lowercase] = "transit"


async def get_journey(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    return await asyncio.to_thread(_plan_journey, knowledge_base, parse_parameters(request.query, JourneyQuery))


def _plan_journey(knowledge_base: KnowledgeBase, query: JourneyQuery) -> JsonObject:
    origin = _resolve_end(knowledge_base, query.origin, resolve_journey_end)
    destination = _resolve_end(knowledge_base, query.destination, resolve_destination)
    journey = knowledge_base.travel_times.plan_journey(origin, destination, query.mode)
    if not journey:
        raise InvalidParameterError(f"{knowledge_base.city.name} has no network.csv: mode must be walk or cycle.")
    return journey.to_dict()


def _resolve_end(
    knowledge_base: KnowledgeBase, text: str, resolve_name: Callable[[KnowledgeBase, str], Place | None]
) -> Place:
    """Return the place for `text`, which is a name, a postcode or "latitude,longitude".

    Raises:
        InvalidParameterError: If several areas have that name.
        PlaceNotFoundError: If no place has it, or the coordinates are outside the city.
    """
    city = knowledge_base.city
    if match := _COORDINATES.fullmatch(text):
        if point := locate_point(city, float(match[1]), float(match[2])):
            return point
        raise PlaceNotFoundError(f"{text} (latitude,longitude) is over {MAX_POINT_DISTANCE_KM} km from {city.name}.")
    if text not in city.gazetteer and len(homonyms := select_homonyms(city.gazetteer.lookup(text))) > 1:
        names = ", ".join(place.name for place in homonyms)
        raise InvalidParameterError(f"More than one area is called {text}. Choose from: {names}.")
    if place := resolve_name(knowledge_base, text):
        return place
    raise PlaceNotFoundError(f"{city.name} has no place or postcode called {text}.")
