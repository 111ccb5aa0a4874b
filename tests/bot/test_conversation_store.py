import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from purlieu import conversation_store
from purlieu.conversation_store import CapacityExceededError, ConversationFileError, ConversationStore
from purlieu_knowledge.workspace import Workspace

EVENTS = [{"event": "slot", "name": "area", "value": "Ashby"}]


@pytest.fixture
def workspace(tmp_path, new_url):
    return Workspace(tmp_path, "town", database_url=new_url())


def open_store(workspace, ttl_seconds=100, capacity=10):
    return ConversationStore(workspace, ttl_seconds=ttl_seconds, capacity=capacity)


def load_stored_ids(store):
    with store.engine.connect() as connection:
        return set(connection.exec_driver_sql("SELECT id FROM open_conversations").scalars())


def test_store_hides_and_then_deletes_expired_conversation(workspace, monkeypatch):
    store = open_store(workspace, ttl_seconds=100)
    start_time = time.time()
    store.save("old", EVENTS)
    monkeypatch.setattr(time, "time", lambda: start_time + 60)
    store.save("new", EVENTS)

    monkeypatch.setattr(time, "time", lambda: start_time + 150)
    assert (store.load("old"), store.load("new")) == (None, EVENTS)
    store.delete_expired()
    assert load_stored_ids(store) == {"new"}


def test_reserve_capacity_raises_until_least_recently_used_conversation_is_evicted(workspace, monkeypatch):
    store = open_store(workspace, ttl_seconds=3600, capacity=4)
    for conversation_id in "abcd":
        store.reserve_capacity()
        store.save(conversation_id, EVENTS)
    store.save("a", EVENTS)
    store.ping()
    store.delete_expired()
    assert load_stored_ids(store) == set("abcd")
    with pytest.raises(CapacityExceededError):
        store.reserve_capacity()

    eviction_time = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: eviction_time)
    store.delete_expired()
    assert load_stored_ids(store) == set("acd")
    store.reserve_capacity()


def test_save_preserves_other_column(workspace):
    store = open_store(workspace)
    store.save("a", {"seen": []}, "receipt")
    store.save("a", EVENTS)
    assert (store.load("a"), store.load("a", "receipt")) == (EVENTS, {"seen": []})


def test_load_ignores_row_with_other_format_version(workspace, monkeypatch):
    store = open_store(workspace)
    with monkeypatch.context() as patch:
        patch.setattr(conversation_store, "FORMAT_VERSION", conversation_store.FORMAT_VERSION + 1)
        store.save("a", EVENTS)
    assert store.load("a") is None
    store.save("a", EVENTS)
    assert store.load("a") == EVENTS


def test_store_raises_with_path_when_file_is_corrupt(tmp_path):
    workspace = Workspace(tmp_path, "town")
    workspace.state_directory.mkdir(parents=True)
    (workspace.state_directory / "conversations.db").write_text("Not a database. " * 100)
    with pytest.raises(ConversationFileError, match=r"conversations\.db.*file is not a database"):
        open_store(workspace)


def test_store_round_trips_any_text_when_opened_concurrently(workspace):
    events = [{"text": "NUL \0, lone surrogate \ud83d, 100% ':quoted'"}]
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(lambda _: open_store(workspace).save("a", events), range(4)))
    assert open_store(workspace).load("a") == events


def test_save_is_durable_after_sigkill(workspace):
    script = f"""
import itertools
from pathlib import PosixPath
from purlieu.conversation_store import ConversationStore
from purlieu_knowledge.workspace import Workspace

store = ConversationStore({workspace!r}, ttl_seconds=100, capacity=10)
for turn_index in itertools.count():
    store.save("a", [turn_index])
    print(turn_index, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as writer:
        acknowledged_indexes = [writer.stdout.readline() for _ in range(200)]
        writer.send_signal(signal.SIGKILL)
        acknowledged_indexes += writer.stdout.readlines()
    assert open_store(workspace).load("a")[0] >= int(acknowledged_indexes[-1])


def test_delete_expired_erases_messages_from_private_files(tmp_path):
    workspace = Workspace(tmp_path, "marlowick")
    store = ConversationStore(workspace, ttl_seconds=0, capacity=10)
    store.save("rest:a", "I work near Quillfeather Street")
    store.delete_expired()
    for path in (workspace.state_directory / name for name in ("conversations.db", "conversations.db-wal")):
        assert b"Quillfeather" not in path.read_bytes()
        assert path.stat().st_mode & 0o077 == 0
