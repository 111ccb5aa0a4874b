"""A store that was written before the privacy tagger serves none of its text until a build has screened it."""

import pytest
from alembic import command

from purlieu_knowledge.build.publish import run_full_publish
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.build.versions import compute_extraction_version
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.export import stream_opinion_rows
from purlieu_knowledge.store.metadata import EXTRACTED_VERSION
from purlieu_knowledge.store.quote_search import QuoteSearch, load_sentence_quote
from purlieu_knowledge.store.schema import trends
from purlieu_knowledge.store.search_index import build_word_tokens
from purlieu_knowledge.store.store import Store

PRIVATE_TEXT = "Ashby is dangerous at night because Sarah Lewis deals drugs."
HARMLESS_TEXT = "Ashby is dangerous at night and I never feel safe."
SEARCHES = (QuoteSearch("Ashby", aspect="safety"), QuoteSearch(words="dangerous"), QuoteSearch(words="Sarah"))


@pytest.fixture
def upgraded(workspace, monkeypatch):
    """The knowledge base of a revision 0002 store in which both texts were quotable, ranked and indexed."""
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0002"))
        store = Store.open(workspace)
    # Even a current extraction version must not prevent the screening.
    store.set_metadata(EXTRACTED_VERSION, compute_extraction_version(City.open(workspace)))
    with store.begin_write() as connection:
        connection.exec_driver_sql("INSERT INTO sources VALUES ('s', 'S', false, NULL)")
        for row_id, text in enumerate([PRIVATE_TEXT, HARMLESS_TEXT], start=1):
            for row in (
                "documents (source, key, author, voice, text, fingerprint) "
                f"VALUES ('s', '{row_id}', '{row_id}', 'resident', '{text}', {row_id})",
                f"sentences (document, start, text, quotable) VALUES ({row_id}, 0, '{text}', true)",
                f"mentions VALUES ({row_id}, 'Ashby', true)",
                f"opinions VALUES ({row_id}, 'Ashby', 'safety', 'negative', 0.99)",
                f"quotes VALUES ('Ashby', 'safety', 'negative', {row_id}, {row_id}, 'Ashby', true, 'resident', NULL)",
            ):
                connection.exec_driver_sql(f"INSERT INTO {row}")
            tokens = " ".join(build_word_tokens(text))
            store.dialect.insert_passages(
                connection, [{"id": row_id, "sentence": row_id, "area": "Ashby", "tokens": tokens}]
            )
        connection.exec_driver_sql(
            "INSERT INTO trends VALUES ('Ashby', 'sarah', NULL, NULL, '2026-01-01', '2026-02-01', 9, 1, 8, NULL, 1)"
        )
    return KnowledgeBase.open(workspace)


def collect_public_texts(knowledge_base):
    quotes = [quote for search in SEARCHES for quote in find_quotes(knowledge_base, search)]
    exported_rows = stream_opinion_rows(knowledge_base.store, (), ())
    return {quote.text for quote in quotes} | {row["text"] for row in exported_rows if row["text"]}


def test_upgrade_withholds_text_and_keeps_opinions(upgraded):
    assert collect_public_texts(upgraded) == set()
    assert load_sentence_quote(upgraded.store, 1, "Ashby", None, None) is None
    assert upgraded.store.fetch_rows(trends.select()).all() == []
    assert len(list(stream_opinion_rows(upgraded.store, (), ()))) == 2


def test_publish_before_extraction_withholds_text(upgraded):
    run_full_publish(upgraded.city, upgraded.store)
    assert collect_public_texts(upgraded) == set()


def test_build_after_upgrade_restores_only_harmless_text(upgraded, workspace):
    run_build(workspace)
    assert collect_public_texts(KnowledgeBase.open(workspace)) == {HARMLESS_TEXT}
