"""The options and mutable state that the source parsers share."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store.locations import LocationIndex
from purlieu_knowledge.tabular.dates import infer_day_first, is_order_dependent, parse_datetime
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.table import Table, get_first_value
from purlieu_knowledge.values.documents import AuthorRole

DatetimeParser = Callable[[Row], datetime.datetime | None]


@dataclass(frozen=True)
class ParseOptions:
    """Defaults and overrides for a file, from the `ingest` flags or the `hints` key of sources.yml."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Column name by document field, such as {"text": "body_html"}."""
    author_role: AuthorRole | None = None
    area: str | None = None
    date: datetime.date | None = None
    day_first: bool | None = None
    """Whether 03/04/2024 is 3 April. None infers the order from the file."""
    subreddits: Sequence[str] = ()
    text_columns: Sequence[str] = ()
    """The headings of the text columns, in addition to `columns["text"]`."""
    complaint_columns: Sequence[str] = ()
    """The headings of further text columns, whose answers are criticisms."""
    sheets: Sequence[str] = ()
    """The sheets to read from a workbook. The default is every visible sheet that has text."""
    encoding: str | None = None
    skip_frequent_authors: bool = False
    """Whether to skip the authors who usually post more than once an hour."""

    @property
    def headings(self) -> list[str]:
        """Every column that the options name."""
        return [*self.columns.values(), *self.text_columns, *self.complaint_columns]


@dataclass
class ParseContext:
    """The state of parsing one source: its options, its statistics, and the look-ups shared between its files."""

    city: City
    options: ParseOptions = field(default_factory=ParseOptions)
    skipped_counts: Counter[str] = field(default_factory=Counter)
    """The number of rows that produced no document, by reason."""
    warning_counts: Counter[str] = field(default_factory=Counter)
    """The number of documents with a missing date or area, by cause."""
    listing_areas: dict[str, str] = field(default_factory=dict)
    """Area name by Airbnb listing id. The caller may add stored listings."""
    located_listing_ids: set[str] = field(default_factory=set)
    """The keys of `listing_areas` that were set while parsing this source."""
    thread_titles: dict[str, str] = field(default_factory=dict)
    """Title by Reddit thread id."""
    locations: LocationIndex | None = None
    """The store's full postcodes."""
    notes: list[str] = field(default_factory=list)
    """The decisions about the file, such as its sheets and column mapping, as lines of the report."""
    sheet_names_by_id: dict[str, str] = field(default_factory=dict)
    """The first sheet of a workbook in which each row id occurs."""

    def build_datetime_parser(self, table: Table, columns: Sequence[str]) -> DatetimeParser:
        """Return a function that parses the first non-empty value of `columns` in a row of `table`.

        Inferring the day-month order takes an extra pass over `table`, so it is deferred until a value needs it.
        """
        day_first = self.options.day_first

        def parse_row_datetime(row: Row) -> datetime.datetime | None:
            nonlocal day_first
            text = get_first_value(row, columns)
            if not text:
                return None
            if day_first is None and is_order_dependent(text):
                all_dates = (get_first_value(other_row, columns) for other_row in table)
                day_first = infer_day_first(all_dates, table.path.name)
                self.notes.append(f"date order: {'day' if day_first else 'month'} first")
            return parse_datetime(text, bool(day_first))

        return parse_row_datetime

    def resolve_date(self, timestamp: datetime.datetime | None) -> datetime.date | None:
        """Return the date of `timestamp`, or else `options.date`. Count a warning if both are None."""
        if timestamp:
            return timestamp.date()
        if not self.options.date:
            self.warning_counts["no date that could be read"] += 1
        return self.options.date
