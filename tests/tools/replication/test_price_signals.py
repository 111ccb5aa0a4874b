import math

import pytest

from purlieu_tools.replication.price_signals import SeedWords, compute_word_orientations, detect_emoticon_sentiment


def test_compute_word_orientations_applies_so_pmi_within_ten_words():
    texts = ["bullish on oil", "oil looks bullish", "bullish gas", "bearish gas", "bearish" + " so" * 10 + " oil"]
    orientations = compute_word_orientations(texts, SeedWords(bullish={"bullish"}, bearish={"bearish"}))
    assert orientations["oil"] == pytest.approx(math.log2((3 * 3) / (1 * 4)))
    assert orientations["gas"] == pytest.approx(math.log2((2 * 3) / (2 * 4)))
    assert "so" not in orientations


@pytest.mark.parametrize(("text", "expected"), [("up :)", 1), ("down :-(", -1), ("up :) down :(", 0), ("flat", 0)])
def test_detect_emoticon_sentiment_returns_sign(text, expected):
    assert detect_emoticon_sentiment(text) == expected
