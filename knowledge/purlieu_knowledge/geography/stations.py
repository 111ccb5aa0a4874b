"""A city's stations: their lines, their facilities, and their distances from other places."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.street_distances import PointSet, build_point_set, compute_street_km
from purlieu_knowledge.values.journeys import Platform
from purlieu_knowledge.values.places import Place

MAX_NEARBY_STATION_KM = 1.5
_DISTANCE_STEP_METRES = 50


@dataclass(frozen=True)
class NearbyStation:
    name: str
    metres: int
    lines: tuple[str, ...]


class StationIndex:
    """The stops of network.csv that are in the gazetteer. A route may pass through others, but can't end at one."""

    def __init__(self, city: City) -> None:
        self._city = city
        self.platforms: dict[str, dict[str, Platform]] = defaultdict(dict)
        """The platforms by stop and then by line, in the order of network.csv."""
        for leg in city.network_legs:
            for stop in (leg["from"], leg["to"]):
                key = (stop, leg["line"])
                self.platforms[stop][leg["line"]] = city.platforms.get(key) or Platform(*key)
        self.places = [city.gazetteer[stop] for stop in self.platforms if stop in city.gazetteer]

    @cached_property
    def points(self) -> PointSet:
        return build_point_set(self._city, self.places)

    @cached_property
    def area_distances_km(self) -> np.ndarray:
        """The distance from each of `City.areas` to each of `places`."""
        return compute_street_km(build_point_set(self._city, self._city.areas), self.points)

    def find_nearby(self, origin: Place, max_km: float = MAX_NEARBY_STATION_KM) -> list[NearbyStation]:
        """Return the stations within `max_km` of `origin`, nearest first, or else the single nearest one."""
        [distances_km] = compute_street_km(build_point_set(self._city, [origin]), self.points)
        station_count = max(1, (distances_km <= max_km).sum())
        nearby_stations = []
        for index in distances_km.argsort()[:station_count]:
            name = self.places[index].name
            step_count = max(1, round(distances_km[index] * (1000 / _DISTANCE_STEP_METRES)))
            nearby_stations.append(NearbyStation(name, step_count * _DISTANCE_STEP_METRES, tuple(self.platforms[name])))
        return nearby_stations
