"""Find the indicators that a text refers to, by matching their keywords."""

import re
from dataclasses import replace
from functools import lru_cache

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places, normalize_name
from purlieu_knowledge.protected_groups import is_single_group_indicator
from purlieu_knowledge.values.queries import Query, SearchConstraints

_RENT_PATTERN = re.compile(r"\b(?:rent|to let|pcm|(?:a|per) (?:month|week))", re.IGNORECASE)

_BROAD_INDICATOR_IDS = ("community_christian", "community_born_abroad")
_GENERIC_TOKENS = frozenset({"a", "an", "the", "my", "our", "other", "and", "community", "people", "family", "familie"})


def find_indicator_ids(city: City, text: str) -> list[str]:
    """Return the ids of the indicators with a keyword in `text`, longest keyword match first.

    Place names are masked first, so "Finsbury Park" does not match the keyword "park".
    """
    normalized_text = _normalize_phrase(mask_places(city.gazetteer, text, include_landmarks=True))
    match_lengths = {}
    for indicator_id, keywords in _build_keyword_index(city).items():
        word_counts = [len(keyword.split()) for keyword in keywords if keyword in normalized_text]
        if word_counts:
            match_lengths[indicator_id] = max(word_counts)
    return sorted(match_lengths, key=match_lengths.__getitem__, reverse=True)


def infer_tenure(city: City, query: Query) -> SearchConstraints:
    """Return `query.constraints`, set to buying if the query is about a sale price or a house, and not about rent."""
    constraints = query.constraints
    if constraints.rent_pcm or _RENT_PATTERN.search(query.text):
        return constraints
    names_sale_price = any(indicator_id.startswith("price_") for indicator_id in find_indicator_ids(city, query.text))
    asks_about_house = constraints.home == "house" and bool(query.text)
    return replace(constraints, is_buying=True) if names_sale_price or asks_about_house else constraints


def find_community_indicator_ids(city: City, text: str) -> list[str]:
    """Return the ids of the indicators in `text` that measure a single ethnic or religious group.

    One of `_BROAD_INDICATOR_IDS` counts only if `text` names nothing narrower: a Polish church is no reason to rank by
    all Christians, nor French expats by everyone born abroad.
    """
    tokens = set(_normalize_phrase(text).split()) - _GENERIC_TOKENS
    return [
        indicator_id
        for indicator_id in find_indicator_ids(city, text)
        if is_single_group_indicator(indicator_id)
        and (
            indicator_id not in _BROAD_INDICATOR_IDS
            or tokens <= set("".join(_build_keyword_index(city)[indicator_id]).split())
        )
    ]


def _normalize_phrase(text: str) -> str:
    """Normalise `text`, strip plurals, and pad it with spaces so that substring tests match whole words."""
    tokens = (token.removesuffix("s") for token in normalize_name(text))
    return f" {' '.join(tokens)} "


@lru_cache(maxsize=8)
def _build_keyword_index(city: City) -> dict[str, list[str]]:
    return {
        indicator_id: [_normalize_phrase(keyword) for keyword in indicator.keywords]
        for indicator_id, indicator in city.indicators.items()
    }
