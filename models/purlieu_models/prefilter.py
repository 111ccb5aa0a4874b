"""A linear classifier that rejects sentences with no opinion on an area.

It runs on every sentence of a corpus, so inference is only dictionary lookups and a sum.
"""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from math import inf, sqrt
from pathlib import Path

PREFILTER_WEIGHTS_PATH = Path(__file__).with_name("prefilter_weights.json.gz")
PLACE_TOKEN = "anyplace"
"""The token that replaces every area name."""
_MAX_SHORT_DOCUMENT_SENTENCES = 3
_LONG_DOCUMENT_MARGIN = 1.5


def extract_ngrams(words: Sequence[str]) -> set[str]:
    """Return the unigrams and bigrams of `words`."""
    return {*words, *map(" ".join, pairwise(words))}


@dataclass(frozen=True)
class PrefilterModel:
    """Logistic regression over L2-normalised binary n-gram features."""

    weights: dict[str, float]
    threshold: float

    def score_sentence(self, words: Sequence[str]) -> float:
        """Return the logit of a sentence's `words`, without the intercept."""
        ngrams = extract_ngrams(words)
        # Set order varies between processes. Rounding makes the floating-point sum independent of it.
        total_weight = round(sum(map(self.weights.get, ngrams, repeat(0.0))), 6)
        return total_weight / sqrt(len(ngrams) or 1)

    def select_sentences(self, sentences: Sequence[Sequence[str]]) -> list[bool]:
        """Return whether each of one document's tokenised `sentences` passes.

        A sentence with `PLACE_TOKEN` always passes, since those are rare. In a long document, all but the
        highest-scoring sentence must exceed `threshold` by a margin, because an author counts once per aspect and
        long reviews are repetitive.
        """
        scores = [inf if PLACE_TOKEN in words else self.score_sentence(words) for words in sentences]
        min_score = self.threshold
        if len(scores) > _MAX_SHORT_DOCUMENT_SENTENCES:
            min_score = min(self.threshold + _LONG_DOCUMENT_MARGIN, max(self.threshold, *scores))
        return [score >= min_score for score in scores]

    def save(self, path: Path) -> None:
        """Write gzipped JSON to `path`. Equal models give identical bytes."""
        parameters = {"weights": self.weights, "threshold": self.threshold}
        path.write_bytes(gzip.compress(json.dumps(parameters, sort_keys=True).encode(), mtime=0))


@cache
def get_prefilter_model() -> PrefilterModel:
    """Return the process-wide model, with the bundled weights."""
    parameters = json.loads(gzip.decompress(PREFILTER_WEIGHTS_PATH.read_bytes()))
    return PrefilterModel(weights=parameters["weights"], threshold=parameters["threshold"])
