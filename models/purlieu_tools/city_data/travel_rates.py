"""Fit the parameters of journeys by public transport to a timetable router's times, for travel.yml."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import yaml
from scipy.optimize import least_squares

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.street_distances import build_point_set, compute_street_km
from purlieu_knowledge.geography.travel_times import TravelTimeEstimator
from purlieu_knowledge.schemas.city import TravelRates
from purlieu_tools.city_data.timetable import TimetableCell

_FITTED_FIELDS = (
    "walk_minutes_per_km",
    "bus_minutes_per_km",
    "bus_boarding_minutes",
    "station_access_minutes",
    "bus_zone_factor",
)
# A little over an hour, so that selecting journeys by their true time doesn't bias the fit for those under an hour.
_MAX_FITTED_MINUTES = 70
# Considering only a home's nearest stations makes the fit twenty times faster.
_CANDIDATE_STATION_COUNT = 24
# A line's factor that differs from 1 by x costs as much as an error of this many times x minutes. That steadies the
# lines with few journeys.
_RIDE_FACTOR_PENALTY = 150
_WAIT_FACTOR_PENALTY = 30
_ROBUST_LOSS_SCALE_MINUTES = 3
_MAX_ITERATIONS = 6
_HEADER = (
    "# Fitted to a timetable router's times by `purlieu lab fit-journeys`. docs/data.md describes each parameter.\n"
)


class _DistrictJourneys:
    """The journeys to fit, with every distance precomputed."""

    def __init__(self, city: City, cells: Sequence[TimetableCell]) -> None:
        self._city, self._cells = city, cells
        estimator = TravelTimeEstimator(city)
        home_count = max(map(len, city.home_points.values()))
        districts = [name for name, points in city.home_points.items() if len(points) == home_count]
        homes = build_point_set(
            city, [home for name in districts for home in estimator.list_homes(city.gazetteer[name])]
        )
        station_km = compute_street_km(homes, estimator.stations.points)
        self._station_indices = station_km.argsort(axis=1)[:, :_CANDIDATE_STATION_COUNT]
        self._station_km = np.take_along_axis(station_km, self._station_indices, axis=1)
        self._homes = homes
        # Most evaluations change only one line's factor, which leaves these times as they were.
        self._get_direct_minutes = lru_cache(maxsize=2)(self._compute_direct_minutes)
        self._expected = np.array(
            [[cell.minutes_by_district.get(name, np.inf) for name in districts] for cell in cells]
        )

    def compute_errors(self, rates: TravelRates) -> np.ndarray:
        estimator = TravelTimeEstimator(self._city, rates)
        access_minutes = estimator.compute_access_minutes(self._station_km, self._homes.zones[:, None])
        rail_minutes = [
            (access_minutes + estimator.compute_station_minutes(cell.centre)[self._station_indices]).min(axis=1)
            for cell in self._cells
        ]
        minutes = np.minimum(rail_minutes, self._get_direct_minutes(*(getattr(rates, name) for name in _FITTED_FIELDS)))
        district_minutes = np.median(minutes.reshape(*self._expected.shape, -1), axis=2)
        return (district_minutes - self._expected)[self._expected <= _MAX_FITTED_MINUTES]

    def _compute_direct_minutes(self, *field_values: float) -> np.ndarray:
        estimator = TravelTimeEstimator(
            self._city, TravelRates.model_validate(dict(zip(_FITTED_FIELDS, field_values, strict=True)))
        )
        return np.array([estimator.compute_direct_minutes(self._homes, cell.centre) for cell in self._cells])


def fit_travel_rates(city: City, cells: Sequence[TimetableCell]) -> TravelRates:
    """Minimise a robust loss on the cells that are not held out, starting from the default rates."""
    training_cells = [cell for cell in cells if not cell.is_held_out]
    journeys = _DistrictJourneys(city, training_cells)
    lines = city.line_names
    split_indices = (len(_FITTED_FIELDS), len(_FITTED_FIELDS) + len(lines))

    def build_rates(parameters: np.ndarray) -> TravelRates:
        field_values, ride_factors, wait_factors = (part.tolist() for part in np.split(parameters, split_indices))
        return TravelRates(
            **dict(zip(_FITTED_FIELDS, field_values, strict=True)),
            ride_factors=dict(zip(lines, ride_factors, strict=True)),
            wait_factors=dict(zip(lines, wait_factors, strict=True)),
        )

    def compute_residuals(parameters: np.ndarray) -> np.ndarray:
        _, ride_factors, wait_factors = np.split(parameters, split_indices)
        errors = journeys.compute_errors(build_rates(parameters))
        return np.concatenate(
            [errors, _RIDE_FACTOR_PENALTY * (ride_factors - 1), _WAIT_FACTOR_PENALTY * (wait_factors - 1)]
        )

    initial = np.array([getattr(TravelRates(), name) for name in _FITTED_FIELDS] + [1] * 2 * len(lines))
    solution = least_squares(
        compute_residuals,
        initial,
        bounds=(initial / 4, initial * 4),
        x_scale=initial,
        diff_step=0.01,
        loss="soft_l1",
        f_scale=_ROBUST_LOSS_SCALE_MINUTES,
        max_nfev=_MAX_ITERATIONS,
    )
    return build_rates(solution.x.round(2))


def write_travel_rates(output_directory: Path, rates: TravelRates) -> None:
    (output_directory / "travel.yml").write_text(
        _HEADER + yaml.safe_dump(rates.model_dump(exclude_defaults=True), sort_keys=False)
    )
