from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from purlieu_knowledge.errors import StoreConfigurationError, StoreUnavailableError
from purlieu_knowledge.store.metadata import BUILD_PROGRESS, PUBLISHED_VERSION
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace


def test_store_allows_concurrent_creation_and_writes(workspace):
    def increment_revision(_):
        store = Store.open(workspace)
        with store.begin_write() as connection:
            store.increment_revision(connection)

    with ThreadPoolExecutor(6) as executor:
        list(executor.map(increment_revision, range(6)))
    assert Store.open(workspace).get_revision() == 6


def test_begin_write_does_not_block_readers(workspace):
    store = Store.open(workspace)
    with store.begin_write() as connection:
        store.increment_revision(connection)
        assert Store.open(workspace).get_revision() == 0


def test_open_rejects_store_of_other_city(workspace, tmp_path):
    shared_workspace = replace(workspace, database_url=workspace.database_url or f"sqlite:///{tmp_path}/shared.db")
    Store.open(shared_workspace)
    with pytest.raises(StoreConfigurationError, match=r"tinytown.*elsewhere"):
        Store.open(replace(shared_workspace, city="elsewhere"))


def test_open_rejects_non_database_file(tmp_path, write_file):
    path = write_file("notes.db", "These are only notes. " * 20)
    with pytest.raises(StoreUnavailableError, match=r"notes\.db.*file is not a database"):
        Store.open(Workspace(tmp_path, database_url=f"sqlite:///{path}"))


def test_begin_write_rolls_back_when_disk_is_full(tmp_path):
    store = Store.open(Workspace(tmp_path))
    with pytest.raises(StoreUnavailableError, match="disk is full"), store.begin_write() as connection:
        store.increment_revision(connection)
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        store.set_metadata(PUBLISHED_VERSION, "x" * 100_000, connection)
    assert store.get_revision() == 0


def test_get_progress_reports_loading_only_while_build_lock_is_held(workspace):
    store = Store.open(workspace)
    lock = Store.open(workspace).create_lock("build")
    assert store.get_progress().state == "never started"
    store.set_metadata(BUILD_PROGRESS, {"started": True, "read": 3, "total": 9})
    assert lock.acquire()
    assert not store.create_lock("build").acquire()
    progress = store.get_progress()
    assert (progress.state, progress.extracted_count, progress.total_count) == ("loading", 3, 9)
    lock.release()
    assert store.get_progress().state == "interrupted"
