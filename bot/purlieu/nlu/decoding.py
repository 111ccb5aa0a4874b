"""Turn the chat model's tags into typed entities. The model says what a span means, and rules compute its value."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from purlieu.nlu.place_names import PlaceName, correct_place_name
from purlieu.nlu.quantities import Quantity
from purlieu.nlu.rules import get_connectives
from purlieu.nlu.span_parsers import parse_lines, parse_ordinals, parse_region
from purlieu.nlu.tokens import Token
from purlieu_actions.parsed_message import Entity, EntityType
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import select_homonyms
from purlieu_knowledge.values.places import Place
from purlieu_models.chat.labels import DROP_TAGS, PLACE_TAGS, QUANTITY_TAGS, STANCE_TAGS, TAGS
from purlieu_models.chat.model import ChatPrediction
from purlieu_models.sentiment.labels import ASPECTS

MIN_RIVAL_PROBABILITY = 0.35
"""If `near` and `exclude` are both this likely, the user is asked which was meant."""
MIN_DOUBTFUL_PROBABILITY = 0.1
"""A sum that is this likely to be the budget is disclosed if it isn't applied."""
MAX_COMMUTE_MINUTES = 300
_MONTHS_PER_PERIOD = {"week": 12 / 52, "month": 1, "year": 12}

_PLACE_ROLES = {"subject": None, "work2": "partner_work", "from": "origin", "to": "destination", "mention": "aside"}
_STANCE_ROLES = dict(zip(STANCE_TAGS, (None, "more", "avoid", "ignore"), strict=True))
_TIME_ROLES = {"time": None, "time1": "own", "time2": "partner", "time_up": "extra", "time_down": "extra"}
_COUNT_ENTITIES: dict[str, EntityType] = {"beds": "bedrooms", "people": "sharers", "zone": "zone"}
_KEYWORD_ENTITIES: dict[str, EntityType] = {
    **dict.fromkeys(("room", "studio", "flat", "house"), "home"),
    **dict.fromkeys(("buy", "rent"), "tenure"),
    **dict.fromkeys(("walk", "cycle", "drive", "transit"), "mode"),
    **dict.fromkeys(("positive", "negative"), "polarity"),
    **dict.fromkeys(("resident", "visitor", "host"), "voice"),
    **dict.fromkeys(("step_free", "night_tube", "night", "workplace", "these", "instead", "also", "restore"), "cue"),
}
"""Tags that are their own value."""
_TEXT_ENTITIES: dict[str, EntityType] = {
    "topic": "topic",
    "feature": "feature",
    "nodata": "no_data",
    "source": "source",
}
"""Tags whose value is the user's words."""
_FACTORS = {"double": 200, "twice": 200, "triple": 300, "treble": 300, "half": 50, "halve": 50}
_COMPANIONS = re.compile(r"(?i)^\w+ (?:other\w*|(?:flat|house|room)?mates|friends)\b")
"""A count that leaves out the user."""


@dataclass(frozen=True)
class TaggedSpan:
    """Consecutive tokens with one tag."""

    tag: str
    tokens: Sequence[Token]
    text: str
    tag_probabilities: np.ndarray
    """The mean over the tokens, in the order of `TAGS`."""
    aspect: str

    def build_entity(self, entity_type: EntityType, value: object, role: str | None = None) -> Entity:
        confidence = round(self.get_probability(self.tag), 3)
        return Entity(entity_type, value, self.tokens[0].start, self.tokens[-1].end, role, confidence=confidence)

    def get_probability(self, tag: str) -> float:
        return float(self.tag_probabilities[TAGS.index(tag)])


