"""`Table`: one interface to the rows of a file in any supported format."""

import codecs
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from stat import S_ISREG

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.tabular.errors import (
    AmbiguousValueError,
    InputFileError,
    InvalidValueError,
    MalformedFileError,
    MissingColumnError,
    SizeLimitError,
    UnsupportedFormatError,
)
from purlieu_knowledge.tabular.files import detect_encoding, get_uncompressed_path, open_binary
from purlieu_knowledge.tabular.grids import Grid, Row, detect_dialect, open_grid, read_data_rows
from purlieu_knowledge.tabular.headers import Column, Header
from purlieu_knowledge.tabular.plain_text import detect_wrap_width, read_plain_text
from purlieu_knowledge.tabular.records import (
    is_json_lines,
    load_json_records,
    read_json_lines,
    read_json_records,
    read_parquet,
    read_rds,
)
from purlieu_knowledge.tabular.workbooks import Sheet, read_sheets

_JSON_SUFFIXES = (".json", ".geojson")
_JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")

_SAMPLE_ROW_COUNT = 1000
_SNIFF_BYTES = 1024
_MIN_KNOWN_COLUMNS = 2
_MAX_REPORTED_COLUMNS = 40
_MAX_REPORTED_COLUMN_CHARS = 120
_UNSUPPORTED_SUFFIXES = (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".tar", ".tgz", ".7z", ".rar")


@dataclass(frozen=True)
class Layout:
    """How the rows of a file or of one sheet are read.

    Attributes:
        read_rows: Returns the line number and content of each row, from the start.
        description: What was detected, such as "comma-separated, utf-8, header in row 1".
        header: None for a format whose records carry their own field names.
    """

    read_rows: Callable[[], Iterable[tuple[int, Row]]]
    description: str
    header: Header | None = None
    sheet: Sheet | None = None


class Table:
    """The rows of a file or of one sheet, as text by normalised column name. Each iteration restarts at the first row.

    Args:
        path: The file, which may be compressed.
        known_columns: The normalised column names that the caller can use. They identify the header row.
        layout: One of the results of `detect_layouts`. Without it, the file must have one unambiguous table.

    Raises:
        InputFileError: If the file can't be read, on construction or during iteration.
    """

    def __init__(self, path: Path, known_columns: Collection[str], layout: Layout | None = None) -> None:
        self.path = path
        self.line_number = 0
        """The line at which the most recently yielded row starts."""
        self.layout = layout or _select_single_layout(path, known_columns)
        self.sample_rows = list(islice(self, _SAMPLE_ROW_COUNT))
        if self.layout.header:
            columns = self.layout.header.columns
        else:
            names = dict.fromkeys(name for row in self.sample_rows for name in row)
            columns = [Column(name, base_name=name, label=name) for name in names]
        self.columns = {column.name: column for column in columns if column.name}

    def __iter__(self) -> Iterator[Row]:
        with translate_errors(self.path):
            for line_number, row in self.layout.read_rows():
                self.line_number = line_number
                yield row

    def has_any_column(self, *columns: str) -> bool:
        return any(column in self.columns for column in columns)

    def build_missing_column_error(self, description: str, hint: str) -> MissingColumnError:
        """Return an error that lists the table's columns. `description` names the missing one; `hint` is the remedy."""
        if not self.columns:
            return MissingColumnError(self.path.name, "the file is empty.")
        columns = format_columns(list(self.columns.values()))
        return MissingColumnError(self.path.name, f"no {description} column among {columns}. {hint}")


def get_first_value(row: Row, columns: Iterable[str]) -> str:
    """Return the first non-empty value of `columns` in `row`, or ""."""
    for column in columns:
        if value := row.get(column):
            return value
    return ""


def format_columns(columns: Sequence[Column]) -> str:
    """Return the quoted labels of `columns`, for a message."""
    labels = [f'"{column.label[:_MAX_REPORTED_COLUMN_CHARS]}"' for column in columns[:_MAX_REPORTED_COLUMNS]]
    return ", ".join(labels if len(labels) == len(columns) else [*labels, "..."])


