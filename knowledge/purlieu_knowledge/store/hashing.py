"""The store's secret key, and the keyed hashes that replace authors, document ids and deleted text."""

import secrets
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.engine import Connection

from purlieu_knowledge.errors import StoreConfigurationError
from purlieu_knowledge.store.fingerprints import hash_to_integer
from purlieu_knowledge.store.metadata import DELETED_SOURCES, KEY_CHECKSUM
from purlieu_knowledge.store.schema import secret_keys, tombstones
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import get_row_key

_KEY_BYTES = 32


class SecretKeyError(StoreConfigurationError):
    """The store has tombstones, and the key that they were computed with is missing."""


@dataclass(frozen=True)
class KeyedHasher:
    """Hashes that cannot be tested for a guessed value without `key`. Stored format: no result may change."""

    key: bytes = field(repr=False)

    def hash_name(self, name: str, source: str | None = None) -> str:
        """Return the pseudonym of an author in `source`, or the unscoped one if `source` is None."""
        return self._compute_hex_digest(f"author\0{source}\0{name}" if source else name)

    def hash_anonymous_author(self, source: str, document_key: str) -> str:
        """Return the pseudonym for a document without an author. Each row counts as a distinct person."""
        return self._compute_hex_digest(f"{source}\n{get_row_key(document_key)}")

    def compute_public_id(self, source: str, document_key: str) -> str:
        """Return a document's id in quotes and exports. Its key may be an e-mail address, and `source` a file name."""
        return self._compute_hex_digest(f"document\0{source}\0{document_key}")

    def compute_source_id(self, source: str) -> str:
        """Return the id by which a deleted source is recorded."""
        return self._compute_hex_digest(f"source\0{source}")

    def compute_marker(self, fingerprint: int) -> int:
        """Return the value that a tombstone stores in place of `fingerprint`."""
        return hash_to_integer(f"marker\0{fingerprint}", self.key)

    @property
    def checksum(self) -> str:
        return self._compute_hex_digest("checksum\0")

    def _compute_hex_digest(self, text: str) -> str:
        return blake2b(text.encode(), key=self.key, digest_size=8).hexdigest()


def load_hasher(store: Store, connection: Connection | None = None) -> KeyedHasher:
    """Return the hasher of `store`, and generate its key on first use.

    On SQLite the key is a file beside the database. A shared database holds it in a table of its own, which backups
    exclude, and each host keeps a copy in a file, from which a restored database is refilled.

    Args:
        store: The store that the key belongs to.
        connection: An open write transaction. By default, a new one is used.

    Raises:
        SecretKeyError: If the key is lost or replaced, so that deleted text would no longer be recognised.
    """
    if connection is None:
        with store.begin_write() as new_connection:
            return load_hasher(store, new_connection)

    checksum = store.get_metadata(KEY_CHECKSUM, connection)
    shared_key = connection.scalar(select(secret_keys.c.value))
    key_path = _get_key_path(store, checksum)
    file_key = key_path.read_bytes() if key_path.exists() else None
    hasher = KeyedHasher(shared_key or file_key or secrets.token_bytes(_KEY_BYTES))
    if hasher.checksum != checksum:
        if checksum and _has_deletions(store, connection):
            raise SecretKeyError(
                f"{key_path} is missing or is not the key of {store}. Restore it from your backup: "
                "without it, forgotten text could be loaded again."
            )
        store.set_metadata(KEY_CHECKSUM, hasher.checksum, connection)
    if store.dialect.SHARED and not shared_key:
        connection.execute(secret_keys.insert().values(value=hasher.key))
    key_path = _get_key_path(store, hasher.checksum)
    if not key_path.exists() or not key_path.stat().st_size:
        key_path.touch(0o600)
        key_path.write_bytes(hasher.key)
    return hasher


def _get_key_path(store: Store, checksum: str) -> Path:
    # The checksum keeps the key of a shared database apart from that of any other database used on this host.
    return store.workspace.state_directory / (f"authors-{checksum}.key" if store.dialect.SHARED else "authors.key")


def _has_deletions(store: Store, connection: Connection) -> bool:
    query = select(tombstones.c.marker).where(tombstones.c.kind != "superseded").limit(1)
    return bool(store.get_metadata(DELETED_SOURCES, connection) or connection.execute(query).first())
