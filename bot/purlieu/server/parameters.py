"""Resolve the area and aspect names that the API and `purlieu export` receive."""

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.source_lookup import resolve_sources
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.places import Place


class InvalidParameterError(PurlieuError):
    """A parameter has an invalid or ambiguous value."""

    http_status = 400


class PlaceNotFoundError(InvalidParameterError):
    """A parameter names a place that the city doesn't have."""

    http_status = 404


def resolve_aspect(knowledge_base: KnowledgeBase, name: str) -> Aspect:
    """Return the aspect whose id or label is `name`, ignoring case, or raise `InvalidParameterError`."""
    for aspect, definition in knowledge_base.aspects.items():
        if name.lower() in (aspect.lower(), definition.label.lower()):
            return aspect
    raise InvalidParameterError(f"aspect is {name!r}: expected one of {', '.join(knowledge_base.aspects)}.")


def resolve_source_names(knowledge_base: KnowledgeBase, name: str) -> tuple[str, ...]:
    """Return the names of the sources whose name or title matches `name`, or raise `InvalidParameterError`."""
    if sources := resolve_sources(knowledge_base, name):
        return tuple(source.name for source in sources)
    raise InvalidParameterError(f"source is {name!r}: expected the name or title of a loaded source.")


def resolve_area(knowledge_base: KnowledgeBase, name: str) -> Place:
    """Return the area or borough for `name`, which may also be an alias, a station or a postcode district.

    Raises:
        InvalidParameterError: If several areas have that name.
        PlaceNotFoundError: If none does. The message suggests similar names.
    """
    city = knowledge_base.city
    resolution = city.gazetteer.resolve_area(name, allow_shared_alias=True)
    if resolution.area:
        return resolution.area
    if resolution.is_ambiguous:
        candidate_names = ", ".join(place.name for place in resolution.candidates)
        raise InvalidParameterError(f"More than one area is called {name}. Choose from: {candidate_names}.")

    message = f"{city.name} has no area called {name}."
    if similar_names := [place.name for place, _ in city.gazetteer.find_similar_names(name)]:
        message += f" Did you mean {' or '.join(similar_names)}?"
    raise PlaceNotFoundError(message)
