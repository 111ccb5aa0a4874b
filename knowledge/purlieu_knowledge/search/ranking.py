"""Rank areas by the user's preferences, and split a ranking into pages.

docs/answers.md gives the ranking formula.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import (
    ConstraintResult,
    get_home_cost,
    get_values_by_area,
    select_cost_indicator_id,
)
from purlieu_knowledge.search.platforms import PlatformFilter, compute_station_distances_km
from purlieu_knowledge.search.schools import get_schools_verdict
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.queries import Query, SchoolStage, SearchConstraints

PAGE_SIZE = 3
MIN_RELATIVE_COST_DIFFERENCE = 0.05
"""The smallest difference, as a fraction of the higher cost, at which one area counts as cheaper."""
_MIN_SCORE_IMPROVEMENT = 0.1
_MIN_RESULT_SEPARATION_KM = 2.0
# A page is varied only with areas this close to the top of the remaining ranking.
_MIN_WINDOW_SIZE = 2
_WINDOW_FRACTION = 0.1
_MISSING_COST_SCORE = -3

# Aspects that almost every user values. They break ties between areas that match the preferences equally.
_GENERAL_ASPECT_WEIGHTS = {
    "safety": 0.6,
    "transit-location": 0.3,
    "green-nature": 0.15,
    "dining": 0.1,
    "shopping": 0.1,
}
_GENERAL_WEIGHT = 0.3
# A family with children weighs these more than other users do.
_FAMILY_ASPECTS = ("schools", "family")
_FAMILY_ASPECT_WEIGHTS = {"safety": 0.35, "family": 0.15}
# When an area's median cost equals the budget, half of its homes exceed it, so some headroom is rewarded. More isn't:
# a user who wants the cheapest area asks for that.
_BUDGET_USAGE_WEIGHT = 1.0
_COMFORTABLE_BUDGET_USAGE = 0.85
_COMMUTE_USAGE_WEIGHT = 0.7
_STATION_DISTANCE_WEIGHT_PER_KM = 0.4
# Between adjacent areas with similar scores, prefer the better-known name.
_POPULARITY_WEIGHT = 0.25
# Without this penalty, villages with no station rank first for quiet, green space and price.
_REMOTENESS_WEIGHT = 0.8
_REMOTE_TRANSPORT_SCORE = -0.3
_COMMUNITY_WEIGHT = 3.0
_FEATURE_WEIGHT = 3.0


class _ScoreBounds(NamedTuple):
    """The bounds of each area's score interval on one aspect, in the order of `City.areas`."""

    lower: np.ndarray
    upper: np.ndarray


def rank_by_preferences(
    knowledge_base: KnowledgeBase,
    areas: Sequence[str],
    query: Query,
    constraint_results: Sequence[ConstraintResult],
    community_indicator_id: str | None = None,
    feature_scores: Mapping[str, float] | None = None,
) -> list[str]:
    """Sort `areas` by ranking score, highest first.

    Args:
        areas: Areas that pass every entry of `constraint_results`.
        query: Supplies the preferred and avoided aspects, and the type of home.
        constraint_results: Supplies the fraction of each budget and commute limit that an area uses.
        community_indicator_id: The population share to reward, if the user asked for a community.
        feature_scores: The strength of the evidence, from 0 to 1, that each of `areas` has the requested features.
    """
    if not areas:
        return []
    aspects, constraints = query.aspects, query.constraints
    index_by_area, base_scores = knowledge_base.get_cached(_compute_base_scores)
    indices = [index_by_area[area] for area in areas]
    scores = base_scores[indices]

    preference_scores = [_get_preference_scores(knowledge_base, aspect, query)[indices] for aspect in aspects]
    for aspect in constraints.avoid:
        preference_scores.append(-knowledge_base.get_cached(_collect_score_bounds, aspect).upper[indices])
    if preference_scores:
        scores += (np.mean(preference_scores, axis=0) + np.min(preference_scores, axis=0)) / 2

    if not set(_FAMILY_ASPECTS).isdisjoint(aspects):
        for aspect, weight in _FAMILY_ASPECT_WEIGHTS.items():
            scores += weight * knowledge_base.get_cached(_collect_score_bounds, aspect).lower[indices]
    scores -= _compute_usage_penalties(areas, constraint_results)
    platform_filter = PlatformFilter.from_constraints(constraints)
    if (
        any(platform_filter)
        and (distances_km := compute_station_distances_km(knowledge_base, platform_filter)) is not None
    ):
        scores -= _STATION_DISTANCE_WEIGHT_PER_KM * distances_km[indices]

    if community_indicator_id and (share_by_area := get_values_by_area(knowledge_base, community_indicator_id)):
        shares = np.array([share_by_area.get(area, 0) for area in areas])
        scores += _COMMUNITY_WEIGHT * shares / (max(share_by_area.values()) or 1)
    if feature_scores:
        scores += _FEATURE_WEIGHT * np.array([feature_scores[area] for area in areas])
    return [areas[index] for index in np.argsort(-scores, kind="stable")]


def filter_better_areas(
    knowledge_base: KnowledgeBase,
    areas: Sequence[str],
    *,
    baseline_areas: Sequence[str],
    aspect: Aspect,
    constraints: SearchConstraints,
) -> list[str]:
    """Return the `areas` that are better on `aspect` than all of `baseline_areas`, by a minimum margin.

    Price is compared on the cost of the home in `constraints`, if every baseline area has that cost.
    """
    baseline_costs = [get_home_cost(knowledge_base, area, constraints) for area in baseline_areas]
    if aspect == "price" and all(baseline_costs):
        max_cost = (1 - MIN_RELATIVE_COST_DIFFERENCE) * min(cost.value for cost in baseline_costs if cost)
        costs = get_values_by_area(knowledge_base, select_cost_indicator_id(constraints))
        return [area for area in areas if area in costs and costs[area] <= max_cost]
    best_baseline_score = max(knowledge_base.get_verdict(area, aspect).score for area in baseline_areas)
    min_score = best_baseline_score + _MIN_SCORE_IMPROVEMENT
    scores = knowledge_base.get_cached(_collect_known_scores, aspect)
    return [area for area in areas if area in scores and scores[area] >= min_score]


