"""Fingerprints, which identify the copies of a text.

Stored format: stores identify duplicates and deleted documents by these values. If one changes, deleted text can be
ingested again. That is why the normalisation here is not shared with `purlieu_knowledge.text`.
"""

import re
from hashlib import blake2b
from itertools import filterfalse
from string import punctuation

from purlieu_knowledge.values.documents import Document

_MIN_CONTENT_WORDS = 8
_MIN_UNIQUE_TEXT_WORDS = 30
"""Two people do not write the same text of this length independently."""
_URL = re.compile(r"https?://\S+|www\.\S+")
_HANDLE = re.compile(r"(?<!\w)(?:@|/?u/)\w+")
_STOP_WORDS = frozenset(b"a an the and rt via edit so very really just quite pretty lol please is are it its".split())
_PUNCTUATION_TO_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def hash_to_integer(text: str, key: bytes = b"") -> int:
    """Return a signed 64-bit hash of `text`."""
    return int.from_bytes(blake2b(text.encode(), key=key, digest_size=8).digest(), "big", signed=True)


def compute_content_hash(text: str) -> str | None:
    """Hash `text`, ignoring case, punctuation, handles, URLs and stop words.

    Returns:
        16 hexadecimal digits, or None if fewer than 8 words remain.
    """
    if "/" in text or "@" in text:
        text = _HANDLE.sub("", _URL.sub("", text))
    normalized = text.lower().replace("’", "").encode(errors="replace").translate(_PUNCTUATION_TO_SPACES, b"'")
    content_words = list(filterfalse(_STOP_WORDS.__contains__, normalized.split()))
    if len(content_words) < _MIN_CONTENT_WORDS:
        return None
    return blake2b(b" ".join(content_words), digest_size=8).hexdigest()


def is_repost(text: str) -> bool:
    return text.startswith("RT @")


def compute_fingerprint(document: Document, name_hash: str | None) -> int:
    """Return the fingerprint that `document` shares with its copies, in any source.

    People who agree can use the same sentence, so a short text is a copy only if it has the same author or, without
    an author, the same key and date.

    Args:
        document: The document. Its `author` is ignored.
        name_hash: The unscoped hash of the author's name, or None for an anonymous document.
    """
    content_hash = compute_content_hash(document.text)
    if content_hash and (is_repost(document.text) or len(document.text.split()) >= _MIN_UNIQUE_TEXT_WORDS):
        return hash_to_integer(content_hash)
    writer = name_hash or f"{document.key} {document.date}"
    return hash_to_integer(f"{writer} {content_hash or document.text}")
