"""Tokenise text for an uncased encoder, and keep each word's letter case as a separate feature."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from purlieu_models.tokenizer_compat import compile_tokenizer

_WORD_OR_SYMBOL = re.compile(r"[^\W_]+|\S")
_MAX_CACHED_WORDS = 20_000


class LetterCase(IntEnum):
    """The case of a word. Stored format: the values index the model's case embedding."""

    UNINFORMATIVE = 0
    """A symbol, a number, or any word of a text that is all in one case."""
    LOWER = 1
    TITLE = 2
    UPPER = 3


class Token(NamedTuple):
    """A word piece. `word_start` is the offset of its word in the normalised text."""

    id: int
    letter_case: LetterCase
    word_start: int


class CasedTokenizer:
    """Splits text into word pieces, between the encoder's start and end tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        encode, _ = compile_tokenizer(tokenizer, encode_special_tokens=True)
        self._start_token, self._end_token = (Token(id_, LetterCase.UNINFORMATIVE, -1) for id_ in encode("").ids)
        self._encode_word = lru_cache(_MAX_CACHED_WORDS)(lambda word: encode(word).ids[1:-1])

    def split_text(self, text: str) -> list[Token]:
        """Return the word pieces of `text`, without the start and end tokens."""
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
        has_mixed_case = not (text.islower() or text.isupper())
        tokens = []
        for word in _WORD_OR_SYMBOL.finditer(text):
            letter_case = _get_letter_case(word[0]) if has_mixed_case else LetterCase.UNINFORMATIVE
            tokens += [Token(token_id, letter_case, word.start()) for token_id in self._encode_word(word[0])]
        return tokens

    def add_special_tokens(self, tokens: Sequence[Token]) -> list[Token]:
        return [self._start_token, *tokens, self._end_token]


def _get_letter_case(word: str) -> LetterCase:
    if word[0].isupper():
        return LetterCase.UPPER if word.isupper() and len(word) > 1 else LetterCase.TITLE
    return LetterCase.LOWER if word[0].islower() else LetterCase.UNINFORMATIVE
