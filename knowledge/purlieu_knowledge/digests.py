"""SHA-256 digests of values and files, used as version keys."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

_READ_BLOCK_BYTES = 2**20


def compute_digest(values: object, files: Iterable[Path] = ()) -> str:
    """Return the hex digest of `repr(values)` followed by the contents of `files`.

    Pass only built-in types in `values`: the `repr` of a dataclass changes when a field is renamed.

    Raises:
        FileNotFoundError: If one of `files` does not exist.
    """
    return compute_text_digest(repr(values), files)


def compute_text_digest(text: str, files: Iterable[Path] = ()) -> str:
    """Return the hex digest of `text` followed by the contents of `files`."""
    hasher = hashlib.sha256(text.encode())
    for path in files:
        with path.open("rb") as file:
            while block := file.read(_READ_BLOCK_BYTES):
                hasher.update(block)
    return hasher.hexdigest()
