"""Aggregate London's indicators to areas and boroughs, for figures.csv and the monthly series."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import shapely
from scipy.spatial.distance import cdist

from purlieu_knowledge.geography.indicator_ranks import ESTIMATE_MARKER
from purlieu_tools.city_data.amenities import Amenities
from purlieu_tools.city_data.areas import Area
from purlieu_tools.city_data.census import load_2011_indicators, load_2021_indicators
from purlieu_tools.city_data.crime import CrimeRecords
from purlieu_tools.city_data.files import GeoDatasets, load_curated_data
from purlieu_tools.city_data.geometry import Boundaries, format_borough_name, strip_district_letter
from purlieu_tools.city_data.household import compute_flood_shares, load_borough_indicators
from purlieu_tools.city_data.housing import (
    RentEstimator,
    load_district_prices,
    load_monthly_rents,
    load_rent_quartiles,
    merge_published_rents,
)
from purlieu_tools.city_data.lsoas import MAX_LSOA_DISTANCE_METRES, Lsoas, compute_weighted_means
from purlieu_tools.city_data.schools import compute_school_indicators

# A borough has an amenity value only if more than this share of its residents do.
_MIN_BOROUGH_COVERAGE = 0.75
_PARK_INDICATORS = ["park_share", "park_metres"]

# Thresholds that identify gaps in the parks dataset.
_MIN_URBAN_RESIDENTS = 19_000
_MIN_RURAL_PARK_PERCENT = 10


class _ScopedValues(NamedTuple):
    values: pd.DataFrame
    scopes: pd.DataFrame


class IndicatorBuilder:
    """Builds tables with a row for each area and borough.

    An area's value is the mean of its nearest LSOAs, or a count within walking distance of its centre. A borough's
    value is the mean of its LSOAs, weighted by residents.
    """

    def __init__(
        self, datasets: GeoDatasets, boundaries: Boundaries, areas: Sequence[Area], amenities: Amenities
    ) -> None:
        self._datasets = datasets
        self._boundaries = boundaries
        self._areas = areas
        self._amenities = amenities
        self._area_names = [area.name for area in areas]
        self._area_coordinates = shapely.get_coordinates([area.point for area in areas])
        self._lsoas = Lsoas.load_2021(datasets)
        self._weights = self._compute_weights(self._lsoas)
        self._crime = CrimeRecords(datasets, self._lsoas)

    def build_values(self) -> pd.DataFrame:
        """Return a column for each indicator except the travel indicators, which need the finished network."""
        lsoas_2011 = Lsoas.load_2011(self._datasets)
        indicators_2011 = load_2011_indicators(self._datasets, lsoas_2011)
        tables = [
            compute_weighted_means(self._weights, load_2021_indicators(self._datasets, self._lsoas)),
            compute_weighted_means(self._compute_weights(lsoas_2011), indicators_2011).round({"price_local": -3}),
            self._compute_population(),
            self._compute_crime_rates(),
            self._compute_amenity_values(),
            compute_flood_shares(self._datasets, self._area_names, self._area_coordinates),
            *(table.values for table in self._scoped_tables),
        ]
        return pd.concat(tables, axis=1)

    def get_scopes(self) -> pd.DataFrame:
        """Return the wider place that each value applies to, and the marker of each estimated rent."""
        return pd.concat([table.scopes for table in self._scoped_tables], axis=1)

    def build_series(self) -> dict[str, pd.DataFrame]:
        """Return a table with a column for each month, by indicator id."""
        crime_rates = compute_weighted_means(self._weights, self._crime.compute_monthly_rates())
        return {
            "crime_monthly": self._drop_areas_without_crime_records(crime_rates),
            "rent_monthly": load_monthly_rents(self._datasets).rename(index=format_borough_name),
        }

    def _compute_same_bank_mask(self, lsoas: Lsoas) -> np.ndarray:
        """Return a boolean matrix of areas by LSOAs that is true where both are on the same river bank."""
        is_area_south = self._boundaries.is_south_of_river(self._area_coordinates)
        return is_area_south[:, None] == self._boundaries.is_south_of_river(lsoas.coordinates)

    def _compute_weights(self, lsoas: Lsoas) -> pd.DataFrame:
        """Return a row of LSOA weights for each area and borough."""
        area_weights = lsoas.compute_point_weights(self._area_coordinates, self._compute_same_bank_mask(lsoas))
        return pd.concat([area_weights.set_axis(self._area_names), lsoas.compute_borough_weights()])

    def _sum_nearby_lsoas(self, values: pd.Series, radius_metres: int) -> pd.Series:
        """Sum `values` over the LSOAs whose centroids are within `radius_metres` of each area, on the same bank."""
        is_nearby = cdist(self._area_coordinates, self._lsoas.coordinates) <= radius_metres
        is_nearby &= self._compute_same_bank_mask(self._lsoas)
        totals = is_nearby @ values.reindex(self._lsoas.codes, fill_value=0).to_numpy()
        return pd.Series(totals, index=self._area_names)

    def _compute_population(self) -> pd.DataFrame:
        nearby_residents = self._sum_nearby_lsoas(self._lsoas.residents, MAX_LSOA_DISTANCE_METRES).round(-2)
        return pd.DataFrame(
            {
                "population": nearby_residents[nearby_residents > 0],
                "population_total": self._lsoas.compute_borough_weights().sum(axis=1),
            }
        )

    def _compute_crime_rates(self) -> pd.DataFrame:
        rates = compute_weighted_means(self._weights, self._crime.compute_annual_rates())
        adjusted_rates = self._crime.compute_visitor_adjusted_rates(self._amenities.count_retail_venues_by_lsoa())
        # The median is robust to one outlying LSOA, such as a hospital or an unmapped shopping centre.
        medians = (self._weights > 0).apply(lambda is_member: adjusted_rates[is_member].dropna().median(), axis=1)
        return self._drop_areas_without_crime_records(rates.assign(crime_adjusted=medians))

    def _drop_areas_without_crime_records(self, table: pd.DataFrame) -> pd.DataFrame:
        """Drop the areas of boroughs with another police force, which would otherwise get their neighbours' rates."""
        covered_boroughs = set(self._lsoas.boroughs[self._crime.count_annual_offences().index])
        uncovered_areas = [area.name for area in self._areas if area.borough not in covered_boroughs]
        return table.drop(uncovered_areas).dropna(how="all")

    def _compute_amenity_values(self) -> pd.DataFrame:
        coordinates = np.concatenate([self._area_coordinates, self._lsoas.coordinates])
        tables = [
            self._amenities.count_venues(coordinates),
            self._amenities.measure_parks(coordinates),
            compute_school_indicators(self._datasets, self._boundaries, coordinates),
        ]
        values = pd.concat(tables, axis=1).set_axis([*self._area_names, *self._lsoas.codes])

        # An area's centre is usually its high street, which suits venue counts but understates parkland.
        park_values = compute_weighted_means(self._compute_resident_weights(), values[_PARK_INDICATORS])
        area_values = self._mask_unmapped_values(values.loc[self._area_names].assign(**park_values))

        borough_weights = self._lsoas.compute_borough_weights()
        coverage = compute_weighted_means(borough_weights, values.notna().astype(float))
        borough_values = compute_weighted_means(borough_weights, values).where(coverage > _MIN_BOROUGH_COVERAGE)
        return pd.concat([area_values, borough_values])

    def _compute_resident_weights(self) -> pd.DataFrame:
        """Weight by residents each area's nearest LSOAs, and every other LSOA to which it is the nearest area."""
        distances = cdist(self._area_coordinates, self._lsoas.coordinates)
        distances = np.where(self._compute_same_bank_mask(self._lsoas), distances, np.inf)
        is_member = (self._weights.loc[self._area_names] > 0) | (distances == distances.min(axis=0))
        return is_member * self._lsoas.residents

    def _mask_unmapped_values(self, values: pd.DataFrame) -> pd.DataFrame:
        """Set to NaN, in place, the values that other data shows to be gaps in OpenStreetMap, and return `values`."""
        # The parks dataset omits fields and woods, for which a low population is the proxy.
        is_rural = self._sum_nearby_lsoas(self._lsoas.residents, 2 * MAX_LSOA_DISTANCE_METRES) < _MIN_URBAN_RESIDENTS
        area_lists = load_curated_data("gaps")["unmapped_green"].values()
        has_unmapped_park = values.index.isin([name for names in area_lists for name in names])
        has_low_park_share = values["park_share"] < _MIN_RURAL_PARK_PERCENT
        values.loc[(is_rural | has_unmapped_park) & has_low_park_share, _PARK_INDICATORS] = np.nan
        return values

    @cached_property
    def _scoped_tables(self) -> tuple[_ScopedValues, ...]:
        return self._build_rents(), self._build_prices(), self._build_borough_indicators()

    def _build_rents(self) -> _ScopedValues:
        """Return each area's published district rents, with estimates for the gaps and for the boroughs."""
        estimator = RentEstimator(self._datasets)
        estimates, estimate_scopes = {}, {}
        for area in self._areas:
            estimates[area.name], district = estimator.estimate_district_rents(area.district, area.borough)
            estimate_scopes[area.name] = f"{district or format_borough_name(area.borough)}, {ESTIMATE_MARKER}"
        for borough in self._boundaries.boroughs:
            estimates[format_borough_name(borough)] = estimator.estimate_borough_rents(borough)
            estimate_scopes[format_borough_name(borough)] = ESTIMATE_MARKER
        estimate_table = pd.DataFrame(estimates).T

        districts = pd.Series({area.name: area.district for area in self._areas}).reindex(estimate_table.index)
        medians = load_rent_quartiles(self._datasets)["median"].unstack()
        published = medians.reindex(index=districts, columns=estimate_table.columns).set_axis(estimate_table.index)
        scopes = published.apply(lambda rents: districts.where(rents.notna(), pd.Series(estimate_scopes)))
        return _ScopedValues(merge_published_rents(estimate_table, published), scopes)

    def _build_prices(self) -> _ScopedValues:
        prices = load_district_prices(self._datasets)
        districts = {area.name: strip_district_letter(area.district) for area in self._areas}
        area_prices = prices.loc[list(districts.values())].set_axis(self._area_names)
        borough_scopes = {
            format_borough_name(borough): f"{borough}'s middle postcode district"
            for borough in self._boundaries.boroughs
        }
        values = pd.concat([area_prices, self._compute_borough_prices(prices).rename(index=format_borough_name)])
        return _ScopedValues(values, pd.DataFrame(dict.fromkeys(prices.columns, districts | borough_scopes)))

    def _build_borough_indicators(self) -> _ScopedValues:
        """Return the indicators that are published by borough. Each area takes its borough's values."""
        borough_values = load_borough_indicators(self._datasets)
        boroughs = {area.name: format_borough_name(area.borough) for area in self._areas}
        area_values = borough_values.loc[list(boroughs.values())].set_axis(self._area_names)
        scopes = pd.DataFrame(dict.fromkeys(borough_values.columns, boroughs))
        return _ScopedValues(pd.concat([area_values, borough_values]), scopes)

    def _compute_borough_prices(self, district_prices: pd.DataFrame) -> pd.DataFrame:
        """Return the median, over each borough's LSOAs, of the price in the LSOA's postcode district."""
        districts = self._boundaries.districts
        district_indexes = shapely.STRtree(list(districts.values())).nearest(shapely.points(self._lsoas.coordinates))
        lsoa_districts = np.array([strip_district_letter(code) for code in districts])[district_indexes]
        lsoa_prices = district_prices.reindex(lsoa_districts).set_axis(self._lsoas.codes)
        return lsoa_prices.groupby(self._lsoas.boroughs).median()
