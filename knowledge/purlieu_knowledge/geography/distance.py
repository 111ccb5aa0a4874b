"""Great-circle distances."""

import numpy as np
from numpy.typing import ArrayLike

from purlieu_knowledge.values.places import Place

EARTH_RADIUS_KM = 6371.0


def compute_haversine_km(
    latitude: ArrayLike, longitude: ArrayLike, other_latitude: ArrayLike, other_longitude: ArrayLike
) -> np.ndarray:
    """Return the distances between two sets of points in degrees. The four arguments broadcast together."""
    coordinates = (latitude, longitude, other_latitude, other_longitude)
    lat1, lon1, lat2, lon2 = (np.radians(np.asarray(degrees)) for degrees in coordinates)
    haversine = np.sin((lat2 - lat1) / 2) ** 2 + np.cos(lat1) * np.cos(lat2) * np.sin((lon2 - lon1) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine))


def compute_distance_km(origin: Place, destination: Place) -> float:
    return float(compute_haversine_km(origin.latitude, origin.longitude, destination.latitude, destination.longitude))
