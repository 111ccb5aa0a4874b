"""London's rail network as legs between adjacent stops, for network.csv."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import pandas as pd

from purlieu_tools.city_data.files import GeoDatasets, load_curated_data
from purlieu_tools.city_data.stations import Station

# TfL's run times for these modes exclude the time at each platform.
_DWELL_MINUTES_BY_MODE = {"tube": 0.5, "dlr": 0.25}
_RAIL_DWELL_MINUTES = 1.5
_RAIL_METRES_PER_MINUTE = 1200
_TRAM_DWELL_MINUTES = 1.0
_TRAM_METRES_PER_MINUTE = 800
# Track length divided by straight-line distance.
_TRACK_DETOUR_RATIO = 1.12
# Relative to the estimated length. The longest segments in the dataset follow the wrong track.
_MAX_SEGMENT_LENGTH_RATIO = 1.3
# Passengers time their arrival for infrequent trains, so the wait is less than half the headway.
_MAX_WAIT_MINUTES = 9

type _LegRow = dict[str, str | float]


class NetworkBuilder:
    """Combines TfL's graph, the National Rail segments, the tram branches and the curated service frequencies."""

    def __init__(self, datasets: GeoDatasets, stations: Mapping[str, Station]) -> None:
        self._datasets = datasets
        self._services = load_curated_data("services")
        self._stations_by_code = {code: station for station in stations.values() for code in station.codes}

    def build_legs(self) -> pd.DataFrame:
        """Return one row for each service and pair of adjacent stops, with the two directions averaged."""
        legs = pd.DataFrame([*self._build_tfl_legs(), *self._build_rail_legs(), *self._build_tram_legs()])
        return legs.groupby(["line", "service", "from", "to"], sort=False, as_index=False).mean().round(1)

    def _build_tfl_legs(self) -> Iterator[_LegRow]:
        for link in self._datasets.read_json("transport/tfl_graph.json")["links"]:
            if link["transfer"]:
                continue
            line, trains_per_hour = self._services["lines"][link["line"]]
            dwell_minutes = self._services["dwell"].get(link["line"], _DWELL_MINUTES_BY_MODE.get(link["mode"], 0))
            yield self._build_leg(
                (link["source"], link["target"]),
                line=line,
                service=link["line"] if link["mode"] == "overground" else "",
                minutes=link["weight"] + dwell_minutes,
                trains_per_hour=trains_per_hour,
            )

    def _build_rail_legs(self) -> Iterator[_LegRow]:
        segments = self._datasets.read_json("transport/national_rail_segments.json")
        segment_metres = {frozenset((segment["a"], segment["b"])): segment["lenM"] for segment in segments}
        for operator, services in self._services["rail"].items():
            for service_number, service in enumerate(services, start=1):
                trains_per_hour, *stop_codes = service.split()
                for codes in pairwise(stop_codes):
                    estimated_metres = self._estimate_track_metres(*codes)
                    metres = segment_metres.get(frozenset(codes), estimated_metres)
                    metres = min(metres, _MAX_SEGMENT_LENGTH_RATIO * estimated_metres)
                    yield self._build_leg(
                        codes,
                        line=operator,
                        service=str(service_number),
                        minutes=_RAIL_DWELL_MINUTES + metres / _RAIL_METRES_PER_MINUTE,
                        trains_per_hour=int(trains_per_hour),
                    )

    def _build_tram_legs(self) -> Iterator[_LegRow]:
        line, trains_per_hour = self._services["lines"]["tram"]
        for branch in self._datasets.read_json("transport/tram_branches.json")["branches"]:
            for codes in pairwise(stop["name"] for stop in branch["stops"]):
                minutes = _TRAM_DWELL_MINUTES + self._estimate_track_metres(*codes) / _TRAM_METRES_PER_MINUTE
                yield self._build_leg(codes, line=line, service="", minutes=minutes, trains_per_hour=trains_per_hour)

    def _build_leg(
        self, station_codes: tuple[str, str], *, line: str, service: str, minutes: float, trains_per_hour: int
    ) -> _LegRow:
        """Return a row of network.csv. The stations are sorted, so that both directions have the same key."""
        first, second = sorted(f"{self._stations_by_code[code].name} station" for code in station_codes)
        wait_minutes = min(30 / trains_per_hour, _MAX_WAIT_MINUTES)
        return {"line": line, "service": service, "from": first, "to": second, "minutes": minutes, "wait": wait_minutes}

    def _estimate_track_metres(self, from_code: str, to_code: str) -> float:
        distance = self._stations_by_code[from_code].point.distance(self._stations_by_code[to_code].point)
        return _TRACK_DETOUR_RATIO * distance
