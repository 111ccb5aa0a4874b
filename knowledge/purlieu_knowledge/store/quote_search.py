"""The quote queries that run during a chat turn.

Each query has a limit, so its cost does not grow with the store. Statements are cached, because constructing one takes
longer than executing it.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Executable, bindparam, exists, func, select, text

from purlieu_knowledge.store.ranked_quotes import WHOLE_CITY
from purlieu_knowledge.store.schema import documents, opinions, passages, quotes, sentences, sources
from purlieu_knowledge.store.search_index import build_filter_tags, build_word_tokens
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Aspect, AuthorRole, Polarity, Quote

_MAX_QUERY_WORDS = 32

_SENTENCES_WITH_SOURCES = sentences.join(documents).join(sources)
_QUOTE_COLUMNS = (
    sentences.c.text,
    sources.c.title,
    documents.c.voice,
    documents.c.date,
    documents.c.url,
    documents.c.public_id,
)
# Each key is also the name of the condition's bind parameter.
_RANKED_QUOTE_CONDITIONS = {
    "place": quotes.c.place == bindparam("place"),
    "aspect": quotes.c.aspect == bindparam("aspect"),
    "polarity": quotes.c.polarity == bindparam("polarity"),
    "author_role": quotes.c.voice == bindparam("author_role"),
    "min_date": quotes.c.date >= bindparam("min_date"),
    "after_dark": quotes.c.after_dark,
    "sources": exists().where(
        sentences.c.id == quotes.c.sentence,
        documents.c.id == sentences.c.document,
        documents.c.source.in_(bindparam("sources", expanding=True)),
    ),
}
_HAS_COMPLAINT = exists().where(
    opinions.c.sentence == quotes.c.sentence,
    opinions.c.area == quotes.c.area,
    opinions.c.polarity == "negative",
    *(opinions.c.aspect != aspect for aspect in DESCRIPTIVE_ASPECTS),
)
_SOURCE_QUERY = select(sources.c.name, sources.c.title, sources.c.version.is_(None)).order_by(sources.c.name)
_AFTER_DARK_COUNT_QUERY = (
    select(quotes.c.polarity, func.count())
    .where(quotes.c.place == bindparam("place"), quotes.c.aspect == bindparam("aspect"), quotes.c.after_dark)
    .group_by(quotes.c.polarity)
)
_SENTENCE_QUERY = (
    select(*_QUOTE_COLUMNS)
    .select_from(_SENTENCES_WITH_SOURCES)
    .where(sentences.c.id == bindparam("sentence_id"), sentences.c.quotable)
)
_PASSAGE_QUERY = select(passages.c.area, *_QUOTE_COLUMNS).select_from(_SENTENCES_WITH_SOURCES.join(passages))
_PASSAGE_BY_ID_QUERY = _PASSAGE_QUERY.add_columns(passages.c.id, passages.c.tokens).where(
    passages.c.id.in_(bindparam("passage_ids", expanding=True))
)


@dataclass(frozen=True)
class QuoteSearch:
    """The filters of a quote search. An unset filter matches every quote.

    Attributes:
        area: The name of an area or a borough.
        since: The earliest year.
        words: Free text. No character or word in it is an operator.
        after_dark: Whether to match only quotes about the night.
        sources: The names of the sources to match.
    """

    area: str | None = None
    aspect: Aspect | None = None
    polarity: Polarity | None = None
    author_role: AuthorRole | None = None
    since: int | None = None
    words: str | None = None
    after_dark: bool = False
    sources: tuple[str, ...] = ()


class StoredSource(NamedTuple):
    name: str
    title: str
    is_ingested: bool


def load_stored_sources(store: Store) -> list[StoredSource]:
    return list(map(StoredSource._make, store.fetch_rows(_SOURCE_QUERY)))


def load_ranked_quotes(store: Store, search: QuoteSearch, limit: int) -> list[Quote]:
    """Return the top `limit` ranked quotes that match `search`, ignoring `search.words`."""
    optional_filters = {
        "aspect": search.aspect,
        "polarity": search.polarity,
        "author_role": search.author_role,
        "min_date": datetime.date(search.since, 1, 1) if search.since else None,
        "after_dark": search.after_dark,
        "sources": list(search.sources),
    }
    filters = {name: value for name, value in optional_filters.items() if value}
    filters["place"] = search.area or WHOLE_CITY
    rows = store.fetch_rows(_build_ranked_query(frozenset(filters)), {**filters, "limit": limit})
    return [_build_quote(area, aspect, polarity, values) for area, aspect, polarity, *values in rows]


def count_after_dark_quotes(store: Store, place: str, aspect: Aspect) -> dict[Polarity, int]:
    return dict(store.fetch_rows(_AFTER_DARK_COUNT_QUERY, {"place": place, "aspect": aspect}).all())


def load_sentence_quote(
    store: Store, sentence_id: int, area: str, aspect: Aspect | None, polarity: Polarity | None
) -> Quote | None:
    """Return the sentence as a quote with the given labels, or None if it is deleted or unquotable."""
    row = store.fetch_rows(_SENTENCE_QUERY, {"sentence_id": sentence_id}).first()
    return _build_quote(area, aspect, polarity, row) if row else None


def search_by_words(store: Store, search: QuoteSearch, limit: int) -> list[Quote]:
    """Return the top `limit` passages that contain every word of `search.words` and match its filters."""
    word_tokens = build_word_tokens(search.words or "")[:_MAX_QUERY_WORDS]
    if not word_tokens:
        return []
    token_groups = [[token] for token in word_tokens] + _build_tag_groups(search)
    parameters = {"query": store.dialect.format_search_expression(token_groups), "limit": limit}
    rows = store.fetch_rows(_build_full_text_query(store.dialect.SEARCH_SQL), parameters)
    return [_build_quote(area, search.aspect, search.polarity, values) for area, *values in rows]


def search_by_word_groups(
    store: Store, word_groups: Sequence[Sequence[str]], place: str | None, limit: int
) -> list[tuple[str, Quote]]:
    """Return the author and the quote of the top `limit` passages that have a token from each of `word_groups`."""
    token_groups = [*map(list, word_groups[:_MAX_QUERY_WORDS]), *_build_tag_groups(QuoteSearch(area=place))]
    parameters = {"query": store.dialect.format_search_expression(token_groups), "limit": limit}
    rows = store.fetch_rows(_build_author_query(store.dialect.SEARCH_SQL), parameters)
    return [(author, _build_quote(area, None, None, values)) for area, *values, author in rows]


def load_passage_quotes(store: Store, search: QuoteSearch, passage_ids: Sequence[int]) -> list[Quote]:
    """Return the passages in `passage_ids` that match the filters of `search`, in the same order."""
    if not passage_ids:
        return []
    tag_groups = _build_tag_groups(search)
    quotes_by_id = {}
    for area, *values, passage_id, tokens in store.fetch_rows(_PASSAGE_BY_ID_QUERY, {"passage_ids": passage_ids}):
        if all(any(tag in tokens for tag in tags) for tags in tag_groups):
            quotes_by_id[passage_id] = _build_quote(area, search.aspect, search.polarity, values)
    return [quotes_by_id[passage_id] for passage_id in passage_ids if passage_id in quotes_by_id]


@cache
def _build_ranked_query(filter_names: frozenset[str]) -> Executable:
    conditions = [condition for name, condition in _RANKED_QUOTE_CONDITIONS.items() if name in filter_names]
    if "polarity" in filter_names and "aspect" not in filter_names:
        # The polarity of a descriptive aspect is neither approval nor criticism.
        conditions += [quotes.c.aspect != aspect for aspect in DESCRIPTIVE_ASPECTS]
        # A sentence with both praise and a complaint is listed only as a complaint.
        conditions.append((quotes.c.polarity == "negative") | ~_HAS_COMPLAINT)

    # Limit before joining, so that only the returned rows are joined.
    top_quotes = select(quotes).where(*conditions).order_by(quotes.c.rank).limit(bindparam("limit")).subquery()
    return (
        select(top_quotes.c.area, top_quotes.c.aspect, top_quotes.c.polarity, *_QUOTE_COLUMNS)
        .select_from(_SENTENCES_WITH_SOURCES.join(top_quotes, top_quotes.c.sentence == sentences.c.id))
        .order_by(top_quotes.c.rank)
    )


@cache
def _build_full_text_query(search_sql: str) -> Executable:
    matching_ids = text(search_sql).columns(id=BigInteger)
    # Sentences without an opinion come last, because many are captions or directions.
    has_opinion = exists().where(opinions.c.sentence == passages.c.sentence)
    return _PASSAGE_QUERY.where(passages.c.id.in_(matching_ids)).order_by(has_opinion.desc(), passages.c.id)


@cache
def _build_author_query(search_sql: str) -> Executable:
    is_match = passages.c.id.in_(text(search_sql).columns(id=BigInteger))
    return _PASSAGE_QUERY.add_columns(documents.c.author).where(is_match).order_by(passages.c.id)


def _build_tag_groups(search: QuoteSearch) -> list[list[str]]:
    return build_filter_tags(
        place=search.area,
        author_role=search.author_role,
        since=search.since,
        aspect=search.aspect,
        polarity=search.polarity,
        sources=search.sources,
    )


def _build_quote(area: str, aspect: Aspect | None, polarity: Polarity | None, values: Sequence[Any]) -> Quote:
    """Build a quote from its labels and the `values` of `_QUOTE_COLUMNS`."""
    sentence_text, source_title, author_role, date, url, public_id = values
    return Quote(
        area=area,
        aspect=aspect,
        polarity=polarity,
        text=sentence_text,
        source=source_title,
        author_role=author_role,
        date=date.isoformat() if date else None,
        url=url,
        document_id=public_id,
    )
