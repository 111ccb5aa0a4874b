"""The `evidence` answer: a page of verbatim quotes, grouped by area, aspect and polarity."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from purlieu_knowledge.answers.components.footnotes import build_loading_footnotes
from purlieu_knowledge.answers.components.formatting import capitalize_first, format_count, format_list
from purlieu_knowledge.answers.components.quote_selection import list_polarities
from purlieu_knowledge.answers.components.verdicts import (
    format_mention_count,
    format_opinion_counts,
)
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.quotes.source_lookup import resolve_sources
from purlieu_knowledge.store.quote_search import QuoteSearch, StoredSource
from purlieu_knowledge.values.answers import Answer, Line, Section
from purlieu_knowledge.values.documents import Aspect, Polarity, Quote, format_month
from purlieu_knowledge.values.places import format_place_name
from purlieu_knowledge.values.profiles import Verdict, get_opinion_sides
from purlieu_knowledge.values.queries import Query

_QUOTES_PER_PAGE = 4
_MAX_CURRENT_QUOTE_AGE = datetime.timedelta(days=365)
_POLARITIES: tuple[Polarity, ...] = ("positive", "negative")


def build_evidence_answer(knowledge_base: KnowledgeBase, query: Query) -> Answer:
    """Answer with page `query.page` of the quotes that match the query's filters."""
    sections, has_next_page = _build_quote_sections(knowledge_base, query)
    if not sections and not query.page and query.context.shown_quotes:
        # If every match has been shown, the headline must not claim that there are none.
        has_matches = any(find_quotes(knowledge_base, search) for search in _build_searches(knowledge_base, query))
        query = replace(query, page=int(has_matches))
    quotes = [quote for section in sections for quote in section.quotes]
    # Opinion counts are per aspect, so they do not describe a free-text search or one source.
    aspects = () if query.topic or query.source else query.aspects
    verdicts = [knowledge_base.get_verdict(area, aspect) for area in query.areas for aspect in aspects]
    if quotes and (role_lines := _build_author_role_lines(knowledge_base, verdicts)):
        sections.insert(0, Section(lines=role_lines, layout="tallies"))
    loading_footnotes = build_loading_footnotes(knowledge_base, lacks_opinions=not quotes and not query.page)
    return Answer(
        kind="evidence",
        headline=_build_headline(knowledge_base, query, verdicts, has_quotes=bool(quotes)),
        areas=query.areas,
        aspects=query.aspects,
        sections=tuple(sections),
        footnotes=(*_build_age_footnotes(quotes), *loading_footnotes),
        suggestions=_build_suggestions(knowledge_base, query, quotes, has_next_page=has_next_page),
    )


