"""Running extraction in this process, in a process pool or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property
from typing import TYPE_CHECKING

from joblib import cpu_count

from purlieu_knowledge.build.dask_pool import DaskPool
from purlieu_knowledge.build.pools import ExtractionResults, ProcessPool, WorkerPool, extract_batch, load_extractor
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace

if TYPE_CHECKING:
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor

# For fewer documents, starting the workers takes longer than it saves.
_MIN_DOCUMENTS_FOR_POOL = 1_000
# This backlog keeps the workers busy while the parent process publishes.
_MAX_PENDING_BATCHES_PER_WORKER = 12

Workers = int | str | None
"""A process count, the address of a Dask scheduler, or None for one process per core."""

ProgressCallback = Callable[[str, int, int], None]
"""Receives a description of the current stage, the number of documents extracted, and the total."""


class WorkerLostError(PurlieuError):
    """A worker process or the Dask scheduler terminated during extraction."""


def ignore_progress(stage: str, done_count: int, total_count: int) -> None:
    """Do nothing. This is the default `ProgressCallback`."""


class ExtractionExecutor:
    """Extracts batches in this process, or in a worker pool once `start_workers` has started one."""

    def __init__(self, workspace: Workspace, workers: Workers = None) -> None:
        self._workspace = workspace
        self._workers = workers or cpu_count()
        self._min_documents_for_pool = 1 if workers else _MIN_DOCUMENTS_FOR_POOL
        self._pool: WorkerPool | None = None

    def start_workers(self, document_count: int) -> None:
        """Start the pool, unless it is running or `document_count` is too small to justify it."""
        if self._pool or document_count < self._min_documents_for_pool:
            return
        if isinstance(self._workers, str):
            self._pool = DaskPool(self._workspace, self._workers)
        elif self._workers > 1:
            self._pool = ProcessPool(self._workspace, self._workers)

    def extract_batches[T](
        self, batches: Iterable[tuple[T, Sequence[Document]]]
    ) -> Iterator[tuple[T, ExtractionResults]]:
        """Yield `(tag, results)` for each `(tag, documents)` in `batches`, in order. Tags stay in this process.

        Raises:
            WorkerLostError: If the pool loses its workers.
        """
        pool = self._pool
        if pool is None:
            for tag, documents in batches:
                yield tag, extract_batch(self._extractor, documents)
            return
        try:
            yield from _extract_in_pool(pool, batches)
        except pool.failure_types as error:
            raise WorkerLostError(pool.failure_message) from error

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    @cached_property
    def _extractor(self) -> OpinionExtractor:
        return load_extractor(self._workspace)


def _extract_in_pool[T](
    pool: WorkerPool, batches: Iterable[tuple[T, Sequence[Document]]]
) -> Iterator[tuple[T, ExtractionResults]]:
    max_pending = _MAX_PENDING_BATCHES_PER_WORKER * pool.worker_count
    pending: deque[tuple[T, Future[ExtractionResults]]] = deque()
    for tag, documents in batches:
        pending.append((tag, pool.submit_batch(documents)))
        while pending:
            oldest_tag, oldest_future = pending[0]
            if len(pending) <= max_pending and not oldest_future.done():
                break
            pending.popleft()
            yield oldest_tag, oldest_future.result()
    for tag, future in pending:
        yield tag, future.result()
