"""Check crash recovery by sending SIGKILL during chat, build and ingest."""

import asyncio
import math
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import ClientError, ClientSession

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.profiles.builder import load_current_profiles
from purlieu_knowledge.store.documents import count_documents_by_source
from purlieu_knowledge.store.export import stream_opinion_rows
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.clients import generate_id, send_rest_message
from purlieu_tools.benchmarks.processes import (
    PURLIEU_COMMAND,
    Command,
    build_environment,
    run_command,
    start_process,
    start_server,
)
from purlieu_tools.benchmarks.stores import get_database_path, temporary_store, write_posts

_CLIENT_COUNT = 16
_INGEST_POST_COUNT = 3000
_WAL_POLL_INTERVAL_SECONDS = 0.002


@dataclass(frozen=True)
class _StoreSnapshot:
    """The contents that must be equal after an interrupted job and an uninterrupted one."""

    document_counts: Sequence[object]
    opinion_rows: list[str]
    profiles: object


async def check_crash_recovery(workspace: Workspace, kill_count: int) -> None:
    """Kill each of chat, build and ingest `kill_count` times. Raise `PurlieuError` if data is lost or corrupted."""
    await _check_chat_recovery(workspace, kill_count)
    print(f"Chat, {kill_count} kills: no acknowledged turn was lost.")
    _check_job_recovery(workspace, [*PURLIEU_COMMAND, "build"], kill_count, is_ingest=False)
    print(f"Build, {kill_count} kills: each store opened, and resumed to the result of an uninterrupted build.")
    with TemporaryDirectory() as directory:
        posts_path = write_posts(Path(directory, "posts.csv"), workspace, _INGEST_POST_COUNT)
        _check_job_recovery(workspace, [*PURLIEU_COMMAND, "ingest", posts_path], kill_count, is_ingest=True)
    print(f"Ingest, {kill_count} kills: each was atomic, and resumed to the result of an uninterrupted ingest.")


async def _check_chat_recovery(workspace: Workspace, kill_count: int) -> None:
    """Check that after each restart, "it" resolves to the area of the last acknowledged or in-flight message."""
    rng = random.Random(0)
    area_names = [area.name for area in City.open(workspace).areas]
    senders = [generate_id() for _ in range(_CLIENT_COUNT)]
    valid_areas_by_sender: dict[str, list[str]] = defaultdict(list)

    async def send_question(sender: str) -> None:
        area = rng.choice(area_names)
        valid_areas_by_sender[sender].append(area)
        await send_rest_message(session, server, sender, f"Is {area} safe?")
        valid_areas_by_sender[sender] = [area]

    async def send_until_disconnected(sender: str) -> None:
        with suppress(ClientError):
            while True:
                await send_question(sender)

    # Each iteration checks the state left by the previous one, and its server is killed when the `with` block exits.
    for _ in range(kill_count + 1):
        async with ClientSession() as session:
            with start_server(workspace) as server:
                for sender, valid_areas in valid_areas_by_sender.items():
                    answers = await send_rest_message(session, server, sender, "Is it expensive?")
                    resolved_area = answers[0]["areas"][0]
                    if resolved_area not in valid_areas:
                        raise PurlieuError(f"A turn was lost: expected one of {valid_areas}, got {resolved_area!r}.")
                await asyncio.gather(*map(send_question, senders))
                client_tasks = asyncio.gather(*map(send_until_disconnected, senders))
                await asyncio.sleep(rng.uniform(0.1, 1))
            await client_tasks


def _check_job_recovery(workspace: Workspace, command: Command, kill_count: int, *, is_ingest: bool) -> None:
    """Kill `command` when its write-ahead log reaches a random size, then rerun it and compare the store.

    An ingest starts from a copy of the workspace's store, and must also be atomic. A build starts from an empty store.
    """
    rng = random.Random(0)
    with temporary_store(workspace, copy=is_ingest) as reference_workspace:
        peak_wal_bytes = _run_until_wal_size(reference_workspace, command, math.inf)
        expected_snapshot = _load_snapshot(reference_workspace)
    atomic_counts = (count_documents_by_source(Store.open(workspace)), expected_snapshot.document_counts)
    for _ in range(kill_count):
        with temporary_store(workspace, copy=is_ingest) as crashed_workspace:
            target_wal_bytes = rng.uniform(0, 0.9 * peak_wal_bytes)
            if _run_until_wal_size(crashed_workspace, command, target_wal_bytes) < target_wal_bytes:
                raise PurlieuError(f"The job exited before its write-ahead log reached {target_wal_bytes:.0f} bytes.")
            document_counts = count_documents_by_source(Store.open(crashed_workspace))
            if is_ingest and document_counts not in atomic_counts:
                raise PurlieuError(f"A file was partially ingested. The document counts are {document_counts}.")
            run_command(crashed_workspace, command)
            if _load_snapshot(crashed_workspace) != expected_snapshot:
                raise PurlieuError("The store of a resumed job differs from that of an uninterrupted job.")


def _run_until_wal_size(workspace: Workspace, command: Command, target_bytes: float) -> int:
    """Run `command`, killing it if its write-ahead log reaches `target_bytes`. Return the log's peak size in bytes."""
    wal_path = Path(f"{get_database_path(workspace)}-wal")
    peak_bytes = 0
    with start_process(command, build_environment(workspace)) as process:
        while process.poll() is None and peak_bytes < target_bytes:
            time.sleep(_WAL_POLL_INTERVAL_SECONDS)
            with suppress(FileNotFoundError):
                peak_bytes = max(peak_bytes, wal_path.stat().st_size)
    return peak_bytes


def _load_snapshot(workspace: Workspace) -> _StoreSnapshot:
    store = Store.open(workspace)
    return _StoreSnapshot(
        document_counts=count_documents_by_source(store),
        opinion_rows=sorted(map(str, stream_opinion_rows(store, (), ()))),
        profiles=load_current_profiles(City.open(workspace), store),
    )
