"""Bulk reads of sentences, mentions and opinions, for profiles, trends and indexing."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from sys import intern
from typing import Any, NamedTuple

from sqlalchemy import Row, func, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.store.schema import documents, embeddings, mentions, opinions, sentences, sources
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect, AuthorRole, Polarity

_FETCH_BATCH_SIZE = 1000
_MENTIONS_WITH_DOCUMENTS = mentions.join(sentences).join(documents)
_OPINION_COLUMNS = (opinions.c.aspect, opinions.c.polarity, opinions.c.confidence)
# One row per mention and opinion. The columns before `_OPINION_COLUMNS` are in the field order of `SentenceRecord`.
_SENTENCE_QUERY = select(
    mentions.c.area,
    mentions.c.sentence,
    mentions.c.named,
    sentences.c.text,
    sentences.c.quotable,
    documents.c.author,
    documents.c.voice,
    documents.c.date,
    documents.c.source,
    sources.c.news,
    sources.c.version.is_(None),
    *_OPINION_COLUMNS,
).select_from(
    _MENTIONS_WITH_DOCUMENTS.join(sources).outerjoin(
        opinions, (mentions.c.sentence == opinions.c.sentence) & (mentions.c.area == opinions.c.area)
    )
)


@dataclass(frozen=True, slots=True)
class OpinionRecord:
    """A stored opinion, with the text of its sentence and the provenance of its document."""

    area: str
    aspect: Aspect
    is_positive: bool
    confidence: float
    author: str
    source: str
    author_role: AuthorRole
    year: int | None
    text: str


@dataclass(frozen=True, slots=True)
class MentionRecord:
    """A sentence that is about an area. `start` is its character offset in the document."""

    sentence_id: int
    document_id: int
    start: int
    text: str
    author: str
    source: str


class SentenceRecord(NamedTuple):
    """A sentence about `area`, with its provenance and its opinions on that area."""

    area: str
    sentence_id: int
    named: bool
    """Whether the sentence contains the area's name."""
    text: str
    quotable: bool
    author: str
    author_role: AuthorRole
    date: datetime.date
    """None for an undated document, which `stream_dated_sentences` never yields."""
    source: str
    news: bool
    is_ingested: bool
    """Whether the source was ingested, and is not an entry of sources.yml."""
    opinions: tuple[tuple[Aspect, Polarity], ...]
    confidences: tuple[float, ...]
    """The confidence of each item of `opinions`."""


def stream_opinions(store: Store, areas: Collection[str] = ()) -> Iterator[OpinionRecord]:
    """Yield the opinions on `areas`, or on all areas if it is empty, ordered by author."""
    query = (
        select(
            opinions.c.area,
            opinions.c.aspect,
            opinions.c.polarity == "positive",
            opinions.c.confidence,
            documents.c.author,
            documents.c.source,
            documents.c.voice,
            documents.c.date,
            sentences.c.text,
        )
        .select_from(opinions.join(sentences).join(documents))
        .order_by(documents.c.author, *opinions.primary_key)
    )
    if areas:
        query = query.where(opinions.c.area.in_(areas))
    with store.engine.connect() as connection:
        result = connection.execution_options(stream_results=True).execute(query)
        for rows in result.partitions(_FETCH_BATCH_SIZE):
            for area, aspect, is_positive, confidence, author, source, author_role, date, text in rows:
                yield OpinionRecord(
                    area=area,
                    aspect=aspect,
                    is_positive=is_positive,
                    confidence=confidence,
                    author=author,
                    source=source,
                    author_role=author_role,
                    year=date.year if date else None,
                    text=text,
                )


def stream_dated_sentences(store: Store, area: str | None = None) -> Iterator[SentenceRecord]:
    """Yield the dated sentences about `area`, or about all areas if it is None, ordered by area and id.

    Hosts' sentences are excluded, because a listing's date is when it was downloaded and not when it was written.
    """
    is_dated = documents.c.date.is_not(None) & (documents.c.voice != "host")
    query = _SENTENCE_QUERY.where(is_dated).order_by(mentions.c.area, mentions.c.sentence)
    if area:
        query = query.where(mentions.c.area == area)
    return _group_sentence_rows(store.stream_rows(query))


def stream_area_sentences(store: Store, area: str) -> Iterator[SentenceRecord]:
    """Yield every sentence about `area`, ordered by id."""
    query = _SENTENCE_QUERY.where(mentions.c.area == area).order_by(mentions.c.sentence)
    return _group_sentence_rows(store.stream_rows(query))


