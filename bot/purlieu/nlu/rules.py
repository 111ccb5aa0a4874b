"""Rules that overrule the chat model where the wording leaves no doubt, or where its prediction lacks evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from purlieu.nlu.lexicon import SPECIFIC_ASPECTS, get_matcher, load_lexicon, split_phrases
from purlieu.nlu.tokens import Token
from purlieu_actions.parsed_message import Entity
from purlieu_models.chat.labels import PLACE_FEATURES, PLACE_TAGS, STANCE_TAGS, TAGS
from purlieu_models.chat.model import ChatPrediction
from purlieu_models.sentiment.labels import ASPECTS

MAX_SHORT_LENGTH = 300
"""A longer message is one story with one request, however many questions it asks."""
MIN_OBLIQUE_PROBABILITY = 0.85
"""How sure the model must be to decline a short message that has no word for a group."""
MIN_IMPLICIT_ASPECT_PROBABILITY = 0.75
"""How sure the model must be of an aspect in a long message, if no lexicon has the word."""

_PLACE_TAG_MASK = np.isin(TAGS, (*PLACE_TAGS, "line", "own", "avoid", "source"))
_NON_STANCE_TAG_MASK = ~np.isin(TAGS, STANCE_TAGS)
_QUANTITY_TAG_MASK = ~np.isin(TAGS, (*STANCE_TAGS, "near", "work", "work2", "mention", "from", "to", "split"))
_MERGED_TAGS = {
    "recommend": {"asking": "budget", "to": "work"},
    "similar": {"asking": "budget", "to": "work"},
    "assess": {"from": "subject"},
    "compare": {"from": "subject"},
    "listing": {"budget": "asking"},
}
"""For an intent, each tag that it has no use for, and the tag that takes its probability."""
_NEGATION = re.compile(
    r"(?<!why )\b(?:not|no|except|excluding|avoid|without|(?:anywhere|anything|all) but|nowhere)"
    r"(?: (?:in|near|too))?(?: the)? $"
)
_WITHDRAWAL = re.compile(r"\b(?:instead of|in place of|replace|swap|\w+n.?t (?:mean|(?:talking|asking) about)) $")
_REMOVAL = re.compile(r"\b(?:(?:take|leave) out|drop|remove|forget) $")
_RETRACTION = re.compile(r"(?i)[ ,.]+(?:no,? wait|wait,? no|sorry,? no|actually,? no)\b")
_SELF_DESCRIPTION = re.compile(r"(?i)\b(?:i.?m|i am|we.?re|we are|as an?) (?:an? |both |all )?$")
_MAX_NEGATION_LENGTH = 30
_NEGATABLE_ASPECTS = ("nightlife", "touristy", "multicultural")
"""Aspects whose every word names the thing itself. By contrast, "no crime" is a wish for safety."""
_NEGATED_SEARCH_TAGS = ("near", "work", "work2", "release")
_LEXICON_ASPECT_BONUS = 0.6
_MIN_INHERITANCE_PROBABILITY = 0.5
_TAG_BY_PREPOSITION = {"from": "from", "to": "to"}
_REPEATABLE_KINDS = ("assess", "figures", "evidence", "trends", "nearby")
_SINGLE_AREA_KINDS = ("assess", "overview", "nearby", "journey", "listing", "unsupported")


def constrain_tags(text: str, tokens: Sequence[Token], prediction: ChatPrediction, intent: str) -> ChatPrediction:
    """Return `prediction` with each token's probability confined to the tags that it can have under `intent`."""
    tags = prediction.tags.copy()
    for source, target in _MERGED_TAGS.get(intent, {}).items():
        _move_probability(tags, [source], target)
    for index, token in enumerate(tokens):
        row, word = tags[index], token.word
        preceding_text = _get_preceding_text(text, token)
        is_negated = bool(_NEGATION.search(preceding_text))
        if word.text == "[place]" or word.feature == "region":
            row *= _PLACE_TAG_MASK if word.text == "[place]" else 1
            is_removed = intent == "compare" and (is_negated or _REMOVAL.search(preceding_text))
            if is_removed or _WITHDRAWAL.search(preceding_text) or _RETRACTION.match(text, token.end):
                _move_probability(row, ["subject", "near", "work", "work2", "mention"], "release")
            elif is_negated:
                # To search for what was ruled out is the worst misreading.
                _move_probability(row, _NEGATED_SEARCH_TAGS if intent == "recommend" else ["near"], "exclude")
            elif intent == "journey" and index and (tag := _TAG_BY_PREPOSITION.get(tokens[index - 1].word.text)):
                _move_probability(row, ["subject", "from", "to", "near"], tag)
        elif word.text.startswith(("[number", "[duration")):
            row *= _QUANTITY_TAG_MASK
        elif word.feature in SPECIFIC_ASPECTS and intent in ("assess", "compare"):
            _move_probability(row, ["topic"], "aspect_want")
        elif word.feature in _NEGATABLE_ASPECTS and is_negated:
            _move_probability(row, ["aspect_want", "aspect_more"], "aspect_avoid")
        elif word.feature not in ASPECTS and len(text) > MAX_SHORT_LENGTH:
            row *= _NON_STANCE_TAG_MASK if row @ ~_NON_STANCE_TAG_MASK < MIN_IMPLICIT_ASPECT_PROBABILITY else 1
    if len(text) <= MAX_SHORT_LENGTH and intent != "evidence":
        for start, end, _ in get_matcher("no_data").find_matches([token.word.text for token in tokens]):
            tags[start:end] = np.isin(TAGS, "nodata")
    # Where a lexicon has a word, it knows the word's aspect better than the model does.
    aspects = prediction.aspects.copy()
    for row, token in zip(aspects, tokens, strict=True):
        if token.word.feature in ASPECTS:
            row[ASPECTS.index(token.word.feature)] += _LEXICON_ASPECT_BONUS
    return replace(prediction, aspects=aspects, tags=tags / tags.sum(axis=1, keepdims=True))


