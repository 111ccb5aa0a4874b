"""Classify a message by the examples in the project's nlu_data/, so that users can add intents without torch.

The chat model knows only the bundled intents. This classifier, a logistic regression over word n-grams, decides for
any other, and has a say when the message is close to an example or the chat model is unsure.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from purlieu_models.chat.model import compute_softmax

_FILENAME = "project_intents.json"
_L2_PENALTY = 0.05
_MAX_PREFIX_LENGTH = 5


@dataclass(frozen=True)
class ProjectIntentClassifier:
    """A label is an intent, or "intent/aspect" for an example with `metadata: {aspect: ...}`."""

    labels: list[str]
    weights: dict[str, list[float]]
    """For each n-gram, its weight for each label."""
    memorized: dict[str, str]
    """The label of each example, by its words."""

    @classmethod
    def fit(cls, examples: Sequence[Sequence[str]], labels: Sequence[str]) -> ProjectIntentClassifier:
        """Fit to `examples`, each a list of words in which names and amounts are placeholders."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        from purlieu_models.logistic import fit_logistic_regression

        vectorizer = TfidfVectorizer(analyzer=_extract_features, binary=True, use_idf=False)
        model = fit_logistic_regression(
            vectorizer.fit_transform(examples), labels, _L2_PENALTY, class_weight="balanced"
        )
        # With two classes, scikit-learn stores only the second one's weights.
        coefficients = model.coef_ if len(model.classes_) > 2 else np.vstack([0 * model.coef_, model.coef_])
        weights = dict(zip(vectorizer.get_feature_names_out(), coefficients.T.round(3).tolist(), strict=True))
        memorized = {_join_words(words): label for words, label in zip(examples, labels, strict=True)}
        return cls(model.classes_.tolist(), weights, memorized)

    @classmethod
    def load(cls, directory: Path) -> ProjectIntentClassifier:
        return cls(**json.loads((directory / _FILENAME).read_bytes()))

    def save(self, directory: Path) -> None:
        (directory / _FILENAME).write_text(json.dumps(vars(self)))

    def predict(self, words: Sequence[str]) -> tuple[str, float]:
        """Return the likeliest label of `words`, and its probability, which is 1 for an example itself."""
        if label := self.memorized.get(_join_words(words)):
            return label, 1.0
        features = _extract_features(words)
        rows = [self.weights[feature] for feature in features if feature in self.weights]
        if not rows:
            return self.labels[0], 0.0
        probabilities = compute_softmax(np.sum(rows, axis=0) / np.sqrt(len(features)))
        return self.labels[probabilities.argmax()], float(probabilities.max())


def _join_words(words: Sequence[str]) -> str:
    return " ".join(word for word in words if word not in ".,?!")


def _extract_features(words: Sequence[str]) -> list[str]:
    words = _join_words(words).split()
    prefixes = (f"{word[:_MAX_PREFIX_LENGTH]}-" for word in words if word.isalpha() and len(word) > _MAX_PREFIX_LENGTH)
    return sorted({*words, *prefixes, *map(" ".join, pairwise(words))})
