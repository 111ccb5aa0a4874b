import csv
import datetime
import itertools

import pytest
import yaml

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.builder import load_current_profiles, refresh_profiles
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.opinions import OpinionRecord
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

CURRENT_YEAR = datetime.date.today().year
AUTHOR_ROLES = ("resident", "guide", "visitor", "host")


def write_csv(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture
def make_city(tmp_path):
    """Return a factory for a city of areas A0, A1, ... on a 1 km grid, with each row of three in borough B0, B1, ...

    `aspects` is the text of the user's aspects.yml. Other keyword arguments give an indicator's value in each area.
    """

    def write_city(area_count=12, aspects=None, **indicator_values):
        directory = tmp_path / "cities" / "town"
        directory.mkdir(parents=True, exist_ok=True)
        (directory / "city.yml").write_text("name: Town")
        areas = [
            (f"A{index}", "area", 10 + index // 3 / 111, 10 + index % 3 / 111, f"B{index // 3}")
            for index in range(area_count)
        ]
        boroughs = [(f"B{index}", "borough", 10 + index / 111, 10, "") for index in range((area_count + 2) // 3)]
        write_csv(directory / "places.csv", [("name", "kind", "latitude", "longitude", "borough"), *areas, *boroughs])
        if indicator_values:
            rows = zip((name for name, *_ in areas), *indicator_values.values(), strict=True)
            write_csv(directory / "figures.csv", [("place", *indicator_values), *rows])
        indicators = {
            indicator_id: {"name": f"the {indicator_id}", "unit": "units", "period": "2025", "source": "Test"}
            for indicator_id in indicator_values
        }
        (directory / "measures.yml").write_text(yaml.dump(indicators))
        if aspects is not None:
            (tmp_path / "aspects.yml").write_text(aspects)
        return City(directory, tmp_path / "aspects.yml")

    return write_city


@pytest.fixture
def make_opinions():
    """Return a factory for `positive` and `negative` opinions, each from a new author. Each role has one source."""
    author_ids = itertools.count()

    def build_records(area, aspect, positive=0, negative=0, role="resident", years_ago=0, text="It is so."):
        return [
            OpinionRecord(
                area=area,
                aspect=aspect,
                is_positive=is_positive,
                confidence=0.9,
                author=f"author{next(author_ids)}",
                source=role,
                author_role=role,
                year=CURRENT_YEAR - years_ago,
                text=text,
            )
            for is_positive in [True] * positive + [False] * negative
        ]

    return build_records


@pytest.fixture
def store(tmp_path):
    store = Store.open(Workspace(tmp_path, "town"))
    with store.begin_write() as connection:
        connection.execute(schema.sources.insert(), [{"name": role, "title": role} for role in AUTHOR_ROLES])
    return store


@pytest.fixture
def row_ids():
    return itertools.count(1)


def build_row(row_id, area, text, *, author, role, date):
    """Return one dictionary with the columns of a document, its only sentence, and that sentence's mention."""
    document = {"id": row_id, "source": role, "key": str(row_id), "fingerprint": row_id, "text": text}
    authorship = {"author": author, "voice": role, "date": date}
    sentence = {"document": row_id, "start": 0, "quotable": True}
    return document | authorship | sentence | {"sentence": row_id, "area": area, "named": True}


@pytest.fixture
def add_post(store, row_ids):
    """Return a function that stores a one-sentence post by a new resident, and returns its id."""

    def insert_post(area, text, **polarity_by_aspect):
        row_id = next(row_ids)
        row = build_row(row_id, area, text, author=str(row_id), role="resident", date=datetime.date.today())
        with store.begin_write() as connection:
            for table in (schema.documents, schema.sentences, schema.mentions):
                connection.execute(table.insert(), [row])
            for aspect, polarity in polarity_by_aspect.items():
                opinion_row = row | {"aspect": aspect, "polarity": polarity, "confidence": 0.9}
                connection.execute(schema.opinions.insert(), [opinion_row])
        return row_id

    return insert_post


@pytest.fixture
def compute_profiles(store, row_ids):
    """Return a function that replaces the store's text with `opinions`, refreshes the profiles and loads them."""

    def refresh_from_opinions(city, opinions=()):
        rows = []
        for opinion in opinions:
            date = datetime.date(opinion.year, 1, 1)
            row = build_row(
                next(row_ids), opinion.area, opinion.text, author=opinion.author, role=opinion.author_role, date=date
            )
            polarity = "positive" if opinion.is_positive else "negative"
            rows.append(row | {"aspect": opinion.aspect, "polarity": polarity, "confidence": opinion.confidence})
        with store.begin_write() as connection:
            connection.execute(schema.documents.delete())
            if rows:
                for table in (schema.documents, schema.sentences, schema.mentions, schema.opinions):
                    connection.execute(table.insert(), rows)
        refresh_profiles(city, store)
        return load_current_profiles(city, store)

    return refresh_from_opinions


@pytest.fixture
def compute_verdict(compute_profiles):
    """Return a function like `compute_profiles` that returns one area's verdict on one aspect."""
    return lambda city, opinions, area, aspect: compute_profiles(city, opinions)[area].verdicts[aspect]
