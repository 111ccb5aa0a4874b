"""The data splits and metrics that the area experiments share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedShuffleSplit

from purlieu_models.cross_validation import Split, make_group_splits

THESIS_COLUMN = "thesis (other data)"
_STRATUM_COUNT = 5
_SPLIT_COUNT = 10

type PredictFunction = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Maps training rows and test rows to a prediction for each test row."""

type FeatureFunction = Callable[[np.ndarray], np.ndarray]
"""Maps training rows to features for every row, fitted on those training rows."""


class EvaluationSplits(NamedTuple):
    """The splits of the two protocols: the thesis's random ones, and ones that hold out whole boroughs."""

    stratified: list[Split]
    grouped: list[Split]


def make_stratified_splits(target: np.ndarray, test_share: float) -> list[Split]:
    """Make the thesis's ten random splits. A continuous `target` is stratified by quintile."""
    strata = target if target.dtype == bool else (rankdata(target, "ordinal") - 1) * _STRATUM_COUNT // len(target)
    return list(StratifiedShuffleSplit(_SPLIT_COUNT, test_size=test_share, random_state=0).split(strata, strata))


def make_evaluation_splits(
    target: np.ndarray, groups: np.ndarray, rows: np.ndarray, test_share: float
) -> EvaluationSplits:
    """Split `rows` under both protocols. `rows` and the result hold indexes into `target` and `groups`."""
    return EvaluationSplits(
        stratified=[(rows[train], rows[test]) for train, test in make_stratified_splits(target[rows], test_share)],
        grouped=[(rows[train], rows[test]) for train, test in make_group_splits(groups[rows])],
    )


def score_predictions(target: np.ndarray, predictions: np.ndarray) -> float:
    """Return the AUC for a boolean `target` (NaN if it has one class), or else Pearson's r (0 for a constant)."""
    if target.dtype == bool:
        has_both_classes = 0 < target.sum() < len(target)
        return float(roc_auc_score(target, predictions)) if has_both_classes else np.nan
    if np.ptp(predictions) > 1e-9:
        return float(np.corrcoef(target, predictions)[0, 1])
    return 0.0


def compute_mean_score(splits: Sequence[Split], predict: PredictFunction, target: np.ndarray) -> float:
    """Return the mean of `score_predictions` over `splits`, ignoring undefined scores."""
    return float(np.nanmean([score_predictions(target[test], predict(train, test)) for train, test in splits]))


def label_top_third(values: np.ndarray) -> np.ndarray:
    """Return a boolean proxy label for each of `values`: whether it is in the highest third."""
    return values > np.nanquantile(values, 2 / 3)
