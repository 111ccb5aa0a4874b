"""The thesis's sentiment metrics, which score each aspect separately, and its evaluation sets. Doesn't need torch."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.metrics import f1_score, precision_recall_curve, roc_auc_score

from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.model import SentimentModel
from purlieu_tools.replication.sentiment_data import Instances, build_category_masks, generate_synthetic_sets
from purlieu_tools.training.examples import Example
from purlieu_tools.training.metrics import NEGATIVE_CLASS, SCORED_ASPECT_COUNT, stack_place_rows
from purlieu_tools.training.sentihood import load_sentihood

type Predictions = dict[str, np.ndarray]
"""One model's probabilities for each evaluation set, with shape (instances, aspects, classes)."""


class AspectMetrics(NamedTuple):
    """The columns of table 6.2, for one aspect."""

    aspect_f1: float
    sentiment_accuracy: float
    aspect_auc: float
    sentiment_auc: float


@dataclass(frozen=True)
class EvaluationSuite:
    """SentiHood's `dev` and `test` sets and the synthetic sets, by name."""

    examples: dict[str, list[Example]]

    @classmethod
    def load(cls, workspace: Workspace) -> EvaluationSuite:
        sentihood_sets = {"dev": load_sentihood(workspace, "dev"), "test": load_sentihood(workspace, "test")}
        return cls(sentihood_sets | generate_synthetic_sets())

    @cached_property
    def instances(self) -> dict[str, Instances]:
        return {name: Instances.from_examples(examples) for name, examples in self.examples.items()}

    def run_model(self, model: SentimentModel) -> Predictions:
        """Return the predictions of `model` on every set."""
        predictions = {}
        for name, examples in self.examples.items():
            _, predictions[name] = stack_place_rows(examples, model.score([example.passage for example in examples]))
        return predictions

    def score_test_set(self, predictions: Predictions) -> list[float]:
        """Return the mean `AspectMetrics` on the test set, with each aspect's F1 threshold fitted on the dev set."""
        dev_gold, test_gold = self.instances["dev"].gold, self.instances["test"].gold
        metrics = []
        for aspect in range(SCORED_ASPECT_COUNT):
            threshold = find_best_threshold(dev_gold[:, aspect], predictions["dev"][:, aspect])
            metrics.append(compute_aspect_metrics(test_gold[:, aspect], predictions["test"][:, aspect], threshold))
        return list(np.mean(metrics, axis=0))

    def score_by_category(self, predictions: Predictions) -> dict[str, float]:
        """Return the mean AUC over aspects, for all test sentences and for each category of them."""
        gold, probabilities = self.instances["test"].gold, predictions["test"]
        masks = {"all": np.full(len(gold), True), **build_category_masks(self.examples["test"])}
        aspects = range(SCORED_ASPECT_COUNT)
        scores = {}
        for category, mask in masks.items():
            aucs = [compute_mean_auc(gold[mask, aspect], probabilities[mask, aspect]) for aspect in aspects]
            scores[category] = float(np.mean(aucs))
        return scores

    def score_synthetic_sets(self, predictions: Predictions) -> dict[str, float]:
        """Return the mean AUC of the first aspect, `general`, on each synthetic set."""
        return {
            name: compute_mean_auc(instances.gold[:, 0], predictions[name][:, 0])
            for name, instances in self.instances.items()
            if name not in ("dev", "test")
        }


def find_best_threshold(gold: np.ndarray, probabilities: np.ndarray) -> float:
    """Return the threshold on the probability of any opinion that maximises one aspect's F1."""
    precision, recall, thresholds = precision_recall_curve(gold > 0, 1 - probabilities[:, 0])
    half_f1 = precision * recall / (precision + recall).clip(1e-9)
    # The curve's last point has no threshold.
    return float(thresholds[half_f1[:-1].argmax()])


def compute_aspect_metrics(gold: np.ndarray, probabilities: np.ndarray, threshold: float = 0.5) -> AspectMetrics:
    """Score one aspect's `probabilities` (instances, classes) against the class indices `gold` (instances,)."""
    has_opinion = gold > 0
    opinion_probability = 1 - probabilities[:, 0]
    is_negative = gold[has_opinion] == NEGATIVE_CLASS
    negative_probability = probabilities[has_opinion, NEGATIVE_CLASS] / probabilities[has_opinion, 1:].sum(1)
    return AspectMetrics(
        aspect_f1=f1_score(has_opinion, opinion_probability >= threshold),
        sentiment_accuracy=float(np.mean((negative_probability > 0.5) == is_negative)),
        aspect_auc=roc_auc_score(has_opinion, opinion_probability),
        sentiment_auc=roc_auc_score(is_negative, negative_probability),
    )


def compute_mean_auc(gold: np.ndarray, probabilities: np.ndarray) -> float:
    """Return the mean of one aspect's two AUCs, which is the criterion for model selection."""
    metrics = compute_aspect_metrics(gold, probabilities)
    return float(metrics.aspect_auc + metrics.sentiment_auc) / 2
