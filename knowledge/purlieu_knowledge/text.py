"""Text primitives: HTML stripping, tokenising, lemmatising, phrase matching, negation and night-time references.

This module imports only the standard library, so the chat server can use it without loading spaCy or a model.
"""

import html.entities
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

NEGATED_VERB = r"not|\w+n['’]t"
"""Regex alternatives for "not" and its contractions."""
NEGATION = rf"no|{NEGATED_VERB}"
"""Regex alternatives for the negations of a verb or a noun."""
LETTER_RUN = re.compile(r"[^\W\d_]+")
"""A token that ends at an apostrophe, so that a name is matched without its possessive."""

_WORD = re.compile(rf"{LETTER_RUN.pattern}(?:['’]{LETTER_RUN.pattern})?")
_URL = re.compile(r"https?://\S+|www\.\S+")

# Only known tag names and entities with a semicolon are markup: "x <y and z> w" and "shops&centre" are text.
_TAG_TAIL = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
_BLOCK_TAG = re.compile(
    rf"</?(?:br|p|div|li|ul|ol|h[1-6]|hr|blockquote|table|tr|td){_TAG_TAIL}|<br ?/?$", re.IGNORECASE
)
_INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|em|strong|span|font|img|sup|sub|small|html|body){_TAG_TAIL}", re.IGNORECASE)
_HTML_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,8});")

_IRREGULAR_LEMMAS = {
    "buses": "bus",
    "busses": "bus",
    "café": "cafe",
    "cafés": "cafe",
    "children": "child",
    "foodies": "foodie",
    "leaves": "leaf",
    "men": "man",
    "movies": "movie",
    "quiches": "quiche",
    "women": "woman",
}

_NEGATION_WINDOW_WORDS = 4
_NEGATION_WORDS = frozenset(
    {"no", "not", "never", "without", "hardly", "barely", "lack", "lacking", "zero", "nor", "few"}
)
# Idioms that contain a negation word but don't negate what follows.
_PSEUDO_NEGATION = re.compile(
    r"\b(?:a few|(?:not|never|\w+n't) (?:too |very )?far|no (?:shortage|lack|more than)|\w+n't (?:beat|miss))\b",
    re.IGNORECASE,
)
_CLAUSE_BOUNDARY = re.compile(r"[,.;:!?()]|\b(?:but|just|only|and)\b", re.IGNORECASE)
# Compounds and proper names in which a likely keyword has another sense: "car park", "common room", "Market Street".
_OTHER_WORD_SENSES = re.compile(
    r"(?i:\b(?:car|business|retail|industrial|theme|to|can|could|cannot|\w+n't)[- ]park\b|\bpark (?:and|&) ride"
    r"|\b(?:in|very|quite|is|are|pretty|more|most|so|not) common\b|\bcommon (?:room|area|space|sense|thing|problem)s?\b"
    r"|\b(?:mini|hotel|breakfast)[- ]\w+|\b(?:housing|property|rental|up|down)[- ]market)"
    r"|\b[A-Z][a-z]+ (?:Hotel|Inn|Plaza|Lane|Road|Rd|Avenue|Ave|Station|Tube|Metro|Gardens|Hill|Pub)\b"
    r"|\b(?!High)[A-Z][a-z]+ St(?:reet)?\b"
)

_NIGHT = re.compile(
    r"\b(after dark|(at|by|all|during the|in the) night|night ?time|late at|midnight|evenings?|"
    r"(?:[1-4]|1[12]) ?am|(?:9|1[01]) ?pm|all hours|day (and|or) night)\b",
    re.IGNORECASE,
)


def strip_html(text: str) -> str:
    """Convert HTML to the text that a browser would display."""
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", text))
    if "&" in text:
        text = _HTML_ENTITY.sub(_decode_entity, text)
    return remove_invalid_characters(text).replace("\r\n", "\n").strip()


def remove_invalid_characters(text: str) -> str:
    """Remove NUL characters and unpaired surrogates, which the databases reject."""
    return text.encode(errors="ignore").decode().replace("\0", "")


