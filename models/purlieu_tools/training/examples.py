"""Labelled passages, their text notation, and the training targets derived from them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from purlieu_models.sentiment.labels import ASPECTS, CLASSES, CONVENTIONS, SENTIHOOD_ASPECTS, Convention, Passage

MASK_PATTERN = re.compile(r"LOCATION([1-9])")
SYNTHETIC_DIRECTORY = Path(__file__).with_name("synthetic")
GUEST_REVIEWS_FILENAME = "guest-reviews.tsv"
CROSS_CONVENTION_WEIGHT = 0.25
"""The loss weight of a label on the output of the convention that it was not labelled under."""

# The conventions differ most on these aspects, so their labels don't transfer between conventions.
_CONVENTION_SPECIFIC_ASPECT_INDICES = [ASPECTS.index("general"), ASPECTS.index("transit-location")]
_ASPECTS_BY_CODE = {aspect[:2]: aspect for aspect in ASPECTS}
_POLARITIES_BY_SIGN = {"+": "positive", "-": "negative"}
_SIGNS_BY_POLARITY = {polarity: sign for sign, polarity in _POLARITIES_BY_SIGN.items()}


@dataclass(frozen=True, order=True)
class Label:
    """One opinion. Row 0 is the implicit target ("here"), and row n is the passage's nth place."""

    row: int
    aspect: str
    polarity: str


@dataclass(frozen=True)
class Example:
    """A passage and all of its opinions, labelled under the passage's convention."""

    passage: Passage
    labels: frozenset[Label] = frozenset()
    is_convention_independent: bool = False

    def to_class_matrix(self) -> np.ndarray:
        """Return indices into `CLASSES`, with shape (1 + places, aspects)."""
        classes = np.zeros((1 + len(self.passage.places), len(ASPECTS)), int)
        for label in sorted(self.labels):
            classes[label.row, ASPECTS.index(label.aspect)] = CLASSES.index(label.polarity)
        return classes

    def select_places(self, rows: list[int]) -> Example:
        """Return a copy that marks only the places in `rows`, renumbered from 1. The text is unchanged."""
        new_rows = {old_row: new_row for new_row, old_row in enumerate([0, *rows])}
        places = tuple(self.passage.places[row - 1] for row in rows)
        labels = frozenset(replace(label, row=new_rows[label.row]) for label in self.labels if label.row in new_rows)
        return replace(self, passage=replace(self.passage, places=places), labels=labels)


@dataclass(frozen=True)
class TrainingExample:
    """A passage and its weighted target distributions, from labels or from a teacher model."""

    passage: Passage
    targets: np.ndarray
    """Shape (rows, conventions, aspects, classes). The last axis sums to the loss weight, which is 0 if unlabelled."""

    @classmethod
    def from_example(cls, example: Example) -> TrainingExample:
        """Convert the labels of `example` to weighted one-hot targets."""
        classes = example.to_class_matrix()
        weights = np.ones((len(classes), len(CONVENTIONS), len(ASPECTS)), np.float32)
        if not example.is_convention_independent:
            other_convention = 1 - CONVENTIONS.index(example.passage.convention)
            weights[:, other_convention] = CROSS_CONVENTION_WEIGHT
            weights[1:, other_convention, _CONVENTION_SPECIFIC_ASPECT_INDICES] = 0
        if example.passage.convention == "sentihood":
            # SentiHood labels neither the implicit target nor the aspects that we added.
            weights[0] = 0
            weights[:, :, len(SENTIHOOD_ASPECTS) :] = 0
        one_hot = np.eye(len(CLASSES), dtype=np.float32)[classes]
        return cls(example.passage, weights[..., None] * one_hot[:, None])


def parse_labels(label_codes: str) -> frozenset[Label]:
    """Parse codes such as "0tr+ 1sa-", each a row, the first two letters of an aspect, and a polarity sign."""
    return frozenset(
        Label(row=int(code[:-3]), aspect=_ASPECTS_BY_CODE[code[-3:-1]], polarity=_POLARITIES_BY_SIGN[code[-1]])
        for code in label_codes.split()
    )


def format_labels(labels: Iterable[Label]) -> str:
    """Return the codes that `parse_labels` reads."""
    return " ".join(f"{label.row}{label.aspect[:2]}{_SIGNS_BY_POLARITY[label.polarity]}" for label in sorted(labels))


def parse_masked_text(text: str, convention: Convention = "quote") -> Passage:
    """Build a passage in which each LOCATIONn in `text` is a mention of row n.

    A mask needs no word boundary, because some of SentiHood's masks adjoin another word.
    """
    mentions = [(int(match[1]), match.span()) for match in MASK_PATTERN.finditer(text)]
    place_count = max((row for row, _ in mentions), default=0)
    places = tuple(
        tuple(span for mention_row, span in mentions if mention_row == row) for row in range(1, 1 + place_count)
    )
    return Passage(text, places, convention)


def format_masked_text(passage: Passage, first_row: int = 1) -> str:
    """Return the text of `passage` with each mention replaced by LOCATIONn, numbering places from `first_row`."""
    text = passage.text
    mentions = [(span, row) for row, spans in enumerate(passage.places, first_row) for span in spans]
    for (start, end), row in sorted(mentions, reverse=True):
        text = f"{text[:start]}LOCATION{row}{text[end:]}"
    return text


def load_synthetic_examples() -> list[Example]:
    """Load the model-written examples of what our sources lack: residents' remarks, negatives and comparisons."""
    examples = []
    for path in sorted(SYNTHETIC_DIRECTORY.glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            text, label_codes = line.split("\t")
            passage = replace(parse_masked_text(text), is_guest_review=path.name == GUEST_REVIEWS_FILENAME)
            examples.append(Example(passage, parse_labels(label_codes), is_convention_independent=True))
    return examples


def stack_class_matrices(examples: Sequence[Example]) -> np.ndarray:
    """Return the class indices of every row of `examples`, with shape (rows, aspects)."""
    return np.concatenate([example.to_class_matrix() for example in examples])
