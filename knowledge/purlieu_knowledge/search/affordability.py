"""The spread of rents and sale prices around an area's median, and the share of homes that a budget reaches."""

import math
from statistics import NormalDist, median

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import get_home_cost
from purlieu_knowledge.values.indicators import IndicatorValue, Quartiles
from purlieu_knowledge.values.queries import SearchConstraints

_QUARTILE_Z_SCORE = NormalDist().inv_cdf(0.75)
# A survey can report a quartile equal to the median, which would give a distribution with no width.
_MIN_LOG_SPREAD = 0.02


def estimate_affordable_share(knowledge_base: KnowledgeBase, area: str, constraints: SearchConstraints) -> float | None:
    """Return the fraction of the requested homes in `area` within the budget, or None if either is unknown.

    Each half of the distribution is log-normal, so the result is exact at the median and at both quartiles.
    """
    budget = constraints.price or constraints.rent_pcm
    cost = get_home_cost(knowledge_base, area, constraints)
    if not (budget and cost and (quartiles := estimate_quartiles(knowledge_base, cost))):
        return None
    quartile = quartiles.upper if budget > quartiles.median else quartiles.lower
    log_spread = max(abs(math.log(quartile / quartiles.median)), _MIN_LOG_SPREAD)
    return round(NormalDist().cdf(_QUARTILE_Z_SCORE * math.log(budget / quartiles.median) / log_spread), 2)


def estimate_quartiles(knowledge_base: KnowledgeBase, cost: IndicatorValue) -> Quartiles | None:
    """Return quartiles whose median is `cost`, or None if the city has no quartiles of that indicator.

    They are the published ones if those have that median. Otherwise they take the spread of `cost.scope`, or else the
    city's median spread, and have no sample size.
    """
    published = knowledge_base.city.quartiles.get((cost.scope or "", cost.indicator_id))
    if published and published.median == cost.value:
        return published
    spread = published or knowledge_base.get_cached(_compute_median_spread, cost.indicator_id)
    if not spread or cost.value <= 0:
        return None
    scale = cost.value / spread.median
    return Quartiles(lower=spread.lower * scale, median=cost.value, upper=spread.upper * scale)


def _compute_median_spread(knowledge_base: KnowledgeBase, indicator_id: str) -> Quartiles | None:
    """Return the city's typical quartiles of `indicator_id`, relative to a median of 1."""
    rows = [quartiles for key, quartiles in knowledge_base.city.quartiles.items() if key[1] == indicator_id]
    if not rows:
        return None
    return Quartiles(
        lower=median(row.lower / row.median for row in rows),
        median=1,
        upper=median(row.upper / row.median for row in rows),
    )
