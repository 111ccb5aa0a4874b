"""Parse one message: tokens, then the chat model, then typed entities."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from purlieu.nlu.commands import parse_command
from purlieu.nlu.cues import weigh_cues
from purlieu.nlu.decoding import build_entities, decode_spans, find_doubtful_budget
from purlieu.nlu.lexicon import SPECIFIC_ASPECTS, get_matcher
from purlieu.nlu.rules import (
    MAX_SHORT_LENGTH,
    constrain_tags,
    get_connectives,
    require_evidence_to_decline,
    resolve_ellipsis,
)
from purlieu.nlu.tokens import Token, tokenize_message
from purlieu_actions.parsed_message import Entity
from purlieu_actions.policy import QUESTION_INTENTS
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.text import PhraseMatcher, lemmatize_word, tokenize_lowercase
from purlieu_models.chat.labels import CONTEXTS, INTENTS, InputWord
from purlieu_models.chat.model import get_chat_model

MAX_REQUEST_COUNT = 3
_ANSWERABLE_INTENTS = QUESTION_INTENTS.intersection(INTENTS) - {"analyse", "summary", "more", "undo"}
"""The intents of requests that can share a message."""
_CUSTOM_ASPECT_STAND_IN = InputWord("parks", "green-nature")
_QUOTATION = re.compile(r"[\"“](.{15,})[\"”]", re.DOTALL)
_ANALYSIS_REQUEST = re.compile(
    r"(?i)[^:\n\"“]{0,100}\b(?:analy[sz]e|sentiment)\b[^:\n\"“]{0,60}[:\n\"“].{15}", re.DOTALL
)
_LEAD_IN = re.compile(r"[^:\n]{0,120}[:\n]\s*(?=\S.{14})", re.DOTALL)


class Parse(NamedTuple):
    """The probability of each intent, and the entities."""

    intents: dict[str, float]
    entities: list[Entity]
    tokens: list[Token]

    @property
    def intent(self) -> str:
        return max(self.intents, key=self.intents.__getitem__)


def parse_message(text: str, context: str, knowledge_base: KnowledgeBase) -> Parse:
    """Parse `text`, sent after `context`. A further request in it is marked by a `second_request` entity."""
    if command := parse_command(text, knowledge_base):
        return Parse({command.intent: 1.0}, list(command.entities), [])
    tokens = tokenize_message(text, knowledge_base.city)
    whole, split_indices = _parse_tokens(text, tokens, context, knowledge_base)
    if not split_indices or len(text) > MAX_SHORT_LENGTH or whole.intent not in _ANSWERABLE_INTENTS:
        return whole

    bounds = [0, *split_indices[: MAX_REQUEST_COUNT - 1], len(tokens)]
    parts: list[Parse] = []
    for start, end in pairwise(bounds):
        parts.append(_parse_tokens(text, tokens[start:end], context, knowledge_base)[0])
        context = parts[-1].intent if parts[-1].intent in CONTEXTS else context
    if any(part.intent not in _ANSWERABLE_INTENTS for part in parts):
        return whole
    markers = [Entity("second_request", part.intent, part.tokens[0].start, part.tokens[0].end) for part in parts[1:]]
    return Parse(parts[0].intents, [*markers, *(entity for part in parts for entity in part.entities)], tokens)


def _parse_tokens(
    text: str, tokens: list[Token], context: str, knowledge_base: KnowledgeBase
) -> tuple[Parse, list[int]]:
    """Return the parse of `tokens` as one request, and the index of each token that seems to start another."""
    custom_aspects = dict(_find_custom_aspects(tokens, knowledge_base))
    words = [_CUSTOM_ASPECT_STAND_IN if token.start in custom_aspects else token.word for token in tokens]
    prediction = weigh_cues(text, tokens, get_chat_model().predict(words, context))
    intents = resolve_ellipsis(prediction.intents, tokens, context)
    if _ANALYSIS_REQUEST.match(text):
        intents = {"analyse": 1.0}
    elif context == "nearby" and _names_only_categories(tokens):
        intents = {"nearby": 1.0}
    prediction = constrain_tags(text, tokens, prediction, max(intents, key=intents.__getitem__))
    spans = decode_spans(text, tokens, prediction)
    entities: list[Entity] = []
    for span in spans:
        aspect = next((custom_aspects[token.start] for token in span.tokens if token.start in custom_aspects), None)
        entities += build_entities(replace(span, aspect=aspect or span.aspect), text, knowledge_base.city)

    parse = Parse(require_evidence_to_decline(intents, text, tokens, entities, context), entities, tokens)
    if parse.intent == "analyse":
        entities = [*_find_passage(text, tokens), *(entity for entity in entities if entity.entity == "place")]
    else:
        entities += _find_categories(tokens, entities, parse.intent)
    if parse.intent == "recommend" and not any(entity.entity == "budget" for entity in entities):
        entities += find_doubtful_budget(text, tokens, prediction)
    split_indices = [tokens.index(span.tokens[0]) for span in spans if span.tag == "split"]
    return parse._replace(entities=entities), [index for index in split_indices if index > 0]


def _names_only_categories(tokens: Sequence[Token]) -> bool:
    words = [
        token.word.text for token in tokens if token.word.text.isalpha() and token.word.text not in get_connectives()
    ]
    return 0 < len(words) == sum(end - start for start, end, _ in get_matcher("categories").find_matches(words))


def _find_custom_aspects(tokens: Sequence[Token], knowledge_base: KnowledgeBase) -> Iterator[tuple[int, str]]:
    """Yield the offset and aspect of each token that names an aspect that the user has defined."""
    matcher = knowledge_base.get_cached(_build_custom_aspect_matcher)
    if matcher.first_tokens:
        for start, end, aspect in matcher.find_matches([lemmatize_word(token.word.text) for token in tokens]):
            yield from ((token.start, aspect) for token in tokens[start:end])


def _build_custom_aspect_matcher(knowledge_base: KnowledgeBase) -> PhraseMatcher[str]:
    return PhraseMatcher(
        {
            tuple(map(lemmatize_word, tokenize_lowercase(phrase))): aspect
            for aspect, definition in knowledge_base.aspects.items()
            if definition.is_custom
            for phrase in (definition.label, *definition.words, *definition.negative_words)
        }
    )


def _find_categories(tokens: Sequence[Token], entities: Sequence[Entity], intent: str) -> Iterator[Entity]:
    """Yield the categories of named place that a `nearby` message asks for, and any message's stage of school."""
    matches = list(get_matcher("categories").find_matches([token.word.text for token in tokens]))
    categories = [Entity("category", name, tokens[start].start, tokens[end - 1].end) for start, end, name in matches]
    requests = [entity for entity in entities if entity.entity in ("topic", "aspect", "feature")]
    requested = [
        category
        for category in categories
        if any(request.start < category.end and category.start < request.end for request in requests)
    ]
    for category in requested or categories:
        if intent == "nearby" and category.value == "school":
            yield from (replace(category, value=name) for name in ("primary_school", "secondary_school"))
        elif intent == "nearby" or category.value.endswith("_school"):
            yield category


def _find_passage(text: str, tokens: Sequence[Token]) -> Iterator[Entity]:
    """Yield the pasted passage, if it is set apart from the request, and the aspects that it names."""
    start, end = 0, len(text)
    if quotation := _QUOTATION.search(text):
        start, end = quotation.span(1)
    elif lead_in := _LEAD_IN.match(text):
        is_passage = lead_in[0].rstrip()[-1:] != ":" and any(
            token.word.text == "[place]" and token.start < lead_in.end() for token in tokens
        )
        start = 0 if is_passage else lead_in.end()
    if start:
        yield Entity("pasted", text[start:end], start, end)
    for token in tokens:
        if start <= token.start < end and token.word.feature in SPECIFIC_ASPECTS:
            yield Entity("aspect", token.word.feature, token.start, token.end)
