import json

import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.queries import IgnoredRequest, Query
from purlieu_knowledge.workspace import Workspace

TEXTS_BY_SOURCE = {"acme-survey": "Yarlsey is a very safe area.", "birch-poll": "Yarlsey is a noisy, unsafe area."}


@pytest.fixture(scope="module")
def knowledge_base(tmp_path_factory):
    home = tmp_path_factory.mktemp("source_lookup")
    for source, text in TEXTS_BY_SOURCE.items():
        (home / f"{source}.jsonl").write_text(json.dumps({"text": text, "voice": "resident"}))
    workspace = Workspace(home, "marlowick")
    ingest_files(workspace, sorted(home.glob("*.jsonl")))
    return KnowledgeBase.open(workspace)


@pytest.mark.parametrize("topic", [None, "area"])
@pytest.mark.parametrize(
    ("description", "expected_sources"),
    [("the Acme survey", ["acme-survey"]), ("birch-poll", ["birch-poll"]), ("your tenants", list(TEXTS_BY_SOURCE))],
)
def test_answer_query_quotes_only_requested_source(knowledge_base, description, expected_sources, topic):
    answer = answer_query(knowledge_base, Query("overview", ("Yarlsey",), source=description, topic=topic))
    assert answer.kind == "evidence"
    assert {quote.text for quote in answer.quotes} == {TEXTS_BY_SOURCE[source] for source in expected_sources}


def test_answer_query_ignores_unknown_source(knowledge_base):
    answer = answer_query(knowledge_base, Query("evidence", ("Yarlsey",), source="the Cedar survey"))
    assert answer.ignored == (IgnoredRequest("the Cedar survey", "no_data"),)


def test_overview_quotes_ingested_sources(knowledge_base):
    answer = answer_query(knowledge_base, Query("overview", ("Yarlsey",)))
    assert {quote.text for quote in answer.sections[0].quotes} == set(TEXTS_BY_SOURCE.values())
