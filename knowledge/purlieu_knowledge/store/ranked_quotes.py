"""The inputs and outputs of quote ranking: candidates, and one ranked list per place, aspect and polarity."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select
from sqlalchemy.engine import Connection

from purlieu_knowledge.store.schema import documents, mentions, opinions, quotes, sentences, sources
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect, AuthorRole, Polarity

WHOLE_CITY = ""
"""The `place` of the ranked lists that cover the whole city."""

_sibling_opinions = opinions.alias()
# The columns are in the field order of `QuoteCandidate`.
_CANDIDATE_QUERY = (
    select(
        opinions.c.area,
        opinions.c.aspect,
        opinions.c.polarity,
        opinions.c.confidence,
        opinions.c.sentence,
        sentences.c.text,
        mentions.c.named,
        documents.c.author,
        documents.c.voice,
        documents.c.date,
        select(func.count()).where(_sibling_opinions.c.sentence == opinions.c.sentence).scalar_subquery(),
        documents.c.source,
        sources.c.version.is_(None),
    )
    .select_from(sentences.join(documents).join(sources).join(opinions))
    .where(mentions.c.sentence == opinions.c.sentence, mentions.c.area == opinions.c.area, sentences.c.quotable)
)
_PLACE_CANDIDATE_QUERY = _CANDIDATE_QUERY.where(opinions.c.area == bindparam("place"))
_RANKED_CANDIDATE_QUERY = _CANDIDATE_QUERY.where(
    quotes.c.sentence == opinions.c.sentence,
    quotes.c.area == opinions.c.area,
    quotes.c.aspect == opinions.c.aspect,
    quotes.c.place.in_(bindparam("places", expanding=True)),
)


class QuoteCandidate(NamedTuple):
    """An opinion in a quotable sentence, with the attributes that determine its rank."""

    area: str
    aspect: Aspect
    polarity: Polarity
    confidence: float
    sentence_id: int
    text: str
    named: bool
    """Whether the sentence contains the area's name."""
    author: str
    author_role: AuthorRole
    date: datetime.date | None
    opinion_count: int
    """The number of opinions in the sentence, on any area."""
    source: str
    is_ingested: bool
    """Whether the source was ingested, and is not an entry of sources.yml."""


class RankedQuote(NamedTuple):
    """An entry in the ranked list of `place`. `area` is the sentence's subject: `place`, or an area within it.

    `rank` orders all the quotes of `place`, across aspects and polarities.
    """

    place: str
    aspect: Aspect
    polarity: Polarity
    rank: int
    sentence_id: int
    area: str
    after_dark: bool
    author_role: AuthorRole
    date: datetime.date | None


def load_candidates(store: Store, place: str) -> Iterator[QuoteCandidate]:
    """Return the quotable opinions on `place` itself. For a borough, this excludes those on its areas."""
    return map(QuoteCandidate._make, store.fetch_rows(_PLACE_CANDIDATE_QUERY, {"place": place}))


def load_ranked_candidates(store: Store, places: Collection[str]) -> Iterator[QuoteCandidate]:
    """Return the opinions that are in the ranked lists of `places`."""
    return map(QuoteCandidate._make, store.fetch_rows(_RANKED_CANDIDATE_QUERY, {"places": list(places)}))


def replace_ranked_quotes(connection: Connection, place: str, ranked_quotes: Sequence[RankedQuote]) -> None:
    connection.execute(quotes.delete().where(quotes.c.place == place))
    if ranked_quotes:
        connection.execute(quotes.insert(), [_quote_to_row(quote) for quote in ranked_quotes])


def prune_ranked_quotes(connection: Connection, places: Collection[str]) -> None:
    """Delete the ranked lists of every place that is not in `places`."""
    removed_places = set(connection.scalars(select(quotes.c.place).distinct())).difference(places)
    connection.execute(quotes.delete().where(quotes.c.place.in_(removed_places)))


def _quote_to_row(quote: RankedQuote) -> dict[str, Any]:
    return {
        "place": quote.place,
        "aspect": quote.aspect,
        "polarity": quote.polarity,
        "rank": quote.rank,
        "sentence": quote.sentence_id,
        "area": quote.area,
        "after_dark": quote.after_dark,
        "voice": quote.author_role,
        "date": quote.date,
    }
