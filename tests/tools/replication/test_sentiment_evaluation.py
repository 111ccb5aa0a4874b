import numpy as np
import pytest

from purlieu_tools.replication.sentiment_evaluation import compute_aspect_metrics, find_best_threshold

GOLD = np.array([0, 0, 1, 2])
PROBABILITIES = np.array([[0.9, 0.05, 0.05], [0.3, 0.6, 0.1], [0.2, 0.7, 0.1], [0.6, 0.3, 0.1]])


def test_find_best_threshold_maximises_f1():
    assert find_best_threshold(GOLD, PROBABILITIES) == pytest.approx(0.4)


def test_compute_aspect_metrics_matches_manual_calculation():
    assert compute_aspect_metrics(GOLD, PROBABILITIES, threshold=0.4) == pytest.approx((0.8, 0.5, 0.75, 1))
