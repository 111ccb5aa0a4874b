"""Fine-tune an exported sentiment model on a user's examples, and compare it with the bundled model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.normalization import build_passage
from purlieu_models.sentiment.calibration import load_calibrations
from purlieu_models.sentiment.model import BUNDLED_MODEL_DIRECTORY, CALIBRATION_FILENAME, SentimentModel
from purlieu_tools.training.calibration import score_at_threshold
from purlieu_tools.training.examples import Example, TrainingExample, load_synthetic_examples, stack_class_matrices
from purlieu_tools.training.metrics import OpinionMetrics
from purlieu_tools.training.sentiment_export import export_network, restore_network
from purlieu_tools.training.trainer import predict_probabilities, train_network

MIN_EXAMPLE_COUNT = 20
HELD_OUT_FRACTION = 0.2
REPLAY_EXAMPLE_COUNT = 300
# At a third of this rate, a dozen examples are too few to learn a new word.
LEARNING_RATE = 1.5e-4


class TooFewExamplesError(PurlieuError):
    """Fine-tuning received fewer than `MIN_EXAMPLE_COUNT` examples."""


@dataclass(frozen=True)
class FineTuningReport:
    """The metrics of the bundled and the fine-tuned model on the held-out examples."""

    held_out_count: int
    bundled: OpinionMetrics
    fine_tuned: OpinionMetrics


def fine_tune_and_evaluate(examples: Sequence[Example], output_directory: Path, epoch_count: int) -> FineTuningReport:
    """Fine-tune the bundled model on part of `examples`, and score both models on the remainder.

    Raises:
        TooFewExamplesError: If there are fewer than `MIN_EXAMPLE_COUNT` examples.
    """
    if len(examples) < MIN_EXAMPLE_COUNT:
        raise TooFewExamplesError(
            f"Fine-tuning needs at least {MIN_EXAMPLE_COUNT} labelled sentences, but got {len(examples)}. "
            "A few hundred are recommended."
        )
    # Extraction normalises each sentence before inference, so training must too.
    normalized = [
        replace(example, passage=build_passage(example.passage.text, example.passage.places)) for example in examples
    ]
    Random(0).shuffle(normalized)
    held_out_count = int(HELD_OUT_FRACTION * len(normalized))
    held_out, train_examples = normalized[:held_out_count], normalized[held_out_count:]
    fine_tune_model(train_examples, output_directory, epoch_count=epoch_count)
    return FineTuningReport(
        held_out_count=held_out_count,
        bundled=_score_model(BUNDLED_MODEL_DIRECTORY, held_out),
        fine_tuned=_score_model(output_directory, held_out),
    )


def fine_tune_model(
    examples: Sequence[Example],
    output_directory: Path,
    *,
    epoch_count: int,
    base_directory: Path = BUNDLED_MODEL_DIRECTORY,
    learning_rate: float = LEARNING_RATE,
) -> None:
    """Fine-tune the model in `base_directory`, and export it to `output_directory` with the same calibration."""
    network = restore_network(base_directory)
    calibration_bytes = (base_directory / CALIBRATION_FILENAME).read_bytes()
    rng = Random(0)

    # Replaying the base model's predictions on other sentences limits catastrophic forgetting.
    replay_passages = [example.passage for example in rng.sample(load_synthetic_examples(), REPLAY_EXAMPLE_COUNT)]
    replay_targets = predict_probabilities(network, replay_passages)
    training_examples = [
        *map(TrainingExample, replay_passages, replay_targets, strict=True),
        *map(TrainingExample.from_example, examples),
    ]
    train_network(network, [training_examples] * epoch_count, learning_rate)

    sample_passages = [example.passage for example in rng.sample(training_examples, REPLAY_EXAMPLE_COUNT)]
    export_network(network, sample_passages, output_directory)
    (output_directory / CALIBRATION_FILENAME).write_bytes(calibration_bytes)


def _score_model(model_directory: Path, examples: Sequence[Example]) -> OpinionMetrics:
    probabilities = np.concatenate(SentimentModel(model_directory).score([example.passage for example in examples]))
    threshold = load_calibrations(model_directory / CALIBRATION_FILENAME)["quote"].threshold
    return score_at_threshold(stack_class_matrices(examples), probabilities, threshold)
