"""Merge a user's places.csv into the bundled one."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from purlieu_knowledge.geography.gazetteer import NameKey, normalize_name
from purlieu_knowledge.tabular.errors import InvalidValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.numbers import LATITUDE_COLUMNS, LONGITUDE_COLUMNS, parse_point
from purlieu_knowledge.tabular.table import Table
from purlieu_knowledge.values.places import PlaceKind

_KNOWN_COLUMNS = (
    "name",
    "kind",
    "aliases",
    "borough",
    "zone",
    "regions",
    "popularity",
    "everyday_word",
    *LATITUDE_COLUMNS,
    *LONGITUDE_COLUMNS,
)
_TRUE_VALUES = ("yes", "y", "true", "t", "1", "x")
_FALSE_VALUES = ("no", "n", "false", "f", "0", "-")
_ZERO_FRACTION = re.compile(r"[.,]0+$")
_PLACE_KINDS = get_args(PlaceKind)
_PARENT_KINDS_BY_COLUMN = {"borough": ("borough",), "area": ("area", "borough")}
_NUMBER_FROM_0_TO_1 = re.compile(r"0?\.\d+|0|1(\.0*)?")


def merge_user_places(bundled_rows: list[Row], path: Path) -> list[Row]:
    """Return `bundled_rows` with the places in `path` added or updated.

    A row for an existing place overrides only its non-empty cells, and extends the aliases and regions.

    Raises:
        InputFileError: If a row is invalid or refers to an unknown place, or the result has no area.
    """
    table = Table(path, _KNOWN_COLUMNS)
    if not table.has_any_column("name"):
        raise table.build_missing_column_error("name", "The required columns are name, latitude and longitude.")
    rows_by_key = {normalize_name(row["name"]): row for row in bundled_rows}
    line_numbers: dict[NameKey, int] = {}
    for user_row in table:
        key = normalize_name(user_row.get("name", ""))
        if line_numbers.setdefault(key, table.line_number) != table.line_number:
            problem = f"{user_row.get('name')} is also on line {line_numbers[key]}. Keep one row, or qualify the names."
            raise InvalidValueError(path, problem, table.line_number)
        try:
            rows_by_key[key] = _merge_row(rows_by_key.get(key, {}), user_row)
        except ValueError as error:
            raise InvalidValueError(path, f"{error}.", table.line_number) from error
    _resolve_parent_names(rows_by_key, path)
    if not any(row["kind"] == "area" for row in rows_by_key.values()):
        raise InvalidValueError(path, "there are no areas. Add a row with the name, latitude and longitude of each.")
    return list(rows_by_key.values())


def _merge_row(existing_row: Row, user_row: Row) -> Row:
    """Return `existing_row`, which is empty for a new place, updated with the validated cells of `user_row`."""
    cells = {column: cell for column, cell in user_row.items() if cell}
    if "name" not in cells:
        raise ValueError("name is empty")
    cells["name"] = existing_row.get("name", user_row["name"])
    cells["kind"] = (user_row.get("kind") or existing_row.get("kind", "area")).lower()
    if cells["kind"] not in _PLACE_KINDS:
        raise ValueError(f"kind is {user_row['kind']!r}, expected one of {', '.join(_PLACE_KINDS)}")
    if point := parse_point(user_row):
        cells["latitude"], cells["longitude"] = map(str, point)
    elif not existing_row or "latitude" in cells or "longitude" in cells:
        raise ValueError(f"{user_row['name']} requires a latitude and a longitude in degrees")
    cells["aliases"] = _merge_list_cells(existing_row.get("aliases", ""), user_row.get("aliases", ""))
    cells["regions"] = _merge_list_cells(existing_row.get("regions", ""), user_row.get("regions", "")).lower()
    if "popularity" in cells:
        cells["popularity"] = cells["popularity"].replace(",", ".")
        if not _NUMBER_FROM_0_TO_1.fullmatch(cells["popularity"]):
            raise ValueError(f"popularity is {user_row['popularity']!r}, expected a number from 0 to 1")
    if "zone" in cells:
        cells["zone"] = _ZERO_FRACTION.sub("", cells["zone"])
        if not cells["zone"].isdecimal():
            raise ValueError(f"zone is {user_row['zone']!r}, expected one integer")
    if "everyday_word" in cells:
        flag = _ZERO_FRACTION.sub("", cells["everyday_word"].lower())
        if flag not in (*_TRUE_VALUES, *_FALSE_VALUES):
            raise ValueError(f"everyday_word is {user_row['everyday_word']!r}, expected yes or no")
        cells["everyday_word"] = "yes" if flag in _TRUE_VALUES else ""
    return existing_row | cells


def _merge_list_cells(existing_cell: str, user_cell: str) -> str:
    """Return the ordered union of two lists, joined by "|". `user_cell` may also use ";" or ","."""
    items = (item.strip() for item in (*existing_cell.split("|"), *re.split("[|;,]", user_cell)))
    return "|".join(dict.fromkeys(filter(None, items)))


def _resolve_parent_names(rows_by_key: Mapping[NameKey, Row], path: Path) -> None:
    """Replace each `borough` and `area` cell, in place, with the canonical name of the row that it refers to."""
    for row in rows_by_key.values():
        for column, parent_kinds in _PARENT_KINDS_BY_COLUMN.items():
            parent_name = row.get(column)
            if not parent_name:
                continue
            candidates = (
                rows_by_key.get(normalize_name(name), {}) for name in (parent_name, f"{parent_name} (borough)")
            )
            parent_row = next((candidate for candidate in candidates if candidate.get("kind") in parent_kinds), None)
            if not parent_row:
                raise InvalidValueError(path, f"the {column} of {row['name']} is {parent_name!r}, which has no row.")
            row[column] = parent_row["name"]
