"""Burst detection in count series: Dewdney's Poisson test (COLING 2012 workshop), extended to several sources."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

WARM_UP_PERIODS = 7
"""The number of initial periods of a source that only estimate its rates, and are not tested."""
COUNT_THRESHOLD = 5
"""The observed count of a rise, and the expected count of a fall, must exceed this."""
Z_SCORE_THRESHOLD = 5
# Added to each feature's past count, so that an unseen feature has a non-zero rate.
_PSEUDOCOUNT = 0.5

type SourceCounts = tuple[np.ndarray, np.ndarray]
"""One source's counts, with shape (features, periods), and its total volume, with shape (periods,)."""


class Burst(NamedTuple):
    """A window in which a feature's count differs significantly from the count that its past predicts."""

    feature_index: int
    first_period: int
    last_period: int
    """Inclusive."""
    observed_count: int
    expected_count: float
    z_score: float
    """Negative for a fall."""


def find_bursts(sources: Sequence[SourceCounts], window_lengths: Sequence[int] = (1,)) -> list[Burst]:
    """Test every feature in every window of each length.

    A feature's expected count is the source's volume in the window times the feature's share of that source before
    the window. Growth of a source, or a new source with different rates, is therefore not a burst.

    Returns:
        The bursts, sorted by feature and first period. Adjacent or overlapping windows with the same feature and
        direction are reduced to the one with the largest absolute z-score.
    """
    windows = [window for length in window_lengths for window in _find_significant_windows(sources, length)]
    windows.sort(key=lambda window: (window.feature_index, window.first_period))
    bursts: list[Burst] = []
    run_end = 0
    for window in windows:
        previous = bursts[-1] if bursts else None
        if (
            previous
            and previous.feature_index == window.feature_index
            and window.first_period <= run_end
            and previous.z_score * window.z_score > 0
        ):
            bursts[-1] = max(previous, window, key=lambda burst: abs(burst.z_score))
            run_end = max(run_end, window.last_period + 1)
        else:
            bursts.append(window)
            run_end = window.last_period + 1
    return bursts


def _find_significant_windows(sources: Sequence[SourceCounts], window_length: int) -> Iterator[Burst]:
    statistics = [_compute_window_statistics(counts, volume, window_length) for counts, volume in sources]
    observed, expected, variance = np.sum(statistics, axis=0)
    z_scores = (observed - expected) / np.sqrt(np.maximum(variance, 1e-9))
    is_rise = (observed > COUNT_THRESHOLD) & (z_scores > Z_SCORE_THRESHOLD)
    is_fall = (expected > COUNT_THRESHOLD) & (z_scores < -Z_SCORE_THRESHOLD)
    for feature_index, last_period in np.argwhere(is_rise | is_fall).tolist():
        yield Burst(
            feature_index=feature_index,
            first_period=last_period - window_length + 1,
            last_period=last_period,
            observed_count=int(observed[feature_index, last_period]),
            expected_count=float(expected[feature_index, last_period]),
            z_score=float(z_scores[feature_index, last_period]),
        )


def _compute_window_statistics(counts: np.ndarray, volume: np.ndarray, window_length: int) -> np.ndarray:
    """Return the observed count, expected count and variance of the window that ends in each period.

    The result has shape (3, features, periods), and is zero during the source's warm-up.
    """
    window_counts, past_counts = _sum_window_and_past(counts, window_length)
    window_volume, past_volume = _sum_window_and_past(volume, window_length)
    source_age = np.arange(len(volume)) - window_length + 1 - np.argmax(volume > 0)
    is_testable = (source_age >= WARM_UP_PERIODS) & (past_volume > 0)
    volume_ratio = np.divide(window_volume, past_volume, out=np.zeros(len(volume)), where=is_testable)
    expected = (past_counts + _PSEUDOCOUNT) * volume_ratio
    # The factor adds the sampling variance of the estimated rate to the Poisson variance.
    variance = expected * (1 + volume_ratio)
    return np.array([window_counts * is_testable, expected, variance])


def _sum_window_and_past(values: np.ndarray, window_length: int) -> tuple[np.ndarray, np.ndarray]:
    """Return, along the last axis, the sum of the window that ends in each period and the sum before that window."""
    cumulative = np.cumsum(values, axis=-1)
    past = np.zeros_like(cumulative)
    past[..., window_length:] = cumulative[..., :-window_length]
    return cumulative - past, past
