"""The widget's chat routes. The server issues every conversation id, and retried messages are idempotent."""

import json
from typing import TYPE_CHECKING, Annotated, Any

from aiohttp import web
from pydantic import BaseModel, Field

from purlieu.channels.widget.idempotency import IdempotencyRecord, IdempotencyStore
from purlieu.conversation_store import CapacityExceededError
from purlieu.request_utils import HttpError, enforce_sender_rate_limit, parse_body
from purlieu.static_answers import CAPACITY_EXCEEDED
from purlieu_knowledge.validation import expect_value
from purlieu_knowledge.values.answers import Answer

if TYPE_CHECKING:
    from purlieu.bot import Bot

# These keys of an Answer duplicate its sections, which are all that the widget renders.
_REDUNDANT_KEYS = ("text", "verdicts", "quotes", "results")

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{16,64}$"), expect_value("16 to 64 ASCII letters and digits")]


class _ResumeBody(BaseModel):
    conversation: _Id


class _MessageBody(BaseModel):
    conversation: _Id
    id: _Id
    text: str


def add_routes(app: web.Application, bot: Bot) -> None:
    handlers = _ChatHandlers(bot)
    app.router.add_post("/widget/conversations", handlers.create_conversation)
    app.router.add_post("/widget/resume", handlers.resume_conversation)
    app.router.add_post("/widget/messages", handlers.handle_message)


class _ChatHandlers:
    """The request handlers. The widget displays their error messages to the user."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._records = IdempotencyStore(bot.conversation_store)
        self._conversation_lock = bot.coordinator.create_keyed_lock("widget")
        self._run_blocking = bot.conversation_store.run_blocking

    async def create_conversation(self, request: web.Request) -> web.Response:
        try:
            public_id = await self._run_blocking(self._records.create_conversation)
        except CapacityExceededError:
            raise HttpError(429, CAPACITY_EXCEEDED.headline, {"Retry-After": "60"}) from None
        return web.json_response({"conversation": public_id}, status=201)

    async def resume_conversation(self, request: web.Request) -> web.Response:
        """Respond with status 200 if the conversation exists, or 410 if not."""
        body = await parse_body(request, _ResumeBody)
        await self._require_record(body.conversation)
        return web.json_response({})

    async def handle_message(self, request: web.Request) -> web.Response:
        """Run one turn, or return the cached response if the message id has been received before."""
        body = await parse_body(request, _MessageBody)
        async with self._conversation_lock.acquire(body.conversation):
            record = await self._require_record(body.conversation)
            if record.has_message(body.id):
                return _replay_response(record, body.id)
            await enforce_sender_rate_limit(request, record.conversation_id)
            # Save the id before the turn, so that a crash during the turn cannot cause it to run twice.
            record = await self._run_blocking(self._records.save_message_id, record, body.id)
            answers = await self._bot.reply(record.conversation_id, body.text)
            response_body = json.dumps({"answers": [_serialize_answer(answer) for answer in answers]})
            await self._run_blocking(self._records.save_response, record, body.id, response_body)
        return web.json_response(text=response_body)

    async def _require_record(self, public_id: str) -> IdempotencyRecord:
        """Load the record for `public_id`, or raise an `HttpError` with status 410."""
        record = await self._run_blocking(self._records.load_record, public_id)
        if record is None:
            raise HttpError(410, "That conversation has expired, or never began. Start another.")
        return record


def _replay_response(record: IdempotencyRecord, message_id: str) -> web.Response:
    """Return the cached response to `message_id`, or raise an `HttpError` with status 409 if there is none."""
    response_body = record.decrypt_response(message_id)
    if response_body is None:
        raise HttpError(409, "That message reached me, but I no longer have my reply to it.")
    return web.json_response(text=response_body)


def _serialize_answer(answer: Answer) -> dict[str, Any]:
    return {key: value for key, value in answer.to_dict().items() if key not in _REDUNDANT_KEYS}
