import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.text import (
    KeywordMatcher,
    PhraseMatcher,
    is_negated,
    lemmatize_text,
    mentions_night,
    strip_html,
    tokenize_lowercase,
)

GREENERY_MATCHER = KeywordMatcher(["trees", "park", "open space"], ["concrete"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Quiet.<br /><br><b>Shops</b> &amp; bars<br /", "Quiet.\n\nShops & bars"),
        ('<a href="x">It&#39;s</a> &amp;pound;5', "It's £5"),
        ("shops&centre; a <b and c> d &lt;b&gt;  e", "shops&centre; a <b and c> d <b>  e"),
        ("cut \ud83d\0", "cut"),
    ],
)
def test_strip_html_changes_only_markup_and_invalid_characters(text, expected):
    assert strip_html(text) == expected


def test_tokenize_lowercase_folds_apostrophes_and_drops_digits():
    assert tokenize_lowercase("It’s 2 CAFÉS, isn't it?") == ["it's", "cafés", "isn't", "it"]


def test_lemmatize_text_removes_plurals_and_urls():
    text = "The children's buses, churches & bakeries: http://x.test/a glass"
    assert lemmatize_text(text) == ["the", "child", "bus", "church", "bakery", "glass"]


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("no parks", True),
        ("there isn't one very big park", True),
        ("not one of the many parks", False),
        ("parks", False),
    ],
)
def test_is_negated_checks_four_preceding_words(clause, expected):
    words = clause.split()
    assert is_negated(words, len(words) - 1) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Safe After Dark", True), ("loud at 2am", True), ("busy at 9am", False), ("a two night stay", False)],
)
def test_mentions_night_matches_times_of_day_only(text, expected):
    assert mentions_night(text) is expected


def test_phrase_matcher_returns_leftmost_longest_matches():
    matcher = PhraseMatcher(
        {("high",): "short", ("high", "street"): "long", ("street", "market"): "overlapping", (): ""}
    )
    tokens = ["high", "street", "market", "is", "high"]
    assert list(matcher.find_matches(tokens)) == [(0, 2, "long"), (4, 5, "short")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tall TREES and open spaces.", 2),
        ("There are no trees, just concrete.", -2),
        ("It isn't all concrete.", 1),
        ("Not far from a park.", 1),
        ("A few blocks from Elm Park.", 1),
        ("She couldn't park anywhere.", 0),
        ("No shortage of parks.", 1),
        ("Parking is easy and you can park on Park Lane.", 0),
    ],
)
def test_score_polarity_handles_negation_and_other_word_senses(text, expected):
    assert GREENERY_MATCHER.score_polarity(text) == expected


@given(st.lists(st.sampled_from(["park", "Trees", "no", "open", "space", ",", "'s", "é", "-", "\n", " "])).map("".join))
def test_may_match_has_no_false_negatives(text):
    assert GREENERY_MATCHER.may_match(text) or not list(GREENERY_MATCHER.find_keywords(text))


def test_shared_text_modules_import_without_spacy_or_models():
    program = (
        "import sys, purlieu_knowledge.text, purlieu_knowledge.protected_groups, purlieu_knowledge.extraction.patterns;"
        "print(sorted({'spacy', 'onnxruntime', 'numpy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
