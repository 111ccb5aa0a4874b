"""`purlieu ingest`: atomically applying the new and edited documents in a user's files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.engine import Connection

from purlieu_knowledge.build.executors import ExtractionExecutor, ProgressCallback, Workers, ignore_progress
from purlieu_knowledge.build.ingest_jobs import IngestJob, create_ingest_jobs
from purlieu_knowledge.build.loading import extract_promoted_documents, requeue_stale_extractions
from purlieu_knowledge.build.pools import ExtractionResults
from purlieu_knowledge.build.publish import run_full_publish
from purlieu_knowledge.build.source_update import SourceUpdate
from purlieu_knowledge.build.temporary_files import spool_to_disk
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseOptions
from purlieu_knowledge.store.documents import PreparedDocument, promote_duplicates, upsert_source
from purlieu_knowledge.store.extractions import insert_sentences, update_progress
from purlieu_knowledge.store.metadata import PUBLISHED_VERSION
from purlieu_knowledge.store.schema import listings
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

_NewDocuments = tuple[int, list[PreparedDocument]]
"""The index of a job, and a batch of its documents that are new or edited."""


def ingest_files(
    workspace: Workspace,
    paths: Sequence[Path],
    options: ParseOptions | None = None,
    source: str | None = None,
    title: str | None = None,
    news: bool = False,
    restore: bool = False,
    workers: Workers = None,
    on_progress: ProgressCallback = ignore_progress,
    replace: bool = False,
    dry_run: bool = False,
) -> list[IngestJob]:
    """Store the new and edited documents in `paths`, and publish the result.

    Args:
        workspace: The city to add to.
        paths: The files to ingest. If any is invalid, nothing is stored.
        options: Overrides of the detected columns, author role, area and date format.
        source: The destination source of all files. By default, each path has its own.
        title: The source's title, which is shown under its quotes.
        news: Whether the source is a news publisher.
        restore: Whether to accept documents that were deleted with their whole source.
        workers: Where extraction runs.
        on_progress: Called after each batch.
        replace: Whether to delete the source's stored documents that are not in `paths`.
        dry_run: Whether only to parse the files and count the documents that would be stored.

    Returns:
        The completed job of each file, with its counts.
    """
    city = City.open(workspace)
    store = Store.open(workspace)
    jobs = create_ingest_jobs(city, store, paths, options or ParseOptions(), source=source, title=title, is_news=news)
    if dry_run:
        updates = {job.source: SourceUpdate(store, job.source, restore=restore) for job in jobs}
        for job in jobs:
            job.stored_count = sum(map(len, updates[job.source].find_changed_batches(job)))
        return jobs
    run_ingest_jobs(city, store, jobs, restore=restore, workers=workers, on_progress=on_progress, replace=replace)
    # This is also true if an earlier ingest was killed between its commit and its publish.
    if store.get_metadata(PUBLISHED_VERSION) == "":
        on_progress("Making profiles", 0, 0)
        run_full_publish(city, store)
        update_progress(store)
    return jobs


def run_ingest_jobs(
    city: City,
    store: Store,
    jobs: Sequence[IngestJob],
    *,
    restore: bool,
    workers: Workers,
    on_progress: ProgressCallback,
    replace: bool = False,
) -> None:
    """Parse every job to its end, extract the changed documents, and then write them all in one transaction."""
    spool_directory = store.workspace.state_directory
    last_jobs = {job.source: job for job in jobs}
    updates = {source: SourceUpdate(store, source, restore=restore) for source in last_jobs}
    new_count = 0

    def find_new_documents() -> Iterator[_NewDocuments]:
        nonlocal new_count
        for job_index, job in enumerate(jobs):
            for batch in updates[job.source].find_changed_batches(job):
                new_count += len(batch)
                on_progress(f"Checking {job.label}", 0, new_count)
                yield job_index, batch

    with spool_to_disk(find_new_documents(), spool_directory) as new_documents:
        extraction = _extract_documents(store.workspace, new_documents, new_count, workers, on_progress)
        with spool_to_disk(extraction, spool_directory) as batches:
            on_progress("Storing", new_count, new_count)
            if new_count:
                requeue_stale_extractions(city, store)
            with store.create_lock("publishing"), store.begin_write() as connection:
                for (job_index, batch), results in batches:
                    job = jobs[job_index]
                    _write_extracted_batch(connection, updates[job.source], job, batch, results)
                for job in jobs:
                    _insert_listings(connection, job)
                for source, job in last_jobs.items():
                    updates[source].finish(connection, job, remove_missing=replace)
                promote_duplicates(connection)
    extract_promoted_documents(store)


def _write_extracted_batch(
    connection: Connection,
    update: SourceUpdate,
    job: IngestJob,
    batch: Sequence[PreparedDocument],
    results: ExtractionResults,
) -> None:
    sentences_by_key = {prepared.document.key: result for prepared, result in zip(batch, results, strict=True)}
    ids_by_key = update.write_batch(connection, job, batch)
    sentences_by_id = {ids_by_key[key]: sentences for key, sentences in sentences_by_key.items() if key in ids_by_key}
    insert_sentences(connection, sentences_by_id)
    for sentences in sentences_by_id.values():
        job.opinion_count += sum(len(sentence.opinions) for sentence in sentences)


def _extract_documents(
    workspace: Workspace,
    new_documents: Iterable[_NewDocuments],
    total_count: int,
    workers: Workers,
    on_progress: ProgressCallback,
) -> Iterator[tuple[_NewDocuments, ExtractionResults]]:
    extracted_count = 0
    tagged_batches = (
        ((job_index, documents), [prepared.document for prepared in documents])
        for job_index, documents in new_documents
    )
    with closing(ExtractionExecutor(workspace, workers)) as executor:
        executor.start_workers(total_count)
        for (job_index, documents), sentences in executor.extract_batches(tagged_batches):
            extracted_count += len(documents)
            on_progress("Reading", extracted_count, total_count)
            yield (job_index, documents), sentences


def _insert_listings(connection: Connection, job: IngestJob) -> None:
    """Store the area of each Airbnb listing in `job`, to locate the reviews of a later ingest."""
    listing_ids = job.context.located_listing_ids
    if not listing_ids:
        return
    upsert_source(connection, job.source, title=job.title, is_news=job.is_news)
    stored_ids = set(connection.scalars(select(listings.c.listing).where(listings.c.source == job.source)))
    rows = [
        {"source": job.source, "listing": listing_id, "area": job.context.listing_areas[listing_id]}
        for listing_id in listing_ids - stored_ids
    ]
    if rows:
        connection.execute(listings.insert(), rows)
