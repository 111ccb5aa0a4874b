"""Split a message into tokens, each carrying what the gazetteer, the number grammar and the lexicons know of it."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from purlieu.nlu.lexicon import correct_spelling, get_feature_matcher, is_dictionary_word, normalize_word
from purlieu.nlu.place_names import PlaceName, correct_place_name, find_place_names
from purlieu.nlu.quantities import Quantity, find_quantities
from purlieu_knowledge.geography.city import City
from purlieu_models.chat.labels import DURATION_BOUNDS, NUMBER_BOUNDS, InputWord

_WORD = re.compile(r"[^\W\d_]+(?:['’`][^\W\d_]+)*|\n\s*|([^\w\s])\1*|\d+")
_MAX_LITERAL_NUMBER = 9
"""The model reads a number up to this as written, since "one" is also a pronoun and "2" a count of bedrooms."""
_MAX_CORRECTED_WORDS = 30
"""In a longer message, only the words that the model tags as a place are corrected to one."""
_YEARS = range(1990, 2040)


@dataclass(frozen=True, slots=True)
class Token:
    """A word, or a whole name or quantity, with its span in the message."""

    word: InputWord
    start: int
    end: int
    candidate: PlaceName | Quantity | None = None


def tokenize_message(text: str, city: City | None) -> list[Token]:
    """Return the tokens of `text`. With no `city`, no name is recognised."""
    lowercase_text = convert_to_lowercase(text)
    words = list(_split_words(text, 0, len(text)))
    names = _find_names(lowercase_text, words, city) if city else []
    tokens: list[Token] = []
    cursor = 0
    candidates: list[PlaceName | Quantity] = [*names, *find_quantities(lowercase_text)]
    for candidate in sorted(candidates, key=lambda candidate: candidate.start):
        if candidate.start < cursor:
            continue
        tokens += _annotate_words(_split_words(text, cursor, candidate.start), city)
        span_text = text[candidate.start : candidate.end]
        tokens.append(Token(_build_candidate_word(candidate, span_text), candidate.start, candidate.end, candidate))
        cursor = candidate.end
    return [*tokens, *_annotate_words(_split_words(text, cursor, len(text)), city)]


def convert_to_lowercase(text: str) -> str:
    """Return `text` in lower case at the same offsets. `str.lower` lengthens a few characters."""
    return text.lower() if text.isascii() else "".join(character.lower()[0] for character in text)


def _split_words(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _WORD.finditer(text, start, end):
        word = "[newline]" if match[0][0] == "\n" else match[1] or normalize_word(match[0])
        yield Token(InputWord(word, case=_get_case(match[0])), *match.span())


def _get_case(text: str) -> str:
    if not text[0].isupper():
        return "lower"
    return "upper" if len(text) > 1 and text.isupper() else "title"


def _find_names(lowercase_text: str, words: list[Token], city: City) -> list[PlaceName]:
    words = [token for token in words if token.word.text != "-"]
    external_names = [
        PlaceName(words[start].start, words[end - 1].end)
        for start, end, feature in get_feature_matcher().find_matches([token.word.text for token in words])
        if feature == "external_place" and not _is_city_name(words[start].word.text, city)
    ]
    names = find_place_names(lowercase_text, city.gazetteer, external_names)
    if len(words) > _MAX_CORRECTED_WORDS:
        return names
    unnamed = [token for token in words if not any(name.start <= token.start < name.end for name in names)]
    return [*names, *_find_misspelt_names(lowercase_text, unnamed, city)]


def _find_misspelt_names(lowercase_text: str, words: list[Token], city: City) -> Iterator[PlaceName]:
    """Yield each name that an unknown word misspells, alone or with the word before or after it."""
    for index, token in enumerate(words):
        if is_dictionary_word(correct_spelling(token.word.text)):
            continue
        before, after = words[max(0, index - 1)], words[min(len(words) - 1, index + 1)]
        spans = [(before.start, token.end), (token.start, after.end)]
        if after is token or after.word.case == "lower" or after.word.text == "i":
            # A capitalised word after it may be the rest of a name that the city doesn't have.
            spans.append((token.start, token.end))
        for start, end in dict.fromkeys(spans):
            if places := correct_place_name(lowercase_text[start:end], city.gazetteer):
                yield PlaceName(start, end, places, is_misspelt=True)
                break


def _is_city_name(word: str, city: City) -> bool:
    return any(word == name.lower() for name in (city.name, *city.aliases))


def _build_candidate_word(candidate: PlaceName | Quantity, text: str) -> InputWord:
    if isinstance(candidate, PlaceName):
        if not candidate.places:
            return InputWord("[place]", "postcode" if candidate.postcode else "external_place")
        if candidate.places[0].is_common_word and not candidate.is_misspelt:
            return InputWord(text.lower(), "possible_place", _get_case(text))
        return InputWord("[place]", candidate.places[0].kind)
    if candidate.unit == "minutes":
        return InputWord(f"[duration{bisect(DURATION_BOUNDS, candidate.value)}]", "duration")
    if candidate.unit == "percent":
        return InputWord("%", "number")
    if candidate.unit is None and candidate.value <= _MAX_LITERAL_NUMBER:
        return InputWord(text.lower(), "number")
    if text.isdigit() and int(text) in _YEARS and int(text) % 50:
        return InputWord("[year]", "number")
    return InputWord(f"[number{bisect(NUMBER_BOUNDS, candidate.value)}]", candidate.unit or "number")


def _annotate_words(words: Iterable[Token], city: City | None) -> list[Token]:
    """Correct typos, and give each word its lexicon feature. A group's name is masked, so all are treated alike."""
    tokens = list(words)
    spellings = [correct_spelling(token.word.text) for token in tokens]
    features = ["none" if is_dictionary_word(spelling) else "unknown_word" for spelling in spellings]
    for start, end, feature in get_feature_matcher().find_matches(spellings):
        features[start:end] = [feature] * (end - start)
    annotated = []
    for token, spelling, feature in zip(tokens, spellings, features, strict=True):
        if city and _is_city_name(spelling, city):
            word = InputWord("[city]")
        elif feature == "group":
            word = InputWord("[group]", feature)
        else:
            word = InputWord(spelling, feature, token.word.case)
        annotated.append(replace(token, word=word))
    return annotated
