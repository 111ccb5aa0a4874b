"""An incremental publish must recompute only the changed places, and must equal a full recomputation."""

import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Event

import pytest
from sqlalchemy import select

from purlieu_knowledge.build import publish
from purlieu_knowledge.build.delete import delete_document, delete_source
from purlieu_knowledge.build.ingest import ingest_files
from purlieu_knowledge.build.runner import run_build
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.store import schema
from purlieu_knowledge.store.documents import count_documents_by_source
from purlieu_knowledge.store.metadata import CITY, LATEST_MENTION_DATES, VACUUM_PENDING
from purlieu_knowledge.store.step_cache import StepCache
from purlieu_knowledge.store.store import Store

DERIVED_TABLES = (
    schema.quotes,
    schema.passages,
    schema.embeddings,
    schema.trends,
    schema.profiles,
    schema.verdicts,
    schema.predictions,
    schema.step_results,
)


@pytest.fixture
def built_workspace(marlowick_workspace, tmp_path, new_url):
    """A writable copy of the built Marlowick, once on each database backend."""
    workspace = replace(marlowick_workspace, home=tmp_path / "home", database_url=new_url())
    if workspace.database_url:
        run_build(workspace)
    else:
        shutil.copytree(marlowick_workspace.state_directory, workspace.state_directory)
    return workspace


@pytest.fixture
def dunnerby_posts_path(write_file):
    """A source named "new", with a burst of 12 posts about a skatepark over a baseline of 60 other posts."""
    lines = ["author,date,text"]
    for index in range(12):
        adjective = "safe" if index % 3 else "rough"
        lines.append(f'p{index},2025-03-01,"Dunnerby is {adjective}, with a skatepark of {index} ramps by the canal."')
    for index in range(60):
        lines.append(f"q{index},2024-{index % 12 + 1:02}-01,Dunnerby has a bus number {index} in the morning.")
    return write_file("new.csv", "\n".join(lines))


@pytest.fixture
def recomputed_places(monkeypatch):
    """The places for which any step has saved a result."""
    places = []
    begin_save = StepCache.begin_save

    def record_save(self, place, *arguments):
        places.append(place)
        return begin_save(self, place, *arguments)

    monkeypatch.setattr(StepCache, "begin_save", record_save)
    return places


def dump_derived_data(workspace):
    store = Store.open(workspace)
    rows_by_table = {table.name: sorted(map(repr, store.fetch_rows(select(table)))) for table in DERIVED_TABLES}
    return rows_by_table | {"latest_dates": store.get_metadata(LATEST_MENTION_DATES)}


def recompute_derived_data(workspace):
    store = Store.open(workspace)
    with store.begin_write() as connection:
        for table in DERIVED_TABLES:
            connection.execute(table.delete())
        connection.execute(schema.metadata_entries.delete().where(schema.metadata_entries.c.name != CITY.name))
    publish.run_full_publish(City.open(workspace), store)
    return dump_derived_data(workspace)


def test_publish_recomputes_only_changed_places(built_workspace, dunnerby_posts_path, recomputed_places):
    before = dump_derived_data(built_workspace)
    recomputed_places.clear()
    ingest_files(built_workspace, [dunnerby_posts_path])
    assert set(recomputed_places) == {"Dunnerby", "Skellmoor (borough)"}
    after = dump_derived_data(built_workspace)
    assert all(after[name] != before[name] for name in ("quotes", "passages", "verdicts", "trends"))
    assert recompute_derived_data(built_workspace) == after
    delete_source(built_workspace, "new")
    assert dump_derived_data(built_workspace) == before


def test_publish_equals_recomputation_after_deleting_quoted_document(built_workspace):
    query = (
        select(schema.documents.c.source + ":" + schema.documents.c.key)
        .select_from(schema.quotes.join(schema.sentences).join(schema.documents))
        .where(schema.quotes.c.place == "Quillgate")
    )
    delete_document(built_workspace, Store.open(built_workspace).fetch_scalar(query))
    assert dump_derived_data(built_workspace) == recompute_derived_data(built_workspace)


def test_publish_resumes_after_interrupt_between_area_and_borough(built_workspace, dunnerby_posts_path, monkeypatch):
    begin_save = StepCache.begin_save

    def interrupt_at_borough(self, place, *arguments):
        if "borough" in place:
            raise KeyboardInterrupt
        return begin_save(self, place, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(StepCache, "begin_save", interrupt_at_borough)
        ingest_files(built_workspace, [dunnerby_posts_path])
    ingest_files(built_workspace, [dunnerby_posts_path])
    assert dump_derived_data(built_workspace) == recompute_derived_data(built_workspace)


def test_publishing_lock_blocks_ingest(built_workspace, dunnerby_posts_path):
    # Otherwise a running publish could mark the new documents as published without having processed them.
    store = Store.open(built_workspace)
    initial_counts = count_documents_by_source(store)
    ready_to_write = Event()

    def signal_write_stage(stage, *_):
        if stage == "Storing":
            ready_to_write.set()

    with ThreadPoolExecutor(1) as executor:
        with store.create_lock("publishing"):
            future = executor.submit(
                ingest_files, built_workspace, [dunnerby_posts_path], workers=1, on_progress=signal_write_stage
            )
            assert ready_to_write.wait(60)
            wait([future], timeout=1)
            assert count_documents_by_source(store) == initial_counts
        future.result()
    assert count_documents_by_source(store) != initial_counts


def test_publish_keeps_vacuum_pending_after_failed_step(built_workspace, dunnerby_posts_path, monkeypatch):
    def raise_os_error(*_):
        raise OSError

    ingest_files(built_workspace, [dunnerby_posts_path])
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(publish, "update_embedding_index", raise_os_error)
        delete_source(built_workspace, "new")
    assert Store.open(built_workspace).get_metadata(VACUUM_PENDING)
    run_build(built_workspace)
    assert not Store.open(built_workspace).get_metadata(VACUUM_PENDING)
