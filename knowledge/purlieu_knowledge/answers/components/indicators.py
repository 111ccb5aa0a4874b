"""Describe indicator values in English, each with its unit and the city's median for comparison."""

from dataclasses import replace
from typing import NamedTuple

from purlieu_knowledge.answers.components.attribution import find_offsetting_indicator, rank_contributing_indicators
from purlieu_knowledge.answers.components.crime import is_rate_inflated_by_visitors
from purlieu_knowledge.answers.components.formatting import (
    capitalize_first,
    format_indicator_value,
    format_provenance,
    format_quantity,
)
from purlieu_knowledge.answers.components.schools import summarize_school_stages
from purlieu_knowledge.answers.components.verdicts import format_opinion_counts
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import get_values_by_area
from purlieu_knowledge.values.answers import Line
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.profiles import Verdict

_NAME_STEM_LENGTH = 5
_MIN_HIGH_CRIME_RANK = 0.9
# One rent and one sale price.
_MAX_COST_INDICATORS = 2


class CitedText(NamedTuple):
    """A phrase without source credits, and the indicator values in it, which a footnote must credit."""

    text: str
    indicators: tuple[IndicatorValue, ...] = ()


def describe_indicator(indicator: IndicatorValue, separator: str = ", ") -> str:
    """Format the name, `separator` and the value. Omit the name if the unit implies it: "40 pubs within 800 m"."""
    if indicator.unit.startswith("within "):
        indicator = replace(indicator, unit=f"{indicator.name} {indicator.unit}")
    is_count = indicator.unit[:1].isalpha() and " within " in indicator.unit
    if is_count and indicator.value == 1:
        # The unit is plural, so avoid "1 pubs".
        return f"{indicator.unit}{separator}1"
    name_stem = indicator.name.lower().removeprefix("recorded ")[:_NAME_STEM_LENGTH]
    if is_count or indicator.unit.lower().startswith(name_stem):
        return format_indicator_value(indicator)
    return f"{indicator.name}{separator}{format_indicator_value(indicator)}"


def build_indicator_line(knowledge_base: KnowledgeBase, area: str, indicator: IndicatorValue) -> Line:
    """Return a full sentence with the value, the city's median, the source and the period."""
    city = knowledge_base.city
    median = format_quantity(indicator.median, indicator.unit, symbol_only=True)
    # An indicator that only postcodes have can't be compared with an area's.
    is_comparable = bool(get_values_by_area(knowledge_base, indicator.indicator_id))
    comparison = f", against {median} in {city.name}'s middle {city.gazetteer[area].kind}" if is_comparable else ""
    body = f"{capitalize_first(describe_indicator(indicator, ': '))}{comparison} ({format_provenance(indicator)})."
    quantity = format_quantity(indicator.value, indicator.unit)
    return Line(body, emphasis=quantity if quantity in body else "", indicator=indicator if is_comparable else None)


def summarize_indicator(knowledge_base: KnowledgeBase, area: str, indicator: IndicatorValue) -> CitedText:
    """Return a short phrase with the value and the city's median."""
    median = format_quantity(indicator.median, indicator.unit, symbol_only=True)
    text = f"{describe_indicator(indicator)} (middle {knowledge_base.city.gazetteer[area].kind}: {median})"
    is_high_crime_rate = indicator.indicator_id == "crime_rate" and indicator.rank >= _MIN_HIGH_CRIME_RANK
    if is_high_crime_rate and is_rate_inflated_by_visitors(knowledge_base.profiles[area].indicators):
        text += ", a rate swollen by visitors"
    return CitedText(text, (indicator,))


def summarize_evidence(knowledge_base: KnowledgeBase, verdict: Verdict, *, as_drawback: bool = False) -> CitedText:
    """Return a short phrase with the strongest evidence for `verdict`: an indicator, or else the opinion counts.

    With `as_drawback`, choose the indicator that lowers the score most.
    """
    if verdict.aspect == "schools" and (school_summary := summarize_schools(knowledge_base, verdict)):
        return school_summary
    if verdict.aspect == "price" and (costs := verdict.indicators[:_MAX_COST_INDICATORS]):
        text = "; ".join(summarize_indicator(knowledge_base, verdict.area, cost).text for cost in costs)
        return CitedText(text, costs)
    if indicators := rank_contributing_indicators(knowledge_base, verdict, as_drawback=as_drawback):
        return _summarize_top_indicator(knowledge_base, verdict, indicators[0], as_drawback=as_drawback)
    if verdict.basis == "predicted":
        return CitedText("from what is said and measured nearby")
    if verdict.author_count:
        return CitedText(format_opinion_counts(knowledge_base, verdict))
    return CitedText("no figures or comments")


def summarize_schools(knowledge_base: KnowledgeBase, verdict: Verdict) -> CitedText | None:
    """Combine the school stages that `verdict` covers in one phrase. Return None if it has indicators of neither."""
    if not (summaries := summarize_school_stages(knowledge_base, verdict)):
        return None
    phrases, indicators = zip(*summaries, strict=True)
    return CitedText("; ".join(phrases), indicators)


def _summarize_top_indicator(
    knowledge_base: KnowledgeBase, verdict: Verdict, indicator: IndicatorValue, *, as_drawback: bool
) -> CitedText:
    """Summarise `indicator`, with a qualifier if it would otherwise appear to contradict `verdict`."""
    is_count = indicator.indicator_id in knowledge_base.aspects[verdict.aspect].count_indicators
    # Counts are scored by magnitude and not by rank, so the median count can have a negative verdict.
    if is_count and indicator.value == indicator.median and verdict.verdict == "negative":
        text = f"{describe_indicator(indicator)}, and half of {knowledge_base.city.name} has no more"
        return CitedText(text, (indicator,))
    summary = summarize_indicator(knowledge_base, verdict.area, indicator)
    if not as_drawback and (offsetting_indicator := find_offsetting_indicator(knowledge_base, verdict, indicator)):
        offsetting_summary = summarize_indicator(knowledge_base, verdict.area, offsetting_indicator)
        return CitedText(f"{summary.text}, but {offsetting_summary.text}", (indicator, offsetting_indicator))
    return summary
