"""Normalise slang, elongated words and emoticons for the sentiment model (Vu et al. 2012). Quotes stay verbatim."""

import re
from collections.abc import Sequence
from itertools import product

import yaml

from purlieu_knowledge.extraction.lexicon import LEXICON_DIRECTORY, load_lexicon
from purlieu_models.sentiment.labels import Passage, Span

_MAX_ELONGATIONS = 4
"""The limit per word on the search for a standard spelling, which is exponential in the number of elongations."""

_SLANG: dict[str, str] = yaml.load((LEXICON_DIRECTORY / "slang.yml").read_bytes(), yaml.CSafeLoader)
_URL_OR_HANDLE = re.compile(r"\(?\bhttps?://\S+|\bwww\.\S+|(?<!\w)@\w+:?")
_POSITIVE_EMOTICON = re.compile(
    r"(?<![\w(])(?:[:;=]['^o-]?[)\]}D]+|[:;]-?[pP]|\(-?:|<3+|\^_?\^|[xX]D)(?!\w)|[😀-😍🙂🥰👍❤♥]+\ufe0f?"
)
_NEGATIVE_EMOTICON = re.compile(
    r"(?<![\w(])(?:>?[:=]['-]?[(\[{]+|:-?[/\\|S]|\)-?:|</3|-_-)(?![\w/])|[😞-😭🙁☹👎🤢🤮💩]+\ufe0f?"
)
_REPEATED_PUNCTUATION = re.compile(r"([!?])[!?]+")
_TOKEN = re.compile(r"\b(?:w/o\b|w/(?= )|b/c\b|[^\W_]+(?:['’][^\W_]+)*)")
_ELONGATION = re.compile(r"([a-z])\1{2,}")
# A single letter before one of these is part of a name, as in "u street".
_LETTER_NAME_AFTER = re.compile(r"[ .-]*(?:st|street|&|and a)\b")


def normalize_text(text: str) -> str:
    """Remove URLs and handles, and rewrite emoticons, slang, elongated words and repeated punctuation."""
    text = _URL_OR_HANDLE.sub("", text)
    text = _POSITIVE_EMOTICON.sub("(happily)", text)
    text = _NEGATIVE_EMOTICON.sub("(sadly)", text)
    text = _REPEATED_PUNCTUATION.sub(r"\1", text)
    return _TOKEN.sub(_normalize_token, text)


def build_passage(text: str, places: Sequence[Sequence[Span]]) -> Passage:
    """Normalise `text` outside the spans in `places`, and return it with those spans shifted to match."""
    shifted_spans: dict[Span, Span] = {}
    normalized = ""
    cursor = 0
    for start, end in sorted(span for spans in places for span in spans):
        normalized += normalize_text(text[cursor:start])
        shifted_spans[start, end] = (len(normalized), len(normalized) + end - start)
        normalized += text[start:end]
        cursor = end
    normalized += normalize_text(text[cursor:])
    return Passage(normalized, places=tuple(tuple(shifted_spans[span] for span in spans) for spans in places))


def _normalize_token(match: re.Match[str]) -> str:
    token = match[0]
    word = token.lower()
    if len(word) == 1 and (token.isupper() or _LETTER_NAME_AFTER.match(match.string, match.end())):
        return token
    if _ELONGATION.search(word):
        word = _remove_elongations(word)
        return _SLANG.get(word, word)
    return _SLANG.get(word, token)


def _remove_elongations(word: str) -> str:
    """Shorten each run of a letter to two or one if that gives a known word, and otherwise to three."""
    letters = _ELONGATION.findall(word)
    if len(letters) <= _MAX_ELONGATIONS:
        template = _ELONGATION.sub("{}", word)
        for runs in product(*((letter * 2, letter) for letter in letters)):
            spelling = template.format(*runs)
            if spelling in load_lexicon("ordinary") or spelling in _SLANG:
                return spelling
    return _ELONGATION.sub(r"\1\1\1", word)
