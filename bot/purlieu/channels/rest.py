"""A webhook that is compatible with Rasa's REST channel."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from aiohttp import web
from pydantic import BaseModel

from purlieu.channels.rasa_clients import Sender, build_buttons, get_channel_health, resolve_sender, translate_payload
from purlieu.request_utils import enforce_sender_rate_limit, get_client_address, parse_body
from purlieu.settings import Settings
from purlieu_knowledge.values.answers import Answer

if TYPE_CHECKING:
    from purlieu.bot import Bot


class _WebhookBody(BaseModel):
    sender: Sender | None = None
    message: str


def add_routes(app: web.Application, bot: Bot, settings: Settings) -> None:
    async def handle_webhook(request: web.Request) -> web.Response:
        body = await parse_body(request, _WebhookBody)
        address = get_client_address(request, settings.trusted_proxies)
        sender, conversation_id = resolve_sender("rest", body.sender, address)
        await enforce_sender_rate_limit(request, conversation_id)
        answers = await bot.reply(conversation_id, translate_payload(body.message))
        messages = [message for answer in answers for message in _serialize_answer(answer, sender)]
        if request.query.get("stream", "").lower() == "true":
            # Rasa labels its stream as server-sent events, but writes JSON Lines.
            json_lines = "".join(f"{json.dumps(message)}\n" for message in messages)
            return web.Response(text=json_lines, content_type="text/event-stream")
        return web.json_response(messages)

    app.router.add_post("/webhooks/rest/webhook", handle_webhook)
    for path in ("/webhooks/rest", "/webhooks/rest/"):
        app.router.add_get(path, get_channel_health)


def _serialize_answer(answer: Answer, recipient_id: str) -> Iterator[dict[str, Any]]:
    """Yield two Rasa messages: the text with any buttons, then the whole Answer as `custom`."""
    payload = answer.to_dict()
    text_message = {"recipient_id": recipient_id, "text": payload["text"]}
    if answer.suggestions:
        text_message["buttons"] = build_buttons(answer)
    yield text_message
    yield {"recipient_id": recipient_id, "custom": payload}
