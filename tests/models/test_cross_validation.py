import numpy as np
import pytest

from purlieu_models.cross_validation import cross_validate, make_group_splits

ROWS = np.arange(2000)
NOISE_STD = 0.5


@pytest.fixture
def signal_and_target():
    rng = np.random.default_rng(0)
    signal = rng.normal(size=len(ROWS))
    return signal, signal + rng.normal(0, NOISE_STD, len(ROWS))


def make_fixed_regressor(means, standard_deviation):
    return lambda _train_rows, test_rows: (means[test_rows], np.full(len(test_rows), standard_deviation))


def test_cross_validate_calibrates_overconfident_intervals(signal_and_target):
    signal, target = signal_and_target
    result = cross_validate(make_fixed_regressor(signal, standard_deviation=0.1), target, ROWS, groups=ROWS % 20)
    assert result.meets_threshold
    assert result.interval_scale * 0.1 == pytest.approx(1.2816 * NOISE_STD, rel=0.05)


def test_cross_validate_rejects_uncorrelated_predictions(signal_and_target):
    signal, target = signal_and_target
    result = cross_validate(make_fixed_regressor(signal[::-1], standard_deviation=1.0), target, ROWS, groups=ROWS % 20)
    assert not result.meets_threshold


def test_make_group_splits_keeps_each_group_in_one_fold():
    groups = np.arange(100) // 7
    splits = make_group_splits(groups)
    assert [set(groups[train]).isdisjoint(groups[test]) for train, test in splits] == [True] * 5
