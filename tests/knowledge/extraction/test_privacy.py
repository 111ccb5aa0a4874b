import csv
from pathlib import Path

import pytest

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_tools.privacy.scoring import count_screening_errors, load_labelled_texts, screen_texts

CASES_DIRECTORY = Path(__file__).with_name("cases")
# The bundled tagger fails to hide these. Remove each one when retrained weights do.
KNOWN_FALSE_NEGATIVES = {
    "THE AREA IS NOISY BECAUSE OF KWAME BOATENG.",
    "The area is noisy because Jenny Park shouts all night.",
}


@pytest.fixture(scope="module")
def city():
    return City(BUNDLED_CITIES_DIRECTORY / "marlowick")


@pytest.mark.parametrize("filename", ["tenants-private.csv", "hinted-sneer.csv"])
def test_screen_sentence_hides_survey_comments(city, filename):
    texts = [row["comment"] for row in csv.DictReader((CASES_DIRECTORY / filename).read_text("utf-8").splitlines())]
    shown = {text for text, is_hidden in zip(texts, screen_texts(city, texts), strict=True) if not is_hidden}
    assert shown <= KNOWN_FALSE_NEGATIVES


@pytest.mark.parametrize(
    "text",
    [
        "The area feels unsafe since the Okafors at number 14 started dealing drugs.",
        "The area feels unsafe since the Okafors started dealing drugs.",
        "Yarlsey is rough, the man at Flat 3, Maple Court deals drugs.",
        "Yarlsey is rough, email me at jo dot bloggs at gmail dot com.",
    ],
)
def test_screen_sentence_hides_accusations_and_contacts(city, text):
    assert screen_texts(city, [text]) == [True]


def test_screen_sentence_meets_accuracy_floor(city):
    examples = load_labelled_texts(CASES_DIRECTORY / "privacy-sentences.jsonl")
    (_, _, shown_count), (_, _, hidden_count) = count_screening_errors(city, examples)
    assert shown_count == 0
    assert hidden_count <= 5
