"""Rank areas by their distance from a reference area, over aspect scores and indicator values."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.indicators import IndicatorValue

# Matching on `multicultural` would steer users by ethnicity. The others are unknown for too many areas.
_EXCLUDED_ASPECTS = ("multicultural", "schools", "general", "live", "touristy")
_FEATURE_INDICATOR_IDS = (
    "density",
    "children",
    "young_adults",
    "graduates",
    "social_renters",
    "deprivation",
    "price_all",
    "minutes_to_centre",
    "pubs",
    "late_venues",
    "restaurants",
    "park_share",
    "crime_rate",
)
_MIN_FEATURE_COUNT = 2
# A missing value counts as a large difference, so that an empty profile is not similar to every area.
_MISSING_VALUE_DIFFERENCE = 0.8
_POPULARITY_WEIGHT = 0.12


class _FeatureTable(NamedTuple):
    """One row per area or borough, and one column per aspect score or indicator. Missing values are NaN."""

    features: np.ndarray
    popularity: np.ndarray
    row_by_area: dict[str, int]
    aspects_by_column: list[tuple[Aspect, ...]]


def rank_by_similarity(
    knowledge_base: KnowledgeBase, areas: Sequence[str], *, reference_area: str, ignored_aspects: Sequence[Aspect]
) -> list[str]:
    """Sort `areas` by similarity to `reference_area`, most similar first.

    Only features that `reference_area` has, and that are unrelated to `ignored_aspects`, are compared. With fewer
    than `_MIN_FEATURE_COUNT` of them, the result is empty.
    """
    table = knowledge_base.get_cached(_build_feature_table)
    reference_features = table.features[table.row_by_area[reference_area]]
    columns = [
        column
        for column, aspects in enumerate(table.aspects_by_column)
        if not np.isnan(reference_features[column]) and set(aspects).isdisjoint(ignored_aspects)
    ]
    if len(columns) < _MIN_FEATURE_COUNT or not areas:
        return []
    rows = [table.row_by_area[area] for area in areas]
    differences = table.features[np.ix_(rows, columns)] - reference_features[columns]
    differences = np.nan_to_num(differences, nan=_MISSING_VALUE_DIFFERENCE)
    distances = np.sqrt((differences**2).mean(axis=1)) - _POPULARITY_WEIGHT * table.popularity[rows]
    return [areas[index] for index in np.argsort(distances, kind="stable")]


def _build_feature_table(knowledge_base: KnowledgeBase) -> _FeatureTable:
    city, profiles = knowledge_base.city, knowledge_base.profiles
    aspects = [aspect for aspect in knowledge_base.aspects if aspect not in _EXCLUDED_ASPECTS]
    indicator_ids = [indicator_id for indicator_id in _FEATURE_INDICATOR_IDS if indicator_id in city.indicators]
    rows = []
    for profile in profiles.values():
        verdicts = (knowledge_base.get_verdict(profile.area, aspect) for aspect in aspects)
        row = [np.nan if verdict.verdict == "unknown" else verdict.score for verdict in verdicts]
        indicators = (profile.indicators.get(indicator_id) for indicator_id in indicator_ids)
        row += [_scale_indicator(indicator) if indicator else np.nan for indicator in indicators]
        rows.append(row)
    return _FeatureTable(
        features=np.array(rows),
        popularity=np.array([city.gazetteer[name].popularity for name in profiles]),
        row_by_area={name: index for index, name in enumerate(profiles)},
        aspects_by_column=[
            *((aspect,) for aspect in aspects),
            *(city.indicators[indicator_id].aspects for indicator_id in indicator_ids),
        ],
    )


def _scale_indicator(indicator: IndicatorValue) -> float:
    """Log-scale the value so that the range from `low` to `high` has width 2, as aspect scores do.

    Percentile ranks would compress the upper tail, and make 20 pubs similar to 150.
    """
    log_range = log1p(max(indicator.high, 0)) - log1p(max(indicator.low, 0))
    return 2 * log1p(max(indicator.value, 0)) / (log_range or 1)
