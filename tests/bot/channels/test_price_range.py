import pytest

from purlieu.channels.price_range import draw_price_range
from purlieu.channels.terminal import render_answer
from purlieu_knowledge.values.answers import Answer, ListingCheck


@pytest.mark.parametrize(
    ("asking", "expected_index"), [(100, 0), (1399, 7), (1400, 8), (1600, 12), (1800, 15), (1801, 16), (9000, 23)]
)
def test_draw_price_range_places_marker(asking, expected_index):
    assert draw_price_range(ListingCheck(asking, 1400, 1600, 1800)).index("●") == expected_index


def test_draw_price_range_accepts_equal_quartiles():
    assert draw_price_range(ListingCheck(900, 900, 900, 900)).index("●") == 8


def test_render_answer_draws_price_range_below_headline():
    answer = Answer("listing", "High.", footnotes=("A source.",), listing=ListingCheck(1900, 1400, 1600, 1800))
    lines = render_answer(answer).splitlines()
    assert (lines[0], lines[1][:24], lines[-1]) == ("High.", "────────━━━━━━━━──●─────", "A source.")
