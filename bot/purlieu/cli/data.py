"""The commands that manage a city's documents: `build`, `ingest`, `forget` and `sources`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from purlieu.cli.options import CityOption
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.values.documents import AuthorRole
from purlieu_knowledge.workspace import Workspace

if TYPE_CHECKING:
    from purlieu_knowledge.build.executors import ProgressCallback
    from purlieu_knowledge.build.ingest_jobs import IngestJob

_MIN_DOCUMENTS_FOR_PROGRESS_LOG = 1000

_WorkersOption = Annotated[
    int | None, typer.Option("--workers", min=1, help="Number of extraction processes. Defaults to one per core.")
]
_SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Address of a Dask scheduler to run extraction on.")
]
_RestoreOption = Annotated[
    bool, typer.Option("--restore", help="Reload a source that `purlieu forget --source` deleted.")
]

app = typer.Typer()


def _create_column_option(field: str, content: str) -> Any:
    return typer.Option(
        f"--{field}-column", metavar="NAME", help=f"Name of the column with {content}.", rich_help_panel="Columns"
    )


@app.command("build")
def build_city(
    city: Annotated[str | None, typer.Argument(envvar="PURLIEU_CITY", help="Key of an existing or new city.")] = None,
    listings_path: Annotated[
        Path | None, typer.Option("--airbnb", help="Inside Airbnb listings file to create the city from.")
    ] = None,
    currency: Annotated[
        str | None, typer.Option("--currency", help="Currency of a new city, such as € or CHF.")
    ] = None,
    live: Annotated[
        bool, typer.Option("--live", help="Also download the latest Inside Airbnb files and Wikivoyage pages.")
    ] = False,
    restore: _RestoreOption = False,
    worker_count: _WorkersOption = None,
    scheduler_address: _SchedulerOption = None,
) -> None:
    """Load a city's documents and extract their opinions. An interrupted build resumes where it stopped."""
    from purlieu_knowledge.build.airbnb_import import add_airbnb_city
    from purlieu_knowledge.build.live_sources import add_live_sources
    from purlieu_knowledge.build.runner import run_build

    if listings_path and not city:
        raise PurlieuError(f"--airbnb requires a name for the new city: purlieu build NAME --airbnb {listings_path}")
    workspace = Workspace.from_environment(city)
    workers = scheduler_address or worker_count
    jobs: list[IngestJob] = []
    live_failures: list[str] = []
    with _show_progress() as on_progress:
        if listings_path:
            jobs += add_airbnb_city(workspace, listings_path, currency, restore, workers, on_progress=on_progress)
        if live:
            live_jobs, live_failures = add_live_sources(workspace, restore, workers, on_progress=on_progress)
            jobs += live_jobs
        progress = run_build(workspace, workers, restore, on_progress=on_progress)

    _print_ingest_summary(jobs)
    serve_command = f"purlieu serve --city {workspace.city}"
    print(f"{workspace.city} has {progress.extracted_count:,} documents. Serve it with: {serve_command}")
    if failures := [*progress.failures, *live_failures]:
        raise PurlieuError("\n".join(["These sources weren't loaded:", *failures]))


@app.command("ingest")
def ingest_documents(
    files: Annotated[
        list[Path], typer.Argument(help="CSV, TSV, Excel, JSON Lines or plain text files, optionally compressed.")
    ],
    city: CityOption = None,
    source: Annotated[
        str | None, typer.Option("--source", help="Source name. By default, each file is a source.")
    ] = None,
    title: Annotated[str | None, typer.Option("--title", help="Attribution shown under the source's quotes.")] = None,
    author_role: Annotated[
        AuthorRole | None, typer.Option("--voice", help="Author role for rows that don't specify one.")
    ] = None,
    area: Annotated[str | None, typer.Option("--area", help="Area for rows that don't specify one.")] = None,
    is_news: Annotated[
        bool, typer.Option("--news", help="Mark the source as news, to show where a trend began.")
    ] = False,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="Field order of ambiguous dates, such as 03/04/25.")
    ] = None,
    subreddits: Annotated[
        list[str] | None, typer.Option("--subreddit", help="Subreddit to keep from a Reddit dump. Repeatable.")
    ] = None,
    sheets: Annotated[
        list[str] | None, typer.Option("--sheet", help="Sheet to read. Repeatable. Defaults to all visible ones.")
    ] = None,
    encoding: Annotated[str | None, typer.Option("--encoding", help="Text encoding, such as cp1251.")] = None,
    skip_frequent_authors: Annotated[
        bool, typer.Option("--skip-frequent-authors", help="Skip authors who usually post more than once an hour.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the column mapping and the counts, and store nothing.")
    ] = False,
    text_columns: Annotated[list[str] | None, _create_column_option("text", "the text. Repeatable")] = None,
    complaint_columns: Annotated[
        list[str] | None, _create_column_option("complaint", "answers that are criticisms. Repeatable")
    ] = None,
    voice_column: Annotated[str | None, _create_column_option("voice", "the author's role")] = None,
    id_column: Annotated[str | None, _create_column_option("id", "the document's id")] = None,
    author_column: Annotated[str | None, _create_column_option("author", "the author's name or id")] = None,
    date_column: Annotated[str | None, _create_column_option("date", "the document's date")] = None,
    area_column: Annotated[str | None, _create_column_option("area", "the area that the document is about")] = None,
    latitude_column: Annotated[str | None, _create_column_option("latitude", "the document's latitude")] = None,
    longitude_column: Annotated[str | None, _create_column_option("longitude", "the document's longitude")] = None,
    url_column: Annotated[str | None, _create_column_option("url", "the document's URL")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also remove the source's rows that are no longer in the files.")
    ] = False,
    restore: _RestoreOption = False,
    worker_count: _WorkersOption = None,
    scheduler_address: _SchedulerOption = None,
) -> None:
    """Add or update posts or reviews from your own files. If any file fails, nothing changes."""
    from purlieu_knowledge.build.ingest import ingest_files
    from purlieu_knowledge.sources.base import ParseOptions

    column_by_field = {
        "voice": voice_column,
        "id": id_column,
        "author": author_column,
        "date": date_column,
        "area": area_column,
        "latitude": latitude_column,
        "longitude": longitude_column,
        "url": url_column,
    }
    options = ParseOptions(
        columns={field: column for field, column in column_by_field.items() if column},
        author_role=author_role,
        area=area,
        day_first=day_first,
        subreddits=subreddits or (),
        text_columns=text_columns or (),
        complaint_columns=complaint_columns or (),
        sheets=sheets or (),
        encoding=encoding,
        skip_frequent_authors=skip_frequent_authors,
    )
    with _show_progress() as on_progress:
        jobs = ingest_files(
            Workspace.from_environment(city),
            files,
            options=options,
            source=source,
            title=title,
            news=is_news,
            restore=restore,
            replace=replace,
            dry_run=dry_run,
            workers=scheduler_address or worker_count,
            on_progress=on_progress,
        )
    _print_ingest_summary(jobs, is_dry_run=dry_run)


