"""The `overview` answer: one area's highlights, strengths and weaknesses, for a query that names no aspect."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import get_args

from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_list
from purlieu_knowledge.answers.components.highlights import select_highlight_page
from purlieu_knowledge.answers.components.indicators import summarize_evidence
from purlieu_knowledge.answers.components.places import build_place_section, describe_nearest_stations
from purlieu_knowledge.answers.components.quote_selection import select_supporting_quote
from purlieu_knowledge.answers.components.traits import (
    ESSENTIAL_ASPECTS,
    find_strengths,
    find_weaknesses,
    get_adjusted_verdict,
    get_requested_cost,
    summarize_traits,
)
from purlieu_knowledge.answers.components.verdicts import describe_verdict
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch, load_stored_sources
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Polarity, Quote
from purlieu_knowledge.values.indicators import IndicatorValue
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.values.queries import Query

_MAX_TRAITS_PER_SECTION = 3
_MAX_HEADLINE_HIGHLIGHTS = 3
_MAX_COMMENT_AGE_YEARS = 15


def build_overview_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Summarise the query's first area. A later page has only the highlights and quotes that are new."""
    area = query.areas[0]
    name = format_place_name(area)
    shown_keys = set(query.context.shown_quotes)
    highlight_page = select_highlight_page(knowledge_base, area, query.page, shown_keys)
    shown_keys.update(quote.key for quote in highlight_page.quotes)
    top_names = [highlight.name for highlight in highlight_page.highlights[:_MAX_HEADLINE_HIGHLIGHTS]]
    known_for = format_list(top_names) if top_names else ""

    # The operator's own text is always quoted. Other text is quoted if there are no highlights.
    comments = _select_comments(knowledge_base, area, shown_keys, ingested_only=True)
    if not comments and not known_for:
        comments = _select_comments(knowledge_base, area, shown_keys, ingested_only=False)
    shown_keys.update(quote.key for quote in comments)
    comment_sections = (Section("What people say", quotes=comments),) if comments else ()
    answer = Answer(
        kind="overview",
        headline="",
        areas=(area,),
        sections=(*highlight_page.build_sections(), *comment_sections),
        highlights=highlight_page.highlights,
        suggestions=(
            f"Safety in {name}",
            *([f"Quotes about {name}"] if comments or known_for else ()),
            f"Areas like {name}",
        ),
    )
    if query.page:
        if known_for:
            return replace(answer, headline=f"{name} is also known for {known_for}.")
        headline = f"Here is more of what people say about {name}." if comments else f"That's all I have on {name}."
        return replace(answer, headline=headline)

    cost = get_requested_cost(knowledge_base, area, query.constraints)
    sections = (*answer.sections, *build_trait_sections(knowledge_base, area, cost, shown_keys))
    return replace(
        answer,
        headline=build_overview_headline(knowledge_base, area, cost, known_for),
        notes=_build_notes(knowledge_base, area),
        sections=sections,
        footnotes=build_loading_footnotes(knowledge_base, lacks_opinions=not sections),
    )


def build_overview_headline(
    knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None, known_for: str = ""
) -> str:
    """Return `area`'s location, the phrase `known_for`, and its top strengths and weaknesses."""
    heading = build_place_section(knowledge_base, area).heading
    summary = summarize_traits(knowledge_base, area, cost)
    if known_for:
        return f"{heading} is known for {known_for}." + (f" In short: {summary}." if summary else "")
    if all(verdict.verdict == "unknown" for verdict in knowledge_base.profiles[area].verdicts.values()):
        return f"I know too little about {format_place_name(area)} to say what it's like."
    return f"{heading}: {summary or 'nothing that I know of it stands out, good or bad'}."