def _build_quote_sections(knowledge_base: KnowledgeBase, query: Query) -> tuple[list[Section], bool]:
    """Return one section for each search with new quotes, and whether any search has another page."""
    searches = _build_searches(knowledge_base, query)
    page_size = max(_QUOTES_PER_PAGE // len(searches), 1)
    excluded_keys = set(query.context.shown_quotes)
    # In a conversation, `shown_quotes` already holds the earlier pages.
    offset = 0 if excluded_keys else query.page * page_size
    matches_by_search = [
        # The extra matches replace those that another search shows, and reveal whether there is a next page.
        find_quotes(knowledge_base, search, offset, page_size + _QUOTES_PER_PAGE, excluded_keys=excluded_keys)
        for search in searches
    ]
    sections = []
    for search, matches in zip(searches, matches_by_search, strict=True):
        if quotes := [quote for quote in matches if quote.key not in excluded_keys][:page_size]:
            excluded_keys.update(quote.key for quote in quotes)
            sections.append(Section(_build_section_title(knowledge_base, query, search), quotes=tuple(quotes)))
    has_next_page = any(quote.key not in excluded_keys for matches in matches_by_search for quote in matches)
    return sections, has_next_page


def _build_searches(knowledge_base: KnowledgeBase, query: Query) -> list[QuoteSearch]:
    """Return one search per area, aspect and polarity, or one per area for a free-text topic."""
    source_names = tuple(source.name for source in _list_sources(knowledge_base, query))
    base_search = QuoteSearch(
        author_role=query.author_role, since=query.since_year, after_dark=query.after_dark, sources=source_names
    )
    searches = []
    for area in query.areas or (None,):
        if query.topic:
            searches.append(replace(base_search, area=area, polarity=query.polarity, words=query.topic))
            continue
        for aspect in query.aspects or (None,):
            for polarity in _select_polarities(knowledge_base, query, area, aspect):
                searches.append(replace(base_search, area=area, aspect=aspect, polarity=polarity))
    return searches


def _list_sources(knowledge_base: KnowledgeBase, query: Query) -> list[StoredSource]:
    return resolve_sources(knowledge_base, query.source) if query.source else []


def _select_polarities(
    knowledge_base: KnowledgeBase, query: Query, area: str | None, aspect: Aspect | None
) -> tuple[Polarity, ...]:
    """Return the requested polarity, or else those with opinions (the more frequent first), or else both."""
    if query.polarity:
        return (query.polarity,)
    if area and aspect:
        return list_polarities(knowledge_base.get_verdict(area, aspect)) or _POLARITIES
    return _POLARITIES


def _build_section_title(knowledge_base: KnowledgeBase, query: Query, search: QuoteSearch) -> str:
    parts = []
    if search.area and len(query.areas) > 1:
        parts.append(format_place_name(search.area))
    if search.aspect and len(query.aspects) > 1:
        parts.append(knowledge_base.get_aspect_label(search.aspect))
    if search.polarity:
        parts.append(_get_polarity_label(search.aspect, search.polarity))
    return capitalize_first(" · ".join(parts))


def _get_polarity_label(aspect: Aspect | None, polarity: Polarity) -> str:
    """Return the aspect's word for `polarity`, such as "worried", or `polarity` itself if it only has a verb phrase."""
    if not aspect or aspect == "general":
        return polarity
    positive_side, negative_side = get_opinion_sides(aspect)
    label = positive_side if polarity == "positive" else negative_side
    return polarity if " " in label else label


def _build_author_role_lines(knowledge_base: KnowledgeBase, verdicts: Sequence[Verdict]) -> tuple[Line, ...]:
    """Return a line of author counts by role for each of `verdicts` that has opinions."""
    verdicts = [verdict for verdict in verdicts if verdict.author_count]
    lines = []
    for verdict in verdicts:
        role_counts = sorted(verdict.author_counts_by_role.items(), key=lambda item: -item[1])
        body = f"{format_list(format_count(count, role) for role, count in role_counts if count)}."
        if verdict.author_counts_by_role.get("host"):
            body += " Hosts have a room to let."
        label = f"Who speaks of {_describe_subject(knowledge_base, verdict)}" if len(verdicts) > 1 else "Who speaks"
        lines.append(Line(body, label=label, verdict=verdict))
    return tuple(lines)


def _build_headline(
    knowledge_base: KnowledgeBase, query: Query, verdicts: Sequence[Verdict], *, has_quotes: bool
) -> str:
    description = _describe_search(knowledge_base, query)
    # A verdict's counts cover all authors and dates, so they do not describe a filtered search or a later page.
    is_subset = query.author_role or query.since_year or query.after_dark or query.page
    counted_polarities = {polarity for verdict in verdicts for polarity in list_polarities(verdict)}
    if not has_quotes:
        has_counted_opinions = query.polarity in counted_polarities if query.polarity else bool(counted_polarities)
        # Some opinions are counted but not quotable. "I found no negative comments" would then be false.
        if has_counted_opinions and not is_subset:
            return f"I counted some {description}, but none is clear enough or fit to quote."
        return f"I found no {'more ' if query.page else ''}{description}."
    if is_subset or query.polarity or not counted_polarities:
        return f"Here are {'more' if query.page else 'some'} {description}."
    return " ".join(_describe_opinion_counts(knowledge_base, verdict) for verdict in verdicts)


def _describe_search(knowledge_base: KnowledgeBase, query: Query) -> str:
    """Return a noun phrase such as "negative comments by residents on safety in Ashby since 2020"."""
    topics = [f'"{query.topic}"'] if query.topic else list(map(knowledge_base.get_aspect_label, query.aspects))
    place_names = format_list(map(format_place_name, query.areas or (knowledge_base.city.name,)), "or")
    parts = [f"{query.polarity} comments" if query.polarity else "comments"]
    if query.author_role:
        parts.append(f"by {query.author_role}s")
    if topics:
        parts.append(f"on {format_list(topics, 'or')}")
    if query.after_dark and not query.topic:
        parts.append("after dark")
    parts.append(f"in {place_names}" if topics else f"about {place_names}")
    if titles := dict.fromkeys(source.title for source in _list_sources(knowledge_base, query)):
        parts.append(f"from {format_list(titles, 'or')}")
    if query.since_year:
        parts.append(f"since {query.since_year}")
    return " ".join(parts)


def _describe_subject(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    return f"{knowledge_base.get_aspect_label(verdict.aspect)} in {format_place_name(verdict.area)}"


def _describe_opinion_counts(knowledge_base: KnowledgeBase, verdict: Verdict) -> str:
    subject = _describe_subject(knowledge_base, verdict)
    if not verdict.author_count:
        return f"I found no comments on {subject}."
    return f"{format_mention_count(verdict)} {subject}: {format_opinion_counts(knowledge_base, verdict)}."


def _build_age_footnotes(quotes: Sequence[Quote]) -> tuple[str, ...]:
    """Return a footnote if the newest dated quote is older than `_MAX_CURRENT_QUOTE_AGE`."""
    newest_date = max((quote.date for quote in quotes if quote.date), default=None)
    cutoff_date = (datetime.date.today() - _MAX_CURRENT_QUOTE_AGE).isoformat()
    if newest_date and newest_date < cutoff_date:
        return (f"The newest of these is from {format_month(newest_date)}, so things may have changed.",)
    return ()


def _build_suggestions(
    knowledge_base: KnowledgeBase, query: Query, quotes: Sequence[Quote], *, has_next_page: bool
) -> tuple[str, ...]:
    suggestions = ["More quotes"] if has_next_page else []
    if {quote.polarity for quote in quotes} == set(_POLARITIES):
        suggestions.append("Only the negative ones")
    if query.areas:
        area = query.areas[0]
        name = format_place_name(area)
        measured_aspects = [aspect for aspect in query.aspects if knowledge_base.get_verdict(area, aspect).indicators]
        if measured_aspects:
            suggestions.append(f"Figures on {knowledge_base.get_aspect_label(measured_aspects[0])} in {name}")
        else:
            suggestions.append(f"Tell me about {name}")
    return tuple(suggestions)
