from hashlib import blake2b

import pytest

from purlieu_knowledge.store.fingerprints import compute_content_hash

POST = "Moved to Penge last spring and the high street keeps getting better, with 3 new cafes."


@pytest.mark.parametrize(
    "duplicate", [POST.upper(), f"RT @someone: {POST} https://example.com/x", f"{POST[:-1]}!!! lol"]
)
def test_compute_content_hash_matches_near_duplicates(duplicate):
    assert compute_content_hash(duplicate) == compute_content_hash(POST) is not None


@pytest.mark.parametrize(
    ("word", "replacement"), [("Penge", "Bow"), ("better", "worse"), ("3", "4"), ("keeps", "never keeps")]
)
def test_compute_content_hash_differs_when_content_word_changes(word, replacement):
    assert compute_content_hash(POST.replace(word, replacement)) != compute_content_hash(POST)


def test_compute_content_hash_returns_none_for_short_text():
    assert compute_content_hash("Great location, would stay again.") is None


def test_compute_content_hash_matches_stored_format():
    content_words = b"moved to penge last spring high street keeps getting better with 3 new cafes"
    assert compute_content_hash(POST) == blake2b(content_words, digest_size=8).hexdigest()
