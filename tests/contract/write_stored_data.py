"""Write the databases in stored/. README.md gives the command, which must run at release 7f3f184."""

import contextlib
import lzma
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from .support import CONTRACT_DIRECTORY, build_environment, find_free_port, run_purlieu, start_server

STORED_DIRECTORY = CONTRACT_DIRECTORY / "stored"
CONVERSATIONS = {
    "stored-search": ["I want somewhere safe and green", "2 bed under £1,800", "within 40 minutes of Tarnmouth"],
    "stored-area": ["is Quillgate safe?"],
    "stored-aspect": ["is Quillgate safe?"],
}
CONVERSATIONS["stored-results"] = CONVERSATIONS["stored-search"]
# Lines that only recent versions of psql and PostgreSQL accept.
VERSION_SPECIFIC_LINE = re.compile(rb"^(\\(un)?restrict |SET transaction_timeout ).*\n", re.MULTILINE)


def populate_databases(home, database_url):
    shutil.copytree(STORED_DIRECTORY / "inputs/cities", home / "cities", dirs_exist_ok=True)
    environment = build_environment(home, PURLIEU_DATABASE_URL=database_url)
    run_purlieu(environment, "build", "--workers", 1)
    run_purlieu(environment, "ingest", STORED_DIRECTORY / "inputs/residents.csv", "--title", "Residents' survey")
    run_purlieu(environment, "ingest", STORED_DIRECTORY / "inputs/leaflets.csv")
    for document in ("residents:r5", "residents:r6"):
        run_purlieu(environment, "forget", "--document", document)
    for source in ("leaflets", "newsletter"):
        run_purlieu(environment, "forget", "--source", source)
    port = find_free_port()
    with start_server(environment, port, "--port", port) as client:
        for sender, messages in CONVERSATIONS.items():
            for message in messages:
                answer = client.send_message(sender, message)
            print(sender, answer["aspects"], answer["limits"], [result["area"] for result in answer["results"]])


def write_stored_data(home, database_url):
    populate_databases(home, None)
    state_directory = home / "state/marlowick"
    shutil.copyfile(state_directory / "authors.key", STORED_DIRECTORY / "authors.key")
    for name in ("knowledge.db", "conversations.db"):
        with contextlib.closing(sqlite3.connect(state_directory / name)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (STORED_DIRECTORY / f"{name}.xz").write_bytes(lzma.compress((state_directory / name).read_bytes()))
    shutil.rmtree(state_directory)

    populate_databases(home, database_url)
    dump = subprocess.check_output(["pg_dump", "--no-owner", "--no-privileges", database_url])
    (STORED_DIRECTORY / "postgresql.sql.xz").write_bytes(lzma.compress(VERSION_SPECIFIC_LINE.sub(b"", dump)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        write_stored_data(Path(directory), database_url=sys.argv[1])
