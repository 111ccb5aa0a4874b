import datetime
from collections import Counter

import pytest

from purlieu_knowledge.build.preprocessing import DocumentPreprocessor
from purlieu_knowledge.store.hashing import KeyedHasher
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.tombstones import MarkerFactory
from purlieu_knowledge.values.documents import Document

LONG_TEXT = "Ashby has quiet streets, two parks and a good market on Saturdays."
HASHER = KeyedHasher(bytes(range(32)))


# Release 7f3f184 computed these values, and existing stores contain such values. Never update them.
@pytest.mark.parametrize(
    ("document", "expected_author_hash", "release_fingerprint"),
    [
        (Document("1", LONG_TEXT, author="Ann", has_global_author=True), "91ee3e81dc5a2770", -4803805937776023269),
        (Document("1", LONG_TEXT), "eab0c1d6466151da", -4803805937776023269),
        (Document("1", "Very safe.", author="Ann", has_global_author=True), "91ee3e81dc5a2770", -1763843415693550930),
        (Document("1", "Very safe.", date=datetime.date(2024, 1, 5)), "eab0c1d6466151da", -1484591752320620710),
        (Document("1", "Très sûr.", author="Zoë", has_global_author=True), "7fe5c49113c1e0a1", 1536950165361298067),
    ],
)
def test_prepare_batches_matches_stored_format(town, document, expected_author_hash, release_fingerprint):
    [[prepared]] = DocumentPreprocessor(Store.open(town), HASHER, "forum").prepare_batches([document], Counter())
    assert prepared.document.author == expected_author_hash
    markers = MarkerFactory(HASHER, "forum").compute_text_markers(prepared.document, prepared.fingerprint)
    assert HASHER.compute_marker(release_fingerprint) in markers
