"""The `trends` answer: past changes in an area's indicators and opinions, or a list of improving areas."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list
from purlieu_knowledge.answers.components.opinion_trends import (
    build_opinion_trends_section,
    build_trend_list_section,
    describe_trend_group,
)
from purlieu_knowledge.answers.components.places import build_place_section
from purlieu_knowledge.answers.components.search_summary import build_base_answer
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.constraints import evaluate_constraints, filter_areas
from purlieu_knowledge.search.ranking import select_page
from purlieu_knowledge.store.trends import load_trends
from purlieu_knowledge.trends.indicator_trends import (
    MAX_TREND_AGE,
    SERIES_ID_BY_ASPECT,
    AnnualChange,
    compute_annual_changes,
    compute_year_on_year_change,
    rank_improving_areas,
)
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import OVERALL_ASPECTS, Aspect, format_month
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Trend
from purlieu_knowledge.values.queries import Query

_LABEL_BY_SERIES_ID = {"crime_monthly": "recorded crime", "rent_monthly": "rent"}
# A smaller change is reported as "about level".
_MIN_RELATIVE_CHANGE = 0.02
_LONG_TERM_YEARS = 5
_NO_FORECAST_FOOTNOTE = "This is what has happened, not a forecast."
_IMPROVEMENT_NOTE = (
    "That means a marked fall in recorded crime, or a recent rise in praise, outside the dearest areas. "
    "One good year may not last."
)


def build_trends_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Describe the changes in `query.areas`. If there are none, list the city's improving areas."""
    cutoff_date = datetime.date.today() - MAX_TREND_AGE
    if query.areas:
        return _build_area_changes_answer(knowledge_base, query, cutoff_date)
    return _build_improving_areas_answer(knowledge_base, query, cutoff_date)


def _build_area_changes_answer(knowledge_base: KnowledgeBase, query: Query, cutoff_date: datetime.date) -> Answer:
    """Describe each area's changes. An opinion trend is recent if it ends on or after `cutoff_date`."""
    headline_sentences = []
    sections: list[Section] = []
    has_recent_trends = False
    for area in query.areas:
        changes = _get_annual_changes(knowledge_base, area, query.aspects)
        trends = load_trends(knowledge_base.store, knowledge_base.expand_place(area))
        if query.aspects:
            # A term has no aspect, and may be relevant to any.
            trends = [trend for trend in trends if trend.aspect in query.aspects or trend.term]
        recent_trends = [trend for trend in trends if trend.last_month >= cutoff_date]
        has_recent_trends |= bool(recent_trends)
        headline_sentences.append(_summarize_changes(knowledge_base, area, changes, recent_trends))
        sections += [_build_chart_section(knowledge_base, change) for change in changes]
        sections.append(
            build_opinion_trends_section(knowledge_base, area, recent_trends=recent_trends, all_trends=trends)
        )
    loading_footnotes = build_loading_footnotes(knowledge_base, lacks_opinions=not has_recent_trends)
    return Answer(
        kind="trends",
        headline=" ".join(headline_sentences),
        areas=query.areas,
        aspects=query.aspects,
        notes=_build_missing_series_notes(knowledge_base, query.aspects),
        sections=tuple(sections),
        footnotes=(_NO_FORECAST_FOOTNOTE, *loading_footnotes),
        suggestions=(f"Tell me about {format_place_name(query.areas[0])}", "Which areas are on the up?"),
    )


def _build_improving_areas_answer(knowledge_base: KnowledgeBase, query: Query, cutoff_date: datetime.date) -> Answer:
    """List the improving areas that pass the constraints, using the significant trends since `cutoff_date`."""
    constraint_results = evaluate_constraints(knowledge_base, query.constraints)
    # The aspects only select which trends count, so they get no preference chips.
    answer = build_base_answer(knowledge_base, replace(query, aspects=()), query.constraints, constraint_results)
    answer = replace(answer, aspects=query.aspects)
    if "price" in query.aspects:
        answer = replace(answer, notes=(*answer.notes, "I don't rank areas by rises in rents or prices."))

    trends = [trend for trend in load_trends(knowledge_base.store, since=cutoff_date) if trend.is_significant]
    aspects = [aspect for aspect in query.aspects if aspect != "price"]
    passing_areas = filter_areas(knowledge_base, constraint_results)
    ranked_areas = rank_improving_areas(knowledge_base.city, passing_areas, trends, aspects)
    areas = select_page(knowledge_base, ranked_areas, query.page)
    if not areas:
        subject = "no other area" if query.page else "no area"
        scope = "within your limits" if constraint_results else f"of {knowledge_base.city.name}"
        return replace(
            answer,
            headline=f"I see {subject} {scope} clearly on the up, in the figures or in recent comments.",
            footnotes=build_loading_footnotes(knowledge_base, lacks_opinions=True),
        )

    cards = (
        _build_improving_area_card(knowledge_base, area, position, trends) for position, area in enumerate(areas, 1)
    )
    superlative = "next clearest" if query.page else "clearest"
    return replace(
        answer,
        headline=f"The {superlative} signs of improvement are in {format_list(areas)}.",
        notes=(*answer.notes, _IMPROVEMENT_NOTE),
        sections=tuple(cards),
        footnotes=(_NO_FORECAST_FOOTNOTE, *build_loading_footnotes(knowledge_base)),
        suggestions=(f"Tell me about {areas[0]}", f"What's changing in {areas[0]}?"),
    )


