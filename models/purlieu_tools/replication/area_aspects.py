"""Classify areas by perceived aspect, with indicator scores as proxy labels (Saeidi 2017, chapter 4)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from purlieu_knowledge.aspects import AspectDefinition, load_aspects
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.profiles.indicator_scores import compute_indicator_scores
from purlieu_models.gaussian_process import standardize_block
from purlieu_tools.replication.area_estimators import (
    compute_frequency_scores,
    predict_dual_supervision,
    predict_generalized_expectation,
    predict_logistic,
)
from purlieu_tools.replication.area_evaluation import (
    THESIS_COLUMN,
    FeatureFunction,
    PredictFunction,
    compute_mean_score,
    label_top_third,
    make_evaluation_splits,
    score_predictions,
)
from purlieu_tools.replication.area_features import (
    TermFeatures,
    find_correlated_terms,
    format_top_terms,
    normalize_rows,
    weight_terms,
)
from purlieu_tools.replication.area_sample import EMBEDDING_REPRESENTATION, AreaSample
from purlieu_tools.reporting import print_table

# The thesis's eight aspects, and green space.
_ASPECT_IDS = (
    "quiet",
    "transit-location",
    "multicultural",
    "dining",
    "shopping",
    "cultured",
    "nightlife",
    "posh",
    "green-nature",
)
_TEST_SHARE = 0.2
_LEARNING_CURVE_SIZES = (1, 2, 4, 8, 16)
_THESIS_AUCS = {
    "logistic, context PMI": 0.74,
    "logistic, context PMI + RBF": 0.77,
    "dual supervision": 0.72,
    "number of posts": 0.67,
    "number of authors": 0.69,
    "words only: frequency score": 0.58,
    "words only: generalised expectation": 0.57,
}


class _AspectTask:
    """The proxy labels of one aspect, and each method of predicting them."""

    def __init__(self, sample: AreaSample, aspect: AspectDefinition, scores: np.ndarray) -> None:
        """`scores` holds each sampled area's indicator score on `aspect`, or NaN."""
        self.aspect = aspect
        self.labels = label_top_third(scores)
        self._sample = sample
        self._known_rows = np.flatnonzero(np.isfinite(scores))
        self.splits = make_evaluation_splits(self.labels, sample.groups, self._known_rows, _TEST_SHARE)
        self.classifiers = self._build_classifiers()

    def summarize_term_correlations(self) -> tuple[object, ...]:
        """Return this aspect's row of the table of correlated terms."""
        rows = self._known_rows
        features = weight_terms(self._sample.get_corpus("documents"), "tf-idf", rows).select_rows(rows)
        terms = find_correlated_terms(features, self.labels[rows].astype(float), max_p_value=0.01)
        return self.aspect.label, len(rows), int(self.labels.sum()), len(terms), format_top_terms(terms)

    def score_with_few_labels(self, label_count: int) -> dict[str, float]:
        """Return each method's mean AUC with `label_count` areas of each class, or words, resampled for each split."""
        rng = np.random.default_rng(label_count)
        aucs = defaultdict(list)
        for train_rows, test_rows in self.splits.stratified:
            rows_by_class = [train_rows[self.labels[train_rows] == label] for label in (False, True)]
            labelled_rows = np.concatenate([rng.permutation(rows)[:label_count] for rows in rows_by_class])
            words = tuple(rng.permutation(self.aspect.words)[:label_count])
            features = self._build_pmi_features(train_rows).values
            predictions_by_method = {
                "areas on each side: logistic": predict_logistic(
                    features[labelled_rows], self.labels[labelled_rows], features[test_rows]
                ),
                "words: frequency score": self._build_frequency_scorer(words)(train_rows, test_rows),
                "words: generalised expectation": self._predict_from_words(words, train_rows, test_rows),
            }
            for method, predictions in predictions_by_method.items():
                aucs[method].append(score_predictions(self.labels[test_rows], predictions))
        return {method: float(np.mean(method_aucs)) for method, method_aucs in aucs.items()}

    def _build_classifiers(self) -> dict[str, PredictFunction]:
        sample, words = self._sample, self.aspect.words
        log_counts = np.log(np.column_stack([sample.document_counts, sample.author_counts]))
        build_embeddings = partial(sample.build_features, EMBEDDING_REPRESENTATION)

        def build_pmi(train_rows: np.ndarray) -> np.ndarray:
            return self._build_pmi_features(train_rows).values

        def get_rbf_features(_train_rows: np.ndarray) -> np.ndarray:
            return sample.rbf_features

        return {
            "logistic, coordinates only (RBF)": self._build_logistic_classifier(get_rbf_features),
            "logistic, context PMI": self._build_logistic_classifier(build_pmi),
            "logistic, context PMI + RBF": self._build_logistic_classifier(build_pmi, get_rbf_features),
            "logistic, embeddings": self._build_logistic_classifier(build_embeddings),
            "logistic, all of these + metadata": self._build_logistic_classifier(
                build_pmi, build_embeddings, get_rbf_features, lambda _: log_counts, self._compute_center_distances
            ),
            "dual supervision": self._predict_from_labels_and_words,
            "number of posts": self._build_logistic_classifier(lambda _: log_counts[:, [0]]),
            "number of authors": self._build_logistic_classifier(lambda _: log_counts[:, [1]]),
            "words only: frequency score": self._build_frequency_scorer(words),
            "words only: frequency, for less against": self._build_frequency_scorer(words, self.aspect.negative_words),
            "words only: generalised expectation": partial(self._predict_from_words, words),
        }

    def _build_pmi_features(self, train_rows: np.ndarray) -> TermFeatures:
        features = weight_terms(self._sample.get_corpus("contexts"), "pmi", train_rows)
        return TermFeatures(features.terms, normalize_rows(features.values))

    def _compute_center_distances(self, train_rows: np.ndarray) -> np.ndarray:
        """Return each area's log distance from the author-weighted centroid of `train_rows`."""
        positions_km = self._sample.positions_km
        centroid = np.average(positions_km[train_rows], axis=0, weights=self._sample.author_counts[train_rows])
        return np.log1p(np.linalg.norm(positions_km - centroid, axis=1, keepdims=True))

    def _build_logistic_classifier(self, *feature_functions: FeatureFunction) -> PredictFunction:
        def predict_rows(train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
            blocks = [standardize_block(build_block(train_rows), train_rows) for build_block in feature_functions]
            features = np.hstack(blocks) / np.sqrt(len(blocks))
            return predict_logistic(features[train_rows], self.labels[train_rows], features[test_rows])

        return predict_rows

    def _build_frequency_scorer(self, words: Sequence[str], negative_words: Sequence[str] = ()) -> PredictFunction:
        scores = compute_frequency_scores(self._sample.get_corpus("contexts"), words, negative_words)
        return lambda _train_rows, test_rows: scores[test_rows]

    def _predict_from_labels_and_words(self, train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
        features = self._build_pmi_features(train_rows)
        return predict_dual_supervision(
            features.select_rows(train_rows), self.labels[train_rows], self.aspect.words, features.values[test_rows]
        )

    def _predict_from_words(self, words: Sequence[str], train_rows: np.ndarray, test_rows: np.ndarray) -> np.ndarray:
        features = self._build_pmi_features(train_rows)
        return predict_generalized_expectation(features.select_rows(train_rows), words, features.values[test_rows])


def print_aspect_report(sample: AreaSample) -> None:
    """Print the correlated terms, each method's AUC under both protocols, and the learning curves.

    Raises:
        PurlieuError: The city has no indicator for any of the aspects.
    """
    tasks = _build_tasks(sample)
    if not tasks:
        raise PurlieuError(f"{sample.city.name} has no indicators for any of these aspects: {', '.join(_ASPECT_IDS)}.")
    print_table(
        "Terms with a point-biserial correlation at p < 0.01 after Bonferroni",
        ("aspect", "areas", "with the label", "terms", "strongest"),
        [task.summarize_term_correlations() for task in tasks],
    )
    _print_auc_tables(tasks, area_count=len(sample.names))
    _print_learning_curves(tasks)


def _build_tasks(sample: AreaSample) -> list[_AspectTask]:
    """Return a task for each aspect on which some sampled area has an indicator score."""
    aspects = load_aspects(sample.city)
    tasks = []
    for aspect_id in _ASPECT_IDS:
        scores_by_area = compute_indicator_scores(sample.city, aspects[aspect_id])
        scores = np.array([scores_by_area[name].score if name in scores_by_area else np.nan for name in sample.names])
        if np.isfinite(scores).any():
            tasks.append(_AspectTask(sample, aspects[aspect_id], scores))
    return tasks


def _print_auc_tables(tasks: Sequence[_AspectTask], area_count: int) -> None:
    columns = ("method", *(task.aspect.label for task in tasks), "mean", THESIS_COLUMN)
    for protocol, splits_by_task, thesis_aucs in (
        ("10 stratified 80/20 splits", [task.splits.stratified for task in tasks], _THESIS_AUCS),
        ("boroughs left out, 5 folds", [task.splits.grouped for task in tasks], {}),
    ):
        rows = []
        for method in tasks[0].classifiers:
            aucs = [
                compute_mean_score(splits, task.classifiers[method], task.labels)
                for task, splits in zip(tasks, splits_by_task, strict=True)
            ]
            rows.append((method, *aucs, float(np.mean(aucs)), thesis_aucs.get(method)))
        print_table(f"AUC on proxy labels, {protocol}, {area_count} areas", columns, rows)


def _print_learning_curves(tasks: Sequence[_AspectTask]) -> None:
    curves = defaultdict(list)
    for label_count in _LEARNING_CURVE_SIZES:
        task_aucs = [task.score_with_few_labels(label_count) for task in tasks]
        for method in task_aucs[0]:
            curves[method].append(float(np.mean([aucs[method] for aucs in task_aucs])))
    print_table(
        "Learning curves: mean AUC by the number of labels",
        ("labels", *map(str, _LEARNING_CURVE_SIZES)),
        [(method, *curve) for method, curve in curves.items()],
    )
