"""What a household checks before moving: council tax, broadband and flood zones."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import format_borough_name

_FLOOD_RADIUS_METRES = 800
_BROADBAND_INDICATOR_IDS = {
    "Gigabit capable broadband": "broadband",
    "Premises with access to full fibre": "broadband_fibre",
}


def load_borough_indicators(datasets: GeoDatasets) -> pd.DataFrame:
    """Load the council tax of each band and the broadband coverage, with a row for each borough."""
    postcodes = datasets.read_parquet("postcodes/postcodes_2026.parquet", columns=["borough_code", "borough_name"])
    names_by_code = postcodes.drop_duplicates().set_index("borough_code")["borough_name"].map(format_borough_name)
    authorities = datasets.read_json("housing/council_tax_2026_27.json")["authorities"]
    council_tax = pd.DataFrame({code: authorities[code]["bands"] for code in names_by_code.index}).T
    coverage = datasets.read_csv("broadband/borough_coverage_2026.csv")
    coverage = coverage[coverage["indicator"].isin(_BROADBAND_INDICATOR_IDS)]
    broadband = coverage.pivot(index="areacd", columns="indicator", values="observation")
    return (
        council_tax.rename(columns=lambda band: f"council_tax_{band.lower()}")
        .join(broadband.rename(columns=_BROADBAND_INDICATOR_IDS))
        .rename(index=names_by_code)
    )


def compute_flood_shares(datasets: GeoDatasets, area_names: list[str], area_coordinates: np.ndarray) -> pd.DataFrame:
    """Return the percentage of postcodes in flood zones 3 and 2, around each area and inside each borough."""
    postcodes = datasets.read_parquet("postcodes/postcodes_2026.parquet")
    zones = postcodes["flood_zone"]
    percentages = 100 * pd.DataFrame({"flood_share": zones == 3, "flood_share_medium": zones == 2})
    tree = KDTree(postcodes[["easting", "northing"]].to_numpy())
    nearby_indexes = tree.query_ball_point(area_coordinates, _FLOOD_RADIUS_METRES)
    area_shares = pd.DataFrame([percentages.iloc[indexes].mean() for indexes in nearby_indexes], index=area_names)
    borough_shares = percentages.groupby(postcodes["borough_name"].map(format_borough_name)).mean()
    return pd.concat([area_shares, borough_shares])