def build_trait_sections(
    knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None, shown_keys: Collection[str] = ()
) -> tuple[Section, ...]:
    """Return the sections "For", "Against" and "Also", omitting any that is empty."""
    strengths = find_strengths(knowledge_base, area, cost)[:_MAX_TRAITS_PER_SECTION]
    weaknesses = find_weaknesses(knowledge_base, area, cost)[:_MAX_TRAITS_PER_SECTION]
    other_verdicts = [
        verdict
        for verdict in _select_notable_verdicts(knowledge_base, area, cost)
        if verdict not in strengths + weaknesses
    ]
    positive_quotes = _select_section_quotes(knowledge_base, strengths, (), shown_keys)
    negative_quotes = _select_section_quotes(knowledge_base, weaknesses, positive_quotes, shown_keys)
    sections = (
        _build_trait_section(knowledge_base, "For", strengths, positive_quotes),
        _build_trait_section(knowledge_base, "Against", weaknesses, negative_quotes),
        _build_trait_section(knowledge_base, "Also", other_verdicts, quotes=()),
    )
    return tuple(section for section in sections if section.lines)


def _select_comments(
    knowledge_base: KnowledgeBase, area: str, shown_keys: Collection[str], *, ingested_only: bool
) -> tuple[Quote, ...]:
    """Return the best new quote of each polarity about `area`."""
    search = QuoteSearch(area=area, since=datetime.date.today().year - _MAX_COMMENT_AGE_YEARS)
    if ingested_only:
        names = tuple(source.name for source in load_stored_sources(knowledge_base.store) if source.is_ingested)
        if not names:
            return ()
        search = QuoteSearch(area=area, sources=names)
    return tuple(
        quote
        for polarity in get_args(Polarity)
        for quote in find_quotes(knowledge_base, replace(search, polarity=polarity), limit=1, excluded_keys=shown_keys)
    )


def _build_notes(knowledge_base: KnowledgeBase, area: str) -> tuple[str, ...]:
    """Return notes on `area`'s nearest stations, its distinguishing terms and its missing essential indicators."""
    notes = []
    if stations := describe_nearest_stations(knowledge_base, area):
        notes.append(stations)
    if terms := knowledge_base.profiles[area].terms:
        notes.append(f"People often mention {format_list(terms)}.")
    for aspect in ESSENTIAL_ASPECTS:
        if indicator_name := knowledge_base.get_verdict(area, aspect).missing_indicator:
            notes.append(f"I have no figure for {indicator_name} here.")
    return tuple(notes)


def _select_notable_verdicts(knowledge_base: KnowledgeBase, area: str, cost: IndicatorValue | None) -> list[Verdict]:
    """Return the verdicts that an overview includes even if they are not a top strength or weakness."""
    essential_verdicts = (get_adjusted_verdict(knowledge_base, area, aspect, cost) for aspect in ESSENTIAL_ASPECTS)
    verdicts = [verdict for verdict in essential_verdicts if verdict.verdict != "unknown"]
    general_verdict = knowledge_base.get_verdict(area, "general")
    if general_verdict.verdict in ("positive", "negative"):
        verdicts.append(general_verdict)
    descriptive_verdicts = (knowledge_base.get_verdict(area, aspect) for aspect in DESCRIPTIVE_ASPECTS)
    return verdicts + [verdict for verdict in descriptive_verdicts if verdict.verdict == "positive"]


def _select_section_quotes(
    knowledge_base: KnowledgeBase,
    verdicts: Sequence[Verdict],
    used_quotes: Collection[Quote],
    shown_keys: Collection[str],
) -> tuple[Quote, ...]:
    """Return at most one quote for all of `verdicts`, preferring the aspect `general`."""
    sorted_verdicts = sorted(verdicts, key=lambda verdict: verdict.aspect != "general")
    quote = select_supporting_quote(knowledge_base, sorted_verdicts, used_quotes, shown_keys=shown_keys)
    return (quote,) if quote else ()


def _build_trait_section(
    knowledge_base: KnowledgeBase, title: str, verdicts: Sequence[Verdict], quotes: tuple[Quote, ...]
) -> Section:
    lines = []
    cited_indicators: list[IndicatorValue] = []
    for verdict in verdicts:
        evidence = summarize_evidence(knowledge_base, verdict)
        label = capitalize_first(describe_verdict(knowledge_base, verdict))
        lines.append(Line(f"{evidence.text}.", label=label, verdict=verdict))
        cited_indicators += evidence.indicators
    return Section(title, lines=tuple(lines), quotes=quotes, layout="traits", cited_indicators=tuple(cited_indicators))