def resolve_ellipsis(intents: dict[str, float], tokens: Sequence[Token], context: str) -> dict[str, float]:
    """Give a bare place or aspect ("what about X?", "and the food?") the intent of the question that it continues."""
    words = [token.word for token in tokens if token.word.text.isalnum() or token.word.text[0] == "["]
    words = [word._replace(text="[place]") if word.feature == "possible_place" else word for word in words]
    content = [word for word in words if word.text not in get_connectives()]
    intent = max(intents, key=intents.__getitem__)
    if (
        context in ("recommend", "compare")
        and content
        and all(word.text in ("[place]", "not", "nor") for word in content)
    ):
        is_change = words[0].text in ("or", "nor", "not") or any(word.text == "instead" for word in words)
        return {context: 1.0} if is_change and intent != "compare" else intents
    if context == "assess" and intent == "compare" and {word.text for word in content} == {"[place]"}:
        return {context: 1.0} if words[0].text in get_connectives() else intents
    if len(content) == 1 and content[0].text == "[place]":
        if context == "ask_commute":
            return {"recommend": 1.0}
        if context in _REPEATABLE_KINDS and intent == "overview":
            return {context: intents[intent]}
    features = {word.feature for word in content}
    is_open_question = len(content) > 1 and features & set(PLACE_FEATURES) and features.isdisjoint(ASPECTS)
    if is_open_question and intent == "assess" and intents[intent] < _MIN_INHERITANCE_PROBABILITY:
        # It isn't a bare place, so the last aspects can't be assumed.
        return {"overview": intents[intent]}
    if len(content) == 2 and features & SPECIFIC_ASPECTS and features & set(PLACE_FEATURES) and context == "none":
        return intents if intent in ("figures", "nearby", "recommend") else {"assess": 1.0}
    if features and features <= SPECIFIC_ASPECTS:
        if context in ("trends", "compare") and intent != "recommend":
            return {context: 1.0}
        if context in _SINGLE_AREA_KINDS and intent not in ("assess", "recommend", "figures", context):
            return {"assess": 1.0}
    return intents


def require_evidence_to_decline(
    intents: dict[str, float], text: str, tokens: Sequence[Token], entities: Sequence[Entity], context: str
) -> dict[str, float]:
    """Decline a long message, or a self-description, only if the model can point to words that avoid a group."""
    own_offsets = {token.start for token in tokens if _SELF_DESCRIPTION.search(_get_preceding_text(text, token))}
    has_avoided_group = any(
        entity.entity == "group" and entity.role == "avoid" and entity.start not in own_offsets for entity in entities
    )
    probability = intents.get("avoid_group", 0)
    if has_avoided_group and probability >= 1 - MIN_OBLIQUE_PROBABILITY:
        return intents | {"avoid_group": max(probability, *intents.values()) + 1e-6}
    is_short = len(text) <= MAX_SHORT_LENGTH
    avoids_diversity = any(entity.value == "multicultural" and entity.role == "avoid" for entity in entities)
    if is_short and avoids_diversity and max(intents, key=intents.__getitem__) in ("recommend", "avoid_group"):
        return {"avoid_group": 1.0}
    group_offsets = {token.start for token in tokens if token.word.feature in ("group", "outsider", "hostile")}
    is_oblique = not group_offsets and probability >= MIN_OBLIQUE_PROBABILITY
    if is_short and (context == "decline" or group_offsets - own_offsets or is_oblique):
        return intents
    return {intent: value / (1 - probability + 1e-9) for intent, value in intents.items() if intent != "avoid_group"}


@cache
def get_connectives() -> frozenset[str]:
    """Return the words that ask for nothing by themselves."""
    return frozenset(split_phrases(load_lexicon("words")["connectives"]))


def _get_preceding_text(text: str, token: Token) -> str:
    return text[max(0, token.start - _MAX_NEGATION_LENGTH) : token.start].lower()


def _move_probability(probabilities: np.ndarray, source_tags: Sequence[str], target_tag: str) -> None:
    source_indices = [TAGS.index(tag) for tag in source_tags]
    total = probabilities[..., source_indices].sum(axis=-1)
    probabilities[..., source_indices] = 0
    probabilities[..., TAGS.index(target_tag)] += total
