"""Look up places by name, resolve a name to one area, and find place names in text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz, process

from purlieu_knowledge.values.places import Place, PlaceKind

# Combining marks are part of a token, because text in NFD form stores each accent as a separate character.
_TOKEN = re.compile(r"[^\W_]+(?:['’`][^\W_]+|[\u0300-\u036f]+[^\W_]*)*|&")
_CANONICAL_TOKENS = {"&": "and", "saint": "st", "street": "st", "road": "rd", "mount": "mt"}
# The separators allowed between two tokens of one name: "Notting Hill", "Notting-Hill", "Cardozo/Shaw".
_TOKEN_SEPARATOR = re.compile(r"[ \t\xa0]*[-–/]?[ \t\xa0]*")
_MAX_ABBREVIATION_CHARS = 2
_KIND_PRIORITY = {"area": 0, "borough": 1, "postcode": 2, "station": 3, "landmark": 4}

NameKey = tuple[str, ...]
"""The normalised tokens of a name."""


@dataclass(frozen=True)
class NameMatch:
    """The character span of a name in a text, and the places with that name, in the order of `Gazetteer.lookup`."""

    start: int
    end: int
    places: tuple[Place, ...]


@dataclass(frozen=True)
class AreaResolution:
    """The result of `Gazetteer.resolve_area`: no candidate for an unknown name, several for an ambiguous one."""

    candidates: tuple[Place, ...] = ()

    @property
    def area(self) -> Place | None:
        """The area or borough, or None if the name is unknown or ambiguous."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def is_ambiguous(self) -> bool:
        return len(self.candidates) > 1


