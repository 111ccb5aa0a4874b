"""Score estimated journey times against a timetable router, on destinations that calibration didn't use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.geography.travel_times import TravelTimeEstimator
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.timetable import TimetableCell, load_timetable_cells
from purlieu_tools.reporting import print_table

_MAX_SCORED_MINUTES = 60
_TOLERANCE_MINUTES = 5


class JourneyScore(NamedTuple):
    """The errors of a set of journeys, in minutes. A negative bias means that the estimates are too quick."""

    journey_count: int
    median_bias: float
    median_error: float
    percent_within_tolerance: float


def score_journeys(workspace: Workspace) -> dict[str, JourneyScore]:
    """Score London's held-out journeys of up to an hour, for each way of naming their ends."""
    city = City(BUNDLED_CITIES_DIRECTORY / "london")
    estimator = TravelTimeEstimator(city)
    cells = [cell for cell in load_timetable_cells(GeoDatasets(workspace), city) if cell.is_held_out]
    centres = [(cell, cell.centre) for cell in cells]
    landmarks = [(cell, landmark) for cell in cells for landmark in cell.landmarks[:1]]
    return {
        "district to the cell's centre": _summarize_errors(_compute_errors(estimator, centres, from_area=False)),
        "district to a landmark in the cell": _summarize_errors(_compute_errors(estimator, landmarks, from_area=False)),
        "district's area to the cell's centre": _summarize_errors(_compute_errors(estimator, centres, from_area=True)),
    }


def print_journey_report(workspace: Workspace) -> None:
    columns = ("ends", "journeys", "median bias", "median error", f"% within {_TOLERANCE_MINUTES} minutes")
    rows = [(name, *score) for name, score in score_journeys(workspace).items()]
    print_table("Held-out journeys of up to an hour, in minutes", columns, rows, decimals=1)


def _compute_errors(
    estimator: TravelTimeEstimator, destinations: Iterable[tuple[TimetableCell, Place]], *, from_area: bool
) -> Iterator[int]:
    """Yield the error from each district or, with `from_area`, from the area that the district is known by."""
    gazetteer = estimator.city.gazetteer
    for cell, destination in destinations:
        for district, expected_minutes in cell.minutes_by_district.items():
            if expected_minutes > _MAX_SCORED_MINUTES:
                continue
            if from_area:
                yield (
                    estimator.estimate_minutes_to(destination)[gazetteer.get_profile_place(district).name]
                    - expected_minutes
                )
            elif journey := estimator.plan_journey(gazetteer[district], destination):
                yield journey.minutes - expected_minutes


def _summarize_errors(errors: Iterable[int]) -> JourneyScore:
    values = np.fromiter(errors, float)
    return JourneyScore(
        journey_count=len(values),
        median_bias=float(np.median(values)),
        median_error=float(np.median(abs(values))),
        percent_within_tolerance=float(100 * np.mean(abs(values) <= _TOLERANCE_MINUTES)),
    )
