"""London's named areas, with the position, borough and postcode district of each."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from shapely.geometry import Point

from purlieu_knowledge.geography.gazetteer import NameKey, normalize_name
from purlieu_tools.city_data.files import GeoDatasets, load_curated_data
from purlieu_tools.city_data.geometry import Boundaries, find_nearest_polygon, make_grid_point, strip_district_letter
from purlieu_tools.city_data.stations import Station

_MAX_NAME_MATCH_DISTANCE_METRES = 2500


@dataclass(frozen=True)
class Area:
    name: str
    point: Point
    borough: str
    """The short name, without " (borough)"."""
    district: str
    aliases: tuple[str, ...]


def parse_grid_reference(reference: str) -> Point:
    """Parse an Ordnance Survey reference in the TQ square, with any even number of digits."""
    digits = reference.strip()[2:]
    midpoint = len(digits) // 2
    easting = 500_000 + int(digits[:midpoint].ljust(5, "0"))
    northing = 100_000 + int(digits[midpoint:].ljust(5, "0"))
    return Point(easting, northing)


def load_wikipedia_areas(datasets: GeoDatasets) -> pd.DataFrame:
    """Load Wikipedia's list of areas, indexed by name. Duplicate names get their borough in parentheses."""
    columns = ["name", "boroughs", "town", "district", "dial", "reference"]
    table = datasets.read_csv("areas/wikipedia_areas_of_london.csv", names=columns, header=0)
    is_duplicate = table["name"].duplicated(keep=False)
    table.loc[is_duplicate, "name"] += " (" + table["boroughs"] + ")"
    return table.set_index("name")


def load_areas(datasets: GeoDatasets, boundaries: Boundaries, stations: Mapping[str, Station]) -> list[Area]:
    """Merge Wikipedia's list with the curated areas, sorted by name.

    An area's position is its curated one, else that of a nearby OpenStreetMap place or station with the same name,
    else its grid reference.
    """
    curated = load_curated_data("areas")
    wikipedia_areas = load_wikipedia_areas(datasets).drop(index=list(curated["same_as"]))
    points_by_name = _index_named_points(datasets, stations)
    names = sorted({*wikipedia_areas.index, *curated["positions"]})
    short_name_counts = Counter(name.partition(" (")[0] for name in names)
    areas = []
    for name in names:
        short_name = name.partition(" (")[0]
        row = wikipedia_areas.loc[name] if name in wikipedia_areas.index else {"boroughs": "", "district": ""}
        if name in curated["positions"]:
            point = make_grid_point(*curated["positions"][name])
        else:
            candidates = points_by_name.get(normalize_name(short_name), [])
            point = _refine_position(parse_grid_reference(row["reference"]), candidates)
        listed_boroughs = re.split(r", |\[", row["boroughs"])
        listed_districts = [code for code in boundaries.districts if strip_district_letter(code) == row["district"]]
        merged_names = [alias for alias, target in curated["same_as"].items() if target == name]
        areas.append(
            Area(
                name=name if short_name_counts[short_name] > 1 else short_name,
                point=point,
                borough=find_nearest_polygon(boundaries.boroughs, point, preferred=listed_boroughs),
                district=find_nearest_polygon(boundaries.districts, point, preferred=listed_districts),
                aliases=tuple(alias for alias in merged_names if "(" not in alias and "," not in alias),
            )
        )
    return areas


def _index_named_points(datasets: GeoDatasets, stations: Mapping[str, Station]) -> dict[NameKey, list[Point]]:
    """Group the points of OpenStreetMap places, and then of stations, by normalised name."""
    osm_places = datasets.read_csv("areas/osm_places_greater_london.csv", names=["name", "latitude", "longitude"])
    points_by_name = defaultdict(list)
    for name, latitude, longitude in osm_places.itertuples(index=False):
        points_by_name[normalize_name(name)].append(make_grid_point(latitude, longitude))
    for station in stations.values():
        points_by_name[normalize_name(station.name)].append(station.point)
    return points_by_name


def _refine_position(grid_point: Point, candidates: Sequence[Point]) -> Point:
    """Return the first of `candidates` within `_MAX_NAME_MATCH_DISTANCE_METRES` of `grid_point`, else `grid_point`."""
    nearby = (point for point in candidates if point.distance(grid_point) < _MAX_NAME_MATCH_DISTANCE_METRES)
    return next(nearby, grid_point)
