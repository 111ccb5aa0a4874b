"""Measure the latency of each answer kind, for each channel and store size."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from typing import get_args

from aiohttp import ClientSession

from purlieu_knowledge.values.queries import AnswerKind
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.clients import CLIENT_FACTORIES, generate_id, send_rest_message
from purlieu_tools.benchmarks.messages import MessageGenerator
from purlieu_tools.benchmarks.processes import start_server
from purlieu_tools.reporting import print_table

_MESSAGES_PER_KIND = 25
_MAX_ATTEMPTS_PER_KIND = 20 * _MESSAGES_PER_KIND
# Every other kind has an intent of the same name.
_INTENT_BY_KIND = {
    "clarify": "help_me_choose",
    "unknown_place": "assess",
    "decline": "avoid_group",
    "smalltalk": "greet",
}


async def benchmark_answer_kinds(workspaces_by_size: Mapping[str, Workspace]) -> None:
    first_workspace = next(iter(workspaces_by_size.values()))
    generator = MessageGenerator(first_workspace)
    async with ClientSession() as session:
        messages_by_kind = await _collect_messages(session, first_workspace, generator)
        columns = {
            f"{channel}, {size}": await _measure_channel(session, channel, workspace, messages_by_kind)
            for channel in CLIENT_FACTORIES
            for size, workspace in workspaces_by_size.items()
        }
    rows = [(kind, *(column[kind] for column in columns.values())) for kind in messages_by_kind]
    rows.append(("median kind", *(median(column.values()) for column in columns.values())))
    title = f"Median ms of {_MESSAGES_PER_KIND} messages of each kind, one client"
    print_table(title, ("kind", *columns), rows, decimals=1)


async def _collect_messages(
    session: ClientSession, workspace: Workspace, generator: MessageGenerator
) -> dict[str, list[str]]:
    """Return, for each kind, messages that the server answers with exactly one answer of that kind."""
    messages_by_kind = defaultdict(list)
    with start_server(workspace) as server:
        for kind in get_args(AnswerKind):
            place_name = "Quizzleton" if kind == "unknown_place" else None
            for _ in range(_MAX_ATTEMPTS_PER_KIND):
                message = generator.sample_message(_INTENT_BY_KIND.get(kind, kind), place_name)
                answers = await send_rest_message(session, server, generate_id(), message)
                if [answer["kind"] for answer in answers] == [kind]:
                    messages_by_kind[kind].append(message)
                if len(messages_by_kind[kind]) == _MESSAGES_PER_KIND:
                    break
    return messages_by_kind


async def _measure_channel(
    session: ClientSession, channel: str, workspace: Workspace, messages_by_kind: Mapping[str, list[str]]
) -> dict[str, float]:
    """Return the median latency of each kind through `channel`, in milliseconds."""
    latencies_by_kind = defaultdict(list)
    async with CLIENT_FACTORIES[channel](session, workspace) as time_message:
        # The kinds are interleaved, so that background load on the machine affects them equally.
        for round_messages in zip(*messages_by_kind.values(), strict=True):
            for kind, message in zip(messages_by_kind, round_messages, strict=True):
                latencies_by_kind[kind].append(await time_message(message))
    return {kind: median(latencies) for kind, latencies in latencies_by_kind.items()}
