import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_models.sentiment.calibration import Calibration, save_calibrations
from purlieu_models.sentiment.labels import ASPECTS, CONVENTIONS, Passage
from purlieu_models.sentiment.model import (
    BUNDLED_MODEL_DIRECTORY,
    CALIBRATION_FILENAME,
    SentimentModel,
    sentiment_model,
)

NAMES = ("Ashby", "Brill", "Corve")


def build_passage(text, names=NAMES):
    places = (tuple(match.span() for match in re.finditer(name, text)) for name in names)
    return Passage(text, tuple(filter(None, places)))


def extract_opinions(text):
    model = sentiment_model()
    [scores] = model.score([build_passage(text)])
    rows = zip(["here", *(name for name in NAMES if name in text)], scores, strict=True)
    return {(name, finding.aspect, finding.polarity) for name, row in rows for finding in model.findings(row)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ashby really isn't safe after dark.", {("Ashby", "safety", "negative")}),
        ("ASHBY? No, but Brill IS VERY EXPENSIVE", {("Brill", "price", "negative")}),
        ("Ashby is a lot cheaper than Brill.", {("Ashby", "price", "positive")}),
        ("The restaurants in Ashby are awful.", {("Ashby", "dining", "negative")}),
        ("Ashby has excellent primary schools.", {("Ashby", "schools", "positive")}),
        ("The street was very noisy at night.", {("here", "quiet", "negative")}),
        (
            "Ashby has great pubs, Brill is dangerous, and Corve costs a fortune.",
            {("Ashby", "nightlife", "positive"), ("Brill", "safety", "negative"), ("Corve", "price", "negative")},
        ),
        ("Is Ashby a safe place to walk around?", set()),
        ("I'm after somewhere cheap and quiet, perhaps Ashby.", set()),
        ("Our room in Ashby was cheap and had a safe.", set()),
    ],
)
def test_findings_assigns_opinions_to_each_place(text, expected):
    assert extract_opinions(text) == expected


def test_score_is_independent_of_place_name():
    names = ("Paradise Gardens", "Murder Mile")
    first, second = sentiment_model().score([build_passage(f"I rent in {name} now", [name]) for name in names])
    assert np.array_equal(first, second)


def test_score_is_independent_of_batch():
    words = ("safe", "rough", "cheap", "green", "dull", "posh", "loud", "nice")
    passages = [build_passage(f"Ashby is {first} but Brill is {second}") for first in words for second in words] + [
        Passage("Great location")
    ]
    batch_scores = sentiment_model().score(passages)
    for passage, scores in zip(passages, batch_scores, strict=True):
        np.testing.assert_allclose(sentiment_model().score([passage])[0], scores, atol=1e-5)


@given(st.text(max_size=40), st.lists(st.tuples(st.integers(0, 40), st.integers(1, 9)), max_size=4))
def test_score_returns_probabilities_for_any_text_and_spans(text, mentions):
    places = tuple(((start, start + length),) for start, length in mentions)
    [scores] = sentiment_model().score([Passage(text, places)])
    assert scores.shape == (1 + len(places), len(ASPECTS), 3)
    np.testing.assert_allclose(scores.sum(axis=2), 1)


def test_score_ignores_unpaired_surrogate():
    assert extract_opinions("Ashby is very safe \ud83d") == {("Ashby", "safety", "positive")}


def test_findings_omits_place_beyond_max_tokens():
    opinions = extract_opinions("Ashby is very dangerous. " + "We walked on and on. " * 60 + "Brill is lovely.")
    assert "Brill" not in {name for name, _, _ in opinions}


def test_score_returns_empty_list_for_no_passages():
    assert sentiment_model().score([]) == []


def test_compute_probabilities_applies_bias_and_temperature():
    probabilities = Calibration(temperature=2, none_bias=np.log(4)).compute_probabilities(np.log([16.0, 25.0, 9.0]))
    np.testing.assert_allclose(probabilities, [0.2, 0.5, 0.3])


def test_sentiment_model_loads_directory_from_environment_without_torch(tmp_path, monkeypatch):
    shutil.copytree(BUNDLED_MODEL_DIRECTORY, tmp_path, dirs_exist_ok=True)
    save_calibrations(tmp_path / CALIBRATION_FILENAME, dict.fromkeys(CONVENTIONS, Calibration(temperature=1e9)))
    monkeypatch.setenv("PURLIEU_SENTIMENT_MODEL", str(tmp_path))
    program = (
        "import sys; from purlieu_models.sentiment.model import Passage, sentiment_model;"
        "print(sentiment_model().score([Passage('Great location')])[0].max().round(3), 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["0.333", "False"]


def test_sentiment_model_raises_when_model_file_is_missing(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"model\.onnx.*PURLIEU_SENTIMENT_MODEL"):
        SentimentModel(tmp_path)
