"""Official statistics: indicator definitions, their values and their time series."""

from dataclasses import dataclass
from typing import Any

from purlieu_knowledge.values.documents import Aspect


@dataclass(frozen=True)
class Indicator:
    """The definition of one statistic, such as one-bedroom rent, from `measures.yml`."""

    id: str
    name: str
    unit: str
    period: str
    source: str
    aspects: tuple[Aspect, ...] = ()
    keywords: tuple[str, ...] = ()
    """Terms by which a message may refer to the indicator."""
    is_estimate: bool = False
    decimals: int = 0
    note: str = ""
    """A sentence on what the indicator leaves out, shown with its values."""


@dataclass(frozen=True)
class Quartiles:
    """The distribution of a rent or sale price in one place."""

    lower: float
    median: float
    upper: float
    sample_size: int | None = None
    """None if the quartiles are estimated."""


@dataclass(frozen=True)
class IndicatorValue:
    """An indicator's value in one area or borough, with the city's distribution for comparison."""

    indicator_id: str
    name: str
    value: float
    unit: str
    period: str
    source: str
    is_estimate: bool
    scope: str | None
    """The enclosing postcode district or borough, if the value is inherited from it."""
    rank: float
    """The fraction of the city's areas (or boroughs, for a borough) with a lower value. Ties count as half."""
    low: float
    """The city's 5th percentile."""
    median: float
    high: float
    """The city's 95th percentile."""

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "measure": self.indicator_id,
            "name": self.name,
            "value": self.value,
            "unit": self.unit,
            "period": self.period,
            "source": self.source,
            "estimate": self.is_estimate,
            "scope": self.scope,
            "rank": self.rank,
            "low": self.low,
            "median": self.median,
            "high": self.high,
        }


@dataclass(frozen=True)
class Series:
    """An indicator's time series in one area."""

    area: str
    indicator_id: str
    name: str
    unit: str
    source: str
    scope: str | None
    points: tuple[tuple[str, float], ...]
    """(period, value) pairs. A period is a month ("2025-09") or a year ("2025")."""

    def to_dict(self) -> dict[str, Any]:
        """Serialise to the JSON object that docs/api.md describes."""
        return {
            "area": self.area,
            "measure": self.indicator_id,
            "name": self.name,
            "unit": self.unit,
            "source": self.source,
            "scope": self.scope,
            "points": [list(point) for point in self.points],
        }
