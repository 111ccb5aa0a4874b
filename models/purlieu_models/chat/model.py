"""Run the chat model, an int8 ONNX encoder with a linear head on every word piece."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from purlieu_models.chat.encoding import SENTENCE_ENDS, WordEncoder
from purlieu_models.chat.labels import INTENTS, OUTPUT_SIZES, InputWord
from purlieu_models.encoder import load_onnx_session

BUNDLED_MODEL_DIRECTORY = Path(__file__).with_name("weights")
NETWORK_FILENAME = "model.onnx"
TOKENIZER_FILENAME = "tokenizer.json"
_MAX_SHORT_WORDS = 40
_MIN_SENTENCE_WORDS = 6
_OUTPUT_OFFSETS = np.cumsum(OUTPUT_SIZES)[:-1]


@dataclass(frozen=True)
class ChatPrediction:
    """The model's probabilities for one message."""

    intents: dict[str, float]
    tags: np.ndarray
    """Shape (words, `TAGS`)."""
    aspects: np.ndarray
    """Shape (words, `ASPECTS`). A row is meaningful only where the word has one of `STANCE_TAGS`."""


def compute_softmax(logits: np.ndarray) -> np.ndarray:
    """Normalise `logits` along the last axis."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


class ChatModel:
    """Predicts a message's intent and each word's tag."""

    def __init__(self, network_path: Path) -> None:
        self._session = load_onnx_session(network_path)

    def predict(self, words: Sequence[InputWord], context: str) -> ChatPrediction:
        """Predict the labels of `words`, given `context`, one of `CONTEXTS`.

        Every piece votes on the intent, weighted by a learned salience. That is how the sentences of a long message
        that ask outweigh those that give background, whichever window they are in.
        """
        prediction = self._predict_passage(words, context)
        if len(words) <= _MAX_SHORT_WORDS:
            return prediction
        # In a long message, the model overlooks requests that it finds in the sentence alone.
        ends = [index for index, word in enumerate(words, 1) if word.text in SENTENCE_ENDS]
        bounds = [0]
        for end in ends:
            if end - bounds[-1] >= _MIN_SENTENCE_WORDS and end < len(words):
                bounds.append(end)
        sentences = [self._predict_passage(words[start:end], context) for start, end in pairwise((*bounds, len(words)))]
        return ChatPrediction(
            prediction.intents,
            tags=(prediction.tags + np.concatenate([sentence.tags for sentence in sentences])) / 2,
            aspects=(prediction.aspects + np.concatenate([sentence.aspects for sentence in sentences])) / 2,
        )

    def _predict_passage(self, words: Sequence[InputWord], context: str) -> ChatPrediction:
        piece_logits, word_logits = [], []
        for window in get_word_encoder().encode_windows(words, context):
            inputs = {"ids": window.ids, "features": window.features, "cases": window.cases}
            [[logits]] = self._session.run(None, {name: np.array([values]) for name, values in inputs.items()})
            piece_logits.append(logits)
            word_logits.append(logits[window.word_starts])
        tags, aspects, _, _ = np.split(np.concatenate(word_logits), _OUTPUT_OFFSETS, axis=1)
        _, _, votes, salience = np.split(np.concatenate(piece_logits), _OUTPUT_OFFSETS, axis=1)
        intents = compute_softmax(compute_softmax(salience[:, 0]) @ votes)
        return ChatPrediction(
            intents=dict(zip(INTENTS, intents.tolist(), strict=True)),
            tags=compute_softmax(tags),
            aspects=compute_softmax(aspects),
        )


@cache
def get_word_encoder() -> WordEncoder:
    """Return the encoder for BERT's uncased vocabulary, which the chat model must use."""
    return WordEncoder(Tokenizer.from_file(str(BUNDLED_MODEL_DIRECTORY / TOKENIZER_FILENAME)))


@cache
def get_chat_model() -> ChatModel:
    """Return the process's one chat model."""
    return ChatModel(BUNDLED_MODEL_DIRECTORY / NETWORK_FILENAME)