def stream_sentence_range(connection: Connection, first_id: int, last_id: int) -> Iterator[SentenceRecord]:
    """Yield the sentences with ids from `first_id` to `last_id` inclusive, once per area."""
    query = _SENTENCE_QUERY.where(mentions.c.sentence.between(first_id, last_id)).order_by(*mentions.primary_key)
    return _group_sentence_rows(connection.execute(query))


def _group_sentence_rows(rows: Iterable[Row[*tuple[Any, ...]]]) -> Iterator[SentenceRecord]:
    """Merge the consecutive rows of `_SENTENCE_QUERY` that belong to one mention."""
    split_index = -len(_OPINION_COLUMNS)
    for sentence_values, group in groupby(map(tuple, rows), key=lambda row: row[:split_index]):
        # The outer join gives NULL opinion columns for a sentence without opinions.
        opinion_values = sorted(row[split_index:] for row in group if row[split_index] is not None)
        labels = tuple((aspect, polarity) for aspect, polarity, _ in opinion_values)
        confidences = tuple(confidence for _, _, confidence in opinion_values)
        yield SentenceRecord._make((*sentence_values, labels, confidences))


def load_area_sentences(store: Store, area: str) -> Iterator[tuple[str, str, str]]:
    """Return the source, author and text of each sentence about `area`."""
    query = select(documents.c.source, documents.c.author, sentences.c.text).select_from(_MENTIONS_WITH_DOCUMENTS)
    return store.fetch_rows(query.where(mentions.c.area == area))


def count_authors_by_source(store: Store, areas: Collection[str]) -> dict[str, int]:
    """Count the distinct authors in each source who mention any of `areas`."""
    query = (
        select(documents.c.source, func.count(documents.c.author.distinct()))
        .select_from(_MENTIONS_WITH_DOCUMENTS)
        .where(mentions.c.area.in_(areas))
        .group_by(documents.c.source)
    )
    return dict(sorted(store.fetch_rows(query)))


def load_mentions_by_area(store: Store, embedded: bool = False) -> dict[str, list[MentionRecord]]:
    """Return the mentions of each area. With `embedded`, return only those whose sentence has an embedding."""
    area_table = embeddings if embedded else mentions
    query = (
        select(
            area_table.c.area,
            sentences.c.id,
            sentences.c.document,
            sentences.c.start,
            sentences.c.text,
            documents.c.author,
            documents.c.source,
        )
        .select_from(area_table.join(sentences).join(documents))
        # Sentence ids depend on the order of extraction, so they would not give a reproducible order.
        .order_by(documents.c.key, sentences.c.start, documents.c.source, area_table.c.area)
    )
    mentions_by_area = defaultdict(list)
    for area, sentence_id, document_id, start, text, author, source in store.stream_rows(query):
        # Strings repeat across rows, and without interning the copies would take most of the memory.
        mention = MentionRecord(
            sentence_id=sentence_id,
            document_id=document_id,
            start=start,
            text=intern(text),
            author=intern(author),
            source=intern(source),
        )
        mentions_by_area[area].append(mention)
    return dict(mentions_by_area)


def load_embedded_texts_by_aspect(store: Store) -> dict[Aspect, set[str]]:
    """Return, for each aspect, the texts of the embedded sentences that have an opinion on it."""
    query = (
        select(opinions.c.aspect, sentences.c.text)
        .join_from(opinions, sentences)
        .where(opinions.c.sentence.in_(select(embeddings.c.sentence)))
    )
    texts_by_aspect = defaultdict(set)
    for aspect, text in store.stream_rows(query):
        texts_by_aspect[aspect].add(text)
    return dict(texts_by_aspect)


def compute_text_checksum(store: Store, up_to: int | None = None) -> list[int]:
    """Return a checksum that changes if a sentence or opinion is removed.

    Args:
        store: The store to read.
        up_to: The highest sentence id to include. The default is the highest that is stored.

    Returns:
        That id, the count and total length of the sentences, and the count and total aspect length of the opinions.
    """
    with store.engine.connect() as connection:
        if up_to is None:
            up_to = connection.scalar(select(func.max(sentences.c.id))) or 0
        sentence_query = select(func.count(), func.sum(func.length(sentences.c.text))).where(sentences.c.id <= up_to)
        opinion_query = select(func.count(), func.sum(func.length(opinions.c.aspect))).where(
            opinions.c.sentence <= up_to
        )
        totals = (*connection.execute(sentence_query).one(), *connection.execute(opinion_query).one())
    return [up_to, *(int(total or 0) for total in totals)]
