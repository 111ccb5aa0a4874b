"""Convert passages to the network's inputs. Training and inference share this module, to avoid skew between them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from purlieu_models.sentiment.labels import Passage, Span
from purlieu_models.tokenizer_compat import compile_tokenizer

MAX_TOKENS = 256
MAX_DISTANCE = 16
"""A token's signed distance from a mention is clipped to this, and then shifted by it to give a non-negative code."""
MENTION_CODE = MAX_DISTANCE
"""The distance code of the mention itself."""
UNANCHORED_CODE = 2 * MAX_DISTANCE + 1
"""The distance code of the tokens in a row with no mention, such as the implicit target's."""
_PADDING_ID = -1
_GUEST_REVIEW_MARKER = "hotel"
_MASK_TOKENS = ("[MASK]", "<mask>")


@dataclass(frozen=True)
class TokenizedPassage:
    """A passage with each mention replaced by one place token, so that the name can't bias the prediction."""

    ids: tuple[int, ...]
    mention_positions: tuple[tuple[int, ...], ...]
    """For each place, the indices of its tokens in `ids`. Empty if they were all truncated at `MAX_TOKENS`."""

    def compute_distance_codes(self, width: int) -> np.ndarray:
        """Return, with shape (1 + places, `width`), the code of each token's distance to the row's nearest mention."""
        token_indices = np.arange(width)
        codes = np.full((1 + len(self.mention_positions), width), UNANCHORED_CODE)
        for row, positions in enumerate([(), *self.mention_positions]):
            if positions:
                offsets = token_indices[:, None] - positions
                nearest_offsets = offsets[token_indices, np.abs(offsets).argmin(axis=1)]
                codes[row] = nearest_offsets.clip(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
            else:
                # The start token substitutes for the missing mention.
                codes[row, 0] = MENTION_CODE
        return codes


class PassageTokenizer:
    """Tokenises passages with a pretrained encoder's tokenizer, using its mask token as the place token."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        # A literal "[MASK]" in the input must be tokenised as text, not as a place token.
        self._encode, token_to_id = compile_tokenizer(tokenizer, encode_special_tokens=True)
        self._start_id, self._end_id = self._encode("").ids
        [self.place_token_id] = [token_id for token_id in map(token_to_id, _MASK_TOKENS) if token_id is not None]

    def __call__(self, passage: Passage) -> TokenizedPassage:
        token_ids = [self._start_id]
        if passage.is_guest_review:
            token_ids += self._encode_segment(_GUEST_REVIEW_MARKER)
        positions_by_span: dict[Span, int] = {}
        cursor = 0
        for start, end in sorted({span for spans in passage.places for span in spans}):
            token_ids += self._encode_segment(passage.text[cursor:start])
            positions_by_span[start, end] = len(token_ids)
            token_ids.append(self.place_token_id)
            cursor = max(cursor, end)
        # SentiHood's sentences have no final full stop, so it is removed from every input.
        token_ids += self._encode_segment(passage.text[cursor:].rstrip(". \n"))

        max_length = MAX_TOKENS - 1
        mention_positions = tuple(
            tuple(positions_by_span[span] for span in spans if positions_by_span[span] < max_length)
            for spans in passage.places
        )
        return TokenizedPassage((*token_ids[:max_length], self._end_id), mention_positions)

    def _encode_segment(self, text: str) -> list[int]:
        # JSON input can contain an unpaired surrogate, which the tokenizer rejects.
        text = text.encode(errors="ignore").decode()
        return self._encode(text.rstrip(), add_special_tokens=False).ids


def build_network_inputs(batch: Sequence[TokenizedPassage]) -> dict[str, np.ndarray]:
    """Return the network's inputs for `batch`, which has one output row per place and per implicit target.

    Returns:
        `ids`, of shape (passages, tokens) and padded with -1; `owners`, the passage index of each row; and
        `distances`, the distance codes of shape (rows, tokens).
    """
    width = max(len(passage.ids) for passage in batch)
    return {
        "ids": np.array([passage.ids + (_PADDING_ID,) * (width - len(passage.ids)) for passage in batch], np.int64),
        "owners": np.repeat(np.arange(len(batch), dtype=np.int64), _count_rows(batch)),
        "distances": np.concatenate([passage.compute_distance_codes(width) for passage in batch], dtype=np.int64),
    }


def split_by_passage(rows: np.ndarray, batch: Sequence[TokenizedPassage]) -> list[np.ndarray]:
    """Split the network's output `rows` into one array for each passage of `batch`."""
    return np.split(rows, np.cumsum(_count_rows(batch[:-1]), dtype=int))


def _count_rows(batch: Sequence[TokenizedPassage]) -> list[int]:
    return [1 + len(passage.mention_positions) for passage in batch]
