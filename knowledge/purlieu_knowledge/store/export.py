"""The rows of the opinion export."""

from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import case, select

from purlieu_knowledge.store.schema import documents, opinions, sentences, sources
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect

# The keys are the public column names of `purlieu export opinions`.
_COLUMNS_BY_FIELD = {
    "area": opinions.c.area,
    "aspect": opinions.c.aspect,
    "polarity": opinions.c.polarity,
    "confidence": opinions.c.confidence,
    "text": case((sentences.c.quotable, sentences.c.text)),
    "source": sources.c.title,
    "voice": documents.c.voice,
    "date": documents.c.date,
    "url": documents.c.url,
    "document": documents.c.public_id,
}
OPINION_FIELDS = tuple(_COLUMNS_BY_FIELD)


def stream_opinion_rows(store: Store, areas: Collection[str], aspects: Collection[Aspect]) -> Iterator[dict[str, Any]]:
    """Yield the opinions on `areas` and `aspects`, keyed by `OPINION_FIELDS`. An empty collection matches all.

    The `text` of an unquotable sentence is None, and `date` is in ISO 8601.
    """
    query = (
        select(*_COLUMNS_BY_FIELD.values())
        .select_from(opinions.join(sentences).join(documents).join(sources))
        .order_by(opinions.c.area, opinions.c.aspect, opinions.c.sentence)
        .execution_options(stream_results=True)
    )
    if areas:
        query = query.where(opinions.c.area.in_(areas))
    if aspects:
        query = query.where(opinions.c.aspect.in_(aspects))
    for row in store.stream_rows(query):
        yield dict(zip(OPINION_FIELDS, row, strict=True), date=row.date.isoformat() if row.date else None)
