"""Connect the Slack app to the server, over the Events API or Socket Mode."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext
from slack_sdk.web.async_client import AsyncWebClient

from purlieu.bot import Bot
from purlieu.channels.slack.buttons import ACTION_PREFIX
from purlieu.channels.slack.client import create_client
from purlieu.channels.slack.connection import SlackConnection
from purlieu.channels.slack.events import parse_button_action, parse_command, parse_event
from purlieu.channels.slack.responder import SlackResponder
from purlieu.request_utils import CHANNEL_STATE_GETTERS, SENDER_RATE_LIMITER, HttpError
from purlieu.settings import SlackSettings

_MATCH_ALL = re.compile(".*")


def add_slack_app(app: web.Application, bot: Bot, settings: SlackSettings) -> None:
    """Add the webhook if `settings` has a signing secret, and a Socket Mode connection if it has an app token."""
    client = create_client(settings)
    connection = SlackConnection(client)
    responder = SlackResponder(bot, client, app[SENDER_RATE_LIMITER])
    bolt_app = _create_bolt_app(client, settings, responder)

    async def handle_webhook(request: web.Request) -> web.Response:
        # Read the body outside the `try`, so that an oversized one is reported as status 413.
        await request.read()
        try:
            bolt_request = await to_bolt_request(request)
        except Exception:
            # Bolt parses the body before it verifies the signature, and raises arbitrary errors on a malformed one.
            raise HttpError(400, "The request body isn't a valid Slack payload.") from None
        return await to_aiohttp_response(await bolt_app.async_dispatch(bolt_request))

    async def manage_connection(_: web.Application) -> AsyncIterator[None]:
        socket_handler = AsyncSocketModeHandler(bolt_app, settings.app_token) if settings.app_token else None
        # Connect in the background, so that the server starts even if Slack is unreachable.
        connect_task = asyncio.create_task(connection.run(socket_handler))
        yield
        connect_task.cancel()
        await asyncio.wait([connect_task])
        if socket_handler:
            await socket_handler.close_async()
        await responder.wait_for_pending_replies()

    # Without a signing secret, requests could not be authenticated.
    if settings.signing_secret:
        app.router.add_post("/webhooks/slack/webhook", handle_webhook)
    app.cleanup_ctx.append(manage_connection)
    app[CHANNEL_STATE_GETTERS]["slack"] = lambda: connection.state


def _create_bolt_app(client: AsyncWebClient, settings: SlackSettings, responder: SlackResponder) -> AsyncApp:
    # Each listener only schedules a task, so `process_before_response` doesn't delay the acknowledgement.
    bolt_app = AsyncApp(
        name="Purlieu", client=client, signing_secret=settings.signing_secret, process_before_response=True
    )

    @bolt_app.event(_MATCH_ALL)
    async def handle_event(event: dict[str, Any], context: AsyncBoltContext) -> None:
        if message := parse_event(_get_team_id(context), event):
            responder.schedule_reply(message)

    @bolt_app.command(_MATCH_ALL)
    async def handle_command(ack: AsyncAck, body: dict[str, Any], context: AsyncBoltContext) -> None:
        await ack()
        responder.schedule_reply(parse_command(_get_team_id(context), body))

    @bolt_app.action(re.compile(f"^{ACTION_PREFIX}"))
    async def handle_button_action(ack: AsyncAck, body: dict[str, Any], context: AsyncBoltContext) -> None:
        await ack()
        responder.schedule_reply(parse_button_action(_get_team_id(context), body))

    return bolt_app


def _get_team_id(context: AsyncBoltContext) -> str:
    return context.team_id or context.enterprise_id or ""
