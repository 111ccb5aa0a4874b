import numpy as np
import pytest
from scipy.sparse import csr_matrix

from purlieu_tools.replication.tweet_cascade import (
    TWEET_CLASSES,
    TweetPredictions,
    classify_cascade,
    classify_flat,
    compute_f1_with_rejection,
)


@pytest.mark.parametrize("classify", [classify_flat, classify_cascade])
def test_classifier_learns_separable_classes(classify):
    labels = np.repeat(TWEET_CLASSES, 9)
    vectors = csr_matrix(np.repeat(np.eye(4), 9, axis=0))
    assert tuple(classify(vectors, labels, csr_matrix(np.eye(4))).classes) == TWEET_CLASSES


def test_compute_f1_with_rejection_drops_lowest_confidence_first():
    labels = np.array([*TWEET_CLASSES, "positive"])
    predictions = TweetPredictions(np.array([*TWEET_CLASSES, "negative"]), np.array([0.9, 0.9, 0.9, 0.9, 0.1]))
    assert [compute_f1_with_rejection(labels, predictions, rate) for rate in (0, 0.2)] == pytest.approx([5 / 6, 1])
