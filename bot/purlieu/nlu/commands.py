"""Parse the messages that buttons and chips send, exactly. lexicons/commands.yml lists them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import yaml

from purlieu.nlu.decoding import build_name_entities
from purlieu.nlu.lexicon import LEXICON_DIRECTORY, get_matcher
from purlieu.nlu.place_names import find_place_names
from purlieu.nlu.quantities import find_quantities
from purlieu.nlu.span_parsers import parse_lines, parse_region
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_knowledge.knowledge_base import KnowledgeBase

MAX_COMMAND_LENGTH = 200
_FIELD = re.compile(r"\{([\w.]+)\}")
_LIST_SEPARATORS = re.compile(r"(?:,? and |, |\)|)")


class _Command(NamedTuple):
    intent: str
    pattern: re.Pattern[str]
    fields: list[str]
    fixed_entities: tuple[Entity, ...]


def parse_command(text: str, knowledge_base: KnowledgeBase) -> ParsedMessage | None:
    """Return the parse of `text` if it is a command whose every field resolves, or else None."""
    if len(text) > MAX_COMMAND_LENGTH:
        return None
    for command in _load_commands():
        if match := command.pattern.fullmatch(text):
            fields = [
                list(_resolve_field(_build_entity(field, match[index], *match.span(index)), text, knowledge_base))
                for index, field in enumerate(command.fields, 1)
            ]
            if all(fields):
                entities = (entity for field_entities in fields for entity in field_entities)
                return ParsedMessage(command.intent, text, (*entities, *command.fixed_entities))
    return None


@cache
def _load_commands() -> list[_Command]:
    commands = []
    for intent, template, *mappings in yaml.load((LEXICON_DIRECTORY / "commands.yml").read_bytes(), yaml.CSafeLoader):
        parts = _FIELD.split(template)
        pattern = re.compile("(.+?)".join(map(re.escape, parts[::2])) + r"\??", re.IGNORECASE)
        fixed_entities = tuple(
            _build_entity(field, value, 0, 0)
            for mapping in mappings
            for field, values in mapping.items()
            for value in (values if isinstance(values, list) else [values])
        )
        commands.append(_Command(intent, pattern, parts[1::2], fixed_entities))
    return commands


def _build_entity(field: str, value: Any, start: int, end: int) -> Entity:
    entity_type, _, role = field.partition(".")
    return Entity(entity_type, value, start, end, role or None)  # type: ignore[arg-type]


def _resolve_field(field: Entity, text: str, knowledge_base: KnowledgeBase) -> Iterator[Entity]:
    """Yield the entities for `field`, whose value is the matched words, or nothing if they aren't of its type."""
    words, city = field.value.lower(), knowledge_base.city
    values: list[Any] = []
    match field.entity:
        case "place":
            yield from _resolve_places(field, text, knowledge_base)
        case "drop":
            places = list(_resolve_places(field, text, knowledge_base))
            name = places[0].value if len(places) == 1 and field.role != "features" else field.value
            yield replace(field, value=field.role, role=None, candidates=(name,))
        case "aspect":
            values = [
                aspect for aspect in knowledge_base.aspects if knowledge_base.get_aspect_label(aspect).lower() == words
            ]
        case "region":
            values = [region] if (region := parse_region(words.replace("-", " ").split())) else []
        case "line":
            values = parse_lines(words, city)
        case "category":
            matches = get_matcher("categories").find_matches(words.split())
            values = [category for start, end, category in matches if end - start == len(words.split())]
        case "budget" | "minutes" | "bedrooms" | "zone":
            quantities = [
                quantity for quantity in find_quantities(words) if quantity.end - quantity.start == len(words)
            ]
            is_duration = field.entity == "minutes"
            values = [round(quantity.value) for quantity in quantities if (quantity.unit == "minutes") == is_duration]
        case "topic":
            names_aspect = any(get_matcher("aspects").find_matches(words.split()))
            values = [] if names_aspect else [field.value]
        case _:
            values = [field.value]
    yield from (replace(field, value=value) for value in values)


def _resolve_places(field: Entity, text: str, knowledge_base: KnowledgeBase) -> Iterator[Entity]:
    words = field.value.lower()
    names = find_place_names(words, knowledge_base.city.gazetteer, [])
    gap_bounds = zip((0, *(name.end for name in names)), (*(name.start for name in names), len(words)), strict=True)
    allows_count = field.role is None or len(names) == 1
    if allows_count and all(_LIST_SEPARATORS.fullmatch(words[start:end]) for start, end in gap_bounds):
        for name in names:
            shifted = replace(name, start=field.start + name.start, end=field.start + name.end)
            yield from build_name_entities(replace(field, entity="unknown_place"), shifted, text)
