"""A timed client for each channel. Each starts a new Purlieu process, so that all begin with cold caches."""

import asyncio
import json
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from subprocess import PIPE
from typing import Any

from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer
from slack_sdk.signature import SignatureVerifier

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.benchmarks.processes import PURLIEU_COMMAND, Server, build_environment, start_process, start_server

_INTERNAL_ERROR_PHRASE = "went wrong on my side"
_SLACK_REPLY_TIMEOUT_SECONDS = 60

AnswerJson = dict[str, Any]
MessageTimer = Callable[[str], Awaitable[float]]
"""Sends a message in a new conversation, and returns the latency of its reply in milliseconds."""


def generate_id() -> str:
    return secrets.token_hex(16)


async def measure_latency_ms(operation: Awaitable[object]) -> float:
    start_time = time.perf_counter()
    await operation
    return 1000 * (time.perf_counter() - start_time)


async def send_rest_message(session: ClientSession, server: Server, sender: str, message: str) -> list[AnswerJson]:
    """Send `message` to the REST webhook, and return its answers.

    Raises:
        PurlieuError: If the reply is empty or an internal error, which must not be timed as a fast reply.
    """
    replies = await _post_json(session, server, "/webhooks/rest/webhook", sender=sender, message=message)
    answers = [reply["custom"] for reply in replies if "custom" in reply and reply["recipient_id"] == sender]
    if not answers or any(_INTERNAL_ERROR_PHRASE in answer["text"] for answer in answers):
        raise PurlieuError(f"The message {message[:200]!a} got an empty reply or an internal error.")
    return answers


async def _post_json(session: ClientSession, server: Server, path: str, **body: object) -> Any:
    async with session.post(server.url + path, json=body, raise_for_status=True) as response:
        return await response.json()


@asynccontextmanager
async def _open_rest_client(session: ClientSession, workspace: Workspace) -> AsyncIterator[MessageTimer]:
    with start_server(workspace) as server:
        yield lambda message: measure_latency_ms(send_rest_message(session, server, generate_id(), message))


@asynccontextmanager
async def _open_widget_client(session: ClientSession, workspace: Workspace) -> AsyncIterator[MessageTimer]:
    async def time_message(message: str) -> float:
        conversation_id = (await _post_json(session, server, "/widget/conversations"))["conversation"]
        body = {"conversation": conversation_id, "id": generate_id(), "text": message}
        return await measure_latency_ms(_post_json(session, server, "/widget/messages", **body))

    with start_server(workspace) as server:
        yield time_message


@asynccontextmanager
async def _open_slack_client(session: ClientSession, workspace: Workspace) -> AsyncIterator[MessageTimer]:
    """Time each message from its signed event to the first `chat.postMessage` call on a mock of Slack's Web API."""
    reply_events: dict[str, asyncio.Event] = defaultdict(asyncio.Event)
    signing_secret = generate_id()

    async def handle_api_call(request: web.Request) -> web.Response:
        if request.match_info["method"] == "chat.postMessage":
            channel_id = (await request.json())["channel"]
            reply_events[channel_id].set()
        return web.json_response({"ok": True, "team_id": "T1", "user_id": "UBOT", "bot_id": "B1"})

    async def send_and_wait(channel_id: str, text: str) -> None:
        event = {"type": "message", "channel": channel_id, "channel_type": "im", "user": "U1", "ts": "1", "text": text}
        body = json.dumps({"type": "event_callback", "team_id": "T1", "event": event})
        timestamp = f"{time.time():.0f}"
        signature = SignatureVerifier(signing_secret).generate_signature(timestamp=timestamp, body=body) or ""
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": signature}
        await session.post(f"{server.url}/webhooks/slack/webhook", data=body, headers=headers, raise_for_status=True)
        await asyncio.wait_for(reply_events[channel_id].wait(), _SLACK_REPLY_TIMEOUT_SECONDS)

    mock_app = web.Application()
    mock_app.router.add_post("/{method}", handle_api_call)
    async with TestServer(mock_app) as mock_server:
        with start_server(
            workspace,
            SLACK_BOT_TOKEN="xoxb-1",
            SLACK_SIGNING_SECRET=signing_secret,
            PURLIEU_SLACK_API_URL=str(mock_server.make_url("/")),
        ) as server:
            yield lambda message: measure_latency_ms(send_and_wait(generate_id(), message))


@asynccontextmanager
async def _open_terminal_client(session: ClientSession, workspace: Workspace) -> AsyncIterator[MessageTimer]:
    """Drive `purlieu chat` through pipes. A blank line ends a reply, so each message must get exactly one answer."""

    def send_and_wait(message: str) -> None:
        process.stdin.write(f"{message}\n".encode())
        output = b""
        while not output.endswith(b"\n\n") and process.poll() is None:
            output += process.stdout.read(2**20)

    async def time_message(message: str) -> float:
        send_and_wait("Start over")
        start_time = time.perf_counter()
        send_and_wait(message)
        return 1000 * (time.perf_counter() - start_time)

    command = [*PURLIEU_COMMAND, "chat"]
    with start_process(command, build_environment(workspace), stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        yield time_message


CLIENT_FACTORIES = {
    "REST": _open_rest_client,
    "widget": _open_widget_client,
    "Slack": _open_slack_client,
    "terminal": _open_terminal_client,
}
