import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from purlieu_tools.replication.area_estimators import (
    compute_frequency_scores,
    predict_dual_supervision,
    predict_elastic_net,
    predict_generalized_expectation,
    predict_logistic,
)
from purlieu_tools.replication.area_features import TermFeatures, count_terms

TRAIN_FEATURES = TermFeatures(
    terms=np.array(["bar", "cocktail", "lawn"]), values=np.array([[1.0, 1, 0], [1, 1, 0], [0, 0, 1], [0, 0, 1]])
)


def test_predict_elastic_net_recovers_sparse_signal():
    features = np.random.default_rng(0).normal(size=(130, 1000))
    target = 50 + 3 * features[:, 5] - 2 * features[:, 900]
    predictions = predict_elastic_net([features], target, np.arange(100), np.arange(100, 130))
    assert np.corrcoef(predictions, target[100:])[0, 1] > 0.9


def test_predict_logistic_matches_scikit_learn():
    features = np.random.default_rng(0).normal(size=(40, 200)) / 14
    labels = features[:, 0] > 0
    expected = LogisticRegression(alpha=0.1).fit(features[:30], labels[:30]).decision_function(features[30:])
    assert predict_logistic(features[:30], labels[:30], features[30:]) == pytest.approx(expected, abs=0.01)


def test_compute_frequency_scores_returns_net_share_of_labelled_words():
    corpus = count_terms([["bars bar lawn lawn"] * 5, ["lawn"] * 5, []])
    assert compute_frequency_scores(corpus, ["Bars"]).tolist() == [0.5, 0, 0]
    assert compute_frequency_scores(corpus, ["bar"], negative_words=["lawn"]).tolist() == [0, -1, 0]


def test_predict_generalized_expectation_matches_reference_and_generalizes_to_cooccurring_words():
    test_features = np.array([[1, 1, 0], [0, 1, 0], [0, 0, 1]])
    bar_logit, cocktail_logit, lawn_logit = predict_generalized_expectation(TRAIN_FEATURES, ["bar"], test_features)
    assert expit(bar_logit) == pytest.approx(0.7, abs=0.02)
    assert cocktail_logit > lawn_logit


def test_predict_dual_supervision_ranks_labelled_word_above_cooccurring_word():
    labels = np.array([True, True, False, False])
    bar_logit, cocktail_logit, lawn_logit = predict_dual_supervision(TRAIN_FEATURES, labels, ["bar"], np.eye(3))
    assert bar_logit > cocktail_logit > lawn_logit
