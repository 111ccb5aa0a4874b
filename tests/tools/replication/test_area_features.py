import numpy as np
import pytest
from scipy.stats import pearsonr

from purlieu_tools.replication.area_features import (
    TermFeatures,
    compute_rbf_features,
    count_terms,
    extract_context_window,
    find_correlated_terms,
    weight_terms,
)


def test_extract_context_window_includes_two_sentences_on_each_side():
    text = "One. Two.Three! Here it is. Four?\nFive. Six."
    assert extract_context_window(text, 16, 27) == "Two. Three! Here it is. Four? Five."


def test_count_terms_drops_stop_words_and_rare_terms():
    corpus = count_terms([["The canal boats"] * 5, ["a heron"]], include_bigrams=True)
    assert list(corpus.terms) == ["boat", "canal", "canal boat"]


@pytest.mark.parametrize(
    ("weighting", "expected"), [("binary", 1), ("tf-idf", 2 / 6 * np.log(5 / 3)), ("pmi", np.log(2 / (2 * 5 / 8)))]
)
def test_weight_terms_matches_definition(weighting, expected):
    corpus = count_terms([["pub pub park"] * 2, ["pub park"], ["pub park park"], ["pub"] * 4])
    features = weight_terms(corpus, weighting, train_rows=np.arange(4))
    assert list(features.terms) == ["pub", "park"]
    assert features.values[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize("weighting", ["binary", "tf-idf", "pmi"])
def test_weight_terms_is_independent_of_held_out_text(weighting):
    train_texts = [["pub pub park"] * 2, ["pub park"], ["pub park park"]]
    first, second = (
        weight_terms(count_terms([*train_texts, [held_out_text] * 9]), weighting, train_rows=np.arange(3))
        for held_out_text in ("pub", "zoo")
    )
    assert list(first.terms) == list(second.terms)
    assert np.array_equal(first.values[:3], second.values[:3])


def test_compute_rbf_features_decays_with_distance():
    assert compute_rbf_features(np.array([0.0, 2.0])) == pytest.approx([1, np.exp(-1)])


def test_find_correlated_terms_applies_bonferroni_correction():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(80, 2000))
    target = values[:, 7] + rng.normal(size=80)
    terms = find_correlated_terms(TermFeatures(np.arange(2000), values), target, max_p_value=0.001)
    assert terms == [(7, pytest.approx(pearsonr(values[:, 7], target)[0]))]
