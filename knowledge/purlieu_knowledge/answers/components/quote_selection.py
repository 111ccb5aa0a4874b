"""Select the quotes that accompany a verdict.

`used_quotes` are the quotes already in the answer. No document is quoted twice. `shown_keys` holds the
`Quote.key` of each quote that the conversation has already shown.
"""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import replace

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.values.answers import Answer
from purlieu_knowledge.values.documents import Polarity, Quote
from purlieu_knowledge.values.profiles import Verdict

# Lower-ranked quotes are not worth showing, so the search stops after this many unused ones.
_MAX_CANDIDATES = 3
_MIN_AUTHORS_FOR_VISITOR_QUOTE = 3
_MAX_SUPPORTING_QUOTE_AGE_YEARS = 12
# An advertisement is evidence of what an area has, and not of how good it is.
_AMENITY_ASPECTS = ("dining", "nightlife", "shopping", "green-nature", "cultured")


def list_polarities(verdict: Verdict) -> tuple[Polarity, ...]:
    """Return the polarities that have at least one author, the larger count first."""
    counts: dict[Polarity, int] = {"positive": verdict.positive_count, "negative": verdict.negative_count}
    return tuple(polarity for polarity in sorted(counts, key=counts.__getitem__, reverse=True) if counts[polarity])


def select_quote_per_polarity(
    knowledge_base: KnowledgeBase,
    verdict: Verdict,
    used_quotes: Collection[Quote] = (),
    *,
    shown_keys: Collection[str] = (),
    prefer_after_dark: bool = False,
) -> tuple[Quote, ...]:
    """Return at most one quote of each polarity.

    Return none if the only quote contradicts `verdict`, unless the answer reports that opinions diverge from the
    indicators: the quote is then the evidence for that.
    """
    quotes: list[Quote] = []
    for polarity in list_polarities(verdict):
        search = QuoteSearch(area=verdict.area, aspect=verdict.aspect, polarity=polarity)
        for candidate_search in [replace(search, after_dark=True), search] if prefer_after_dark else [search]:
            if matches := _find_unused_quotes(knowledge_base, candidate_search, (*used_quotes, *quotes), shown_keys):
                quotes.append(matches[0])
                break
    has_supporting_quote = any(quote.polarity == verdict.verdict for quote in quotes)
    if verdict.verdict in ("positive", "negative") and not has_supporting_quote and not verdict.opinion_divergence:
        return ()
    return tuple(quotes)


def select_supporting_quote(
    knowledge_base: KnowledgeBase,
    verdicts: Iterable[Verdict],
    used_quotes: Collection[Quote] = (),
    *,
    shown_keys: Collection[str] = (),
) -> Quote | None:
    """Return a recent quote that agrees with the first of `verdicts` that has one.

    A visitor is quoted only if `_MIN_AUTHORS_FOR_VISITOR_QUOTE` authors agree, and a host only on amenities.
    """
    for verdict in verdicts:
        if verdict.verdict != "positive" and verdict.verdict != "negative":
            continue
        agreeing_count = verdict.positive_count if verdict.verdict == "positive" else verdict.negative_count
        is_corroborated = agreeing_count >= _MIN_AUTHORS_FOR_VISITOR_QUOTE
        if not agreeing_count:
            continue
        search = QuoteSearch(area=verdict.area, aspect=verdict.aspect, polarity=verdict.verdict)
        for quote in _find_unused_quotes(knowledge_base, search, used_quotes, shown_keys):
            if _is_credible(quote, is_corroborated=is_corroborated):
                return quote
    return None


def remove_repeated_quotes(answer: Answer, shown_keys: Collection[str]) -> Answer:
    """Return `answer` without the quotes in `shown_keys`, and with only the first occurrence of each other quote."""
    seen_keys = set(shown_keys)
    sections = []
    for section in answer.sections:
        quotes = {quote.key: quote for quote in section.quotes if quote.key not in seen_keys}
        seen_keys.update(quotes)
        sections.append(replace(section, quotes=tuple(quotes.values())))
    return replace(answer, sections=tuple(sections))


def _is_credible(quote: Quote, *, is_corroborated: bool) -> bool:
    """Return whether `quote` may stand alone in support of a verdict."""
    if quote.date and int(quote.date[:4]) < datetime.date.today().year - _MAX_SUPPORTING_QUOTE_AGE_YEARS:
        return False
    if quote.author_role == "host":
        return quote.aspect in _AMENITY_ASPECTS
    return quote.author_role != "visitor" or is_corroborated


def _find_unused_quotes(
    knowledge_base: KnowledgeBase, search: QuoteSearch, used_quotes: Collection[Quote], shown_keys: Collection[str]
) -> list[Quote]:
    used_document_ids = {quote.document_id for quote in used_quotes}
    limit = len(used_document_ids) + _MAX_CANDIDATES
    quotes = find_quotes(knowledge_base, search, limit=limit, excluded_keys=shown_keys)
    return [quote for quote in quotes if quote.document_id not in used_document_ids]
