"""Give context for a crime rate: the effect of visitors on it, and its breakdown by category."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list, format_number
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.indicators import IndicatorValue

_FREQUENT_CATEGORY_LABELS = {"crime_theft": "theft", "crime_violence": "violence", "crime_vehicle": "vehicle crime"}
_SERIOUS_CATEGORY_LABELS = {"crime_violence": "violence", "crime_robbery": "robbery", "crime_burglary": "burglary"}
# The largest relative difference at which two rates count as similar.
_RELATIVE_TOLERANCE = 0.2


def describe_crime_context(knowledge_base: KnowledgeBase, area: str) -> list[str]:
    """Return up to two lines to follow `area`'s crime rate: the visitor-adjusted rate, and the categories."""
    indicators = knowledge_base.profiles[area].indicators
    total_rate, adjusted_rate = indicators.get("crime_rate"), indicators.get("crime_adjusted")
    if not total_rate or not total_rate.value:
        return []
    lines = []
    is_inflated = is_rate_inflated_by_visitors(indicators)
    if adjusted_rate and (is_inflated or _compare_to_median(adjusted_rate) != _compare_to_median(total_rate)):
        explanation = "Busy places look worse per resident, as visitors aren't counted. " if is_inflated else ""
        rate = f"about {format_number(adjusted_rate.value)} per 1,000, against {format_number(adjusted_rate.median)}"
        lines.append(f"{explanation}{capitalize_first(adjusted_rate.name)}: {rate}.")
    category_sentences = (
        _describe_most_frequent_category(indicators, total_rate),
        _describe_serious_categories(indicators, knowledge_base.city.name),
    )
    if any(category_sentences):
        lines.append(" ".join(filter(None, category_sentences)))
    return lines


def is_rate_inflated_by_visitors(indicators: Mapping[str, IndicatorValue]) -> bool:
    """Return whether `crime_rate` is above its median, and `crime_adjusted` is over 20% lower in relative terms.

    The two rates count different crimes, so each is taken relative to its own median.
    """
    total_rate, adjusted_rate = indicators.get("crime_rate"), indicators.get("crime_adjusted")
    if not total_rate or not adjusted_rate or total_rate.value <= total_rate.median:
        return False
    # The ratios are cross-multiplied, because a median can be 0.
    return adjusted_rate.value * total_rate.median < (1 - _RELATIVE_TOLERANCE) * total_rate.value * adjusted_rate.median


def _describe_most_frequent_category(indicators: Mapping[str, IndicatorValue], total_rate: IndicatorValue) -> str:
    category_rates = [
        (indicators[indicator_id].value, label)
        for indicator_id, label in _FREQUENT_CATEGORY_LABELS.items()
        if indicator_id in indicators
    ]
    if not category_rates:
        return ""
    rate, label = max(category_rates)
    return f"{rate / total_rate.value:.0%} of all crime here is {label}."


def _describe_serious_categories(indicators: Mapping[str, IndicatorValue], city_name: str) -> str:
    """Return a sentence such as "Violence and robbery are above the usual London rate; burglary is near it."."""
    labels_by_level = defaultdict(list)
    for indicator_id, label in _SERIOUS_CATEGORY_LABELS.items():
        if indicator_id in indicators:
            labels_by_level[_compare_to_median(indicators[indicator_id])].append(label)
    clauses: list[str] = []
    for level, labels in labels_by_level.items():
        verb = "are" if len(labels) > 1 else "is"
        baseline = "it" if clauses else f"the usual {city_name} rate"
        clauses.append(f"{format_list(labels)} {verb} {level} {baseline}")
    return f"{capitalize_first('; '.join(clauses))}." if clauses else ""


def _compare_to_median(indicator: IndicatorValue) -> Literal["below", "near", "above"]:
    if abs(indicator.value - indicator.median) <= _RELATIVE_TOLERANCE * indicator.median:
        return "near"
    return "above" if indicator.value > indicator.median else "below"