def decode_spans(text: str, tokens: Sequence[Token], prediction: ChatPrediction) -> list[TaggedSpan]:
    """Group `tokens` by their likeliest tag."""
    probabilities = prediction.tags
    tags = [TAGS[index] for index in probabilities.argmax(axis=1)]
    aspects = [ASPECTS[index] for index in prediction.aspects.argmax(axis=1)]

    def get_span_key(index: int) -> tuple[str, str]:
        return tags[index], aspects[index] if tags[index] in STANCE_TAGS else ""

    spans = []
    for (tag, aspect), group in groupby(range(len(tokens)), get_span_key):
        if tag != "none":
            indices = list(group)
            span_tokens = tokens[indices[0] : indices[-1] + 1]
            span_text = text[span_tokens[0].start : span_tokens[-1].end]
            spans.append(TaggedSpan(tag, span_tokens, span_text, probabilities[indices].mean(axis=0), aspect))
    return spans


def build_entities(span: TaggedSpan, text: str, city: City) -> Iterator[Entity]:
    """Yield the entities that `span` stands for. `text` is the whole message."""
    if span.tag in PLACE_TAGS:
        yield from _build_place_entities(span, text, city)
    elif span.tag in QUANTITY_TAGS:
        yield from _build_quantity_entities(span, text, city)
    elif span.tag in STANCE_TAGS:
        if not get_connectives().issuperset(token.word.text for token in span.tokens):
            yield span.build_entity("aspect", span.aspect, _STANCE_ROLES[span.tag])
    elif span.tag in DROP_TAGS:
        yield span.build_entity("drop", span.tag.removeprefix("drop_"))
    elif span.tag in _KEYWORD_ENTITIES:
        yield span.build_entity(_KEYWORD_ENTITIES[span.tag], span.tag)
    elif span.tag == "line":
        lines = [span.build_entity("line", line) for line in parse_lines(span.text, city)]
        yield from lines or [span.build_entity("unknown_line", span.text)]
    elif any(character.isalnum() for character in span.text):
        if span.tag in ("own", "avoid"):
            yield span.build_entity("group", span.text.lower(), span.tag)
        elif span.tag in _TEXT_ENTITIES:
            yield span.build_entity(_TEXT_ENTITIES[span.tag], span.text)


def find_doubtful_budget(text: str, tokens: Sequence[Token], prediction: ChatPrediction) -> Iterator[Entity]:
    """Yield the sum that is likeliest to be a budget, in a search where none was found."""
    probabilities = prediction.tags[:, [TAGS.index("budget"), TAGS.index("each")]].sum(axis=1)
    probabilities *= [token.word.text.startswith("[number") for token in tokens]
    if probabilities.max() >= MIN_DOUBTFUL_PROBABILITY:
        token = tokens[probabilities.argmax()]
        yield Entity("doubtful_budget", text[token.start : token.end], token.start, token.end)


def build_name_entities(template: Entity, name: PlaceName, text: str) -> Iterator[Entity]:
    """Yield the entities for `name`, with the role of `template`, which is an `unknown_place`."""
    entity = replace(template, value=text[name.start : name.end], start=name.start, end=name.end)
    yield _build_place_entity(entity, name.places) if name.places else entity
    if name.is_misspelt:
        yield replace(entity, entity="correction", value=name.places[0].short_name)
    if name.postcode and name.places:
        yield replace(entity, entity="postcode", value=name.postcode)


def _build_place_entity(template: Entity, places: Sequence[Place]) -> Entity:
    """Return `template` with the likeliest of `places` as its value, and any homonyms as its candidates."""
    homonyms = tuple(sorted(place.name for place in select_homonyms(places)))
    return replace(template, entity="place", value=places[0].name, candidates=homonyms if len(homonyms) > 1 else ())


def _build_place_entities(span: TaggedSpan, text: str, city: City) -> Iterator[Entity]:
    template = span.build_entity("unknown_place", span.text, _choose_place_role(span))
    names = [token.candidate for token in span.tokens if isinstance(token.candidate, PlaceName)]
    words = [token.word.text for token in span.tokens]
    if span.tag == "release" and (not names or "line" in words) and (lines := parse_lines(span.text, city)):
        yield from (replace(template, entity="line", value=line) for line in lines)
    elif (region := parse_region(words)) and (not names or span.tag in ("near", "exclude", "release")):
        yield replace(template, entity="region", value=region)
    elif names:
        for name in names:
            yield from build_name_entities(template, name, text)
    elif ordinals := parse_ordinals(words):
        yield from (replace(template, entity="ordinal", value=index) for index in ordinals)
    elif places := correct_place_name(span.text, city.gazetteer):
        yield _build_place_entity(template, places)
        yield replace(template, entity="correction", value=places[0].short_name)
    elif any(word.isalpha() and len(word) > 1 for word in words):
        similar_names = city.gazetteer.find_similar_names(span.text, min_score=75)
        yield replace(template, candidates=tuple(place.name for place, _ in similar_names))


