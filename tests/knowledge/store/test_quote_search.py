import datetime
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.quotes.indexing import update_full_text_index
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.quote_search import QuoteSearch, search_by_words
from purlieu_knowledge.store.search_index import get_last_sentence_id
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace

SENTENCES = [
    "Two parks and a café.",
    "Parking is hard.",
    "The park is near the libraries.",
    "Buses are rare.",
    "Well-kept pubs/bars.Safe <ish>, at 3.5 miles_away",
    "ΠΛΆΚΑ and Ørestad aren't in N16",
]


class Corpus:
    """A store whose sentences are inserted and indexed directly, without extraction."""

    def __init__(self, home, database_url):
        workspace = Workspace(home, "marlowick", database_url=database_url)
        self.city = City.open(workspace)
        self.store = Store.open(workspace)
        self._ids = count(1)
        with self.store.begin_write() as connection:
            connection.execute(schema.sources.insert().values(name="s", title="S"))

    def add_sentences(self, texts, area="Quillgate", author_role="visitor", year=2010, **polarities_by_aspect):
        # Each row has the columns of all four tables, and each insert ignores those of the other tables.
        rows = [
            {
                "id": row_id,
                "document": row_id,
                "sentence": row_id,
                "key": str(row_id),
                "text": text,
                "source": "s",
                "author": "",
                "voice": author_role,
                "date": datetime.date(year, 6, 1),
                "fingerprint": 0,
                "start": 0,
                "quotable": True,
                "area": area,
                "named": False,
                "confidence": 1,
            }
            for text, row_id in zip(texts, self._ids, strict=False)
        ]
        with self.store.begin_write() as connection:
            for table in (schema.documents, schema.sentences, schema.mentions):
                connection.execute(table.insert(), rows)
            for aspect, polarity in polarities_by_aspect.items():
                connection.execute(schema.opinions.insert().values(aspect=aspect, polarity=polarity), rows)
        update_full_text_index(self.city, self.store, "1", get_last_sentence_id(self.store))

    def search_texts(self, words, limit=100, **filters):
        return [quote.text for quote in search_by_words(self.store, QuoteSearch(words=words, **filters), limit)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, new_url):
    corpus = Corpus(tmp_path_factory.mktemp("search"), new_url())
    corpus.add_sentences(SENTENCES, author_role="resident")
    corpus.add_sentences(["A tram passes the mill."], author_role="host", year=2001)
    corpus.add_sentences(["A tram crosses Dunnerby."], area="Dunnerby", year=2002)
    corpus.add_sentences(["A loud tram."], year=2003, quiet="negative", safety="positive")
    corpus.add_sentences(["A new tram."], year=2021)
    higher_quality_texts = [f"The tram stop has {index} benches and a good roof." for index in range(300)]
    corpus.add_sentences(higher_quality_texts, author_role="resident", year=2000)
    return corpus


@pytest.mark.parametrize(
    ("words", "expected_indices"),
    [
        ("park", [0, 2]),
        ("PARKS", [0, 2]),
        ("parking", [1]),
        ("cafes", [0]),
        ("library park", [2]),
        ("bus", [3]),
        ("", []),
        ("kept bar safe ish 5 away", [4]),
        ("café", [0]),
        ("ørestad aren't n16", [5]),
        ("πλακα", [5]),
    ],
)
def test_search_by_words_ignores_case_accents_and_plurals(corpus, words, expected_indices):
    assert sorted(map(SENTENCES.index, corpus.search_texts(words))) == expected_indices


@given(st.text() | st.text("\"'\\&|!_*^:(){}+-, NEARONDT"))
def test_search_by_words_treats_operators_as_text(corpus, suffix):
    assert set(corpus.search_texts(f"parking {suffix}")) <= {SENTENCES[1]}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"author_role": "host"}, ["A tram passes the mill."]),
        ({"area": "Dunnerby"}, ["A tram crosses Dunnerby."]),
        ({"area": "Skellmoor (borough)"}, ["A tram crosses Dunnerby."]),
        ({"polarity": "negative"}, ["A loud tram."]),
        ({"aspect": "quiet"}, ["A loud tram."]),
        ({"aspect": "quiet", "polarity": "positive"}, []),
        ({"since": 2003}, ["A loud tram.", "A new tram."]),
        ({"since": 2022}, []),
    ],
)
def test_search_by_words_applies_filters_before_limit(corpus, filters, expected):
    assert corpus.search_texts("tram", limit=5, **filters) == expected


def test_search_by_words_orders_by_quality_not_insertion(tmp_path, new_url):
    corpus = Corpus(tmp_path, new_url())
    best_text = "The tram makes this area easy to live in."
    corpus.add_sentences([f"Tram {index} was crowded at the stop." for index in range(300)])
    corpus.add_sentences([best_text], author_role="resident", year=2024)
    assert corpus.search_texts("tram", limit=1) == [best_text]


def test_search_by_words_cost_is_independent_of_match_count(tmp_path):
    corpus = Corpus(tmp_path, database_url=None)

    def count_sqlite_steps():
        handler_calls = []
        with corpus.store.engine.connect() as connection:
            connection.connection.set_progress_handler(lambda: handler_calls.append(1), 10)
        assert len(corpus.search_texts("tram stop", area="Quillgate")) == 100
        return len(handler_calls)

    corpus.add_sentences([f"Tram stop {index} floods" for index in range(200)])
    baseline_step_count = count_sqlite_steps()
    corpus.add_sentences([f"Tram stop {index} floods" for index in range(1800)])
    assert 0 < count_sqlite_steps() < 1.2 * baseline_step_count
