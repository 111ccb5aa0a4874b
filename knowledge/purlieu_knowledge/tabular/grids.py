"""Read delimited text, and convert the cells of any grid to rows."""

import csv
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.tabular.errors import MalformedFileError, SizeLimitError
from purlieu_knowledge.tabular.files import MAX_ROW_CHARS, read_lines
from purlieu_knowledge.tabular.headers import Header, NumberedCells, find_header, normalize_column_name

MAX_HEADER_SEARCH_ROWS = 40

_DELIMITER_NAMES = {"\t": "tab", ",": "comma", ";": "semicolon", "|": "pipe"}

Row = dict[str, str]
"""Cell text by normalised column name."""
RowReader = Callable[[], Iterator[NumberedCells]]
"""Reads a file from the start with one delimiter, or from one sheet."""

csv.field_size_limit(MAX_ROW_CHARS)


@dataclass(frozen=True)
class Grid:
    """A sheet, or a text file in one dialect, and its header."""

    reader: RowReader
    header: Header
    is_well_formed: bool
    """Whether the first rows parsed without error."""
    is_rectangular: bool
    """Whether the first rows are several, and all have the same number of cells, which is more than 1."""


def format_cell(value: object) -> str:
    """Convert a typed cell to text. None and NaN give "", and an integral float has no decimal point."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_nan = value != value
    return "" if value is None or is_nan else str(value)


def detect_dialect(path: Path, encoding: str, known_columns: Collection[str]) -> tuple[str, Grid]:
    """Return the name of the delimiter that gives the most probable header, and the resulting grid."""

    def read_cells(delimiter: str, is_quoted: bool = True) -> Iterator[NumberedCells]:
        reader = csv.reader(
            read_lines(path, encoding),
            delimiter=delimiter,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
            strict=True,
            skipinitialspace=True,
        )
        line_number = 1
        try:
            for cells in reader:
                yield line_number, cells
                line_number = reader.line_num + 1
        except csv.Error as error:
            if "limit" in str(error):
                raise SizeLimitError(path.name, f"a cell exceeds {MAX_ROW_CHARS:,} characters.", line_number) from error
            raise MalformedFileError(path.name, "a quotation mark isn't closed. Fix that row.", line_number) from error

    readers = [(name, partial(read_cells, delimiter)) for delimiter, name in _DELIMITER_NAMES.items()]
    # Many programs write TSV without quoting, so a cell may start with a literal quotation mark.
    readers.append(("tab", partial(read_cells, "\t", is_quoted=False)))
    grids = [(name, open_grid(reader, known_columns)) for name, reader in readers]
    return max(grids, key=lambda named_grid: (named_grid[1].header.score, named_grid[1].is_well_formed))


def open_grid(reader: RowReader, known_columns: Collection[str]) -> Grid:
    """Find the header in the first rows of `reader`."""
    rows = []
    is_well_formed = True
    try:
        for row in islice(reader(), MAX_HEADER_SEARCH_ROWS):
            rows.append(row)
    except PurlieuError:
        is_well_formed = False
    widths = [len(cells) for _, cells in rows if cells]
    is_rectangular = len(widths) > 1 and min(widths) == max(widths) > 1
    return Grid(reader, find_header(rows, known_columns), is_well_formed, is_rectangular)


def read_data_rows(grid: Grid, path: Path) -> Iterator[tuple[int, Row]]:
    """Yield the line number and content of each row after the header, skipping empty rows and repeated headers.

    Raises:
        MalformedFileError: If a row has a non-empty cell beyond the last column.
    """
    names = [column.name for column in grid.header.columns]
    base_names = [column.base_name for column in grid.header.columns]
    for line_number, cells in grid.reader():
        if line_number <= grid.header.last_line_number or not any(map(str.strip, cells)):
            continue
        if any(map(str.strip, cells[len(names) :])):
            raise MalformedFileError(
                path.name,
                f"the row has {len(cells)} cells, but the header has {len(names)}. "
                "Give every column a heading, and quote any text that contains the delimiter.",
                line_number,
            )
        if not _is_repeated_header(cells, base_names):
            yield line_number, dict(zip(names, map(str.strip, cells), strict=False))


def _is_repeated_header(cells: list[str], base_names: list[str]) -> bool:
    # Comparing the first cell alone avoids normalising every cell of every data row.
    if normalize_column_name(cells[0]) != base_names[0]:
        return False
    return list(map(normalize_column_name, cells)) == base_names
