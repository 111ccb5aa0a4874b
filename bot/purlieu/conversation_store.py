"""Persistent conversation state, with expiry and a capacity limit."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, get_args

from sqlalchemy import (
    JSON,
    Column,
    Float,
    Integer,
    MetaData,
    String,
    Table,
    bindparam,
    create_engine,
    event,
    func,
    select,
    text,
)
from sqlalchemy.engine import URL, Engine
from sqlalchemy.exc import DatabaseError
from sqlalchemy.pool import QueuePool

from purlieu.metrics import FAILURES
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.store.sqlite import restrict_database_files
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace, create_private_directory

FORMAT_VERSION = 1
"""Rows are short-lived, so a row with another version is treated as expired rather than migrated."""
_MIN_IDLE_SECONDS_FOR_EVICTION = 600
_EVICTION_THRESHOLD = 0.75
"""The fraction of the capacity above which idle conversations are evicted before they expire."""

ContentColumn = Literal["events", "receipt"]
"""The column for Rasa's events, or the one for the widget's idempotency record."""

_metadata = MetaData()
_conversations = Table(
    "open_conversations",
    _metadata,
    Column("id", String, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("updated", Float, nullable=False, index=True),
    Column("events", JSON),
    Column("receipt", JSON),
)

_SELECT_BY_COLUMN = {
    column: select(_conversations.c[column]).where(
        _conversations.c.id == bindparam("key"),
        _conversations.c.format == FORMAT_VERSION,
        _conversations.c.updated > bindparam("since"),
    )
    for column in get_args(ContentColumn)
}
# SQLite and PostgreSQL both accept this SQL, whereas SQLAlchemy has a separate upsert construct for each.
_UPSERT_SQL = """INSERT INTO open_conversations (id, format, updated, {0}) VALUES (:key, :format, :updated, :content)
    ON CONFLICT (id) DO UPDATE SET format = excluded.format, updated = excluded.updated, {0} = excluded.{0}"""
_UPSERT_BY_COLUMN = {
    column: text(_UPSERT_SQL.format(column)).bindparams(bindparam("content", type_=JSON))
    for column in get_args(ContentColumn)
}


class CapacityExceededError(Exception):
    """The store already contains the maximum number of conversations."""


class ConversationFileError(PurlieuError):
    """The SQLite file for conversations can't be opened."""


class ConversationStore:
    """One row per conversation.

    On PostgreSQL the table is in the knowledge store's database. On SQLite it has a separate file, so that a turn
    never waits for a build's write lock.

    Args:
        workspace: The city's state directory and database URL.
        ttl_seconds: How long a conversation is kept after its last update.
        capacity: The maximum number of conversations.
    """

    def __init__(self, workspace: Workspace, ttl_seconds: float, capacity: int) -> None:
        self._ttl_seconds = ttl_seconds
        self._capacity = capacity
        self._free_capacity = 0

        create_private_directory(workspace.state_directory)
        knowledge_store = Store(workspace)
        sqlite_path = workspace.state_directory / "conversations.db"
        self._is_remote = knowledge_store.dialect.SHARED
        self.engine: Engine
        if self._is_remote:
            self.engine = knowledge_store.engine.execution_options(isolation_level="AUTOCOMMIT")
        else:
            self.engine = _create_sqlite_engine(sqlite_path)

        try:
            with knowledge_store.create_lock("migration"):
                _metadata.create_all(self.engine)
            restrict_database_files(sqlite_path)
            self.delete_expired()
        except DatabaseError as error:
            if self._is_remote:
                raise
            raise ConversationFileError(
                f"{sqlite_path} can't be opened: {error.orig}. "
                "If it is corrupt, delete it: it contains only the state of recent conversations."
            ) from error

    async def run_blocking[T](self, function: Callable[..., T], *args: Any) -> T:
        """Call `function` in a worker thread on PostgreSQL, and inline on SQLite, where a thread would be slower."""
        if self._is_remote:
            return await asyncio.to_thread(function, *args)
        return function(*args)

    def reserve_capacity(self) -> None:
        """Count one new conversation, or raise `CapacityExceededError`.

        The count is per process. `delete_expired` resynchronises it with the table, which other processes share.
        """
        if self._free_capacity <= 0:
            FAILURES.labels("room").inc()
            raise CapacityExceededError
        self._free_capacity -= 1

    def load(self, conversation_id: str, column: ContentColumn = "events") -> Any:
        """Return the JSON value in `column`, or None if the conversation is unknown or has expired."""
        parameters = {"key": conversation_id, "since": time.time() - self._ttl_seconds}
        with self.engine.connect() as connection:
            return connection.scalar(_SELECT_BY_COLUMN[column], parameters)

    def save(self, conversation_id: str, content: Any, column: ContentColumn = "events") -> None:
        """Write `content` to `column` as JSON, and restart the conversation's time to live."""
        self._upsert_row(conversation_id, column, content, updated_at=time.time())

    def delete_expired(self) -> None:
        """Delete expired rows and, above the eviction threshold, the least recently used idle rows."""
        now = time.time()
        updated_at = _conversations.c.updated
        retained_count = int(self._capacity * _EVICTION_THRESHOLD)
        newest_excess_query = select(updated_at).order_by(updated_at.desc()).offset(retained_count).limit(1)
        with self.engine.begin() as connection:
            newest_excess_time = connection.scalar(newest_excess_query) or 0
            eviction_cutoff = min(newest_excess_time, now - _MIN_IDLE_SECONDS_FOR_EVICTION)
            expiry_cutoff = now - self._ttl_seconds
            is_expired = updated_at <= max(eviction_cutoff, expiry_cutoff)
            deleted_count = connection.execute(_conversations.delete().where(is_expired)).rowcount
            row_count = connection.execute(select(func.count()).select_from(_conversations)).scalar_one()
            self._free_capacity = self._capacity - row_count
        if deleted_count and not self._is_remote:
            with self.engine.connect() as connection:
                # The write-ahead log still holds the deleted messages.
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def ping(self) -> None:
        """Raise an exception unless the database is writable. A read would succeed on a full disk."""
        # With a timestamp of 0 the row is already expired, so it uses no capacity.
        self._upsert_row("ping", "events", time.time(), updated_at=0)

    def _upsert_row(self, conversation_id: str, column: ContentColumn, content: Any, updated_at: float) -> None:
        parameters = {"key": conversation_id, "format": FORMAT_VERSION, "updated": updated_at, "content": content}
        with self.engine.begin() as connection:
            connection.execute(_UPSERT_BY_COLUMN[column], parameters)


def _create_sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=QueuePool,
        connect_args={"check_same_thread": False},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure_connection)
    return engine


def _configure_connection(connection: Any, _connection_record: Any) -> None:
    # Commits survive a process crash without an fsync. A power failure may lose the most recent ones.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON")
