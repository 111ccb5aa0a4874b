import datetime

import pytest

from purlieu_knowledge.build.background import start_background_build
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.build.ingest_jobs import DEFAULT_SOURCE_TITLE
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.sources.base import ParseOptions
from purlieu_knowledge.store.documents import count_documents_by_source
from purlieu_knowledge.store.export import stream_opinion_rows
from purlieu_knowledge.store.store import Store

UNSAFE = "The area is not safe."
UNSAFE_SENTENCE = "I do not feel safe walking around this area at night."


def count_safety_votes(workspace, area="Ashby"):
    verdict = KnowledgeBase.open(workspace).get_verdict(area, "safety")
    return verdict.positive_count, verdict.negative_count


def test_ingest_applies_edits_and_removes_missing_rows_only_with_replace(workspace, write_file, load_column):
    first = write_file("v1/a.csv", f"id,area,text\n1,Ashby,{UNSAFE}\n2,Ashby,Noisy.\n3,Ashby,Green.")
    second = write_file("v2/a.csv", "id,area,text\n1,Ashby,The area is very safe.\n3,Belmont,Green.")
    ingest_files(workspace, [first], source="survey")
    [job] = ingest_files(workspace, [second], source="survey")
    assert (job.updated_count, job.missing_count, job.removed_count) == (2, 1, 0)
    assert count_safety_votes(workspace) == (1, 0)
    [job] = ingest_files(workspace, [second], source="survey", replace=True)
    assert (job.updated_count, job.removed_count) == (0, 1)
    assert (load_column(workspace, "key"), load_column(workspace, "area")) == (["1", "3"], ["Ashby", "Belmont"])


@pytest.mark.parametrize("id_column", ["id", "ignored"])
def test_ingest_applies_corrected_options(town, write_file, load_column, id_column):
    path = write_file("a.csv", f"{id_column},date,Q7,text\n1,03/04/2025,Ashby,{UNSAFE}")
    ingest_files(town, [path], ParseOptions(day_first=False))
    ingest_files(town, [path], ParseOptions(day_first=True, columns={"area": "Q7"}, author_role="visitor"))
    assert load_column(town, "date") == [datetime.date(2025, 4, 3)]
    assert (load_column(town, "area"), load_column(town, "voice")) == (["Ashby"], ["visitor"])


def test_ingest_applies_new_title_to_unchanged_source(town, posts_path):
    ingest_files(town, [posts_path])
    ingest_files(town, [posts_path], title="Survey")
    assert count_documents_by_source(Store.open(town)) == [("posts", "Survey", 3)]


def test_ingest_keeps_files_with_one_name_apart(workspace, write_file):
    paths = [write_file(f"{name}/export.csv", f"id,text\n1,Post by {name}") for name in ("tenants", "agents")]
    for path in paths * 2:
        ingest_files(workspace, [path], title=path.parent.name)
    assert count_documents_by_source(Store.open(workspace)) == [("export", "tenants", 1), ("export-2", "agents", 1)]


def test_ingest_keeps_repeated_ids_within_one_version(town, write_file, load_column):
    paths = [write_file(f"{name}.csv", f"id,text\n1,Post in {name}") for name in "xy"]
    for _ in range(2):
        ingest_files(town, paths, source="both", replace=True)
        assert load_column(town) == ["Post in x", "Post in y"]


def test_ingest_scopes_author_ids_by_source(town, write_file):
    for name, text in (("a", "The area is very safe."), ("b", UNSAFE)):
        rows = "".join(f"{index},Ashby,{text}\n" for index in range(1, 5))
        ingest_files(
            town, [write_file(f"{name}.csv", f"user_id,area,text\n{rows}")], ParseOptions(author_role="resident")
        )
    assert count_safety_votes(town) == (4, 4)


@pytest.mark.parametrize("text", [UNSAFE, UNSAFE_SENTENCE])
@pytest.mark.parametrize("column", ["author", "ignored"])
def test_ingest_counts_each_person_who_agrees_once(town, write_file, column, text):
    content = f"{column},area,text\n" + "".join(f"person{index},Ashby,{text}\n" for index in range(12))
    for name in ("a.csv", "a.csv", "copy of a.csv"):
        ingest_files(town, [write_file(name, content)], ParseOptions(author_role="resident"))
        assert count_safety_votes(town) == (0, 12)


def test_ingest_reveals_neither_id_nor_file_name(town, write_file):
    ingest_files(town, [write_file("Doe complaint.csv", f"id,area,text\njane.doe@example.org,Ashby,{UNSAFE}")])
    [row, *_] = stream_opinion_rows(Store.open(town), (), ())
    assert row["source"] == DEFAULT_SOURCE_TITLE
    assert "doe" not in str(row).lower()


@pytest.mark.parametrize(("new_row", "new_name"), [("Áshby,area,10.0", "Áshby"), ("Riverside,area,10.0", "Riverside")])
def test_build_moves_documents_of_renamed_area(town, write_file, load_opinions, new_row, new_name):
    path = write_file("a.csv", f"id,area,text\n1,Ashby,{UNSAFE}")
    ingest_files(town, [path])
    places_path = town.user_cities_directory / "tinytown/places.csv"
    places_path.write_text(
        places_path.read_text().replace("Ashby,area,10.0", new_row).replace(",Ashby,", f",{new_name},")
    )
    run_build(town)
    ingest_files(town, [path])
    assert {row.area for row in load_opinions(town)} == {new_name}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("{}", []),
        ("{forum: {files: [posts.csv], enabled: false}}", []),
        ("{board: {files: [posts.csv]}}", [("board", "board", 120)]),
    ],
)
def test_build_follows_removed_disabled_and_renamed_sources(forum_workspace, write_file, entries, expected):
    run_build(forum_workspace)
    write_file("home/cities/tinytown/sources.yml", f"sources: {entries}")
    run_build(forum_workspace)
    assert count_documents_by_source(Store.open(forum_workspace)) == expected
    assert count_safety_votes(forum_workspace) == (60 if expected else 0, 0)
    assert start_background_build(forum_workspace) is None
