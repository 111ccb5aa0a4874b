"""Ingest jobs: the destination source and the parser of each input file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

from sqlalchemy import select

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.catalog import list_source_names
from purlieu_knowledge.sources.formats import open_tables
from purlieu_knowledge.sources.geotags import resolve_area_name
from purlieu_knowledge.store.locations import LocationIndex
from purlieu_knowledge.store.schema import documents, listings, sources
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.tabular.files import get_uncompressed_path
from purlieu_knowledge.values.documents import Document

_DEFAULT_SOURCE_NAME = "posts"
DEFAULT_SOURCE_TITLE = "Local comments"
"""The credit of a source with no `--title` or `--source`. A file's name is not used, because it may be private."""
_IDENTITY_SAMPLE_SIZE = 500
_REDDIT_POST_PREFIX = "t3_"


@dataclass
class IngestJob:
    """A stream of documents for one source, and the statistics of storing it.

    Attributes:
        label: The name of the input in progress messages, usually a file name.
        source: The name of the destination source.
        title: The source's title, which is shown under its quotes.
        documents: The parsed documents. They can be iterated only once.
        context: The parser's state, including the counts of skipped rows.
        is_news: Whether the source is a news publisher.
        path: The absolute path of the input file, if there is one.
        stored_count: The number of documents inserted, other than duplicates.
        updated_count: The number of stored documents that they replaced.
        missing_count: The number of the source's stored documents that are not in the input.
        removed_count: The number of those that were deleted.
        opinion_count: The number of opinions inserted with them.
    """

    label: str
    source: str
    title: str
    documents: Iterable[Document]
    context: ParseContext
    is_news: bool = False
    path: Path | None = None
    stored_count: int = 0
    updated_count: int = 0
    missing_count: int = 0
    removed_count: int = 0
    opinion_count: int = 0

    @property
    def row_count(self) -> int:
        return self.stored_count + self.context.skipped_counts.total()


def normalize_source_name(text: str) -> str:
    """Convert `text` to a lower-case, hyphenated source name."""
    return re.sub(r"[^\w.]+", "-", text.lower()).strip("-") or _DEFAULT_SOURCE_NAME


def create_ingest_jobs(
    city: City,
    store: Store,
    paths: Sequence[Path],
    options: ParseOptions,
    *,
    source: str | None = None,
    title: str | None = None,
    is_news: bool = False,
) -> list[IngestJob]:
    """Return one job per file. Each goes to the source of the file's path, unless `source` names one for all.

    An existing source keeps its title unless `title` is given, and remains a news source once it is one.

    Raises:
        PurlieuError: If `options.area` is not exactly one area, or if a source name is reserved by sources.yml.
    """
    resolved_options = _resolve_options(city, options, is_news=is_news)
    tables = open_tables(paths, options)
    # The jobs share these two mappings, because a listing or a thread in one file locates rows in the next.
    listing_areas = dict(store.fetch_rows(select(listings.c.listing, listings.c.area)).all())
    has_reddit_file = any(file_format.publisher == "Reddit" for _, file_format in tables)
    thread_titles = _load_thread_titles(city, store) if has_reddit_file else {}

    jobs: list[IngestJob] = []
    for table, file_format in tables:
        path = table.path.resolve()
        name = normalize_source_name(source or get_uncompressed_path(table.path).stem)
        if name in list_source_names(city):
            raise PurlieuError(f"{city.name}'s sources.yml has a source called {name}. Choose another with --source.")
        if not source:
            sample = file_format.parse_table(table, ParseContext(city, resolved_options))
            name = _find_source_of_file(city, store, path, name, sample, jobs)
        stored_source = store.fetch_rows(select(sources.c.title, sources.c.news).where(sources.c.name == name)).first()
        stored_title, is_stored_as_news = stored_source or (None, False)
        context = ParseContext(
            city,
            resolved_options,
            listing_areas=listing_areas,
            thread_titles=thread_titles,
            locations=LocationIndex(city, store),
        )
        job = IngestJob(
            label=table.path.name,
            source=name,
            title=title or stored_title or file_format.publisher or source or DEFAULT_SOURCE_TITLE,
            documents=file_format.parse_table(table, context),
            context=context,
            is_news=is_news or is_stored_as_news,
            path=path,
        )
        jobs.append(job)
    return jobs


def _find_source_of_file(
    city: City, store: Store, path: Path, base_name: str, sample: Iterable[Document], jobs: Sequence[IngestJob]
) -> str:
    """Return the source that was ingested from `path`, or else the first unused of `base_name`, `base_name`-2, ...

    A source from before paths were stored belongs to this file if it has one of the texts in `sample`.
    """
    paths_by_name = dict(store.fetch_rows(select(sources.c.name, sources.c.path)).all())
    paths_by_name |= {job.source: str(job.path) for job in jobs}
    for name, stored_path in paths_by_name.items():
        if stored_path == str(path) and re.fullmatch(rf"{re.escape(base_name)}(-\d+)?", name):
            return name
    if base_name in paths_by_name and paths_by_name[base_name] is None:
        texts = [document.text for document in islice(sample, _IDENTITY_SAMPLE_SIZE)]
        query = select(documents.c.id).where(documents.c.source == base_name, documents.c.text.in_(texts))
        if store.fetch_scalar(query.limit(1)):
            return base_name
    used_names = {*paths_by_name, *list_source_names(city)}
    names = chain([base_name], (f"{base_name}-{number}" for number in count(2)))
    return next(name for name in names if name not in used_names)


def _resolve_options(city: City, options: ParseOptions, *, is_news: bool) -> ParseOptions:
    """Replace `options.area` with its canonical name, and default the author role of news to "guide"."""
    if options.area:
        area = resolve_area_name(city, options.area)
        if not area:
            raise PurlieuError(f"{city.name} has no one area called {options.area}. Check --area.")
        options = replace(options, area=area)
    if is_news and not options.author_role:
        options = replace(options, author_role="guide")
    return options


def _load_thread_titles(city: City, store: Store) -> dict[str, str]:
    """Return the titles of the stored Reddit posts that name a place, by thread id, for comments ingested later."""
    query = select(documents.c.key, documents.c.text).where(
        documents.c.key.startswith(_REDDIT_POST_PREFIX, autoescape=True)
    )
    titles = {}
    for key, text in store.stream_rows(query):
        title = text.partition("\n")[0]
        if city.gazetteer.find_names(title):
            titles[key.removeprefix(_REDDIT_POST_PREFIX)] = title
    return titles
