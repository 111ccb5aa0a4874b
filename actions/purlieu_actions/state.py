"""The dialogue state, and its mapping to and from Rasa slots.

Slot names and their JSON keys are part of the stored conversation format. A key may be added, since a missing one takes
the field's default. To change one, raise `purlieu.conversation_store.FORMAT_VERSION`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from purlieu_actions.operations import EMPTY_SEARCH
from purlieu_actions.parsed_message import Entity, ParsedMessage
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints

_QUERY_KEYS = {
    "kind": "kind",
    "areas": "areas",
    "postcode": "postcode",
    "aspects": "aspects",
    "text": "text",
    "page": "page",
    "after_dark": "after_dark",
    "community": "community",
    "features": "features",
    "school_stage": "school_stage",
    "categories": "categories",
    "destinations": "destinations",
    "travel_mode": "mode",
    "asking_amount": "asking",
    "topic": "topic",
    "polarity": "polarity",
    "author_role": "voice",
    "source": "source",
    "since_year": "since",
    "baseline_areas": "than",
}
_CONSTRAINT_KEYS = {
    "rent_pcm": "rent_pcm",
    "price": "price",
    "is_buying": "buying",
    "sharer_count": "sharers",
    "bedrooms": "bedrooms",
    "home": "home",
    "regions": "regions",
    "exclude_regions": "exclude_regions",
    "zone": "zone",
    "near": "near",
    "exclude": "exclude",
    "avoid": "avoid",
    "lines": "lines",
    "step_free": "step_free",
    "night_tube": "night_tube",
}
_COMMUTE_KEYS = {"destination": "to", "minutes": "minutes", "mode": "mode", "traveller": "traveller"}


@dataclass(frozen=True)
class DialogueState:
    """The context that one turn passes to the next."""

    context: str = "none"
    """The kind of the last answer, or the question that it asked: one of the chat model's `CONTEXTS`."""
    last_query: Query | None = None
    last_listing: Query | None = None
    search: Query = EMPTY_SEARCH
    """The accumulated preferences and constraints. They persist across queries about single areas."""
    search_history: tuple[Query, ...] = ()
    """The search before each of its latest changes, oldest first."""
    last_results: tuple[str, ...] = ()
    """The areas of the last search or comparison, which an ordinal such as "the second one" indexes."""
    discussed_areas: tuple[str, ...] = ()
    shown_quotes: tuple[str, ...] = ()
    """The `Quote.key` of the latest quotes shown."""
    last_answer_digest: int | None = None
    pending_message: ParsedMessage | None = None
    """A message that awaits a clarification: which place was meant, or the text to analyse."""

    @classmethod
    def from_slots(cls, slots: Mapping[str, Any]) -> DialogueState:
        stored = {field: decode(slots[slot]) for field, (slot, _, decode) in _SLOTS.items() if slots.get(slot)}
        if "context" not in stored and "last_query" in stored:
            stored["context"] = stored["last_query"].kind
        return cls(**stored)

    def diff_slots(self, previous_state: DialogueState) -> dict[str, Any]:
        """Return the JSON value of each slot that differs from `previous_state`."""
        slots = {
            slot: encode(value) if (value := getattr(self, field)) else None
            for field, (slot, encode, _) in _SLOTS.items()
            if getattr(self, field) != getattr(previous_state, field)
        }
        previous_typed_slots = previous_state.build_typed_slots()
        return slots | {
            slot: value for slot, value in self.build_typed_slots().items() if value != previous_typed_slots[slot]
        }

    def build_typed_slots(self) -> dict[str, Any]:
        """Return the slots that the form requires, and that rules and responses can read."""
        constraints = self.search.constraints
        return {
            "budget": constraints.rent_pcm or constraints.price,
            "bedrooms": constraints.bedrooms,
            "destination": next((commute.destination for commute in constraints.commute), None),
            "aspects": list(self.search.aspects) or None,
            "areas": (list(self.last_query.areas) or None) if self.last_query else None,
        }


def _encode_fields(value: object, keys: Mapping[str, str]) -> dict[str, Any]:
    """Return the truthy fields of `value` under their stored `keys`."""
    fields = {key: getattr(value, field) for field, key in keys.items()}
    return {key: list(item) if isinstance(item, tuple) else item for key, item in fields.items() if item}


def _decode_fields(stored: Mapping[str, Any], keys: Mapping[str, str]) -> dict[str, Any]:
    fields = {field: stored[key] for field, key in keys.items() if stored.get(key)}
    return {field: tuple(item) if isinstance(item, list) else item for field, item in fields.items()}


def _encode_query(query: Query) -> dict[str, Any]:
    limits = _encode_fields(query.constraints, _CONSTRAINT_KEYS)
    limits["commute"] = [_encode_fields(commute, _COMMUTE_KEYS) for commute in query.constraints.commute]
    return _encode_fields(query, _QUERY_KEYS) | {"limits": limits}


def _decode_query(stored: Mapping[str, Any]) -> Query:
    limits = stored["limits"]
    fields = _decode_fields(limits, _CONSTRAINT_KEYS)
    if region := limits.get("region"):
        # Release 0.1.0 stored a single region.
        fields["regions"] = (region,)
    commutes = tuple(Commute(**_decode_fields(commute, _COMMUTE_KEYS)) for commute in limits["commute"])
    return Query(constraints=SearchConstraints(commute=commutes, **fields), **_decode_fields(stored, _QUERY_KEYS))


def _encode_message(message: ParsedMessage) -> dict[str, Any]:
    entities = [entity.to_rasa() for entity in message.entities]
    return {"intent": message.intent, "text": message.text, "entities": entities}


def _decode_message(stored: Mapping[str, Any]) -> ParsedMessage:
    return ParsedMessage(stored["intent"], stored["text"], tuple(map(Entity.from_rasa, stored["entities"])))


_SLOTS: dict[str, tuple[str, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "context": ("context", str, str),
    "last_query": ("last_question", _encode_query, _decode_query),
    "last_listing": ("last_listing", _encode_query, _decode_query),
    "search": ("search", _encode_query, _decode_query),
    "search_history": (
        "search_history",
        lambda queries: list(map(_encode_query, queries)),
        lambda stored: tuple(map(_decode_query, stored)),
    ),
    "last_results": ("listed", list, tuple),
    "discussed_areas": ("discussed", list, tuple),
    # One string, because Rasa deep-copies and validates a list item by item, several times a turn.
    "shown_quotes": ("shown_quotes", " ".join, lambda stored: tuple(stored.split())),
    "last_answer_digest": ("last_answer", int, int),
    "pending_message": ("pending", _encode_message, _decode_message),
}
"""For each field of `DialogueState`: its slot, and how to encode and decode its value."""
