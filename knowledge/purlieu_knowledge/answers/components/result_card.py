"""Build the section for one search result: its cost, commutes, reasons and drawbacks."""

from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.features import FeatureMatches
from purlieu_knowledge.answers.components.formatting import capitalize_first, describe_share, format_indicator_value
from purlieu_knowledge.answers.components.indicators import CitedText
from purlieu_knowledge.answers.components.places import build_place_section
from purlieu_knowledge.answers.components.quote_selection import select_supporting_quote
from purlieu_knowledge.answers.components.reasons import (
    select_drawbacks,
    select_general_strengths,
    select_reasons,
    select_strengths,
)
from purlieu_knowledge.answers.components.traits import describe_no_drawback
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.affordability import estimate_affordable_share
from purlieu_knowledge.search.constraints import ConstraintResult, format_travel_time, get_home_cost
from purlieu_knowledge.values.answers import Line, SearchResult, Section
from purlieu_knowledge.values.queries import Query


def build_result_card(
    knowledge_base: KnowledgeBase,
    query: Query,
    constraint_results: Sequence[ConstraintResult],
    *,
    area: str,
    position: int | None = None,
    first_reason: CitedText | None = None,
    features: FeatureMatches | None = None,
) -> Section:
    """Return the section for `area`, which must pass `constraint_results`.

    Args:
        position: The one-based position of `area` on the page.
        first_reason: A reason to show before those derived from `query`.
        features: The evidence for `query.features`, which supplies the first reason and the quotes.
    """
    shown_keys = query.context.shown_quotes
    if features and (feature_summary := features.describe_area(area)):
        first_reason = CitedText(feature_summary)
    feature_quotes = features.select_quotes(area, shown_keys) if features else ()
    constraints = query.constraints
    cost = get_home_cost(knowledge_base, area, constraints)
    reasons = select_reasons(knowledge_base, query, constraint_results, area, first_reason)
    drawbacks = select_drawbacks(knowledge_base, query, constraint_results, area)
    commutes = [
        (result, round(result.values[area]))
        for result in constraint_results
        if result.kind == "commute" and result.values
    ]

    is_buying = constraints.price or constraints.is_buying
    search_result = SearchResult(
        area=area,
        reason=_join_sentences(reasons) or _describe_no_reason(constraint_results),
        drawback=_join_sentences(drawbacks or [CitedText(describe_no_drawback(knowledge_base, area))]),
        rent_pcm=round(cost.value) if cost and not is_buying else None,
        price=round(cost.value) if cost and is_buying else None,
        commute_minutes={result.destination: minutes for result, minutes in commutes},
        affordable_share=estimate_affordable_share(knowledge_base, area, constraints),
    )
    details = [format_indicator_value(cost)] if cost else []
    if search_result.affordable_share is not None:
        details.append(f"{describe_share(search_result.affordable_share)} within your budget")
    details += [f"about {format_travel_time(minutes, result.mode, result.destination)}" for result, minutes in commutes]
    cited_indicators = [cost] if cost else []
    cited_indicators += [indicator for explanation in reasons + drawbacks for indicator in explanation.indicators]
    quote = select_supporting_quote(
        knowledge_base,
        select_strengths(knowledge_base, query, area) or select_general_strengths(knowledge_base, query, area),
        shown_keys=shown_keys,
    )
    return replace(
        build_place_section(knowledge_base, area, position),
        details=tuple(details),
        lines=(Line(search_result.reason, label="Why"), Line(search_result.drawback, label="The catch")),
        quotes=feature_quotes or ((quote,) if quote else ()),
        result=search_result,
        cited_indicators=tuple(cited_indicators),
    )


def _describe_no_reason(constraint_results: Sequence[ConstraintResult]) -> str:
    if constraint_results and all(result.is_applied for result in constraint_results):
        return "It keeps to your limits."
    return "I know of nothing that sets it apart."


def _join_sentences(phrases: Sequence[CitedText]) -> str:
    return " ".join(f"{capitalize_first(phrase.text)}." for phrase in phrases)
