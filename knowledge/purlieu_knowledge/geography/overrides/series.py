"""Load a user's monthly time series."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from math import isnan
from pathlib import Path

from purlieu_knowledge.geography.city_files import SeriesPoints
from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.geography.overrides.area_column import AREA_COLUMNS, resolve_row_areas
from purlieu_knowledge.tabular.errors import InvalidValueError
from purlieu_knowledge.tabular.numbers import parse_number_columns
from purlieu_knowledge.tabular.table import Table
from purlieu_knowledge.values.indicators import Indicator

# These match normalised column names. A spreadsheet converts 2025-09 to Sep-25, or to the first day of the month.
_MONTH_FORMATS = (
    "%Y_%m",
    "%m_%Y",
    "%b_%y",
    "%b_%Y",
    "%B_%Y",
    "%Y_%b",
    "%Y_%m_01",
    "%Y_%m_01_00_00_00",
    "01_%m_%Y",
    "%m_01_%Y",
)


def load_user_series(path: Path, gazetteer: Gazetteer, indicators: Mapping[str, Indicator]) -> dict[str, SeriesPoints]:
    """Return the points in `path` by place name. The file's stem is the indicator id.

    Raises:
        InputFileError: If the id isn't in `indicators`, or a place, month or value is invalid.
    """
    if path.stem not in indicators:
        definitions_path = path.parents[1] / "measures.yml"
        raise InvalidValueError(path, f"the series has no source. Define {path.stem} in {definitions_path}.")
    table = Table(path, AREA_COLUMNS)
    area_names = resolve_row_areas(table, gazetteer)
    month_columns = [column for column in table.columns if any(map(str.isdigit, column))]
    if not month_columns:
        raise table.build_missing_column_error("month", "Add a column for each month, with a name such as 2025-09.")
    months = [_parse_month(column, path) for column in month_columns]
    if duplicate_months := [month for month in months if months.count(month) > 1]:
        raise InvalidValueError(path, f"there are two columns for {min(duplicate_months)}. Keep one.")
    values_by_row = parse_number_columns(table, month_columns, is_fractional=indicators[path.stem].decimals > 0)
    points_by_area = {}
    for area_name, values in zip(area_names, values_by_row.tolist(), strict=True):
        points = ((month, value) for month, value in zip(months, values, strict=True) if not isnan(value))
        points_by_area[area_name] = tuple(sorted(points))
    return points_by_area


def _parse_month(column: str, path: Path) -> str:
    """Convert a normalised column name to YYYY-MM. `path` is for the error message."""
    for month_format in _MONTH_FORMATS:
        with suppress(ValueError):
            return f"{datetime.strptime(column, month_format):%Y-%m}"
    raise InvalidValueError(path, f"the column {column.replace('_', '-')} isn't a month. Use the format 2025-09.")
