"""Parse numbers and coordinates, with either a point or a comma as the decimal mark."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.table import Table, get_first_value

LATITUDE_COLUMNS = ("latitude", "lat", "geo_lat", "geo_latitude", "location_lat", "location_latitude")
LONGITUDE_COLUMNS = (
    "longitude",
    "lon",
    "lng",
    "long",
    "geo_lon",
    "geo_lng",
    "geo_longitude",
    "location_lon",
    "location_lng",
    "location_longitude",
)

_IGNORED_SYMBOLS = re.compile(r"[\s'’%$£€¥₹]")
# Numbers that are valid only if the comma is the decimal mark: 975,5 or 0,125 or 1.234.567.
_DECIMAL_COMMA_NUMBER = re.compile(r"-?(?:[\d.]+,(?:\d\d?|\d{4,})|0,\d+|\d{4,},\d+|\d+\.[\d.]+,\d+|\d+(?:\.\d{3}){2,})")
# Numbers whose point or comma may be a decimal mark or a thousands separator: 1.850 or 1,850.
_AMBIGUOUS_NUMBER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_MISSING_VALUES = ("", "-", "–", "..", "na", "n/a", "#n/a", "null", "none", "nan")

Point = tuple[float, float]
"""Latitude and longitude in degrees."""


class _Cell(NamedTuple):
    text: str
    column: str
    line_number: int


def parse_point(
    row: Row, latitude_columns: Sequence[str] = LATITUDE_COLUMNS, longitude_columns: Sequence[str] = LONGITUDE_COLUMNS
) -> Point | None:
    """Return the coordinates in `row`, or None if they are missing, invalid or out of range."""
    try:
        latitude = _parse_degrees(get_first_value(row, latitude_columns))
        longitude = _parse_degrees(get_first_value(row, longitude_columns))
    except ValueError:
        return None
    # Exports write 0, 0 for a missing position.
    if latitude == longitude == 0:
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


def parse_number_column(table: Table, column: str, is_fractional: bool = False) -> np.ndarray:
    """Parse one column as `parse_number_columns` does, and return a 1-D array."""
    return parse_number_columns(table, [column], is_fractional)[:, 0]


def parse_number_columns(table: Table, columns: Sequence[str], is_fractional: bool = False) -> np.ndarray:
    """Parse `columns`, inferring one decimal mark for all of them.

    Args:
        is_fractional: Whether the values are known to have decimals, so that 1.850 is not 1850.

    Returns:
        An array of shape (row count, column count), with NaN for a missing value.

    Raises:
        AmbiguousValueError: If every point, or in fractional values every comma, could be either
            a decimal mark or a thousands separator.
        InvalidValueError: If a cell isn't a number.
    """
    cells = [
        _Cell(_normalize_number(row.get(column, "")), column, table.line_number) for row in table for column in columns
    ]
    has_decimal_comma = any(_DECIMAL_COMMA_NUMBER.fullmatch(cell.text) for cell in cells)
    if not has_decimal_comma:
        _check_separator_unambiguous(table, cells, "," if is_fractional else ".")
    separator, decimal_mark = (".", ",") if has_decimal_comma else (",", ".")
    number_pattern = re.compile(
        rf"[-+]?(?:\d{{1,3}}(?:[{separator}]\d{{3}})+|\d+|(?=[{decimal_mark}]\d))"
        rf"(?:[{decimal_mark}]\d*)?(?:e[-+]?\d\d?)?"
    )
    values = []
    for text, column, line_number in cells:
        if text in _MISSING_VALUES:
            values.append(math.nan)
        elif number_pattern.fullmatch(text):
            values.append(float(text.replace(separator, "").replace(decimal_mark, ".")))
        else:
            problem = f"{column} is {text!r}, expected a number such as 1234{decimal_mark}5."
            raise InvalidValueError(table.path, problem, line_number)
    return np.array(values).reshape(-1, len(columns))


def _check_separator_unambiguous(table: Table, cells: Sequence[_Cell], separator: str) -> None:
    """Raise AmbiguousValueError if `cells` use `separator`, and none of them shows whether it is the decimal mark."""
    marks = {".", separator}
    marked_cells = [cell for cell in cells if not marks.isdisjoint(cell.text.strip("."))]
    if marked_cells and all(_AMBIGUOUS_NUMBER.fullmatch(cell.text) for cell in marked_cells):
        for text, _, line_number in marked_cells:
            if separator in text:
                problem = f"{text} is ambiguous. Write {text.replace(separator, '')} or {text}0."
                raise AmbiguousValueError(table.path, problem, line_number)


def _parse_degrees(text: str) -> float:
    return float(_normalize_number(text).replace(",", "."))


def _normalize_number(text: str) -> str:
    """Lowercase `text`, remove spaces, apostrophes and unit symbols, and convert the Unicode minus sign."""
    return _IGNORED_SYMBOLS.sub("", text).replace("−", "-").lower()
