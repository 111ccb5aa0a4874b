"""The SQLite backend: WAL mode, file locks and an FTS5 index."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import create_engine, event
from sqlalchemy.engine import URL, Connection, Engine
from sqlalchemy.pool import QueuePool

from purlieu_knowledge.errors import StoreUnavailableError, VacuumBlockedError
from purlieu_knowledge.store.dialect import SEARCH_INDEX, Dialect, Lock, LockName
from purlieu_knowledge.store.schema import passages
from purlieu_knowledge.workspace import Workspace, restrict_to_owner

# Only writers wait, and the writer ahead of them may be inserting a million documents.
_BUSY_TIMEOUT_SECONDS = 600
_PRAGMAS = ("foreign_keys = ON", "synchronous = NORMAL", "journal_size_limit = 67108864")


class SqliteDialect(Dialect):
    SHARED = False
    # FTS5 traverses its posting lists in rowid order, and stops at the limit.
    SEARCH_SQL = f"SELECT rowid AS id FROM {SEARCH_INDEX} WHERE {SEARCH_INDEX} MATCH :query ORDER BY rowid LIMIT :limit"

    def create_engine(self, url: URL) -> Engine:
        options = {"timeout": _BUSY_TIMEOUT_SECONDS, "check_same_thread": False, "isolation_level": "IMMEDIATE"}
        engine = create_engine(url, poolclass=QueuePool, max_overflow=-1, connect_args=options, hide_parameters=True)
        event.listen(engine, "connect", _configure_connection)
        return engine

    def create_lock(self, engine: Engine, workspace: Workspace, name: LockName) -> Lock:
        return _FileLock(workspace.state_directory, name)

    def begin_migration(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # The driver opens no transaction for DDL, and a partially migrated store could not be opened again.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def insert_passages(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        connection.execute(passages.insert(), rows)
        # With an insert trigger instead, FTS5 would write one segment per row.
        index_entries = sorted((row["id"], row["tokens"]) for row in rows)
        connection.exec_driver_sql(f"INSERT INTO {SEARCH_INDEX} (rowid, tokens) VALUES (?, ?)", index_entries)

    def optimize_search_index(self, connection: Connection) -> None:
        """Merge the FTS5 segments, and purge deleted entries."""
        connection.exec_driver_sql(f"INSERT INTO {SEARCH_INDEX} ({SEARCH_INDEX}) VALUES ('optimize')")

    def format_search_expression(self, token_groups: Iterable[Iterable[str]]) -> str:
        clauses = (" OR ".join(f'"{token}"' for token in tokens) for tokens in token_groups)
        return " AND ".join(f"({clause})" for clause in clauses)

    def check_integrity(self, engine: Engine) -> None:
        with engine.connect() as connection:
            # Without this, pages in the connection's cache would hide damage to the file.
            connection.exec_driver_sql("PRAGMA shrink_memory")
            result = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
        if result != "ok":
            raise StoreUnavailableError(f"{engine.url.database} is corrupt. Restore it from a backup.")

    def vacuum_database(self, engine: Engine) -> None:
        """Erase deleted rows from the search index, the free pages and the write-ahead log."""
        with engine.begin() as connection:
            self.optimize_search_index(connection)
        with engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            is_blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        if is_blocked:
            raise VacuumBlockedError(
                f"Another process is reading {engine.url.database}, so deleted text remains in its write-ahead log. "
                "Stop that process, then run: purlieu build"
            )


def restrict_database_files(path: Path) -> None:
    """Make the database at `path` private to its owner. SQLite gives later log files the same permissions."""
    for suffix in ("", "-wal", "-shm"):
        restrict_to_owner(path.with_name(path.name + suffix))


def _configure_connection(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


class _FileLock(Lock):
    def __init__(self, directory: Path, name: LockName) -> None:
        self._lock = FileLock(directory / f"{name}.lock", thread_local=False)
        # `is_free` holds the lock briefly. This second lock keeps a non-blocking `acquire` from failing meanwhile.
        self._probe_lock = FileLock(directory / "asking.lock")

    def acquire(self, wait: bool = False) -> bool:
        if wait:
            self._lock.acquire()
            return True
        with self._probe_lock:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                return False
            return True

    def release(self) -> None:
        self._lock.release()

    def is_free(self) -> bool:
        with self._probe_lock:
            is_acquired = self.acquire()
            if is_acquired:
                self.release()
            return is_acquired
