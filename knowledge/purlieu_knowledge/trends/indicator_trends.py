"""Year-on-year change in the monthly indicator series, and the ranking of improving areas."""

import datetime
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.indicators import Series
from purlieu_knowledge.values.profiles import Trend
from purlieu_models.burst_detection import Z_SCORE_THRESHOLD

SERIES_ID_BY_ASPECT = {"safety": "crime_monthly", "price": "rent_monthly"}
MAX_TREND_AGE = datetime.timedelta(days=730)
"""An older trend is reported as history, never as a current change."""

_MONTHS_PER_YEAR = 12
# Crime counts are overdispersed, so smaller falls occur by chance in some area every year.
_MIN_IMPROVEMENT_Z_SCORE = Z_SCORE_THRESHOLD - 1
# A question about up-and-coming areas excludes those that are already expensive.
_MAX_RENT_RANK = 0.8
# A fall in crime counts in full only if the trimmed change is at least this fraction of it.
_MIN_TRIMMED_CHANGE_RATIO = 0.8
_CRIME_RELATED_ASPECTS = frozenset({"safety", "general", "live"})
_DEFAULT_IMPROVEMENT_ASPECTS = (
    "general",
    "live",
    "safety",
    "dining",
    "nightlife",
    "shopping",
    "green-nature",
    "family",
    "cultured",
)


@dataclass(frozen=True)
class AnnualChange:
    """The last twelve months of `series` relative to the twelve before, which cancels seasonality.

    Attributes:
        relative_change: The change as a fraction: 0.1 is a rise of 10%.
        median_change: The median of `relative_change` over the city's areas and boroughs.
    """

    series: Series
    relative_change: float
    median_change: float


@lru_cache(maxsize=16)
def compute_annual_changes(city: City, indicator_id: str) -> dict[str, AnnualChange]:
    """Return the change for each area and borough that has two complete years of `indicator_id`."""
    if indicator_id not in city.indicators:
        return {}
    changes = {}
    for place in city.indicator_values:
        series = city.get_series(place, indicator_id)
        if series and (change := compute_year_on_year_change(series)) is not None:
            changes[place] = (series, change)
    if not changes:
        return {}
    median_change = median(change for _, change in changes.values())
    return {place: AnnualChange(series, change, median_change) for place, (series, change) in changes.items()}


def compute_year_on_year_change(series: Series, years: int = 1) -> float | None:
    """Return the relative change of the last twelve months' total from the same months `years` earlier.

    Returns None if either period has a missing month, which would compare different seasons, or the earlier total is 0.
    """
    values_by_month = dict(series.points)
    recent_months = list(values_by_month)[-_MONTHS_PER_YEAR:]  # Formatted as "YYYY-MM".
    earlier_months = [f"{int(month[:4]) - years}{month[4:]}" for month in recent_months]
    has_every_calendar_month = len({month[5:] for month in recent_months}) == _MONTHS_PER_YEAR
    if not has_every_calendar_month or not all(month in values_by_month for month in earlier_months):
        return None
    earlier_total = sum(values_by_month[month] for month in earlier_months)
    if not earlier_total:
        return None
    return sum(values_by_month[month] for month in recent_months) / earlier_total - 1


def compute_trimmed_change(series: Series) -> float:
    """Return the year-on-year change in the total of each year's six lowest months, which a spike does not affect."""
    values = [value for _, value in series.points]
    recent_total = sum(sorted(values[-_MONTHS_PER_YEAR:])[: _MONTHS_PER_YEAR // 2])
    earlier_total = sum(sorted(values[-2 * _MONTHS_PER_YEAR : -_MONTHS_PER_YEAR])[: _MONTHS_PER_YEAR // 2])
    return recent_total / earlier_total - 1 if earlier_total else 0.0


def rank_improving_areas(
    city: City, areas: Sequence[str], recent_trends: Sequence[Trend], aspects: Sequence[Aspect]
) -> list[str]:
    """Return those of `areas` that are improving significantly and are not high-rent, the strongest first.

    An area's evidence is the sum of the signed z-scores of its opinion trends and of its fall in crime. If `aspects`
    is empty, `_DEFAULT_IMPROVEMENT_ASPECTS` are used.
    """
    z_scores = Counter[str]()
    for trend in recent_trends:
        if trend.aspect in (aspects or _DEFAULT_IMPROVEMENT_ASPECTS):
            is_improvement = trend.is_rising == (trend.polarity == "positive")
            z_scores[trend.area] += round(abs(trend.z_score)) * (1 if is_improvement else -1)
    if not aspects or not _CRIME_RELATED_ASPECTS.isdisjoint(aspects):
        z_scores.update(_compute_crime_z_scores(city))
    improving_areas = [
        area for area in areas if z_scores[area] >= _MIN_IMPROVEMENT_Z_SCORE and not _is_high_rent_area(city, area)
    ]
    return sorted(improving_areas, key=lambda area: -z_scores[area])


def _is_high_rent_area(city: City, area: str) -> bool:
    """Return whether the area's rank on `rent_1` exceeds `_MAX_RENT_RANK`."""
    rent = city.indicator_values[area].get("rent_1")
    return rent is not None and rent.rank > _MAX_RENT_RANK


@lru_cache(maxsize=8)
def _compute_crime_z_scores(city: City) -> dict[str, int]:
    return {area: round(_compute_crime_z_score(city, area)) for area in city.indicator_values}


def _compute_crime_z_score(city: City, area: str) -> float:
    """Return the z-score of the area's fall in crime beyond any city-wide fall. It is negative for a rise.

    An area whose series is inherited from its borough scores 0.
    """
    change = compute_annual_changes(city, SERIES_ID_BY_ASPECT["safety"]).get(area)
    values = city.indicator_values[area]
    if not change or change.series.scope or "crime_rate" not in values or "population" not in values:
        return 0.0
    annual_offence_count = values["crime_rate"].value * values["population"].value / 1000
    # Discounts a fall that is only the end of a spike in the earlier year.
    relative_change = max(change.relative_change, compute_trimmed_change(change.series) / _MIN_TRIMMED_CHANGE_RATIO)
    # The relative difference of two Poisson counts with mean n has a standard deviation of sqrt(2 / n).
    return (min(change.median_change, 0) - relative_change) * math.sqrt(annual_offence_count / 2)
