"""Summarise the grades and results of an area's schools, for the stages that a verdict covers."""

from purlieu_knowledge.answers.components.formatting import format_count, format_number
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.profiles import Verdict

_PRIMARY_COUNT_IDS = ("primaries", "primaries_good", "primaries_outstanding")


def summarize_school_stages(knowledge_base: KnowledgeBase, verdict: Verdict) -> list[tuple[str, IndicatorValue]]:
    """Return a phrase for each stage that `verdict` has indicators of, with the value that gives its source."""
    values = {indicator.indicator_id: indicator for indicator in verdict.indicators}
    summaries = []
    if values.keys() >= set(_PRIMARY_COUNT_IDS):
        total_count, good_count, outstanding_count = (round(values[key].value) for key in _PRIMARY_COUNT_IDS)
        primaries = format_count(total_count, "graded primary school")
        grades = f"{good_count or 'none'} of them good or better and {outstanding_count or 'none'} outstanding"
        summaries.append((f"{primaries} nearby, {grades}", values["primaries"]))
    if results := values.get("attainment_8"):
        scores = f"{format_number(results.value)} in Attainment 8, against {format_number(results.median)}"
        count = knowledge_base.profiles[verdict.area].indicators.get("secondaries")
        schools = f"the {count.value:g} nearby" if count else "the nearby"
        city_name = knowledge_base.city.name
        summaries.append((f"{schools} secondary schools average {scores} across {city_name}", results))
    return summaries
