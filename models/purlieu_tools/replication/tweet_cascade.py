"""Compare a classifier cascade with a flat classifier, with a reject option (Agarwal 2012, table 2 and figure 1)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import LinearSVC

from purlieu_knowledge.extraction.normalization import normalize_text
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset
from purlieu_tools.reporting import print_table

TWEET_CLASSES = ("objective", "neutral", "negative", "positive")
REJECTION_RATES = (0.0, 0.2, 0.4, 0.58, 0.68)
SPLIT_COUNT = 5
_PUBLISHED_F1 = {"flat": 0.57, "cascade, neutral only": 0.55, "cascade": 0.58}
_PUBLISHED_F1_WITH_REJECTION = {"flat": "0.63 at 68%", "cascade": "0.71 at 58%"}


class TweetPredictions(NamedTuple):
    """The predicted class of each tweet, and its probability."""

    classes: np.ndarray
    confidences: np.ndarray


def vectorize_tweets(train_texts: Sequence[str], test_texts: Sequence[str]) -> tuple[csr_matrix, csr_matrix]:
    """Return the TF-IDF unigram and bigram vectors of both sets, fitted on `train_texts`."""
    vectorizer = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return vectorizer.fit_transform(train_texts), vectorizer.transform(test_texts)


def fit_tuned_svm(vectors: csr_matrix, labels: np.ndarray) -> LinearSVC:
    """Fit a class-weighted linear SVM, selecting C by cross-validated macro-F1."""
    svm = LinearSVC(class_weight="balanced", random_state=0)
    return GridSearchCV(svm, {"C": [0.1, 0.3, 1]}, scoring="f1_macro", cv=3).fit(vectors, labels).best_estimator_


def classify_flat(train_vectors: csr_matrix, train_labels: np.ndarray, test_vectors: csr_matrix) -> TweetPredictions:
    """Fit one SVM, and classify `test_vectors` with it."""
    svm = fit_tuned_svm(train_vectors, train_labels)
    classes = svm.predict(test_vectors)
    # The margins of different SVMs can't be compared or multiplied, so calibrate them to probabilities.
    probabilities = CalibratedClassifierCV(svm, cv=3).fit(train_vectors, train_labels).predict_proba(test_vectors)
    return TweetPredictions(classes, probabilities[np.arange(len(classes)), svm.classes_.searchsorted(classes)])


def classify_cascade(
    train_vectors: csr_matrix, train_labels: np.ndarray, test_vectors: csr_matrix, *, include_objective: bool = True
) -> TweetPredictions:
    """Classify in three stages: objective or subjective, polar or non-polar, and positive or negative.

    If `include_objective` is true, the second stage also trains on objective tweets, as non-polar examples.
    """
    is_subjective = train_labels != "objective"
    is_polar = np.isin(train_labels, ("negative", "positive"))
    second_stage_mask = is_subjective | include_objective
    subjective = classify_flat(train_vectors, is_subjective, test_vectors)
    polar = classify_flat(train_vectors[second_stage_mask], is_polar[second_stage_mask], test_vectors)
    polarity = classify_flat(train_vectors[is_polar], train_labels[is_polar], test_vectors)

    early_exits = [~subjective.classes, ~polar.classes]
    two_stage_confidences = subjective.confidences * polar.confidences
    return TweetPredictions(
        classes=np.select(early_exits, ["objective", "neutral"], polarity.classes),
        confidences=np.select(
            early_exits, [subjective.confidences, two_stage_confidences], two_stage_confidences * polarity.confidences
        ),
    )


def compute_f1_with_rejection(labels: np.ndarray, predictions: TweetPredictions, rejection_rate: float) -> float:
    """Return macro-F1 after rejecting the fraction `rejection_rate` of `predictions` with the lowest confidence."""
    accepted = predictions.confidences.argsort(kind="stable")[round(rejection_rate * len(labels)) :]
    return float(
        f1_score(
            labels[accepted], predictions.classes[accepted], labels=TWEET_CLASSES, average="macro", zero_division=0
        )
    )


def print_cascade_tables(workspace: Workspace) -> None:
    """Print each design's per-class F1 and rejection curve, averaged over `SPLIT_COUNT` random splits."""
    texts, labels = _load_sanders_tweets(workspace)
    class_scores: dict[str, list[np.ndarray]] = defaultdict(list)
    rejection_curves: dict[str, list[list[float]]] = defaultdict(list)
    for seed in range(SPLIT_COUNT):
        train_texts, test_texts, train_labels, test_labels = train_test_split(
            texts, labels, stratify=labels, random_state=seed
        )
        train_vectors, test_vectors = vectorize_tweets(train_texts, test_texts)
        inputs = (train_vectors, train_labels, test_vectors)
        predictions_by_design = {
            "flat": classify_flat(*inputs),
            "cascade, neutral only": classify_cascade(*inputs, include_objective=False),
            "cascade": classify_cascade(*inputs),
        }
        for design, predictions in predictions_by_design.items():
            class_scores[design].append(f1_score(test_labels, predictions.classes, labels=TWEET_CLASSES, average=None))
            curve = [compute_f1_with_rejection(test_labels, predictions, rate) for rate in REJECTION_RATES]
            rejection_curves[design].append(curve)

    print_table(
        f"F1 on {len(labels):,} of Sanders's tweets, over five 75/25 splits. The paper's figures are from other data.",
        ("design", *TWEET_CLASSES, "mean", "paper mean"),
        [
            [design, *np.mean(scores, axis=0), np.mean(scores), _PUBLISHED_F1[design]]
            for design, scores in class_scores.items()
        ],
    )
    print_table(
        "Mean F1 by the percentage of lowest-confidence tweets rejected.",
        ("design", *(f"{rate:.0%}" for rate in REJECTION_RATES), "paper best"),
        [
            [design, *np.mean(curves, axis=0), _PUBLISHED_F1_WITH_REJECTION.get(design)]
            for design, curves in rejection_curves.items()
        ],
    )


def _load_sanders_tweets(workspace: Workspace) -> tuple[pd.Series, np.ndarray]:
    """Return the normalised, de-duplicated texts and their labels."""
    tweets = pd.read_csv(fetch_dataset(workspace, "papers/sanders/full-corpus.csv"))
    texts = tweets.TweetText.map(normalize_text)
    # A retweet would leak its text across the train/test split.
    is_unique = ~texts.str.lower().str.replace(r"rt |@\w+|\W", "", regex=True).duplicated()
    # The paper's objective class includes other languages and gibberish, as this corpus's irrelevant class does.
    labels = tweets.Sentiment.replace("irrelevant", "objective")
    return texts[is_unique], labels[is_unique].to_numpy(str)
