"""Attribute a verdict to its indicators, so that a short answer shows the ones that determined it.

An indicator's contribution is its signed weight in the aspect times the distance of its percentile rank from 0.5.
"""

from collections.abc import Callable, Iterable

from purlieu_knowledge.aspects import AspectDefinition
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.profiles import Verdict

_MEDIAN_RANK = 0.5
# The primary indicator is the easiest to interpret, so it stays first if it has this fraction of the top contribution.
_MIN_PRIMARY_CONTRIBUTION_RATIO = 0.3
_MIN_OUTLIER_RANK_DISTANCE = 0.25
# This indicator smooths the shopping and dining scores where map data is sparse, but is not evidence for either.
_SMOOTHING_INDICATOR_ID = "transport_access"
_DIRECTION_BY_JUDGEMENT = {"positive": 1, "negative": -1}


def rank_contributing_indicators(
    knowledge_base: KnowledgeBase, verdict: Verdict, *, as_drawback: bool = False
) -> list[IndicatorValue]:
    """Sort `verdict`'s indicators by their contribution in the verdict's direction, largest first.

    A mixed verdict has no direction, so its primary indicator comes first, and the rest follow by absolute
    contribution. With `as_drawback`, the direction is negative for any verdict.
    """
    definition = knowledge_base.aspects[verdict.aspect]
    direction = -1 if as_drawback else _DIRECTION_BY_JUDGEMENT.get(verdict.verdict, 0)

    def compute_directed_contribution(indicator: IndicatorValue) -> float:
        # Ties can give the median value a rank other than 0.5.
        if indicator.value == indicator.median:
            return 0
        contribution = _compute_contribution(definition, indicator)
        return contribution * direction if direction else abs(contribution)

    min_primary_ratio = _MIN_PRIMARY_CONTRIBUTION_RATIO if direction else 0
    return _sort_by_contribution(definition, verdict.indicators, compute_directed_contribution, min_primary_ratio)


def find_offsetting_indicator(
    knowledge_base: KnowledgeBase, verdict: Verdict, indicator: IndicatorValue
) -> IndicatorValue | None:
    """Return the indicator that most opposes `indicator`, if `verdict` is mixed although `indicator` is an outlier."""
    if verdict.verdict != "mixed" or abs(indicator.rank - _MEDIAN_RANK) < _MIN_OUTLIER_RANK_DISTANCE:
        return None
    definition = knowledge_base.aspects[verdict.aspect]
    contribution = _compute_contribution(definition, indicator)
    # The product of two contributions is negative when they have opposite signs.
    products = {
        candidate: _compute_contribution(definition, candidate) * contribution
        for candidate in rank_contributing_indicators(knowledge_base, verdict)
        if not _is_secondary(definition, candidate)
    }
    opposing_indicators = [candidate for candidate, product in products.items() if product < 0]
    return min(opposing_indicators, key=products.__getitem__, default=None)


def rank_separating_indicators(knowledge_base: KnowledgeBase, winner: Verdict, loser: Verdict) -> list[IndicatorValue]:
    """Return the indicators on which `winner` is better than `loser`, largest weighted rank difference first."""
    definition = knowledge_base.aspects[winner.aspect]
    loser_indicators = knowledge_base.profiles[loser.area].indicators

    def compute_rank_advantage(indicator: IndicatorValue) -> float:
        rank_difference = indicator.rank - loser_indicators[indicator.indicator_id].rank
        return definition.indicator_weights[indicator.indicator_id] * rank_difference

    advantages = _compute_value_advantages(knowledge_base, winner, loser)
    better_indicators = [indicator for indicator, advantage in advantages if advantage > 0]
    return _sort_by_contribution(definition, better_indicators, compute_rank_advantage, _MIN_PRIMARY_CONTRIBUTION_RATIO)


def is_worse_than_median(knowledge_base: KnowledgeBase, verdict: Verdict) -> bool:
    """Return whether the indicator shown for `verdict` as a drawback is worse than the median, or there is none."""
    indicators = rank_contributing_indicators(knowledge_base, verdict, as_drawback=True)
    if not indicators:
        return True
    # Costs of other home sizes have no weight in the aspect. For them, lower is better.
    weight = knowledge_base.aspects[verdict.aspect].indicator_weights.get(indicators[0].indicator_id, -1)
    return weight * (indicators[0].value - indicators[0].median) < 0


def is_pareto_better(knowledge_base: KnowledgeBase, verdict: Verdict, baseline: Verdict) -> bool:
    """Return whether `verdict` is better than `baseline` on at least one shared indicator, and worse on none.

    Use this between an area and a borough, whose scores are ranks in different populations.
    """
    advantages = [advantage for _, advantage in _compute_value_advantages(knowledge_base, verdict, baseline)]
    return any(advantages) and min(advantages) >= 0


def _compute_contribution(definition: AspectDefinition, indicator: IndicatorValue) -> float:
    return definition.indicator_weights.get(indicator.indicator_id, 0) * (indicator.rank - _MEDIAN_RANK)


def _compute_value_advantages(
    knowledge_base: KnowledgeBase, verdict: Verdict, baseline: Verdict
) -> list[tuple[IndicatorValue, float]]:
    """Pair each shared indicator with its weighted difference in value, which is positive if `verdict` is better."""
    weights = knowledge_base.aspects[verdict.aspect].indicator_weights
    baseline_indicators = knowledge_base.profiles[baseline.area].indicators
    advantages = []
    for indicator in verdict.indicators:
        indicator_id = indicator.indicator_id
        if indicator_id in weights and indicator_id in baseline_indicators:
            difference = indicator.value - baseline_indicators[indicator_id].value
            advantages.append((indicator, weights[indicator_id] * difference))
    return advantages


def _sort_by_contribution(
    definition: AspectDefinition,
    indicators: Iterable[IndicatorValue],
    compute_contribution: Callable[[IndicatorValue], float],
    min_primary_ratio: float,
) -> list[IndicatorValue]:
    """Sort `indicators` by descending contribution, with the secondary ones last.

    The first main indicator keeps its position if its contribution is at least `min_primary_ratio` times the largest.
    """
    if _SMOOTHING_INDICATOR_ID in definition.supporting_indicators:
        indicators = (indicator for indicator in indicators if indicator.indicator_id != _SMOOTHING_INDICATOR_ID)
    candidates = list(indicators)
    main_indicators = [indicator for indicator in candidates if not _is_secondary(definition, indicator)]
    secondary_indicators = [indicator for indicator in candidates if _is_secondary(definition, indicator)]
    has_main_contribution = any(compute_contribution(indicator) > 0 for indicator in main_indicators)
    if not has_main_contribution and not definition.count_indicators:
        # Only a secondary indicator can explain the verdict.
        main_indicators, secondary_indicators = candidates, []
    if not main_indicators:
        return secondary_indicators

    primary_indicator = main_indicators[0]
    main_indicators.sort(key=compute_contribution, reverse=True)
    if compute_contribution(primary_indicator) >= min_primary_ratio * compute_contribution(main_indicators[0]):
        main_indicators.remove(primary_indicator)
        main_indicators.insert(0, primary_indicator)
    return main_indicators + secondary_indicators


def _is_secondary(definition: AspectDefinition, indicator: IndicatorValue) -> bool:
    """Return whether `indicator` only adjusts the aspect's score, as population density does for green space.

    `family` is a composite of other aspects, so all of its indicators are main ones.
    """
    return indicator.indicator_id in definition.supporting_indicators and definition.id != "family"
