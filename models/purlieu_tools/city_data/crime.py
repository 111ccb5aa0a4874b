"""Recorded crime by LSOA. LSOAs outside the Metropolitan Police area have no records, and get missing values."""

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from purlieu_tools.city_data.files import GeoDatasets
from purlieu_tools.city_data.lsoas import Lsoas

# Regular expressions, matched against the start of "MAJOR CATEGORY: MINOR CATEGORY".
_CATEGORY_PATTERNS = {
    "crime_rate": "",
    "crime_violence": "VIOLENCE AGAINST",
    "crime_burglary": "BURGLARY: .*RES",
    "crime_robbery": "ROBBERY",
    "crime_theft": "THEFT",
    "crime_vehicle": "VEHICLE",
    "crime_drugs": "DRUG",
    "crime_damage": "ARSON",
}
# Excludes offences against businesses, and drug offences, whose count depends on police activity.
_PERSONAL_CRIME_PATTERN = "VIOLENCE AGAINST|(ROBBERY|THEFT): .*PERSON|BURGLARY: .*RES|VEHICLE|ARSON"


class CrimeRecords:
    """Monthly offence counts by LSOA and category. Rates are per 1,000 people."""

    def __init__(self, datasets: GeoDatasets, lsoas: Lsoas) -> None:
        offences = pd.read_parquet(datasets.fetch_file("crime/mps_lsoa_monthly.parquet")).set_index("lsoa_code")
        self._categories = offences["major_category"] + ": " + offences["minor_category"]
        # The first month is dropped because it holds only a few late reports.
        self._monthly_counts = offences.filter(regex=r"^\d{6}$").iloc[:, 1:]
        self._residents = lsoas.residents

    def count_annual_offences(self, category_pattern: str = "") -> pd.Series:
        """Count each LSOA's offences that match `category_pattern` in the last 12 months."""
        annual_counts = self._monthly_counts.iloc[:, -12:].sum(axis=1)
        return (annual_counts * self._categories.str.match(category_pattern)).groupby(level=0).sum()

    def compute_annual_rates(self) -> pd.DataFrame:
        """Return a column of rates for each indicator in `_CATEGORY_PATTERNS`."""
        counts = {name: self.count_annual_offences(pattern) for name, pattern in _CATEGORY_PATTERNS.items()}
        return self._convert_to_rates(pd.DataFrame(counts))

    def compute_monthly_rates(self) -> pd.DataFrame:
        """Return a column of rates of all offences for each month, named "YYYY-MM"."""
        counts = self._monthly_counts.groupby(level=0).sum()
        return self._convert_to_rates(counts.rename(columns=lambda month: f"{month[:4]}-{month[4:]}"))

    def compute_visitor_adjusted_rates(self, venue_counts: pd.Series) -> pd.Series:
        """Return the rate of personal crime among residents plus visitors, who are estimated from `venue_counts`."""
        population = self._residents + self._estimate_visitors_per_venue(venue_counts) * venue_counts
        return 1000 * self.count_annual_offences(_PERSONAL_CRIME_PATTERN) / population

    def _estimate_visitors_per_venue(self, venue_counts: pd.Series) -> float:
        """Fit `offences = a * residents + b * venues` by non-negative least squares, and return `b / a`."""
        offences = self.count_annual_offences(_PERSONAL_CRIME_PATTERN)
        predictors = np.column_stack((self._residents[offences.index], venue_counts[offences.index]))
        # The variance grows with the count, so an unweighted fit would be dominated by the busiest LSOAs.
        weights = 1 / np.sqrt(1 + predictors[:, 1])
        (per_resident, per_venue), _ = nnls(predictors * weights[:, None], offences * weights)
        return float(per_venue / per_resident)

    def _convert_to_rates(self, counts: pd.DataFrame) -> pd.DataFrame:
        return 1000 * counts.div(self._residents, axis=0)
