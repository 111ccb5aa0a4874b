"""Train every baseline of the thesis's table 6.2, and two of them again on augmented data (section 6.7)."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random

import joblib

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication import sentiment_logistic as logistic
from purlieu_tools.replication.sentiment_data import Instances
from purlieu_tools.replication.sentiment_evaluation import EvaluationSuite, Predictions
from purlieu_tools.replication.sentiment_logistic import Predictor, fit_dense_model, fit_sparse_model
from purlieu_tools.replication.sentiment_lstm import fit_lstm
from purlieu_tools.replication.sentiment_report import NGRAM_MODEL, SEQUENCE_MODEL
from purlieu_tools.replication.word_vectors import WordVectors, iter_city_texts, learn_vectors
from purlieu_tools.training.augmentation import (
    AUTOMATIC_AUGMENTATIONS,
    augment_examples,
    drop_fragment,
    insert_fragment,
    swap_adjective,
)
from purlieu_tools.training.examples import Example
from purlieu_tools.training.sentihood import load_sentihood

logger = logging.getLogger(__name__)

type Trainer = Callable[[Instances, Instances], Predictor]
"""Fits a model, given the training and dev instances."""

# Part of every cache key. Increment it when the word vectors or a trainer change.
_CACHE_VERSION = 2


@dataclass
class BaselineRunner:
    """Trains the baselines, caching the word vectors and predictions so that an interrupted run resumes."""

    workspace: Workspace
    suite: EvaluationSuite
    cache_directory: Path

    def run_baselines(self) -> dict[str, Predictions]:
        """Return the predictions of every baseline, trained on SentiHood's training set."""
        return {name: self._train_and_predict(name, self._train_examples) for name in self._trainers}

    def run_augmented_baselines(self) -> dict[str, Predictions]:
        """Return the predictions of the n-gram and sequence models, trained with each set of augmentations."""
        train = Instances.from_examples(self._train_examples)
        predictor = fit_sparse_model(logistic.extract_ngrams, train, self.suite.instances["dev"])
        augmented_sets = generate_augmented_sets(self._train_examples, predictor)
        return {
            f"{model_name} + {set_name}": self._train_and_predict(model_name, self._train_examples + examples)
            for model_name in (NGRAM_MODEL, SEQUENCE_MODEL)
            for set_name, examples in augmented_sets.items()
        }

    @cached_property
    def _train_examples(self) -> list[Example]:
        return load_sentihood(self.workspace, "train")

    @cached_property
    def _trainers(self) -> dict[str, Trainer]:
        def compute_vectors() -> WordVectors:
            train_sentences = Instances.from_examples(self._train_examples).sentences
            return learn_vectors([*iter_city_texts(self.workspace), *train_sentences])

        return build_trainers(self._load_or_compute("word vectors", None, compute_vectors))

    def _train_and_predict(self, model_name: str, train_examples: list[Example]) -> Predictions:
        train = Instances.from_examples(train_examples)
        evaluation_sets = self.suite.instances

        def compute_predictions() -> Predictions:
            predictor = self._trainers[model_name](train, evaluation_sets["dev"])
            return {name: predictor(instances.sentences) for name, instances in evaluation_sets.items()}

        inputs = [(instances.sentences, instances.gold.tolist()) for instances in (train, *evaluation_sets.values())]
        return self._load_or_compute(model_name, inputs, compute_predictions)

    def _load_or_compute[T](self, name: str, inputs: object, compute: Callable[[], T]) -> T:
        """Return the result of `compute`, cached on disk under `name` and the `repr` of `inputs`."""
        cache_key = hashlib.sha256(repr((_CACHE_VERSION, name, inputs)).encode()).hexdigest()[:16]
        path = self.cache_directory / f"{cache_key}.joblib"
        if not path.exists():
            logger.info("Training: %s", name)
            self.cache_directory.mkdir(parents=True, exist_ok=True)
            temporary_path = path.with_suffix(".partial")
            joblib.dump(compute(), temporary_path)
            temporary_path.replace(path)
        return joblib.load(path)


def build_trainers(vectors: WordVectors) -> dict[str, Trainer]:
    """Return the trainer for each row of table 6.2."""
    return {
        "logistic, unigrams": partial(fit_sparse_model, logistic.extract_unigrams),
        "logistic, n-grams": partial(fit_sparse_model, logistic.extract_ngrams),
        NGRAM_MODEL: partial(fit_sparse_model, logistic.extract_ngrams_and_tags),
        "logistic, left/right": partial(fit_sparse_model, logistic.extract_left_right_ngrams),
        "logistic, window of 10": partial(fit_sparse_model, logistic.extract_window_ngrams),
        "logistic, distance buckets": partial(fit_sparse_model, logistic.extract_distance_features),
        "embeddings, sum": partial(fit_dense_model, partial(logistic.sum_vectors, vectors)),
        "embeddings, left/right sum": partial(fit_dense_model, partial(logistic.sum_left_right_vectors, vectors)),
        "embeddings, left/right pooling": partial(fit_dense_model, partial(logistic.pool_left_right_vectors, vectors)),
        "LSTM": partial(fit_lstm, "forward", vectors),
        SEQUENCE_MODEL: partial(fit_lstm, "target", vectors),
        "biLSTM, final state": partial(fit_lstm, "final", vectors),
    }


def generate_augmented_sets(examples: Sequence[Example], predictor: Predictor) -> dict[str, list[Example]]:
    """Generate the thesis's three augmented sets and a sample of their union, each no larger than `examples`.

    `predictor` replaces the thesis's human check that a sentence keeps its labels after a clause is dropped.
    """
    rng = Random(0)
    count = len(examples)
    lengthened = augment_examples(examples, count // 2, rng, [insert_fragment])
    augmented_sets = {
        "automatic": augment_examples(examples, count, rng, AUTOMATIC_AUGMENTATIONS),
        "fragments": lengthened + _shorten_examples(examples, predictor, rng)[: count // 2],
        "adjectives": augment_examples(examples, count, rng, [swap_adjective]),
    }
    combined = [example for augmented in augmented_sets.values() for example in augmented]
    return augmented_sets | {"all three": rng.sample(combined, min(count, len(combined)))}


def _shorten_examples(examples: Sequence[Example], predictor: Predictor, rng: Random) -> list[Example]:
    """Drop a clause from each example, and keep those for which `predictor` returns the original labels."""
    shortened_examples = []
    for example in examples:
        if passage := drop_fragment(example.passage, rng):
            shortened = replace(example, passage=passage)
            instances = Instances.from_examples([shortened])
            if (predictor(instances.sentences).argmax(2) == instances.gold).all():
                shortened_examples.append(shortened)
    return shortened_examples
