"""Find the names of places in a message, and resolve a misspelt one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from purlieu_knowledge.geography.gazetteer import Gazetteer, normalize_name
from purlieu_knowledge.values.places import Place

_POSTCODE = re.compile(r"\b(?P<outward>[a-z]{1,2}\d[a-z\d]??) ?(?P<inward>\d[abd-hjlnp-uw-z]{2})\b")
_SPACED_DISTRICT = re.compile(r"\b(?P<letters>[a-z]{2}|[a-z](?= \d\d)) (?P<digits>\d\d?)\b(?![,.]\d| ?(?:bed|min|k\b))")
_KIND_SUFFIXES = {
    "borough": re.compile(r" ?\(borough\)|,? (?:the )?(?:whole )?(?:borough|council)\b(?! of| tax| estate| flat)"),
    "station": re.compile(
        r"(?: (?:tube|underground|overground|dlr|rail|train|metro))? station\b"
        r"| (?:tube|dlr|overground|underground)\b(?! (?:link|conn|access|service))"
    ),
}
_CONTAINMENT_GAP = re.compile(r",? in | ?\(|, ?| ")
_MIN_TYPO_LENGTH = 5
_MIN_TWO_TYPO_LENGTH = 8
_PHONETIC_RULES = (
    ("ph", "f"),
    ("t?ch|dge?", "j"),
    ("c(?=[eiy])|z", "s"),
    ("c|q", "k"),
    ("x", "ks"),
    (r"\Bgh|\Bw|(?<![st])\Bh| ", ""),
    (r"(.)\1", r"\1"),
    (r"(^[^aeiouy]*.)|[aeiouy]", r"\1"),
)


@dataclass(frozen=True, slots=True)
class PlaceName:
    """A span of a message, and the places that have that name, the likeliest first. A place elsewhere has none."""

    start: int
    end: int
    places: tuple[Place, ...] = ()
    postcode: str | None = None
    """A full postcode, in its standard form. `places` then holds its district."""
    is_misspelt: bool = False


def find_place_names(lowercase_text: str, gazetteer: Gazetteer, external_names: list[PlaceName]) -> list[PlaceName]:
    """Return the names in `lowercase_text` from left to right. Of two that overlap, the longer is kept.

    Args:
        external_names: The spans that name well-known places outside the city.
    """
    matches = [PlaceName(match.start, match.end, match.places) for match in gazetteer.find_names(lowercase_text)]
    matches += [*_find_postcodes(lowercase_text, gazetteer), *external_names]
    names: list[PlaceName] = []
    for name in sorted(matches, key=lambda name: (name.start, -name.end)):
        if names and name.start < names[-1].end:
            continue
        name = _absorb_kind_suffix(name, lowercase_text)
        if names and (merged := _merge_with_container(names[-1], name, lowercase_text)):
            names[-1] = merged
        else:
            names.append(name)
    return names


def correct_place_name(name: str, gazetteer: Gazetteer) -> tuple[Place, ...]:
    """Return the places that `name` is a likely misspelling of: one or two typos away, or spelt by ear."""
    typed = " ".join(normalize_name(name))
    if len(typed) < _MIN_TYPO_LENGTH:
        return ()
    for place, _ in gazetteer.find_similar_names(name, min_score=68):
        for spelling in (place.short_name, *place.aliases):
            expected = " ".join(normalize_name(spelling))
            max_typos = 2 if len(expected.removeprefix("the ")) >= _MIN_TWO_TYPO_LENGTH else 1
            is_close = OSA.distance(typed, expected) <= max_typos or _encode_sound(typed) == _encode_sound(expected)
            if is_close and typed[0] == expected[0]:
                return gazetteer.lookup(spelling)
    return ()


def _encode_sound(name: str) -> str:
    """Return the consonants of `name` as spoken, and its first vowel. Metaphone keeps the silent w of "-wick"."""
    for letters, sound in _PHONETIC_RULES:
        name = re.sub(letters, sound, name)
    return name


def _find_postcodes(text: str, gazetteer: Gazetteer) -> Iterator[PlaceName]:
    for match in _POSTCODE.finditer(text):
        outward = match["outward"]
        district = gazetteer.lookup(outward) or (gazetteer.lookup(outward[:-1]) if outward[-1].isalpha() else ())
        yield PlaceName(*match.span(), district, f"{outward} {match['inward']}".upper())
    for match in _SPACED_DISTRICT.finditer(text):
        if district := gazetteer.lookup(match["letters"] + match["digits"]):
            yield PlaceName(*match.span(), district)


def _absorb_kind_suffix(name: PlaceName, text: str) -> PlaceName:
    """Extend `name` over a following "station" or "borough", and keep the places of that kind."""
    for kind, suffix in _KIND_SUFFIXES.items():
        if name.places and (match := suffix.match(text, name.end)):
            places = tuple(place for place in name.places if place.kind == kind)
            return replace(name, end=match.end(), places=places or name.places)
    return name


def _merge_with_container(inner: PlaceName, outer: PlaceName, text: str) -> PlaceName | None:
    """Return one name for a place and where it is ("Ashby in Northgate", "Ashby N4"), or None for two places."""
    gap = text[inner.end : outer.start]
    if not _CONTAINMENT_GAP.fullmatch(gap):
        return None
    merged = replace(inner, end=outer.end + text.startswith(")", outer.end))
    if not outer.places:
        ends_sentence = text[outer.end : outer.end + 1] in ".?!"
        is_elsewhere = "in" in gap or ("," in gap and (ends_sentence or not inner.places))
        return replace(merged, places=()) if is_elsewhere else None
    if not inner.places or inner.places[0].kind == "postcode":
        return None
    if outer.postcode:
        return replace(outer, start=inner.start, end=merged.end)
    areas = [place for place in inner.places if place.kind == "area"]
    boroughs = {place.name if place.kind == "borough" else place.borough for place in outer.places}
    contained = tuple(area for area in areas if area.borough in boroughs)
    if len(areas) > 1 and len(contained) == 1:
        return replace(merged, places=contained)
    is_explicit = gap.strip(", ") in ("in", "(")
    if outer.places[0].kind == "postcode" or (is_explicit and (contained or inner.places[0].kind == "landmark")):
        return merged
    return None
