"""Public document ids, keyed tombstones, and sources that are identified by their file's path.

The functions imported here define stored formats, so they cannot change under this revision.
"""

import re
from typing import Any

import sqlalchemy as sa
from alembic import context, op

from purlieu_knowledge.document_urls import generate_possible_names, is_public_url
from purlieu_knowledge.store.fingerprints import compute_fingerprint
from purlieu_knowledge.store.hashing import KeyedHasher, load_hasher
from purlieu_knowledge.store.metadata import DELETED_SOURCES, PUBLISHED_VERSION, VACUUM_PENDING, MetadataKey
from purlieu_knowledge.store.tombstones import strip_key_suffix
from purlieu_knowledge.values.documents import Document

revision = "0004"
down_revision = "0003"

_BATCH_SIZE = 5000
_PUBLISHER_TITLES = ("Airbnb", "Reddit")
_SHARED_KEY = MetadataKey[str]("authors_key", str)
_DOCUMENTS_QUERY = sa.text(
    "SELECT id, source, key, author, date, url, text FROM documents WHERE id > :last_id ORDER BY id LIMIT :limit"
)
_DOCUMENT_UPDATE = sa.text(
    "UPDATE documents SET public_id = :public_id, author = :author, fingerprint = :fp, url = :url WHERE id = :id"
)
_MAX_SERIAL_AUTHOR_ID = 100_000
_AIRBNB_KEY_PREFIXES = ("listing-", "review-")


def upgrade() -> None:
    connection, store = op.get_bind(), context.config.attributes["store"]
    op.add_column("sources", sa.Column("path", sa.String()))
    op.add_column("documents", sa.Column("public_id", sa.String(), nullable=False, server_default=""))
    op.add_column("documents", sa.Column("duplicate", sa.Boolean(), nullable=False, server_default=sa.false()))
    secret_keys = op.create_table("secret_keys", sa.Column("value", sa.LargeBinary(), primary_key=True))
    tombstones = op.create_table(
        "tombstones",
        sa.Column("marker", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(), primary_key=True),
        sa.Column("origin", sa.String(), primary_key=True),
    )
    if hex_key := store.get_metadata(_SHARED_KEY, connection):
        op.bulk_insert(secret_keys, [{"value": bytes.fromhex(hex_key)}])
        op.execute("DELETE FROM facts WHERE name = 'authors_key'")

    fingerprints = connection.scalars(sa.text("SELECT fingerprint FROM forgotten")).all()
    deleted_sources = store.get_metadata(DELETED_SOURCES, connection)
    sources = connection.execute(sa.text("SELECT name, title, version FROM sources")).all()
    if fingerprints or deleted_sources or sources:
        hasher = load_hasher(store, connection)
        markers = map(hasher.compute_marker, fingerprints)
        op.bulk_insert(tombstones, [{"marker": marker, "kind": "unattributed", "origin": ""} for marker in markers])
        store.set_metadata(DELETED_SOURCES, sorted(map(hasher.compute_source_id, deleted_sources)), connection)
        for name, title, version in sources:
            if version is None and _is_file_name(title, name):
                update = sa.text("UPDATE sources SET title = 'Local comments' WHERE name = :name")
                connection.execute(update, {"name": name})
        _upgrade_documents(connection, hasher)
        store.set_metadata(PUBLISHED_VERSION, "", connection)
        # The unkeyed fingerprints and the removed URLs remain in free pages until the next publish.
        store.set_metadata(VACUUM_PENDING, True, connection)
    op.drop_table("forgotten")
    op.create_index("ix_documents_public_id", "documents", ["public_id"])
    op.create_index("ix_documents_author", "documents", ["author"])


def _is_file_name(title: str, source_name: str) -> bool:
    """Return whether `title` is the default of revision 0002: the text that `source_name` was derived from."""
    return title not in _PUBLISHER_TITLES and re.sub(r"[^\w.]+", "-", title.lower()).strip("-") == source_name


def _upgrade_documents(connection: sa.Connection, hasher: KeyedHasher) -> None:
    serial_ids_by_hash = {hasher.hash_name(str(number)): str(number) for number in range(_MAX_SERIAL_AUTHOR_ID)}
    last_id = 0
    while rows := connection.execute(_DOCUMENTS_QUERY, {"last_id": last_id, "limit": _BATCH_SIZE}).all():
        connection.execute(_DOCUMENT_UPDATE, [_compute_new_values(row, hasher, serial_ids_by_hash) for row in rows])
        last_id = rows[-1].id


def _compute_new_values(row: Any, hasher: KeyedHasher, serial_ids_by_hash: dict[str, str]) -> dict[str, Any]:
    document = Document(key=strip_key_suffix(row.key), text=row.text, date=row.date)
    is_anonymous = row.author == hasher.hash_anonymous_author(row.source, document.key)
    url = row.url
    # Wikivoyage's licence requires its link, and its author is the site itself.
    if url and row.source != "wikivoyage":
        possible_names = () if is_anonymous else {name for name in generate_possible_names(url) if not name.isdigit()}
        if not is_public_url(url) or row.author in map(hasher.hash_name, possible_names):
            url = None
    # User 1 of one file is not user 1 of another. Other authors cannot be recovered from their hash, so they keep it.
    serial_id = None if row.key.startswith(_AIRBNB_KEY_PREFIXES) else serial_ids_by_hash.get(row.author)
    return {
        "id": row.id,
        "author": hasher.hash_name(serial_id, row.source) if serial_id else row.author,
        "public_id": hasher.compute_public_id(row.source, row.key),
        "fp": compute_fingerprint(document, None if is_anonymous else row.author),
        "url": url,
    }
