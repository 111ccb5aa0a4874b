"""London's boundaries and coordinate conversions. Geometries use the British National Grid, in metres."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal

import numpy as np
import shapely
from numpy.typing import ArrayLike
from pyproj import Transformer
from shapely.geometry import Point, shape
from shapely.geometry.base import BaseGeometry

from purlieu_tools.city_data.files import GeoDatasets, load_curated_data

_WGS84_TO_GRID = Transformer.from_crs(4326, 27700, always_xy=True)
_MAX_PREFERRED_DISTANCE_METRES = 300


def project_to_grid(latitude: ArrayLike, longitude: ArrayLike) -> np.ndarray:
    """Convert WGS 84 degrees to eastings and northings, stacked on the last axis."""
    eastings, northings = _WGS84_TO_GRID.transform(np.asarray(longitude, float), np.asarray(latitude, float))
    return np.stack((eastings, northings), axis=-1)


def project_from_grid(coordinates: np.ndarray) -> np.ndarray:
    """Convert eastings and northings to longitudes and latitudes, which is GeoJSON's order."""
    longitudes, latitudes = _WGS84_TO_GRID.transform(coordinates[..., 0], coordinates[..., 1], direction="INVERSE")
    return np.stack((longitudes, latitudes), axis=-1)


def make_grid_point(latitude: float, longitude: float) -> Point:
    return Point(project_to_grid(latitude, longitude))


def compute_latitude_longitude(point: Point) -> tuple[float, float]:
    longitude, latitude = project_from_grid(np.array([point.x, point.y])).tolist()
    return latitude, longitude


def project_feature(feature: Mapping[str, Any]) -> BaseGeometry:
    """Project a GeoJSON polygon feature to the grid, repairing any self-intersection."""
    geometry = shapely.transform(shape(feature["geometry"]), lambda points: project_to_grid(points[:, 1], points[:, 0]))
    return geometry.buffer(0)


def strip_district_letter(district: str) -> str:
    """Remove a postcode district's trailing letter, if it has one: "SW1A" becomes "SW1"."""
    return district[:-1] if district[-1].isalpha() else district


def format_borough_name(short_name: str) -> str:
    """Return a borough's key in the gazetteer: "Camden" becomes "Camden (borough)"."""
    return f"{short_name} (borough)"


def find_nearest_polygon(polygons: Mapping[str, BaseGeometry], point: Point, preferred: Iterable[str] = ()) -> str:
    """Return the name of the polygon that contains `point` or is nearest to it.

    A name in `preferred` takes priority if its polygon is within `_MAX_PREFERRED_DISTANCE_METRES`.
    """
    distances = dict(zip(polygons, shapely.distance(list(polygons.values()), point), strict=True))
    candidates = [name for name in preferred if distances.get(name, np.inf) <= _MAX_PREFERRED_DISTANCE_METRES]
    return min(candidates or distances, key=distances.__getitem__)


class Boundaries:
    """The polygons of London's boroughs, postcode districts and river, loaded on first use."""

    def __init__(self, datasets: GeoDatasets) -> None:
        self._datasets = datasets

    @cached_property
    def boroughs(self) -> dict[str, BaseGeometry]:
        polygons = self._load_named_polygons("boundaries/boroughs.geojson")
        return {name: polygons[name].simplify(5) for name in sorted(polygons)}

    @cached_property
    def districts(self) -> dict[str, BaseGeometry]:
        return self._load_named_polygons("areas/postcode_districts.geojson")

    @cached_property
    def city(self) -> BaseGeometry:
        """The union of the boroughs, buffered out and in again to close the gaps between their polygons."""
        city = shapely.union_all([borough.buffer(20) for borough in self.boroughs.values()]).buffer(-20)
        shapely.prepare(city)
        return city

    @cached_property
    def river(self) -> BaseGeometry:
        features = self._datasets.read_json("boundaries/thames.geojson")["features"]
        return shapely.union_all([project_feature(feature) for feature in features])

    @cached_property
    def south_bank(self) -> BaseGeometry:
        """The part of the city that is south of the Thames."""
        banks = load_curated_data("banks")
        southern_boroughs = shapely.union_all([self.boroughs[name].buffer(40) for name in banks["south"]])
        excluded = shapely.Polygon(project_to_grid(*np.array(banks["north_of_the_river"]).T))
        south_bank = southern_boroughs - excluded
        shapely.prepare(south_bank)
        return south_bank

    def get_river_bank(self, point: Point) -> Literal["north", "south"]:
        return "south" if self.south_bank.contains(point) else "north"

    def is_south_of_river(self, coordinates: np.ndarray) -> np.ndarray:
        """Return a boolean for each row of `coordinates`, which has shape (points, 2)."""
        return shapely.contains_xy(self.south_bank, *coordinates.T)

    def _load_named_polygons(self, dataset_name: str) -> dict[str, BaseGeometry]:
        features = self._datasets.read_json(dataset_name)["features"]
        return {feature["properties"]["name"]: project_feature(feature) for feature in features}
