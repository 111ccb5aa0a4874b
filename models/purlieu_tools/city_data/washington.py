"""Washington DC's areas, from the District's neighbourhood label points."""

import shapefile
from pyproj import Transformer

from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.city_data.files import load_curated_data
from purlieu_tools.city_data.places import apply_curated_names
from purlieu_tools.datasets import fetch_dataset

_SHAPEFILE_STEM = "second_city/washington_dc/Neighborhood_Labels"
_CAPITOL_LATITUDE = 38.8899
_CAPITOL_LONGITUDE = -77.0091


def load_washington_places(workspace: Workspace) -> list[Place]:
    """Load the areas, sorted by name."""
    mercator_to_wgs84 = Transformer.from_crs(3857, 4326)
    shp_path = fetch_dataset(workspace, f"{_SHAPEFILE_STEM}.shp")
    dbf_path = fetch_dataset(workspace, f"{_SHAPEFILE_STEM}.dbf")
    places = []
    with shp_path.open("rb") as shp_file, dbf_path.open("rb") as dbf_file:
        for label in shapefile.Reader(shp=shp_file, dbf=dbf_file):
            latitude, longitude = mercator_to_wgs84.transform(*label.shape.points[0])
            regions = _get_quadrant_regions(latitude, longitude)
            places.append(Place(label.record["NAME"], "area", latitude, longitude, regions=regions))
    places.sort(key=lambda place: place.name)
    return apply_curated_names(places, load_curated_data("washington"))


def _get_quadrant_regions(latitude: float, longitude: float) -> tuple[str, ...]:
    """Return the regions of a point relative to the Capitol, such as ("north", "west", "north-west")."""
    north_south = "north" if latitude > _CAPITOL_LATITUDE else "south"
    east_west = "east" if longitude > _CAPITOL_LONGITUDE else "west"
    return north_south, east_west, f"{north_south}-{east_west}"
