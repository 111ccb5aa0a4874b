"""Venues, shops and parks within walking distance of a point."""

from functools import cached_property

import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import Boundaries, project_feature, project_to_grid

VENUE_RADIUS_METRES = 800
_PARK_RADIUS_METRES = 1500
_RASTER_CELL_METRES = 50
_MIN_PARK_SQUARE_METRES = 20_000
_SHOP_TYPES = ("Retailers - other", "Retailers - supermarkets/hypermarkets")


class Amenities:
    """Amenity indicators for arrays of grid coordinates with shape (points, 2). Counts never cross the river."""

    def __init__(self, datasets: GeoDatasets, boundaries: Boundaries) -> None:
        self._datasets = datasets
        self._boundaries = boundaries

    def count_venues(self, coordinates: np.ndarray) -> pd.DataFrame:
        """Count each kind of venue within `VENUE_RADIUS_METRES` of each point."""
        counts = {
            indicator_id: self._count_nearby(venues, coordinates, VENUE_RADIUS_METRES)
            for indicator_id, venues in self._venue_coordinates.items()
        }
        # Both counts are lower bounds: one lacks shops that sell no food, and the other most suburban shops.
        counts["shops"] = np.maximum(counts["shops"], self.count_mapped_shops(coordinates))
        return pd.DataFrame(counts)

    def count_retail_venues_by_lsoa(self) -> pd.Series:
        """Count the shops, cafés, restaurants and pubs inside each 2021 LSOA."""
        features = self._datasets.read_json("lsoa/boundaries_centroids_2021.geojson")["features"]
        venues = np.concatenate(list(self._mapped_retail_coordinates.values()))
        polygons = [project_feature(feature) for feature in features]
        lsoa_indexes, _ = shapely.STRtree(shapely.points(venues)).query(polygons, "contains")
        codes = [feature["properties"]["LSOA21CD"] for feature in features]
        return pd.Series(np.bincount(lsoa_indexes, minlength=len(features)), index=codes)

    def measure_parks(self, coordinates: np.ndarray) -> pd.DataFrame:
        """Return the percentage of parkland around each point, and the distance to the nearest large park."""
        features = self._datasets.read_json("amenities/osm_parks_2021.geojson.gz")["features"]
        parks = shapely.get_parts(shapely.union_all([project_feature(feature).simplify(5) for feature in features]))
        large_parks = parks[shapely.area(parks) >= _MIN_PARK_SQUARE_METRES]
        _, distances = shapely.STRtree(large_parks).query_nearest(
            shapely.points(coordinates), return_distance=True, all_matches=False
        )
        cells = np.concatenate([_rasterize_polygon(park) for park in parks if not park.is_empty])
        cell_counts = self._count_nearby(cells, coordinates, _PARK_RADIUS_METRES)
        park_share = cell_counts * _RASTER_CELL_METRES**2 / (np.pi * _PARK_RADIUS_METRES**2)
        return pd.DataFrame({"park_share": 100 * park_share, "park_metres": distances})

    def count_mapped_shops(self, coordinates: np.ndarray) -> np.ndarray:
        """Count OpenStreetMap's shops near each point. They include non-food shops, but are sparse in the suburbs."""
        return self._count_nearby(self._mapped_retail_coordinates["shops"], coordinates, VENUE_RADIUS_METRES)

    @cached_property
    def _venue_coordinates(self) -> dict[str, np.ndarray]:
        """Grid coordinates by indicator id. A venue in two of an indicator's datasets appears once."""
        points = self._datasets.read_parquet("amenities/points_2026.parquet").rename(columns={"lon": "x", "lat": "y"})
        late_venues = self._load_points("nightclubs.geojson", "music_venues.geojson")
        cultural_venues = self._load_points("theatres.geojson", "cinemas.geojson", "museums_galleries.geojson")
        tables = {
            "restaurants": points[points["type"].isin(["restaurant", "cafe"])],
            "shops": self._load_food_shops(),
            "supermarkets": points[points["type"] == "supermarket"],
            "pubs": points[points["type"] == "pub or bar"],
            "late_venues": late_venues.drop_duplicates(["name", "borough_name"]),
            "cultural_venues": cultural_venues.drop_duplicates(["name", "borough_name"]),
        }
        return {indicator_id: project_to_grid(table["y"], table["x"]) for indicator_id, table in tables.items()}

    @cached_property
    def _mapped_retail_coordinates(self) -> dict[str, np.ndarray]:
        """Grid coordinates of the 2020 maps' venues. They include non-food shops, so they stand in for visitors."""
        osm_points = self._load_points("osm_pois_2020.geojson.gz")
        poi_types = osm_points["poi_type"]
        tables = {
            "restaurants": osm_points[poi_types.isin(["restaurant", "cafe"])],
            "shops": osm_points[poi_types.str.endswith("(shop)") & ~poi_types.str.startswith("vacant")],
            "pubs": self._datasets.read_csv("amenities/pubs.csv").rename(columns={"longitude": "x", "latitude": "y"}),
        }
        return {kind: project_to_grid(table["y"], table["x"]) for kind, table in tables.items()}

    def _load_food_shops(self) -> pd.DataFrame:
        """Load the retailers that have a food hygiene record. One without coordinates takes those of its postcode."""
        shops = self._datasets.read_csv("amenities/food_hygiene_2026.csv")
        shops = shops[shops["business_type"].isin(_SHOP_TYPES)]
        postcodes = self._datasets.read_parquet("postcodes/postcodes_2026.parquet").set_index("postcode")
        longitudes = shops["longitude"].fillna(shops["postcode"].map(postcodes["lon"]))
        latitudes = shops["latitude"].fillna(shops["postcode"].map(postcodes["lat"]))
        return pd.DataFrame({"x": longitudes, "y": latitudes}).dropna()

    def _load_points(self, *file_names: str) -> pd.DataFrame:
        """Load GeoJSON point features as rows of their properties, with longitude in `x` and latitude in `y`."""
        rows = []
        for file_name in file_names:
            for feature in self._datasets.read_json(f"amenities/{file_name}")["features"]:
                position = dict(zip("xy", feature["geometry"]["coordinates"], strict=False))
                rows.append(feature["properties"] | position)
        return pd.DataFrame(rows)

    def _count_nearby(self, items: np.ndarray, centers: np.ndarray, radius_metres: int) -> np.ndarray:
        """Count the `items` within `radius_metres` of each of `centers`, on the same river bank."""
        is_south = self._boundaries.is_south_of_river(items)
        south_counts = KDTree(items[is_south]).query_ball_point(centers, radius_metres, return_length=True)
        north_counts = KDTree(items[~is_south]).query_ball_point(centers, radius_metres, return_length=True)
        return np.where(self._boundaries.is_south_of_river(centers), south_counts, north_counts)


def _rasterize_polygon(polygon: shapely.Polygon) -> np.ndarray:
    """Return the points inside `polygon` of a square grid with a spacing of `_RASTER_CELL_METRES`."""
    west, south, east, north = (int(bound) // _RASTER_CELL_METRES + 1 for bound in polygon.bounds)
    grid = _RASTER_CELL_METRES * np.mgrid[west:east, south:north].reshape(2, -1).T
    return grid[shapely.contains_xy(polygon, *grid.T)]
