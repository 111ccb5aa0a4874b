import numpy as np
import pytest

from purlieu_models.burst_detection import find_bursts


def make_constant_source(count, volume, period_count=24):
    return np.full((1, period_count), float(count)), np.full(period_count, float(volume))


def test_find_bursts_reports_window_and_expected_count():
    counts, volume = make_constant_source(count=2, volume=100)
    counts[0, 20] = 20
    [burst] = find_bursts([(counts, volume)], window_lengths=(1, 3))
    assert (burst.first_period, burst.last_period, burst.observed_count) == (20, 20, 20)
    assert burst.expected_count == pytest.approx((40 + 0.5) * 100 / 2000)


def test_find_bursts_detects_fall():
    counts, volume = make_constant_source(count=50, volume=100)
    counts[0, -1] = 2
    [burst] = find_bursts([(counts, volume)])
    assert burst.z_score < -5


def test_find_bursts_ignores_proportional_source_growth():
    counts, volume = make_constant_source(count=3, volume=100)
    counts[0, 12:], volume[12:] = 30, 1000
    assert find_bursts([(counts, volume)]) == []


def test_find_bursts_ignores_new_source_with_different_rate():
    counts, volume = make_constant_source(count=80, volume=100)
    counts[0, :12] = volume[:12] = 0
    assert find_bursts([make_constant_source(count=1, volume=100), (counts, volume)]) == []


def test_find_bursts_ignores_warm_up_and_counts_at_threshold():
    counts, volume = make_constant_source(count=0, volume=100)
    counts[0, 3], counts[0, 20] = 50, 5
    assert find_bursts([(counts, volume)]) == []
