import json

import pytest

from purlieu_knowledge.answers.components.quote_selection import select_quote_per_polarity, select_supporting_quote
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.quotes.search import find_quotes
from purlieu_knowledge.store.quote_search import QuoteSearch
from purlieu_knowledge.values.profiles import Verdict
from purlieu_knowledge.workspace import Workspace

POSTS = [
    ("visitor", "Yarlsey is a very noisy area, as we found from our hotel room."),
    ("resident", "Yarlsey is a very safe area."),
    ("visitor", "Gullmarsh is a very safe area at night."),
    ("host", "Dunnerby is a very safe area at night."),
]


@pytest.fixture(scope="module")
def knowledge_base(tmp_path_factory):
    """Marlowick with `POSTS` as its only text."""
    home = tmp_path_factory.mktemp("quote_selection")
    workspace = Workspace(home, "marlowick")
    for index, (author_role, text) in enumerate(POSTS):
        post = {"text": text, "author": f"author{index}", "voice": author_role}
        (home / f"posts{index}.jsonl").write_text(json.dumps(post))
    ingest_files(workspace, sorted(home.glob("posts*.jsonl")))
    return KnowledgeBase.open(workspace)


def assert_quote_exists(knowledge_base, verdict, polarity):
    assert find_quotes(knowledge_base, QuoteSearch(area=verdict.area, aspect=verdict.aspect, polarity=polarity))


@pytest.mark.parametrize("area", ["Yarlsey", "Dunnerby"], ids=["visitor on lodging", "host on safety"])
def test_find_quotes_omits_uninformative_sentence(knowledge_base, area):
    quotes = find_quotes(knowledge_base, QuoteSearch(area=area))
    assert [quote for quote in quotes if quote.author_role != "resident"] == []


@pytest.mark.parametrize(("divergence", "expected_texts"), [(None, []), ("better", ["Yarlsey is a very safe area."])])
def test_select_quote_per_polarity_keeps_contradicting_quote_only_with_divergence(
    knowledge_base, divergence, expected_texts
):
    verdict = Verdict("Yarlsey", "safety", "negative", positive_count=1, opinion_divergence=divergence)
    assert [quote.text for quote in select_quote_per_polarity(knowledge_base, verdict)] == expected_texts


@pytest.mark.parametrize(
    ("area", "author_count", "is_quoted"),
    [("Yarlsey", 1, True), ("Gullmarsh", 1, False), ("Gullmarsh", 3, True)],
    ids=["resident", "single visitor", "corroborated visitor"],
)
def test_select_supporting_quote_requires_resident_or_corroborated_visitor(
    knowledge_base, area, author_count, is_quoted
):
    role_counts = {"resident": 1, "visitor": author_count - 1}
    verdict = Verdict(area, "safety", "positive", positive_count=author_count, author_counts_by_role=role_counts)
    assert_quote_exists(knowledge_base, verdict, "positive")
    assert (select_supporting_quote(knowledge_base, [verdict]) is not None) == is_quoted
