import pytest
from typer.testing import CliRunner

from purlieu.cli import app
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.extraction.pipeline import OpinionExtractor
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.documents import Document


def test_ingest_files_stores_and_publishes_extracted_opinions(workspace, posts_path, private_text, load_opinions):
    knowledge_base = KnowledgeBase.open(workspace)
    [job] = ingest_files(workspace, [posts_path])
    [[sentence]] = OpinionExtractor(City.open(workspace)).extract_opinions([Document("1", private_text)])
    expected = sorted(
        ("1", private_text, opinion.area, opinion.aspect, opinion.polarity, opinion.confidence)
        for opinion in sentence.opinions
    )
    rows = load_opinions(workspace)
    assert [row for row in rows if row.key == "1"] == expected
    assert (job.stored_count, job.opinion_count) == (3, len(rows))
    knowledge_base.refresh()
    assert knowledge_base.get_verdict("Ashby", "safety").negative_count == 1
    assert knowledge_base.get_verdict("Belmont", "quiet").positive_count == 2


def test_ingest_files_dry_run_counts_and_stores_nothing(town, posts_csv, write_file):
    path = write_file("a.csv", posts_csv)
    assert [ingest_files(town, [path], dry_run=True)[0].stored_count for _ in range(2)] == [3, 3]


def test_ingest_command_prints_row_counts(workspace, posts_csv, private_text, write_file, monkeypatch):
    monkeypatch.setenv("PURLIEU_HOME", str(workspace.home))
    monkeypatch.setenv("PURLIEU_DATABASE_URL", workspace.database_url or "")
    duplicate_row = f'4,Al,2024-01-06,,"RT @w: {private_text.upper()}"\n'
    empty_row = "5,Al,,,\n"
    oversized_row = f"6,Al,,,{'long ' * 10_001}\n"
    path = write_file("a.csv", posts_csv + duplicate_row + empty_row + oversized_row)
    lines = CliRunner().invoke(app, ["ingest", str(path), "--city", "tinytown"]).stdout.splitlines()
    assert lines[0].startswith("a.csv: read 6, kept 3, skipped 3;")
    reasons = ("with no text", "over 50,000 characters", "a copy of another document")
    assert set(lines) >= {f"  1 skipped: {reason}" for reason in reasons}


def test_ingest_files_is_idempotent(workspace, posts_path, load_column):
    ingest_files(workspace, [posts_path])
    revision = Store.open(workspace).get_revision()
    [job] = ingest_files(workspace, [posts_path])
    assert job.context.skipped_counts == {"already in the store": 3}
    assert (len(load_column(workspace)), Store.open(workspace).get_revision()) == (3, revision)


def test_ingest_files_keeps_title_of_existing_source(workspace, posts_path, write_file):
    ingest_files(workspace, [posts_path], title="The Bugle", news=True)
    [job] = ingest_files(workspace, [write_file("b.txt", "More")], source="posts")
    assert (job.title, job.is_news) == ("The Bugle", True)


def test_ingest_files_pseudonymizes_authors(workspace, posts_path, load_column, read_disk_bytes):
    ingest_files(workspace, [posts_path])
    first_hash, second_hash, third_hash = load_column(workspace, "author")
    assert first_hash == second_hash != third_hash
    assert b"wilhelmina" not in read_disk_bytes(workspace)


def test_ingest_files_stores_nothing_when_last_file_is_invalid(workspace, posts_path, write_file, load_column):
    valid_lines = "".join(f'{{"text": "Post {index}"}}\n' for index in range(1500))
    invalid_path = write_file("b.jsonl", valid_lines + "{oops")
    with pytest.raises(PurlieuError, match="line 1501"):
        ingest_files(workspace, [posts_path, invalid_path])
    assert load_column(workspace) == []


def test_ingest_files_locates_reviews_by_stored_listings(workspace, write_file, load_column):
    ingest_files(workspace, [write_file("listings.csv", "id,host_id,latitude,longitude\n1,50,10.03,20")])
    ingest_files(workspace, [write_file("reviews.csv", "listing_id,id,comments\n1,11,Great location")])
    assert load_column(workspace, "area") == ["Belmont"]
