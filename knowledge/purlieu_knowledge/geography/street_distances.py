"""Distances over the streets: straight lines, except that the city's river is crossed at a bridge."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.values.places import Place


class PointSet(NamedTuple):
    """Arrays that describe several places. The last axis indexes the places."""

    positions: np.ndarray
    """Shape (2, place count): latitudes and longitudes."""
    zones: np.ndarray
    """The fare zone of each place, or 1 if it has none."""
    is_across_river: np.ndarray
    bridge_distances_km: np.ndarray
    """Shape (bridge count, place count)."""


def build_point_set(city: City, places: Sequence[Place]) -> PointSet:
    positions = np.reshape([(place.latitude, place.longitude) for place in places], (-1, 2)).T
    far_side_region, bridges = city.river or (None, [])
    bridge_latitudes, bridge_longitudes = np.reshape(bridges, (-1, 2)).T[:, :, None]
    return PointSet(
        positions=positions,
        zones=np.array([place.zone or 1 for place in places]),
        is_across_river=np.array([far_side_region in place.regions for place in places]),
        bridge_distances_km=compute_haversine_km(bridge_latitudes, bridge_longitudes, *positions),
    )


def compute_street_km(origins: PointSet, destinations: PointSet) -> np.ndarray:
    """Return pairwise straight-line distances, via the best bridge for pairs on opposite sides of the river."""
    direct_km = compute_haversine_km(*origins.positions[:, :, None], *destinations.positions)
    via_bridge_km = np.full(direct_km.shape, np.inf)
    for origin_km, destination_km in zip(origins.bridge_distances_km, destinations.bridge_distances_km, strict=True):
        np.minimum(via_bridge_km, origin_km[:, None] + destination_km, out=via_bridge_km)
    crosses_river = np.not_equal.outer(origins.is_across_river, destinations.is_across_river)
    return np.where(crosses_river, via_bridge_km, direct_km)
