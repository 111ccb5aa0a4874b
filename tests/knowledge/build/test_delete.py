import pytest

from purlieu_knowledge.build import delete as delete_module
from purlieu_knowledge.build.delete import (
    AmbiguousDocumentError,
    AmbiguousSourceError,
    DocumentNotFoundError,
    SourceNotFoundError,
    delete_document,
    delete_source,
    undo_document_deletion,
)
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.export import stream_opinion_rows
from purlieu_knowledge.store.hashing import SecretKeyError
from purlieu_knowledge.store.store import Store

LANDLORD = "My landlord makes this area unsafe."


@pytest.mark.parametrize(
    ("delete", "target", "remaining_count"),
    [(delete_document, "posts:1", 2), (delete_document, "1", 2), (delete_source, "Posts.csv", 0)],
)
def test_delete_erases_text_and_blocks_ingest(
    workspace, posts_path, load_column, read_disk_bytes, delete, target, remaining_count
):
    ingest_files(workspace, [posts_path])
    knowledge_base = KnowledgeBase.open(workspace)
    assert b"quillfeather" in read_disk_bytes(workspace)
    assert delete(workspace, target) == 3 - remaining_count
    knowledge_base.refresh()
    assert knowledge_base.get_verdict("Ashby", "safety").negative_count == 0
    assert b"illfeather" not in read_disk_bytes(workspace)
    ingest_files(workspace, [posts_path], source="renamed")
    assert len(load_column(workspace)) == 2 * remaining_count


def test_delete_blocks_build_until_restored(workspace, posts_csv, write_file, load_column):
    write_file("home/cities/tinytown/sources.yml", "sources: {forum: {files: [posts.csv]}}")
    write_file("home/cities/tinytown/posts.csv", posts_csv)
    run_build(workspace)
    delete_document(workspace, "forum:1")
    write_file("home/cities/tinytown/posts.csv", posts_csv + "4,Al,2024-04-05,,New post\n")
    run_build(workspace)
    assert load_column(workspace, "key") == ["2", "3", "4"]
    delete_source(workspace, "forum")
    assert (run_build(workspace).state, load_column(workspace)) == ("finished", [])
    run_build(workspace, restore=True)
    assert load_column(workspace, "key") == ["2", "3", "4"]
    undo_document_deletion(workspace, "forum:1")
    run_build(workspace)
    assert len(load_column(workspace)) == 4


def test_delete_rejects_unknown_or_ambiguous_target(workspace, posts_path, write_file, load_column):
    ingest_files(workspace, [posts_path, write_file("other.csv", "id,text\n1,Another post")])
    with pytest.raises(SourceNotFoundError, match="other, posts"):
        delete_source(workspace, "reviews")
    # ".2023" is not a file extension, so this name must not match the source "posts".
    with pytest.raises(SourceNotFoundError):
        delete_source(workspace, "posts.2023")
    with pytest.raises(DocumentNotFoundError):
        delete_document(workspace, "posts:9")
    with pytest.raises(AmbiguousDocumentError, match="other:1"):
        delete_document(workspace, "1")
    assert len(load_column(workspace)) == 4


def test_delete_source_clears_titles_of_replies(workspace, posts_path, private_text, write_file, load_column):
    replies_path = write_file("replies.csv", f'title,text\n"{private_text}",I agree.\nIs Belmont quiet?,It is.')
    ingest_files(workspace, [posts_path, replies_path])
    delete_source(workspace, "posts")
    assert load_column(workspace, "title") == [None, "Is Belmont quiet?"]
    ingest_files(workspace, [replies_path])
    assert load_column(workspace, "title") == [None, "Is Belmont quiet?"]


def test_delete_document_survives_restore_of_its_source(workspace, posts_path, load_column):
    ingest_files(workspace, [posts_path])
    delete_document(workspace, "posts:1")
    delete_source(workspace, "posts")
    for _ in range(2):
        ingest_files(workspace, [posts_path], restore=True)
        assert load_column(workspace, "key") == ["2", "3"]


