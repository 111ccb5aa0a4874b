"""Describe trends in what people write about an area. A trend that is not significant is labelled as such."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import groupby

from purlieu_knowledge.answers.components.formatting import (
    capitalize_first,
    format_list,
    format_number,
    format_people_count,
)
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.quote_search import load_sentence_quote
from purlieu_knowledge.store.trends import get_latest_mention_date
from purlieu_knowledge.values.answers import Line, Section
from purlieu_knowledge.values.documents import Quote, format_month
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Trend

_SECTION_TITLE = "What people say"
_SUFFIX_BY_ORIGIN = {"social": " It began in people's own talk.", "news": " It began in the news.", None: ""}
_MAX_TREND_GROUPS = 3
_MAX_TERMS_PER_GROUP = 3


def build_opinion_trends_section(
    knowledge_base: KnowledgeBase, area: str, *, recent_trends: Sequence[Trend], all_trends: Sequence[Trend]
) -> Section:
    """Describe `recent_trends`, significant ones first. With none, describe the first significant of `all_trends`."""
    if recent_trends:
        sorted_trends = sorted(recent_trends, key=lambda trend: not trend.is_significant)
        return build_trend_list_section(knowledge_base, area, sorted_trends)
    latest_date = get_latest_mention_date(knowledge_base.store, knowledge_base.expand_place(area))
    if not latest_date:
        return Section(_SECTION_TITLE, lines=(Line(f"I have no dated comments on {format_place_name(area)}."),))
    significant_trends = [trend for trend in all_trends if trend.is_significant]
    section = build_trend_list_section(knowledge_base, area, significant_trends[:1])
    no_change_line = Line(f"No recent change stands out. The newest comment is from {format_month(latest_date)}.")
    return replace(section, lines=(no_change_line, *(replace(line, label="Earlier") for line in section.lines)))


def build_trend_list_section(knowledge_base: KnowledgeBase, area: str, trends: Sequence[Trend]) -> Section:
    """Return a section with one line, and at most one quote, for each group of consecutive related `trends`."""
    groups = [list(group) for _, group in groupby(trends, key=_get_group_key)]
    lines = []
    quotes_by_text: dict[str, Quote] = {}
    for group in groups[:_MAX_TREND_GROUPS]:
        lines.append(_build_trend_line(knowledge_base, area, group))
        trend = group[0]
        if not trend.sentence_id:
            continue
        quote = load_sentence_quote(knowledge_base.store, trend.sentence_id, trend.area, trend.aspect, trend.polarity)
        if quote:
            quotes_by_text.setdefault(quote.text, quote)
    return Section(_SECTION_TITLE, lines=tuple(lines), quotes=tuple(quotes_by_text.values()))


def describe_trend_group(knowledge_base: KnowledgeBase, group: Sequence[Trend]) -> str:
    """Return a clause such as "positive comment on shopping rose"."""
    trend = group[0]
    if trend.term:
        subject = f'talk of "{trend.term}"'
        if related_terms := [f'"{related_trend.term}"' for related_trend in group[1:_MAX_TERMS_PER_GROUP]]:
            subject += f" (with {format_list(related_terms)})"
    elif trend.aspect:
        subject = f"{trend.polarity} comment on {knowledge_base.get_aspect_label(trend.aspect)}"
    else:
        subject = "mention of its name"
    return f"{subject} {'rose' if trend.is_rising else 'fell'}"


def _get_group_key(trend: Trend) -> Hashable:
    """Group terms that moved in the same area, month and direction, because they usually describe one event."""
    subject = "term" if trend.term else (trend.aspect, trend.polarity)
    return trend.area, trend.last_month, trend.is_rising, subject


def _build_trend_line(knowledge_base: KnowledgeBase, area: str, group: Sequence[Trend]) -> Line:
    trend = group[0]
    description = capitalize_first(describe_trend_group(knowledge_base, group))
    # For a borough, name the area within it.
    location = f" in {trend.area}" if trend.area != area else ""
    months = dict.fromkeys(format_month(date.isoformat()) for date in (trend.first_month, trend.last_month))
    observed, expected = format_people_count(trend.author_count), format_number(trend.expected_count)
    suffix = _SUFFIX_BY_ORIGIN[trend.origin] if trend.is_significant else " So few may be chance."
    return Line(
        f"{description}{location}, {' to '.join(months)}: {observed}, where about {expected} would be usual.{suffix}"
    )
