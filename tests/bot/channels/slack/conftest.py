import asyncio
import hashlib
import hmac
import itertools
import json
import time
from urllib.parse import urlencode

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from purlieu.channels.slack import client, connection
from purlieu.settings import Settings, SlackSettings

SIGNING_SECRET = "a-signing-secret"
TIMEOUT_SECONDS = 30
ID_COUNTER = itertools.count(1)


class MockSlack:
    """A mock of Slack on loopback: the Web API, response URLs and a Socket Mode endpoint."""

    def __init__(self, bot, session):
        self._bot = bot
        self._session = session
        self._team_id = f"T{next(ID_COUNTER)}"
        self._acknowledgements = asyncio.Queue()
        self._new_sockets = asyncio.Queue()
        self.posts = asyncio.Queue()
        self.error_responses = []
        """Responses to return, in order, before any post is accepted."""
        self.auth_error_responses = []
        self.expired_socket_urls = set()
        self.accepts_sockets = True
        self.post_attempt_times = []
        self.posting_enabled = asyncio.Event()
        self.posting_enabled.set()
        self.app_server = None
        self.socket = None
        app = web.Application()
        app.router.add_post("/api/auth.test", self._handle_auth_test)
        app.router.add_post("/api/apps.connections.open", self._handle_connections_open)
        app.router.add_post("/api/chat.postMessage", self._handle_post)
        app.router.add_route("*", "/api/users.info", self._handle_users_info)
        app.router.add_post("/respond", self._handle_post)
        app.router.add_get("/socket", self._handle_socket)
        self.mock_server = TestServer(app)

    async def start_app(self, socket_mode=False, **settings):
        """Start a Purlieu server that is configured to use this mock."""
        from purlieu.server.app import create_app

        credentials = (None, "xapp-1") if socket_mode else (SIGNING_SECRET, None)
        slack_settings = SlackSettings("xoxb-1", *credentials, str(self.mock_server.make_url("/api/")))
        self.app_server = TestServer(create_app(self._bot, Settings(slack=slack_settings, **settings)))
        await self.app_server.start_server()
        if socket_mode:
            await self.wait_for_socket()

    async def wait_for_socket(self):
        self.socket = await asyncio.wait_for(self._new_sockets.get(), TIMEOUT_SECONDS)

    async def wait_for_post(self):
        return await asyncio.wait_for(self.posts.get(), TIMEOUT_SECONDS)

    async def drain_posts(self):
        """Shut the app down, which completes its pending replies, and return all unconsumed posts."""
        await self.app_server.close()
        return [self.posts.get_nowait() for _ in range(self.posts.qsize())]

    async def send_event(self, text, is_retry=False, **overrides):
        """Deliver a direct message, with `overrides` applied to its event."""
        event = {"type": "message", "channel": "D1", "channel_type": "im", "user": "U1", "ts": f"{next(ID_COUNTER)}.0"}
        payload = {"type": "event_callback", "team_id": self._team_id, "event": event | {"text": text} | overrides}
        headers = {"X-Slack-Retry-Num": "1", "X-Slack-Retry-Reason": "http_timeout"} if is_retry else {}
        await self._deliver_payload("events_api", payload, json.dumps(payload), headers)

    async def send_mention(self, text, **overrides):
        mention_fields = {"type": "app_mention", "channel": "C1", "channel_type": None}
        await self.send_event(f"<@UBOT> {text}", **mention_fields | overrides)

    async def send_command(self, text):
        payload = {"command": "/purlieu", "text": text, "team_id": self._team_id, "channel_id": "C1", "user_id": "U1"}
        payload |= self._build_interaction_fields()
        await self._deliver_payload("slash_commands", payload, urlencode(payload))

    async def click_button(self, post, label=None, user="U1"):
        """Deliver the action of the button in `post` that has `label`, or of the last one, and return its label."""
        buttons = [button for block in post["blocks"] if block["type"] == "actions" for button in block["elements"]]
        [*_, button] = (button for button in buttons if label in (None, button["text"]["text"]))
        payload = {
            "type": "block_actions",
            "team": {"id": self._team_id},
            "user": {"id": user, "team_id": self._team_id},
            "channel": {"id": post.get("channel", "C1")},
            "container": {"type": "message", "is_ephemeral": "response_type" in post},
            "message": {"thread_ts": post["thread_ts"]} if "thread_ts" in post else {},
            "actions": [button | {"action_ts": f"{next(ID_COUNTER)}.0"}],
        } | self._build_interaction_fields()
        await self._deliver_payload("interactive", payload, urlencode({"payload": json.dumps(payload)}))
        return button["text"]["text"]

    async def fetch_text(self, path):
        async with self._session.get(self.app_server.make_url(path), raise_for_status=True) as response:
            return await response.text()

    async def wait_for_state(self, expected_state):
        """Poll /health until Slack's state is `expected_state`, and return the body."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while (health := json.loads(await self.fetch_text("/health")))["slack"] != expected_state:
                await asyncio.sleep(0.02)
        return health

    async def post_signed_body(self, body, extra_headers=None, secret=SIGNING_SECRET, age_seconds=0):
        """POST `body` to the app's webhook, and return the response's status and text."""
        timestamp = str(int(time.time()) - age_seconds)
        signature = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": f"v0={signature}",
            "Content-Type": "application/json" if body.startswith("{") else "application/x-www-form-urlencoded",
        }
        url = self.app_server.make_url("/webhooks/slack/webhook")
        async with self._session.post(url, data=body, headers=headers | (extra_headers or {})) as response:
            return response.status, await response.text()

    def _build_interaction_fields(self):
        return {"trigger_id": str(next(ID_COUNTER)), "response_url": str(self.mock_server.make_url("/respond"))}

    async def _deliver_payload(self, envelope_type, payload, http_body, http_headers=None):
        """Send over the socket if there is one, or else over HTTP, and assert that the app acknowledges it."""
        if self.socket is None:
            status, _ = await self.post_signed_body(http_body, http_headers)
            assert status == 200
            return
        envelope_id = str(next(ID_COUNTER))
        await self.socket.send_json({"type": envelope_type, "envelope_id": envelope_id, "payload": payload})
        assert await asyncio.wait_for(self._acknowledgements.get(), TIMEOUT_SECONDS) == envelope_id

    async def _handle_auth_test(self, request):
        if self.auth_error_responses:
            return self.auth_error_responses.pop(0)
        identity = {"team": "Mock", "team_id": self._team_id, "user_id": "UBOT", "bot_id": "B1"}
        return web.json_response({"ok": True, **identity})

    async def _handle_connections_open(self, request):
        assert request.headers["Authorization"] == "Bearer xapp-1"
        url = self.mock_server.make_url(f"/socket?ticket={next(ID_COUNTER)}").with_scheme("ws")
        return web.json_response({"ok": True, "url": str(url)})

    async def _handle_users_info(self, request):
        user_id = request.query["user"]
        if user_id == "UHIDDEN":
            return web.json_response({"ok": False, "error": "missing_scope"})
        return web.json_response({"ok": True, "user": {"id": user_id, "is_bot": user_id == "UOTHERBOT"}})

    async def _handle_post(self, request):
        await self.posting_enabled.wait()
        self.post_attempt_times.append(time.monotonic())
        if self.error_responses:
            return self.error_responses.pop(0)
        self.posts.put_nowait(await request.json())
        return web.json_response({"ok": True})

    async def _handle_socket(self, request):
        if not self.accepts_sockets:
            self.expired_socket_urls.add(request.url)
        if request.url in self.expired_socket_urls:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self._new_sockets.put_nowait(socket)
        async for message in socket:
            self._acknowledgements.put_nowait(message.json()["envelope_id"])
        return socket


@pytest.fixture
async def mock_slack(bot, http, monkeypatch):
    """A running `MockSlack`. The test calls `start_app`."""
    # Slack's client sends even loopback requests through a proxy that the environment names.
    for name in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(client, "_INITIAL_BACKOFF_SECONDS", 0.001)
    monkeypatch.setattr("slack_sdk.http_retry.jitter.RandomJitter.recalculate", lambda self, duration: duration)
    monkeypatch.setattr(connection, "_AUTHENTICATION_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(connection, "_POLL_INTERVAL_SECONDS", 0.05)
    mock = MockSlack(bot, http)
    await mock.mock_server.start_server()
    yield mock
    mock.posting_enabled.set()
    if mock.app_server:
        await mock.app_server.close()
    await mock.mock_server.close()


@pytest.fixture(params=["events api", "socket mode"])
async def slack(mock_slack, request):
    """A `MockSlack` with the app started, once for each transport."""
    await mock_slack.start_app(socket_mode=request.param == "socket mode")
    return mock_slack
