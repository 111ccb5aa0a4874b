import pytest

from purlieu_knowledge.build.versions import compute_extraction_version, compute_source_version
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.catalog import load_sources
from purlieu_knowledge.workspace import Workspace

SOURCES_YAML = """sources:
  defaults: {files: [posts.csv]}
  configured:
    title: The Bugle
    files: [remote/a.csv, posts.csv]
    news: true
    documents: 40
    hints: {columns: {text: body}, voice: host, area: Ashby, date: 2020-08-24, day_first: true, subreddits: [london]}
    periods:
      - {from: 2021-08-01, to: 2021-12-31, voice: visitor}
      - {from: 2022-08-01, to: 2022-08-31, skip: off topic}
"""


def test_compute_source_version_matches_stored_format(tmp_path, write_file):
    write_file("cities/fixed/places.csv", "name,latitude,longitude\nAshby,10.0,20.0\n")
    write_file("cities/fixed/posts.csv", "text\nAshby is safe.\n")
    write_file("cities/fixed/pins.yml", "remote/a.csv: {url: 'https://data.example/a.csv', sha256: abc123}\n")
    write_file("cities/fixed/sources.yml", SOURCES_YAML)
    city = City.open(Workspace(tmp_path, "fixed"))
    # Release 7f3f184 computed these values. With different ones, every existing store would reload its sources.
    assert {name: compute_source_version(city, source) for name, source in load_sources(city).items()} == {
        "defaults": "fe428fbcf9bda5acdb4df051215ae4c2ac94ded7d4a5496adb45f4f8a1f52303",
        "configured": "ea1d51b17ec3afb0fafd19b107238ff5d3735533db51170835ddf6698f1b85b6",
    }


def test_compute_extraction_version_changes_with_model(town, write_file, monkeypatch):
    bundled_version = compute_extraction_version(City.open(town))
    monkeypatch.setenv("PURLIEU_SENTIMENT_MODEL", str(write_file("tuned/model.onnx", "other weights").parent))
    assert compute_extraction_version(City.open(town)) != bundled_version


def test_compute_extraction_version_rejects_missing_model(town, tmp_path, monkeypatch):
    monkeypatch.setenv("PURLIEU_SENTIMENT_MODEL", str(tmp_path / "missing"))
    with pytest.raises(PurlieuError, match="PURLIEU_SENTIMENT_MODEL"):
        compute_extraction_version(City.open(town))
