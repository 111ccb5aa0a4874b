"""Build the section that presents one verdict in full: its indicators, opinion counts and quotes."""

from collections.abc import Collection

from purlieu_knowledge.answers.components.attribution import rank_contributing_indicators
from purlieu_knowledge.answers.components.crime import describe_crime_context
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_count, format_provenance
from purlieu_knowledge.answers.components.indicators import build_indicator_line, describe_indicator
from purlieu_knowledge.answers.components.named_places import CATEGORY_LABELS, build_place_line, find_nearest_of_each
from purlieu_knowledge.answers.components.places import describe_nearest_stations
from purlieu_knowledge.answers.components.postcodes import build_sale_lines
from purlieu_knowledge.answers.components.quote_selection import select_quote_per_polarity
from purlieu_knowledge.answers.components.schools import summarize_school_stages
from purlieu_knowledge.answers.components.verdicts import describe_divergence, describe_opinions, describe_outcome
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.search.sites import Site, get_site_indicators
from purlieu_knowledge.store.quote_search import count_after_dark_quotes
from purlieu_knowledge.values.answers import Line, Section
from purlieu_knowledge.values.documents import Quote
from purlieu_knowledge.values.locations import NamedPlace
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query

AFTER_DARK_ASPECTS = ("safety", "quiet", "transit-location", "general")
"""The aspects whose answer differs when `Query.after_dark` is set."""

_MAX_INDICATOR_LINES = 2
_MAX_ONLY_VERDICT_LINES = 3
_MIN_AFTER_DARK_COMMENTS = 3
_CATEGORIES_BY_ASPECT: dict[str, tuple[str, ...]] = {
    "schools": ("primary_school", "secondary_school"),
    "green-nature": ("park",),
    "shopping": ("supermarket",),
}
_NOISE_PROXY_INDICATOR_IDS = ("density", "no2", "late_venues", "shops")


def build_verdict_card(
    knowledge_base: KnowledgeBase, verdict: Verdict, query: Query, used_quotes: Collection[Quote], site: Site
) -> Section:
    """Return the section for `verdict` at `site`. It quotes no document that `used_quotes` already does."""
    is_after_dark = query.after_dark and verdict.aspect in AFTER_DARK_ASPECTS
    opinion_summaries = [describe_opinions(knowledge_base, verdict), describe_divergence(verdict)]
    if verdict.aspect == "safety" or is_after_dark:
        opinion_summaries.append(_describe_after_dark_comments(knowledge_base, verdict, is_requested=is_after_dark))
    title = capitalize_first(knowledge_base.get_aspect_label(verdict.aspect))
    if len(query.areas) > 1:
        title = f"{format_place_name(verdict.area)} · {title}"
    is_only_verdict = len(query.areas) == len(query.aspects) == 1
    lines = _build_indicator_lines(knowledge_base, verdict, site, is_only_verdict=is_only_verdict)
    for place in find_card_places(knowledge_base, verdict, query, site):
        label = f"Nearest {CATEGORY_LABELS[place.category].singular}"
        lines.append(build_place_line(knowledge_base, site, place, label))
    if verdict.aspect == "price" and site.location:
        lines += build_sale_lines(knowledge_base, site)
    return Section(
        title=title,
        lines=tuple(lines),
        quotes=select_quote_per_polarity(
            knowledge_base, verdict, used_quotes, shown_keys=query.context.shown_quotes, prefer_after_dark=is_after_dark
        ),
        layout="verdict",
        outcome=describe_outcome(knowledge_base, verdict),
        verdict=verdict,
        opinion_summaries=tuple(filter(None, opinion_summaries)),
    )


def find_card_places(knowledge_base: KnowledgeBase, verdict: Verdict, query: Query, site: Site) -> list[NamedPlace]:
    """Return the places that the card for `verdict` names: the nearest of each category that bears on it."""
    if knowledge_base.city.gazetteer[site.area].kind == "borough":
        return []
    categories = _CATEGORIES_BY_ASPECT.get(verdict.aspect, ())
    if verdict.aspect == "schools" and query.school_stage:
        categories = (f"{query.school_stage}_school",)
    elif verdict.aspect == "transit-location" and site.location:
        categories = ("station",)
    return find_nearest_of_each(knowledge_base, site, categories)


