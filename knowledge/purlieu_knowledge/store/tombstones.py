"""Tombstones: the keyed markers by which a deleted document is recognised in a later file.

A later file may renumber, re-date or edit a row, so a document has several markers, and any one of them matches.
Stored format: if a marker changes, deleted text can be ingested again.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import batched
from typing import Literal

from sqlalchemy import select
from sqlalchemy.engine import Connection

from purlieu_knowledge.store.fingerprints import compute_content_hash, compute_fingerprint, hash_to_integer
from purlieu_knowledge.store.hashing import KeyedHasher, load_hasher
from purlieu_knowledge.store.metadata import DELETED_SOURCES
from purlieu_knowledge.store.schema import tombstones
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document

TombstoneKind = Literal["document", "version", "source", "unattributed", "superseded"]
"""What a marker stands for.

- document: the text of a document that was deleted singly.
- version: the key, or an earlier text, of such a document. After a renumbering it may match another person's row.
- source: the text of a document that was deleted with its source.
- unattributed: a text that was deleted before tombstones had kinds.
- superseded: a text that an ingest replaced. It blocks nothing, and becomes a "version" if its document is deleted.
"""

_BATCH_SIZE = 1000
_SERIAL_KEY = re.compile(r"\D{0,12}\d{1,9}(?!\w).*")
_NUMBERED_KEY = re.compile(r"(.*?)(\d{1,9})")
_MAX_KEY_SHIFT = 20
_KEY_SUFFIX = re.compile(r"(?:~[0-9a-f]+)+$")


def strip_key_suffix(key: str) -> str:
    """Return `key` without the suffix that distinguishes rows with the same id."""
    return _KEY_SUFFIX.sub("", key)


@dataclass(frozen=True)
class MarkerFactory:
    """Computes the markers of the pseudonymised documents of `source`."""

    hasher: KeyedHasher
    source: str

    def compute_text_markers(self, document: Document, fingerprint: int, *, by_area: bool = True) -> set[int]:
        """Return the markers of the text of `document`.

        A short text such as "Not safe" is not distinctive, so it is matched only together with its author (through
        `fingerprint`), its date or, if it is anonymous and `by_area` is set, its area.
        """
        markers = {self.hasher.compute_marker(fingerprint)}
        if content_hash := compute_content_hash(document.text):
            return markers | {self._compute_marker(content_hash)}
        words = " ".join(re.findall(r"\w+", document.text.lower()))
        if document.date:
            markers.add(self._compute_marker(f"date {document.date} {words}"))
        if by_area and self.is_anonymous(document):
            markers.add(self._compute_marker(f"area {document.area} {words}"))
        return markers

    def compute_key_marker(self, document: Document) -> int:
        """Return the marker that `document` shares with its edited versions.

        A renumbered export gives a serial key such as "7" to another row, so the author or date must match too.
        """
        key = strip_key_suffix(document.key)
        qualifier = document.date if self.is_anonymous(document) else document.author
        return self._compute_marker(f"key {self.source} {key} {qualifier if _SERIAL_KEY.fullmatch(key) else ''}")

    def compute_renumbered_markers(self, document: Document) -> set[int]:
        """Return the markers that a short anonymous text would have had under a nearby key.

        An "unattributed" tombstone has no marker but the fingerprint, which for such a text includes its key.
        """
        match = _NUMBERED_KEY.fullmatch(document.key)
        if not match or not self.is_anonymous(document) or compute_content_hash(document.text):
            return set()
        prefix, digits = match.groups()
        width = len(digits) if digits.startswith("0") else 0
        numbers = range(max(0, int(digits) - _MAX_KEY_SHIFT), int(digits) + _MAX_KEY_SHIFT + 1)
        # The repeats of a row without an id are keyed "HASH-2", "HASH-3" and so on, and the first one "HASH".
        keys = [prefix.removesuffix("-"), *(f"{prefix}{number:0{width}}" for number in numbers)]
        return {self.hasher.compute_marker(compute_fingerprint(replace(document, key=key), None)) for key in keys}

    def compute_title_marker(self, title: str) -> int:
        """Return the marker of a deleted post's first line, which its replies repeat as their title."""
        return self._compute_marker(f"title {title}")

    def is_anonymous(self, document: Document) -> bool:
        return document.author == self.hasher.hash_anonymous_author(self.source, document.key)

    def _compute_marker(self, text: str) -> int:
        return self.hasher.compute_marker(hash_to_integer(text))


def insert_tombstones(connection: Connection, kind: TombstoneKind, markers: Iterable[tuple[int, str]]) -> None:
    """Insert each (marker, origin) in `markers`. The origin is the id of the deleted document or source."""
    for batch in batched(markers, _BATCH_SIZE, strict=False):
        query = select(tombstones.c.marker, tombstones.c.origin).where(
            tombstones.c.marker.in_([marker for marker, _ in batch]), tombstones.c.kind == kind
        )
        if new_pairs := set(batch) - {(marker, origin) for marker, origin in connection.execute(query)}:
            rows = [{"marker": marker, "kind": kind, "origin": origin} for marker, origin in new_pairs]
            connection.execute(tombstones.insert(), rows)


def find_tombstones(connection: Connection, markers: Collection[int], kinds: Collection[TombstoneKind]) -> set[int]:
    """Return those of `markers` that have a tombstone of one of `kinds`."""
    query = select(tombstones.c.marker).where(tombstones.c.marker.in_(markers), tombstones.c.kind.in_(kinds))
    return set(connection.scalars(query))


def has_tombstones(connection: Connection, origin: str | None = None) -> bool:
    """Return whether there is a tombstone with this `origin`, or any at all if `origin` is None."""
    query = select(tombstones.c.marker).limit(1)
    return connection.execute(query.where(tombstones.c.origin == origin) if origin else query).first() is not None


def is_source_deleted(store: Store, source: str, connection: Connection | None = None) -> bool:
    """Return whether `purlieu forget` deleted `source`. Pass `connection` within an open write transaction."""
    deleted_ids = store.get_metadata(DELETED_SOURCES, connection)
    return bool(deleted_ids) and load_hasher(store, connection).compute_source_id(source) in deleted_ids


def set_source_deleted(store: Store, connection: Connection, source: str, *, is_deleted: bool) -> None:
    source_id = load_hasher(store, connection).compute_source_id(source)
    deleted_ids = set(store.get_metadata(DELETED_SOURCES, connection)) - {source_id}
    if is_deleted:
        deleted_ids.add(source_id)
    store.set_metadata(DELETED_SOURCES, sorted(deleted_ids), connection)
