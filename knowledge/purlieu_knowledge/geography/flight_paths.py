"""Find the airport whose aircraft pass low over a point."""

import math

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import EARTH_RADIUS_KM

_MAX_OFFSET_KM = 1.3
"""The greatest distance from a runway's extended centre line."""


def find_flight_path(city: City, latitude: float, longitude: float) -> str | None:
    """Return the name of the airport that has a runway in line with the point and within `approach_km`, or None."""
    km_per_degree = math.radians(EARTH_RADIUS_KM) * np.array([1, math.cos(math.radians(latitude))])
    for name, airport in city.airports.items():
        for runway in airport.runways:
            start, end = (np.array(runway) - (latitude, longitude)) * km_per_degree
            direction = (end - start) / np.linalg.norm(end - start)
            offset_km = np.linalg.norm(start - (start @ direction) * direction)
            distance_km = min(np.linalg.norm(start), np.linalg.norm(end))
            if offset_km <= _MAX_OFFSET_KM and distance_km <= airport.approach_km:
                return name
    return None
