"""Create the SQLite stores and input files for the benchmarks."""

import csv
import random
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from purlieu_knowledge.build.background import start_background_build
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.processes import PURLIEU_COMMAND, print_resource_usage, run_command

_FILLER_TEXT = (
    "we booked tickets ordered soup watched film yesterday my cousin forgot the umbrella and a parcel arrived late"
)
_OPINION_PHRASES = ("is very safe", "is too noisy", "has great pubs", "is expensive", "has lovely parks")
_POSTS_PER_OPINION = 20


def get_database_path(workspace: Workspace) -> Path:
    if workspace.database_url:
        return Path(workspace.database_url.removeprefix("sqlite:///"))
    return workspace.state_directory / "knowledge.db"


@contextmanager
def temporary_store(workspace: Workspace, copy: bool) -> Iterator[Workspace]:
    """Yield a workspace with a temporary store: a copy of the store of `workspace` if `copy` is true, else empty."""
    with TemporaryDirectory(dir=workspace.home) as directory:
        path = Path(directory, "temporary.db")
        if copy:
            source_path = get_database_path(workspace)
            with closing(sqlite3.connect(source_path)) as source, closing(sqlite3.connect(path)) as destination:
                source.backup(destination)
        yield _replace_database(workspace, path)


def prepare_workspace(workspace: Workspace) -> Workspace:
    """Build the store and train the Rasa model if they are stale, so that neither happens during a measurement."""
    if build_process := start_background_build(workspace):
        build_process.wait()
    progress = Store.open(workspace).get_progress()
    if progress.state != "finished":
        summary = f"The build of {workspace.city} ended in the state {progress.state!r}."
        raise PurlieuError("\n".join((summary, *progress.failures)))
    run_command(workspace, [*PURLIEU_COMMAND, "ask", "hello"])
    return workspace


def get_or_create_tenfold_store(workspace: Workspace) -> Workspace:
    """Return a workspace whose store has ten copies of each document. The store is cached in the state directory."""
    path = workspace.state_directory / "tenfold.db"
    if not path.exists():
        with temporary_store(workspace, copy=True) as scaled_workspace:
            replicate_documents(scaled_workspace, factor=10)
            usage = run_command(scaled_workspace, [*PURLIEU_COMMAND, "build"])
            print_resource_usage("Rebuilding the quotes, trends and profiles", {"10x": usage})
            shutil.move(get_database_path(scaled_workspace), path)
    return _replace_database(workspace, path)


def replicate_documents(workspace: Workspace, factor: int) -> None:
    """Multiply the store's documents and extraction results by `factor`. Each copy gets new ids and a new author."""
    store = Store.open(workspace)
    with store.begin_write() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -500000")
        max_id = connection.exec_driver_sql("SELECT max(seq) FROM sqlite_sequence").scalar_one()
        offsets = [{"offset": max_id * copy_index} for copy_index in range(1, factor)]
        expressions = {column: f"{column} + :offset" for column in ("id", "document", "sentence", "fingerprint")}
        expressions |= {column: f"\"{column}\" || '-' || :offset" for column in ("key", "author", "public_id")}
        for table in (schema.documents, schema.sentences, schema.mentions, schema.opinions):
            columns = table.columns.keys()
            select_list = ", ".join(expressions.get(column, column) for column in columns)
            statement = (
                f"INSERT INTO {table} ({', '.join(columns)}) "
                f"SELECT {select_list} FROM {table} WHERE {columns[0]} <= {max_id}"
            )
            connection.exec_driver_sql(statement, offsets)
    store.engine.dispose()


def write_posts(path: Path, workspace: Workspace, post_count: int) -> Path:
    """Write a CSV file of synthetic posts, and return `path`. One post in `_POSTS_PER_OPINION` has an opinion."""
    rng = random.Random(0)
    filler_words = _FILLER_TEXT.split()
    areas = City.open(workspace).areas
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("id", "author", "date", "text"))
        for post_id in range(post_count):
            text = " ".join(rng.choices(filler_words, k=14)).capitalize() + "."
            if post_id % _POSTS_PER_OPINION == 0:
                text = f"{rng.choice(areas).short_name} {rng.choice(_OPINION_PHRASES)}, says post {post_id}. {text}"
            date = f"{rng.randint(2016, 2025)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            writer.writerow((post_id, f"user{rng.randrange(post_count)}", date, text))
    return path


def _replace_database(workspace: Workspace, database_path: Path) -> Workspace:
    return replace(workspace, database_url=f"sqlite:///{database_path}")
