"""Generate and post replies in the background, after Slack's request has been acknowledged."""

import asyncio
import logging
from typing import Any

from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from purlieu.bot import Bot
from purlieu.channels.slack.blocks import render_messages
from purlieu.channels.slack.client import describe_error
from purlieu.channels.slack.events import SlackMessage
from purlieu.coordination import RateLimiter
from purlieu.metrics import FAILURES
from purlieu.static_answers import RATE_LIMITED

_MAX_ECHO_LENGTH = 200
_SHUTDOWN_TIMEOUT_SECONDS = 10

logger = logging.getLogger(__name__)


class SlackResponder:
    """Replies to each message at most once, and to a conversation's messages in order."""

    def __init__(self, bot: Bot, client: AsyncWebClient, rate_limiter: RateLimiter) -> None:
        self._bot = bot
        self._client = client
        self._rate_limiter = rate_limiter
        # These names are part of Redis keys, which must match between versions during a rolling upgrade.
        self._deduplicator = bot.coordinator.create_deduplicator("slack-seen")
        self._conversation_lock = bot.coordinator.create_keyed_lock("slack-order")
        self._pending_tasks: set[asyncio.Task[None]] = set()

    def schedule_reply(self, message: SlackMessage) -> None:
        task = asyncio.create_task(self._handle_message(message))
        self._pending_tasks.add(task)
        task.add_done_callback(self._pending_tasks.discard)

    async def wait_for_pending_replies(self) -> None:
        """Wait for the scheduled replies at shutdown, because Slack doesn't redeliver an acknowledged message."""
        if self._pending_tasks:
            await asyncio.wait(self._pending_tasks, timeout=_SHUTDOWN_TIMEOUT_SECONDS)

    async def _handle_message(self, message: SlackMessage) -> None:
        try:
            if await self._deduplicator.claim_key(message.deduplication_key) and await self._is_from_person(message):
                async with self._conversation_lock.acquire(message.conversation_id):
                    await self._send_answers(message)
        except Exception as error:
            logger.exception("An answer could not be posted to Slack: %s.", describe_error(error))
            FAILURES.labels("slack").inc()

    async def _is_from_person(self, message: SlackMessage) -> bool:
        if not message.may_be_from_bot:
            return True
        try:
            response = await self._client.users_info(user=message.user_id)
        except SlackApiError as error:
            logger.warning("A post by an app was ignored, because users.info failed: %s.", describe_error(error))
            return False
        return not response["user"].get("is_bot")

    async def _send_answers(self, message: SlackMessage) -> None:
        retry_after_seconds = await self._rate_limiter.consume_token(f"slack:{message.team_id}:{message.user_id}")
        if retry_after_seconds:
            answers = [RATE_LIMITED]
        else:
            answers = await self._bot.reply(message.conversation_id, message.text, message.snapshot)
        has_buttons = any(answer.suggestions or answer.chips for answer in answers)
        snapshot = await self._bot.take_snapshot(message.conversation_id) if has_buttons else None
        echo_text = message.text if message.needs_echo and len(message.text) <= _MAX_ECHO_LENGTH else None
        for index, answer in enumerate(answers):
            for payload in render_messages(answer, echo_text if index == 0 else None, snapshot):
                await self._post_reply(message, payload | {"unfurl_links": False, "unfurl_media": False})

    async def _post_reply(self, message: SlackMessage, payload: dict[str, Any]) -> None:
        """Post `payload` to the response URL of `message` if it has one, or else to its channel and thread."""
        if not message.response_url:
            await self._client.chat_postMessage(channel=message.channel_id, thread_ts=message.thread_ts, **payload)
            return
        webhook_client = AsyncWebhookClient(message.response_url, retry_handlers=self._client.retry_handlers)
        response = await webhook_client.send(response_type="ephemeral", replace_original=False, **payload)
        if response.status_code != 200:
            reason = f"HTTP {response.status_code}, {response.body[:100]!r}"
            raise SlackApiError("The post to response_url failed.", {"error": reason})
