"""Shortest paths over a city's rail network."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, vstack
from scipy.sparse.csgraph import dijkstra

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.stations import StationIndex
from purlieu_knowledge.geography.street_distances import compute_street_km
from purlieu_knowledge.schemas.city import TravelRates
from purlieu_knowledge.values.journeys import JourneyLeg

MAX_TRANSFER_WALK_KM = 0.7
_MIN_EDGE_MINUTES = 1e-6
"""Added to edges that may have zero weight, which a sparse matrix would treat as absent."""


class _Node(NamedTuple):
    """The platform of one service at a stop or, with no `line`, the stop's entrance."""

    stop: str
    line: str = ""
    service: str | None = None


class ShortestPaths(NamedTuple):
    """The quickest path from every node to one destination. The first nodes are the stations' entrances."""

    minutes: np.ndarray
    next_nodes: np.ndarray


class RailGraph:
    """An undirected graph of entrances and platforms, weighted in minutes.

    Half of a wait is charged on entry and half on exit. That makes the graph symmetric, so one search from the
    destination covers every origin.

    Args:
        step_free: Whether to board, change and leave only at platforms that are known to be step-free.
    """

    def __init__(self, city: City, stations: StationIndex, rates: TravelRates, *, step_free: bool) -> None:
        node_indices = {_Node(station.name): index for index, station in enumerate(stations.places)}
        distances_km = compute_street_km(stations.points, stations.points)
        transfer_pairs = zip(*np.nonzero(np.triu(distances_km <= MAX_TRANSFER_WALK_KM, 1)), strict=True)
        edge_minutes = {pair: rates.walk_minutes_per_km * distances_km[pair] for pair in transfer_pairs}
        for leg in city.network_legs:
            line, platforms = leg["line"], []
            for stop in (leg["from"], leg["to"]):
                entrance = node_indices.setdefault(_Node(stop), len(node_indices))
                platform = node_indices.setdefault(_Node(stop, line, leg.get("service")), len(node_indices))
                if not step_free or stations.platforms[stop][line].step_free == "yes":
                    wait_minutes = rates.wait_factors.get(line, 1) * float(leg["wait"])
                    edge_minutes[entrance, platform] = rates.station_access_minutes + wait_minutes / 2
                platforms.append(platform)
            edge_minutes[min(platforms), max(platforms)] = rates.ride_factors.get(line, 1) * float(leg["minutes"])
        self._nodes = list(node_indices)
        # The extra node is the destination, whose row `find_shortest_paths` supplies.
        node_count = len(self._nodes) + 1
        from_nodes, to_nodes = zip(*edge_minutes, strict=True)
        directed = csr_matrix((list(edge_minutes.values()), (from_nodes, to_nodes)), shape=(node_count, node_count))
        self._adjacency = (directed + directed.T)[:-1]

    def find_shortest_paths(self, egress_minutes: np.ndarray) -> ShortestPaths:
        """Return the paths to a destination that is `egress_minutes` from each station's entrance."""
        destination_node = len(self._nodes)
        padding = destination_node + 1 - len(egress_minutes)
        destination_row = csr_matrix(np.pad(egress_minutes + _MIN_EDGE_MINUTES, (0, padding)))
        adjacency = vstack([self._adjacency, destination_row])
        return ShortestPaths(*dijkstra(adjacency, indices=destination_node, return_predecessors=True))

    def trace_rides(self, paths: ShortestPaths, station_index: int) -> Iterator[JourneyLeg]:
        """Yield the rides on the path from `station_index`. Their ends are `Place.name` values."""
        path = [station_index]
        while (next_node := paths.next_nodes[path[-1]]) != len(self._nodes):
            path.append(next_node)
        for line, indices in groupby(path, key=lambda index: self._nodes[index].line):
            if line:
                first, *_, last = indices
                minutes = round(paths.minutes[first] - paths.minutes[last])
                yield JourneyLeg(line, self._nodes[first].stop, self._nodes[last].stop, max(minutes, 1))
