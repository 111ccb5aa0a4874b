"""Convert words to the chat model's input arrays. Training and inference share this module."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from purlieu_models.chat.labels import CASES, FEATURES, PLACEHOLDERS, InputWord
from purlieu_models.tokenizer_compat import compile_tokenizer

MAX_WINDOW_PIECES = 384
_MAX_WORD_PIECES = 4
SENTENCE_ENDS = frozenset((".", "?", "!", "[newline]"))
_FEATURE_INDICES = {feature: index for index, feature in enumerate(FEATURES)}


class EncodedWindow(NamedTuple):
    """Parallel lists with one element for each word piece, and the index of each word's first piece."""

    ids: list[int]
    features: list[int]
    cases: list[int]
    word_starts: list[int]


class WordEncoder:
    """Splits words into WordPiece ids. Each placeholder takes one of the vocabulary's unused ids."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._encode, self._token_to_id = compile_tokenizer(tokenizer)
        self._start_id, self._end_id = self._encode("").ids
        first_unused_id = self._token_to_id("[unused0]") or 0
        self.placeholder_ids = {text: piece_id for piece_id, text in enumerate(PLACEHOLDERS, first_unused_id)}
        self._split_word = lru_cache(maxsize=20_000)(self._split_uncached_word)

    def is_in_vocabulary(self, word: str) -> bool:
        """Return whether the lower-case `word` is common enough to be a single piece."""
        return self._token_to_id(word) is not None

    def encode_windows(self, words: Sequence[InputWord], context: str) -> list[EncodedWindow]:
        """Encode `words` as windows of bounded length, each prefixed with `context`, so that cost is linear.

        A window ends at a sentence boundary if its second half has one.
        """
        windows: list[EncodedWindow] = []
        start = 0
        while start < len(words) or not windows:
            end = self._find_window_end(words, start)
            windows.append(self._encode_window(words[start:end], context))
            start = end
        return windows

    def _find_window_end(self, words: Sequence[InputWord], start: int) -> int:
        piece_count, boundary = 0, None
        for index in range(start, len(words)):
            piece_count += len(self._split_word(words[index].text))
            if piece_count > MAX_WINDOW_PIECES:
                return boundary or index
            if words[index].text in SENTENCE_ENDS and piece_count > MAX_WINDOW_PIECES // 2:
                boundary = index + 1
        return len(words)

    def _encode_window(self, words: Sequence[InputWord], context: str) -> EncodedWindow:
        window = EncodedWindow([self._start_id, *self._split_word(f"[after_{context}]")], [0, 0], [0, 0], [])
        for word in words:
            pieces = self._split_word(word.text)
            window.word_starts.append(len(window.ids))
            window.ids.extend(pieces)
            window.features.extend([_FEATURE_INDICES[word.feature]] * len(pieces))
            window.cases.extend([CASES.index(word.case)] * len(pieces))
        window.ids.append(self._end_id)
        window.features.append(0)
        window.cases.append(0)
        return window

    def _split_uncached_word(self, text: str) -> tuple[int, ...]:
        if (placeholder_id := self.placeholder_ids.get(text)) is not None:
            return (placeholder_id,)
        pieces = self._encode(text, add_special_tokens=False).ids[:_MAX_WORD_PIECES]
        # The normaliser drops some characters altogether, and every word needs a piece to carry its tag.
        return tuple(pieces) or self._split_word("*")
