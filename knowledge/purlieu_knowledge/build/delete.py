"""`purlieu forget`: permanent deletion of text.

Only tombstones remain, so that a later build or ingest skips the text. They are committed with the deletion, and the
erasure of derived data follows. Repeating a deletion is not an error, and completes an interrupted erasure.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from sqlalchemy import ColumnElement, bindparam, false, or_, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.build.ingest_jobs import normalize_source_name
from purlieu_knowledge.build.loading import extract_promoted_documents
from purlieu_knowledge.build.publish import run_full_publish
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import load_sources
from purlieu_knowledge.sources.downloads import Pin
from purlieu_knowledge.store.documents import promote_duplicates, row_to_document
from purlieu_knowledge.store.extractions import update_progress
from purlieu_knowledge.store.fingerprints import compute_content_hash
from purlieu_knowledge.store.hashing import KeyedHasher, load_hasher
from purlieu_knowledge.store.metadata import VACUUM_PENDING
from purlieu_knowledge.store.schema import documents, sources, tombstones
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.tombstones import (
    MarkerFactory,
    TombstoneKind,
    has_tombstones,
    insert_tombstones,
    is_source_deleted,
    set_source_deleted,
    strip_key_suffix,
)
from purlieu_knowledge.workspace import Workspace

_FILE_EXTENSION_PATTERN = re.compile(
    r"\.(?:csv|tsv|txt|xls[xm]|jsonl?|ndjson|parquet|rds)?(?:\.?(?:gz|bz2|xz|zst|zip))?$", re.IGNORECASE
)


class SourceNotFoundError(PurlieuError):
    """No source has the given name."""


class AmbiguousSourceError(PurlieuError):
    """Several sources were ingested from files with the given name."""


class DocumentNotFoundError(PurlieuError):
    """No document has the given id."""


class AmbiguousDocumentError(PurlieuError):
    """Several sources have a document with the given key."""


def delete_source(workspace: Workspace, name: str) -> int:
    """Delete a source and all data derived from it, and return the number of documents deleted.

    `name` is the source's name, or the name of the file that it was ingested from. A text that another source also
    has stays in that source.

    Raises:
        SourceNotFoundError: If `name` matches no stored or deleted source.
        AmbiguousSourceError: If it matches several.
    """
    city = City.open(workspace)
    store = Store.open(workspace)
    with store.create_lock("publishing"), store.begin_write() as connection:
        hasher = load_hasher(store, connection)
        source = _resolve_source_name(city, store, connection, name)
        source_id = hasher.compute_source_id(source)
        insert_tombstones(connection, "source", _generate_source_markers(connection, hasher, source))
        _delete_downloads(city, store, [source])
        deleted_count = _delete_documents(store, connection, documents.c.source == source, "source", source_id)
        if deleted_count:
            # A deleted source with no tombstone of its own is taken to be the origin of the unattributed ones.
            insert_tombstones(connection, "source", [(0, source_id)])
        connection.execute(sources.delete().where(sources.c.name == source))
        set_source_deleted(store, connection, source, is_deleted=True)
    _erase_derived_data(city, store)
    return deleted_count


def delete_document(workspace: Workspace, document_id: str) -> int:
    """Delete a document with all its versions and copies, and return the number of documents deleted.

    `document_id` is a public id, "source:key", or a key that is unique across sources.

    Raises:
        DocumentNotFoundError: If `document_id` matches no stored or deleted document.
        AmbiguousDocumentError: If it matches several.
    """
    city = City.open(workspace)
    store = Store.open(workspace)
    with store.create_lock("publishing"), store.begin_write() as connection:
        hasher = load_hasher(store, connection)
        public_id = _resolve_public_id(connection, hasher, document_id)
        condition = _select_versions_and_copies(connection, hasher, public_id)
        rows = connection.execute(select(documents).where(condition)).all()
        for row in rows:
            markers, document = MarkerFactory(hasher, row.source), row_to_document(row)
            text_markers = markers.compute_text_markers(document, row.fingerprint)
            insert_tombstones(connection, "document", [(marker, public_id) for marker in text_markers])
            insert_tombstones(connection, "version", [(markers.compute_key_marker(document), public_id)])
        superseded_query = select(tombstones.c.marker).where(
            tombstones.c.kind == "superseded", tombstones.c.origin.in_([public_id, *(row.public_id for row in rows)])
        )
        superseded_markers = connection.scalars(superseded_query).all()
        insert_tombstones(connection, "version", [(marker, public_id) for marker in superseded_markers])
        _delete_downloads(city, store, {row.source for row in rows})
        is_deleted = documents.c.id.in_([row.id for row in rows])
        deleted_count = _delete_documents(store, connection, is_deleted, "document", public_id)
    _erase_derived_data(city, store)
    return deleted_count


def undo_document_deletion(workspace: Workspace, document_id: str) -> None:
    """Remove the tombstones of `delete_document`, so that the next build or ingest loads the document again.

    Raises:
        DocumentNotFoundError: If `document_id` matches no stored or deleted document.
    """
    store = Store.open(workspace)
    with store.begin_write() as connection:
        public_id = _resolve_public_id(connection, load_hasher(store, connection), document_id)
        connection.execute(tombstones.delete().where(tombstones.c.origin == public_id))
        # An empty version makes the next build compare each source in sources.yml with its files.
        connection.execute(sources.update().where(sources.c.version.is_not(None)).values(version=""))


def _resolve_source_name(city: City, store: Store, connection: Connection, name: str) -> str:
    paths_by_source = dict(connection.execute(select(sources.c.name, sources.c.path)).all())
    source_names = {*paths_by_source, *load_sources(city)}
    if name not in source_names:
        namesakes = {
            source: path for source, path in paths_by_source.items() if path and Path(path).name == Path(name).name
        }
        matches = [source for source, path in namesakes.items() if path == str(Path(name).resolve())] or list(namesakes)
        if len(matches) > 1:
            raise AmbiguousSourceError(f"Several sources come from a file called {name}. Pass {' or '.join(matches)}.")
        if len(namesakes) > 1:
            return matches[0]
    stem = _FILE_EXTENSION_PATTERN.sub("", name)
    for candidate in (name, normalize_source_name(name), normalize_source_name(stem)):
        if candidate in source_names or is_source_deleted(store, candidate, connection):
            return candidate
    available = ", ".join(sorted(source_names)) or "none"
    raise SourceNotFoundError(f"There is no source called {name} (found: {available}).")


def _resolve_public_id(connection: Connection, hasher: KeyedHasher, document_id: str) -> str:
    def is_known(public_id: str) -> bool:
        query = select(documents.c.id).where(documents.c.public_id == public_id)
        return bool(connection.scalar(query)) or has_tombstones(connection, public_id)

    source, _, key = document_id.partition(":")
    for public_id in (document_id, *(hasher.compute_public_id(name, key) for name in (source, source.lower()))):
        if is_known(public_id):
            return public_id
    source_names = connection.scalars(select(sources.c.name).order_by(sources.c.name)).all()
    matching_sources = [name for name in source_names if is_known(hasher.compute_public_id(name, document_id))]
    if not matching_sources:
        raise DocumentNotFoundError(f"There is no document {document_id}. Pass a quote's `document`, or source:key.")
    if len(matching_sources) > 1:
        full_ids = " or ".join(f"{name}:{document_id}" for name in matching_sources)
        raise AmbiguousDocumentError(f"Several documents have the key {document_id}. Pass {full_ids}.")
    return hasher.compute_public_id(matching_sources[0], document_id)


def _select_versions_and_copies(connection: Connection, hasher: KeyedHasher, public_id: str) -> ColumnElement[bool]:
    """Return a condition for the rows that share the key of document `public_id`, and for their copies."""
    target = connection.execute(select(documents).where(documents.c.public_id == public_id)).first()
    if not target:
        return false()
    key = strip_key_suffix(target.key)
    query = select(documents).where(
        documents.c.source == target.source, documents.c.key.startswith(key, autoescape=True)
    )
    conditions = []
    for row in connection.execute(query):
        if strip_key_suffix(row.key) != key:
            continue
        conditions.append(documents.c.fingerprint == row.fingerprint)
        is_anonymous = MarkerFactory(hasher, row.source).is_anonymous(row_to_document(row))
        if is_anonymous and (row.date or compute_content_hash(row.text)):
            # The same row under another key, in a renumbered export that was ingested as another source.
            is_same_row = (documents.c.text == row.text) & (documents.c.date == row.date)
            conditions.append((documents.c.source != row.source) & is_same_row)
    return or_(*conditions)


def _generate_source_markers(connection: Connection, hasher: KeyedHasher, source: str) -> Iterator[tuple[int, str]]:
    """Yield the tombstones of the documents of `source` that have no copy in another source."""
    copies = documents.alias()
    copy = select(copies.c.id).where(copies.c.fingerprint == documents.c.fingerprint, copies.c.source != source)
    markers, source_id = MarkerFactory(hasher, source), hasher.compute_source_id(source)
    for row in connection.execute(select(documents).where(documents.c.source == source, ~copy.exists())):
        # Matching by area would block the "Not safe" of every later survey.
        for marker in markers.compute_text_markers(row_to_document(row), row.fingerprint, by_area=False):
            yield marker, source_id


def _delete_documents(
    store: Store, connection: Connection, condition: ColumnElement[bool], kind: TombstoneKind, origin: str
) -> int:
    """Delete the documents that match `condition` and the titles copied from them, and return the document count."""
    markers = MarkerFactory(load_hasher(store, connection), source="")
    deleted_titles = _clear_reply_titles(connection, condition)
    insert_tombstones(connection, kind, [(markers.compute_title_marker(title), origin) for title in deleted_titles])
    deleted_count = connection.execute(documents.delete().where(condition)).rowcount
    promote_duplicates(connection)
    # If this process is killed before the vacuum, these flags make the next build, ingest or deletion run it.
    store.set_metadata(VACUUM_PENDING, True, connection)
    store.mark_unpublished(connection)
    return deleted_count


def _clear_reply_titles(connection: Connection, condition: ColumnElement[bool]) -> set[str]:
    """Clear each title, in any source, that copies the first line of a document matching `condition`. Return them."""
    is_remaining_reply = documents.c.title.is_not(None) & ~condition
    titles = set(connection.scalars(select(documents.c.title).where(is_remaining_reply).distinct()))
    if not titles:
        return set()
    deleted_texts = connection.scalars(select(documents.c.text).where(condition))
    deleted_titles = titles.intersection(text.partition("\n")[0] for text in deleted_texts)
    if deleted_titles:
        replies = connection.execute(select(documents.c.id, documents.c.title).where(is_remaining_reply))
        parameters = [{"reply_id": reply_id} for reply_id, title in replies if title in deleted_titles]
        update = documents.update().where(documents.c.id == bindparam("reply_id")).values(title=None)
        connection.execute(update, parameters)
    return deleted_titles


def _delete_downloads(city: City, store: Store, source_names: Collection[str]) -> None:
    for name, source in load_sources(city).items():
        if name not in source_names:
            continue
        for file in source.files:
            if isinstance(file, Pin):
                (store.workspace.downloads_directory / file.path).unlink(missing_ok=True)


def _erase_derived_data(city: City, store: Store) -> None:
    """Republish and vacuum the store."""
    extract_promoted_documents(store)
    update_progress(store)
    run_full_publish(city, store)
