"""Read the postcodes.csv, named_places.csv and sales.csv of a city directory. docs/cities.md describes them."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from purlieu_knowledge.tabular.errors import InvalidValueError
from purlieu_knowledge.tabular.numbers import LATITUDE_COLUMNS, LONGITUDE_COLUMNS, parse_number_columns, parse_point
from purlieu_knowledge.tabular.table import Table
from purlieu_knowledge.values.locations import HOME_TYPES, PLACE_CATEGORIES, POSTCODE_INDICATOR_IDS, normalize_postcode

_POSITION_COLUMNS = (*LATITUDE_COLUMNS, *LONGITUDE_COLUMNS)
# Stations are rows of places.csv.
_FILE_CATEGORIES = tuple(category for category in PLACE_CATEGORIES if category != "station")


def read_postcodes_file(path: Path) -> pd.DataFrame:
    """Read `postcode`, a position, and optionally `borough` and any of `POSTCODE_INDICATOR_IDS`."""
    table = _open_table(path, ("postcode",), _POSITION_COLUMNS)
    frame = _read_positions(table)
    frame["name"] = [" ".join(cell.upper().split()) for cell in _read_required_cells(table, "postcode")]
    frame["key"] = frame["name"].map(normalize_postcode)
    frame["borough"] = [row.get("borough") or None for row in table]
    frame[list(POSTCODE_INDICATOR_IDS)] = parse_number_columns(table, POSTCODE_INDICATOR_IDS, is_fractional=True)
    frame["source"] = _read_sources(table)
    return frame


def read_named_places_file(path: Path) -> pd.DataFrame:
    """Read `name`, `category`, a position, and optionally `detail`."""
    table = _open_table(path, ("name", "category"), _POSITION_COLUMNS)
    frame = _read_positions(table)
    frame["name"] = _read_required_cells(table, "name")
    frame["category"] = _read_choices(table, "category", _FILE_CATEGORIES)
    frame["detail"] = [row.get("detail", "") for row in table]
    frame["key"] = [f"{path.name}:{index}" for index in frame.index]
    frame["source"] = _read_sources(table)
    return frame


def read_sales_file(path: Path) -> pd.DataFrame:
    """Read `postcode`, `type` and `price`. A row with no price is skipped."""
    table = _open_table(path, ("postcode", "type", "price"))
    columns = {
        "postcode": list(map(normalize_postcode, _read_required_cells(table, "postcode"))),
        "home_type": _read_choices(table, "type", HOME_TYPES),
        "price": parse_number_columns(table, ["price"])[:, 0],
        "source": _read_sources(table),
    }
    return pd.DataFrame(columns).dropna()


def _open_table(path: Path, required_columns: tuple[str, ...], other_columns: tuple[str, ...] = ()) -> Table:
    table = Table(path, (*required_columns, *other_columns))
    for column in required_columns:
        if not table.has_any_column(column):
            raise table.build_missing_column_error(column, f"Rename a column to {column}.")
    return table


def _read_positions(table: Table) -> pd.DataFrame:
    points = []
    for row in table:
        if not (point := parse_point(row)):
            raise InvalidValueError(table.path, "expected a latitude and a longitude in degrees.", table.line_number)
        points.append(point)
    return pd.DataFrame(points, columns=["latitude", "longitude"])


def _read_required_cells(table: Table, column: str) -> list[str]:
    cells = []
    for row in table:
        if not row.get(column):
            raise InvalidValueError(table.path, f"{column} is empty.", table.line_number)
        cells.append(row[column])
    return cells


def _read_choices(table: Table, column: str, choices: Collection[str]) -> list[str]:
    """Return each cell of `column` as an element of `choices`, ignoring case, spaces and punctuation."""
    choices_by_letters = {_keep_letters(choice): choice for choice in choices}
    cells = []
    for row in table:
        cell = row.get(column, "")
        if _keep_letters(cell) not in choices_by_letters:
            problem = f"{column} is {cell!r}, expected one of {', '.join(choices)}."
            raise InvalidValueError(table.path, problem, table.line_number)
        cells.append(choices_by_letters[_keep_letters(cell)])
    return cells


def _read_sources(table: Table) -> list[str]:
    return [row.get("source") or table.path.name for row in table]


def _keep_letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
