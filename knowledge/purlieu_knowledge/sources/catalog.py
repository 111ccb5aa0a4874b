"""The sources that a city's sources.yml declares."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.schemas.sources import PinsFile, SourceEntry, SourcesFile
from purlieu_knowledge.sources.airbnb_overviews import parse_overview_sample
from purlieu_knowledge.sources.author_roles import infer_author_role
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.downloads import Pin, fetch_pinned_files, list_pins, select_pins
from purlieu_knowledge.sources.formats import open_tables
from purlieu_knowledge.sources.http_client import HttpClient
from purlieu_knowledge.sources.opinrank import parse_opinrank
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.workspace import Workspace


@dataclass(frozen=True)
class Source:
    """One entry of sources.yml, with its files resolved to pins or local paths."""

    name: str
    title: str
    """The credit shown under each quote."""
    files: Sequence[Pin | Path]
    format: str = "table"
    is_news: bool = False
    estimated_document_count: int = 0
    """Counted in the build's total until the source is loaded, so that the progress doesn't decrease."""
    options: ParseOptions = field(default_factory=ParseOptions)
    periods: Sequence[Mapping[str, Any]] = ()
    """Date ranges (`from`, `to`), each with a default author role (`voice`) or a reason to drop it (`skip`)."""

    def fetch_files(self, workspace: Workspace, client: HttpClient | None = None) -> list[Path]:
        """Return the local path of each of `files`, downloading pinned files if necessary."""
        pins = [file for file in self.files if isinstance(file, Pin)]
        paths_by_pin = dict(zip(pins, fetch_pinned_files(workspace, pins, client), strict=True))
        return [paths_by_pin[file] if isinstance(file, Pin) else file for file in self.files]

    def parse_documents(self, paths: Sequence[Path], context: ParseContext) -> Iterator[Document]:
        """Yield the documents in `paths`, which is the result of `fetch_files`."""
        if self.format == "opinrank":
            yield from parse_opinrank(paths, context)
            return
        if self.format == "airbnb-overviews":
            yield from parse_overview_sample(paths, context)
            return
        for table, table_format in open_tables(paths, self.options):
            yield from self._apply_periods(table_format.parse_table(table, context), context)

    def _apply_periods(self, documents: Iterator[Document], context: ParseContext) -> Iterator[Document]:
        """Drop or relabel each document according to the first period that contains its date, and drop empty ones."""
        for document in documents:
            date = document.date or datetime.date.min
            period = next((period for period in self.periods if period["from"] <= date <= period["to"]), {})
            if "skip" in period:
                context.skipped_counts[period["skip"]] += 1
            elif document.text and period:
                yield replace(document, author_role=infer_author_role(document.text, period["voice"]))
            elif document.text:
                yield document


def load_sources(city: City) -> dict[str, Source]:
    """Return the city's enabled sources by name, in the order in which the build loads them."""
    pins = list_pins(city.load_file("pins.yml", PinsFile))
    entries = city.load_file("sources.yml", SourcesFile).sources
    return {name: _build_source(name, entry, city, pins) for name, entry in entries.items() if entry.enabled}


def list_source_names(city: City) -> list[str]:
    return list(load_sources(city))


def load_documents(workspace: Workspace, city: City, source_name: str) -> Iterator[Document]:
    """Yield a source's documents, downloading its files if necessary. Duplicates are not removed."""
    source = load_sources(city)[source_name]
    return source.parse_documents(source.fetch_files(workspace), ParseContext(city, source.options))


def _build_source(name: str, entry: SourceEntry, city: City, pins: Sequence[Pin]) -> Source:
    files: list[Pin | Path] = []
    for path in entry.files:
        files += select_pins(pins, path) or [city.get_file_path(path)]
    # A source's version key includes the repr of `columns`, `subreddits` and `periods`, so changing the container
    # type of any of them makes every existing store reload the source.
    return Source(
        name=name,
        title=entry.title or name,
        files=files,
        format=entry.format,
        is_news=entry.news,
        estimated_document_count=entry.documents,
        options=ParseOptions(
            columns=entry.hints.columns,
            author_role=entry.hints.voice,
            area=entry.hints.area,
            date=entry.hints.date,
            day_first=entry.hints.day_first,
            subreddits=entry.hints.subreddits or (),
            text_columns=entry.hints.text_columns,
            complaint_columns=entry.hints.complaint_columns,
            sheets=entry.hints.sheets,
            encoding=entry.hints.encoding,
        ),
        periods=[period.model_dump(by_alias=True, exclude_none=True) for period in entry.periods] or (),
    )