def _build_improving_area_card(
    knowledge_base: KnowledgeBase, area: str, position: int, city_trends: Sequence[Trend]
) -> Section:
    changes = _get_annual_changes(knowledge_base, area)
    change_lines = (Line(_describe_change(knowledge_base, change)) for change in changes)
    area_trends = [trend for trend in city_trends if trend.area == area]
    trend_section = build_trend_list_section(knowledge_base, area, area_trends)
    return replace(
        build_place_section(knowledge_base, area, position),
        lines=(*change_lines, *trend_section.lines),
        quotes=trend_section.quotes,
        series=(changes[0].series,) if changes else (),
    )


def _build_chart_section(knowledge_base: KnowledgeBase, change: AnnualChange) -> Section:
    series = change.series
    long_term_change = compute_year_on_year_change(series, _LONG_TERM_YEARS)
    if long_term_change is None:
        first_month, _ = series.points[0]
        history = f"My figures start in {format_month(first_month)}."
    else:
        history = f"Over {_LONG_TERM_YEARS} years it was {_format_relative_change(long_term_change)}."
    return Section(
        f"{capitalize_first(_LABEL_BY_SERIES_ID[series.indicator_id])} in {format_place_name(series.area)}",
        lines=(Line(_describe_change(knowledge_base, change)), Line(history)),
        series=(series,),
    )


def _build_missing_series_notes(knowledge_base: KnowledgeBase, aspects: Sequence[Aspect]) -> tuple[str, ...]:
    notes = []
    if untracked_aspects := [aspect for aspect in aspects if aspect not in (*SERIES_ID_BY_ASPECT, *OVERALL_ASPECTS)]:
        labels = format_list(map(knowledge_base.get_aspect_label, untracked_aspects), "or")
        notes.append(f"I have no figures over time for {labels}.")
    if "price" in aspects and SERIES_ID_BY_ASPECT["price"] in knowledge_base.city.indicators:
        notes.append("I have rents over time, but not sale prices.")
    return tuple(notes)


def _get_annual_changes(knowledge_base: KnowledgeBase, area: str, aspects: Sequence[Aspect] = ()) -> list[AnnualChange]:
    """Return `area`'s change in each series of `aspects`, or in every series if none of `aspects` has one."""
    series_ids = [SERIES_ID_BY_ASPECT[aspect] for aspect in aspects if aspect in SERIES_ID_BY_ASPECT]
    return [
        change
        for series_id in series_ids or SERIES_ID_BY_ASPECT.values()
        if (change := compute_annual_changes(knowledge_base.city, series_id).get(area))
    ]


def _summarize_changes(
    knowledge_base: KnowledgeBase, area: str, changes: Sequence[AnnualChange], recent_trends: Sequence[Trend]
) -> str:
    """Return one sentence with all `changes` and the first significant one of `recent_trends`."""
    clauses = []
    for change in changes:
        series = change.series
        subject = _LABEL_BY_SERIES_ID[series.indicator_id]
        if series.scope:
            subject += " in its borough"
        last_month, _ = series.points[-1]
        movement = _format_relative_change(change.relative_change)
        clauses.append(f"{subject} was {movement} in the year to {format_month(last_month)}")
    if significant_trend := next((trend for trend in recent_trends if trend.is_significant), None):
        clauses.append(f"{describe_trend_group(knowledge_base, [significant_trend])} lately")
    name = format_place_name(area)
    return f"{name}: {format_list(clauses)}." if clauses else f"I see no recent change in {name} in what I have."


def _describe_change(knowledge_base: KnowledgeBase, change: AnnualChange) -> str:
    """Return a sentence with `change`, the city's median change, the source and the period."""
    series = change.series
    subject = capitalize_first(_LABEL_BY_SERIES_ID[series.indicator_id])
    last_month, _ = series.points[-1]
    scope = f"; figure for {format_place_name(series.scope)}" if series.scope else ""
    return (
        f"{subject} was {_format_relative_change(change.relative_change)} on the year before; "
        f"{knowledge_base.city.name}'s middle area: {_format_relative_change(change.median_change)} "
        f"({series.source}, year to {format_month(last_month)}{scope})."
    )


def _format_relative_change(relative_change: float) -> str:
    if abs(relative_change) < _MIN_RELATIVE_CHANGE:
        return "about level"
    return f"{'up' if relative_change > 0 else 'down'} {abs(relative_change):.0%}"
