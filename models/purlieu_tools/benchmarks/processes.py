"""Start, measure and stop the processes under test. Servers listen only on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import Any

import psutil

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.reporting import print_table

PURLIEU_COMMAND = (sys.executable, "-m", "purlieu")
LOOPBACK = "127.0.0.1"
_EXCLUDED_VARIABLE_PREFIXES = ("PURLIEU_", "SLACK_", "HTTP_PROXY", "HTTPS_PROXY")
_MAX_STDERR_LENGTH = 2000
_MEMORY_POLL_INTERVAL_SECONDS = 0.5
_PORT_POLL_INTERVAL_SECONDS = 0.05

Command = Sequence[object]


class ProcessFailedError(PurlieuError):
    """A subprocess exited with a non-zero status."""

    def __init__(self, arguments: Sequence[str], exit_status: int, stderr: str) -> None:
        super().__init__(f"{' '.join(arguments)} exited with status {exit_status}:\n{stderr[-_MAX_STDERR_LENGTH:]}")
        self.exit_status = exit_status
        self.stderr = stderr


@dataclass(frozen=True)
class Server:
    url: str
    processes: Sequence[psutil.Popen]
    start_time: float
    """The value of `time.perf_counter` just before the processes were started."""


@dataclass(frozen=True)
class ResourceUsage:
    """The resources used by a command and its child processes."""

    wall_seconds: float
    cpu_seconds: float
    peak_memory_mb: float


def build_environment(workspace: Workspace) -> dict[str, str]:
    """Return the environment variables for `workspace`, without the user's databases, Slack tokens and proxies."""
    inherited_variables = {
        name: value for name, value in os.environ.items() if not name.upper().startswith(_EXCLUDED_VARIABLE_PREFIXES)
    }
    return inherited_variables | {
        "PURLIEU_HOME": str(workspace.home),
        "PURLIEU_CITY": workspace.city,
        "PURLIEU_MIRROR": str(workspace.mirror or ""),
        "PURLIEU_DATABASE_URL": workspace.database_url or "",
        "PURLIEU_ENCODER": os.environ.get("PURLIEU_ENCODER", ""),
        "PURLIEU_RATE_LIMIT": "off",
        "RASA_TELEMETRY_ENABLED": "false",
        "SANIC_HOST": LOOPBACK,
    }


@contextmanager
def start_process(command: Command, environment: Mapping[str, str], **popen_options: Any) -> Iterator[psutil.Popen]:
    """Start `command`, and kill it and its descendants when the block exits.

    Raises:
        ProcessFailedError: If the process had already exited with a non-zero status.
    """
    with TemporaryFile() as stderr_file:
        default_streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": stderr_file}
        process = psutil.Popen(list(map(str, command)), env=environment, **default_streams | popen_options)
        try:
            yield process
        finally:
            exit_status = process.poll()
            if exit_status is not None and exit_status > 0:
                stderr_file.seek(0)
                raise ProcessFailedError(process.args, exit_status, stderr_file.read().decode())
            for tree_process in _list_process_trees([process]):
                with suppress(psutil.NoSuchProcess):
                    tree_process.kill()
            process.wait()


@contextmanager
def start_server(workspace: Workspace, **extra_variables: str) -> Iterator[Server]:
    """Run `purlieu serve` on a free port for the duration of the block, with `extra_variables` in its environment."""
    port = find_free_port()
    start_time = time.perf_counter()
    environment = build_environment(workspace) | extra_variables
    with start_process([*PURLIEU_COMMAND, "serve", "--port", port], environment) as process:
        wait_for_port(port, process)
        yield Server(f"http://{LOOPBACK}:{port}", [process], start_time)


def run_command(workspace: Workspace, command: Command, **popen_options: Any) -> ResourceUsage:
    """Run `command` to completion. Its memory is sampled, so a brief peak may be missed."""
    start_time = time.perf_counter()
    start_cpu_seconds = get_child_cpu_seconds()
    peak_memory_mb = 0.0
    with start_process(command, build_environment(workspace), **popen_options) as process:
        while process.poll() is None:
            peak_memory_mb = max(peak_memory_mb, measure_memory_mb([process]))
            with suppress(psutil.TimeoutExpired):
                process.wait(_MEMORY_POLL_INTERVAL_SECONDS)
    return ResourceUsage(
        wall_seconds=time.perf_counter() - start_time,
        cpu_seconds=get_child_cpu_seconds() - start_cpu_seconds,
        peak_memory_mb=peak_memory_mb,
    )


def print_resource_usage(title: str, usage_by_job: Mapping[str, ResourceUsage]) -> None:
    rows = [(job, usage.wall_seconds, usage.cpu_seconds, usage.peak_memory_mb) for job, usage in usage_by_job.items()]
    print_table(title, ("job", "seconds", "CPU seconds", "peak MB"), rows, decimals=1)


def measure_memory_mb(processes: Sequence[psutil.Popen]) -> float:
    """Return the total resident set size of `processes` and their descendants."""
    total_bytes = 0
    for process in _list_process_trees(processes):
        with suppress(psutil.NoSuchProcess):
            total_bytes += process.memory_info().rss
    return total_bytes / 2**20


def get_child_cpu_seconds() -> float:
    """Return the user and system CPU time of all terminated child processes."""
    times = os.times()
    return times.children_user + times.children_system


def find_free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port: int, process: psutil.Popen) -> None:
    """Block until `port` accepts connections. Raise `PurlieuError` if `process` exits first."""
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, port)):
            return
        time.sleep(_PORT_POLL_INTERVAL_SECONDS)
    raise PurlieuError(f"{' '.join(process.args)} exited before it listened on port {port}.")


def _list_process_trees(root_processes: Sequence[psutil.Popen]) -> list[psutil.Process]:
    processes = []
    for root_process in root_processes:
        with suppress(psutil.NoSuchProcess):
            processes += [root_process, *root_process.children(recursive=True)]
    return processes
