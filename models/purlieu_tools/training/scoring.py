"""Print the accuracy tables of an exported sentiment model. This module doesn't need torch."""

from itertools import pairwise
from typing import Literal

import numpy as np

from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.labels import ASPECTS, CLASSES
from purlieu_models.sentiment.model import SentimentModel
from purlieu_tools.reporting import print_table
from purlieu_tools.training.examples import stack_class_matrices
from purlieu_tools.training.labelled_corpus import load_real_examples
from purlieu_tools.training.metrics import (
    BEST_PUBLISHED,
    SENTIHOOD_COLUMNS,
    compute_opinion_metrics,
    compute_sentihood_metrics,
    stack_place_rows,
)
from purlieu_tools.training.sentihood import load_sentihood

CONFIDENCE_BIN_EDGES = (0.5, 0.7, 0.8, 0.9, 0.95, 1.0)


def print_sentihood_table(workspace: Workspace, model: SentimentModel, split: Literal["dev", "test"]) -> None:
    """Print SentiHood's metrics, overall and by the number of places in the sentence."""
    examples = load_sentihood(workspace, split)
    gold, probabilities = stack_place_rows(examples, model.score([example.passage for example in examples]))
    place_counts = np.array([len(example.passage.places) for example in examples for _ in example.passage.places])
    rows = [
        ("all sentences", *compute_sentihood_metrics(gold, probabilities)),
        ("one place", *compute_sentihood_metrics(gold[place_counts == 1], probabilities[place_counts == 1])),
        ("two places", *compute_sentihood_metrics(gold[place_counts == 2], probabilities[place_counts == 2])),
        ("best published on test, by column", *BEST_PUBLISHED),
    ]
    print_table(f"SentiHood {split}, {len(gold)} units", ("", *SENTIHOOD_COLUMNS), rows, decimals=1)


def print_held_out_tables(workspace: Workspace, model: SentimentModel) -> None:
    """Print precision and recall by aspect, and calibration, on the held-out real sentences."""
    examples = load_real_examples(workspace, "held-out")
    gold = stack_class_matrices(examples)
    probabilities = np.concatenate(model.score([example.passage for example in examples]))
    predicted = np.zeros_like(gold)
    for row, row_probabilities in enumerate(probabilities):
        for finding in model.findings(row_probabilities):
            predicted[row, ASPECTS.index(finding.aspect)] = CLASSES.index(finding.polarity)

    subsets = [("all", gold, predicted), *zip(ASPECTS, gold.T, predicted.T, strict=True)]
    rows = [
        (name, np.count_nonzero(subset_gold), *compute_opinion_metrics(subset_gold, subset_predicted))
        for name, subset_gold, subset_predicted in subsets
        if subset_gold.any()
    ]
    title = f"{len(examples)} held-out real sentences, model-labelled"
    print_table(title, ("aspect", "opinions", "precision", "recall", "F1", "wrong polarity"), rows, decimals=3)
    _print_calibration_table(gold, probabilities)


def _print_calibration_table(gold: np.ndarray, probabilities: np.ndarray) -> None:
    polarity_probabilities = probabilities[..., 1:]
    confidence = polarity_probabilities.max(2)
    is_correct = 1 + polarity_probabilities.argmax(2) == gold
    rows = []
    for lower, upper in pairwise(CONFIDENCE_BIN_EDGES):
        in_bin = (lower < confidence) & (confidence <= upper)
        if in_bin.any():
            rows.append((f"{lower} to {upper}", in_bin.sum(), confidence[in_bin].mean(), is_correct[in_bin].mean()))
    print_table("Calibration", ("confidence", "opinions", "mean confidence", "accuracy"), rows)