@app.command("forget")
def delete_documents(
    source: Annotated[
        str | None, typer.Option("--source", metavar="NAME", help="Source to delete, as listed by `purlieu sources`.")
    ] = None,
    document_id: Annotated[
        str | None, typer.Option("--document", metavar="ID", help="A quote's `document` id, or your own source:key.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Let the next build or ingest load a deleted --document again.")
    ] = False,
    city: CityOption = None,
) -> None:
    """Permanently delete a source or a document, and all data derived from it."""
    from purlieu_knowledge.build.delete import delete_document, delete_source, undo_document_deletion

    if undo:
        if source or not document_id:
            raise PurlieuError("--undo requires --document ID. To reload a source, pass --restore to build or ingest.")
        undo_document_deletion(Workspace.from_environment(city), document_id)
        print(f"The next build or ingest will load {document_id} again.")
        return
    if source and not document_id:
        deleted_count = delete_source(Workspace.from_environment(city), source)
    elif document_id and not source:
        deleted_count = delete_document(Workspace.from_environment(city), document_id)
    else:
        raise PurlieuError("Pass exactly one of --source NAME and --document ID.")
    noun = "document" if deleted_count == 1 else "documents"
    print(f"Forgot {source or document_id}: {deleted_count:,} {noun}.")


@app.command("sources")
def list_sources(city: CityOption = None) -> None:
    """Show a city's build progress, and list its sources with their document counts."""
    from purlieu_knowledge.geography.city import City
    from purlieu_knowledge.store.documents import count_documents_by_source
    from purlieu_knowledge.store.store import Store

    workspace = Workspace.from_environment(city)
    city_name = City.open(workspace).name
    store = Store.open(workspace)
    progress = store.get_progress()
    counts = f"{progress.extracted_count:,} of {progress.total_count:,}"
    print(f"{city_name}: build {progress.state}, {counts} documents read")
    for source, title, document_count in count_documents_by_source(store):
        print(f"  {source} ({title}): {document_count:,}")
    for failure in progress.failures:
        print(f"  {failure}")


@contextmanager
def _show_progress() -> Iterator[ProgressCallback]:
    """Yield a callback that draws a progress bar on a terminal, and otherwise logs every 10% of each stage.

    Raises:
        PurlieuError: If the block raises `OSError`, as it does on a full disk.
    """
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True, markup=False, highlight=False)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    logged_deciles: set[tuple[str, int]] = set()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress_bar:
        task_id = progress_bar.add_task("Starting", total=None)

        def update_progress(stage: str, completed_count: int, total_count: int) -> None:
            progress_bar.update(task_id, description=stage, completed=completed_count, total=total_count or None)
            if console.is_terminal or total_count < _MIN_DOCUMENTS_FOR_PROGRESS_LOG:
                return
            decile = (stage, 10 * completed_count // total_count)
            if decile not in logged_deciles:
                logged_deciles.add(decile)
                console.print(f"{stage}: {completed_count:,} of {total_count:,} documents read")

        try:
            yield update_progress
        except OSError as error:
            raise PurlieuError(
                f"Can't write {error.filename or 'to PURLIEU_HOME'}: {error.strerror or error}."
            ) from error


def _print_ingest_summary(jobs: Sequence[IngestJob], is_dry_run: bool = False) -> None:
    for job in jobs:
        counts = f"read {job.row_count:,}, kept {job.stored_count:,}, skipped {job.row_count - job.stored_count:,}"
        result = "dry run, so nothing is stored" if is_dry_run else f"found {job.opinion_count:,} opinions"
        print(f"{job.label}: {counts}; {result} (source {job.source})")
        for note in job.context.notes:
            print(f"  {note}")
        for reason, row_count in job.context.skipped_counts.most_common():
            print(f"  {row_count:,} skipped: {reason}")
        if job.updated_count:
            print(f"  {job.updated_count:,} replaced an earlier version")
        if job.missing_count:
            outcome = "removed" if job.removed_count else "kept; pass --replace to remove them"
            print(f"  {job.missing_count:,} stored rows are no longer in the file: {outcome}")
        if job.stored_count:
            for warning, row_count in job.context.warning_counts.most_common():
                print(f"  {row_count:,} had {warning}")
