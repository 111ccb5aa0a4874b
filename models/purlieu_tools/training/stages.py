"""The jobs of a training run. Each reads and writes files in one directory, so jobs can run in separate processes."""

import json
import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch
from transformers import AutoTokenizer

from purlieu_models.sentiment.labels import CONVENTIONS, Passage
from purlieu_models.sentiment.tokenization import PassageTokenizer
from purlieu_tools.training.augmentation import drop_fragment
from purlieu_tools.training.calibration import ValidationMetrics, calibrate_model, score_validation_logits
from purlieu_tools.training.dataset import DATASET_FILENAME, TrainingDataset, drop_guest_marker
from purlieu_tools.training.examples import Example, TrainingExample, format_masked_text, parse_masked_text
from purlieu_tools.training.generation import SentenceGenerator
from purlieu_tools.training.network import SentimentNetwork
from purlieu_tools.training.plan import StudentPlan, TrainingPlan
from purlieu_tools.training.pruning import prune_network
from purlieu_tools.training.sentiment_export import export_network
from purlieu_tools.training.trainer import (
    build_batches,
    get_training_device,
    predict_ensemble,
    predict_probabilities,
    train_network,
    train_on_batches,
)

logger = logging.getLogger(__name__)

GENERATED_FILENAME = "generated.json"
_SCORE_SUFFIX = ".score"
MAX_TEACHER_SCORE_GAP = 4
ACTIVATION_SAMPLE_SIZE = 600
GENERATED_GUEST_FRACTION = 0.05
"""The fraction of generated sentences that are marked as guest reviews, which teaches a student the marker's effect."""


