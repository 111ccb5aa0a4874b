import pytest
from typer.testing import CliRunner

from purlieu_knowledge.extraction.analysis import analyse_text
from purlieu_knowledge.extraction.pipeline import OpinionExtractor
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.workspace import Workspace
from purlieu_models.sentiment.model import sentiment_model
from purlieu_tools.annotation.brat import write_brat_directory
from purlieu_tools.annotation.commands import app
from purlieu_tools.training import fine_tuning
from purlieu_tools.training.examples import parse_masked_text
from purlieu_tools.training.fine_tuning import TooFewExamplesError, fine_tune_and_evaluate


def test_fine_tune_command_writes_model_that_extracts_new_slang(tmp_path, monkeypatch, request):
    labels_directory, model_directory = tmp_path / "labels", tmp_path / "model"
    passages = [
        parse_masked_text(f"LOCATION1 is {modifier}snarby{suffix}")
        for modifier in ("", "so ", "very ", "a bit ", "quite ", "really ")
        for suffix in ("", " now", " at night", " lately", " too")
    ]
    write_brat_directory(labels_directory, passages)
    for path in labels_directory.glob("*.ann"):
        path.write_text(path.read_text() + "A1\tprice T2 negative\n")
    extractor = OpinionExtractor(City.open(Workspace(tmp_path, "marlowick")))

    def extract_opinions():
        sentiment_model.cache_clear()
        opinions = analyse_text(extractor, "Dunnerby is pretty snarby.")["opinions"]
        return [(opinion["aspect"], opinion["polarity"]) for opinion in opinions]

    request.addfinalizer(sentiment_model.cache_clear)
    assert ("price", "negative") not in extract_opinions()

    monkeypatch.setattr(fine_tuning, "REPLAY_EXAMPLE_COUNT", 16)
    arguments = ["fine-tune", str(labels_directory), "--out", str(model_directory), "--epochs", "16"]
    assert "6 held-out" in CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    monkeypatch.setenv("PURLIEU_SENTIMENT_MODEL", str(model_directory))
    assert extract_opinions() == [("price", "negative")]


def test_fine_tune_and_evaluate_rejects_too_few_examples(tmp_path):
    with pytest.raises(TooFewExamplesError):
        fine_tune_and_evaluate([], tmp_path, epoch_count=1)
