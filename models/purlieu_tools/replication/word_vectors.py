"""Learn word vectors from the bundled cities' text, because the thesis's corpus isn't public."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import list_source_names, load_documents
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.replication.sentiment_data import OTHER_PLACE_TOKEN, TARGET_TOKEN, Tokens, tokenize_text
from purlieu_tools.training.documents import CITY_KEYS

DIMENSIONS = 100
VECTOR_SIZE = DIMENSIONS + 2
_WINDOW_SIZE = 5
_MIN_COUNT = 3
_CONTEXT_SMOOTHING = 0.75

type WordVectors = Mapping[str, np.ndarray]


def iter_city_texts(workspace: Workspace) -> Iterator[Tokens]:
    """Yield the tokens of every document of the bundled cities."""
    for city_key in CITY_KEYS:
        city_workspace = replace(workspace, city=city_key)
        city = City.open(city_workspace)
        for source in list_source_names(city):
            yield from (tokenize_text(document.text) for document in load_documents(city_workspace, city, source))


def learn_vectors(texts: Sequence[Tokens]) -> WordVectors:
    """Factorise the PPMI matrix by truncated SVD, and add one dimension for each place token (section 6.5)."""
    frequencies = Counter(chain.from_iterable(texts))
    words = [
        word
        for word, count in frequencies.items()
        if count >= _MIN_COUNT and word not in (TARGET_TOKEN, OTHER_PLACE_TOKEN)
    ]
    ppmi = compute_ppmi(count_cooccurrences(texts, {word: index for index, word in enumerate(words)}))
    left_vectors, singular_values, _ = randomized_svd(ppmi, min(DIMENSIONS, len(words)), random_state=0)
    factors = left_vectors * np.sqrt(singular_values)
    matrix = np.zeros((len(words) + 2, VECTOR_SIZE), np.float32)
    matrix[:-2, : factors.shape[1]] = normalize(factors - factors.mean(axis=0))
    matrix[-2:, -2:] = np.eye(2)
    return dict(zip([*words, TARGET_TOKEN, OTHER_PLACE_TOKEN], matrix, strict=True))


def count_cooccurrences(texts: Sequence[Tokens], vocabulary: Mapping[str, int]) -> sparse.csr_array:
    """Return symmetric counts, weighted linearly by distance, after dropping the words outside `vocabulary`."""
    encoded = [np.array([vocabulary[word] for word in text if word in vocabulary], np.int32) for text in texts]
    word_ids = np.concatenate(encoded)
    text_ids = np.repeat(np.arange(len(encoded)), [len(text) for text in encoded])
    counts = sparse.csr_array((len(vocabulary), len(vocabulary)), dtype=np.float32)
    for distance in range(1, _WINDOW_SIZE + 1):
        starts = np.flatnonzero(text_ids[:-distance] == text_ids[distance:])
        weights = np.full(len(starts), 1 - (distance - 1) / _WINDOW_SIZE, np.float32)
        counts += sparse.csr_array((weights, (word_ids[starts], word_ids[starts + distance])), shape=counts.shape)
    return counts + counts.T


def compute_ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Return positive pointwise mutual information, with context smoothing to reduce the bias to rare contexts."""
    word_totals, context_totals = counts.sum(axis=1), counts.sum(axis=0) ** _CONTEXT_SMOOTHING
    ppmi = counts.tocoo(copy=True)
    expected = word_totals[ppmi.row] * context_totals[ppmi.col] / context_totals.sum()
    ppmi.data = np.log(ppmi.data / expected).clip(0)
    ppmi.eliminate_zeros()
    return ppmi.tocsr()


def embed_tokens(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    """Return one row per token, with zeros for an unknown token. Empty `tokens` give one row of zeros."""
    zero_vector = np.zeros(VECTOR_SIZE, np.float32)
    return np.array([vectors.get(token, zero_vector) for token in tokens] or [zero_vector])
