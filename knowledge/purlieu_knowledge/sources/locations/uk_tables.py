"""Read the published UK tables that a locations.yml pins."""

from pathlib import Path

import pandas as pd

from purlieu_knowledge.sources.locations.uk_schools import read_state_schools
from purlieu_knowledge.values.locations import normalize_postcode

_CATEGORIES_BY_TYPE = {
    "childcare": "nursery",
    "pub or bar": "pub",
    **{name: name for name in ("gp", "dentist", "pharmacy", "supermarket", "gym", "library", "park")},
    **{name: name for name in ("cafe", "restaurant", "cinema", "theatre")},
}
# These subtypes are not what people mean by their category.
_EXCLUDED_SUBTYPES = ("allotment", "playground", "playing field", "internet cafe", "hookah bar", "hotel bar")
# Subtypes that only repeat their category.
_GENERIC_SUBTYPES = ("gp practice", "dental clinic", "general dentistry", "movie theater", "theatre venue", "drugstore")
_UNNAMED_PARK = "Public Park Or Garden"
_STORE_SIZES_BY_FLOOR_AREA = {
    ", < 3,013": "small shop",
    "15,069 < 30,138": "large store",
    "30,138 ft2 >": "large store",
}
_HOME_TYPES_BY_CODE = {"F": "flat", "T": "terraced", "S": "semi-detached", "D": "detached"}
_MIN_MARKET_PRICE = 50_000
"""Cheaper transfers are mostly parking spaces, lease extensions and gifts."""


def read_uk_postcodes(postcodes_path: Path, living_environment_path: Path) -> pd.DataFrame:
    """Read the postcodes, each with the noise exposure of its census area (LSOA)."""
    columns = ["postcode", "lat", "lon", "borough_name", "lsoa_code", "flood_zone", "no2", "pm25"]
    frame = pd.read_parquet(postcodes_path, columns=columns)
    frame["key"] = frame.postcode.map(normalize_postcode)
    frame["noise"] = frame.lsoa_code.map(read_noise_exposure(living_environment_path))
    return frame.rename(columns={"postcode": "name", "lat": "latitude", "lon": "longitude", "borough_name": "borough"})


def read_noise_exposure(living_environment_path: Path) -> pd.Series:
    """Return the percentage of residents exposed to transport noise, by LSOA code."""
    return (100 * pd.read_csv(living_environment_path, index_col="code", usecols=["code", "i4"])["i4"]).round(1)


def read_uk_named_places(points_path: Path, school_results_path: Path) -> pd.DataFrame:
    points = pd.read_parquet(points_path, filters=[("type", "in", list(_CATEGORIES_BY_TYPE))])
    points = points.rename(columns={"id": "key", "lat": "latitude", "lon": "longitude"})
    # The publisher's library category includes publishers and archives.
    is_false_library = (points.type == "library") & ~points.name.str.contains("library|idea store", case=False)
    points = points[~points.subtype.isin(_EXCLUDED_SUBTYPES) & (points.name != _UNNAMED_PARK) & ~is_false_library]
    points["category"] = points.type.map(_CATEGORIES_BY_TYPE)
    points["name"] = points.name.str.strip().mask(points.type == "gp", points.name.map(_convert_to_title_case))
    points["detail"] = list(map(_describe_point, points.type, points.subtype, points["info"], strict=True))
    # A large park is several polygons with one name.
    points["key"] = points.key.mask(points.type == "park", points.name)
    return pd.concat([points, read_state_schools(points_path, school_results_path)], ignore_index=True)


def read_uk_sales(sales_path: Path) -> pd.DataFrame:
    frame = pd.read_parquet(sales_path).dropna(subset="postcode")
    frame["postcode"] = frame.postcode.map(normalize_postcode)
    frame["home_type"] = frame.propertytype.map(_HOME_TYPES_BY_CODE)
    return frame[frame.home_type.notna() & (frame.price >= _MIN_MARKET_PRICE)]


def _describe_point(point_type: str, subtype: str, description: str) -> str:
    if point_type == "supermarket":
        return next((size for floor_area, size in _STORE_SIZES_BY_FLOOR_AREA.items() if floor_area in description), "")
    if point_type == "restaurant":
        return subtype.removesuffix("restaurant").strip().capitalize()
    return "" if subtype in (point_type, "pub", *_GENERIC_SUBTYPES) else subtype


def _convert_to_title_case(name: str) -> str:
    """Unlike `str.title`, keep the letter after an apostrophe in lower case."""
    return " ".join(word if word in ("GP", "NHS", "PMS") else word.capitalize() for word in name.split())
