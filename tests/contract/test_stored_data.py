"""The databases that release 7f3f184 wrote, on SQLite and on PostgreSQL."""

import contextlib
import csv
import lzma
import re
import shutil
import sqlite3
import subprocess
import time
from types import SimpleNamespace

import pytest

from .shapes import assert_shape
from .support import CONTRACT_DIRECTORY, build_environment, export_json, find_free_port, run_purlieu, start_server

STORED_DIRECTORY = CONTRACT_DIRECTORY / "stored"
INPUT_DIRECTORY = STORED_DIRECTORY / "inputs"
DOCUMENT_COUNTS = {"marlowick-forum": 381, "residents": 4}
SOURCE_TITLE = "Residents' survey"
RESIDENT_ROWS = list(csv.DictReader((INPUT_DIRECTORY / "residents.csv").read_text("utf-8").splitlines()))
RETAINED_ROWS = RESIDENT_ROWS[:4]
# From r5, r6 (short texts have another kind of fingerprint), both leaflets, and the city's own forgotten newsletter.
FORGOTTEN_PHRASES = ["marzipan", "Ibberley Green is very safe.", "zeppelin", "harpsichord", "tangerine"]


def read_stored_file(name):
    return lzma.decompress((STORED_DIRECTORY / f"{name}.xz").read_bytes())


def execute_sql(environment, statement):
    """Run `statement` on the knowledge store, and return the first column of its rows."""
    if url := environment.get("PURLIEU_DATABASE_URL"):
        return run_psql(url, statement.encode()).split("\0")[:-1]
    return run_sqlite(f"{environment['PURLIEU_HOME']}/state/marlowick/knowledge.db", statement)


def run_sqlite(path, statement):
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as connection, connection:
        return [row[0] for row in connection.execute(statement)]


def run_psql(url, script):
    # psql takes no SQLAlchemy driver name in its scheme.
    command = ["psql", "-XqAt0", "--set=ON_ERROR_STOP=1", re.sub(r"^postgresql\+\w+", "postgresql", url)]
    return subprocess.run(command, input=script, stdout=subprocess.PIPE, check=True).stdout.decode()


def restore_databases(home, database_url):
    """Restore the stored data, with each conversation's last turn set to now so that none has expired."""
    shutil.copytree(INPUT_DIRECTORY / "cities", home / "cities")
    reset_expiry = f"UPDATE open_conversations SET updated = {time.time()} WHERE updated > 0"
    if database_url:
        run_psql(database_url, read_stored_file("postgresql.sql"))
        run_psql(database_url, reset_expiry.encode())
        return
    state_directory = home / "state/marlowick"
    state_directory.mkdir(parents=True)
    (state_directory / "authors.key").touch(0o600)
    shutil.copyfile(STORED_DIRECTORY / "authors.key", state_directory / "authors.key")
    for name in ("knowledge.db", "conversations.db"):
        (state_directory / name).write_bytes(read_stored_file(name))
    run_sqlite(state_directory / "conversations.db", reset_expiry)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, create_contract_home):
    """The stored data under a running server, after any migration and background build.

    Tests may add documents by new ids, and must leave the stored ones unchanged.
    """
    database_url = request.getfixturevalue("new_database")() if request.param == "postgresql" else None
    home, port = create_contract_home(), find_free_port()
    restore_databases(home, database_url)
    environment = build_environment(home, PURLIEU_DATABASE_URL=database_url)
    initial_sources = run_purlieu(environment, "sources").stdout
    with start_server(environment, port, "--host", "127.0.0.1", "--port", port, "--workers", 1) as client:
        yield SimpleNamespace(environment=environment, client=client, initial_sources=initial_sources)


def assert_forgotten_text_absent(environment):
    texts = execute_sql(environment, "SELECT text FROM documents")
    assert set(texts) >= {row["text"] for row in RETAINED_ROWS}
    assert [text for text in texts if any(phrase in text for phrase in FORGOTTEN_PHRASES)] == []


