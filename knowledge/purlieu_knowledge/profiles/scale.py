"""The score scale that indicators, opinions and predictions share: -1 is the city's worst and 1 its best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.profiles import Judgement

MIXED_THRESHOLD = 1 / 3
"""The largest absolute score whose verdict is "mixed"."""


@dataclass(frozen=True)
class Estimate:
    """A score and the bounds of its 80% interval."""

    score: float
    low: float
    high: float


type Predictions = Mapping[tuple[str, Aspect], Estimate]
"""Predicted scores, by area name and aspect."""


def scale_percentile(percentile_score: float | np.ndarray, bands: Sequence[float]) -> np.ndarray:
    """Map `percentile_score` from [0, 1] to [-1, 1], piecewise linearly.

    `bands` holds the two percentile scores that map to `-MIXED_THRESHOLD` and `MIXED_THRESHOLD`.
    """
    return np.asarray(np.interp(percentile_score, (0, *bands, 1), (-1, -MIXED_THRESHOLD, MIXED_THRESHOLD, 1)))


def classify_score(score: float) -> Judgement:
    if score > MIXED_THRESHOLD:
        return "positive"
    if score < -MIXED_THRESHOLD:
        return "negative"
    return "mixed"
