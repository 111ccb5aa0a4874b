"""The single path by which documents enter the store: applying a new version of a source, in a build or an ingest."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import batched
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.build.ingest_jobs import IngestJob
from purlieu_knowledge.build.preprocessing import DUPLICATE_REASON, DocumentPreprocessor
from purlieu_knowledge.store.documents import (
    PreparedDocument,
    delete_documents,
    insert_documents,
    load_documents_by_key,
    upsert_source,
)
from purlieu_knowledge.store.hashing import load_hasher
from purlieu_knowledge.store.metadata import VACUUM_PENDING
from purlieu_knowledge.store.schema import documents, sources, tombstones
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.store.tombstones import (
    MarkerFactory,
    TombstoneKind,
    find_tombstones,
    has_tombstones,
    insert_tombstones,
    is_source_deleted,
    set_source_deleted,
)

_DELETE_BATCH_SIZE = 1000
_UNCHANGED_REASON = "already in the store"
_DELETED_REASON = "forgotten earlier"


class SourceUpdate:
    """One new version of `source`, which is compared with the stored version by document key.

    Call `find_changed_batches` for each job, which only reads. Then, in one write transaction, call `write_batch` for
    each of those batches, and `finish`.

    Args:
        store: The store to update.
        source: The name of the source.
        restore: Whether to accept the documents that were deleted with a whole source.
    """

    def __init__(self, store: Store, source: str, *, restore: bool = False) -> None:
        self._store = store
        self._source = source
        self._restore = restore
        hasher = load_hasher(store)
        self._preprocessor = DocumentPreprocessor(store, hasher, source)
        self._markers = MarkerFactory(hasher, source)
        self._blocked_keys: set[str] = set()
        self._has_written = False
        self._last_stored_id = store.fetch_scalar(select(func.max(documents.c.id))) or 0
        self._stored_source = store.fetch_rows(select(sources).where(sources.c.name == source)).first()

        unattributed_query = select(tombstones.c.marker).where(tombstones.c.kind == "unattributed").limit(1)
        self._has_unattributed_tombstones = store.fetch_scalar(unattributed_query) is not None

        self._restored_kinds: set[TombstoneKind] = {"source"} if restore else set()
        if restore and is_source_deleted(store, source):
            with store.engine.connect() as connection:
                if not has_tombstones(connection, hasher.compute_source_id(source)):
                    self._restored_kinds.add("unattributed")

    def find_changed_batches(self, job: IngestJob) -> Iterator[list[PreparedDocument]]:
        """Parse `job`, and yield its new and edited documents. The others are counted as skipped."""
        for batch in self._preprocessor.prepare_batches(job.documents, job.context.skipped_counts):
            with self._store.engine.connect() as connection:
                changed_documents = self._select_changes(connection, job, batch, check_versions=True)
            if changed_documents:
                yield changed_documents

    def write_batch(self, connection: Connection, job: IngestJob, batch: Sequence[PreparedDocument]) -> dict[str, int]:
        """Store a batch from `find_changed_batches`, and return the id of each document to extract, by key."""
        # Checked again, because another process may have stored or deleted these documents since.
        changed_documents = self._select_changes(connection, job, batch, check_versions=False)
        if not changed_documents:
            return {}
        self._has_written = True
        upsert_source(connection, self._source, title=job.title, is_news=job.is_news)
        if self._restored_kinds:
            markers = set().union(*map(self._compute_text_markers, changed_documents))
            is_restored = tombstones.c.marker.in_(markers) & tombstones.c.kind.in_(self._restored_kinds)
            connection.execute(tombstones.delete().where(is_restored))

        new_by_key = {prepared.document.key: prepared for prepared in changed_documents}
        stored_by_key = load_documents_by_key(connection, self._source, new_by_key)
        edited = [stored for key, stored in stored_by_key.items() if self._is_text_edit(stored, new_by_key[key])]
        self._insert_superseded_tombstones(connection, edited)
        delete_documents(connection, self._source, stored_by_key)
        ids_by_key = insert_documents(connection, self._source, changed_documents)

        job.stored_count += len(ids_by_key)
        job.updated_count += len(stored_by_key)
        if duplicate_count := len(changed_documents) - len(ids_by_key):
            job.context.skipped_counts[DUPLICATE_REASON] += duplicate_count
        return ids_by_key

    def finish(self, connection: Connection, job: IngestJob, *, remove_missing: bool) -> None:
        """Update the source's own row, and count in `job` the stored documents that this version lacks.

        Args:
            connection: The transaction of `write_batch`.
            job: The last job of this version.
            remove_missing: Whether to delete those documents.
        """
        if self._restore:
            set_source_deleted(self._store, connection, self._source, is_deleted=False)
        key_query = select(documents.c.key).where(documents.c.source == self._source)
        missing_keys = {
            key
            for key in connection.scalars(key_query.where(documents.c.id <= self._last_stored_id))
            if key in self._blocked_keys or not self._preprocessor.has_key(key)
        }
        moved_keys = self._find_moved_keys(connection, job, missing_keys)
        job.updated_count += len(moved_keys)
        job.missing_count = len(missing_keys) - len(moved_keys)
        removed_keys = missing_keys if remove_missing else moved_keys
        for keys in batched(removed_keys, _DELETE_BATCH_SIZE, strict=False):
            removed = load_documents_by_key(connection, self._source, set(keys) - moved_keys)
            self._insert_superseded_tombstones(connection, list(removed.values()))
            delete_documents(connection, self._source, keys)
        if remove_missing and job.missing_count:
            job.removed_count = job.missing_count
            self._store.set_metadata(VACUUM_PENDING, True, connection)

        values = {"title": job.title, "news": job.is_news, "path": str(job.path) if job.path else None}
        connection.execute(sources.update().where(sources.c.name == self._source).values(values))
        stored = self._stored_source
        has_new_credit = stored and (stored.title, stored.news) != (job.title, job.is_news)
        if self._has_written or removed_keys or has_new_credit:
            self._store.mark_unpublished(connection)

    def _select_changes(
        self, connection: Connection, job: IngestJob, batch: Sequence[PreparedDocument], *, check_versions: bool
    ) -> list[PreparedDocument]:
        stored_by_key = load_documents_by_key(connection, self._source, [prepared.document.key for prepared in batch])
        may_be_deleted = has_tombstones(connection)
        if may_be_deleted:
            batch = self._clear_deleted_titles(connection, batch)

        changed_documents, new_texts = [], []
        for prepared in batch:
            stored = stored_by_key.get(prepared.document.key)
            if not stored or stored.document.text != prepared.document.text:
                new_texts.append(prepared)
            elif not prepared.document.area:
                # The file may still use the former name of a renamed area.
                prepared = replace(prepared, document=replace(prepared.document, area=stored.document.area))
            if prepared == stored:
                job.context.skipped_counts[_UNCHANGED_REASON] += 1
            else:
                changed_documents.append(prepared)

        # A text that is stored under the same key was not deleted, even if another person's identical text was.
        blocked_keys = self._find_deleted_keys(connection, new_texts, check_versions) if may_be_deleted else set()
        if blocked_keys:
            job.context.skipped_counts[_DELETED_REASON] += len(blocked_keys)
            self._blocked_keys |= blocked_keys
        return [prepared for prepared in changed_documents if prepared.document.key not in blocked_keys]

    def _find_deleted_keys(
        self, connection: Connection, batch: Sequence[PreparedDocument], check_versions: bool
    ) -> set[str]:
        """Return the keys of the documents in `batch` that match a tombstone."""
        markers_by_key = {
            prepared.document.key: {
                *self._compute_text_markers(prepared),
                self._markers.compute_key_marker(prepared.document),
            }
            for prepared in batch
        }
        if self._has_unattributed_tombstones and check_versions:
            for prepared in batch:
                markers_by_key[prepared.document.key] |= self._markers.compute_renumbered_markers(prepared.document)
        all_markers = set().union(*markers_by_key.values())
        text_kinds: set[TombstoneKind] = {"document", "source", "unattributed"}
        text_matches = find_tombstones(connection, all_markers, text_kinds - self._restored_kinds)
        deleted_keys = {key for key, markers in markers_by_key.items() if markers & text_matches}

        version_matches = find_tombstones(connection, all_markers, ["version"]) if check_versions else set()
        versions = [prepared.document for prepared in batch if markers_by_key[prepared.document.key] & version_matches]
        if versions:
            # A text that the source holds under another key is a renumbered row, not a version of the deleted one.
            query = select(documents.c.text).where(
                documents.c.source == self._source, documents.c.text.in_([document.text for document in versions])
            )
            stored_texts = set(connection.scalars(query))
            deleted_keys |= {document.key for document in versions if document.text not in stored_texts}
        return deleted_keys

    def _clear_deleted_titles(
        self, connection: Connection, batch: Sequence[PreparedDocument]
    ) -> list[PreparedDocument]:
        titles = {prepared.document.title for prepared in batch}
        titles_by_marker = {self._markers.compute_title_marker(title): title for title in titles if title}
        kinds: set[TombstoneKind] = {"document", "source"}
        markers = find_tombstones(connection, titles_by_marker, kinds - self._restored_kinds)
        deleted_titles = {titles_by_marker[marker] for marker in markers}
        return [
            replace(prepared, document=replace(prepared.document, title=None))
            if prepared.document.title in deleted_titles
            else prepared
            for prepared in batch
        ]

    def _find_moved_keys(self, connection: Connection, job: IngestJob, missing_keys: set[str]) -> set[str]:
        """Return those of `missing_keys` whose text has just been stored under another key.

        That happens when a file is renumbered, or when a row without an id gets a corrected date or area. A file with
        another name may hold other people's identical answers, so it moves nothing.
        """
        stored_path = self._stored_source and self._stored_source.path
        is_same_file = job.path and (not stored_path or Path(stored_path).name == job.path.name)
        if not (missing_keys and self._has_written and is_same_file):
            return set()
        query = select(documents.c.key, documents.c.text, documents.c.date).where(documents.c.source == self._source)
        new_dates_by_text: dict[int, list[datetime.date | None]] = defaultdict(list)
        for _, text, date in connection.execute(query.where(documents.c.id > self._last_stored_id)):
            new_dates_by_text[hash(text)].append(date)

        moved_keys = set()
        for key, text, date in connection.execute(query.where(documents.c.id <= self._last_stored_id)):
            new_dates = new_dates_by_text.get(hash(text), []) if key in missing_keys else []
            index = next((i for i, new_date in enumerate(new_dates) if _may_be_same_date(date, new_date)), None)
            if index is not None:
                del new_dates[index]
                moved_keys.add(key)
        return moved_keys

    def _is_text_edit(self, stored: PreparedDocument, new: PreparedDocument) -> bool:
        stored_marker, new_marker = (self._markers.compute_key_marker(prepared.document) for prepared in (stored, new))
        return stored.document.text != new.document.text and stored_marker == new_marker

    def _insert_superseded_tombstones(self, connection: Connection, batch: Sequence[PreparedDocument]) -> None:
        """Keep the markers of replaced texts, so that a later deletion of their documents covers them."""
        markers = (
            (marker, document.public_id) for document in batch for marker in self._compute_text_markers(document)
        )
        insert_tombstones(connection, "superseded", markers)

    def _compute_text_markers(self, prepared: PreparedDocument) -> set[int]:
        markers = self._markers.compute_text_markers(prepared.document, prepared.fingerprint)
        return markers | self._compute_text_markers(prepared.unrepaired) if prepared.unrepaired else markers


def _may_be_same_date(first: datetime.date | None, second: datetime.date | None) -> bool:
    """Return whether one value could have been parsed as both dates, under different options."""
    if not first or not second:
        return True
    return first.year == second.year and {first.month, first.day} == {second.month, second.day}
