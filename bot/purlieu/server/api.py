"""The handlers of the JSON API for areas, quotes and text analysis. openapi.yml documents each route."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml
from aiohttp import web
from aiohttp.typedefs import Handler

from purlieu.export import JsonObject, serialize_area_profile, serialize_area_summary
from purlieu.request_utils import HttpError, parse_body, parse_parameters
from purlieu.server.journeys import get_journey
from purlieu.server.locations import get_location, list_places
from purlieu.server.parameters import (
    InvalidParameterError,
    PlaceNotFoundError,
    resolve_area,
    resolve_aspect,
    resolve_source_names,
)
from purlieu.server.schemas import MAX_OFFSET, AnalyseBody, AreaPath, AreasQuery, PageQuery, QuotesQuery
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.values.places import Place

# Analysis is CPU-bound, so it has one dedicated thread and can't exhaust the default executor.
_ANALYSIS_EXECUTOR = ThreadPoolExecutor(max_workers=1, thread_name_prefix="analyse")

_Endpoint = Callable[[KnowledgeBase, web.Request], Awaitable[JsonObject]]


def add_routes(app: web.Application, knowledge_base: KnowledgeBase) -> None:
    app.router.add_get("/api/areas", _create_json_handler(_list_areas, knowledge_base))
    app.router.add_get("/api/areas/{name:.+}", _create_json_handler(_get_area, knowledge_base))
    app.router.add_get("/api/quotes", _create_json_handler(_list_quotes, knowledge_base))
    app.router.add_get("/api/locations/{postcode}", _create_json_handler(get_location, knowledge_base))
    app.router.add_get("/api/places", _create_json_handler(list_places, knowledge_base))
    app.router.add_get("/api/journeys", _create_json_handler(get_journey, knowledge_base))
    app.router.add_post("/api/analyse", _create_json_handler(_analyse_text, knowledge_base))
    app.router.add_get("/openapi.json", _get_openapi_document)


def _create_json_handler(endpoint: _Endpoint, knowledge_base: KnowledgeBase) -> Handler:
    """Wrap `endpoint` so that its result becomes a JSON response, and an `InvalidParameterError` a 4xx response."""

    async def handle_request(request: web.Request) -> web.Response:
        try:
            return web.json_response(await endpoint(knowledge_base, request))
        except InvalidParameterError as error:
            raise HttpError(error.http_status, str(error)) from None

    return handle_request


async def _list_areas(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    query = parse_parameters(request.query, AreasQuery)
    places = sorted(_filter_places(knowledge_base.city, query), key=lambda place: place.name)
    page_end = query.offset + query.limit
    return {
        "areas": [serialize_area_summary(knowledge_base, place) for place in places[query.offset : page_end]],
        "total": len(places),
        "next": _build_next_page_url(request, query, has_more=len(places) > page_end),
    }


def _filter_places(city: City, query: AreasQuery) -> list[Place]:
    places = [place for place in city.gazetteer if place.kind == query.kind]
    if query.borough:
        borough_names = {place.name for place in city.gazetteer.lookup(query.borough) if place.kind == "borough"}
        if not borough_names:
            raise PlaceNotFoundError(
                f"{city.name} has no borough called {query.borough}. /api/areas?kind=borough lists them."
            )
        places = [place for place in places if place.borough in borough_names]
    if query.q:
        substring = query.q.lower()
        places = [place for place in places if substring in " ".join((place.name, *place.aliases)).lower()]
    return places


async def _get_area(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    name = parse_parameters(request.match_info, AreaPath).name
    return serialize_area_profile(knowledge_base, resolve_area(knowledge_base, name))


async def _list_quotes(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    query = parse_parameters(request.query, QuotesQuery)
    search = QuoteSearch(
        area=resolve_area(knowledge_base, query.area).name if query.area else None,
        aspect=resolve_aspect(knowledge_base, query.aspect) if query.aspect else None,
        polarity=query.polarity,
        author_role=query.voice,
        since=query.since,
        words=query.q,
        sources=resolve_source_names(knowledge_base, query.source) if query.source else (),
    )
    # One extra row shows whether there is a next page.
    quotes = await asyncio.to_thread(find_quotes, knowledge_base, search, query.offset, query.limit + 1)
    return {
        "quotes": [quote.to_dict() for quote in quotes[: query.limit]],
        "next": _build_next_page_url(request, query, has_more=len(quotes) > query.limit),
    }


async def _analyse_text(knowledge_base: KnowledgeBase, request: web.Request) -> JsonObject:
    body = await parse_body(request, AnalyseBody)
    area = resolve_area(knowledge_base, body.area).name if body.area else None

    def run_analysis() -> JsonObject:
        # The first call imports and loads the models, which must not block the event loop.
        from purlieu_knowledge.extraction.analysis import analyse_text

        return analyse_text(
            knowledge_base.extractor, body.text, area, masked=bool(body.masked), scores=bool(body.scores)
        )

    return await asyncio.get_running_loop().run_in_executor(_ANALYSIS_EXECUTOR, run_analysis)


async def _get_openapi_document(request: web.Request) -> web.Response:
    return web.json_response(_load_openapi_document())


@functools.cache
def _load_openapi_document() -> JsonObject:
    return yaml.load(Path(__file__).with_name("openapi.yml").read_bytes(), yaml.CSafeLoader)


def _build_next_page_url(request: web.Request, query: PageQuery, *, has_more: bool) -> str | None:
    """Return the relative URL of the next page, or None if there is none or it would exceed `MAX_OFFSET`."""
    next_offset = query.offset + query.limit
    if not has_more or next_offset > MAX_OFFSET:
        return None
    return str(request.rel_url.update_query(offset=next_offset))
