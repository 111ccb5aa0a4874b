"""Estimate door-to-door journeys by public transport, on foot and by bike. docs/data.md describes the model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from statistics import median

import numpy as np
from numpy.typing import ArrayLike

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.geography.rail_graph import RailGraph, ShortestPaths
from purlieu_knowledge.geography.stations import NearbyStation, StationIndex
from purlieu_knowledge.geography.street_distances import PointSet, build_point_set, compute_street_km
from purlieu_knowledge.schemas.city import TravelRates
from purlieu_knowledge.values.journeys import Journey, JourneyLeg
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.values.queries import TravelMode

# Rates are per km of straight-line distance, so they include the detour factor of the street network.
WALK_MINUTES_PER_KM = 15.0
_CYCLE_MINUTES_PER_KM = 4.5
_CYCLE_PARKING_MINUTES = 2.0
_DESTINATION_CACHE_SIZE = 64
_MIN_STREET_LEG_KM = 0.05


class TravelTimeEstimator:
    """Combines walks, buses and bike rides over the streets with shortest paths over the rail network.

    Where a method takes `step_free`, trains are boarded and left only at platforms that are known to be step-free.

    Args:
        rates: The parameters for public transport. The default is the city's own.
    """

    def __init__(self, city: City, rates: TravelRates | None = None) -> None:
        self.city = city
        self._rates = rates or city.travel_rates
        self.stations = StationIndex(city)
        self._get_graph = cache(self._build_graph)
        self._get_paths = lru_cache(_DESTINATION_CACHE_SIZE)(self._find_paths)
        self._get_area_minutes = lru_cache(_DESTINATION_CACHE_SIZE)(self._compute_area_minutes)

    def supports_mode(self, mode: TravelMode) -> bool:
        """Return False for public transport in a city with no network, and True otherwise."""
        return mode != "transit" or bool(self.stations.places)

    def estimate_minutes_to(
        self, destination: Place, mode: TravelMode = "transit", *, step_free: bool = False
    ) -> Mapping[str, int]:
        """Return the minutes to `destination` by area and borough name, or {} if `mode` is not supported.

        An area's time is from a typical home. A borough's is the median of its areas' times.
        """
        return self._get_area_minutes(destination, mode, step_free) if self.supports_mode(mode) else {}

    def plan_journey(
        self, origin: Place, destination: Place, mode: TravelMode = "transit", *, step_free: bool = False
    ) -> Journey | None:
        """Return the quickest journey, or None if `mode` is not supported.

        From a borough or a postcode district, it is the journey of the home with the median time.
        """
        if not self.supports_mode(mode):
            return None
        homes = self.list_homes(origin)
        offset_km = self._rates.home_offset_km if origin.has_profile else 0
        points = build_point_set(self.city, homes)
        minutes = self.compute_direct_minutes(points, destination, mode, offset_km)
        home_index = _find_median_index(minutes)
        rides: list[JourneyLeg] = []
        if mode == "transit":
            paths = self._get_paths(destination, step_free)
            access_km = np.hypot(compute_street_km(points, self.stations.points), offset_km)
            minutes_by_station = self.compute_access_minutes(
                access_km, points.zones[:, None]
            ) + self.compute_station_minutes(destination, step_free=step_free)
            street_minutes, minutes = minutes, np.minimum(minutes, minutes_by_station.min(axis=1))
            home_index = _find_median_index(minutes)
            if minutes[home_index] < street_minutes[home_index]:
                rides = list(self._get_graph(step_free).trace_rides(paths, minutes_by_station[home_index].argmin()))
        home = replace(homes[home_index], name=origin.name)
        legs = self._connect_rides(home, destination, rides, mode, offset_km)
        return Journey(origin.name, destination.name, mode, _round_minutes(np.median(minutes)), legs)

    def find_nearby_stations(self, place_name: str) -> list[NearbyStation]:
        """Return the stations within a walk of a gazetteer entry, nearest first, or else the single nearest one."""
        return self.stations.find_nearby(self.city.gazetteer[place_name])

    def compute_access_minutes(self, distances_km: np.ndarray, zones: ArrayLike) -> np.ndarray:
        """Return the minutes on foot or by bus, whichever is fewer. `zones` broadcasts with `distances_km`."""
        rates = self._rates
        bus_minutes_per_km = rates.bus_minutes_per_km * rates.bus_zone_factor ** (np.asarray(zones) - 1)
        bus_minutes = rates.bus_boarding_minutes + bus_minutes_per_km * distances_km
        return np.minimum(rates.walk_minutes_per_km * distances_km, bus_minutes)

    def compute_direct_minutes(
        self, origins: PointSet, destination: Place, mode: TravelMode = "transit", offset_km: float = 0
    ) -> np.ndarray:
        """Return the minutes without a train, from `offset_km` beside `origins`. No mode is slower than walking."""
        distances_km = self._compute_km_to(destination, origins, offset_km)
        walk_minutes = WALK_MINUTES_PER_KM * distances_km
        if mode == "walk":
            return walk_minutes
        if mode == "cycle":
            return np.minimum(walk_minutes, _CYCLE_PARKING_MINUTES + _CYCLE_MINUTES_PER_KM * distances_km)
        mean_zones = (origins.zones + (destination.zone or 1)) / 2
        return np.minimum(walk_minutes, self.compute_access_minutes(distances_km, mean_zones))

    def compute_station_minutes(self, destination: Place, *, step_free: bool = False) -> np.ndarray:
        """Return the minutes to `destination` from the entrance of each of `stations.places`."""
        return self._get_paths(destination, step_free).minutes[: len(self.stations.places)]

    def list_homes(self, origin: Place) -> Sequence[Place]:
        """Return the points that stand for the homes of `origin`."""
        if origin.kind == "borough":
            return [area for area in self.city.areas if area.borough == origin.name] or [origin]
        points = self.city.home_points.get(origin.name, ())
        return [replace(origin, latitude=latitude, longitude=longitude) for latitude, longitude in points] or [origin]

    def _connect_rides(
        self, origin: Place, destination: Place, rides: Sequence[JourneyLeg], mode: TravelMode, offset_km: float
    ) -> tuple[JourneyLeg, ...]:
        """Return `rides` with the street legs that lead from `origin`, between them, and to `destination`."""
        gazetteer = self.city.gazetteer
        legs: list[JourneyLeg] = []
        position: Place | None = origin
        for ride in (*rides, None):
            # A stop outside the city has no position, and a path that reaches one leaves it by train.
            target = destination if not ride else gazetteer[ride.origin] if ride.origin in gazetteer else None
            if position and target:
                leg_offset_km = offset_km if position is origin else 0
                if not rides or leg_offset_km + compute_distance_km(position, target) >= _MIN_STREET_LEG_KM:
                    legs.append(self._build_street_leg(position, target, mode, leg_offset_km))
            if ride:
                legs.append(ride)
                position = gazetteer[ride.destination] if ride.destination in gazetteer else None
        return tuple(legs)

    def _build_street_leg(self, origin: Place, destination: Place, mode: TravelMode, offset_km: float) -> JourneyLeg:
        points = build_point_set(self.city, [origin])
        [minutes] = self.compute_direct_minutes(points, destination, mode, offset_km)
        line: str = mode
        if mode == "transit":
            [distance_km] = self._compute_km_to(destination, points, offset_km)
            line = (
                "bus" if minutes < min(self._rates.walk_minutes_per_km, WALK_MINUTES_PER_KM) * distance_km else "walk"
            )
        return JourneyLeg(line, origin.name, destination.name, _round_minutes(minutes))

    def _compute_area_minutes(self, destination: Place, mode: TravelMode, step_free: bool) -> dict[str, int]:
        area_minutes = self.compute_direct_minutes(self._area_points, destination, mode, self._rates.home_offset_km)
        if mode == "transit":
            station_minutes = self.compute_station_minutes(destination, step_free=step_free)
            area_minutes = np.minimum(area_minutes, (self._area_access_minutes + station_minutes).min(axis=1))
        minutes_by_place: dict[str, float] = {}
        minutes_by_borough = defaultdict(list)
        for area, minutes in zip(self.city.areas, area_minutes.tolist(), strict=True):
            minutes_by_place[area.name] = minutes
            if area.borough:
                minutes_by_borough[area.borough].append(minutes)
        minutes_by_place |= {borough: median(times) for borough, times in minutes_by_borough.items()}
        return {name: _round_minutes(minutes) for name, minutes in minutes_by_place.items()}

    def _build_graph(self, step_free: bool) -> RailGraph:
        return RailGraph(self.city, self.stations, self._rates, step_free=step_free)

    def _find_paths(self, destination: Place, step_free: bool) -> ShortestPaths:
        egress_minutes = self.compute_access_minutes(
            self._compute_km_to(destination, self.stations.points), destination.zone or 1
        )
        return self._get_graph(step_free).find_shortest_paths(egress_minutes)

    def _compute_km_to(self, destination: Place, origins: PointSet, offset_km: float = 0) -> np.ndarray:
        """Return the distances to `destination` from points that are `offset_km` to the side of `origins`."""
        return np.hypot(compute_street_km(build_point_set(self.city, [destination]), origins)[0], offset_km)

    @cached_property
    def _area_points(self) -> PointSet:
        return build_point_set(self.city, self.city.areas)

    @cached_property
    def _area_access_minutes(self) -> np.ndarray:
        """The minutes from a typical home in each area to each station."""
        distances_km = np.hypot(self.stations.area_distances_km, self._rates.home_offset_km)
        return self.compute_access_minutes(distances_km, self._area_points.zones[:, None])


def _find_median_index(values: np.ndarray) -> int:
    return int(values.argsort()[len(values) // 2])


def _round_minutes(minutes: float) -> int:
    return max(1, round(minutes))