def _decode_entity(match: re.Match[str]) -> str:
    name = match[1]
    if name.startswith("#") or f"{name};" in html.entities.html5:
        return html.unescape(f"&{name};")
    return match[0].replace("&amp;", "&")


def tokenize_words(text: str) -> list[str]:
    """Return the alphabetic tokens of `text` in their original case, excluding URLs."""
    return _WORD.findall(_URL.sub(" ", text))


def tokenize_lowercase(text: str) -> list[str]:
    """Return the alphabetic tokens of `text`, including those in URLs, in lower case and with ASCII apostrophes."""
    return _WORD.findall(_fold_case(text))


def _fold_case(text: str) -> str:
    return text.lower().replace("’", "'")


@lru_cache(maxsize=20_000)
def lemmatize_word(word: str) -> str:
    """Return `word` in lower case without its plural or possessive suffix.

    Verb suffixes are kept, because stemming would conflate "parking" with "park".
    """
    word = _fold_case(word).removesuffix("'s")
    if word in _IRREGULAR_LEMMAS:
        return _IRREGULAR_LEMMAS[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1]


def lemmatize_text(text: str) -> list[str]:
    return list(map(lemmatize_word, tokenize_words(text)))


def compile_phrases(alternatives: str) -> re.Pattern[str]:
    """Compile regex `alternatives` to match case-insensitively between word boundaries."""
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


def is_negated(words: Sequence[str], index: int) -> bool:
    """Return whether a negation shortly precedes `words[index]`. `words` are the lower-case tokens of one clause."""
    window = words[max(0, index - _NEGATION_WINDOW_WORDS) : index]
    return any(word in _NEGATION_WORDS or word.endswith("n't") for word in window)


def mentions_night(text: str) -> bool:
    """Return whether `text` refers to the evening or the night."""
    return bool(_NIGHT.search(text))


class PhraseMatcher[Value]:
    """Finds non-overlapping phrases in a token sequence, leftmost and then longest first."""

    def __init__(self, phrases: Mapping[tuple[str, ...], Value]) -> None:
        """`phrases` maps the tokens of each phrase to the value that a match reports. Empty phrases are ignored."""
        self._phrases = {tokens: value for tokens, value in phrases.items() if tokens}
        self._lengths = sorted({len(tokens) for tokens in self._phrases}, reverse=True)
        self.first_tokens = frozenset(tokens[0] for tokens in self._phrases)

    def find_matches(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, Value]]:
        """Yield the start index, exclusive end index and value of each match in `tokens`."""
        end = 0
        for start, token in enumerate(tokens):
            if start < end or token not in self.first_tokens:
                continue
            for length in self._lengths:
                candidate = tuple(tokens[start : start + length])
                if candidate in self._phrases:
                    end = start + len(candidate)
                    yield start, end, self._phrases[candidate]
                    break


class KeywordMatcher:
    """Finds the positive and negative keywords of an aspect by lemma, with negation handling."""

    def __init__(self, positive_words: Iterable[str], negative_words: Iterable[str] = ()) -> None:
        self._matcher = PhraseMatcher(
            {
                tuple(lemmatize_text(keyword.removeprefix("the "))): (keyword, sign)
                for sign, keywords in ((1, positive_words), (-1, negative_words))
                for keyword in keywords
            }
        )

    def may_match(self, text: str) -> bool:
        """Test cheaply whether `find_keywords` could match. False positives are possible; false negatives are not."""
        return not self._matcher.first_tokens.isdisjoint(lemmatize_text(text))

    def find_keywords(self, text: str) -> Iterator[tuple[str, int]]:
        """Yield each keyword in `text` with its sign: 1 if positive, -1 if negative, and inverted if negated."""
        for clause in _CLAUSE_BOUNDARY.split(_OTHER_WORD_SENSES.sub("it", text)):
            lemmas = lemmatize_text(_PSEUDO_NEGATION.sub(" ", clause))
            for start, _, (keyword, sign) in self._matcher.find_matches(lemmas):
                yield keyword, -sign if is_negated(lemmas, start) else sign

    def score_polarity(self, text: str) -> int:
        """Return the sum of the signs of the keywords in `text`."""
        return sum(sign for _, sign in self.find_keywords(text))
