"""Present an area's highlights, each with a quote that names it."""

from collections.abc import Collection
from typing import NamedTuple

from purlieu_knowledge.answers.components.formatting import format_list, format_people_count
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.highlights import NameUsage
from purlieu_knowledge.store.metadata import HIGHLIGHTS
from purlieu_knowledge.store.quote_search import load_sentence_quote
from purlieu_knowledge.values.answers import Highlight, Line, Section
from purlieu_knowledge.values.documents import Quote

_HIGHLIGHTS_PER_PAGE = 5


class HighlightPage(NamedTuple):
    highlights: tuple[Highlight, ...]
    quotes: tuple[Quote, ...]

    def build_sections(self) -> tuple[Section, ...]:
        if not self.highlights:
            return ()
        counts = format_list(f"{item.name} ({format_people_count(item.author_count)})" for item in self.highlights)
        return (Section("Known for", lines=(Line(f"Most often named: {counts}."),), quotes=self.quotes),)


def select_highlight_page(
    knowledge_base: KnowledgeBase, place: str, page: int, shown_keys: Collection[str]
) -> HighlightPage:
    """Return the highlights on the zero-based `page`, and quotes that name them and are not in `shown_keys`."""
    usages = _list_usages(knowledge_base, place)
    start, end = page * _HIGHLIGHTS_PER_PAGE, (page + 1) * _HIGHLIGHTS_PER_PAGE
    highlights, quotes_by_key = [], dict[str, Quote]()
    for area, usage in usages[start:end]:
        loaded = (load_sentence_quote(knowledge_base.store, id_, area, None, None) for id_ in usage.sentence_ids)
        candidates = list(filter(None, loaded))
        # With no candidate, the text has been deleted since the last publish.
        if not candidates:
            continue
        highlights.append(Highlight(area, usage.name, usage.author_count))
        is_quoted = any(usage.name.lower() in quote.text.lower() for quote in quotes_by_key.values())
        if not is_quoted and (quote := next((item for item in candidates if item.key not in shown_keys), None)):
            quotes_by_key[quote.key] = quote
    return HighlightPage(tuple(highlights), tuple(quotes_by_key.values()))


def _list_usages(knowledge_base: KnowledgeBase, place: str) -> list[tuple[str, NameUsage]]:
    """Return an area's highlights in order. For a borough, return the first of each area, by author count."""
    usages_by_area = knowledge_base.get_cached(_load_highlights)
    if place in usages_by_area:
        return [(place, usage) for usage in usages_by_area[place]]
    firsts = [(area, usages_by_area[area][0]) for area in knowledge_base.expand_place(place) if area in usages_by_area]
    firsts_by_key: dict[str, tuple[str, NameUsage]] = {}
    for area, usage in sorted(firsts, key=lambda item: -item[1].author_count):
        firsts_by_key.setdefault(usage.key, (area, usage))
    return list(firsts_by_key.values())


def _load_highlights(knowledge_base: KnowledgeBase) -> dict[str, list[NameUsage]]:
    rows_by_area = knowledge_base.store.get_metadata(HIGHLIGHTS)
    return {area: list(map(NameUsage._make, rows)) for area, rows in rows_by_area.items()}
