"""The full-text index: its tokens, its passage ids and its incremental update.

A passage's tokens are its words, plus one tag for each filter that it matches. They are computed here and not by the
database, so that SQLite and PostgreSQL return the same results. A change to tokens or ids requires incrementing
`QUOTE_INDEX_VERSION`.
"""

import hashlib
import re
import unicodedata
from base64 import b32encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import batched
from typing import Any, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.store.metadata import SEARCH_INDEX_CHECKPOINT
from purlieu_knowledge.store.opinions import SentenceRecord, stream_sentence_range
from purlieu_knowledge.store.schema import passages, sentences
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text import lemmatize_word
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Aspect, AuthorRole, Polarity

_SENTENCE_BATCH_SIZE = 10_000
# A statement can have 32,766 parameters in SQLite, and 65,535 in PostgreSQL.
_MAX_IDS_PER_STATEMENT = 10_000
_MAX_WORD_LENGTH = 64
_MAX_DECADE = 210

# A passage id is 11 bits of quality bucket, 31 bits of sentence id and 20 bits of area index.
_MAX_QUALITY_SCORE = 7
_BUCKETS_PER_SCORE_POINT = 256
_MAX_BUCKET = 2**11 - 1
_SENTENCE_ID_BITS = 31
_AREA_INDEX_BITS = 20

_WORD_PATTERN = re.compile(r"[^\W_]+")
_COMBINING_MARK_PATTERN = re.compile("[\u0300-\u036f]")


class IndexedPassage(NamedTuple):
    """A quotable sentence about one area. `tokens` is space-separated."""

    id: int
    sentence_id: int
    area: str
    tokens: str


def build_word_tokens(text: str) -> list[str]:
    """Return the words of `text` without case, accents or plural endings.

    A stemmer would conflate too much, such as "parking" and "parks".
    """
    if text.isascii():
        normalized = text.lower()
    else:
        normalized = _COMBINING_MARK_PATTERN.sub("", unicodedata.normalize("NFD", text.casefold()))
    return [lemmatize_word(word[:_MAX_WORD_LENGTH]) for word in dict.fromkeys(_WORD_PATTERN.findall(normalized))]


def build_passage_tags(
    places: Iterable[str],
    author_role: AuthorRole,
    source: str,
    year: int | None,
    opinions: Iterable[tuple[Aspect, Polarity]],
) -> list[str]:
    """Return the tag of every filter that a passage with these attributes matches."""
    tags = [_encode_tag("place", place) for place in places]
    tags += [_encode_tag("voice", author_role), _encode_tag("source", source)]
    if year:
        tags += [_encode_tag("year", year), _encode_tag("decade", year // 10)]
    for aspect, polarity in opinions:
        tags += [_encode_tag("opinion", aspect, polarity), _encode_tag("opinion", aspect, None)]
        # The polarity of a descriptive aspect is neither approval nor criticism.
        if aspect not in DESCRIPTIVE_ASPECTS:
            tags.append(_encode_tag("opinion", None, polarity))
    return tags


def build_filter_tags(
    place: str | None,
    author_role: AuthorRole | None,
    since: int | None,
    aspect: Aspect | None,
    polarity: Polarity | None,
    sources: Sequence[str],
) -> list[list[str]]:
    """Return one group of tags per filter that is set. A matching passage has at least one tag from every group."""
    tag_groups = []
    if place:
        tag_groups.append([_encode_tag("place", place)])
    if author_role:
        tag_groups.append([_encode_tag("voice", author_role)])
    if sources:
        tag_groups.append([_encode_tag("source", source) for source in sources])
    if since:
        next_decade = since // 10 + 1
        year_tags = [_encode_tag("year", year) for year in range(since, next_decade * 10)]
        decade_tags = [_encode_tag("decade", decade) for decade in range(next_decade, _MAX_DECADE + 1)]
        tag_groups.append(year_tags + decade_tags)
    if aspect or polarity:
        tag_groups.append([_encode_tag("opinion", aspect, polarity)])
    return tag_groups


@lru_cache(maxsize=10_000)
def _encode_tag(*components: object) -> str:
    """Hash `components` into a token. The underscore prefix cannot occur in a word token."""
    digest = hashlib.blake2b(repr(components).encode(), digest_size=5).digest()
    return "_" + b32encode(digest).decode().lower()


def compute_passage_id(quality_score: float, sentence_id: int, area_index: int) -> int:
    """Return an id that is lower for a higher `quality_score`. It is independent of all other passages."""
    bucket = round((_MAX_QUALITY_SCORE - quality_score) * _BUCKETS_PER_SCORE_POINT)
    bucket = min(max(bucket, 0), _MAX_BUCKET)
    return (bucket << _SENTENCE_ID_BITS | sentence_id) << _AREA_INDEX_BITS | area_index


def get_last_sentence_id(store: Store) -> int:
    """Return the highest sentence id, or 0 if there are no sentences."""
    return store.fetch_scalar(select(func.max(sentences.c.id))) or 0


def update_passages(
    store: Store,
    build_passages: Callable[[Iterator[SentenceRecord]], Iterable[IndexedPassage]],
    version: str,
    last_sentence_id: int,
) -> None:
    """Index the sentences from the stored checkpoint up to `last_sentence_id`, one transaction per batch.

    Args:
        store: The store to update.
        build_passages: Converts a batch of sentences to the passages to index.
        version: The version key of `build_passages`. If it differs from the checkpoint's, all sentences are indexed.
        last_sentence_id: The highest sentence id to index.
    """
    indexed_version, last_indexed_id = store.get_metadata(SEARCH_INDEX_CHECKPOINT)
    start_id = last_indexed_id + 1 if indexed_version == version else 1
    batch_starts = range(start_id, last_sentence_id + 1, _SENTENCE_BATCH_SIZE)
    for first_id in batch_starts:
        last_id = min(first_id + _SENTENCE_BATCH_SIZE - 1, last_sentence_id)
        with store.begin_write() as connection:
            expected = set(build_passages(stream_sentence_range(connection, first_id, last_id)))
            stored = _load_passages(connection, first_id, last_id)
            for stale_ids in batched(
                (passage.id for passage in stored - expected), _MAX_IDS_PER_STATEMENT, strict=False
            ):
                connection.execute(passages.delete().where(passages.c.id.in_(stale_ids)))
            if new_rows := [_passage_to_row(passage) for passage in sorted(expected - stored)]:
                store.dialect.insert_passages(connection, new_rows)
            if last_id == last_sentence_id and len(batch_starts) > 1:
                store.dialect.optimize_search_index(connection)
            store.set_metadata(SEARCH_INDEX_CHECKPOINT, (version, last_id), connection)


def _load_passages(connection: Connection, first_sentence_id: int, last_sentence_id: int) -> set[IndexedPassage]:
    query = select(passages.c.id, passages.c.sentence, passages.c.area, passages.c.tokens).where(
        passages.c.sentence.between(first_sentence_id, last_sentence_id)
    )
    return set(map(IndexedPassage._make, connection.execute(query)))


def _passage_to_row(passage: IndexedPassage) -> dict[str, Any]:
    return {"id": passage.id, "sentence": passage.sentence_id, "area": passage.area, "tokens": passage.tokens}
