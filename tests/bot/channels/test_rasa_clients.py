import asyncio
import contextlib
import json

import pytest
import socketio

from purlieu.channels.socket_io import _serialize_answer
from purlieu.settings import Rate
from purlieu.static_answers import MESSAGE_TOO_LONG, RATE_LIMITED
from purlieu_knowledge.values.answers import Answer

TIMEOUT_SECONDS = 30


@contextlib.asynccontextmanager
async def connect_client(url, transport="websocket"):
    async with socketio.AsyncSimpleClient() as client:
        await client.connect(url, transports=[transport])
        yield client


async def request_session(client, session_id=None):
    await client.emit("session_request", {"session_id": session_id})
    event, confirmed_id = await client.receive(TIMEOUT_SECONDS)
    assert event == "session_confirm"
    return confirmed_id


async def send_message(client, text, session_id=None):
    """Return the `bot_uttered` messages for `text`, and its Answer."""
    await client.emit("user_uttered", {"message": text, "session_id": session_id, "customData": {}})
    messages = []
    while (event := await client.receive(TIMEOUT_SECONDS))[0] == "bot_uttered":
        messages.append(event[1])
    return messages, event[1]


async def test_rest_stream_has_one_message_per_line(server, http, area_name):
    url, body = f"{server}/webhooks/rest/webhook", {"message": f"is {area_name} safe?"}
    response = await http.post(f"{url}?stream=true&token=", json=body)
    text_message, custom_message = [json.loads(line) async for line in response.content]
    assert response.content_type == "text/event-stream"
    assert text_message["text"] == custom_message["custom"]["text"]
    assert len(await (await http.post(f"{url}?stream=false", json=body)).json()) == 2


@pytest.mark.parametrize("path", ["/webhooks/rest", "/webhooks/rest/", "/webhooks/socketio/"])
async def test_channel_health_route_matches_rasa(server, http, path):
    assert await (await http.get(f"{server}{path}")).json() == {"status": "ok"}


@pytest.mark.parametrize("payload", ["/get_started", "/greet", '/get_started{"language": "en"}'])
async def test_opening_payload_gets_greeting(server, http, payload):
    responses = [await http.post(f"{server}/webhooks/rest/webhook", json={"message": text}) for text in (payload, "hi")]
    actual, expected = [(await response.json())[0]["text"] for response in responses]
    assert actual == expected


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_socket_session_survives_reconnection(server, area_name, transport):
    async with connect_client(server, transport) as client:
        session_id = await request_session(client)
        messages, answer = await send_message(client, f"is {area_name} safe?", session_id)
    assert "\n\n".join(message["text"] for message in messages).replace("  \n", "\n") == answer["text"]
    assert [reply["payload"] for reply in messages[-1]["quick_replies"]] == answer["suggestions"] != []

    async with connect_client(server, transport) as client:
        assert await request_session(client, session_id) == session_id
        assert (await send_message(client, "is it quiet?", session_id))[1]["areas"] == [area_name]


async def test_socket_without_session_id_has_own_conversation(server, area_name):
    async with connect_client(server) as client, connect_client(server) as other_client:
        await send_message(client, f"is {area_name} safe?", "default")
        assert (await send_message(other_client, "is it quiet?", "default"))[1]["areas"] == []
        assert (await send_message(client, "is it quiet?"))[1]["areas"] == [area_name]


async def test_socket_rejects_invalid_messages_and_stays_open(server):
    async with connect_client(server) as client:
        for payload in (None, "hello", {"message": 1}, {"message": "hello", "session_id": "x" * 201}):
            await client.emit("user_uttered", payload)
            event, message = await client.receive(TIMEOUT_SECONDS)
            assert (event, list(message)) == ("bot_uttered", ["text"])
        assert (await send_message(client, "word " * 2001))[1]["text"] == MESSAGE_TOO_LONG.text


@pytest.mark.parametrize(("session_ids", "allowed_count"), [("aa", 1), ("abcde", 4)])
async def test_socket_applies_sender_and_address_rate_limits(serve, session_ids, allowed_count):
    # The handshake takes one of the address's five tokens.
    async with connect_client(serve(rate_limit=Rate(1, 3600))) as client:
        for session_id in session_ids[:allowed_count]:
            await send_message(client, "", session_id)
        await client.emit("user_uttered", {"message": "", "session_id": session_ids[-1]})
        assert await client.receive(TIMEOUT_SECONDS) == ["bot_uttered", {"text": RATE_LIMITED.text}]


async def test_socket_accepts_only_allowed_origins(serve, http):
    url = serve(allowed_origins=("https://allowed.example",))
    origins = ("https://allowed.example", url, "https://other.example")
    handshake_url = f"{url}/socket.io/?EIO=4&transport=polling"
    responses = await asyncio.gather(*(http.get(handshake_url, headers={"Origin": origin}) for origin in origins))
    assert [response.status for response in responses] == [200, 200, 400]


def test_serialize_answer_keeps_line_breaks_in_markdown():
    assert list(_serialize_answer(Answer("assess", "A\nB", footnotes=("C",)))) == [{"text": "A  \nB"}, {"text": "C"}]


def test_serialize_answer_disables_markdown_links():
    text = "![a](https://a.example) <img> [b]: https://a.example"
    [message] = _serialize_answer(Answer("evidence", text))
    assert not any(syntax in message["text"] for syntax in ("](", "<img", "]:"))
    assert message["text"].replace("\u200b", "") == text
