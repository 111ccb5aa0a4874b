"""Bag-of-words and spatial features of areas (Saeidi 2017, sections 3.3.3, 3.3.4 and 3.4)."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy import stats
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from purlieu_knowledge.text import lemmatize_text

_MIN_TERM_COUNT = 5
_MIN_AREAS_PER_TERM = 3
_MAX_VOCABULARY_SIZE = 8000
_CONTEXT_SENTENCE_COUNT = 2
_SENTENCE_BOUNDARY = re.compile(r"(?<=[.!?])\s+|(?<=[a-z][.!?])(?=[A-Z])|\n+")

type Weighting = Literal["tf-idf", "binary", "pmi"]


@dataclass(frozen=True)
class TermCounts:
    """A corpus as one bag of terms for each area.

    Attributes:
        terms: The vocabulary.
        counts: A row for each area and a column for each term.
        text_counts: The number of texts about each area.
    """

    terms: np.ndarray
    counts: csr_matrix
    text_counts: np.ndarray


@dataclass(frozen=True)
class TermFeatures:
    """Weighted term counts, with a row for each area and a column for each of `terms`."""

    terms: np.ndarray
    values: np.ndarray

    def select_rows(self, rows: np.ndarray) -> TermFeatures:
        return TermFeatures(self.terms, self.values[rows])


def extract_context_window(text: str, start: int, end: int) -> str:
    """Return the sentence `text[start:end]` with up to two sentences on each side."""
    before = _SENTENCE_BOUNDARY.split(text[:start].rstrip())[-_CONTEXT_SENTENCE_COUNT:]
    after = _SENTENCE_BOUNDARY.split(text[end:].lstrip(), maxsplit=_CONTEXT_SENTENCE_COUNT)[:_CONTEXT_SENTENCE_COUNT]
    return " ".join(filter(None, (*before, text[start:end], *after)))


def count_terms(texts_by_area: Iterable[Sequence[str]], include_bigrams: bool = False) -> TermCounts:
    """Count the lemmas in each area's texts, excluding stop words and rare terms."""
    bags, text_counts = [], []
    for texts in texts_by_area:
        bag = Counter[str]()
        for text in texts:
            lemmas = [lemma for lemma in lemmatize_text(text) if len(lemma) > 1 and lemma not in ENGLISH_STOP_WORDS]
            bag.update(lemmas)
            if include_bigrams:
                bag.update(map(" ".join, pairwise(lemmas)))
        bags.append(bag)
        text_counts.append(len(texts))
    vectorizer = DictVectorizer(dtype=np.float32)
    counts = vectorizer.fit_transform(bags)
    # This filter only saves memory, and leaks nothing: `weight_terms` applies it again to the training rows alone.
    columns = np.flatnonzero(counts.sum(axis=0) >= _MIN_TERM_COUNT)
    return TermCounts(np.array(vectorizer.feature_names_, object)[columns], counts[:, columns], np.array(text_counts))


def weight_terms(corpus: TermCounts, weighting: Weighting, train_rows: np.ndarray) -> TermFeatures:
    """Return features for every area, with the vocabulary and weights fitted on `train_rows` only."""
    train_counts = corpus.counts[train_rows]
    term_totals = np.asarray(train_counts.sum(axis=0)).ravel()
    area_frequencies = train_counts.getnnz(axis=0)
    columns = np.argsort(-area_frequencies, kind="stable")[:_MAX_VOCABULARY_SIZE]
    columns = columns[(term_totals[columns] >= _MIN_TERM_COUNT) & (area_frequencies[columns] >= _MIN_AREAS_PER_TERM)]
    counts = corpus.counts[:, columns].toarray()
    if weighting == "binary":
        values = np.sign(counts)
    elif weighting == "tf-idf":
        # Equation 3.15 as printed divides by the idf. This uses the standard product.
        idf = np.log((1 + len(train_rows)) / area_frequencies[columns])
        values = counts / counts.sum(axis=1, keepdims=True).clip(1) * idf
    else:
        # Equation 3.17 is minus infinity for an unused term, so this uses positive PMI.
        expected = np.outer(corpus.text_counts.clip(1), term_totals[columns]) / corpus.text_counts[train_rows].sum()
        values = np.log((counts / expected).clip(1))
    return TermFeatures(corpus.terms[columns], values.astype(float))


def normalize_rows(values: np.ndarray) -> np.ndarray:
    """Scale each row to unit L2 norm."""
    return values / np.linalg.norm(values, axis=1, keepdims=True).clip(1e-12)


def compute_rbf_features(distances_km: np.ndarray, variance: float = 2.0) -> np.ndarray:
    """Apply a Gaussian kernel to `distances_km`. This is equation 3.8, whose printed form omits the minus sign."""
    return np.exp(-(distances_km**2) / (2 * variance))


def find_correlated_terms(features: TermFeatures, target: np.ndarray, max_p_value: float) -> list[tuple[str, float]]:
    """Return each term whose Bonferroni-adjusted p-value is below `max_p_value`, with its r, in descending order.

    For a `target` of 0s and 1s, Pearson's r is the point-biserial correlation.
    """
    centered_values = features.values - features.values.mean(axis=0)
    centered_target = target - target.mean()
    norms = np.linalg.norm(centered_values, axis=0) * np.linalg.norm(centered_target)
    correlations = centered_target @ centered_values / norms.clip(1e-12)

    degrees_of_freedom = len(target) - 2
    t_statistics = np.abs(correlations) * np.sqrt(degrees_of_freedom / (1 - correlations**2).clip(1e-12))
    adjusted_p_values = 2 * stats.t.sf(t_statistics, degrees_of_freedom) * len(correlations)
    return [
        (features.terms[column], float(correlations[column]))
        for column in np.argsort(-correlations)
        if adjusted_p_values[column] < max_p_value
    ]


def format_top_terms(term_correlations: Sequence[tuple[str, float]]) -> str:
    """Format the positive correlations among the first five results of `find_correlated_terms`."""
    return ", ".join(f"{term} {correlation:.2f}" for term, correlation in term_correlations[:5] if correlation > 0)
