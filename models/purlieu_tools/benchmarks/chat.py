"""Compare the chat throughput, latency and memory of Purlieu and stock Rasa under the same load."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from statistics import median

from aiohttp import ClientSession

from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.baseline import get_or_train_baseline, start_baseline_server
from purlieu_tools.benchmarks.clients import generate_id, measure_latency_ms, send_rest_message
from purlieu_tools.benchmarks.messages import MessageGenerator
from purlieu_tools.benchmarks.processes import Server, measure_memory_mb, start_server
from purlieu_tools.reporting import print_table

CONVERSATIONS_PATH = Path(__file__).with_name("conversations.jsonl")
"""Model-written conversations. None is a training example, which would take the intent classifier's fast path."""
_CLIENT_COUNT = 16
_WARMUP_CONVERSATION_COUNT = 40
_SINGLE_CLIENT_CONVERSATION_COUNT = 60
_LONG_CONVERSATION_TURN_COUNT = 300
_TURN_SAMPLE_SIZE = 15


async def benchmark_chat(
    workspace: Workspace, project_directory: Path, stock_python: Path | None, round_count: int
) -> None:
    """Print each system's metrics over `round_count` rounds. Stock Rasa is included if `stock_python` is given."""
    server_factories = {"Purlieu": partial(start_server, workspace)}
    if stock_python:
        model_path = get_or_train_baseline(stock_python, project_directory, workspace)
        start_baseline = partial(start_baseline_server, stock_python, model_path, project_directory, workspace)
        server_factories["stock, SQL store"] = partial(start_baseline, use_sql_store=True)
        server_factories["stock, memory store"] = partial(start_baseline, use_sql_store=False)

    # The systems are interleaved, so that background load on the machine affects them equally.
    results_by_system = defaultdict(list)
    for _ in range(round_count):
        for system_name, server_factory in server_factories.items():
            generator = MessageGenerator(workspace)
            with server_factory() as server:
                async with ClientSession() as session:
                    results_by_system[system_name].append(await _measure_server(session, server, generator))

    rows = []
    for metric in results_by_system["Purlieu"][0]:
        values_by_system = ([result[metric] for result in results] for results in results_by_system.values())
        rows.append((metric, *map(_format_median_and_range, values_by_system)))
    title = f"Chat, {_CLIENT_COUNT} clients: the median (and range) of {round_count} rounds"
    print_table(title, ("", *results_by_system), rows)


def _format_median_and_range(values: Sequence[float]) -> str:
    return f"{median(values):,.1f} ({min(values):,.1f} to {max(values):,.1f})"


async def _measure_server(session: ClientSession, server: Server, generator: MessageGenerator) -> dict[str, float]:
    """Run one round against a newly started `server`, and return the metrics by label."""

    async def run_client(conversations: Iterable[Sequence[str]]) -> list[float]:
        """Send `conversations` sequentially, and return each turn's latency in milliseconds."""
        latencies = []
        for conversation in conversations:
            sender = generate_id()
            for message in conversation:
                latencies.append(await measure_latency_ms(send_rest_message(session, server, sender, message)))
        return latencies

    def build_conversation(turn_count: int) -> list[str]:
        return [f"Is {generator.sample_area()} safe?" for _ in range(turn_count)]

    await run_client([build_conversation(1)])
    startup_seconds = time.perf_counter() - server.start_time
    # This loads spaCy and the sentiment model, so that they count towards memory but not latency.
    await run_client([[f"Analyse this: {generator.sample_area()} is a lovely place to live."]])

    # All clients consume one iterator, so each conversation is sent once.
    conversations = map(json.loads, CONVERSATIONS_PATH.read_bytes().splitlines())
    await run_client(islice(conversations, _WARMUP_CONVERSATION_COUNT))
    single_client_latencies = await run_client(islice(conversations, _SINGLE_CLIENT_CONVERSATION_COUNT))
    start_time = time.perf_counter()
    latencies_by_client = await asyncio.gather(*(run_client(conversations) for _ in range(_CLIENT_COUNT)))
    elapsed_seconds = time.perf_counter() - start_time
    concurrent_latencies = list(chain.from_iterable(latencies_by_client))
    memory_mb = measure_memory_mb(server.processes)

    long_conversation_latencies = await run_client([build_conversation(_LONG_CONVERSATION_TURN_COUNT)])
    first_turn_latencies = await run_client([build_conversation(1) for _ in range(_TURN_SAMPLE_SIZE)])
    return {
        "turns a second": len(concurrent_latencies) / elapsed_seconds,
        "median ms": median(concurrent_latencies),
        "median ms, one client": median(single_client_latencies),
        "memory MB": memory_mb,
        "start s": startup_seconds,
        "turn 1 ms": median(first_turn_latencies),
        f"turn {_LONG_CONVERSATION_TURN_COUNT} ms": median(long_conversation_latencies[-_TURN_SAMPLE_SIZE:]),
    }
