"""Grouped cross-validation of a probabilistic regressor, and calibration of its prediction intervals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GroupKFold

INTERVAL_COVERAGE = 0.8
MIN_CORRELATION = 0.55
MIN_EXPLAINED_VARIANCE = 0.3
_MAX_FOLDS = 5

type Split = tuple[np.ndarray, np.ndarray]
"""Indexes of the training rows and of the test rows."""

type ProbabilisticRegressor = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
"""Maps training rows and test rows to the predicted mean and standard deviation of each test row."""


@dataclass(frozen=True)
class CrossValidationResult:
    """A regressor's accuracy on held-out groups.

    Attributes:
        correlation: Pearson's r between the predictions and the target.
        explained_variance: The relative reduction in squared error from predicting the training mean.
        interval_scale: The number of predicted standard deviations that covers `INTERVAL_COVERAGE` of the errors.
    """

    correlation: float
    explained_variance: float
    interval_scale: float

    @property
    def meets_threshold(self) -> bool:
        """Whether the regressor is accurate enough for its predictions to be used."""
        return self.correlation >= MIN_CORRELATION and self.explained_variance >= MIN_EXPLAINED_VARIANCE


def make_group_splits(groups: np.ndarray) -> list[Split]:
    """Split rows into folds that keep each group whole, so that spatial neighbours do not leak into the test set."""
    fold_count = min(_MAX_FOLDS, len(set(groups)))
    return list(GroupKFold(fold_count).split(groups, groups=groups))


def cross_validate(
    regressor: ProbabilisticRegressor, target: np.ndarray, rows: np.ndarray, groups: np.ndarray
) -> CrossValidationResult:
    """Evaluate `regressor` on `rows`, holding out whole groups. `rows` holds indexes into `target` and `groups`."""
    means, standard_deviations, baseline_means = np.empty((3, len(rows)))
    for train, test in make_group_splits(groups[rows]):
        means[test], standard_deviations[test] = regressor(rows[train], rows[test])
        baseline_means[test] = target[rows[train]].mean()
    errors = target[rows] - means
    baseline_errors = target[rows] - baseline_means
    return CrossValidationResult(
        correlation=float(np.corrcoef(means, target[rows])[0, 1]),
        explained_variance=float(1 - np.sum(errors**2) / np.sum(baseline_errors**2)),
        interval_scale=float(np.quantile(np.abs(errors) / standard_deviations, INTERVAL_COVERAGE)),
    )