class Gazetteer:
    """An index of a city's places. Subscripts take the unique `Place.name`; the methods accept any name or alias."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._places = {place.name: place for place in places}
        self._places_by_key: dict[NameKey, tuple[Place, ...]] = {}
        for place in sorted(self, key=lambda place: (_KIND_PRIORITY[place.kind], -place.popularity)):
            for key in {normalize_name(name) for name in (place.name, place.short_name, *place.aliases)}:
                self._places_by_key[key] = (*self._places_by_key.get(key, ()), place)
        keys = self._places_by_key.keys()
        self._key_prefixes = {key[:length] for key in keys for length in range(1, len(key) + 1)}
        # A prefilter for `find_names`: every name starts with one of these. The "s" is a normalised possessive.
        self._unigrams = {key[0] + suffix for key in keys if len(key) == 1 for suffix in ("", "s")}
        self._leading_bigrams = {(key[0], key[1] + suffix) for key in keys if len(key) > 1 for suffix in ("", "s")}
        self._fuzzy_choices = {key: " ".join(key) for key in keys if self._places_by_key[key][0].kind != "postcode"}

    def __getitem__(self, name: str) -> Place:
        return self._places[name]

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[Place]:
        return iter(self._places.values())

    def lookup(self, name: str) -> tuple[Place, ...]:
        """Return the places with this name or alias, ignoring case, accents and punctuation.

        They are ordered by kind (area, borough, postcode, station, landmark), then by descending popularity.
        """
        return self._places_by_key.get(normalize_name(name), ())

    def get_profile_place(self, name: str) -> Place:
        """Return the area that contains the station, postcode or landmark `name`, or else the place itself."""
        place = self[name]
        return self[place.area] if place.area and not place.has_profile else place

    def resolve_area(
        self,
        name: str,
        *,
        kind: PlaceKind | None = None,
        include_contained: bool = True,
        allow_shared_alias: bool = False,
    ) -> AreaResolution:
        """Resolve `name` to one area or borough. A `Place.name` takes precedence, then areas, then boroughs.

        Args:
            name: Any name of a place, in any case and punctuation.
            kind: "area" or "borough" to match only places of that kind.
            include_contained: Whether a station, postcode or landmark resolves to the area that contains it.
            allow_shared_alias: Whether an alias of several areas resolves to the most popular. Homonyms, such as
                "Belmont (Northgate)" and "Belmont (Southgate)", are ambiguous regardless.
        """

        def is_eligible(place: Place) -> bool:
            return kind in (None, place.kind) and (include_contained or place.has_profile)

        if name in self and is_eligible(self[name]):
            places = [self[name]]
        else:
            places = [place for place in self.lookup(name) if is_eligible(place)]
        if not places:
            return AreaResolution()
        top_match = places[0]
        if not top_match.has_profile:
            container = self.get_profile_place(top_match.name)
            return AreaResolution((container,) if container.has_profile else ())
        if allow_shared_alias:
            return AreaResolution(select_homonyms(places) or (top_match,))
        return AreaResolution(tuple(place for place in places if place.kind == top_match.kind))

    def find_similar_names(self, name: str, min_score: float = 70, limit: int = 3) -> list[tuple[Place, float]]:
        """Return up to `limit` places whose names resemble `name`, by descending similarity score (0 to 100)."""
        # Several keys may belong to one place, so more than `limit` are requested.
        matches = process.extract(
            " ".join(normalize_name(name)),
            self._fuzzy_choices,
            scorer=fuzz.ratio,
            score_cutoff=min_score,
            limit=3 * limit,
        )
        scores: dict[Place, float] = {}
        for _, score, key in matches:
            scores.setdefault(self._places_by_key[key][0], score)
        return list(scores.items())[:limit]

    def find_names(self, text: str) -> list[NameMatch]:
        """Return the non-overlapping, leftmost-longest matches of place names in `text`."""
        normalized_tokens = normalize_name(text)
        has_unigram = not self._unigrams.isdisjoint(normalized_tokens)
        if not has_unigram and self._leading_bigrams.isdisjoint(pairwise(normalized_tokens)):
            return []
        tokens = list(_TOKEN.finditer(text))
        matches: list[NameMatch] = []
        for index, token in enumerate(normalized_tokens):
            if token not in self._unigrams and normalized_tokens[index : index + 2] not in self._leading_bigrams:
                continue
            match = self._match_longest_name(text, tokens, index)
            if not match:
                continue
            if not matches or match.start >= matches[-1].end:
                matches.append(match)
            elif normalized_tokens[index - 1] == "the" and match.end > matches[-1].end:
                # In "the Mill Park", the article is not part of the name, even if a place is called The Mill.
                matches[-1] = match
        return matches

    def _match_longest_name(self, text: str, tokens: list[re.Match[str]], start_index: int) -> NameMatch | None:
        """Return the longest name that starts at `tokens[start_index]`, excluding a trailing possessive."""
        start = tokens[start_index].start()
        longest_match = None
        key: NameKey = ()
        for index in range(start_index, len(tokens)):
            token = tokens[index]
            if key:
                separator = text[tokens[index - 1].end() : token.start()]
                # A full stop continues a name only after an abbreviation, as in "St. John's Wood".
                if len(key[-1]) <= _MAX_ABBREVIATION_CHARS:
                    separator = separator.removeprefix(".")
                if not _TOKEN_SEPARATOR.fullmatch(separator):
                    break
            is_possessive = token[0][-2:].lower() in ("'s", "’s")
            if is_possessive and (places := self._places_by_key.get((*key, _normalize_token(token[0][:-2])))):
                longest_match = NameMatch(start, token.end() - 2, places)
            key = (*key, _normalize_token(token[0]))
            if key in self._places_by_key:
                longest_match = NameMatch(start, token.end(), self._places_by_key[key])
            elif key not in self._key_prefixes:
                break
        return longest_match


def normalize_name(name: str) -> NameKey:
    """Return the tokens of `name` without case, accents or punctuation."""
    return tuple(map(_normalize_token, _TOKEN.findall(name)))


def select_homonyms(places: Sequence[Place]) -> tuple[Place, ...]:
    """Return the areas in `places` that have the same `short_name` as the first place."""
    return tuple(place for place in places if place.kind == "area" and place.short_name == places[0].short_name)


def mask_places(gazetteer: Gazetteer, text: str, include_landmarks: bool = False) -> str:
    """Replace each place name in `text` with "it", so that "Elm Park" does not match the keyword "park".

    Landmark names are kept by default, because a landmark park is evidence of green space.
    """
    for match in reversed(gazetteer.find_names(text)):
        if include_landmarks or match.places[0].kind != "landmark":
            text = f"{text[: match.start]}it{text[match.end :]}"
    return text


def _normalize_token(token: str) -> str:
    normalized = token.lower()
    if not (normalized.isascii() and normalized.isalnum()):
        normalized = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", normalized))) or token
    return _CANONICAL_TOKENS.get(normalized, normalized)
