"""Insertion, deletion and de-duplication of documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.engine import Connection, Row

from purlieu_knowledge.store.schema import documents, extraction_queue, sources
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document

PROMOTED_PRIORITY = -1
"""The extraction priority of a promoted duplicate. It is lower than any other, so it is extracted first."""


@dataclass(frozen=True)
class PreparedDocument:
    """A validated document whose author is a keyed hash, and the fingerprint that it shares with its duplicates."""

    document: Document
    fingerprint: int
    public_id: str
    unrepaired: PreparedDocument | None = field(default=None, compare=False)
    """The document with its mojibake, if it had any. An earlier version may have stored and deleted that text."""

    @property
    def deduplication_key(self) -> tuple[int, str | None, str | None]:
        """The same text is not a duplicate if it has another geotag, or replies to another thread."""
        return self.fingerprint, self.document.area, self.document.title


def upsert_source(connection: Connection, name: str, *, title: str, is_news: bool, version: str | None = None) -> None:
    """Insert or update the source `name`. A `version` of None leaves the stored version unchanged."""
    values = {"title": title, "news": is_news}
    if version is not None:
        values["version"] = version
    if not connection.execute(sources.update().where(sources.c.name == name).values(values)).rowcount:
        connection.execute(sources.insert().values(name=name, **values))


def count_documents_by_source(store: Store) -> Sequence[Row]:
    """Return the name, title and document count of each source, sorted by name."""
    document_count = select(func.count()).where(documents.c.source == sources.c.name).scalar_subquery()
    return store.fetch_rows(select(sources.c.name, sources.c.title, document_count).order_by(sources.c.name)).all()


def load_documents_by_key(connection: Connection, source: str, keys: Collection[str]) -> dict[str, PreparedDocument]:
    rows = connection.execute(select(documents).where(documents.c.source == source, documents.c.key.in_(keys)))
    return {row.key: PreparedDocument(row_to_document(row), row.fingerprint, row.public_id) for row in rows}


def insert_documents(connection: Connection, source: str, batch: Sequence[PreparedDocument]) -> dict[str, int]:
    """Insert `batch`, whose keys must be unused in `source`, and flag each copy of an earlier document as a duplicate.

    Returns:
        The id of each document that is not a duplicate, by key.
    """
    query = select(documents.c.fingerprint, documents.c.area, documents.c.title).where(
        documents.c.fingerprint.in_([prepared.fingerprint for prepared in batch]), ~documents.c.duplicate
    )
    deduplication_keys = {tuple(row) for row in connection.execute(query)}
    rows = []
    for prepared in batch:
        is_duplicate = prepared.deduplication_key in deduplication_keys
        deduplication_keys.add(prepared.deduplication_key)
        rows.append(_document_to_row(prepared, source, is_duplicate=is_duplicate))
    connection.execute(documents.insert(), rows)

    original_keys = [row["key"] for row in rows if not row["duplicate"]]
    id_query = select(documents.c.key, documents.c.id).where(documents.c.source == source)
    return dict(connection.execute(id_query.where(documents.c.key.in_(original_keys))).all())


def delete_documents(connection: Connection, source: str, keys: Collection[str]) -> None:
    """Delete these documents and their sentences. Call `promote_duplicates` before the transaction ends."""
    if keys:
        connection.execute(documents.delete().where(documents.c.source == source, documents.c.key.in_(keys)))


def promote_duplicates(connection: Connection) -> None:
    """Make the oldest duplicate of each deleted document an original, and queue it for extraction."""
    originals = documents.alias()
    original = select(originals.c.id).where(
        originals.c.fingerprint == documents.c.fingerprint,
        originals.c.area.is_not_distinct_from(documents.c.area),
        originals.c.title.is_not_distinct_from(documents.c.title),
        ~originals.c.duplicate,
    )
    query = (
        select(func.min(documents.c.id))
        .where(documents.c.duplicate, ~original.exists())
        .group_by(documents.c.fingerprint, documents.c.area, documents.c.title)
    )
    for document_id in connection.scalars(query).all():
        connection.execute(documents.update().where(documents.c.id == document_id).values(duplicate=False))
        connection.execute(extraction_queue.insert().values(document=document_id, turn=PROMOTED_PRIORITY))


def row_to_document(row: Row[*tuple[Any, ...]]) -> Document:
    """Convert a row that has the columns of the `documents` table."""
    return Document(
        key=row.key,
        text=row.text,
        author_role=row.voice,
        author=row.author,
        date=row.date,
        url=row.url,
        area=row.area,
        title=row.title,
    )


def _document_to_row(prepared: PreparedDocument, source: str, *, is_duplicate: bool) -> dict[str, Any]:
    document = prepared.document
    return {
        "source": source,
        "key": document.key,
        "author": document.author,
        "voice": document.author_role,
        "date": document.date,
        "url": document.url,
        "area": document.area,
        "title": document.title,
        "text": document.text,
        "fingerprint": prepared.fingerprint,
        "public_id": prepared.public_id,
        "duplicate": is_duplicate,
    }
