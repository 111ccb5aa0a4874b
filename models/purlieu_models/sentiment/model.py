"""Inference with the sentiment model: int8 ONNX on one thread, without torch."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import batched
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from purlieu_models.encoder import load_onnx_session
from purlieu_models.sentiment.calibration import load_calibrations
from purlieu_models.sentiment.labels import CONVENTIONS, Convention, Finding, Passage
from purlieu_models.sentiment.tokenization import (
    PassageTokenizer,
    TokenizedPassage,
    build_network_inputs,
    split_by_passage,
)

BUNDLED_MODEL_DIRECTORY = Path(__file__).with_name("weights")
NETWORK_FILENAME = "model.onnx"
TOKENIZER_FILENAME = "tokenizer.json"
CALIBRATION_FILENAME = "calibration.json"
# The activations of a larger batch don't fit in the CPU cache.
_MAX_BATCH_TOKENS = 256
_NO_OPINION_LOGITS = (0, -30, -30)


class SentimentModel:
    """Scores every place and aspect of a passage in one forward pass. Scores are independent of the batch."""

    def __init__(self, model_directory: Path) -> None:
        """Load the model, or raise `FileNotFoundError` if `model_directory` lacks one of its three files."""
        for filename in (NETWORK_FILENAME, TOKENIZER_FILENAME, CALIBRATION_FILENAME):
            if not (model_directory / filename).is_file():
                raise FileNotFoundError(
                    f"{model_directory} has no {filename}. "
                    "Set PURLIEU_SENTIMENT_MODEL to a model directory, or unset it."
                )
        self._session = load_onnx_session(model_directory / NETWORK_FILENAME)
        self._tokenize = PassageTokenizer(Tokenizer.from_file(str(model_directory / TOKENIZER_FILENAME)))
        self._calibrations = load_calibrations(model_directory / CALIBRATION_FILENAME)
        # `analyse --masked --scores` scores a sentence under each convention in turn, and one pass computes both.
        self._run_batch = lru_cache(maxsize=1)(self._run_network)

    def score(self, passages: Sequence[Passage]) -> list[np.ndarray]:
        """Return, for each of `passages`, calibrated probabilities of shape (1 + places, aspects, classes)."""
        return [
            self._calibrations[passage.convention].compute_probabilities(logits)
            for passage, logits in zip(passages, self.compute_logits(passages), strict=True)
        ]

    def findings(self, row: np.ndarray, convention: Convention = "quote") -> list[Finding]:
        """Return the opinions above the threshold of `convention` in `row`, which is one place's output of `score`."""
        return self._calibrations[convention].decode_findings(row)

    def compute_logits(self, passages: Sequence[Passage]) -> list[np.ndarray]:
        """Return, for each of `passages`, uncalibrated logits of shape (1 + places, aspects, classes)."""
        tokenized_passages = [self._tokenize(passage) for passage in passages]
        outputs_by_index: dict[int, np.ndarray] = {}
        for indices in _batch_by_length(tokenized_passages):
            batch = tuple(tokenized_passages[index] for index in indices)
            rows = self._run_batch(batch).copy()
            outputs_by_index.update(zip(indices, split_by_passage(rows, batch), strict=True))

        results = []
        for index, passage in enumerate(passages):
            logits = outputs_by_index[index][:, CONVENTIONS.index(passage.convention)]
            # A place whose mentions were all truncated gets no opinion.
            for row, positions in enumerate(tokenized_passages[index].mention_positions, start=1):
                if not positions:
                    logits[row] = _NO_OPINION_LOGITS
            results.append(logits)
        return results

    def _run_network(self, batch: tuple[TokenizedPassage, ...]) -> np.ndarray:
        return self._session.run(None, build_network_inputs(batch))[0]


def _batch_by_length(passages: Sequence[TokenizedPassage]) -> Iterator[tuple[int, ...]]:
    """Yield batches of indices into `passages`. A batch has a single token count, so it needs no padding or mask."""
    indices_by_length = defaultdict(list)
    for index, passage in enumerate(passages):
        indices_by_length[len(passage.ids)].append(index)
    for length, indices in indices_by_length.items():
        yield from batched(indices, max(1, _MAX_BATCH_TOKENS // length), strict=False)


def get_model_directory() -> Path:
    """Return the directory in `PURLIEU_SENTIMENT_MODEL`, or else the bundled model's."""
    return Path(os.environ.get("PURLIEU_SENTIMENT_MODEL") or BUNDLED_MODEL_DIRECTORY).expanduser()


@cache
def sentiment_model() -> SentimentModel:
    """Return the process-wide model, loaded from `get_model_directory()`."""
    return SentimentModel(get_model_directory())
