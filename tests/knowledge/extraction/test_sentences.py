import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.extraction.sentences import MAX_SENTENCE_CHARS


@pytest.mark.parametrize(
    "expected",
    [
        ["Handy spot.", "Shame about the drains!", "would go again"],
        ["We were off Old St. and 2.5 miles from St. Mary's.", "Fine by us."],
        ["It sits on Mare St.", "The buses never stop."],
        ["A pub on the corner (bliss!) and a park... what more is there"],
        ["Booked on example.com for approx. £40."],
    ],
)
@pytest.mark.parametrize("separator", ["", " ", "\n\n"])
def test_split_sentences_finds_boundaries_with_any_separator(link_sentences, expected, separator):
    assert [sentence.text for sentence in link_sentences(separator.join(expected))] == expected


def test_split_sentences_splits_at_blank_line_but_not_at_line_wrap(link_sentences):
    sentences = link_sentences("leafy and calm\n\nnobody would call it\nrough")
    assert [sentence.text for sentence in sentences] == ["leafy and calm", "nobody would call it\nrough"]


def test_split_sentences_skips_block_quotes(link_sentences):
    assert [sentence.text for sentence in link_sentences("> Penge is grim\n\nRubbish, it is lovely.")] == [
        "Rubbish, it is lovely."
    ]


def test_split_sentences_splits_long_sentence_at_clause_separator(link_sentences):
    first, second = "the room was fine and " * 10 + "so on", "the street was calm and " * 10 + "so forth"
    assert [sentence.text for sentence in link_sentences(f"{first}... {second}")] == [first, second]


@given(st.lists(st.sampled_from([*"a.!? \n\t>é😀\ud83d", "St. ", "The ", "Bow ", "word " * 70, "x" * 330]) | st.text()))
def test_split_sentences_returns_ordered_bounded_verbatim_spans(link_sentences, fragments):
    text = "".join(fragments)
    previous_end = 0
    for sentence in link_sentences(text):
        assert sentence.start >= previous_end
        previous_end = sentence.start + len(sentence.text)
        assert text[sentence.start : previous_end].split() == sentence.text.split()
        assert sentence.text == sentence.text.strip()
        assert len(sentence.text) <= MAX_SENTENCE_CHARS


def test_split_sentences_retains_no_vocabulary_between_batches(link_sentences):
    link_sentences("Warm up.")
    tracemalloc.start()
    for batch in range(20):
        link_sentences(" ".join(f"word{batch}x{number}." for number in range(500)))
    retained_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert retained_bytes < 200_000
