"""Train an aspect classifier on one city's text and test it on another's (Saeidi 2017, appendix A.4)."""

from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd

from purlieu_knowledge.aspects import load_aspects
from purlieu_models.gaussian_process import standardize_block
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.replication.area_estimators import compute_frequency_scores, predict_logistic
from purlieu_tools.replication.area_evaluation import (
    THESIS_COLUMN,
    FeatureFunction,
    compute_mean_score,
    label_top_third,
    make_stratified_splits,
    score_predictions,
)
from purlieu_tools.replication.area_features import count_terms, normalize_rows, weight_terms
from purlieu_tools.replication.area_sample import EMBEDDING_REPRESENTATION, AreaSample
from purlieu_tools.reporting import print_table

_LISTINGS_DATASET = "second_city/washington_dc/airbnb_listings_2024-06.csv.gz"
_NEAREST_LISTING_COUNT = 25
_TEST_SHARE = 0.2


def print_transfer_report(london: AreaSample, washington: AreaSample) -> None:
    """Print the AUC within and between the cities on two proxy labels: expensive, and central.

    Washington has no bundled indicators, so its prices come from Airbnb listings.
    """
    samples = (london, washington)
    values_by_aspect = {
        "posh": [london.get_indicator_values("price_local"), _compute_nightly_prices(washington)],
        "transit-location": [-np.linalg.norm(sample.positions_km, axis=1) for sample in samples],
    }
    corpus = count_terms([texts for sample in samples for texts in sample.context_texts])
    embeddings = np.vstack([sample.build_features(EMBEDDING_REPRESENTATION, np.arange(0)) for sample in samples])
    feature_functions: dict[str, FeatureFunction] = {
        "context PMI": lambda train_rows: normalize_rows(weight_terms(corpus, "pmi", train_rows).values),
        "embeddings": lambda _: embeddings,
    }
    is_london = np.arange(len(embeddings)) < len(london.names)

    # Keyed by the method's name and the thesis's AUC for it.
    aucs_by_method: dict[tuple[str, float | None], list[float]] = defaultdict(list)
    for aspect, city_values in values_by_aspect.items():
        labels = np.concatenate([label_top_third(values) for values in city_values])
        is_known = np.isfinite(np.concatenate(city_values))
        known_rows = np.flatnonzero(is_known)
        london_rows = np.flatnonzero(is_known & is_london)
        washington_rows = np.flatnonzero(is_known & ~is_london)
        pooled_splits = [
            (known_rows[train], known_rows[test])
            for train, test in make_stratified_splits(labels[known_rows], _TEST_SHARE)
        ]
        settings = (
            ("both cities pooled", pooled_splits, 0.72),
            ("London to Washington", [(london_rows, washington_rows)], 0.64),
            ("Washington to London", [(washington_rows, london_rows)], 0.64),
        )
        for representation, build_features in feature_functions.items():
            predict = partial(_predict_labels, build_features, labels)
            for setting, splits, thesis_auc in settings:
                auc = compute_mean_score(splits, predict, labels)
                aucs_by_method[f"{setting}, {representation}", thesis_auc].append(auc)
        frequency_scores = compute_frequency_scores(corpus, load_aspects(washington.city)[aspect].words)
        auc = score_predictions(labels[washington_rows], frequency_scores[washington_rows])
        aucs_by_method["Washington, words only: frequency score", None].append(auc)

    print_table(
        f"AUC on proxy labels, {len(london.names)} areas in London and {len(washington.names)} in Washington",
        ("method", "expensive", "central", "mean", THESIS_COLUMN),
        [(method, *aucs, float(np.mean(aucs)), thesis_auc) for (method, thesis_auc), aucs in aucs_by_method.items()],
    )


def _predict_labels(
    build_features: FeatureFunction, labels: np.ndarray, train_rows: np.ndarray, test_rows: np.ndarray
) -> np.ndarray:
    features = standardize_block(build_features(train_rows), train_rows)
    return predict_logistic(features[train_rows], labels[train_rows], features[test_rows])


def _compute_nightly_prices(washington: AreaSample) -> np.ndarray:
    """Return the median price of the `_NEAREST_LISTING_COUNT` one-bedroom homes nearest to each sampled area."""
    listings = pd.read_csv(fetch_dataset(washington.store.workspace, _LISTINGS_DATASET)).dropna(subset=["price"])
    homes = listings[(listings.room_type == "Entire home/apt") & (listings.bedrooms == 1)]
    prices = homes.price.str.replace("[$,]", "", regex=True).astype(float).to_numpy()
    positions = zip(homes.latitude, homes.longitude, strict=True)
    distances_km = np.array([washington.city.compute_area_distances_km(*position) for position in positions])
    nearest_listings = distances_km[:, washington.city_rows].argsort(axis=0)[:_NEAREST_LISTING_COUNT]
    return np.median(prices[nearest_listings], axis=0)
