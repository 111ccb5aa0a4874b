"""SentiHood's five metrics by BERT-pair's protocol (Sun, Huang and Qiu, 2019), and precision and recall of opinions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from purlieu_models.sentiment.labels import CLASSES
from purlieu_tools.training.examples import Example

SCORED_ASPECT_COUNT = 4
"""The protocol covers the first four of `ASPECTS`: general, price, safety and transit-location."""
NEGATIVE_CLASS = CLASSES.index("negative")
SENTIHOOD_COLUMNS = ("strict accuracy", "macro-F1", "aspect AUC", "sentiment accuracy", "sentiment AUC")


class SentihoodMetrics(NamedTuple):
    """The protocol's metrics, as percentages."""

    strict_accuracy: float
    macro_f1: float
    aspect_auc: float
    sentiment_accuracy: float
    sentiment_auc: float


class OpinionMetrics(NamedTuple):
    """Metrics over (place, aspect, polarity) triples, as fractions."""

    precision: float
    recall: float
    f1: float
    polarity_error_rate: float
    """The fraction of predicted opinions whose polarity is the opposite of the label's."""


BEST_PUBLISHED = SentihoodMetrics(
    strict_accuracy=79.8,  # BERT-pair NLI-B
    macro_f1=89.7,  # QACG-BERT
    aspect_auc=97.5,  # BERT-pair NLI-M
    sentiment_accuracy=93.8,  # QACG-BERT
    sentiment_auc=97.0,  # BERT-pair QA-B
)


def stack_place_rows(examples: Sequence[Example], scores: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Stack the rows of the named places, which are the protocol's units, omitting each implicit target.

    Returns:
        Gold classes of shape (units, aspects), and `scores` with shape (units, aspects, classes).
    """
    gold = np.concatenate([example.to_class_matrix()[1:] for example in examples])
    return gold, np.concatenate([rows[1:] for rows in scores])


def compute_sentihood_metrics(gold: np.ndarray, probabilities: np.ndarray) -> SentihoodMetrics:
    """Score `probabilities` (units, aspects, classes) against the class indices `gold` (units, aspects)."""
    gold = gold[:, :SCORED_ASPECT_COUNT]
    probabilities = probabilities[:, :SCORED_ASPECT_COUNT]
    predicted = probabilities.argmax(2)
    has_opinion = gold > 0
    is_negative = gold == NEGATIVE_CLASS
    negative_probability = probabilities[..., NEGATIVE_CLASS] / probabilities[..., 1:].sum(2)

    aspect_aucs, sentiment_aucs = [], []
    for aspect in range(SCORED_ASPECT_COUNT):
        mask = has_opinion[:, aspect]
        aspect_aucs.append(roc_auc_score(~mask, probabilities[:, aspect, 0]))
        sentiment_aucs.append(roc_auc_score(is_negative[mask, aspect], negative_probability[mask, aspect]))

    return SentihoodMetrics(
        strict_accuracy=100 * float((predicted == gold).all(1).mean()),
        macro_f1=100 * _compute_macro_f1(has_opinion, predicted > 0),
        aspect_auc=100 * float(np.mean(aspect_aucs)),
        sentiment_accuracy=100 * float(((negative_probability > 0.5) == is_negative)[has_opinion].mean()),
        sentiment_auc=100 * float(np.mean(sentiment_aucs)),
    )


def compute_opinion_metrics(gold: np.ndarray, predicted: np.ndarray) -> OpinionMetrics:
    """Compare two arrays of class indices, in which 0 means no opinion."""
    is_predicted = predicted > 0
    predicted_count = max(is_predicted.sum(), 1)
    gold_count = max((gold > 0).sum(), 1)
    correct_count = (is_predicted & (predicted == gold)).sum()
    polarity_error_count = (is_predicted & (gold > 0) & (predicted != gold)).sum()
    precision = float(correct_count / predicted_count)
    recall = float(correct_count / gold_count)
    return OpinionMetrics(
        precision=precision,
        recall=recall,
        f1=_compute_f1(precision, recall),
        polarity_error_rate=float(polarity_error_count / predicted_count),
    )


def _compute_macro_f1(expected: np.ndarray, predicted: np.ndarray) -> float:
    """Return the F1 of the mean per-unit precision and recall, for boolean arrays of shape (units, aspects)."""
    # The protocol skips units with no gold opinion, so false positives on those units don't lower the score.
    is_scored = expected.any(1)
    expected, predicted = expected[is_scored], predicted[is_scored]
    true_positives = (expected & predicted).sum(1)
    precision = (true_positives / predicted.sum(1).clip(1)).mean()
    recall = (true_positives / expected.sum(1)).mean()
    return float(_compute_f1(precision, recall))


def _compute_f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision else 0.0
