"""A timetable router's weekday-peak minutes from London's postcode districts to 85 grid cells."""

from typing import NamedTuple

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.search.journey_ends import locate_point
from purlieu_knowledge.values.places import Place
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import project_from_grid, project_to_grid
from purlieu_tools.datasets import fetch_datasets

# A file is named by its cell's column and row on the National Grid, three digits each.
_GRID_ORIGIN_METRES = np.array([480_000, 140_000])
_CELL_METRES = 750
_UNREACHABLE_MINUTES = 65_535
_HOLDOUT_INTERVAL = 3


class TimetableCell(NamedTuple):
    """One destination.

    Attributes:
        centre: The point to which the router's times are measured.
        landmarks: The gazetteer's landmarks inside the cell.
        minutes_by_district: The median over each district's homes and an hour of departures.
        is_held_out: Whether calibration must not use it. Every third cell, in order of file name, is held out.
    """

    centre: Place
    landmarks: list[Place]
    minutes_by_district: dict[str, int]
    is_held_out: bool


def load_timetable_cells(datasets: GeoDatasets, city: City) -> list[TimetableCell]:
    """Return every cell, with the times of those districts that are in `city`'s gazetteer."""
    districts = datasets.read_json("journeys/district_times/meta.json")["districts"]
    paths = sorted(
        path for path in fetch_datasets(datasets.workspace, "geo/journeys/district_times") if path.suffix == ".bin"
    )
    landmarks = [place for place in city.gazetteer if place.kind == "landmark"]
    landmark_metres = project_to_grid([place.latitude for place in landmarks], [place.longitude for place in landmarks])
    landmark_cells = (landmark_metres - _GRID_ORIGIN_METRES) // _CELL_METRES
    cells = []
    for index, path in enumerate(paths):
        cell = np.array(divmod(int(path.stem), 1000))
        longitude, latitude = project_from_grid(_GRID_ORIGIN_METRES + (cell + 0.5) * _CELL_METRES).tolist()
        times = zip(districts, np.fromfile(path, "<u2").tolist(), strict=True)
        minutes = {name: value for name, value in times if name in city.gazetteer and value != _UNREACHABLE_MINUTES}
        cell_landmarks = [landmarks[row] for row in np.flatnonzero((landmark_cells == cell).all(axis=1))]
        if centre := locate_point(city, latitude, longitude):
            cells.append(TimetableCell(centre, cell_landmarks, minutes, index % _HOLDOUT_INTERVAL == 0))
    return cells
