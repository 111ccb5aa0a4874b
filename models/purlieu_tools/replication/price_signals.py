"""Sentiment time series from posts: positive and negative counts, and SO-PMI word orientation (Vu et al.)."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from purlieu_knowledge.extraction.normalization import normalize_text
from purlieu_knowledge.text import tokenize_lowercase

SIGNAL_NAMES = ["positive", "negative", "orientation"]
_WINDOW_WORDS = 10
_MIN_COOCCURRENCE_COUNT = 2


class SeedWords(NamedTuple):
    """The seeds of SO-PMI. The paper uses one pair with web search; a small corpus needs several of each."""

    bullish: Collection[str]
    bearish: Collection[str]


def detect_emoticon_sentiment(text: str) -> int:
    """Return 1 if `text` has only positive emoticons, -1 if it has only negative ones, and otherwise 0."""
    normalized_text = normalize_text(text)
    return ("(happily)" in normalized_text) - ("(sadly)" in normalized_text)


def compute_word_orientations(texts: Iterable[str], seeds: SeedWords) -> dict[str, float]:
    """Return the SO-PMI (equation 8, with add-one smoothing) of each word that co-occurs with a seed."""
    tokenized_texts = [tokenize_lowercase(text) for text in set(texts)]
    bullish_counts, bullish_text_count = _count_cooccurrences(tokenized_texts, seeds.bullish)
    bearish_counts, bearish_text_count = _count_cooccurrences(tokenized_texts, seeds.bearish)
    orientations = {}
    for word, count in (bullish_counts + bearish_counts).items():
        if count >= _MIN_COOCCURRENCE_COUNT and word not in ENGLISH_STOP_WORDS:
            numerator = (bullish_counts[word] + 1) * (bearish_text_count + 1)
            denominator = (bearish_counts[word] + 1) * (bullish_text_count + 1)
            orientations[word] = math.log2(numerator / denominator)
    return orientations


def _count_cooccurrences(tokenized_texts: Iterable[Sequence[str]], seeds: Collection[str]) -> tuple[Counter[str], int]:
    """Count the texts in which each word is within `_WINDOW_WORDS` of a seed, and the texts that have a seed."""
    word_counts = Counter[str]()
    text_count = 0
    for words in tokenized_texts:
        windows = [
            words[max(index - _WINDOW_WORDS, 0) : index + _WINDOW_WORDS + 1]
            for index, word in enumerate(words)
            if word in seeds
        ]
        if windows:
            text_count += 1
            word_counts.update({word for window in windows for word in window})
    return word_counts, text_count


def aggregate_signals(posts: pd.DataFrame, orientations: Mapping[str, float]) -> pd.DataFrame:
    """Return the `SIGNAL_NAMES` for each asset and period that has a post.

    They are the numbers of positive and negative posts, and the mean orientation of the words in `orientations`.
    """
    word_scores = posts.text.map(
        lambda text: [orientations[word] for word in tokenize_lowercase(text) if word in orientations]
    )
    post_signals = pd.DataFrame(
        {
            "positive": posts.sentiment > 0,
            "negative": posts.sentiment < 0,
            "orientation_sum": word_scores.map(sum),
            "word_count": word_scores.map(len),
        }
    )
    totals = post_signals.groupby([posts.asset, posts.period]).sum()
    return totals.assign(orientation=totals.orientation_sum / totals.word_count.clip(lower=1))[SIGNAL_NAMES]
