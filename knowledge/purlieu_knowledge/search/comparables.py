"""Find the rents or sales that a listing can be compared with."""

from dataclasses import dataclass, replace

import numpy as np

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.affordability import estimate_quartiles
from purlieu_knowledge.search.sites import Site, get_site_indicators, rank_value
from purlieu_knowledge.values.indicators import IndicatorValue, Quartiles
from purlieu_knowledge.values.locations import HOME_TYPES

_HOME_TYPES_BY_INDICATOR_ID = {
    "price_all": HOME_TYPES,
    "price_flat": ("flat",),
    "price_house": ("terraced", "semi-detached", "detached"),
    "price_terraced": ("terraced",),
    "price_semi": ("semi-detached",),
    "price_detached": ("detached",),
}
_MIN_SALE_COUNT = 20
_SALE_RADII_METRES = (1000, 2000)


@dataclass(frozen=True)
class Comparables:
    """The distribution of one kind of home's rent or price, within `radius_metres` of a site or else in `scope`."""

    median: float
    quartiles: Quartiles | None
    source: str
    """The publisher and period."""
    radius_metres: int | None = None
    scope: str | None = None
    is_estimate: bool = False


def find_comparables(knowledge_base: KnowledgeBase, site: Site, indicator_id: str) -> Comparables | None:
    """Return the nearby sales if there are enough, or else the indicator's value at `site`, or else None."""
    if nearby_sales := find_nearby_sales(knowledge_base, site, indicator_id):
        return nearby_sales
    cost = get_site_indicators(knowledge_base, site).get(indicator_id)
    if not cost or cost.value <= 0:
        return None
    return Comparables(
        median=cost.value,
        quartiles=estimate_quartiles(knowledge_base, cost),
        source=f"{cost.source}, {cost.period}",
        scope=cost.scope or site.area,
        is_estimate=cost.is_estimate,
    )


def get_sale_prices(knowledge_base: KnowledgeBase, site: Site) -> dict[str, IndicatorValue]:
    """Return the median of the nearby sales by indicator id, for each kind of home that has enough."""
    prices = {}
    for indicator_id in _HOME_TYPES_BY_INDICATOR_ID:
        if indicator_id in knowledge_base.city.indicators and (
            sales := find_nearby_sales(knowledge_base, site, indicator_id)
        ):
            price = rank_value(
                knowledge_base, indicator_id, sales.median, f"{sales.radius_metres} m around {site.name}"
            )
            source, _, period = sales.source.rpartition(", ")
            prices[indicator_id] = replace(price, source=source or sales.source, period=period if source else "")
    return prices


def find_nearby_sales(knowledge_base: KnowledgeBase, site: Site, indicator_id: str) -> Comparables | None:
    """Return the sales within the smallest radius that has enough. A borough is too large to have nearby sales."""
    home_types = _HOME_TYPES_BY_INDICATOR_ID.get(indicator_id)
    if not home_types or knowledge_base.city.gazetteer[site.area].kind == "borough":
        return None
    for radius_metres in _SALE_RADII_METRES:
        sales = knowledge_base.locations.find_sales(site.latitude, site.longitude, home_types, radius_metres)
        if len(sales) >= _MIN_SALE_COUNT:
            lower, median, upper = np.percentile([sale.price for sale in sales], (25, 50, 75)).tolist()
            source = "; ".join(dict.fromkeys(sale.source for sale in sales))
            return Comparables(median, Quartiles(lower, median, upper, len(sales)), source, radius_metres)
    return None
