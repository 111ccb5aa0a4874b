"""Rents and sale prices, for the smallest geography that has a large enough sample."""

from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from purlieu_knowledge.sources.locations.uk_tables import read_uk_sales
from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.geometry import strip_district_letter

_MIN_SAMPLE_SIZE = 20
_MIN_DISTRICT_SAMPLE_SIZE = 40
# Relative to the lower of the studio and one-bedroom rents.
_MAX_ROOM_RENT_RATIO = 0.95
# Relative to the one-bedroom rent. Surveyed "rooms" at or above this are assumed to be whole flats.
_MAX_SURVEYED_ROOM_RATIO = 0.7
# Relative to the borough's log ratio between the same two sizes.
_MIN_RENT_STEP_RATIO = 1 / 3

_RENT_INDICATOR_BY_CATEGORY = {
    "Studio": "rent_studio",
    "One Bedroom": "rent_1",
    "Two Bedrooms": "rent_2",
    "Three Bedrooms": "rent_3",
    "Four or More Bedrooms": "rent_4",
}
_RENT_INDICATORS = list(_RENT_INDICATOR_BY_CATEGORY.values())
_RENT_INDICATOR_BY_SIZE = {
    "room": "rent_room",
    "studio": "rent_studio",
    "1": "rent_1",
    "2": "rent_2",
    "3": "rent_3",
    "4+": "rent_4",
}
_HOME_TYPES_BY_PRICE_INDICATOR = {
    "price_all": ["flat", "terraced", "semi-detached", "detached"],
    "price_flat": ["flat"],
    "price_house": ["terraced", "semi-detached", "detached"],
    "price_terraced": ["terraced"],
    "price_semi": ["semi-detached"],
    "price_detached": ["detached"],
}
_QUARTILE_COLUMNS = ["lower_quartile", "median", "upper_quartile"]
_PRICE_COLUMNS = {
    "price_all": ("medianPrice", "sampleSize"),
    "price_flat": ("medianFlatsPrice", "flatsSampleSize"),
    "price_house": ("medianHousesPrice", "housesSampleSize"),
}


def load_district_prices(datasets: GeoDatasets) -> pd.DataFrame:
    """Load median sale prices by postcode district, with lettered districts merged. Small samples give NaN."""
    sales = pd.DataFrame(datasets.read_json("housing/district_prices_2024_2025.json")).set_index("district")
    prices = {
        indicator_id: sales[price_column].where(sales[sample_size_column] >= _MIN_SAMPLE_SIZE)
        for indicator_id, (price_column, sample_size_column) in _PRICE_COLUMNS.items()
    }
    medians_by_type = compute_price_quartiles(datasets)["median"].unstack().drop(columns=list(_PRICE_COLUMNS))
    return pd.DataFrame(prices).join(medians_by_type)


def compute_price_quartiles(datasets: GeoDatasets) -> pd.DataFrame:
    """Return the quartiles and sample size of sale prices, by district (lettered ones merged) and indicator id."""
    sales = read_uk_sales(datasets.fetch_file("housing/sales_2025.parquet"))
    sales["place"] = sales["postcode"].str[:-3].map(strip_district_letter)
    tables = {}
    for indicator_id, home_types in _HOME_TYPES_BY_PRICE_INDICATOR.items():
        prices = sales[sales["home_type"].isin(home_types)].groupby("place")["price"]
        table = prices.quantile([0.25, 0.5, 0.75]).unstack().set_axis(_QUARTILE_COLUMNS, axis=1).round(-3)
        tables[indicator_id] = table.assign(sample_size=prices.size())
    quartiles = pd.concat(tables, names=["measure"]).swaplevel().astype(int)
    return quartiles[quartiles["sample_size"] >= _MIN_SAMPLE_SIZE]


def load_rent_quartiles(datasets: GeoDatasets) -> pd.DataFrame:
    """Load the published quartiles and sample size of rents, by district and indicator id."""
    survey = datasets.read_json("housing/district_rents_2025_2026.json")
    rows = {
        (district, _RENT_INDICATOR_BY_SIZE[size]): values
        for size, values_by_district in survey["categories"].items()
        for district, values in values_by_district.items()
    }
    index = pd.MultiIndex.from_tuples(rows, names=["place", "measure"])
    quartiles = pd.DataFrame(list(rows.values()), index=index, columns=survey["fields"])
    return quartiles.rename(columns={"sample": "sample_size"})[[*_QUARTILE_COLUMNS, "sample_size"]]