@pytest.mark.parametrize("date", ["2026-01-02", ""])
@pytest.mark.parametrize("second_directory", ["v1", "v2"])
def test_delete_document_survives_renumbering(town, write_file, load_column, date, second_directory):
    def write_poll(directory, *texts):
        rows = "".join(f"{index},{date},Ashby,{text}\n" for index, text in enumerate(texts, start=1))
        return write_file(f"{directory}/poll.csv", f"id,date,area,text\n{rows}")

    ingest_files(town, [write_poll("v1", "Cheap.", LANDLORD, "Green.")])
    delete_document(town, "poll:2")
    ingest_files(town, [write_poll(second_directory, LANDLORD, "Green.")], source="poll", replace=True)
    assert load_column(town) == ["Green."]
    ingest_files(town, [write_poll("v3", LANDLORD)])
    assert load_column(town) == ["Green."]


def test_delete_document_covers_earlier_and_later_versions(workspace, write_file, load_column):
    versions = [write_file(f"v{index}.csv", f"id,text\n7,Version {index}") for index in range(3)]
    for path in versions[:2]:
        ingest_files(workspace, [path], source="e")
    assert delete_document(workspace, "e:7") == 1
    for path in versions:
        ingest_files(workspace, [path], source="e")
    ingest_files(workspace, versions[:2])
    assert load_column(workspace) == []


@pytest.mark.parametrize("column", ["author", "ignored"])
def test_delete_document_keeps_other_people_with_same_words(town, write_file, load_column, column):
    rows = "".join(f"p{index},Ashby,I do not feel safe walking around this area at night.\n" for index in range(5))
    path = write_file("a.csv", f"{column},area,text\n{rows}")
    ingest_files(town, [path])
    public_id = next(stream_opinion_rows(Store.open(town), (), ()))["document"]
    assert delete_document(town, public_id) == 1
    ingest_files(town, [path], replace=True)
    assert len(load_column(town)) == 4


def test_delete_source_keeps_copies_in_other_source(workspace, posts_path, load_opinions):
    ingest_files(workspace, [posts_path])
    expected = load_opinions(workspace)
    ingest_files(workspace, [posts_path], source="other")
    assert load_opinions(workspace) == expected
    delete_source(workspace, "posts")
    ingest_files(workspace, [posts_path], source="other", replace=True)
    assert load_opinions(workspace) == expected


@pytest.mark.parametrize(("delete", "target"), [(delete_document, "zebedee:1"), (delete_source, "zebedee")])
def test_delete_completes_interrupted_erasure(town, posts_path, read_disk_bytes, monkeypatch, delete, target):
    ingest_files(town, [posts_path], source="zebedee")
    with monkeypatch.context() as patch:
        patch.setattr(delete_module, "_erase_derived_data", lambda *_: None)
        delete(town, target)
    assert b"illfeather" in read_disk_bytes(town)
    assert delete(town, target) == 0
    assert b"illfeather" not in read_disk_bytes(town)
    assert (b"zebedee" in read_disk_bytes(town)) == (delete is delete_document)


def test_ingest_refuses_lost_key_after_deletion(town, posts_path):
    ingest_files(town, [posts_path])
    delete_document(town, "posts:1")
    (town.state_directory / "authors.key").unlink()
    with pytest.raises(SecretKeyError):
        ingest_files(town, [posts_path])


def test_ingest_and_delete_succeed_without_encoder(town, posts_path, monkeypatch):
    monkeypatch.setattr("purlieu_knowledge.quotes.indexing.find_sentence_encoder", lambda: None)
    ingest_files(town, [posts_path])
    assert delete_document(town, "posts:1") == 1


def test_delete_source_needs_path_for_files_with_one_name(town, write_file, load_column):
    paths = [write_file(f"{name}/export.csv", f"text\nPost by {name}") for name in ("tenants", "agents")]
    ingest_files(town, paths)
    with pytest.raises(AmbiguousSourceError):
        delete_source(town, "export.csv")
    delete_source(town, str(paths[1]))
    assert load_column(town) == ["Post by tenants"]
