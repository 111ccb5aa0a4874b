"""Measure inter-annotator agreement, and merge annotators' examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import cohen_kappa_score

from purlieu_knowledge.errors import PurlieuError
from purlieu_models.sentiment.labels import ASPECTS, Span
from purlieu_tools.training.examples import Example


class Agreement(NamedTuple):
    """Two annotators' agreement on a subset of the (place, aspect) pairs."""

    subset: str
    opinion_count: int
    """The number of pairs to which either annotator gave an opinion."""
    kappa: float | None
    """Cohen's kappa over none, positive and negative. None if fewer than two classes occur."""


def align_annotations(first_examples: Sequence[Example], second_examples: Sequence[Example]) -> np.ndarray:
    """Return class indices of shape (2, places, aspects), for the sentences that both annotators labelled.

    A place that only one annotator marked has no opinion from the other.

    Raises:
        PurlieuError: If the annotators have no sentence in common.
    """
    second_by_text = {example.passage.text: example for example in second_examples}
    no_opinion = np.zeros(len(ASPECTS), int)
    pairs = []
    for example in first_examples:
        if example.passage.text not in second_by_text:
            continue
        first_classes = _get_classes_by_place(example)
        second_classes = _get_classes_by_place(second_by_text[example.passage.text])
        for place in first_classes | second_classes:
            pairs.append([first_classes.get(place, no_opinion), second_classes.get(place, no_opinion)])
    if not pairs:
        raise PurlieuError("No sentence is labelled in both directories. Give each annotator a copy of one export.")
    return np.array(pairs).swapaxes(0, 1)


def compute_agreement(classes: np.ndarray) -> list[Agreement]:
    """Compute agreement overall, on polarity alone and by aspect, from the result of `align_annotations`."""
    subsets = {"all aspects": classes, "polarity, where both saw an opinion": classes[:, classes.all(axis=0)]}
    subsets |= {aspect: classes[..., index] for index, aspect in enumerate(ASPECTS)}
    return [
        Agreement(subset=name, opinion_count=int(subset.any(axis=0).sum()), kappa=_compute_kappa(subset))
        for name, subset in subsets.items()
    ]


def merge_annotations(examples: Iterable[Example]) -> tuple[list[Example], int]:
    """Return one example for each sentence whose annotations are identical, and the number of conflicting sentences."""
    annotations_by_text = defaultdict(set)
    for example in examples:
        annotations_by_text[example.passage.text].add(example)
    merged = [annotations.pop() for annotations in annotations_by_text.values() if len(annotations) == 1]
    return merged, len(annotations_by_text) - len(merged)


def _get_classes_by_place(example: Example) -> dict[tuple[Span, ...], np.ndarray]:
    """Key each row of classes by its place's spans. The implicit target's key is the empty tuple."""
    return dict(zip(((), *example.passage.places), example.to_class_matrix(), strict=True))


def _compute_kappa(classes: np.ndarray) -> float | None:
    if len(np.unique(classes)) < 2:
        return None
    return float(cohen_kappa_score(*classes.reshape(2, -1)))
