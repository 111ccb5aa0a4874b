"""A Socket.IO endpoint that is compatible with Rasa's channel, as used by rasa-webchat."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import socketio
from aiohttp import web
from pydantic import BaseModel

from purlieu.channels.rasa_clients import Sender, build_buttons, get_channel_health, resolve_sender, translate_payload
from purlieu.request_utils import (
    ADDRESS_RATE_LIMITER,
    MAX_BODY_BYTES,
    SENDER_RATE_LIMITER,
    HttpError,
    enforce_rate_limit,
    get_client_address,
    parse_parameters,
)
from purlieu.settings import Settings
from purlieu_knowledge.values.answers import Answer

if TYPE_CHECKING:
    from purlieu.bot import Bot

_CHANNEL_NAME = "socketio"
_DISCONNECT_TIMEOUT_SECONDS = 1
# Clients render text as Markdown. A zero-width space after these disables links, images and HTML.
_MARKDOWN_LINK_SYNTAX = re.compile(r"<|\](?=[(:\[])")


class _SessionRequest(BaseModel):
    session_id: Sender | None = None


class _UserMessage(_SessionRequest):
    message: str


def add_routes(app: web.Application, bot: Bot, settings: Settings) -> None:
    def is_origin_allowed(origin: str | None, environ: dict[str, Any]) -> bool:
        # Browsers don't apply CORS to WebSockets, so the server must check.
        if not origin or not {"*", origin}.isdisjoint(settings.allowed_origins):
            return True
        return origin in (f"{scheme}://{environ.get('HTTP_HOST')}" for scheme in ("http", "https"))

    server = socketio.AsyncServer(
        async_mode="aiohttp",
        # Handle each connection's events one at a time, so that a client can't queue unbounded tasks.
        async_handlers=False,
        cors_allowed_origins=is_origin_allowed,
        cors_credentials=False,
        max_http_buffer_size=MAX_BODY_BYTES,
    )
    server.register_namespace(_ChatNamespace(app, bot, settings))
    server.attach(app)
    app.router.add_get("/webhooks/socketio/", get_channel_health)

    async def disconnect_clients(_: web.Application) -> None:
        """Close the connections, which would otherwise delay shutdown. Clients reconnect by themselves."""
        if server.eio.sockets:
            with suppress(TimeoutError):
                await asyncio.wait_for(server.eio.disconnect(), _DISCONNECT_TIMEOUT_SECONDS)
        await server.shutdown()

    app.on_shutdown.append(disconnect_clients)


class _ChatNamespace(socketio.AsyncNamespace):
    """The event handlers. A reply goes only to the connection that asked, whatever its session id."""

    def __init__(self, app: web.Application, bot: Bot, settings: Settings) -> None:
        super().__init__()
        self._app = app
        self._bot = bot
        self._settings = settings

    async def on_session_request(self, socket_id: str, payload: Any = None) -> None:
        try:
            address = await self._enforce_address_rate_limit(socket_id)
            request = _parse_payload(payload or {}, _SessionRequest)
        except HttpError as error:
            await self.emit("bot_uttered", {"text": str(error)}, to=socket_id)
            return
        session_id, _ = resolve_sender(_CHANNEL_NAME, request.session_id, address)
        await self.emit("session_confirm", session_id, to=socket_id)

    async def on_user_uttered(self, socket_id: str, payload: Any = None) -> None:
        try:
            address = await self._enforce_address_rate_limit(socket_id)
            request = _parse_payload(payload, _UserMessage)
            _, conversation_id = resolve_sender(_CHANNEL_NAME, request.session_id, address, default=socket_id)
            await enforce_rate_limit(self._app[SENDER_RATE_LIMITER], conversation_id)
        except HttpError as error:
            await self.emit("bot_uttered", {"text": str(error)}, to=socket_id)
            return
        for answer in await self._bot.reply(conversation_id, translate_payload(request.message)):
            for message in _serialize_answer(answer):
                await self.emit("bot_uttered", message, to=socket_id)
            await self.emit("answer", answer.to_dict(), to=socket_id)

    async def _enforce_address_rate_limit(self, socket_id: str) -> str:
        """Return the client's address, or raise `HttpError`. WebSocket frames bypass the middleware."""
        request = self.server.get_environ(socket_id)["aiohttp.request"]
        address = get_client_address(request, self._settings.trusted_proxies)
        await enforce_rate_limit(self._app[ADDRESS_RATE_LIMITER], address)
        return address


def _parse_payload[Schema: BaseModel](payload: Any, schema: type[Schema]) -> Schema:
    if not isinstance(payload, dict):
        raise HttpError(400, "The payload must be a JSON object.")
    return parse_parameters(payload, schema)


def _serialize_answer(answer: Answer) -> Iterator[dict[str, Any]]:
    """Yield one message per paragraph, as Rasa does. The last has the suggestions as quick replies."""
    text = _MARKDOWN_LINK_SYNTAX.sub("\\g<0>\u200b", answer.text)
    # Markdown joins consecutive lines unless the first ends with two spaces.
    *paragraphs, last_paragraph = (paragraph.replace("\n", "  \n") for paragraph in text.split("\n\n"))
    yield from ({"text": paragraph} for paragraph in paragraphs)
    quick_replies = [button | {"content_type": "text"} for button in build_buttons(answer)]
    yield {"text": last_paragraph} | ({"quick_replies": quick_replies} if quick_replies else {})
