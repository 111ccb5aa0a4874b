"""Build the full-text index of informative sentences, and the embedding index of each area's top sentences."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.quotes.eligibility import is_quote_eligible
from purlieu_knowledge.quotes.scoring import compute_quality_score
from purlieu_knowledge.quotes.usefulness import is_informative
from purlieu_knowledge.store.embeddings import load_embedding_keys, load_top_sentences, update_embeddings
from purlieu_knowledge.store.metadata import ENCODER_CHECKSUM
from purlieu_knowledge.store.opinions import SentenceRecord
from purlieu_knowledge.store.ranked_quotes import QuoteCandidate
from purlieu_knowledge.store.search_index import (
    IndexedPassage,
    build_passage_tags,
    build_word_tokens,
    compute_passage_id,
    update_passages,
)
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Aspect, Polarity
from purlieu_models.encoder import SentenceEncoder, find_sentence_encoder

_MAX_EMBEDDINGS_PER_AREA = 120


def update_full_text_index(city: City, store: Store, version: str, last_sentence_id: int) -> None:
    """Index the sentences up to `last_sentence_id` that are not yet indexed, or all of them if `version` changed."""
    area_indices = {name: index for index, name in enumerate(city.indicator_values)}
    update_passages(store, partial(_build_passages, city, area_indices), version, last_sentence_id)


def _build_passages(
    city: City, area_indices: dict[str, int], records: Iterable[SentenceRecord]
) -> Iterator[IndexedPassage]:
    for record in records:
        if not record.quotable or record.area not in area_indices:
            continue
        if not is_informative(city, record.text, record.author_role):
            continue
        places = filter(None, (record.area, city.gazetteer[record.area].borough))
        year = record.date.year if record.date else None
        opinions = _select_eligible_opinions(city, record)
        tags = build_passage_tags(places, record.author_role, record.source, year, opinions)
        yield IndexedPassage(
            id=compute_passage_id(compute_quality_score(record), record.sentence_id, area_indices[record.area]),
            sentence_id=record.sentence_id,
            area=record.area,
            tokens=" ".join(dict.fromkeys(build_word_tokens(record.text) + tags)),
        )


def _select_eligible_opinions(city: City, record: SentenceRecord) -> Iterator[tuple[Aspect, Polarity]]:
    """Yield the opinions to tag `record` with. A search by aspect or polarity presents its results as such quotes."""
    for (aspect, polarity), confidence in zip(record.opinions, record.confidences, strict=True):
        candidate = QuoteCandidate(
            area=record.area,
            aspect=aspect,
            polarity=polarity,
            confidence=confidence,
            sentence_id=record.sentence_id,
            text=record.text,
            named=record.named,
            author=record.author,
            author_role=record.author_role,
            date=record.date,
            opinion_count=len(record.opinions),
            source=record.source,
            is_ingested=record.is_ingested,
        )
        if is_quote_eligible(city, candidate):
            yield aspect, polarity


def update_embedding_index(city: City, store: Store) -> None:
    """Embed each area's top sentences, and delete the other embeddings. Requires an up-to-date full-text index.

    Without the encoder, the index is left as it is, and a later publish completes it.
    """
    top_sentences = {
        key: text
        for area in city.indicator_values
        for key, text in load_top_sentences(store, area, _MAX_EMBEDDINGS_PER_AREA).items()
    }
    encoder = find_sentence_encoder() if top_sentences else None
    if not encoder:
        return
    stored_keys = load_embedding_keys(store)
    # Vectors from different weights are not comparable.
    valid_keys = stored_keys if store.get_metadata(ENCODER_CHECKSUM) == encoder.checksum else set()
    new_sentences = {key: text for key, text in top_sentences.items() if key not in valid_keys}
    vectors_by_text = _encode_texts(encoder, list(dict.fromkeys(new_sentences.values())))
    new_vectors = {key: vectors_by_text[text] for key, text in new_sentences.items()}
    update_embeddings(store, new_vectors, stored_keys - (valid_keys & top_sentences.keys()))
    store.set_metadata(ENCODER_CHECKSUM, encoder.checksum)


def _encode_texts(encoder: SentenceEncoder, texts: Sequence[str]) -> dict[str, np.ndarray]:
    # onnxruntime releases the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        vectors = executor.map(lambda text: encoder.encode([text])[0], texts)
        return dict(zip(texts, vectors, strict=True))
