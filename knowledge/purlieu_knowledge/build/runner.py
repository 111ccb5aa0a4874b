"""`purlieu build`: load a city's sources, extract the queued documents, and publish the results as they accumulate."""

import time
from contextlib import closing

from purlieu_knowledge.build.executors import ExtractionExecutor, ProgressCallback, Workers, ignore_progress
from purlieu_knowledge.build.loading import (
    list_stale_sources,
    load_source,
    requeue_stale_extractions,
    unload_unlisted_sources,
)
from purlieu_knowledge.build.locations import list_stale_location_sources, load_location_source
from purlieu_knowledge.build.priorities import MAX_FIRST_PASS_PRIORITY
from purlieu_knowledge.build.publish import run_full_publish, run_partial_publish
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.http_client import HttpClient
from purlieu_knowledge.store.extractions import (
    MAX_PRIORITY,
    complete_extraction,
    count_queued_documents,
    stream_queued_batches,
    update_progress,
)
from purlieu_knowledge.store.metadata import ProgressRecord
from purlieu_knowledge.store.progress import BuildProgress
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

_BATCH_SIZE = 100
_LOCK_POLL_INTERVAL_SECONDS = 0.5
_PROGRESS_INTERVAL_SECONDS = 1
_MIN_PUBLISH_INTERVAL_SECONDS = 8
_PUBLISH_INTERVAL_FACTOR = 10
"""The interval after a partial publish, as a multiple of its duration. This bounds the time spent on publishing."""


def run_build(
    workspace: Workspace,
    workers: Workers = None,
    restore: bool = False,
    on_progress: ProgressCallback = ignore_progress,
) -> BuildProgress:
    """Bring the store up to date. Wait for a running build first, and resume an interrupted one.

    Args:
        workspace: The city to build.
        workers: Where extraction runs.
        restore: Whether to load the sources that were deleted earlier.
        on_progress: Called at each stage, and about once a second during extraction.

    Returns:
        The final progress. A source that fails is listed in its `failures`, and does not stop the other sources.
    """
    city = City.open(workspace)
    store = Store.open(workspace)
    lock = store.create_lock("build")
    while not lock.acquire():
        progress = store.get_progress()
        on_progress("Waiting for the build that is running", progress.extracted_count, progress.total_count)
        time.sleep(_LOCK_POLL_INTERVAL_SECONDS)
    try:
        BuildRunner(city, store, on_progress).run(workers, restore)
    finally:
        lock.release()
    return store.get_progress()


class BuildRunner:
    """One run of the build. The caller must hold the build lock."""

    def __init__(self, city: City, store: Store, on_progress: ProgressCallback = ignore_progress) -> None:
        self._city = city
        self._store = store
        self._on_progress = on_progress
        self._failures: list[str] = []
        self._http_client = HttpClient()
        self._next_progress_time = 0.0
        self._next_publish_time = time.monotonic() + _MIN_PUBLISH_INTERVAL_SECONDS

    @property
    def was_rate_limited(self) -> bool:
        return bool(self._http_client.rate_limited_hosts)

    def run(self, workers: Workers = None, restore: bool = False) -> None:
        """Run every stage. An exception is recorded in the stored progress, and then propagates."""
        try:
            self._load_and_extract(workers, restore)
            self._report_progress("Making profiles")
            run_full_publish(self._city, self._store)
        except Exception as error:
            # The message of an unexpected exception may contain document text, so only its type is stored.
            cause = str(error) if isinstance(error, PurlieuError | OSError) else f"{type(error).__name__}."
            update_progress(self._store, {"to_come": 0, "failures": [*self._failures, f"The build stopped: {cause}"]})
            raise
        self._report_progress("Done", {"ended": True})

    def _load_and_extract(self, workers: Workers, restore: bool) -> None:
        city, store = self._city, self._store
        http_client = self._http_client
        unload_unlisted_sources(city, store)
        requeue_stale_extractions(city, store)
        stale_sources = list_stale_sources(city, store, restore)
        unloaded_count = sum(source.estimated_document_count for source in stale_sources)
        self._report_progress("Starting", {"started": True, "ended": False, "to_come": unloaded_count})
        self._load_locations(http_client)
        with closing(ExtractionExecutor(store.workspace, workers)) as executor:
            for source in stale_sources:
                self._report_progress(f"Loading {source.name}")
                try:
                    load_source(city, store, source, http_client, restore=restore)
                except (PurlieuError, OSError) as error:
                    self._failures.append(f"{source.name}: {error}")
                unloaded_count -= source.estimated_document_count
                self._report_progress("Reading", {"to_come": unloaded_count})
                executor.start_workers(count_queued_documents(store) + unloaded_count)
                # Publish the first documents of each area now, so that answers improve during the next download.
                if source is not stale_sources[-1] and count_queued_documents(store, MAX_FIRST_PASS_PRIORITY):
                    self._extract_queued_documents(executor, MAX_FIRST_PASS_PRIORITY)
                    self._publish_partial_results()
            executor.start_workers(count_queued_documents(store))
            self._extract_queued_documents(executor, MAX_PRIORITY)

    def _load_locations(self, http_client: HttpClient) -> None:
        for source in list_stale_location_sources(self._city, self._store):
            self._report_progress(f"Loading {source.table.name}")
            try:
                load_location_source(self._store, source, http_client)
            except (PurlieuError, OSError) as error:
                self._failures.append(f"{source.table.name}: {error}")

    def _extract_queued_documents(self, executor: ExtractionExecutor, max_priority: int) -> None:
        batches = stream_queued_batches(self._store, max_priority, _BATCH_SIZE)
        for document_ids, sentences in executor.extract_batches(batches):
            with self._store.begin_write() as connection:
                complete_extraction(connection, dict(zip(document_ids, sentences, strict=True)))
            if time.monotonic() > self._next_progress_time:
                self._report_progress("Reading")
            if time.monotonic() > self._next_publish_time:
                self._publish_partial_results()

    def _publish_partial_results(self) -> None:
        start_time = time.monotonic()
        run_partial_publish(self._city, self._store)
        end_time = time.monotonic()
        interval = max(_MIN_PUBLISH_INTERVAL_SECONDS, _PUBLISH_INTERVAL_FACTOR * (end_time - start_time))
        self._next_publish_time = end_time + interval

    def _report_progress(self, stage: str, changes: ProgressRecord | None = None) -> None:
        record = ProgressRecord(failures=self._failures)
        if changes:
            record.update(changes)
        update_progress(self._store, record)
        progress = self._store.get_progress()
        self._on_progress(stage, progress.extracted_count, progress.total_count)
        self._next_progress_time = time.monotonic() + _PROGRESS_INTERVAL_SECONDS
