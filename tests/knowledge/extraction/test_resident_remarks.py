import json
from collections import Counter
from pathlib import Path

import pytest

from purlieu_knowledge.extraction.analysis import analyse_text
from purlieu_knowledge.extraction.prefilter import is_assertion

# Model-written and model-labelled. No model is trained on these sentences.
RESIDENT_SENTENCES_PATH = Path(__file__).with_name("resident_sentences.jsonl")
BELOW_THRESHOLD = pytest.mark.xfail(reason="The bundled model's probability is below its threshold", strict=True)


def get_aspect_polarities(opinions):
    return {(opinion["aspect"], opinion["polarity"]) for opinion in opinions}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Too noisy", {("quiet", "negative")}),
        ("Not safe at night", {("safety", "negative")}),
        pytest.param("Expensive", {("price", "negative")}, marks=BELOW_THRESHOLD),
        ("Great transport links", {("transit-location", "positive")}),
        ("I don't feel safe", {("safety", "negative")}),
        ("Very quiet", {("quiet", "positive")}),
        ("Lovely parks", {("green-nature", "positive")}),
        ("Rent is too high", {("price", "negative")}),
        ("Lots of crime", {("safety", "negative")}),
        ("Good pubs and restaurants", {("nightlife", "positive"), ("dining", "positive")}),
        ("Feels unsafe after dark", {("safety", "negative")}),
        ("Friendly and safe", {("general", "positive"), ("safety", "positive")}),
        ("Trains are often cancelled", {("transit-location", "negative")}),
        ("Maple Road is frightening after dark", {("safety", "negative")}),
        pytest.param("Alexandra Rec is a beautiful green space", {("green-nature", "positive")}, marks=BELOW_THRESHOLD),
        pytest.param("I wish there were more buses", {("transit-location", "negative")}, marks=BELOW_THRESHOLD),
        ("Planes roaring over at 5am, who agreed to that?", {("quiet", "negative")}),
        ("The boiler is noisy", set()),
        ("My landlord never does repairs", set()),
        ("No comment", set()),
    ],
)
def test_extract_opinions_assigns_resident_remark_to_geotag(extract_opinions, text, expected):
    assert extract_opinions(text, area="Penge") == {("Penge", *opinion) for opinion in expected}


@pytest.mark.parametrize("text", ["Too noisy", "Extremely quiet", "Far too expensive", "Clean and very friendly"])
def test_extract_opinions_ignores_bare_remark_in_guest_review(extract_opinions, text):
    assert extract_opinions(text, area="Penge", author_role="visitor") == set()


def test_extract_opinions_keeps_remark_on_street_in_guest_review(extract_opinions):
    opinions = extract_opinions("The street outside was very noisy.", area="Penge", author_role="visitor")
    assert opinions == {("Penge", "quiet", "negative")}


def test_extract_opinions_keeps_every_remark_in_long_resident_answer(extract_opinions):
    opinions = extract_opinions("Too noisy. Rent is too high. Lots of crime. Lovely parks.", area="Penge")
    assert {aspect for _, aspect, _ in opinions} == {"quiet", "price", "safety", "green-nature"}


@pytest.mark.parametrize(
    "text",
    ["We're moving to Penge, who knows a safe street?", "Penge or Bow, which is safer?", "I wish to rent in Penge"],
)
def test_is_assertion_rejects_genuine_question_or_wish(text):
    assert not is_assertion(text)


def test_analyse_text_finds_complaints_and_praise_in_resident_sentences(extractor):
    expected_counts, correct_counts = Counter(), Counter()
    error_count = 0
    for record in map(json.loads, RESIDENT_SENTENCES_PATH.read_text("utf-8").splitlines()):
        actual = get_aspect_polarities(analyse_text(extractor, record["text"], record["area"])["opinions"])
        expected = get_aspect_polarities(record["opinions"])
        expected_counts.update(polarity for _, polarity in expected)
        correct_counts.update(polarity for _, polarity in expected & actual)
        error_count += len(actual - expected - get_aspect_polarities(record["optional"]))
    assert correct_counts.total() / (correct_counts.total() + error_count) >= 0.9
    assert correct_counts["negative"] / expected_counts["negative"] >= 0.75
    assert correct_counts["positive"] / expected_counts["positive"] >= 0.8
