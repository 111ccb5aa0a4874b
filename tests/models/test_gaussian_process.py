import numpy as np
import pytest

from purlieu_models.gaussian_process import predict_gaussian_process


def test_predict_gaussian_process_fits_position_and_features_with_distance_dependent_variance():
    rng = np.random.default_rng(0)
    positions_km, features = rng.uniform(0, 10, (100, 2)), rng.normal(size=(100, 3))
    positions_km[-1] = 200
    expected = np.sin(positions_km[:, 0] / 2) + features[:, 0]
    train_rows, test_rows = np.arange(80), np.arange(80, 100)
    target = expected.copy()
    target[test_rows] = np.nan

    means, standard_deviations = predict_gaussian_process(positions_km, [features], target, train_rows, test_rows)

    assert means[:-1] == pytest.approx(expected[test_rows][:-1], abs=0.25)
    assert standard_deviations[-1] > 2 * standard_deviations[:-1].max()
