"""Predict official indicators from text and position (Saeidi 2017, chapter 3)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np
from scipy.stats import skew

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.profiles.imputation import (
    MIN_TRAINING_AREAS,
    build_embedding_blocks,
    build_rank_matrix,
    list_feature_indicators,
    project_area_positions,
)
from purlieu_models.gaussian_process import predict_gaussian_process
from purlieu_tools.replication.area_estimators import predict_elastic_net
from purlieu_tools.replication.area_evaluation import (
    THESIS_COLUMN,
    FeatureFunction,
    PredictFunction,
    compute_mean_score,
    make_evaluation_splits,
)
from purlieu_tools.replication.area_features import find_correlated_terms, format_top_terms, weight_terms
from purlieu_tools.replication.area_sample import EMBEDDING_REPRESENTATION, TERM_REPRESENTATIONS, AreaSample
from purlieu_tools.reporting import print_table

_TEST_SHARE = 0.25
_CENSUS_GROUPS = ("Muslim", "Jewish", "Hindu", "Buddhist", "Black", "Asian", "White")
# The thesis's nine attributes: a column heading for each indicator id.
_THESIS_ATTRIBUTES = {
    **{f"community_{group.lower()}": group for group in _CENSUS_GROUPS},
    "price_local": "price",
    "deprivation": "IMD",
}
_THESIS_CORRELATIONS = {
    "elastic net, tf-idf": 0.48,
    "elastic net, binary": 0.50,
    "elastic net, context binary": 0.57,
    "elastic net, context PMI": 0.52,
    "elastic net, context binary + coordinates": 0.57,
    "elastic net, context binary + RBF": 0.76,
    "GP, coordinates only": 0.62,
    "GP, context binary + coordinates": 0.78,
}
# Prefixes of the indicators that would leak each target. Deprivation is compiled partly from crime, air quality and
# housing costs.
_LEAKING_PREFIXES = {
    "price_local": ("price", "rent"),
    "deprivation": ("deprivation", "crime", "no2", "pm25", "price", "rent"),
}


def print_attribute_report(sample: AreaSample) -> None:
    """Print each method's correlation on the thesis's attributes, under both protocols.

    Raises:
        PurlieuError: The city has none of those attributes.
    """
    attributes = {
        indicator_id: heading
        for indicator_id, heading in _THESIS_ATTRIBUTES.items()
        if indicator_id in sample.city.indicators
    }
    if not attributes:
        raise PurlieuError(f"{sample.city.name} has none of the required indicators: {', '.join(_THESIS_ATTRIBUTES)}.")
    _print_term_correlations(sample, attributes)

    stratified_scores, grouped_scores = defaultdict(list), defaultdict(list)
    for indicator_id in attributes:
        for method, predict in build_regressors(sample, indicator_id).items():
            stratified_score, grouped_score = _score_regressor(sample, indicator_id, predict)
            stratified_scores[method].append(stratified_score)
            grouped_scores[method].append(grouped_score)
    for protocol, scores_by_method, thesis_scores in (
        ("10 stratified 75/25 splits", stratified_scores, _THESIS_CORRELATIONS),
        ("boroughs left out, 5 folds", grouped_scores, {}),
    ):
        print_table(
            f"Pearson's r, {protocol}, {len(sample.names)} areas",
            ("method", *attributes.values(), "mean", THESIS_COLUMN),
            [
                (method, *scores, float(np.mean(scores)), thesis_scores.get(method))
                for method, scores in scores_by_method.items()
            ],
        )


def print_all_indicators_report(sample: AreaSample) -> None:
    """Print the elastic net's correlation on every indicator, with and without text."""
    rows: list[tuple[object, ...]] = []
    score_rows = []
    for indicator_id in sample.city.indicators:
        values = sample.get_indicator_values(indicator_id)
        area_count = int(np.isfinite(values).sum())
        if area_count < MIN_TRAINING_AREAS or not np.nanstd(values):
            continue
        regressors = build_regressors(sample, indicator_id)
        scores = (
            *_score_regressor(sample, indicator_id, regressors["elastic net, coordinates only (RBF)"]),
            *_score_regressor(sample, indicator_id, regressors["elastic net, context binary + RBF"]),
        )
        score_rows.append(scores)
        rows.append((indicator_id, area_count, *scores))
    rows.append((f"mean of {len(score_rows)}", None, *np.mean(score_rows, axis=0).tolist()))
    columns = ("indicator", "areas", "RBF only", "boroughs out", "text + RBF", "boroughs out")
    print_table(f"Pearson's r by elastic net; {THESIS_COLUMN}: 0.62", columns, rows)


