"""Write each bundled city's derived files, in dependency order."""

import json
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import shapely

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.travel_times import TravelTimeEstimator
from purlieu_knowledge.sources.catalog import list_source_names, load_documents
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.city_data.amenities import Amenities
from purlieu_tools.city_data.areas import load_areas
from purlieu_tools.city_data.files import GeoDatasets, write_indicator_values, write_places, write_series
from purlieu_tools.city_data.geometry import Boundaries
from purlieu_tools.city_data.homes import build_home_points
from purlieu_tools.city_data.housing import compute_price_quartiles, load_rent_quartiles
from purlieu_tools.city_data.indicators import IndicatorBuilder
from purlieu_tools.city_data.network import NetworkBuilder
from purlieu_tools.city_data.outlines import build_outlines
from purlieu_tools.city_data.places import GazetteerBuilder
from purlieu_tools.city_data.platforms import build_platforms
from purlieu_tools.city_data.popularity import assign_popularity, compute_centrality_scores, count_mentions
from purlieu_tools.city_data.stations import load_stations
from purlieu_tools.city_data.washington import load_washington_places

_CITY_CENTRE = "central London"
# Excluded from popularity: these reviews outnumber all other text, and mention only the few areas that have hotels.
_HOTEL_REVIEW_SOURCE = "opinrank"


def derive_london(workspace: Workspace, output_directory: Path) -> None:
    """Write London's CSV and JSON files in `output_directory`, which must already hold the city's YAML files."""
    datasets = GeoDatasets(workspace)
    boundaries = Boundaries(datasets)
    stations = load_stations(datasets)
    areas = load_areas(datasets, boundaries, stations)
    amenities = Amenities(datasets, boundaries)

    places = GazetteerBuilder(datasets, boundaries, areas, stations).build_places()
    shop_counts = amenities.count_mapped_shops(shapely.get_coordinates([area.point for area in areas]))
    shop_counts_by_area = {area.name: count for area, count in zip(areas, shop_counts, strict=True)}
    centrality_scores = compute_centrality_scores(places, shop_counts_by_area)
    _write_places_with_popularity(workspace, output_directory, places, centrality_scores)

    legs = NetworkBuilder(datasets, stations).build_legs()
    legs.to_csv(output_directory / "network.csv", index=False, lineterminator="\n")
    build_platforms(datasets, legs).to_csv(output_directory / "platforms.csv", index=False, lineterminator="\n")
    home_points = build_home_points(datasets, [place.name for place in places if place.kind == "postcode"])
    home_points.to_csv(output_directory / "homes.csv", index=False, lineterminator="\n")

    # The travel indicators are computed from the places and the network that were just written.
    city = City(output_directory)
    indicators = IndicatorBuilder(datasets, boundaries, areas, amenities)
    values = indicators.build_values().join(_compute_travel_indicators(city))
    write_indicator_values(city, values, indicators.get_scopes())
    write_series(city, indicators.build_series())
    quartiles = pd.concat([load_rent_quartiles(datasets), compute_price_quartiles(datasets)]).sort_index()
    quartiles.to_csv(output_directory / "quartiles.csv", lineterminator="\n")

    outlines = json.dumps(build_outlines(boundaries, areas), separators=(",", ":"))
    (output_directory / "outlines.json").write_text(outlines + "\n")


def derive_washington(workspace: Workspace, output_directory: Path) -> None:
    """Write Washington DC's places.csv in `output_directory`, which must already hold the city's YAML files."""
    _write_places_with_popularity(workspace, output_directory, load_washington_places(workspace), centrality_scores={})


def _write_places_with_popularity(
    workspace: Workspace, output_directory: Path, places: list[Place], centrality_scores: Mapping[str, float]
) -> None:
    # Written twice, because parsing the city's sources requires its gazetteer.
    write_places(output_directory, places)
    city = City(output_directory)
    source_names = (name for name in list_source_names(city) if name != _HOTEL_REVIEW_SOURCE)
    texts = (document.text for name in source_names for document in load_documents(workspace, city, name))
    write_places(output_directory, assign_popularity(places, count_mentions(places, texts), centrality_scores))


def _compute_travel_indicators(city: City) -> pd.DataFrame:
    """Return each place's travel time to the centre and distance to a station. A borough takes the median distance."""
    estimator = TravelTimeEstimator(city)
    area_metres = pd.Series({area.name: estimator.find_nearby_stations(area.name)[0].metres for area in city.areas})
    borough_metres = area_metres.groupby([area.borough for area in city.areas]).median().round(-1)
    return pd.DataFrame(
        {
            "minutes_to_centre": estimator.estimate_minutes_to(city.gazetteer[_CITY_CENTRE]),
            "station_metres": pd.concat([area_metres, borough_metres]),
        }
    )
