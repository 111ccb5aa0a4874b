"""Points that stand for the homes of each postcode district, for homes.csv."""

from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.lsoas import Lsoas

# A district is split into this many strips, and each strip into this many parts, all of equal population.
_SPLIT_COUNT = 4
_COORDINATE_DECIMALS = 3


def build_home_points(datasets: GeoDatasets, district_names: Collection[str]) -> pd.DataFrame:
    """Return the centre of population of each part of each district. SW1A's postcodes also count towards SW1."""
    postcodes = datasets.read_parquet(
        "postcodes/postcodes_2026.parquet", columns=["postcode", "lat", "lon", "lsoa_code"]
    )
    residents_per_postcode = Lsoas.load_2021(datasets).residents / postcodes["lsoa_code"].value_counts()
    postcodes["residents"] = postcodes["lsoa_code"].map(residents_per_postcode)
    postcodes = postcodes.dropna()
    outward_codes = postcodes["postcode"].str.partition(" ")[0]
    unlettered_codes = outward_codes.str.replace(r"(?<=\d)[A-Z]$", "", regex=True)
    postcodes_by_district = dict(list(postcodes.groupby(unlettered_codes))) | dict(
        list(postcodes.groupby(outward_codes))
    )
    rows = [
        (name, *np.average(part[["lat", "lon"]], axis=0, weights=part["residents"]).round(_COORDINATE_DECIMALS))
        for name in district_names
        if name in postcodes_by_district
        for strip in _split_by_population(postcodes_by_district[name], "lon")
        for part in _split_by_population(strip, "lat")
    ]
    return pd.DataFrame(rows, columns=["place", "latitude", "longitude"])


def _split_by_population(postcodes: pd.DataFrame, column: str) -> Iterator[pd.DataFrame]:
    """Yield up to `_SPLIT_COUNT` parts of `postcodes` with equal population, in order of `column`."""
    postcodes = postcodes.sort_values(column, kind="stable")
    residents = postcodes["residents"]
    midpoint_shares = (residents.cumsum() - residents / 2) / residents.sum()
    for _, part in postcodes.groupby((_SPLIT_COUNT * midpoint_shares).astype(int)):
        yield part
