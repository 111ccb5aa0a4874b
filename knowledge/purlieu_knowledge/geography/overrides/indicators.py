"""Load a user's indicator values, given by area or by point, and merge them into the bundled figures.csv."""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np

from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.geography.overrides.area_column import AREA_COLUMNS, resolve_row_areas
from purlieu_knowledge.geography.overrides.data_files import select_data_files
from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.headers import normalize_column_name
from purlieu_knowledge.tabular.numbers import LATITUDE_COLUMNS, LONGITUDE_COLUMNS, parse_number_column, parse_point
from purlieu_knowledge.tabular.table import Table, format_columns
from purlieu_knowledge.values.indicators import Indicator

logger = logging.getLogger(__name__)

MAX_POINT_DISTANCE_KM = 1
MAX_POINTS_PER_AREA = 10

_MIN_KM_PER_LATITUDE_DEGREE = 110

ValuesByArea = dict[str, float]


def load_user_indicator_values(
    directory: Path, gazetteer: Gazetteer, indicators: Mapping[str, Indicator]
) -> dict[str, ValuesByArea]:
    """Return the values in the `figures.*` and `figures/*` files of a user's city `directory`, by indicator id.

    Args:
        indicators: The indicators that the user's measures.yml defines.

    Raises:
        AmbiguousValueError: If two files have different values for one area and indicator.
    """
    paths = [
        *select_data_files(directory.glob("figures.*"), "figures"),
        *select_data_files(directory.glob("figures/*")),
    ]
    user_values: dict[str, ValuesByArea] = defaultdict(dict)
    paths_by_key: dict[tuple[str, str], Path] = {}
    for path in paths:
        for indicator_id, values_by_area in _load_values(path, directory, gazetteer, indicators).items():
            decimals = indicators[indicator_id].decimals
            for area_name, exact_value in values_by_area.items():
                value = round(exact_value, decimals) if decimals else exact_value
                first_path = paths_by_key.setdefault((indicator_id, area_name), path)
                if user_values[indicator_id].setdefault(area_name, value) != value:
                    problem = f"{first_path.name} has another {indicator_id} for {area_name}. Keep one."
                    raise AmbiguousValueError(path, problem)
    return dict(user_values)


def merge_indicator_rows(
    bundled_rows: list[Row],
    user_values: Mapping[str, ValuesByArea],
    replaced_ids: Collection[str],
    gazetteer: Gazetteer,
) -> list[Row]:
    """Return `bundled_rows` followed by a row for each of `user_values`.

    A bundled value is removed if its indicator is in `replaced_ids`, or the user has one for its place or borough.
    """
    rows = []
    for row in bundled_rows:
        names = {row["place"], gazetteer[row["place"]].borough}
        removed_ids = {*replaced_ids, *(key for key, values in user_values.items() if values.keys() & names)}
        rows.append({column: cell for column, cell in row.items() if column not in removed_ids})
    for indicator_id, values_by_area in user_values.items():
        rows += [{"place": area_name, indicator_id: str(value)} for area_name, value in values_by_area.items()]
    return rows


def check_replacement_coverage(
    indicator: Indicator, bundled_unit: str, bundled_rows: list[Row], user_values: ValuesByArea, gazetteer: Gazetteer
) -> None:
    """Raise AmbiguousValueError if replacing the bundled values of `indicator` would leave most places without one."""
    places = [gazetteer[row["place"]] for row in bundled_rows if row.get(indicator.id)]
    lost_count = sum(user_values.keys().isdisjoint({place.name, place.borough or place.name}) for place in places)
    if lost_count > len(places) / 2:
        raise AmbiguousValueError(
            "measures.yml",
            f"the unit of {indicator.id} is {indicator.unit!r}, so the bundled values of {lost_count} places can't be "
            f"kept beside yours. Set the unit to {bundled_unit!r}, or add `replace: true` to drop them.",
        )