def merge_published_rents(estimates: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Return `published`, with each gap filled from `estimates`. Both have a row per place and a column per size.

    An estimate is rescaled by the median error for its size, then by the mean error of its place's other sizes. It is
    finally clipped so that it lies between the rents of the adjacent sizes.
    """
    log_errors = np.log(published / estimates)
    size_errors = log_errors.median()
    place_errors = (log_errors - size_errors).drop(columns="rent_room").mean(axis=1).fillna(0)
    rents = published.fillna((estimates * np.exp(size_errors)).mul(np.exp(place_errors), axis=0).round(-1))
    for size, larger_size in (("rent_studio", "rent_1"), ("rent_room", "rent_studio")):
        max_rents = (_MAX_ROOM_RENT_RATIO * rents[larger_size]).round(-1)
        rents[size] = published[size].fillna(rents[size].clip(upper=max_rents))
    for smaller_size, size in pairwise(_RENT_INDICATORS[1:]):
        min_rents = (rents[smaller_size] / _MAX_ROOM_RENT_RATIO).round(-1)
        rents[size] = published[size].fillna(rents[size].clip(lower=min_rents))
    return rents


def load_monthly_rents(datasets: GeoDatasets) -> pd.DataFrame:
    """Load average rents, with a row for each borough and a column for each month, named "YYYY-MM"."""
    rents = datasets.read_csv("housing/borough_rents_monthly.csv")
    rents["month"] = pd.to_datetime(rents["date"], dayfirst=True).dt.strftime("%Y-%m")
    return rents.pivot(index="LA_name", columns="month", values="rental_price")


def enforce_increasing_rents(rents: pd.Series, reference_rents: pd.Series) -> pd.Series:
    """Return a copy of `rents` that increases with size, keeping the one-bedroom rent fixed.

    Working outwards from one bedroom, a log step below `_MIN_RENT_STEP_RATIO` of the step in `reference_rents` is
    replaced by the reference step.
    """
    rents = rents.copy()
    for fixed_size, size in (("rent_1", "rent_studio"), *pairwise(rents.index[1:])):
        reference_step = reference_rents[size] / reference_rents[fixed_size]
        if np.log(rents[size] / rents[fixed_size]) / np.log(reference_step) < _MIN_RENT_STEP_RATIO:
            rents[size] = rents[fixed_size] * reference_step
    return rents


class RentEstimator:
    """Estimates the rents that the current survey lacks, from the 2021-22 survey and each borough's growth since."""

    def __init__(self, datasets: GeoDatasets) -> None:
        self._borough_medians, _ = _load_rent_survey(datasets, "borough")
        medians, counts = _load_rent_survey(datasets, "district")
        pooled_counts = counts.groupby(strip_district_letter).sum()
        pooled_medians = (medians * counts).groupby(strip_district_letter).sum() / pooled_counts
        self._district_medians = pooled_medians.combine_first(medians)
        self._district_counts = pooled_counts.combine_first(counts)

        monthly_rents = load_monthly_rents(datasets)
        self._growth_factors = monthly_rents.iloc[:, -1] / monthly_rents.loc[:, "2021-07":"2022-06"].mean(axis=1)

        # Room samples are too small to use by district, so one power law is fitted to all of them.
        is_plausible = medians["Room"] < _MAX_SURVEYED_ROOM_RATIO * medians["rent_1"]
        log_one_bedroom, log_room = np.log(medians.loc[is_plausible, ["rent_1", "Room"]]).T.to_numpy()
        weights = np.sqrt(counts.loc[is_plausible, "Room"])
        self._room_coefficients = np.polyfit(log_one_bedroom, log_room, 1, w=weights)

    def estimate_borough_rents(self, borough: str) -> pd.Series:
        return self._estimate_current_rents(self._borough_medians.loc[borough, _RENT_INDICATORS], borough)

    def estimate_district_rents(self, district: str, borough: str) -> tuple[pd.Series, str | None]:
        """Return rents by size, and the district whose sample was used, or None if the borough's was."""
        four_bedroom_ratio = float((self._borough_medians["rent_4"] / self._borough_medians["rent_3"]).median())
        borough_rents = self._borough_medians.loc[borough, _RENT_INDICATORS]
        borough_rents = borough_rents.fillna(borough_rents["rent_3"] * four_bedroom_ratio)
        for scope in (district, strip_district_letter(district)):
            if scope not in self._district_counts.index:
                continue
            counts = self._district_counts.loc[scope, _RENT_INDICATORS]
            if counts.sum() >= _MIN_DISTRICT_SAMPLE_SIZE:
                medians = self._district_medians.loc[scope, _RENT_INDICATORS]
                premium = np.exp((np.log(medians / borough_rents) * counts).sum() / counts.sum())
                rents = medians.where(counts >= _MIN_SAMPLE_SIZE, borough_rents * premium)
                return self._estimate_current_rents(enforce_increasing_rents(rents, borough_rents), borough), scope
        return self.estimate_borough_rents(borough), None

    def _estimate_current_rents(self, survey_rents: pd.Series, borough: str) -> pd.Series:
        """Add a room rent to `survey_rents`, apply the borough's growth factor, and round to the nearest 10."""
        fitted_room_rent = np.exp(np.polyval(self._room_coefficients, np.log(survey_rents["rent_1"])))
        # The survey has few rooms in expensive districts, where sharers rent a whole flat. The geometric mean with
        # half the two-bedroom rent corrects for that.
        room_rent = np.sqrt(fitted_room_rent * survey_rents["rent_2"] / 2)
        room_rent = min(room_rent, _MAX_ROOM_RENT_RATIO * survey_rents[["rent_studio", "rent_1"]].min())
        growth_factor = self._growth_factors.get(borough, self._growth_factors.mean())
        return (growth_factor * pd.concat([pd.Series({"rent_room": room_rent}), survey_rents])).round(-1)


def _load_rent_survey(
    datasets: GeoDatasets, level: Literal["borough", "district"]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the 2021-22 median rents and their sample sizes, with a column for each size of home."""
    survey = datasets.read_csv(
        f"housing/{level}_rents_by_bedrooms_2022.csv", index_col=[0, 1], na_values=[".", "..", "-"]
    )
    medians = survey["Median"].unstack().rename(columns=_RENT_INDICATOR_BY_CATEGORY)
    counts = survey["Count of rents"].unstack().rename(columns=_RENT_INDICATOR_BY_CATEGORY)
    return medians, counts.where(medians.notna(), 0)