def fetch_voice_counts(environment):
    return {profile["name"]: profile["voices"] for profile in export_json(environment, "profiles")}


@pytest.mark.parametrize("source", DOCUMENT_COUNTS)
def test_stored_source_keeps_document_count(upgraded, source):
    assert re.search(rf"{source}\b.*\b{DOCUMENT_COUNTS[source]}\b", upgraded.initial_sources)


def test_stored_documents_are_exported(upgraded):
    fields = ("text", "area", "date", "url")
    rows = [row for row in export_json(upgraded.environment, "opinions") if row["source"] == SOURCE_TITLE]
    expected = {tuple(row[field] for field in fields) for row in RETAINED_ROWS}
    assert {tuple(row[field] for field in fields) for row in rows} == expected


def test_stored_documents_are_quoted(upgraded):
    page = upgraded.client.fetch_json("/api/quotes?area=Yarlsey&aspect=safety")
    assert_shape(page, "QuotePage")
    assert (RETAINED_ROWS[0]["text"], SOURCE_TITLE) in {(quote["text"], quote["source"]) for quote in page["quotes"]}


def test_forgotten_text_stays_absent_after_build(upgraded):
    run_purlieu(upgraded.environment, "build", "--workers", 1)
    assert_forgotten_text_absent(upgraded.environment)


def test_forgotten_text_stays_absent_after_repeated_ingest(upgraded):
    paths = [INPUT_DIRECTORY / "residents.csv", INPUT_DIRECTORY / "leaflets.csv"]
    run_purlieu(upgraded.environment, "ingest", *paths, "--workers", 1)
    assert_forgotten_text_absent(upgraded.environment)
    assert len(execute_sql(upgraded.environment, "SELECT text FROM documents WHERE source = 'residents'")) == 4


def test_stored_author_is_counted_once(upgraded, tmp_path):
    """heron_41 wrote about Yarlsey in the stored data. The new author shows that an ingest does add voices."""
    path = tmp_path / "second-survey.csv"
    path.write_text(
        "id,text,author,date\n"
        "s1,Yarlsey is a really safe area with hardly any crime at all.,heron_41,2025-01-10\n"
        "s2,Gullmarsh is a really safe area where nobody locks a bicycle.,bittern_86,2025-01-11\n"
    )
    before = fetch_voice_counts(upgraded.environment)
    run_purlieu(upgraded.environment, "ingest", path, "--workers", 1)
    after = fetch_voice_counts(upgraded.environment)
    assert (
        len(execute_sql(upgraded.environment, "SELECT text FROM documents WHERE text LIKE '%really safe area w%'")) == 2
    )
    assert (after["Yarlsey"], after["Gullmarsh"]) == (before["Yarlsey"], before["Gullmarsh"] + 1)


def test_stored_search_keeps_limits_and_aspects(upgraded):
    answer = upgraded.client.send_message("stored-search", "it should also be quiet")
    assert answer["kind"] == "recommend"
    assert set(answer["aspects"]) >= {"safety", "green-nature", "quiet"}
    assert (answer["limits"]["rent_pcm"], answer["limits"]["bedrooms"]) == (1800, 2)
    assert [(commute["to"], commute["minutes"]) for commute in answer["limits"]["commute"]] == [("Tarnmouth", 40)]


def test_stored_search_keeps_results(upgraded):
    assert upgraded.client.send_message("stored-results", "tell me about the first one")["areas"] == ["Fennycroft"]


@pytest.mark.parametrize(
    ("sender", "message", "expected"),
    [
        ("stored-area", "is it quiet?", ("assess", ["Quillgate"], ["quiet"])),
        ("stored-aspect", "what about Elvermere?", ("assess", ["Elvermere"], ["safety"])),
    ],
)
def test_stored_conversation_keeps_context(upgraded, sender, message, expected):
    answer = upgraded.client.send_message(sender, message)
    assert (answer["kind"], answer["areas"], answer["aspects"]) == expected
