"""Temporary PostgreSQL and Redis servers, which listen on free loopback ports and stop when the tests end."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

SHUTDOWN_TIMEOUT_SECONDS = 120
DATABASE_INDEXES = itertools.count()


class Service:
    """A context manager that runs `command` in `directory`, and waits until `probe_command` succeeds."""

    def __init__(self, command, probe_command, port, directory, user=None):
        self.command = command
        self.probe_command = probe_command
        self.port = port
        self.directory = directory
        self.user = user

    def __enter__(self):
        log_path = self.directory / "log"
        with log_path.open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.directory, user=self.user, stdout=log, stderr=log)
        while subprocess.run(self.probe_command, capture_output=True).returncode:
            assert self.process.poll() is None, log_path.read_text()
            time.sleep(0.05)
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(SHUTDOWN_TIMEOUT_SECONDS)

    @contextlib.contextmanager
    def stop_temporarily(self):
        """Stop the service for the duration of the block, and then restart it on the same port."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()


def find_executable(name, debian_package):
    """Return the path of `name`. If it isn't installed, fail in CI and skip elsewhere."""
    # Debian installs PostgreSQL's executables outside PATH.
    search_path = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
    if path := shutil.which(name, path=search_path):
        return path
    message = f"{name} isn't installed (apt-get install {debian_package})"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe_socket:
        return str(probe_socket.getsockname()[1])


@pytest.fixture(scope="session")
def postgresql():
    initdb, postgres, pg_isready = (
        find_executable(name, "postgresql") for name in ("initdb", "postgres", "pg_isready")
    )
    port = find_free_port()
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as directory:
        if user:
            shutil.chown(directory, user)
        initdb_options = ["--username=purlieu", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(
            [initdb, "data", *initdb_options], cwd=directory, user=user, check=True, stdout=subprocess.DEVNULL
        )
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F", "-N", "300"]
        with Service(command, [pg_isready, "-h", "127.0.0.1", "-p", port], port, Path(directory), user) as service:
            yield service


@pytest.fixture(scope="session")
def new_database(postgresql):
    """A function that creates an empty database with a typical English collation, and returns its URL."""
    import psycopg

    def create_database(encoding="UTF8"):
        name = f"test{next(DATABASE_INDEXES)}"
        server_url = f"postgresql://purlieu@127.0.0.1:{postgresql.port}"
        with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
            collation = "LOCALE_PROVIDER icu ICU_LOCALE 'en-GB'" if connection.info.server_version >= 150000 else ""
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding} {collation}")
        return f"{server_url}/{name}"

    return create_database


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_url(request):
    """A function that returns the PURLIEU_DATABASE_URL of a new store. A test that uses it runs on both databases."""
    return request.getfixturevalue("new_database") if request.param == "postgresql" else lambda: None


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    redis_server, redis_cli = (find_executable(name, "redis-server") for name in ("redis-server", "redis-cli"))
    port = find_free_port()
    command = [redis_server, "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with Service(command, [redis_cli, "-p", port, "ping"], port, tmp_path_factory.mktemp("redis")) as service:
        service.url = f"redis://127.0.0.1:{port}"
        yield service


@pytest.fixture(scope="session")
def marlowick_on_postgresql(new_database, tmp_path_factory, marlowick_workspace):
    """Marlowick, built on PostgreSQL with the same author hash key. Tests share it, so its store is read-only."""
    from purlieu_knowledge.build.runner import run_build
    from purlieu_knowledge.store.schema import secret_keys
    from purlieu_knowledge.store.store import Store
    from purlieu_knowledge.workspace import Workspace

    workspace = Workspace(tmp_path_factory.mktemp("shared"), "marlowick", database_url=new_database())
    key = (marlowick_workspace.state_directory / "authors.key").read_bytes()
    with Store.open(workspace).begin_write() as connection:
        connection.execute(secret_keys.insert().values(value=key))
    run_build(workspace)
    return workspace
