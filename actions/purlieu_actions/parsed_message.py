"""The NLU's output for one message, before context resolution. domain.yml describes each entity type and role."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal

EntityType = Literal[
    "place", "unknown_place", "postcode", "correction", "ordinal", "region", "line", "unknown_line", "budget",
    "asking", "currency", "sharers", "bedrooms", "home", "tenure", "minutes", "mode", "zone", "drop", "aspect",
    "feature", "no_data", "group", "category", "topic", "polarity", "voice", "since", "source", "cue", "pasted",
    "second_request", "doubtful_budget",
]  # fmt: skip
Cue = Literal["also", "each", "instead", "night", "night_tube", "restore", "step_free", "these", "workplace"]


@dataclass(frozen=True)
class Entity:
    """A labelled span of a message."""

    entity: EntityType
    value: Any
    start: int
    end: int
    role: str | None = None
    candidates: tuple[str, ...] = ()
    """The places that match an ambiguous name, or the closest spellings of an unknown one."""
    confidence: float = 1.0

    @classmethod
    def from_rasa(cls, fields: Mapping[str, Any]) -> Entity:
        return cls(
            entity=fields["entity"],
            value=fields["value"],
            start=fields.get("start") or 0,
            end=fields.get("end") or 0,
            role=fields.get("role"),
            candidates=tuple(fields.get("choices", ())),
            confidence=fields.get("confidence_entity", 1.0),
        )

    def to_rasa(self) -> dict[str, Any]:
        """Serialise to Rasa's entity format, omitting unset fields."""
        fields = {"entity": self.entity, "value": self.value, "start": self.start, "end": self.end}
        optional_fields = {"role": self.role, "choices": list(self.candidates), "confidence_entity": self.confidence}
        return fields | {key: value for key, value in optional_fields.items() if value}


@dataclass(frozen=True)
class ParsedMessage:
    """A message's text, intent and entities.

    A method that takes `*roles` returns only entities with one of those roles, where None matches an entity with no
    role. With no `roles`, it doesn't filter.
    """

    intent: str
    text: str
    entities: tuple[Entity, ...] = ()

    def get_entities(self, entity_type: EntityType, *roles: str | None) -> list[Entity]:
        return [
            entity for entity in self.entities if entity.entity == entity_type and (not roles or entity.role in roles)
        ]

    def get_places(self, *roles: str | None) -> list[Entity]:
        """Return the `place` and `unknown_place` entities."""
        places = (entity for entity in self.entities if entity.entity in ("place", "unknown_place"))
        return [place for place in places if not roles or place.role in roles]

    def get_values(self, entity_type: EntityType, *roles: str | None) -> tuple[Any, ...]:
        """Return the distinct values of `entity_type`, in message order."""
        return tuple(dict.fromkeys(entity.value for entity in self.get_entities(entity_type, *roles)))

    def get_last_value(self, entity_type: EntityType, *roles: str | None) -> Any:
        """Return the last value of `entity_type`, or None. A later value usually corrects an earlier one."""
        entities = self.get_entities(entity_type, *roles)
        return entities[-1].value if entities else None

    def get_text(self, entity: Entity) -> str:
        return self.text[entity.start : entity.end]

    def has_entity(self, *entity_types: EntityType) -> bool:
        return any(entity.entity in entity_types for entity in self.entities)

    def has_cue(self, cue: Cue) -> bool:
        return cue in self.get_values("cue")

    def replace_entity(self, old_entity: Entity, *new_entities: Entity) -> ParsedMessage:
        index = self.entities.index(old_entity)
        return replace(self, entities=(*self.entities[:index], *new_entities, *self.entities[index + 1 :]))

    def split_requests(self) -> list[ParsedMessage]:
        """Split the message at each `second_request` entity, whose value is the intent of the text that follows."""
        markers = self.get_entities("second_request")
        intents = [self.intent, *(marker.value for marker in markers)]
        bounds = pairwise((0, *(marker.start for marker in markers), len(self.text) + 1))
        return [
            ParsedMessage(
                intent,
                # The padding keeps the entity offsets valid.
                " " * start + self.text[start:end],
                tuple(entity for entity in self.entities if start <= entity.start < end and entity not in markers),
            )
            for intent, (start, end) in zip(intents, bounds, strict=True)
        ]
