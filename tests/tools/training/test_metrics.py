import numpy as np
import pytest

from purlieu_tools.training.metrics import compute_opinion_metrics, compute_sentihood_metrics

NONE, POSITIVE, NEGATIVE = (0.8, 0.15, 0.05), (0.1, 0.8, 0.1), (0.1, 0.1, 0.8)


def test_compute_sentihood_metrics_follows_bert_pair_protocol():
    gold = np.array([[1, 1, 1, 1], [2, 2, 2, 2], [1, 0, 0, 0], [0, 0, 0, 0]])
    scores = np.array(
        [
            [POSITIVE] * 4,
            [NEGATIVE, NEGATIVE, NONE, NONE],
            [NEGATIVE, POSITIVE, NONE, NONE],
            [POSITIVE, NONE, NONE, NONE],
        ]
    )
    result = compute_sentihood_metrics(gold, scores)
    assert result.strict_accuracy == 25
    # The last unit has no opinion, so its false positive is ignored. Precision is (1 + 1 + 1/2) / 3, and so is recall.
    assert result.macro_f1 == pytest.approx(100 * 2.5 / 3)
    assert result.aspect_auc == pytest.approx(100 * (0.5 + 0.75 + 0.75 + 0.75) / 4)
    # Of nine opinions, one has the wrong polarity, and two false negatives rank the wrong polarity higher.
    assert result.sentiment_accuracy == pytest.approx(100 * 6 / 9)
    assert result.sentiment_auc == pytest.approx(100 * (0.75 + 1 + 1 + 1) / 4)


def test_compute_opinion_metrics_counts_wrong_polarity_against_precision_and_recall():
    result = compute_opinion_metrics(np.array([1, 2, 1, 1, 1, 0]), np.array([1, 1, 1, 0, 0, 2]))
    assert result == pytest.approx((2 / 4, 2 / 5, 4 / 9, 1 / 4))
