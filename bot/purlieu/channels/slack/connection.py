"""Open the connection to Slack, keep retrying it, and report its state."""

import asyncio
import logging
from typing import Literal

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient

from purlieu.channels.slack.client import describe_error
from purlieu.metrics import FAILURES, SLACK_CONNECTED

_AUTHENTICATION_RETRY_SECONDS = 15
_POLL_INTERVAL_SECONDS = 1
# Slack replaces every socket after a few hours, and that gap is not a failure.
_GRACE_POLL_COUNT = 5
_INVALID_TOKEN_CODES = {"account_inactive", "invalid_auth", "not_authed", "token_expired", "token_revoked"}

ConnectionState = Literal["connecting", "connected", "disconnected"]

logger = logging.getLogger(__name__)


class SlackConnection:
    """Is connected once Slack has accepted the bot token and, in Socket Mode, while the socket is open."""

    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self.state: ConnectionState = "connecting"

    async def run(self, socket_handler: AsyncSocketModeHandler | None) -> None:
        """Authenticate, retrying without limit. Then maintain the socket, if there is one, until cancelled."""
        SLACK_CONNECTED.labels("socket_mode" if socket_handler else "events_api").set(0)
        while not await self._authenticate():
            await asyncio.sleep(_AUTHENTICATION_RETRY_SECONDS)
        if socket_handler is None:
            self.state = "connected"
            SLACK_CONNECTED.labels("events_api").set(1)
            return
        async with asyncio.TaskGroup() as task_group:
            task_group.create_task(socket_handler.connect_async())
            await self._monitor_socket(socket_handler.client)

    async def _authenticate(self) -> bool:
        try:
            identity = await self._client.auth_test()
        except Exception as error:
            reason = describe_error(error)
            if reason in _INVALID_TOKEN_CODES:
                self._record_failure(f"Slack rejected SLACK_BOT_TOKEN ({reason}). Copy it from OAuth & Permissions.")
            else:
                self._record_failure(f"Slack is unavailable at {self._client.base_url} ({reason}). Retrying.")
            return False
        logger.info("Authenticated to the Slack workspace %s.", identity.get("team"))
        return True

    async def _monitor_socket(self, socket_client: SocketModeClient) -> None:
        """Update `state` from `socket_client`, which reconnects by itself."""
        failed_poll_count = 0
        while True:
            if await socket_client.is_connected():
                failed_poll_count = 0
                self.state = "connected"
            else:
                failed_poll_count += 1
                if failed_poll_count % _GRACE_POLL_COUNT == 0:
                    self._record_failure("Slack's socket is closed. Retrying. If this persists, check SLACK_APP_TOKEN.")
                    # A socket URL expires, but the SDK retries the same one until it is cleared.
                    socket_client.wss_uri = None  # type: ignore[assignment]
            SLACK_CONNECTED.labels("socket_mode").set(self.state == "connected")
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)

    def _record_failure(self, message: str) -> None:
        """Count a failure. Of consecutive failures, only the first is logged."""
        if self.state != "disconnected":
            logger.error("%s", message)
        self.state = "disconnected"
        FAILURES.labels("slack").inc()
