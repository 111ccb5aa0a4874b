"""Inference with the privacy tagger: int8 ONNX on one thread, without torch."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from tokenizers import Tokenizer

from purlieu_models.encoder import load_onnx_session
from purlieu_models.privacy.tokenization import CasedTokenizer

PRIVACY_MODEL_DIRECTORY = Path(__file__).with_name("weights")
NETWORK_FILENAME = "model.onnx"
TOKENIZER_FILENAME = "tokenizer.json"
LETTER_CASES_INPUT = "letter_cases"
AREA_PLACEHOLDER = "Croydon"
"""Replaces each known area's name in the input, because an unfamiliar place name resembles a surname."""

# Longer text is scored in overlapping windows. Truncation would leave its end unscreened.
_WINDOW_TOKENS = 56
_WINDOW_OVERLAP_TOKENS = 16


class PrivacyScores(NamedTuple):
    """For each label, the highest probability over the tokens of a text."""

    private: float
    """The text identifies a private person or a home, or accuses someone who could be identified."""
    prejudiced: float
    """The text disparages an ethnic, national or religious group without naming it."""


class PrivacyTagger:
    """Tags each token of a text with the labels of `PrivacyScores`."""

    def __init__(self, model_directory: Path) -> None:
        self._session = load_onnx_session(model_directory / NETWORK_FILENAME)
        self._tokenizer = CasedTokenizer(Tokenizer.from_file(str(model_directory / TOKENIZER_FILENAME)))

    def score_text(self, text: str) -> PrivacyScores:
        tokens = self._tokenizer.split_text(text)
        window_logits = []
        for start in range(0, max(1, len(tokens) - _WINDOW_OVERLAP_TOKENS), _WINDOW_TOKENS - _WINDOW_OVERLAP_TOKENS):
            window = np.array([self._tokenizer.add_special_tokens(tokens[start : start + _WINDOW_TOKENS])])
            [logits] = self._session.run(None, {"ids": window[..., 0], LETTER_CASES_INPUT: window[..., 1]})[0]
            window_logits.append(logits.max(axis=0))
        return PrivacyScores(*expit(np.max(window_logits, axis=0)).tolist())


@cache
def get_privacy_tagger() -> PrivacyTagger:
    """Return the process-wide tagger, with the bundled weights."""
    return PrivacyTagger(PRIVACY_MODEL_DIRECTORY)