def build_regressors(sample: AreaSample, indicator_id: str) -> dict[str, PredictFunction]:
    """Return each method of predicting `indicator_id`, by name: the thesis's, and then Purlieu's."""
    target = sample.get_indicator_values(indicator_id)

    def build_elastic_net(*feature_functions: FeatureFunction) -> PredictFunction:
        def predict_rows(train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
            blocks = [build_block(train_rows) for build_block in feature_functions]
            return predict_elastic_net(blocks, target, train_rows, test_rows)

        return predict_rows

    def build_gaussian_process(*feature_functions: FeatureFunction) -> PredictFunction:
        def predict_rows(train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
            blocks = [build_block(train_rows) for build_block in feature_functions]
            means, _ = predict_gaussian_process(sample.positions_km, blocks, target, train_rows, test_rows)
            return means

        return predict_rows

    regressors = {
        f"elastic net, {representation}": build_elastic_net(partial(sample.build_features, representation))
        for representation in (*TERM_REPRESENTATIONS, EMBEDDING_REPRESENTATION)
    }
    context_binary = partial(sample.build_features, "context binary")
    build_matern = partial(_build_matern_regressor, sample, indicator_id)
    return regressors | {
        "elastic net, context binary + coordinates": build_elastic_net(context_binary, lambda _: sample.positions_km),
        "elastic net, context binary + RBF": build_elastic_net(context_binary, lambda _: sample.rbf_features),
        "elastic net, coordinates only (RBF)": build_elastic_net(lambda _: sample.rbf_features),
        "GP, coordinates only": build_gaussian_process(),
        "GP, context binary + coordinates": build_gaussian_process(context_binary),
        "ours: coordinates only": build_matern(use_embeddings=False, use_indicators=False),
        "ours: + embeddings": build_matern(use_indicators=False),
        "ours: + other indicators": build_matern(),
        "ours: + areas without text in training": build_matern(use_unsampled_areas=True),
        "ours: the same, without embeddings": build_matern(use_unsampled_areas=True, use_embeddings=False),
    }


def _build_matern_regressor(
    sample: AreaSample,
    indicator_id: str,
    *,
    use_embeddings: bool = True,
    use_indicators: bool = True,
    use_unsampled_areas: bool = False,
) -> PredictFunction:
    """Build Purlieu's Gaussian process. A non-negative target with a skewness above 1 is log-transformed."""
    city = sample.city
    values = sample.get_indicator_values(indicator_id, [area.name for area in city.areas])
    leaking_prefixes = _LEAKING_PREFIXES.get(indicator_id, (indicator_id,))
    feature_ids = [other_id for other_id in list_feature_indicators(city) if not other_id.startswith(leaking_prefixes)]
    indicator_blocks = [build_rank_matrix(city, feature_ids)] if use_indicators and feature_ids else []
    positions_km = project_area_positions(city)

    def predict_rows(train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
        city_train_rows = sample.city_rows[train_rows]
        if use_unsampled_areas:
            # The unsampled areas of a held-out borough must stay out of training too.
            held_out_groups = np.setdiff1d(sample.groups[test_rows], sample.groups[train_rows])
            is_eligible = np.isfinite(values) & ~np.isin(sample.city_groups, held_out_groups)
            unsampled_rows = np.setdiff1d(np.flatnonzero(is_eligible), sample.city_rows)
            city_train_rows = np.union1d(city_train_rows, unsampled_rows)
        blocks = list(indicator_blocks)
        if use_embeddings:
            blocks += build_embedding_blocks(sample.city_embeddings, city_train_rows)
        is_skewed = skew(values[city_train_rows]) > 1 and values[city_train_rows].min() >= 0
        target = np.log1p(values) if is_skewed else values
        means, _ = predict_gaussian_process(
            positions_km, blocks, target, city_train_rows, sample.city_rows[test_rows], "matern"
        )
        return np.expm1(means) if is_skewed else means

    return predict_rows


def _score_regressor(sample: AreaSample, indicator_id: str, predict: PredictFunction) -> tuple[float, float]:
    """Return the mean correlation on the stratified splits and on the grouped splits."""
    target = sample.get_indicator_values(indicator_id)
    splits = make_evaluation_splits(target, sample.groups, np.flatnonzero(np.isfinite(target)), _TEST_SHARE)
    return compute_mean_score(splits.stratified, predict, target), compute_mean_score(splits.grouped, predict, target)


def _print_term_correlations(sample: AreaSample, attributes: Mapping[str, str]) -> None:
    rows = []
    for indicator_id, heading in attributes.items():
        target = sample.get_indicator_values(indicator_id)
        known_rows = np.flatnonzero(np.isfinite(target))
        features = weight_terms(sample.get_corpus("documents"), "tf-idf", known_rows).select_rows(known_rows)
        terms = find_correlated_terms(features, target[known_rows], max_p_value=0.001)
        rows.append((heading, len(known_rows), len(terms), format_top_terms(terms)))
    print_table("Terms correlated at p < 0.001 after Bonferroni", ("attribute", "areas", "terms", "strongest"), rows)