def _load_values(
    path: Path, directory: Path, gazetteer: Gazetteer, indicators: Mapping[str, Indicator]
) -> dict[str, ValuesByArea]:
    """Return one file's values by indicator id. Its columns determine which of three layouts it has."""
    indicators_by_column = {normalize_column_name(indicator.id): indicator for indicator in indicators.values()}
    table = Table(path, (*AREA_COLUMNS, *LATITUDE_COLUMNS, *LONGITUDE_COLUMNS, *indicators_by_column))
    row_values = {
        indicator.id: parse_number_column(table, column, is_fractional=indicator.decimals > 0)
        for column in table.columns
        if (indicator := indicators_by_column.get(column))
    }
    has_coordinates = table.has_any_column(*LATITUDE_COLUMNS) and table.has_any_column(*LONGITUDE_COLUMNS)
    if not row_values:
        counted_indicator = indicators_by_column.get(normalize_column_name(path.stem))
        if has_coordinates and counted_indicator:
            return {counted_indicator.id: _count_nearby_points(table, gazetteer)}
        hint = f"Define each in {directory / 'measures.yml'}, under its column name."
        raise table.build_missing_column_error("measure", hint)
    _check_undefined_columns(table, indicators_by_column.keys())
    if has_coordinates and not table.has_any_column("place", "area"):
        return _average_nearby_points(table, row_values, gazetteer)
    return _assign_values_to_areas(table, row_values, gazetteer)


def _check_undefined_columns(table: Table, indicator_columns: Collection[str]) -> None:
    """Log the columns that measures.yml doesn't define.

    Raises:
        InvalidValueError: If one differs from a defined indicator only in its separators, as rent2 does from rent_2.
    """
    known_columns = {*AREA_COLUMNS, *LATITUDE_COLUMNS, *LONGITUDE_COLUMNS, *indicator_columns}
    undefined_columns = [column for name, column in table.columns.items() if name not in known_columns]
    absent_ids = {name.replace("_", ""): name for name in indicator_columns if name not in table.columns}
    for column in undefined_columns:
        if indicator_id := absent_ids.get(column.name.replace("_", "")):
            problem = f"measures.yml has no {column.label}. Rename the column to {indicator_id}, or define it."
            raise InvalidValueError(table.path, problem)
    if undefined_columns:
        logger.warning("%s: not read, because not in measures.yml: %s.", table.path, format_columns(undefined_columns))


def _assign_values_to_areas(
    table: Table, row_values: Mapping[str, np.ndarray], gazetteer: Gazetteer
) -> dict[str, ValuesByArea]:
    area_names = resolve_row_areas(table, gazetteer)
    return {
        indicator_id: {
            area_name: value
            for area_name, value in zip(area_names, values.tolist(), strict=True)
            if not np.isnan(value)
        }
        for indicator_id, values in row_values.items()
    }


def _average_nearby_points(
    table: Table, row_values: Mapping[str, np.ndarray], gazetteer: Gazetteer
) -> dict[str, ValuesByArea]:
    """Return the mean of the `MAX_POINTS_PER_AREA` nearest values to each area, to 6 significant digits."""
    means: dict[str, ValuesByArea] = {indicator_id: {} for indicator_id in row_values}
    for area_name, row_indices in _find_nearby_rows(table, gazetteer).items():
        for indicator_id, values in row_values.items():
            nearby_values = values[row_indices]
            nearest_values = nearby_values[~np.isnan(nearby_values)][:MAX_POINTS_PER_AREA]
            if nearest_values.size:
                means[indicator_id][area_name] = float(f"{nearest_values.mean():.6g}")
    return means


def _count_nearby_points(table: Table, gazetteer: Gazetteer) -> ValuesByArea:
    return {area_name: len(row_indices) for area_name, row_indices in _find_nearby_rows(table, gazetteer).items()}


def _find_nearby_rows(table: Table, gazetteer: Gazetteer) -> dict[str, np.ndarray]:
    """Return the indices of the rows within `MAX_POINT_DISTANCE_KM` of each area, nearest first.

    Raises:
        InvalidValueError: If no row is near any area, which suggests swapped or projected coordinates.
    """
    points = np.array([parse_point(row) or (np.nan, np.nan) for row in table]).reshape(-1, 2)
    max_latitude_offset = MAX_POINT_DISTANCE_KM / _MIN_KM_PER_LATITUDE_DEGREE
    indices_by_area = {}
    for area in (place for place in gazetteer if place.kind == "area"):
        # Filtering by latitude first avoids computing the distance to most points.
        candidate_indices = np.flatnonzero(np.abs(points[:, 0] - area.latitude) < max_latitude_offset)
        distances_km = compute_haversine_km(area.latitude, area.longitude, *points[candidate_indices].T)
        nearby_count = (distances_km <= MAX_POINT_DISTANCE_KM).sum()
        indices_by_area[area.name] = candidate_indices[distances_km.argsort()[:nearby_count]]
    if not any(map(len, indices_by_area.values())):
        raise InvalidValueError(
            table.path, f"there is no point within {MAX_POINT_DISTANCE_KM} km of an area. Check the coordinates."
        )
    return indices_by_area
