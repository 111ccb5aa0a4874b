import datetime
from dataclasses import replace

import pytest

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseOptions
from purlieu_knowledge.sources.catalog import Source, load_sources
from purlieu_knowledge.sources.downloads import Pin
from purlieu_knowledge.tabular.errors import InvalidValueError
from purlieu_knowledge.values.indicators import Indicator

REQUIRED_KEYS = "name: rent, unit: €, period: 2025, source: City Hall"


@pytest.fixture
def open_city(town, write_file):
    def open_city(files, city_key="tinytown"):
        for name, text in files.items():
            write_file(f"home/cities/{city_key}/{name}", text)
        return City.open(replace(town, city=city_key))

    return open_city


@pytest.mark.parametrize(
    ("file_name", "text", "expected_fragments"),
    [
        ("city.yml", "- Lisbon", ["mapping"]),
        ("city.yml", "curency: €", ["curency", "currency"]),
        ("city.yml", "river: Tagus", ["river", "Tagus"]),
        ("city.yml", "river: {far_side: south, bridges: {Old: [91, 2]}}", ["river.bridges.Old", "[91, 2]"]),
        ("measures.yml", "rent_1: {name: rent, unit: €}", ["rent_1.period", "rent_1.source"]),
        ("measures.yml", f"rent_1: {{{REQUIRED_KEYS}, decimals: two}}", ["rent_1.decimals", "two", "0 to 6"]),
        ("sources.yml", "sources: {forum: {title: Forum}}", ["sources.forum.files"]),
        ("sources.yml", "sources: {forum: {files: a.csv, hints: {voice: alien}}}", ["hints.voice", "alien", "host"]),
        ("sources.yml", "sources: {forum: {files: a.csv, hints: {date: 0}}}", ["hints.date", "0"]),
        ("sources.yml", "sources: {a: {files: a, periods: [{from: 2020-01-01, to: 2021-01-01}]}}", ["periods.0"]),
        ("sources.yml", "live: lisbon", ["live", "lisbon"]),
        ("pins.yml", "a.csv: {url: example}", ["a.csv", "sha256"]),
        ("namesakes.yml", "club: Ashby", ["club", "Ashby"]),
        ("namesakes.yml", "clubs: [Ashby]", ["clubs", "outside"]),
    ],
)
def test_schema_error_names_file_key_and_value(open_city, file_name, text, expected_fragments):
    with pytest.raises(InvalidValueError) as raised:
        city = open_city({file_name: text})
        _ = city.indicators, load_sources(city), city.load_namesakes()
    assert [fragment for fragment in (file_name, *expected_fragments) if fragment not in str(raised.value)] == []


def test_indicator_entry_converts_every_key(open_city):
    text = f"rent_1: {{{REQUIRED_KEYS}, aspects: price, words: [rent, 1], estimate: true, decimals: 1}}"
    expected = Indicator("rent_1", "rent", "€", "2025", "City Hall", ("price",), ("rent", "1"), True, 1)
    assert open_city({"measures.yml": text}).indicators == {"rent_1": expected}


def test_source_entry_converts_every_key(open_city):
    text = """
sources:
  forum:
    title: Lisbon Forum
    news: true
    documents: 5
    files: forum.csv
    hints: {voice: host, day_first: true, columns: {text: body}, area: Ashby, date: 2020-08-24, subreddits: [lisbon]}
    periods: [{from: 2020-01-01, to: 2020-01-01, skip: spam}]
"""
    city = open_city({"sources.yml": text, "pins.yml": "forum.csv: {url: example, sha256: abc}"})
    options = ParseOptions({"text": "body"}, "host", "Ashby", datetime.date(2020, 8, 24), True, ["lisbon"])
    periods = [{"from": datetime.date(2020, 1, 1), "to": datetime.date(2020, 1, 1), "skip": "spam"}]
    pins = [Pin("forum.csv", "example", "abc")]
    assert load_sources(city) == {"forum": Source("forum", "Lisbon Forum", pins, "table", True, 5, options, periods)}


def test_load_file_merges_user_file_over_bundled_file(open_city):
    bundled_city = open_city({}, "london")
    bundled_keywords, bundled_files = (
        bundled_city.indicators["crime_adjusted"].keywords,
        load_sources(bundled_city)["opinrank"].files,
    )
    files = {
        "city.yml": "aliases: The Smoke, Town",
        "measures.yml": f"crime_adjusted: {{{REQUIRED_KEYS}}}",
        "sources.yml": "sources: {opinrank: {title: Hotels}}",
        "namesakes.yml": "government: [Whitehall]",
    }
    city = open_city(files, "london")
    indicator, source = city.indicators["crime_adjusted"], load_sources(city)["opinrank"]
    assert city.aliases == (*bundled_city.aliases, "The Smoke", "Town")
    assert (indicator.source, indicator.is_estimate, indicator.keywords) == (
        "City Hall",
        True,
        (*bundled_keywords, "rent"),
    )
    assert (source.title, source.files) == ("Hotels", bundled_files)
    assert city.load_namesakes()["government"] == ("Westminster", "Whitehall")
