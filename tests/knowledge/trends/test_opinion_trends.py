import datetime
import json

import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.trends import load_trends
from purlieu_knowledge.values.queries import Query
from purlieu_knowledge.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path, "marlowick")


def format_past_date(months_ago):
    return (datetime.date.today().replace(day=15) - datetime.timedelta(days=30.44 * months_ago)).isoformat()


def write_posts(path, burst_months_ago, burst_author_ids=range(9)):
    """Write four years of posts about Yarlsey at a constant rate, and one month's burst about a skatepark."""
    posts = [
        (months_ago, f"regular{author_id}", f"Yarlsey has {months_ago}{author_id} buses a day.")
        for months_ago in range(48)
        for author_id in range(3)
    ]
    posts += [
        (burst_months_ago, f"skater{author_id}", f"Yarlsey has a skatepark with {index} ramps.")
        for index, author_id in enumerate(burst_author_ids)
    ]
    rows = (
        {"text": f"{text} See {path.stem}.", "author": author, "date": format_past_date(months_ago)}
        for months_ago, author, text in posts
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def load_stored_trends(workspace):
    return load_trends(KnowledgeBase.open(workspace).store)


def query_trends(workspace):
    return answer_query(KnowledgeBase.open(workspace), Query("trends", ("Yarlsey",)))


def test_recent_burst_is_reported_as_current_with_dated_quote(workspace, tmp_path):
    ingest_files(workspace, [write_posts(tmp_path / "forum.jsonl", burst_months_ago=1)])
    [trend] = [trend for trend in load_stored_trends(workspace) if trend.term == "skatepark"]
    assert (trend.area, trend.author_count, trend.is_rising) == ("Yarlsey", 9, True)
    answer = query_trends(workspace)
    assert "lately" in answer.headline
    assert "9 people" in answer.text
    assert "skatepark" in answer.quotes[0].text
    assert answer.quotes[0].date == format_past_date(months_ago=1)


def test_old_burst_is_reported_as_past(workspace, tmp_path):
    ingest_files(workspace, [write_posts(tmp_path / "forum.jsonl", burst_months_ago=36)])
    answer = query_trends(workspace)
    assert "lately" not in answer.headline
    assert "Earlier:" in answer.text


def test_refresh_trends_ignores_burst_by_single_author(workspace, tmp_path):
    ingest_files(workspace, [write_posts(tmp_path / "forum.jsonl", burst_months_ago=1, burst_author_ids=[0] * 9)])
    assert load_stored_trends(workspace) == []


@pytest.mark.parametrize(("news_months_ago", "expected_origin"), [(8, "news"), (30, "social"), (1, "social")])
def test_refresh_trends_sets_news_origin_only_after_recent_news(workspace, tmp_path, news_months_ago, expected_origin):
    ingest_files(workspace, [write_posts(tmp_path / "forum.jsonl", burst_months_ago=5)])
    ingest_files(workspace, [write_posts(tmp_path / "gazette.jsonl", burst_months_ago=news_months_ago)], news=True)
    burst_month = datetime.date.fromisoformat(format_past_date(months_ago=5)).replace(day=1)
    trends = [trend for trend in load_stored_trends(workspace) if trend.term == "skatepark"]
    assert [trend.origin for trend in trends if trend.last_month == burst_month] == [expected_origin]


def test_refresh_trends_keeps_only_most_recent_per_category(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("purlieu_knowledge.trends.opinion_trends._MAX_STORED_TRENDS_PER_CATEGORY", 1)
    old_posts = [
        {"text": f"Yarlsey has a lido with {index} lanes.", "date": format_past_date(months_ago=30)}
        for index in range(9)
    ]
    path = write_posts(tmp_path / "forum.jsonl", burst_months_ago=1)
    path.write_text("\n".join((path.read_text(), *map(json.dumps, old_posts))))
    ingest_files(workspace, [path])
    [term_trend] = [trend for trend in load_stored_trends(workspace) if trend.term]
    assert term_trend.term in ("skatepark", "ramp")
