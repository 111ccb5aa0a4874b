"""The interface of a pool of extraction workers, and its implementation with local processes."""

import multiprocessing
import os
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Document, Sentence
from purlieu_knowledge.workspace import Workspace

if TYPE_CHECKING:
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor

_NICENESS_INCREMENT = 10

ExtractionResults = list[list[Sentence]]
"""The sentences of each document in a batch."""


class WorkerPool(ABC):
    """Workers that extract batches of documents in parallel."""

    worker_count: int
    failure_types: tuple[type[BaseException], ...]
    """The exceptions that indicate lost workers."""
    failure_message: str
    """The error message to show for those exceptions."""

    @abstractmethod
    def submit_batch(self, documents: Sequence[Document]) -> Future[ExtractionResults]: ...

    @abstractmethod
    def close(self) -> None: ...


class ProcessPool(WorkerPool):
    """Worker processes on this host."""

    def __init__(self, workspace: Workspace, worker_count: int) -> None:
        self.worker_count = worker_count
        self.failure_types = (BrokenExecutor,)
        self.failure_message = (
            f"One of {worker_count} worker processes was killed, possibly for lack of memory. Retry with --workers 1."
        )
        self._workspace = workspace
        self._executor = ProcessPoolExecutor(
            max_workers=worker_count, mp_context=multiprocessing.get_context("spawn"), initializer=_initialize_worker
        )
        # Empty batches start all workers now, so that they load their models in parallel.
        for _ in range(worker_count):
            self.submit_batch([])

    def submit_batch(self, documents: Sequence[Document]) -> Future[ExtractionResults]:
        return self._executor.submit(_extract_in_worker, self._workspace, documents)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def load_extractor(workspace: Workspace) -> OpinionExtractor:
    # Imported lazily, so that only processes that extract load spaCy and the sentiment model.
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor

    return OpinionExtractor(City.open(workspace))


def extract_batch(extractor: OpinionExtractor, documents: Sequence[Document]) -> ExtractionResults:
    """Extract the sentences of `documents`, ignoring a geotag whose area has since been removed from the city."""
    gazetteer = extractor.city.gazetteer
    valid_documents = (
        document if document.area in gazetteer else replace(document, area=None) for document in documents
    )
    return list(extractor.extract_opinions(valid_documents))


def configure_background_process(wait_for_parent_exit: Callable[[], object]) -> None:
    """Lower this process's CPU priority below the server's, and exit as soon as `wait_for_parent_exit` returns."""

    def exit_with_parent() -> None:
        wait_for_parent_exit()
        os._exit(1)

    # Ctrl-C sends SIGINT to the whole process group, and only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(_NICENESS_INCREMENT)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _initialize_worker() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    configure_background_process(wait_for_parent_exit=parent.join)


_get_worker_extractor = cache(load_extractor)


def _extract_in_worker(workspace: Workspace, documents: Sequence[Document]) -> ExtractionResults:
    return extract_batch(_get_worker_extractor(workspace), documents)
