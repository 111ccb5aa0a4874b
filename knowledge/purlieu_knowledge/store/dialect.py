"""The interface between the store and a database backend."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol

from sqlalchemy.engine import URL, Connection, Engine

from purlieu_knowledge.workspace import Workspace

SEARCH_INDEX = "passage_search"
"""The SQL name of the full-text index: a virtual table in SQLite, and a generated column in PostgreSQL."""

LockName = Literal["build", "publishing", "migration"]
"""These names must not change: during a rolling upgrade, two versions must contend for the same locks."""


class Lock(ABC):
    """An inter-process lock, which is released when its holder exits.

    One thread may acquire it and another release it.
    """

    @abstractmethod
    def acquire(self, wait: bool = False) -> bool:
        """Try to acquire the lock, and return whether that succeeded. With `wait`, block until it does."""

    @abstractmethod
    def release(self) -> None: ...

    @abstractmethod
    def is_free(self) -> bool: ...

    def __enter__(self) -> None:
        self.acquire(wait=True)

    def __exit__(self, *_: object) -> None:
        self.release()


class Dialect(Protocol):
    """The operations whose SQL differs between backends."""

    SHARED: ClassVar[bool]
    """Whether other hosts may be using the database."""

    SEARCH_SQL: ClassVar[str]
    """A query for the `id` of the first `:limit` passages, in id order, that match the search expression `:query`."""

    def create_engine(self, url: URL) -> Engine: ...

    def create_lock(self, engine: Engine, workspace: Workspace, name: LockName) -> Lock: ...

    def begin_migration(self, connection: Connection) -> None:
        """Prepare `connection` for transactional schema changes.

        Raises:
            StoreConfigurationError: If the database cannot hold a store.
        """

    def insert_passages(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        """Insert `rows` into the `passages` table and the full-text index."""

    def optimize_search_index(self, connection: Connection) -> None:
        """Restore search performance after a bulk insert."""

    def format_search_expression(self, token_groups: Iterable[Iterable[str]]) -> str:
        """Return an expression that matches passages with at least one token from every group."""

    def check_integrity(self, engine: Engine) -> None:
        """Read the whole database, and raise `StoreUnavailableError` if it is corrupt."""

    def vacuum_database(self, engine: Engine) -> None:
        """Erase deleted rows from the database's files.

        Raises:
            VacuumBlockedError: If another connection's transaction still needs those rows.
        """
