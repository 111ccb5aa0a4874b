"""Weigh the chat model's prediction by the explicit cues in a message. A cue changes the odds, and decides nothing."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from purlieu.nlu.lexicon import SPECIFIC_ASPECTS
from purlieu.nlu.tokens import Token, convert_to_lowercase
from purlieu_models.chat.labels import TAGS
from purlieu_models.chat.model import ChatPrediction

STRONG_ODDS_RATIO = 30
WEAK_ODDS_RATIO = 4

_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\w))+[.!?\n]*")
_WORKPLACE = re.compile(
    r"\b(?:work(?:s|ing|place)?|job|office|internship|commut\w+|study(?:ing)?|campus)\b"
    r"(?:(?!\b(?:but|so|liv\w+|look\w*|mov\w+|remote\w*|home)\b)[^,;]){0,45}"
    r"\b(?:in|at|near|by|on|around|to)(?: the)? $"
)
_PAST = re.compile(r"\b(?:used to|former\w*|old|previous\w*|last job|no longer|turned down)\b")
_PRESENT_HOME = re.compile(r"\b(?:currently|live|lived|lives|grew up) (?:in|near) $")
_PRESENT_HOME_SUFFIX = re.compile(r" (?:at the mo|right now|atm|currently|for now)")
_LIMIT = re.compile(r"\b(?:budget|max\w*|under|up to|afford|spend\w*|(?:more|less) than|below|limit|tops|ceiling)\b")
_WISH = re.compile(r"\b(?:look\w*|want\w*|hop\w+|need\w*|after|ideal\w*|can|could|like|range|keep|realistic|get)\b")
_OTHER_SUM = re.compile(r"\b(?:salary|earn\w*|income|mak(?:e|ing)|deposit|saved|savings|currently|loans?)\b")
_REJECTION = re.compile(r"n['’]?t\b|\b(?:no\w*|never|avoid\w*|but|except|exclud\w+|out|away|hate\w*|than|clear|off)\b")
_READMISSION = re.compile(r" (?:can \w+ )?back (?:in|on)\b| is (?:ok|okay|fine|allowed) (?:again|after all)")
_INDIFFERENCE = re.compile(
    r"\b(?:do(?:es)?(?:n.?t| not) (?:need|care|have to)|no need|not (?:fussed|bothered))[^,;]{0,30}$"
)
_SHARED_TIME = re.compile(r"\b(?:neither|both|each|either) of us\b|\bwe both\b")
_OWN_TIME = re.compile(r"\bfor me\b")
_BELONGING = re.compile(
    r"(?:(?:n.?t|not) enough|\bat least \d+ ?%) (?!white|english|british|local)|(?:n.?t|not) all white"
    r"|\b(?:i.?m|we.?re) \w+,? (?:but )?not (?:too |very )?(?:religious|observant|practising)\b"
    r"(?!.*\b(?:no|avoid|away|without|don.?t)\b)"
)
_TIME_TAGS = ("time", "time1", "time2")
_MAX_CONTEXT_LENGTH = 120
_MAX_CUE_DISTANCE = 35
_TRAVEL = re.compile(r"\b(?:long|far|time|min\w*|route|get|getting|commut\w+|journey|travel\w*|quick\w*|take)\b")
_AREA_INTENTS = ("assess", "overview", "compare", "pick")


def weigh_cues(text: str, tokens: Sequence[Token], prediction: ChatPrediction) -> ChatPrediction:
    """Return `prediction`, reweighted. The first of several lines is a title, and the rest is its body."""
    text = convert_to_lowercase(text)
    title = text[: max(0, text.find("\n"))]
    title_area_count = sum(token.word.feature == "area" and token.start < len(title) for token in tokens)
    intents = _weigh_intents(text, tokens, title, title_area_count, prediction.intents)
    has_title_subject = title_area_count > 0 and max(intents, key=intents.__getitem__) in _AREA_INTENTS
    tags = prediction.tags.copy()
    sentence_ends = [sentence.end() for sentence in _SENTENCE.finditer(text)]
    bounds = [0, *sentence_ends, len(text)]
    for row, token in zip(tags, tokens, strict=True):
        index = bisect(sentence_ends, token.start)
        before = text[max(bounds[index], token.start - _MAX_CONTEXT_LENGTH) : token.start]
        after = text[token.end : min(bounds[index + 1], token.end + _MAX_CONTEXT_LENGTH)]
        is_in_body = 0 < len(title) < token.start
        odds_ratios: dict[str, float] = {}
        if token.word.text == "[place]":
            odds_ratios = _weigh_place(before, after, is_in_body=is_in_body)
            if has_title_subject and (not is_in_body or title_area_count == 1):
                odds_ratios["mention" if is_in_body else "subject"] = STRONG_ODDS_RATIO
            if is_in_body and text[token.start : token.end] == "the city":
                odds_ratios["mention"] = STRONG_ODDS_RATIO**2
        elif token.word.text.startswith(("[number", "[duration")):
            odds_ratios = _weigh_sum(before, after, is_in_body=is_in_body) | _weigh_time(before, after)
        elif token.word.feature in SPECIFIC_ASPECTS and title:
            odds_ratios = {"aspect_want": WEAK_ODDS_RATIO if is_in_body and "?" not in after else STRONG_ODDS_RATIO}
            if _INDIFFERENCE.search(before):
                odds_ratios = {"aspect_ignore": STRONG_ODDS_RATIO**2}
        elif is_in_body and "line" not in after:
            odds_ratios = {"line": 1 / STRONG_ODDS_RATIO**2}
        for tag, odds_ratio in odds_ratios.items():
            row[TAGS.index(tag)] *= odds_ratio
    return replace(prediction, intents=intents, tags=tags / tags.sum(axis=1, keepdims=True))


def _weigh_intents(
    text: str, tokens: Sequence[Token], title: str, title_area_count: int, intents: dict[str, float]
) -> dict[str, float]:
    intents = dict(intents)
    if any(token.word.feature == "safety" for token in tokens) and not _TRAVEL.search(title or text):
        intents["journey"] /= STRONG_ODDS_RATIO**2
    if title_area_count:
        intents["recommend"] /= WEAK_ODDS_RATIO
    if _BELONGING.search(text):
        intents["avoid_group"] /= STRONG_ODDS_RATIO**2
    total = sum(intents.values())
    return {intent: value / total for intent, value in intents.items()}


def _weigh_place(before: str, after: str, *, is_in_body: bool) -> dict[str, float]:
    odds_ratios: dict[str, float] = {}
    if _WORKPLACE.search(before) and not _PAST.search(before):
        odds_ratios = dict.fromkeys(("work", "work2"), STRONG_ODDS_RATIO * WEAK_ODDS_RATIO)
    elif _PRESENT_HOME.search(before) or _PRESENT_HOME_SUFFIX.match(after):
        odds_ratios = dict.fromkeys(("work", "work2"), 1 / STRONG_ODDS_RATIO**2)
    if _READMISSION.match(after):
        odds_ratios["release"] = STRONG_ODDS_RATIO**2
    elif is_in_body and not _REJECTION.search(f"{before} {after}"):
        odds_ratios["exclude"] = 1 / STRONG_ODDS_RATIO
    return odds_ratios


def _weigh_sum(before: str, after: str, *, is_in_body: bool) -> dict[str, float]:
    nearby = before[-_MAX_CUE_DISTANCE:].rpartition(", ")[2]
    has_other_number = any(character.isdigit() for character in nearby)
    if _LIMIT.search(nearby) and not (has_other_number or _OTHER_SUM.search(nearby)):
        odds_ratio = STRONG_ODDS_RATIO * (WEAK_ODDS_RATIO if is_in_body else 1)
        return dict.fromkeys(("budget", "each", "budget_up", "budget_down", *_TIME_TAGS), odds_ratio)
    if is_in_body and not (_LIMIT.search(before + after) or _WISH.search(before)):
        return dict.fromkeys(("budget", *_TIME_TAGS), 1 / WEAK_ODDS_RATIO**2)
    return {}


def _weigh_time(before: str, after: str) -> dict[str, float]:
    if _SHARED_TIME.search(before) or after.startswith(" each"):
        return dict.fromkeys(("time1", "time2"), 1 / STRONG_ODDS_RATIO)
    if before.endswith(("mine ", "mine to ")) or _OWN_TIME.search(
        after[:_MAX_CUE_DISTANCE].partition(",")[0].partition(" and ")[0]
    ):
        return {"time": 1 / STRONG_ODDS_RATIO**2, "time2": 1 / STRONG_ODDS_RATIO**2, "time1": STRONG_ODDS_RATIO}
    return {}
