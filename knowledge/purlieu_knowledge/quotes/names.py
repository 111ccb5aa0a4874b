"""Find the proper names of markets, parks, streets and venues in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from purlieu_knowledge.extraction.lexicon import load_lexicon
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import NameMatch, normalize_name
from purlieu_knowledge.protected_groups import mentions_protected_group
from purlieu_knowledge.quotes.vocabulary import load_word_list
from purlieu_knowledge.text import compile_phrases, lemmatize_word

_MAX_NAME_WORDS = 5
_CAPITALIZED_WORD = r"(?:[SM]t\.|\d+(?:st|nd|rd|th)(?= [A-Z])|[A-Z][\w'’&]*)"
_CAPITALIZED_RUN = re.compile(rf"(?<![\w'’-]){_CAPITALIZED_WORD}(?: (?:of )?{_CAPITALIZED_WORD})*")
_LOWERCASE_TAIL = re.compile(r" (high (?:street|road)|(?:(?:flower|farmers['’]?|food|road) )?[a-z]+)\b")
_TRANSPORT_TERMS = compile_phrases(r"stations?|tube|underground|overground|metro|dlr|lines?|trains?|rail|bus(?:es)?")
_EXCLUDED_SUFFIX = re.compile(
    r" (?:stations?|tube|underground|overground|metro|dlr|lines?|train|rail|hotel|airport)\b", re.IGNORECASE
)
_COMPASS_WORDS = frozenset({"north", "south", "east", "west", "central", "greater"})
_ADJECTIVE_SUFFIXES = ("ian", "ean", "can", "ers")


class VenueName(NamedTuple):
    """A name as it was written, and a `key` that its variants in case, number and punctuation share."""

    key: str
    text: str


def find_venue_names(city: City, text: str) -> Iterator[VenueName]:
    """Yield the capitalised names in `text`, other than those of areas, transport, hotels and chain stores."""
    known_names = city.gazetteer.find_names(text)
    for match in _CAPITALIZED_RUN.finditer(text):
        if any(_is_fragment(match, known_name) for known_name in known_names):
            continue
        words, end = match[0].split(), match.end()
        while words and lemmatize_word(words[0]) in load_word_list("function", "advertising"):
            del words[0]
        tail = _LOWERCASE_TAIL.match(text, end)
        is_sentence_start = match.start() == 0 and len(match[0].split()) == 1
        # "Local parks" is not a name, whereas "Ashby park" is.
        is_proper = words and (not is_sentence_start or city.gazetteer.lookup(words[0]))
        if is_proper and tail and _is_venue_head(tail[1].split()[-1]):
            words += tail[1].title().split()
            end = tail.end()
        if not words or (is_sentence_start and len(words) == 1) or _EXCLUDED_SUFFIX.match(text, end):
            continue
        name = " ".join(words)
        if _is_venue_name(city, name, text):
            yield VenueName(" ".join(map(lemmatize_word, normalize_name(name))), name)


def _is_fragment(run: re.Match[str], known_name: NameMatch) -> bool:
    """Return whether `run` is only part of an area's name, as "Ashby" is of "Ashby and Belmont"."""
    starts_inside = known_name.start < run.start() < known_name.end
    # A lower-case head, as in "Ashby market", is joined to the run later.
    remainder = run.string[run.end() : known_name.end].strip()
    ends_inside = known_name.start < run.end() < known_name.end and not _is_venue_head(remainder)
    return (starts_inside or ends_inside) and known_name.places[0].has_profile


def _is_venue_head(word: str) -> bool:
    return lemmatize_word(word) in load_word_list("venue_heads")


def _is_venue_name(city: City, name: str, sentence: str) -> bool:
    words = name.split()
    lemmas = [lemmatize_word(word) for word in words]
    # A power station is not transport.
    is_excluded = "power" not in lemmas and not load_word_list("excluded_name_words").isdisjoint(lemmas)
    if is_excluded or len(words) > _MAX_NAME_WORDS or (name.isupper() and name.isalpha()):
        return False
    city_words = {word.lower() for city_name in (city.name, *city.aliases) for word in re.findall(r"\w+", city_name)}
    if set(lemmas) <= city_words | _COMPASS_WORDS | load_word_list("generic", "non_place_names", "venue_heads"):
        return len(words) > 1 and _is_venue_head(words[-1]) and lemmas[0] in city_words | {"royal", "british"}
    # The old centre of an area may be an area too.
    if _is_area_name(city, name) and lemmas[-1] != "village":
        return False
    if any(place.kind == "station" for place in city.gazetteer.lookup(name)):
        # A park or a street often shares its name with a station.
        return not _TRANSPORT_TERMS.search(sentence)
    if lemmas[-1] in load_word_list("non_place_names") or mentions_protected_group(words[-1]):
        return False
    if len(words) > 1:
        return True
    if name.endswith(_ADJECTIVE_SUFFIXES):
        return False
    return lemmas[0] not in load_lexicon("ordinary") or f"the {name}" in sentence


def _is_area_name(city: City, name: str) -> bool:
    """Return whether `name` is that of an area, a borough, a postcode or a part of one, as "East Ashby" is."""
    words = name.removesuffix("'s").removesuffix("’s").split()
    core_name = " ".join(word for word in words if word.lower() not in _COMPASS_WORDS)
    places = [place for variant in (name, core_name) for place in city.gazetteer.lookup(variant)]
    if any(place.kind == "landmark" for place in places):
        return not _is_venue_head(words[-1]) and len(core_name.split()) < len(words)
    # An alias such as "Ashby Village" may be a place within its area.
    return any(
        place.kind != "station" and (not _is_venue_head(words[-1]) or normalize_name(place.short_name) == key)
        for place in places
        for key in (normalize_name(name), normalize_name(core_name))
    )