def select_page(knowledge_base: KnowledgeBase, ranked_areas: Sequence[str], page_index: int) -> list[str]:
    """Return the page at the zero-based `page_index`, or an empty list past the last page.

    An area within `_MIN_RESULT_SEPARATION_KM` of one already on the page is deferred to a later page, if another
    ranks close behind it. Variety must not promote a much worse area.
    """
    gazetteer = knowledge_base.city.gazetteer
    remaining_areas = list(ranked_areas)
    window_size = max(_MIN_WINDOW_SIZE, round(_WINDOW_FRACTION * len(ranked_areas)))
    page: list[str] = []
    # Each page depends on the earlier ones. There are never more pages than areas, which bounds the loop.
    for _ in range(min(page_index, len(ranked_areas)) + 1):
        page = []
        while remaining_areas and len(page) < PAGE_SIZE:
            separated_areas = (
                area
                for area in remaining_areas[:window_size]
                if all(
                    compute_distance_km(gazetteer[area], gazetteer[selected_area]) >= _MIN_RESULT_SEPARATION_KM
                    for selected_area in page
                )
            )
            next_area = next(separated_areas, remaining_areas[0])
            page.append(next_area)
            remaining_areas.remove(next_area)
    return page


def has_next_page(ranked_areas: Sequence[str], page_index: int) -> bool:
    return len(ranked_areas) > (page_index + 1) * PAGE_SIZE


def _compute_usage_penalties(areas: Sequence[str], constraint_results: Sequence[ConstraintResult]) -> np.ndarray:
    """Return a penalty for how much of each budget and commute limit an area uses."""
    penalties = np.zeros(len(areas))
    for result in constraint_results:
        if result.kind in ("budget", "commute") and result.values:
            usage = np.array([result.values[area] for area in areas]) / result.max_value
            if result.kind == "budget":
                penalties += _BUDGET_USAGE_WEIGHT * np.maximum(usage - _COMFORTABLE_BUDGET_USAGE, 0)
            else:
                penalties += _COMMUTE_USAGE_WEIGHT * usage
    return penalties


def _get_preference_scores(knowledge_base: KnowledgeBase, aspect: Aspect, query: Query) -> np.ndarray:
    """Return each area's lower score bound on `aspect`, or for price its score on the requested home's cost."""
    if aspect == "schools":
        return knowledge_base.get_cached(_collect_school_scores, query.school_stage)
    cost_indicator_id = select_cost_indicator_id(query.constraints)
    if aspect == "price" and get_values_by_area(knowledge_base, cost_indicator_id):
        return knowledge_base.get_cached(_compute_cost_scores, cost_indicator_id)
    return knowledge_base.get_cached(_collect_score_bounds, aspect).lower


def _compute_base_scores(knowledge_base: KnowledgeBase) -> tuple[dict[str, int], np.ndarray]:
    """Return each area's index, and the part of the ranking score that is independent of the query."""
    areas = knowledge_base.city.areas
    general_scores = sum(
        weight * _collect_score_bounds(knowledge_base, aspect).lower
        for aspect, weight in _GENERAL_ASPECT_WEIGHTS.items()
    )
    transport_bounds = _collect_score_bounds(knowledge_base, "transit-location")
    remoteness = np.clip(_REMOTE_TRANSPORT_SCORE - transport_bounds.upper, 0, None)
    popularity = np.array([area.popularity for area in areas])
    scores = _POPULARITY_WEIGHT * popularity + _GENERAL_WEIGHT * general_scores - _REMOTENESS_WEIGHT * remoteness
    return {area.name: index for index, area in enumerate(areas)}, scores


def _compute_cost_scores(knowledge_base: KnowledgeBase, indicator_id: str) -> np.ndarray:
    """Scale each area's log cost to 0 at the city's median and 1 at its 5th percentile.

    Unlike a percentile rank, this still separates areas when only expensive ones pass the constraints.
    """
    costs = get_values_by_area(knowledge_base, indicator_id)
    log_costs = np.log1p([costs.get(area.name, np.nan) for area in knowledge_base.city.areas])
    fifth_percentile, median = np.nanpercentile(log_costs, (5, 50))
    return np.nan_to_num((median - log_costs) / (median - fifth_percentile or 1), nan=_MISSING_COST_SCORE)


def _collect_school_scores(knowledge_base: KnowledgeBase, stage: SchoolStage | None) -> np.ndarray:
    return np.array([get_schools_verdict(knowledge_base, area.name, stage).low for area in knowledge_base.city.areas])


def _collect_known_scores(knowledge_base: KnowledgeBase, aspect: Aspect) -> dict[str, float]:
    verdicts = (knowledge_base.get_verdict(area.name, aspect) for area in knowledge_base.city.areas)
    return {verdict.area: verdict.score for verdict in verdicts if verdict.verdict != "unknown"}


def _collect_score_bounds(knowledge_base: KnowledgeBase, aspect: Aspect) -> _ScoreBounds:
    verdicts = [knowledge_base.get_verdict(area.name, aspect) for area in knowledge_base.city.areas]
    return _ScoreBounds(
        lower=np.array([verdict.low for verdict in verdicts], dtype=float),
        upper=np.array([verdict.high for verdict in verdicts], dtype=float),
    )