@dataclass(frozen=True)
class TrainingRun:
    """The jobs of `plan`. `directory` must contain the dataset. Each job writes its result to `output_path`."""

    plan: TrainingPlan
    directory: Path

    @property
    def teacher_paths(self) -> list[Path]:
        return [self.directory / f"teacher-{seed}.pt" for seed in range(self.plan.teacher_count)]

    @property
    def shard_paths(self) -> list[Path]:
        return [self.directory / f"shard-{index}.pt" for index in range(self.plan.shard_count)]

    def train_teacher(self, seed: int, output_path: Path) -> None:
        """Fine-tune the large encoder on the labels."""
        torch.manual_seed(seed)
        plan, dataset, rng = self.plan, self._load_dataset(), Random(seed)
        network = SentimentNetwork.from_pretrained(plan.teacher_encoder).to(get_training_device())
        epochs = [
            list(map(TrainingExample.from_example, dataset.build_epoch(rng))) for _ in range(plan.teacher_epoch_count)
        ]
        train_network(network, epochs, plan.teacher_learning_rate, seed, plan.teacher_batch_tokens)
        metrics = self._log_validation(f"Teacher {seed}", [network], dataset)
        self._save_score(self.teacher_paths[seed], metrics)
        network.save(output_path)

    def generate_texts(self, output_path: Path) -> None:
        """Sample distinct masked sentences in the style of each labelled split."""
        dataset = self._load_dataset()
        examples_by_prompt = {
            "Survey:": dataset.synthetic_train,
            "Forum:": dataset.sentihood_train,
            "Review:": [example for example in dataset.real_train if example.labels],
        }
        generator = SentenceGenerator(self.plan.generator)
        generator.fine_tune(
            {
                prompt: [format_masked_text(example.passage) for example in examples]
                for prompt, examples in examples_by_prompt.items()
            }
        )
        texts: set[str] = set()
        batch_size = self.plan.generation_batch_size
        for prompt, count in zip(examples_by_prompt, self.plan.generated_counts, strict=True):
            for start in range(0, count, batch_size):
                texts.update(generator.sample_texts(prompt, min(batch_size, count - start)))
            logger.info("Sampled %r: %d distinct sentences so far", prompt, len(texts))
        output_path.write_text(json.dumps(sorted(texts)))

    def label_shard(self, shard_index: int, output_path: Path) -> None:
        """Label one shard of the distillation text with the teachers, and save it as the students' batches."""
        plan, dataset = self.plan, self._load_dataset()
        passages = list(self._iter_distillation_passages(dataset))[shard_index :: plan.shard_count]
        Random(shard_index).shuffle(passages)
        teachers = [SentimentNetwork.load(path).to(get_training_device()) for path in self._select_teachers()]
        if shard_index == 0:
            self._log_validation("Teacher ensemble", teachers, dataset)
        targets = predict_ensemble(teachers, passages, plan.labelling_batch_tokens)
        tokenize = PassageTokenizer(AutoTokenizer.from_pretrained(plan.students[0].encoder).backend_tokenizer)
        examples = list(map(TrainingExample, passages, targets, strict=True))
        torch.save(build_batches(tokenize, examples, plan.student_batch_tokens), output_path)
        logger.info("Shard %d: %d sentences", shard_index, len(passages))

    def train_student(self, student: StudentPlan, output_path: Path) -> None:
        """Distil the teachers into `student`, prune it, distil again, and export a calibrated int8 model directory."""
        torch.manual_seed(0)
        plan, dataset, device = self.plan, self._load_dataset(), get_training_device()
        batches = [batch for path in self.shard_paths for batch in torch.load(path, map_location=device)]
        examples = dataset.build_epoch(Random(0))
        sample = [example.passage for example in Random(0).choices(examples, k=ACTIVATION_SAMPLE_SIZE)]

        network = SentimentNetwork.from_pretrained(student.encoder).to(device)
        train_on_batches(network, [batches], plan.student_learning_rate / 2)
        prune_network(
            network, student.layer_indices, student.neuron_count, partial(predict_probabilities, network, sample)
        )
        train_on_batches(network, [batches] * plan.student_epoch_count, plan.student_learning_rate)
        self._log_validation(f"{student.name}, unquantised", [network], dataset)

        export_network(network, sample, output_path)
        metrics = calibrate_model(output_path, dataset)
        logger.info("%s, int8: %s", student.name, metrics)
        self._save_score(self.directory / student.name, metrics)

    def load_score(self, model_path: Path) -> float:
        """Return the validation score of a finished teacher or student."""
        return float(model_path.with_suffix(_SCORE_SUFFIX).read_text())

    def _save_score(self, model_path: Path, metrics: ValidationMetrics) -> None:
        model_path.with_suffix(_SCORE_SUFFIX).write_text(str(metrics.selection_score))

    def _select_teachers(self) -> list[Path]:
        """Omit any teacher that diverged, as a large encoder does with some seeds."""
        min_score = max(map(self.load_score, self.teacher_paths)) - MAX_TEACHER_SCORE_GAP
        return [path for path in self.teacher_paths if self.load_score(path) >= min_score]

    def _load_dataset(self) -> TrainingDataset:
        return TrainingDataset.load(self.directory / DATASET_FILENAME)

    def _iter_distillation_passages(self, dataset: TrainingDataset) -> Iterator[Passage]:
        """Yield the real, generated, labelled and augmented passages, in the same order in every process."""
        rng = Random(0)
        for example in dataset.unlabelled:
            yield drop_guest_marker(example, rng).passage
        for text in json.loads((self.directory / GENERATED_FILENAME).read_bytes()):
            passage = parse_masked_text(text)
            # The generator sometimes skips a number, as in a sentence with only LOCATION2.
            places = tuple(filter(None, passage.places))
            yield replace(passage, places=places, is_guest_review=rng.random() < GENERATED_GUEST_FRACTION)
        for _ in range(self.plan.augmented_epoch_count):
            for example in dataset.build_epoch(rng):
                shortened = drop_fragment(example.passage, rng) if rng.random() < 0.5 else None
                yield shortened or example.passage

    def _log_validation(
        self, name: str, networks: list[SentimentNetwork], dataset: TrainingDataset
    ) -> ValidationMetrics:
        def compute_logits(examples: list[Example]) -> list[np.ndarray]:
            passages = [example.passage for example in examples]
            predictions = predict_ensemble(networks, passages, self.plan.labelling_batch_tokens)
            return [
                np.log(probabilities[:, CONVENTIONS.index(passage.convention)].clip(1e-12))
                for passage, probabilities in zip(passages, predictions, strict=True)
            ]

        _, metrics = score_validation_logits(dataset, compute_logits)
        logger.info("%s: %s", name, metrics)
        return metrics
