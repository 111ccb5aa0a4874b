"""Extract opinions on user-defined aspects by keyword, because the sentiment model covers only the standard ones."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import delete, select

from purlieu_knowledge.aspects import load_aspects
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import mask_places
from purlieu_knowledge.store.metadata import CUSTOM_ASPECT_CHECKPOINT
from purlieu_knowledge.store.opinions import compute_text_checksum
from purlieu_knowledge.store.schema import mentions, opinions, sentences
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.text import KeywordMatcher
from purlieu_models.sentiment.labels import ASPECTS

_CLAUSE_BOUNDARY = re.compile(r"[;:]|\b(?:but|whereas|while|unlike|than|though|although)\b", re.IGNORECASE)
# The assumed probability that one keyword match has the wrong polarity. Matches are treated as independent.
_MATCH_ERROR_RATE = 0.4


def extract_custom_aspect_opinions(city: City, store: Store) -> None:
    """Store the opinions on custom aspects in the sentences added since the last call.

    Every sentence is processed again if the keywords changed, or if earlier sentences or opinions were removed.
    """
    # Lists, not tuples, so that the value compares equal to its JSON copy in the checkpoint.
    keywords = {
        aspect.id: [[aspect.id, *aspect.words], list(aspect.negative_words)]
        for aspect in load_aspects(city).values()
        if aspect.is_custom and aspect.words
    }
    previous_keywords, previous_checksum = store.get_metadata(CUSTOM_ASPECT_CHECKPOINT)
    if not keywords and not previous_keywords:
        return

    # The first element of a checksum is the id of the last sentence that it covers.
    processed_id = 0
    if keywords == previous_keywords and compute_text_checksum(store, previous_checksum[0]) == previous_checksum:
        processed_id = previous_checksum[0]
    last_id = compute_text_checksum(store)[0]
    is_unprocessed = sentences.c.id.between(processed_id + 1, last_id)

    matchers = {aspect: KeywordMatcher(positive, negative) for aspect, (positive, negative) in keywords.items()}
    query = select(sentences.c.id, sentences.c.text, mentions.c.area).join(mentions).where(is_unprocessed)
    with store.engine.connect() as connection:
        rows = [
            row
            for sentence_id, text, area in connection.execute(query)
            for row in _extract_opinion_rows(city, matchers, sentence_id=sentence_id, text=text, area=area)
        ]

    with store.begin_write() as connection:
        is_custom = opinions.c.aspect.not_in(ASPECTS)
        connection.execute(delete(opinions).where(is_custom, opinions.c.sentence > processed_id))
        # Another process may have deleted sentences since they were read.
        existing_ids = set(connection.scalars(select(sentences.c.id).where(is_unprocessed)))
        rows = [row for row in rows if row["sentence"] in existing_ids]
        if rows:
            connection.execute(opinions.insert(), rows)
    store.set_metadata(CUSTOM_ASPECT_CHECKPOINT, [keywords, compute_text_checksum(store, last_id)])


def _extract_opinion_rows(
    city: City, matchers: Mapping[str, KeywordMatcher], *, sentence_id: int, text: str, area: str
) -> Iterator[dict[str, Any]]:
    """Yield a row of the `opinions` table for each aspect whose keywords have a non-zero net polarity in `text`."""
    for aspect, matcher in matchers.items():
        if not matcher.may_match(text):
            continue
        net_polarity = matcher.score_polarity(_select_area_clauses(city, area, text))
        if net_polarity:
            yield {
                "sentence": sentence_id,
                "area": area,
                "aspect": aspect,
                "polarity": "positive" if net_polarity > 0 else "negative",
                "confidence": 1 - _MATCH_ERROR_RATE ** abs(net_polarity),
            }


def _select_area_clauses(city: City, area: str, text: str) -> str:
    """Return the clauses of `text` that name `area` or no area at all, with place names masked."""
    clauses = []
    for clause in _CLAUSE_BOUNDARY.split(text):
        matches = city.gazetteer.find_names(clause)
        named_areas = {place.name for match in matches for place in match.places if place.has_profile}
        if not named_areas or area in named_areas:
            clauses.append(mask_places(city.gazetteer, clause))
    return "; ".join(clauses)
