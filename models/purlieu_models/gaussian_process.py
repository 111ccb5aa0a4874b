"""Gaussian process regression on position and blocks of features (Saeidi 2017, section 3.3.5.2)."""

import warnings
from collections.abc import Sequence
from typing import Literal

import numpy as np

# Optimisation is cubic in the number of rows, and this many are enough to fit a few hyperparameters.
_MAX_TUNING_ROWS = 160

type SpatialKernel = Literal["rbf", "matern"]


def standardize_block(features: np.ndarray, train_rows: np.ndarray) -> np.ndarray:
    """Centre `features` and scale them to a total variance of 1 over `train_rows`.

    Blocks with different numbers of columns then have equal weight when they are combined.
    """
    centered = features - features[train_rows].mean(axis=0)
    return centered / max(np.sqrt(centered[train_rows].var(axis=0).sum()), 1e-12)


def predict_gaussian_process(
    positions_km: np.ndarray,
    feature_blocks: Sequence[np.ndarray],
    target: np.ndarray,
    train_rows: np.ndarray,
    test_rows: np.ndarray,
    spatial_kernel: SpatialKernel = "rbf",
) -> tuple[np.ndarray, np.ndarray]:
    """Fit a Gaussian process on `train_rows`, and return the mean and standard deviation of each of `test_rows`.

    Args:
        positions_km: Planar coordinates, with shape (rows, 2).
        feature_blocks: Arrays with shape (rows, features). Each adds a linear kernel with a separate variance.
        target: A value for each row. Only `train_rows` are read.
        train_rows: Indexes of the training rows.
        test_rows: Indexes of the rows to predict.
        spatial_kernel: The kernel on position. The thesis uses "rbf". "matern" (Matérn 3/2) allows sharper changes
            between neighbours.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # GPy emits syntax warnings and NumPy deprecation warnings.
        import GPy  # Imported lazily: it takes seconds, and serving never needs it.

        kernel_class = GPy.kern.Matern32 if spatial_kernel == "matern" else GPy.kern.RBF
        kernel = kernel_class(2, variance=0.5, lengthscale=3.0, active_dims=[0, 1])
        kernel.lengthscale.constrain_bounded(0.5, 40, warning=False)
        for block in feature_blocks:
            features = standardize_block(block, train_rows)
            kernel += GPy.kern.Precomputed(1, features @ features.T, variance=0.3, active_dims=[2])

        # A precomputed kernel takes the row index as its input column.
        inputs = np.column_stack([positions_km, np.arange(len(positions_km))]) if feature_blocks else positions_km
        target_mean = target[train_rows].mean()
        target_std = max(target[train_rows].std(), 1e-12)

        def select_observations(row_indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return inputs[row_indices], (target[row_indices, None] - target_mean) / target_std

        tuning_rows = np.random.default_rng(0).permutation(train_rows)[:_MAX_TUNING_ROWS]
        model = GPy.models.GPRegression(*select_observations(tuning_rows), kernel, noise_var=0.2)
        model.Gaussian_noise.variance.constrain_bounded(0.01, 2, warning=False)
        model.optimize(GPy.inference.optimization.opt_lbfgsb(max_iters=30, bfgs_factor=1e11))
        if len(train_rows) > _MAX_TUNING_ROWS:
            model.set_XY(*select_observations(train_rows))
        means, variances = model.predict(inputs[test_rows])
        return means.ravel() * target_std + target_mean, np.sqrt(variances.ravel()) * target_std
