"""L2-regularised logistic regression with a stopping criterion that is independent of the sample count."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

_SUMMED_LOSS_TOLERANCE = 1e-4
_MAX_ITERATIONS = 1000


def fit_logistic_regression(
    features: Any,
    labels: ArrayLike,
    alpha: float,
    *,
    sample_weight: ArrayLike | None = None,
    class_weight: str | None = None,
) -> LogisticRegression:
    """Fit with L-BFGS. `features` is dense or sparse, and `alpha` is the L2 penalty on the summed loss."""
    # scikit-learn compares `tol` with the gradient of the mean loss, so its default underfits rare features.
    total_weight = np.size(labels) if sample_weight is None else np.asarray(sample_weight).sum()
    tolerance = _SUMMED_LOSS_TOLERANCE / total_weight
    model = LogisticRegression(alpha=alpha, class_weight=class_weight, tol=tolerance, max_iter=_MAX_ITERATIONS)
    return model.fit(features, labels, sample_weight=sample_weight)
