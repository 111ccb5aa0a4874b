"""The logistic regression baselines of the thesis's section 6.4.1, on bags of n-grams and of word vectors."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from textblob.en import parser

from purlieu_models.logistic import fit_logistic_regression
from purlieu_tools.replication.sentiment_data import TARGET_TOKEN, Instances, Tokens
from purlieu_tools.replication.sentiment_evaluation import compute_mean_auc
from purlieu_tools.replication.word_vectors import WordVectors, embed_tokens

type Predictor = Callable[[Sequence[Tokens]], np.ndarray]
"""Returns probabilities of shape (instances, aspects, classes)."""

WINDOW_SIZE = 10
DISTANCE_BUCKET_EDGES = (2, 4)
# Candidates for the inverse regularisation strength.
SPARSE_C_VALUES = (0.03, 0.3, 3)
DENSE_C_VALUES = (0.001, 0.01, 0.1)


def fit_sparse_model(extract_features: Callable[[Tokens], list[str]], train: Instances, dev: Instances) -> Predictor:
    """Fit a classifier for each aspect on binary features."""
    vectorizer = CountVectorizer(analyzer=extract_features, binary=True, dtype=np.float64).fit(train.sentences)
    return _fit_aspect_models(vectorizer.transform, train, dev, SPARSE_C_VALUES)


def fit_dense_model(extract_features: Callable[[Tokens], np.ndarray], train: Instances, dev: Instances) -> Predictor:
    """Fit a classifier for each aspect on standardised real-valued features."""
    scaler = StandardScaler().fit([extract_features(tokens) for tokens in train.sentences])

    def vectorize_sentences(sentences: Sequence[Tokens]) -> np.ndarray:
        return scaler.transform([extract_features(tokens) for tokens in sentences])

    return _fit_aspect_models(vectorize_sentences, train, dev, DENSE_C_VALUES)


def extract_unigrams(tokens: Tokens) -> list[str]:
    return tokens


def extract_ngrams(tokens: Tokens) -> list[str]:
    """Return the unigrams and bigrams."""
    return [*tokens, *map(" ".join, pairwise(tokens))]


def extract_ngrams_and_tags(tokens: Tokens) -> list[str]:
    """Add part-of-speech features from TextBlob's tagger, which uses Brill's lexicon and needs no download."""
    return [*extract_ngrams(tokens), *(f"{token}/{tag}" for token, tag in parser.find_tags(tokens))]


def extract_left_right_ngrams(tokens: Tokens) -> list[str]:
    """Prefix the n-grams left of the target with "<", and those right of it with ">"."""
    left, right = _split_at_target(tokens)
    return [*(f"<{ngram}" for ngram in extract_ngrams(left)), *(f">{ngram}" for ngram in extract_ngrams(right))]


def extract_window_ngrams(tokens: Tokens) -> list[str]:
    """Return the n-grams within `WINDOW_SIZE` tokens of the target."""
    left, right = _split_at_target(tokens)
    return extract_ngrams([*left[-WINDOW_SIZE:], TARGET_TOKEN, *right[:WINDOW_SIZE]])


def extract_distance_features(tokens: Tokens) -> list[str]:
    """Suffix each token with the bucket of its distance from the target."""
    target_index = tokens.index(TARGET_TOKEN)
    return [
        f"{token}/{bisect_left(DISTANCE_BUCKET_EDGES, abs(index - target_index))}"
        for index, token in enumerate(tokens)
        if index != target_index
    ]


def sum_vectors(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    return embed_tokens(vectors, tokens).sum(axis=0)


def sum_left_right_vectors(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    """Concatenate the vector sums of the target's left and right contexts."""
    return np.concatenate([sum_vectors(vectors, context) for context in _split_at_target(tokens)])


def pool_left_right_vectors(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    """Concatenate the maximum, minimum, mean and standard deviation of each context's vectors."""
    matrices = [embed_tokens(vectors, context) for context in _split_at_target(tokens)]
    return np.concatenate([pool(matrix, axis=0) for matrix in matrices for pool in (np.max, np.min, np.mean, np.std)])


def _fit_aspect_models(
    vectorize: Callable[[Sequence[Tokens]], Any], train: Instances, dev: Instances, c_values: Sequence[float]
) -> Predictor:
    """Fit a class-weighted model for each aspect, with the one of `c_values` that has the best mean AUC on `dev`."""
    train_features, dev_features = vectorize(train.sentences), vectorize(dev.sentences)

    def fit_best_model(train_gold: np.ndarray, dev_gold: np.ndarray) -> LogisticRegression:
        candidates = (
            fit_logistic_regression(train_features, train_gold, alpha=1 / c_value, class_weight="balanced")
            for c_value in c_values
        )
        return max(candidates, key=lambda model: compute_mean_auc(dev_gold, model.predict_proba(dev_features)))

    models = list(map(fit_best_model, train.gold.T, dev.gold.T, strict=True))

    def predict_probabilities(sentences: Sequence[Tokens]) -> np.ndarray:
        features = vectorize(sentences)
        return np.stack([model.predict_proba(features) for model in models], axis=1)

    return predict_probabilities


def _split_at_target(tokens: Tokens) -> tuple[Tokens, Tokens]:
    target_index = tokens.index(TARGET_TOKEN)
    return tokens[:target_index], tokens[target_index + 1 :]
