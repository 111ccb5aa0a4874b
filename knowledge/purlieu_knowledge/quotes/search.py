"""Search quotes by area, aspect, polarity, author role and date, and by free text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.embeddings import VECTOR_SCALE, load_area_vectors
from purlieu_knowledge.store.quote_search import QuoteSearch, load_passage_quotes, load_ranked_quotes, search_by_words
from purlieu_knowledge.values.documents import Quote
from purlieu_models.encoder import find_sentence_encoder

_MAX_LEXICAL_RESULTS = 60
_MAX_SEMANTIC_RESULTS = 40
# Below this, most sentences that lack the query's words are on another topic.
_MIN_COSINE_SIMILARITY = 0.5
_RANK_FUSION_OFFSET = 10
# Sentences up to this length tie in the ranking by length.
_SHORT_SENTENCE_CHARS = 80
# A document can be in several ranked lists, so a search across lists loses rows to de-duplication.
_OVERFETCH_FACTOR = 4


def find_quotes(
    knowledge_base: KnowledgeBase,
    search: QuoteSearch,
    offset: int = 0,
    limit: int = 10,
    *,
    excluded_keys: Collection[str] = (),
) -> list[Quote]:
    """Return one page of quotes, best first, with one per document. The order is stable, so pages don't overlap.

    A quote whose `Quote.key` is in `excluded_keys` is omitted, and doesn't count towards `offset`.
    """
    end = offset + limit
    if search.words:
        quotes = _search_hybrid(knowledge_base, search, search.words)
    else:
        is_single_list = search.area and search.aspect and search.polarity
        row_limit = (end + len(excluded_keys)) * (1 if is_single_list else _OVERFETCH_FACTOR)
        quotes = load_ranked_quotes(knowledge_base.store, search, row_limit)
    return _deduplicate_quotes(quote for quote in quotes if quote.key not in excluded_keys)[offset:end]


def _search_hybrid(knowledge_base: KnowledgeBase, search: QuoteSearch, query: str) -> list[Quote]:
    """Fuse the lexical results by quality, the same results by relevance, and the semantic results."""
    lexical_results = search_by_words(knowledge_base.store, search, _MAX_LEXICAL_RESULTS)
    semantic_results = _search_semantic(knowledge_base, search, query)
    return _fuse_rankings([lexical_results, _sort_by_relevance(lexical_results, query), semantic_results])


def _fuse_rankings(rankings: Iterable[Sequence[Quote]]) -> list[Quote]:
    """Merge `rankings` by reciprocal rank fusion. Quotes with the same text count as one."""
    fused_scores: Counter[str] = Counter()
    quotes_by_text: dict[str, Quote] = {}
    for ranking in rankings:
        for quote in ranking:
            quotes_by_text.setdefault(quote.text, quote)
        distinct_texts = dict.fromkeys(quote.text for quote in ranking)
        fused_scores.update({text: 1 / (_RANK_FUSION_OFFSET + rank) for rank, text in enumerate(distinct_texts)})
    return [quotes_by_text[text] for text, _ in fused_scores.most_common()]


def _sort_by_relevance(quotes: Sequence[Quote], query: str) -> list[Quote]:
    """Sort the quotes that contain `query` as a phrase first, ignoring plurals, and then by ascending length."""
    phrase = " ".join(word.removesuffix("s") for word in re.findall(r"\w+", query.lower()))

    def compute_sort_key(quote: Quote) -> tuple[bool, int]:
        has_phrase = phrase in quote.text.lower().replace("s ", " ")
        return not has_phrase, max(len(quote.text), _SHORT_SENTENCE_CHARS)

    return sorted(quotes, key=compute_sort_key)


def _search_semantic(knowledge_base: KnowledgeBase, search: QuoteSearch, query: str) -> list[Quote]:
    """Return the nearest neighbours of `query` by exhaustive search, which is affordable only within `search.area`."""
    if not search.area:
        return []
    area_embeddings = [
        knowledge_base.get_cached(_load_embeddings, area) for area in knowledge_base.expand_place(search.area)
    ]
    if not any(len(passage_ids) for passage_ids, _ in area_embeddings):
        return []
    if not (encoder := find_sentence_encoder()):
        return []
    passage_ids, vectors = map(np.concatenate, zip(*area_embeddings, strict=True))
    similarities = vectors @ encoder.encode([query])[0] / VECTOR_SCALE
    nearest_indices = (-similarities).argsort(kind="stable")[:_MAX_SEMANTIC_RESULTS]
    relevant_indices = nearest_indices[similarities[nearest_indices] >= _MIN_COSINE_SIMILARITY]
    return load_passage_quotes(knowledge_base.store, search, passage_ids[relevant_indices].tolist())


def _load_embeddings(knowledge_base: KnowledgeBase, area: str) -> tuple[np.ndarray, np.ndarray]:
    """Load the passage ids and vectors of `area`, with the signature that `KnowledgeBase.get_cached` requires."""
    return load_area_vectors(knowledge_base.store, area)


def _deduplicate_quotes(quotes: Iterable[Quote]) -> list[Quote]:
    """Keep the first quote of each document, and the first with each text."""
    seen_texts: set[str] = set()
    first_by_document: dict[str, Quote] = {}
    for quote in quotes:
        if quote.text not in seen_texts:
            first_by_document.setdefault(quote.document_id, quote)
            seen_texts.add(quote.text)
    return list(first_by_document.values())
