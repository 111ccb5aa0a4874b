"""Derive the names that people use from the official district names in an Inside Airbnb listings file."""

import re
from collections import Counter

_MIN_ALIAS_CHARS = 4
_MAX_LOWERCASE_COUNT = 2
_OFFICE_HOLDER = re.compile(r"\s*\((?:council\w*|alder\w*)\b[^)]*\)", re.IGNORECASE)
_ADMINISTRATIVE_DISTRICT = re.compile(r"(?:ward|district|zone|precinct|council district) \w{1,2}", re.IGNORECASE)
_SPACED_DASH = re.compile(r"\s+[-–—]\s*|[-–—]\s+")
# One name that contains hyphens, as "Saint-Laurent" and "Côte-des-Neiges" do.
_HYPHENATED_NAME = re.compile(r"^(?:Saint|Sainte|St|Mont|Ville|Mid|Alt|Neu|Old|New)\.?-|-[a-z]")
_QUALIFIER = re.compile(
    r"(?:north|south|nord|süd)?(?:east|west|ost)?|central|cent(?:re|er|ro|rum)|upper|lower|"
    r"oost|zuid|noord|ouest|norte|oeste|este|mitte",
    re.IGNORECASE,
)
_LOCATION_PHRASE = re.compile(
    r"\b[Ii]n (?:the )?(?:heart of )?(?:the )?(?:(?i:historic|vibrant|beautiful|trendy) )?"
    r"((?:[A-Z][a-z]+(?:[ -](?=[A-Z][a-z]))?){1,3})\b(?!['’])"
)


def normalize_district_name(district: str) -> str:
    """Return `district` in title case if it is all capitals, and without "(councilmember ...)"."""
    return _OFFICE_HOLDER.sub("", district.title() if district.isupper() else district)


def is_administrative_district(district: str) -> bool:
    """Return whether `district` is a code such as "Ward C", which nobody uses as a neighbourhood's name."""
    return bool(_ADMINISTRATIVE_DISTRICT.fullmatch(district))


def is_common_word(name: str, word_counts: Counter[str]) -> bool:
    """Return whether the hosts write `name` in lower case more often than capitalised."""
    return word_counts[name.lower()] > max(_MAX_LOWERCASE_COUNT, word_counts[name])


def split_compound_name(name: str, word_counts: Counter[str]) -> list[str]:
    """Return the names that a dash joins in `name`: "Ashby" and "Belmont" for "Ashby-Belmont", but not "West"."""
    parts = _SPACED_DASH.split(name)
    if len(parts) == 1 and not _HYPHENATED_NAME.search(name):
        parts = re.split("[-–]", name)
    return [
        part
        for part in parts
        if part != name
        and "/" not in part
        and len(part) >= _MIN_ALIAS_CHARS
        and not _QUALIFIER.fullmatch(part)
        and not is_common_word(part, word_counts)
    ]


def find_location_phrases(text: str) -> set[str]:
    """Return the capitalised names that follow "in" or "in the heart of" in a host's `text`."""
    return set(_LOCATION_PHRASE.findall(text))
