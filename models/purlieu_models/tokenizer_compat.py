"""One interface to tokenizers 1.x, which serving uses, and 0.23, which transformers 5.27 requires for training."""

from collections.abc import Callable
from functools import partial
from typing import Any

import tokenizers


def compile_tokenizer(
    tokenizer: Any, max_length: int | None = None, encode_special_tokens: bool = False
) -> tuple[Callable[..., Any], Callable[[str], int | None]]:
    """Disable padding, truncate to `max_length` tokens if it is given, and return `encode` and `token_to_id`."""
    if hasattr(tokenizer, "compile"):
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(max_length) if max_length else None
        compiled = tokenizer.compile()
        return partial(compiled.encode, encode_special_tokens=encode_special_tokens), compiled.token_to_id
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if max_length:
        tokenizer.enable_truncation(max_length)
    tokenizer.encode_special_tokens = encode_special_tokens
    return tokenizer.encode, tokenizer.token_to_id
