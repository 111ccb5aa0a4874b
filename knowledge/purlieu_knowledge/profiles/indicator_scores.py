"""Score each place on an aspect from its official indicators."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from purlieu_knowledge.aspects import AspectDefinition
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.scale import classify_score, scale_percentile
from purlieu_knowledge.values.indicators import IndicatorValue

# A proportion is smoothed with this many pseudo-observations, at this fraction of the city-wide proportion.
_PRIOR_SAMPLE_SIZE = 4
_PRIOR_DISCOUNT = 0.75

# Terms of the interval's half-width. The last two are multiplied by the share of the weight that they apply to.
_BASE_HALF_WIDTH = 0.1
_INHERITED_VALUE_HALF_WIDTH = 0.08
_MISSING_VALUE_HALF_WIDTH = 0.3

# A count at this percentile of the city, or `_MIN_SATURATION_COUNT` if that is larger, scores `_SATURATION_SCORE`.
_SATURATION_PERCENTILE = 95
_MIN_SATURATION_COUNT = 3
_SATURATION_SCORE = 0.85

# A score that an anchor indicator contradicts is multiplied by this, which makes it mixed and keeps the order.
_CONTRADICTED_SCORE_FACTOR = 0.33

type _ValuesByIndicator = Mapping[str, IndicatorValue]


@dataclass(frozen=True)
class IndicatorScore:
    """A place's score on one aspect from its indicators alone, with the values that it was computed from."""

    score: float
    interval_half_width: float
    indicators: tuple[IndicatorValue, ...]


def compute_indicator_scores(city: City, aspect: AspectDefinition) -> dict[str, IndicatorScore]:
    """Score areas relative to areas, and boroughs relative to boroughs.

    Returns:
        The scores by place name. A place with none of the aspect's primary indicators is omitted.
    """
    scores: dict[str, IndicatorScore] = {}
    for kind in ("area", "borough"):
        peers = {name: values for name, values in city.indicator_values.items() if city.gazetteer[name].kind == kind}
        scores |= _score_peer_group(peers, aspect)
    return scores


def _score_peer_group(peers: Mapping[str, _ValuesByIndicator], aspect: AspectDefinition) -> dict[str, IndicatorScore]:
    names = [name for name, values in peers.items() if _is_scorable(values, aspect)]
    if not names:
        return {}
    weights = {
        indicator_id: weight
        for indicator_id, weight in aspect.indicator_weights.items()
        if any(indicator_id in values for values in peers.values())
    }
    weight_shares = np.abs(list(weights.values())) / sum(map(abs, weights.values()))

    # Each matrix has a row for each place and a column for each indicator, with NaN for a missing value.
    rows = [[peers[name].get(indicator_id) for indicator_id in weights] for name in names]
    denominators = [_get_denominator(peers[name], aspect) for name in names]
    sample_sizes = np.array([denominator.value if denominator else np.nan for denominator in denominators])
    matrix = np.array([[indicator.value if indicator else np.nan for indicator in row] for row in rows])
    if np.nansum(sample_sizes):
        matrix = _compute_smoothed_proportions(matrix, sample_sizes)
    percentile_scores = np.column_stack(
        [
            _compute_percentile_scores(column, weight, is_count=indicator_id in aspect.count_indicators)
            for (indicator_id, weight), column in zip(weights.items(), matrix.T, strict=True)
        ]
    )

    present_shares = ~np.isnan(percentile_scores) @ weight_shares
    weighted_means = np.nansum(percentile_scores * weight_shares, axis=1) / present_shares
    # A mean of weakly correlated indicators shrinks towards 0.5. It is used only to rank the places, and each place
    # then takes the indicators' quantiles at its rank.
    quantiles = np.nanquantile(percentile_scores, _compute_percentile_ranks(weighted_means), axis=0, method="hazen")
    scores = scale_percentile(np.nansum(quantiles * weight_shares, axis=1), aspect.bands)
    scores *= np.nan_to_num(sample_sizes / (sample_sizes + _PRIOR_SAMPLE_SIZE / 2), nan=1)

    inherited_shares = [[bool(indicator and indicator.scope) for indicator in row] for row in rows] @ weight_shares
    missing_shares = 1 - present_shares + np.nan_to_num(1 / sample_sizes.clip(1))
    half_widths = (
        _BASE_HALF_WIDTH + _INHERITED_VALUE_HALF_WIDTH * inherited_shares + _MISSING_VALUE_HALF_WIDTH * missing_shares
    )
    return {
        name: IndicatorScore(
            score=_apply_anchors(float(scores[index]), peers[name], aspect),
            interval_half_width=float(half_widths[index]),
            indicators=tuple(filter(None, (*rows[index], denominators[index]))),
        )
        for index, name in enumerate(names)
    }


def _apply_anchors(score: float, values: _ValuesByIndicator, aspect: AspectDefinition) -> float:
    """Return `score`, made mixed if an anchor indicator isn't on the same side of its median."""
    if classify_score(score) == "mixed":
        return score
    for indicator_id in aspect.anchor_indicators:
        if indicator := values.get(indicator_id):
            advantage = aspect.indicator_weights.get(indicator_id, 0) * (indicator.value - indicator.median)
            if advantage * score <= 0:
                return _CONTRADICTED_SCORE_FACTOR * score
    return score


def _get_denominator(values: _ValuesByIndicator, aspect: AspectDefinition) -> IndicatorValue | None:
    return values.get(aspect.denominator_indicator) if aspect.denominator_indicator else None


def _is_scorable(values: _ValuesByIndicator, aspect: AspectDefinition) -> bool:
    """Return whether `values` has a primary indicator of `aspect`, and no zero denominator (such as no schools)."""
    denominator = _get_denominator(values, aspect)
    has_primary_indicator = not values.keys().isdisjoint(aspect.primary_indicators)
    return has_primary_indicator and (denominator is None or denominator.value > 0)


def _compute_smoothed_proportions(counts: np.ndarray, sample_sizes: np.ndarray) -> np.ndarray:
    """Divide each row of `counts` by its sample size, with a pessimistic prior so that 9 of 10 outranks 1 of 1."""
    prior = _PRIOR_DISCOUNT * np.nansum(counts, axis=0) / np.nansum(sample_sizes)
    return (counts + _PRIOR_SAMPLE_SIZE * prior) / (np.nan_to_num(sample_sizes)[:, None] + _PRIOR_SAMPLE_SIZE)


def _compute_percentile_scores(values: np.ndarray, weight: float, *, is_count: bool) -> np.ndarray:
    """Map `values` to [0, 1] by rank, or by log amount if `is_count`. A negative `weight` reverses the scale."""
    is_present = ~np.isnan(values)
    scores = np.full(len(values), np.nan)
    if is_count and is_present.any():
        log_counts = np.log1p(values[is_present].clip(0))
        saturation = max(np.percentile(log_counts, _SATURATION_PERCENTILE), np.log1p(_MIN_SATURATION_COUNT))
        maximum = max(log_counts.max(), saturation + 0.01)
        scores[is_present] = np.interp(log_counts, (0, saturation, maximum), (0, _SATURATION_SCORE, 1))
    else:
        scores[is_present] = _compute_percentile_ranks(values[is_present])
    return scores if weight > 0 else 1 - scores


def _compute_percentile_ranks(values: np.ndarray) -> np.ndarray:
    """Return the fraction of `values` below each value, with ties counted as half."""
    sorted_values = np.sort(values)
    return (sorted_values.searchsorted(values, "left") + sorted_values.searchsorted(values, "right")) / (
        2 * len(values)
    )