def _build_indicator_lines(
    knowledge_base: KnowledgeBase, verdict: Verdict, site: Site, *, is_only_verdict: bool
) -> list[Line]:
    """Return lines for the top indicators, with one more if the answer has no other verdict."""
    area = verdict.area
    if verdict.aspect == "schools" and (summaries := summarize_school_stages(knowledge_base, verdict)):
        lines = [Line(f"{capitalize_first(text)} ({format_provenance(value)}).") for text, value in summaries]
        grammar_count = knowledge_base.profiles[area].indicators.get("grammar_schools")
        if (
            grammar_count
            and grammar_count.value
            and any(value.indicator_id == "attainment_8" for _, value in summaries)
        ):
            lines.append(Line(f"That leaves out {describe_indicator(grammar_count)}."))
        return lines
    indicators = rank_contributing_indicators(knowledge_base, verdict)
    if not verdict.indicators and verdict.aspect == "price":
        # A figure such as the nightly price decides no verdict, but is still what the question asks for.
        values = knowledge_base.profiles[area].indicators.values()
        definitions = knowledge_base.city.indicators
        if prices := [value for value in values if "price" in definitions[value.indicator_id].aspects]:
            return [build_indicator_line(knowledge_base, area, value) for value in prices[:_MAX_INDICATOR_LINES]]
    if not indicators:
        explanation = _explain_missing_indicators(knowledge_base, verdict)
        return [Line(explanation)] if explanation else []
    if verdict.aspect == "safety":
        rate_line = build_indicator_line(knowledge_base, area, verdict.indicators[0])
        return [rate_line, *map(Line, describe_crime_context(knowledge_base, area))]

    if verdict.aspect == "price":
        # The stored order starts with one rent and one sale price, which covers both renters and buyers.
        indicators = list(verdict.indicators[:_MAX_INDICATOR_LINES])
    else:
        indicators = indicators[: _MAX_ONLY_VERDICT_LINES if is_only_verdict else _MAX_INDICATOR_LINES]
    site_values = get_site_indicators(knowledge_base, site)
    indicators = [site_values.get(indicator.indicator_id, indicator) for indicator in indicators]
    if site.location:
        # The postcode's own nearest station replaces the area's.
        indicators = [indicator for indicator in indicators if indicator.indicator_id != "station_metres"]
    lines = [build_indicator_line(knowledge_base, area, indicator) for indicator in indicators]
    if note := _build_indicator_note(knowledge_base, verdict, site):
        lines.append(Line(note))
    return lines


def _build_indicator_note(knowledge_base: KnowledgeBase, verdict: Verdict, site: Site) -> str:
    """Return the sentence that follows the indicators: the nearest stations, a limitation of the data, or ""."""
    if verdict.aspect == "transit-location" and not site.location:
        return describe_nearest_stations(knowledge_base, verdict.area)
    has_only_proxies = all(indicator.indicator_id in _NOISE_PROXY_INDICATOR_IDS for indicator in verdict.indicators)
    if verdict.aspect == "quiet" and has_only_proxies:
        return "These only stand in for noise, and they miss planes and trains."
    return knowledge_base.city.indicators[verdict.indicators[0].indicator_id].note


def _explain_missing_indicators(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    if verdict.basis == "predicted":
        return "This is predicted from the area's position, its other figures and what is written about it."
    if verdict.missing_indicator:
        return f"I have no figure for {verdict.missing_indicator} here."
    if not knowledge_base.city.indicators:
        return f"I have no official figures for {knowledge_base.city.name}."
    return ""


def _describe_after_dark_comments(knowledge_base: KnowledgeBase, verdict: Verdict, *, is_requested: bool) -> str:
    """Summarise the comments about night-time. Unless `is_requested`, return "" when there are too few."""
    counts = count_after_dark_quotes(knowledge_base.store, verdict.area, verdict.aspect) if verdict.author_count else {}
    total_count, negative_count = sum(counts.values()), counts.get("negative", 0)
    negative_label = "uneasy" if verdict.aspect == "safety" else "negative"
    summary = f"After dark: {format_count(total_count, 'comment')}, {negative_count or 'none'} {negative_label}."
    if not is_requested:
        return summary if total_count >= _MIN_AFTER_DARK_COMMENTS else ""
    if not total_count:
        summary = "No comment speaks of it after dark."
    if verdict.indicators:
        summary += " The figures don't tell night from day."
    return summary
