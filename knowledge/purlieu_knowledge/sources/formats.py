"""Open a source's files: select the sheets to read, and detect each file's format from its columns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from purlieu_knowledge.sources import airbnb, generic, reddit
from purlieu_knowledge.sources.base import ParseContext, ParseOptions
from purlieu_knowledge.sources.column_mapping import COLUMNS_BY_FIELD, select_text_columns
from purlieu_knowledge.sources.text_columns import FALLBACK_TEXT_COLUMNS, TEXT_COLUMNS
from purlieu_knowledge.tabular.errors import InvalidValueError, MissingColumnError
from purlieu_knowledge.tabular.headers import normalize_column_name
from purlieu_knowledge.tabular.table import Table, detect_layouts
from purlieu_knowledge.values.documents import Document

KNOWN_COLUMNS = frozenset(airbnb.COLUMNS).union(
    reddit.COLUMNS, TEXT_COLUMNS, FALLBACK_TEXT_COLUMNS, *COLUMNS_BY_FIELD.values()
)


@dataclass(frozen=True)
class InputFile:
    """The tables to read from one file, and the reason for each sheet that is not read, by sheet name."""

    path: Path
    tables: list[Table]
    unread_sheets: dict[str, str]


@dataclass(frozen=True)
class TableFormat:
    """A source format: the predicate that detects it, and the parser of one table."""

    name: str | None
    publisher: str | None
    matches_table: Callable[[Table], bool]
    parser: Callable[[Table, ParseContext], Iterator[Document]]

    def parse_table(self, file: InputFile, context: ParseContext) -> Iterator[Document]:
        """Yield the documents of every table in `file`, and add what was detected to `context.notes`."""
        for table in file.tables:
            context.notes.append(f"format: {', '.join(filter(None, (self.name, table.layout.description)))}")
            if table.layout.sheet and table.layout.sheet.hidden_row_count:
                context.skipped_counts["hidden in the sheet"] += table.layout.sheet.hidden_row_count
            yield from self.parser(table, context)
        context.notes += [f'sheet "{name}" is not read: {reason}' for name, reason in file.unread_sheets.items()]


_GENERIC_FORMAT = TableFormat(None, None, lambda _: True, generic.parse_generic_table)
# In dependency order: reviews need the areas of their listings, and comments need the titles of their threads.
_FORMATS = (
    TableFormat("Inside Airbnb listings", "Airbnb", airbnb.is_listings_table, airbnb.parse_listings),
    TableFormat("Inside Airbnb reviews", "Airbnb", airbnb.is_reviews_table, airbnb.parse_reviews),
    TableFormat("Reddit posts", "Reddit", reddit.is_submissions_table, reddit.parse_reddit_table),
    TableFormat("Reddit comments", "Reddit", reddit.is_reddit_table, reddit.parse_reddit_table),
    _GENERIC_FORMAT,
)


def open_tables(paths: Iterable[Path], options: ParseOptions) -> list[tuple[InputFile, TableFormat]]:
    """Return each file and its format, in the order in which they must be parsed.

    If `options` names a column, every file has the generic format.

    Raises:
        InputFileError: If a file can't be read, has no text column, or lacks one of `options.sheets`.
    """
    return sorted((_open_file(path, options) for path in paths), key=lambda pair: _FORMATS.index(pair[1]))


def _open_file(path: Path, options: ParseOptions) -> tuple[InputFile, TableFormat]:
    known_columns = KNOWN_COLUMNS.union(map(normalize_column_name, options.headings))
    layouts = detect_layouts(path, known_columns, options.encoding)
    sheet_names = [layout.sheet.name for layout in layouts if layout.sheet]
    for name in options.sheets:
        if sheet_names and name not in sheet_names:
            raise InvalidValueError(path.name, f"no sheet called {name!r} among {', '.join(sheet_names)}.")
    tables: list[Table] = []
    unread_sheets = {}
    errors = []
    file_format = None
    for layout in layouts:
        sheet = layout.sheet
        if sheet and (sheet.name not in options.sheets if options.sheets else sheet.is_hidden):
            unread_sheets[sheet.name] = "it isn't given by --sheet" if options.sheets else "it is hidden"
            continue
        try:
            table = Table(path, known_columns, layout)
            table_format = _detect_format(table, options)
        except MissingColumnError as error:
            if not sheet or options.sheets:
                raise
            errors.append(error)
            unread_sheets[sheet.name] = error.problem
            continue
        file_format = file_format or table_format
        if sheet and table_format != file_format:
            unread_sheets[sheet.name] = "its format differs from the first sheet's. Ingest it with --sheet"
        else:
            tables.append(table)
    if not file_format:
        raise errors[0] if errors else InvalidValueError(path.name, "every sheet is hidden. Pass --sheet.")
    return InputFile(path, tables, unread_sheets), file_format


def _detect_format(table: Table, options: ParseOptions) -> TableFormat:
    """Return the format of `table`.

    Raises:
        MissingColumnError: If the format is generic, and the table has no text column.
    """
    table_format = _GENERIC_FORMAT if options.headings else next(item for item in _FORMATS if item.matches_table(table))
    if table_format is _GENERIC_FORMAT:
        select_text_columns(table, options)
    return table_format