def _choose_place_role(span: TaggedSpan) -> str | None:
    if min(span.get_probability("near"), span.get_probability("exclude")) >= MIN_RIVAL_PROBABILITY:
        return "unclear"
    return _PLACE_ROLES.get(span.tag, span.tag)


def _build_quantity_entities(span: TaggedSpan, text: str, city: City) -> Iterator[Entity]:
    quantities = [token.candidate for token in span.tokens if isinstance(token.candidate, Quantity)]
    words = [token.word.text for token in span.tokens]
    if span.tag == "since":
        yield span.build_entity("since", _compute_first_year(quantities))
    elif not quantities:
        yield from _build_implicit_quantity(span, words)
    elif span.tag in _COUNT_ENTITIES:
        # Of a range, the fewest bedrooms and the outermost zone admit everything that the user would accept.
        count = (min if span.tag == "beds" else max)(quantity.value for quantity in quantities)
        if span.tag == "people" and _COMPANIONS.search(text[span.tokens[0].start : span.tokens[-1].end + 12]):
            count += 1
        if count in range(1, 20):
            yield span.build_entity(_COUNT_ENTITIES[span.tag], int(count))
    elif span.tag in _TIME_ROLES:
        minutes = round(max(quantity.value for quantity in quantities))
        if 0 < minutes <= MAX_COMMUTE_MINUTES:
            yield span.build_entity("minutes", -minutes if span.tag == "time_down" else minutes, _TIME_ROLES[span.tag])
    else:
        yield from _build_money_entities(span, quantities, city)


def _build_implicit_quantity(span: TaggedSpan, words: Sequence[str]) -> Iterator[Entity]:
    """Handle a quantity with no number in it: "double the budget", "a second bedroom"."""
    if span.tag in ("budget_up", "budget_down") and (factors := [_FACTORS[word] for word in words if word in _FACTORS]):
        yield span.build_entity("budget", factors[0], "percent")
    elif span.tag in ("beds", "people") and (ordinals := parse_ordinals(words)) and ordinals[0] > 0:
        yield span.build_entity(_COUNT_ENTITIES[span.tag], ordinals[0] + 1)


def _build_money_entities(span: TaggedSpan, quantities: Sequence[Quantity], city: City) -> Iterator[Entity]:
    quantity = max(quantities, key=lambda quantity: quantity.value)
    sign = -1 if span.tag == "budget_down" else 1
    amount = round(quantity.value / _MONTHS_PER_PERIOD[quantity.period or "month"])
    if quantity.unit == "minutes":
        return
    if quantity.unit == "percent":
        yield span.build_entity("budget", round(100 + sign * quantity.value), "percent")
    elif span.tag in ("budget_up", "budget_down"):
        yield span.build_entity("budget", sign * amount, "extra")
    elif quantity.unit is None and quantity.period is None:
        yield span.build_entity("asking" if span.tag == "asking" else "budget", quantity.value, "bare")
    else:
        yield span.build_entity("asking" if span.tag == "asking" else "budget", amount, quantity.period and "rent")
    if span.tag == "each":
        yield span.build_entity("cue", "each")
    if quantity.currency and quantity.currency not in city.currency:
        yield span.build_entity("currency", quantity.currency)


def _compute_first_year(quantities: Sequence[Quantity], default_age_years: int = 5) -> int:
    """Read "since 2020", "the last 3 years" and "recent"."""
    value = int(quantities[0].value) if quantities else default_age_years
    return value if value > 1900 else datetime.date.today().year - value
