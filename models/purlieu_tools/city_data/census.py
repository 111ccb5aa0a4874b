"""Indicators that are published by LSOA: the census, deprivation, air, noise, transport access and local prices."""

import pandas as pd

from purlieu_knowledge.sources.locations.uk_tables import read_noise_exposure
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.lsoas import Lsoas

_RELIGIONS = ("Muslim", "Jewish", "Hindu", "Sikh", "Buddhist", "Christian")
# Each indicator is the sum of the census columns with this prefix.
_ETHNIC_GROUP_PREFIXES = {
    "indian": "Asian Indian",
    "pakistani": "Asian Pakistani",
    "bangladeshi": "Asian Bangladeshi",
    "chinese": "Asian Chinese",
    "african": "Black African",
    "caribbean": "Black Caribbean",
    "arab": "Other Arab",
    "irish": "White Irish",
    "asian": "Asian",
    "black": "Black",
    "white": "White",
}
# Half-open ranges in years. The last census band, 85 and over, ends at 90 here.
_AGE_RANGES = {
    "children": (0, 15),
    "young_adults": (20, 35),
    "aged_35_to_49": (35, 50),
    "aged_50_to_64": (50, 65),
    "over_65s": (65, 90),
}
_AGE_BAND_YEARS = 5


def load_2021_indicators(datasets: GeoDatasets, lsoas: Lsoas) -> pd.DataFrame:
    """Load the indicators that use 2021 LSOAs, with a row for each of `lsoas`."""
    transport_access = datasets.read_csv("lsoa/ptal_2023.csv", index_col=0)
    tenure = _read_nomis_table(datasets, "tenure")
    religion = _read_nomis_table(datasets, "religion")
    air_quality = datasets.read_parquet("postcodes/postcodes_2026.parquet").groupby("lsoa_code")[["no2", "pm25"]].mean()
    columns = {
        "deprivation_decile": datasets.read_csv("lsoa/imd_2025.csv", index_col=0).iloc[:, -1],
        "transport_access": transport_access["mean_AI"],
        "no2": air_quality["no2"],
        "pm25": air_quality["pm25"],
        "noise": read_noise_exposure(datasets.fetch_file("lsoa/iod_2025_living.csv")),
        "density": lsoas.residents / (transport_access["Shape_Area"] / 1e6),
        "owners": tenure["Owned"],
        "private_renters": tenure["Private rented"],
        "social_renters": tenure["Social rented"],
        "graduates": _read_nomis_table(datasets, "qualifications")["Level 4 qualifications or above"],
        "unemployed": _read_nomis_table(datasets, "economic_activity").filter(like="Unemployed").sum(axis=1),
        "bad_health": _read_nomis_table(datasets, "health")[["Bad health", "Very bad health"]].sum(axis=1),
        "overcrowding": _read_nomis_table(datasets, "overcrowding").sum(axis=1),
        "newcomers": _read_nomis_table(datasets, "migration")["sum_migration"],
        "community_oceania": _read_nomis_table(datasets, "country_of_birth").filter(like="Oceania").sum(axis=1),
        **{f"community_{name.lower()}": religion[name] for name in _RELIGIONS},
        **_load_ethnicity_indicators(datasets),
        **_load_age_indicators(datasets),
    }
    return pd.DataFrame({indicator_id: column.reindex(lsoas.codes) for indicator_id, column in columns.items()})


def load_2011_indicators(datasets: GeoDatasets, lsoas: Lsoas) -> pd.DataFrame:
    """Load the indicators that use 2011 LSOAs, with a row for each of `lsoas`."""
    atlas = datasets.read_csv("lsoa/atlas_2011_subset.csv", index_col=0)
    deprivation = datasets.read_csv("lsoa/imd_2019_london.csv", index_col=0)
    columns = {
        "deprivation": deprivation["Index of Multiple Deprivation (IMD) Score"],
        "community_born_abroad": atlas["Country of Birth;% Not United Kingdom;2011"],
        "price_local": datasets.read_csv("housing/lsoa_median_price_2021.csv", index_col=0)["hpmd202103"],
    }
    return pd.DataFrame(columns).reindex(lsoas.codes).apply(pd.to_numeric, errors="coerce")


def _read_nomis_table(datasets: GeoDatasets, table_name: str) -> pd.DataFrame:
    """Read a Nomis census export, indexed by LSOA code, without its title and footer rows."""
    dataset_name = f"census2021/{table_name}.csv"
    lines = datasets.fetch_file(dataset_name).read_text(encoding="utf-8-sig").splitlines()
    header_index = next(index for index, line in enumerate(lines) if "2021 super output area" in line)
    table = datasets.read_csv(dataset_name, skiprows=header_index, index_col=1)
    return table[table.index.str.startswith("E01", na=False)].iloc[:, 1:].astype(float)


def _load_ethnicity_indicators(datasets: GeoDatasets) -> dict[str, pd.Series]:
    """Return the Gini-Simpson diversity index and each ethnic group's share, as percentages."""
    path = datasets.fetch_file("census2021/ethnic_group.xlsx")
    counts = pd.read_excel(path, sheet_name="2021", index_col=0).iloc[:, 3:]
    shares = counts.div(counts.sum(axis=1), axis=0)
    indicators = {"diversity": 100 * (1 - (shares**2).sum(axis=1))}
    for group, prefix in _ETHNIC_GROUP_PREFIXES.items():
        indicators[f"community_{group}"] = 100 * shares.filter(regex=f"^{prefix}").sum(axis=1)
    return indicators


def _load_age_indicators(datasets: GeoDatasets) -> dict[str, pd.Series]:
    """Return the percentage of residents in each of `_AGE_RANGES`."""
    counts = datasets.read_csv("census2021/age_bands.csv", index_col="geography code")
    percentages = 100 * counts.filter(like="Aged").div(counts["Age: Total"], axis=0)
    return {
        indicator_id: percentages.iloc[:, start // _AGE_BAND_YEARS : end // _AGE_BAND_YEARS].sum(axis=1)
        for indicator_id, (start, end) in _AGE_RANGES.items()
    }
