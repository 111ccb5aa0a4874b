"""The elastic net and the aspect classifiers of Saeidi (2017), sections 3.3.5.1, 4.3.4 and A.3."""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path
from sklearn.model_selection import KFold

from purlieu_knowledge.text import lemmatize_word
from purlieu_models.gaussian_process import standardize_block
from purlieu_models.logistic import fit_logistic_regression
from purlieu_tools.replication.area_features import TermCounts, TermFeatures

_L1_RATIO = 0.2
# Fractions of the smallest penalty that sets every coefficient to zero.
_RELATIVE_PENALTIES = np.array([0.5, 0.2, 0.08, 0.03, 0.01])
_MAX_ELASTIC_NET_COLUMNS = 600
_LOGISTIC_L2_PENALTY = 0.1
# Generalised expectation: the target probability for areas that use a labelled word, and the L2 penalty.
_GE_REFERENCE_PROBABILITY = 0.7
_GE_L2_PENALTY = 0.01


def predict_elastic_net(
    feature_blocks: Sequence[np.ndarray], target: np.ndarray, train_rows: np.ndarray, test_rows: np.ndarray
) -> np.ndarray:
    """Predict `test_rows` with the penalty that has the lowest error in three folds of `train_rows`."""
    features = np.hstack([_scale_columns(block, train_rows) for block in feature_blocks])
    squared_errors = np.zeros(len(_RELATIVE_PENALTIES))
    for fit_indexes, validation_indexes in KFold(3, shuffle=True, random_state=0).split(train_rows):
        validation_rows = train_rows[validation_indexes]
        predictions = _predict_penalty_path(features, target, train_rows[fit_indexes], validation_rows)
        squared_errors += ((predictions - target[validation_rows, None]) ** 2).sum(axis=0)
    return _predict_penalty_path(features, target, train_rows, test_rows)[:, np.argmin(squared_errors)]


def _scale_columns(block: np.ndarray, train_rows: np.ndarray) -> np.ndarray:
    """Divide each column by its standard deviation plus the median one, so that rare terms are not amplified."""
    standard_deviations = block[train_rows].std(axis=0)
    return standardize_block(block / (standard_deviations + np.median(standard_deviations)).clip(1e-12), train_rows)


def _predict_penalty_path(
    features: np.ndarray, target: np.ndarray, train_rows: np.ndarray, test_rows: np.ndarray
) -> np.ndarray:
    """Return a column of predictions for each of `_RELATIVE_PENALTIES`."""
    target_mean, target_std = target[train_rows].mean(), target[train_rows].std()
    standardized_target = (target[train_rows] - target_mean) / target_std
    # The L1 term would zero the columns with the lowest covariance, and dropping them first is ten times faster.
    covariances = np.abs(standardized_target @ features[train_rows])
    selected = features[:, np.argsort(-covariances)[:_MAX_ELASTIC_NET_COLUMNS]]
    scale = max(selected[train_rows].std(axis=0).max(), 1e-12)
    inputs = (selected - selected[train_rows].mean(axis=0)) / scale
    penalties = _RELATIVE_PENALTIES * max(covariances.max() / scale, 1e-6) / (len(train_rows) * _L1_RATIO)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        _, coefficients, _ = enet_path(
            inputs[train_rows],
            standardized_target,
            l1_ratio=_L1_RATIO,
            alphas=penalties,
            tol=3e-3,
            max_iter=100,
            precompute=False,
        )
    return inputs[test_rows] @ coefficients * target_std + target_mean


def predict_logistic(train_features: np.ndarray, labels: np.ndarray, test_features: np.ndarray) -> np.ndarray:
    """Fit an L2 logistic regression, and return the log-odds of each test row. Rows should have about unit norm."""
    # The solution lies in the span of the training rows, so fitting in that basis is exact and much faster.
    gram_matrix = train_features @ train_features.T
    eigenvalues, eigenvectors = np.linalg.eigh(gram_matrix)
    basis = eigenvectors * (eigenvalues > 1e-9) / np.sqrt(eigenvalues.clip(1e-9))
    model = fit_logistic_regression(gram_matrix @ basis, labels, _LOGISTIC_L2_PENALTY)
    return model.decision_function(test_features @ train_features.T @ basis)


def compute_frequency_scores(
    corpus: TermCounts, words: Iterable[str], negative_words: Iterable[str] = ()
) -> np.ndarray:
    """Return the share of each area's terms that are in `words` (equation 4.8), less the share in `negative_words`."""

    def sum_columns(columns: np.ndarray | slice) -> np.ndarray:
        return np.asarray(corpus.counts[:, columns].sum(axis=1)).ravel()

    positive_counts = sum_columns(_find_term_columns(corpus.terms, words))
    negative_counts = sum_columns(_find_term_columns(corpus.terms, negative_words))
    return (positive_counts - negative_counts) / sum_columns(slice(None)).clip(1)


def predict_generalized_expectation(
    train_features: TermFeatures, words: Iterable[str], test_features: np.ndarray
) -> np.ndarray:
    """Return the log-odds of each test row from a logistic model that is trained on labelled words only.

    The loss is the KL divergence between `_GE_REFERENCE_PROBABILITY` and the mean predicted probability of the areas
    that use each of `words`.
    """
    uses_word = (train_features.values[:, _find_term_columns(train_features.terms, words)] > 0).T
    uses_word = uses_word[uses_word.any(axis=1)]
    averaging_matrix = uses_word / uses_word.sum(axis=1, keepdims=True)
    # The weights are a linear combination of the training rows, so the optimisation is over dual coefficients.
    gram_matrix = train_features.values @ train_features.values.T
    reference = _GE_REFERENCE_PROBABILITY

    def compute_loss_and_gradient(dual_coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = gram_matrix @ dual_coefficients
        probabilities = expit(log_odds)
        expected = (averaging_matrix @ probabilities).clip(1e-9, 1 - 1e-9)
        divergences = -reference * np.log(expected / reference)
        divergences -= (1 - reference) * np.log((1 - expected) / (1 - reference))
        expected_gradient = (1 - reference) / (1 - expected) - reference / expected
        log_odds_gradient = expected_gradient @ averaging_matrix * probabilities * (1 - probabilities)
        loss = divergences.sum() + _GE_L2_PENALTY * dual_coefficients @ log_odds
        return loss, gram_matrix @ log_odds_gradient + 2 * _GE_L2_PENALTY * log_odds

    initial_coefficients = np.zeros(len(gram_matrix))
    solution = minimize(
        compute_loss_and_gradient, initial_coefficients, jac=True, method="L-BFGS-B", options={"maxiter": 200}
    )
    return test_features @ train_features.values.T @ solution.x


def predict_dual_supervision(
    train_features: TermFeatures, labels: np.ndarray, words: Iterable[str], test_features: np.ndarray
) -> np.ndarray:
    """Call `predict_logistic` with an extra positive example for each of `words`, which contains only that word."""
    word_columns = _find_term_columns(train_features.terms, words)
    pseudo_examples = np.equal.outer(word_columns, np.arange(len(train_features.terms)))
    all_features = np.vstack([train_features.values, pseudo_examples])
    all_labels = np.concatenate([labels, np.ones(len(pseudo_examples), bool)])
    return predict_logistic(all_features, all_labels, test_features)


def _find_term_columns(terms: np.ndarray, words: Iterable[str]) -> np.ndarray:
    """Return the indexes in `terms` of the lemmas of `words`."""
    lemmas = set(map(lemmatize_word, words))
    return np.flatnonzero([term in lemmas for term in terms])
