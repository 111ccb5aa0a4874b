"""The widget's read-only routes: example questions, place names, outlines and map shading."""

import json
from typing import Any

from aiohttp import web

from purlieu.channels.widget.assets import create_static_handler
from purlieu.channels.widget.examples import build_example_questions
from purlieu.request_utils import HttpError
from purlieu_knowledge.answers.components.formatting import capitalize_first
from purlieu_knowledge.answers.components.verdicts import describe_verdict, get_aspect_phrases
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.documents import Aspect

# A demographic map could be used to avoid a protected group.
_EXCLUDED_MAP_ASPECTS = ("multicultural",)


def add_routes(app: web.Application, knowledge_base: KnowledgeBase) -> None:
    async def get_city(request: web.Request) -> web.Response:
        aspect_labels = {
            aspect: capitalize_first(knowledge_base.get_aspect_label(aspect))
            for aspect in knowledge_base.aspects
            if _is_mappable(knowledge_base, aspect)
        }
        return web.json_response({"examples": build_example_questions(knowledge_base), "aspects": aspect_labels})

    async def get_shading(request: web.Request) -> web.Response:
        aspect = request.query.get("aspect", "")
        if aspect not in knowledge_base.aspects or not _is_mappable(knowledge_base, aspect):
            raise HttpError(404, f"No map shading is available for the aspect {aspect!r}.")
        return web.json_response(_serialize_shading(knowledge_base, aspect))

    places_json = json.dumps(_serialize_places(knowledge_base.city))
    outlines = {"type": "FeatureCollection", "features": knowledge_base.city.load_outlines()}
    outlines_json = json.dumps(outlines, separators=(",", ":"))
    app.router.add_get("/widget/city", get_city)
    app.router.add_get("/widget/places", create_static_handler(places_json, "application/json"))
    app.router.add_get("/widget/outlines", create_static_handler(outlines_json, "application/geo+json"))
    app.router.add_get("/widget/shades", get_shading)


def _serialize_places(city: City) -> list[dict[str, Any]]:
    """Serialise the gazetteer in autocompletion order: areas and boroughs first, then by descending popularity."""
    return [
        {
            "name": place.name,
            "kind": place.kind,
            "latitude": place.latitude,
            "longitude": place.longitude,
            "aliases": place.aliases,
        }
        for place in sorted(city.gazetteer, key=lambda place: (not place.has_profile, -place.popularity))
    ]


def _is_mappable(knowledge_base: KnowledgeBase, aspect: Aspect) -> bool:
    """Return whether `aspect` is allowed on the map and at least one area has a verdict on it."""
    if aspect in _EXCLUDED_MAP_ASPECTS:
        return False
    return any(knowledge_base.get_verdict(area.name, aspect).verdict != "unknown" for area in knowledge_base.city.areas)


def _serialize_shading(knowledge_base: KnowledgeBase, aspect: Aspect) -> dict[str, Any]:
    """Serialise the legend for `aspect`, and each area's verdict on it."""
    phrases = get_aspect_phrases(knowledge_base, aspect)
    verdicts = [knowledge_base.get_verdict(area.name, aspect) for area in knowledge_base.city.areas]
    return {
        "aspect": aspect,
        "label": capitalize_first(knowledge_base.get_aspect_label(aspect)),
        "key": {
            "positive": phrases.positive,
            "mixed": phrases.mixed,
            "negative": phrases.negative,
            "unknown": "too little to go on",
        },
        "areas": {
            verdict.area: {
                "verdict": verdict.verdict,
                "basis": verdict.basis,
                "words": describe_verdict(knowledge_base, verdict),
            }
            for verdict in verdicts
        },
    }
