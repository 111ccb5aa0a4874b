import numpy as np
import pytest

from purlieu_tools.replication.sentiment_data import OTHER_PLACE_TOKEN, TARGET_TOKEN
from purlieu_tools.replication.word_vectors import DIMENSIONS, count_cooccurrences, embed_tokens, learn_vectors

SENTENCES = [
    "the pub serves beer",
    "the bar serves beer",
    "a park has trees",
    "a garden has trees",
    f"{TARGET_TOKEN} has",
]


@pytest.fixture(scope="module")
def vectors():
    return learn_vectors([sentence.split() for sentence in [*SENTENCES * 3, "the rare pub"]])


def test_count_cooccurrences_weights_by_distance_within_each_text():
    counts = count_cooccurrences([["a", "b", "unknown", "c"], ["a"], []], {"a": 0, "b": 1, "c": 2})
    assert counts.toarray() == pytest.approx(np.array([[0, 1, 0.8], [1, 0, 1], [0.8, 1, 0]]))


def test_learn_vectors_gives_similar_vectors_to_words_with_similar_contexts(vectors):
    pub, bar, park, garden = embed_tokens(vectors, ["pub", "bar", "park", "garden"])
    assert min(pub @ bar, park @ garden) > 0.9
    assert pub @ park < 0.5


def test_learn_vectors_reserves_a_dimension_for_each_place_marker(vectors):
    assert np.array_equal(embed_tokens(vectors, [TARGET_TOKEN, OTHER_PLACE_TOKEN]), np.eye(DIMENSIONS + 2)[-2:])
    assert not embed_tokens(vectors, ["pub", "has"])[:, -2:].any()


@pytest.mark.parametrize("tokens", [["rare"], ["unseen"], []])
def test_embed_tokens_returns_one_zero_row_without_a_known_word(vectors, tokens):
    assert np.array_equal(embed_tokens(vectors, tokens), np.zeros((1, DIMENSIONS + 2)))
