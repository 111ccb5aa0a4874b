"""Evaluate the product's score predictions on held-out boroughs: accuracy, and the coverage of their intervals."""

from functools import partial

import numpy as np

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.profiles.builder import build_profiles, refresh_votes
from purlieu_knowledge.profiles.imputation import ScorePredictor, build_targets, project_area_positions
from purlieu_models.cross_validation import ProbabilisticRegressor, cross_validate, make_group_splits
from purlieu_models.gaussian_process import predict_gaussian_process
from purlieu_tools.replication.area_sample import AreaSample
from purlieu_tools.reporting import print_table


def print_imputation_report(sample: AreaSample) -> None:
    """Print a row for each aspect of the sample's city that has scores to predict."""
    city, store = sample.city, sample.store
    predictor = ScorePredictor.from_store(city, store)
    targets = build_targets(city, build_profiles(city, refresh_votes(city, store)))
    positions_km = project_area_positions(city)
    rows: list[tuple[object, ...]] = []
    all_hits: list[bool] = []
    for aspect, target in targets.items():
        known_rows = np.flatnonzero(np.isfinite(target))
        regressor = predictor.build_regressor(aspect, target)
        baseline = partial(predict_gaussian_process, positions_km, [], target, spatial_kernel="matern")
        result = cross_validate(regressor, target, known_rows, predictor.groups)
        baseline_result = cross_validate(baseline, target, known_rows, predictor.groups)
        hits = _check_interval_coverage(regressor, target, known_rows, predictor.groups)
        all_hits += hits
        rows.append(
            (
                load_aspects(city)[aspect].label,
                len(known_rows),
                baseline_result.correlation,
                result.correlation,
                result.explained_variance,
                "yes" if result.meets_threshold else "no",
                f"{np.mean(hits):.0%}",
            )
        )
    rows.append(("all", len(all_hits), None, None, None, None, f"{np.mean(all_hits):.0%}" if all_hits else None))
    print_table(
        f"Predicted scores in {city.name}, boroughs left out",
        ("aspect", "areas", "r, coordinates only", "r", "variance explained", "used", "80% interval coverage"),
        rows,
    )


def _check_interval_coverage(
    regressor: ProbabilisticRegressor, target: np.ndarray, rows: np.ndarray, groups: np.ndarray
) -> list[bool]:
    """Return whether each held-out value is inside its interval, which is calibrated within the training folds."""
    hits = []
    for train, test in make_group_splits(groups[rows]):
        means, standard_deviations = regressor(rows[train], rows[test])
        interval_scale = cross_validate(regressor, target, rows[train], groups).interval_scale
        hits += (np.abs(target[rows[test]] - means) <= interval_scale * standard_deviations).tolist()
    return hits