def detect_layouts(path: Path, known_columns: Collection[str], encoding: str | None = None) -> list[Layout]:
    """Return the layout of each sheet of a workbook, including the hidden ones, or the one layout of another file.

    Args:
        encoding: The codec of a text file. The default is detected.
    """
    try:
        encoding = "utf_8_sig" if encoding and codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError as error:
        raise InvalidValueError(path.name, f"the encoding {encoding!r} is unknown. Pass one such as cp1251.") from error
    with translate_errors(path):
        suffix = get_uncompressed_path(path).suffix.lower()
        if not S_ISREG(path.stat().st_mode):
            raise UnsupportedFormatError(path, "expected a regular file, not a directory or a pipe.")
        if suffix in _UNSUPPORTED_SUFFIXES:
            raise UnsupportedFormatError(path.name, f"{suffix} isn't supported. Save it as .xlsx, CSV or plain text.")
        if suffix == ".parquet":
            return [Layout(partial(read_parquet, path), "Parquet")]
        if suffix == ".rds":
            return [Layout(read_rds(path).__iter__, "R data frame")]
        if suffix in _WORKBOOK_SUFFIXES:
            return [
                _build_grid_layout(path, open_grid(sheet.read_cells, known_columns), f'sheet "{sheet.name}"', sheet)
                for sheet in read_sheets(path)
            ]
        return [_detect_text_layout(path, suffix, known_columns, encoding or detect_encoding(path))]


def _select_single_layout(path: Path, known_columns: Collection[str]) -> Layout:
    """Return the layout of the visible sheet with the most known columns, or of a file that has no sheets.

    Raises:
        AmbiguousValueError: If several sheets have that many known columns.
        InvalidValueError: If a known column is repeated.
    """
    layouts = detect_layouts(path, known_columns)
    visible_layouts = [layout for layout in layouts if not (layout.sheet and layout.sheet.is_hidden)] or layouts
    known_counts = [layout.header.score[0] if layout.header else 0 for layout in visible_layouts]
    layout = visible_layouts[known_counts.index(max(known_counts))]
    sheet_names = [
        other.sheet.name
        for other, known_count in zip(visible_layouts, known_counts, strict=True)
        if other.sheet and known_count >= min(max(1, *known_counts), _MIN_KNOWN_COLUMNS)
    ]
    if len(sheet_names) > 1:
        raise AmbiguousValueError(path, f"the sheets {' and '.join(sheet_names)} all have data. Keep one per file.")
    for column in layout.header.columns if layout.header else ():
        if column.name != column.base_name and column.base_name in known_columns:
            raise InvalidValueError(path, f"there are two columns called {column.label!r}. Keep one.")
    return layout


def _detect_text_layout(path: Path, suffix: str, known_columns: Collection[str], encoding: str) -> Layout:
    """Distinguish JSON, delimited text and plain text."""
    with open_binary(path) as file:
        prefix = file.read(_SNIFF_BYTES).decode(encoding, "ignore").lstrip()
    encoding_name = encoding.removesuffix("_sig").replace("_", "-")
    is_array = suffix in _JSON_LINES_SUFFIXES and prefix.startswith("[")
    if is_array or (suffix in _JSON_SUFFIXES and prefix and not is_json_lines(path, encoding)):
        key_path, items = load_json_records(path, encoding)
        location = f', records under "{key_path}"' if key_path else ""
        return Layout(partial(read_json_records, items), f"JSON, {encoding_name}{location}")
    if suffix in (*_JSON_SUFFIXES, *_JSON_LINES_SUFFIXES) or prefix.startswith('{"'):
        return Layout(partial(read_json_lines, path, encoding), f"JSON Lines, {encoding_name}")
    delimiter_name, grid = detect_dialect(path, encoding, known_columns)
    known_count, _ = grid.header.score
    # Prose can have the same number of commas on every line, but it has no tabs.
    is_regular_grid = grid.is_rectangular and (known_count > 0 or delimiter_name == "tab")
    if suffix in (".csv", ".tsv") or known_count >= _MIN_KNOWN_COLUMNS or is_regular_grid:
        return _build_grid_layout(path, grid, f"{delimiter_name}-separated, {encoding_name}")
    unit = "hard-wrapped paragraph" if detect_wrap_width(path, encoding) else "line"
    return Layout(partial(read_plain_text, path, encoding), f"plain text, {encoding_name}, one document per {unit}")


def _build_grid_layout(path: Path, grid: Grid, description: str, sheet: Sheet | None = None) -> Layout:
    header = grid.header
    rows = f"row {header.first_line_number}"
    if header.platform:
        rows = f"rows {header.first_line_number} to {header.last_line_number} ({header.platform})"
    return Layout(partial(read_data_rows, grid, path), f"{description}, header in {rows}", header, sheet)


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Convert a library's exceptions while reading `path` to `InputFileError`."""
    try:
        yield
    except PurlieuError:
        raise
    except UnicodeError as error:
        raise MalformedFileError(path.name, "the file mixes encodings. Save it again as UTF-8.") from error
    except MemoryError as error:
        raise SizeLimitError(path.name, "the file doesn't fit in memory. Save it as CSV or JSON Lines.") from error
    # The exceptions of the decompressors and format parsers have no common base class.
    except Exception as error:
        if os_message := getattr(error, "strerror", None):
            raise InputFileError(path, f"{os_message}.") from error
        raise MalformedFileError(path, f"the file is corrupt or truncated ({error}).") from error
