"""Fit each convention's calibration on validation data. This module doesn't need torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from purlieu_models.sentiment.calibration import Calibration, save_calibrations
from purlieu_models.sentiment.model import CALIBRATION_FILENAME, SentimentModel
from purlieu_tools.training.dataset import TrainingDataset
from purlieu_tools.training.examples import Example, stack_class_matrices
from purlieu_tools.training.metrics import (
    BEST_PUBLISHED,
    OpinionMetrics,
    SentihoodMetrics,
    compute_opinion_metrics,
    compute_sentihood_metrics,
    stack_place_rows,
)

MIN_PRECISION = 0.93
"""The precision that opinions above the threshold must reach on the held-out sentences."""

_TEMPERATURE_GRID = [step / 10 for step in range(7, 19)]
_QUOTE_BIAS_GRID = [step / 5 for step in range(-5, 6)]
_SENTIHOOD_BIAS_GRID = [step / 10 for step in range(-5, 21)]
_THRESHOLD_GRID = [percent / 100 for percent in range(50, 96)]


@dataclass(frozen=True)
class ValidationMetrics:
    """A calibrated model's metrics on the validation splits."""

    sentihood: SentihoodMetrics
    real: OpinionMetrics
    synthetic: OpinionMetrics

    @property
    def selection_score(self) -> float:
        """The criterion for choosing a student, as a percentage. The three splits have equal weight."""
        sentihood_score = (self.sentihood.strict_accuracy + self.sentihood.macro_f1) / 2
        return (sentihood_score + 100 * self.real.f1 + 100 * self.synthetic.f1) / 3

    def __str__(self) -> str:
        sentihood = "/".join(f"{value:.1f}" for value in self.sentihood)
        real, synthetic = (f"{split.precision:.3f}/{split.recall:.3f}" for split in (self.real, self.synthetic))
        return f"SentiHood dev {sentihood}; precision/recall on real {real}, on synthetic {synthetic}"


def calibrate_model(model_directory: Path, dataset: TrainingDataset) -> ValidationMetrics:
    """Overwrite the calibration file of an exported model, and return its metrics."""
    model = SentimentModel(model_directory)
    calibrations, metrics = score_validation_logits(
        dataset, lambda examples: model.compute_logits([example.passage for example in examples])
    )
    save_calibrations(model_directory / CALIBRATION_FILENAME, calibrations)
    return metrics


def score_validation_logits(
    dataset: TrainingDataset, compute_logits: Callable[[list[Example]], list[np.ndarray]]
) -> tuple[dict[str, Calibration], ValidationMetrics]:
    """Fit each convention's calibration to the model behind `compute_logits`, and score the calibrated model."""
    real_logits, synthetic_logits = compute_logits(dataset.real_held_out), compute_logits(dataset.synthetic_held_out)
    dev_logits = compute_logits(dataset.sentihood_dev)
    quote = fit_quote_calibration(dataset.held_out, real_logits + synthetic_logits)
    sentihood = fit_sentihood_calibration(dataset.sentihood_dev, dev_logits)

    def score_opinions(examples: list[Example], logits: list[np.ndarray]) -> OpinionMetrics:
        probabilities = quote.compute_probabilities(np.concatenate(logits))
        return score_at_threshold(stack_class_matrices(examples), probabilities, quote.threshold)

    dev_gold, stacked_dev_logits = stack_place_rows(dataset.sentihood_dev, dev_logits)
    return {"quote": quote, "sentihood": sentihood}, ValidationMetrics(
        sentihood=compute_sentihood_metrics(dev_gold, sentihood.compute_probabilities(stacked_dev_logits)),
        real=score_opinions(dataset.real_held_out, real_logits),
        synthetic=score_opinions(dataset.synthetic_held_out, synthetic_logits),
    )


def fit_quote_calibration(examples: Sequence[Example], logits: Sequence[np.ndarray]) -> Calibration:
    """Fit the temperature and bias by maximum likelihood, then take the lowest threshold that reaches `MIN_PRECISION`.

    If no threshold in the grid reaches it, take the highest.
    """
    gold = stack_class_matrices(examples)
    stacked_logits = np.concatenate(logits)

    def compute_log_likelihood(calibration: Calibration) -> float:
        probabilities = calibration.compute_probabilities(stacked_logits)
        return np.log(np.take_along_axis(probabilities, gold[..., None], 2)).sum()

    candidates = (Calibration(temperature, bias) for temperature in _TEMPERATURE_GRID for bias in _QUOTE_BIAS_GRID)
    calibration = max(candidates, key=compute_log_likelihood)
    probabilities = calibration.compute_probabilities(stacked_logits)
    for threshold in _THRESHOLD_GRID:
        if score_at_threshold(gold, probabilities, threshold).precision >= MIN_PRECISION:
            break
    return replace(calibration, threshold=threshold)


def fit_sentihood_calibration(examples: Sequence[Example], logits: Sequence[np.ndarray]) -> Calibration:
    """Fit the bias, which trades strict accuracy for F1, to maximise their minimum margin over `BEST_PUBLISHED`."""
    gold, stacked_logits = stack_place_rows(examples, logits)

    def compute_min_margin(calibration: Calibration) -> float:
        metrics = compute_sentihood_metrics(gold, calibration.compute_probabilities(stacked_logits))
        return min(metrics.strict_accuracy - BEST_PUBLISHED.strict_accuracy, metrics.macro_f1 - BEST_PUBLISHED.macro_f1)

    return max((Calibration(none_bias=bias) for bias in _SENTIHOOD_BIAS_GRID), key=compute_min_margin)


def score_at_threshold(gold: np.ndarray, probabilities: np.ndarray, threshold: float) -> OpinionMetrics:
    """Score the opinions whose probability exceeds `threshold` against the class indices `gold`."""
    predicted = np.where(probabilities.max(2) > threshold, probabilities.argmax(2), 0)
    return compute_opinion_metrics(gold, predicted)
