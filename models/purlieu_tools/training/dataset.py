"""The one file that passes from data preparation to training, and the training epochs that are built from it.

Training imports neither `purlieu_knowledge` nor the source documents, so it can run on another machine.
"""

import gzip
import json
from dataclasses import dataclass, fields, replace
from pathlib import Path
from random import Random

from purlieu_models.sentiment.labels import Passage
from purlieu_tools.training.augmentation import augment_examples, combine_remarks
from purlieu_tools.training.examples import Example, format_labels, parse_labels

DATASET_FILENAME = "dataset.json.gz"
# The entity linker has false negatives, so training sometimes leaves a place name unmasked.
LABELLED_PLACE_MASK_PROBABILITY = 0.96
UNLABELLED_PLACE_MASK_PROBABILITY = 0.7
# `purlieu analyse` has no author role, so the model must also recognise an unmarked guest review by its wording.
GUEST_MARKER_PROBABILITY = 0.5
MAX_BARE_REMARK_WORDS = 6


@dataclass(frozen=True)
class TrainingDataset:
    """The sentiment model's training and validation data. It excludes SentiHood's test set."""

    sentihood_train: list[Example]
    sentihood_dev: list[Example]
    synthetic_train: list[Example]
    synthetic_held_out: list[Example]
    real_train: list[Example]
    real_held_out: list[Example]
    unlabelled: list[Example]
    """Real sentences for the teachers to label. Their `labels` are empty."""

    @property
    def held_out(self) -> list[Example]:
        """The validation examples of the `quote` convention."""
        return self.real_held_out + self.synthetic_held_out

    def build_epoch(self, rng: Random) -> list[Example]:
        """Return the labelled training examples, with SentiHood's twice, and new augmentations."""
        return [
            *self.sentihood_train * 2,
            *self.synthetic_train,
            *(drop_guest_marker(_simulate_linking_errors(example, rng), rng) for example in self.real_train),
            *augment_examples(self.sentihood_train, len(self.sentihood_train) // 3, rng),
            *augment_examples(self.synthetic_train, len(self.synthetic_train) // 6, rng),
            *combine_remarks(self.synthetic_train, len(self.synthetic_train) // 8, rng),
        ]

    def save(self, path: Path) -> None:
        """Write gzipped JSON to `path`, creating its directory if necessary."""
        splits = {split.name: list(map(_serialize_example, getattr(self, split.name))) for split in fields(self)}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(splits).encode(), compresslevel=6, mtime=0))

    @classmethod
    def load(cls, path: Path) -> TrainingDataset:
        splits = json.loads(gzip.decompress(path.read_bytes()))
        return cls(**{name: list(map(_deserialize_example, records)) for name, records in splits.items()})


def drop_guest_marker(example: Example, rng: Random) -> Example:
    """Clear `is_guest_review` at random, except on a bare remark such as "Very noisy", whose label depends on it."""
    is_bare_remark = not example.labels and len(example.passage.text.split()) <= MAX_BARE_REMARK_WORDS
    if is_bare_remark or rng.random() < GUEST_MARKER_PROBABILITY:
        return example
    return replace(example, passage=replace(example.passage, is_guest_review=False))


def _simulate_linking_errors(example: Example, rng: Random) -> Example:
    """Unmark each place of `example` at random."""
    labelled_rows = {label.row for label in example.labels}
    masked_rows = []
    for row in range(1, 1 + len(example.passage.places)):
        probability = LABELLED_PLACE_MASK_PROBABILITY if row in labelled_rows else UNLABELLED_PLACE_MASK_PROBABILITY
        if rng.random() < probability:
            masked_rows.append(row)
    return example.select_places(masked_rows)


def _serialize_example(example: Example) -> list:
    passage = example.passage
    passage_fields = [passage.text, passage.places, passage.convention, passage.is_guest_review]
    return [*passage_fields, format_labels(example.labels), example.is_convention_independent]


def _deserialize_example(record: list) -> Example:
    text, places, convention, is_guest_review, label_codes, is_convention_independent = record
    places = tuple(tuple((start, end) for start, end in spans) for spans in places)
    passage = Passage(text, places, convention, is_guest_review)
    return Example(passage, parse_labels(label_codes), is_convention_independent)
