"""The conventions of Rasa's clients that the REST and Socket.IO channels share: senders, payloads and buttons."""

import hashlib
import re
import secrets
from typing import Annotated

from aiohttp import web
from pydantic import AfterValidator, StrictInt

from purlieu_knowledge.validation import expect_value
from purlieu_knowledge.values.answers import Answer

MAX_SENDER_LENGTH = 200
# What a client sends for every one of its users if nobody has configured an id.
_PLACEHOLDER_SENDER = re.compile(
    r"default(?:.?(?:user|sender|id))?|(?:user|sender|session)(?:.?id)?|anon(?:ymous)?|guest|unknown|null|none|undefined"
    r"|string|0|",
    re.IGNORECASE,
)
# What people copy from a tutorial. Each expects a conversation of their own.
_EXAMPLE_SENDER = re.compile(r"(?:test|demo|example)(?:.?user)?|tester|me|rasa|user.?1|1|123", re.IGNORECASE)
# What a client sends when its chat window opens, optionally with entities.
_OPENING_PAYLOAD = re.compile(r"/(?:get_started|greet)(?:\{.*\})?", re.DOTALL)


def _validate_sender(sender: str | int) -> str:
    # `max_length` would reject a string that contains a lone surrogate.
    sender = str(sender)
    if len(sender) > MAX_SENDER_LENGTH:
        raise ValueError(f"sender has {len(sender)} characters, but the maximum is {MAX_SENDER_LENGTH}")
    return sender


Sender = Annotated[
    str | StrictInt,
    AfterValidator(_validate_sender),
    expect_value(f"a string of at most {MAX_SENDER_LENGTH} characters"),
]


def resolve_sender(
    channel_name: str, sender: str | int | None, client_address: str, default: str | None = None
) -> tuple[str, str]:
    """Return the sender id to give the client, and its conversation id.

    A missing or placeholder `sender` is replaced by `default`, or else by a random id. Rasa would give all such
    requests one conversation.
    """
    sender = str(sender or "")
    if _PLACEHOLDER_SENDER.fullmatch(sender.strip()):
        sender = default or secrets.token_urlsafe(16)
    if _EXAMPLE_SENDER.fullmatch(sender):
        return sender, f"{channel_name}-{hashlib.sha256(client_address.encode()).hexdigest()[:16]}:{sender}"
    # The escaping is injective, and makes NUL characters and lone surrogates safe to store.
    return sender, f"{channel_name}:{sender.encode('unicode_escape').decode()}"


def translate_payload(message: str) -> str:
    """Return a greeting if `message` is an opening payload such as "/get_started", or else `message`."""
    return "Hello" if _OPENING_PAYLOAD.fullmatch(message.strip()) else message


async def get_channel_health(_: web.Request) -> web.Response:
    """Respond as the health route of a Rasa channel does. `/health` also checks the databases."""
    return web.json_response({"status": "ok"})


def build_buttons(answer: Answer) -> list[dict[str, str]]:
    return [{"title": suggestion, "payload": suggestion} for suggestion in answer.suggestions]
