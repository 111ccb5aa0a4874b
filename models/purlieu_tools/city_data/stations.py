"""London's stations, merged from the TfL, National Rail and tram datasets, and its fare zones."""

import re
from dataclasses import dataclass, field

import numpy as np
from shapely.geometry import Point

from purlieu_tools.city_data.files import GeoDatasets, load_curated_data
from purlieu_tools.city_data.geometry import Boundaries, make_grid_point, project_to_grid

_STATION_SUFFIX = re.compile(r" (Underground|Rail|DLR) Station$| Tram Stop$")
_MAX_SAME_STATION_METRES = 150


@dataclass
class Station:
    name: str
    point: Point
    codes: list[str] = field(default_factory=list)
    """Its identifiers in the datasets: a TfL hub name, a CRS code or a tram stop's name."""


def load_stations(datasets: GeoDatasets) -> dict[str, Station]:
    """Load stations by name. Stops with the same cleaned name are merged, and take the position of the first."""
    curated = load_curated_data("stations")
    tfl_stops = datasets.read_json("transport/tfl_graph.json")["nodes"]
    rail_stops = datasets.read_json("transport/national_rail_stations.json")
    tram_branches = datasets.read_json("transport/tram_branches.json")["branches"]
    tram_stops = [stop for branch in tram_branches for stop in branch["stops"]]
    stop_lists = ((tfl_stops, "id", "id"), (rail_stops, "name", "crs"), (tram_stops, "name", "name"))
    stations: dict[str, Station] = {}
    for stops, name_key, code_key in stop_lists:
        for stop in stops:
            name = _STATION_SUFFIX.sub("", stop[name_key])
            name = curated["renamed"].get(name, name).partition(" (")[0].replace("&", "and").replace("St. ", "St ")
            point = make_grid_point(*curated["positions"].get(name, (stop["lat"], stop["lon"])))
            stations.setdefault(name, Station(name, point)).codes.append(stop[code_key])
    return stations


class FareZones:
    """Looks up fare zones. A station in two zones takes the inner one. Tram stops have no zone and are excluded."""

    def __init__(self, datasets: GeoDatasets, boundaries: Boundaries) -> None:
        self._boundaries = boundaries
        stops = datasets.read_csv("transport/stations_zones.csv", dtype={"Zone": str}).dropna(subset="Zone")
        stops = stops[stops["Zone"].str.count(",") < 2]
        self._coordinates = project_to_grid(stops["Latitude"], stops["Longitude"])
        self._zones = stops["Zone"].str[0].astype(int).to_numpy(copy=True)
        # TfL's zones are newer and take priority, but they omit most National Rail stations.
        for stop in datasets.read_json("transport/tfl_graph.json")["nodes"]:
            if (stop["zone"] or "")[:1].isdigit():
                distances = np.hypot(*(self._coordinates - project_to_grid(stop["lat"], stop["lon"])).T)
                self._zones[distances < _MAX_SAME_STATION_METRES] = int(stop["zone"][0])

    def find_zone(self, point: Point) -> int:
        """Return the zone of the nearest station on the same river bank as `point`."""
        is_south = self._boundaries.get_river_bank(point) == "south"
        is_same_bank = self._boundaries.is_south_of_river(self._coordinates) == is_south
        distances = np.hypot(*(self._coordinates[is_same_bank] - (point.x, point.y)).T)
        return int(self._zones[is_same_bank][distances.argmin()])
