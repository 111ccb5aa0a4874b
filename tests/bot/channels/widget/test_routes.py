import asyncio
import gzip
import re
import secrets
from collections import Counter

import pytest

from purlieu.channels.widget.assets import WIDGET_DIRECTORY
from purlieu.channels.widget.examples import build_example_questions
from purlieu.static_answers import CAPACITY_EXCEEDED


@pytest.fixture
async def public_id(http, server):
    return (await (await http.post(f"{server}/widget/conversations")).json())["conversation"]


@pytest.fixture
def send_message(http, server, public_id):
    """A function that posts a message, and returns its first answer, or the status code on an error."""

    async def send_message(text, message_id=None, conversation=public_id, server=server):
        body = {"conversation": conversation, "id": message_id or secrets.token_hex(16), "text": text}
        response = await http.post(f"{server}/widget/messages", json=body)
        return (await response.json())["answers"][0] if response.ok else response.status

    return send_message


async def test_script_is_compressed_and_revalidated(http, server):
    response = await http.get(f"{server}/widget.js", auto_decompress=False)
    compressed_body = await response.read()
    assert len(compressed_body) < 60_000
    assert b"attachShadow" in gzip.decompress(compressed_body)
    conditional_response = await http.get(f"{server}/widget.js", headers={"If-None-Match": response.headers["ETag"]})
    assert conditional_response.status == 304


def test_script_modules_have_unique_top_level_names():
    code = "".join(path.read_text("utf-8") for path in WIDGET_DIRECTORY.glob("scripts/**/*.js"))
    name_counts = Counter(re.findall(r"^(?:export )?(?:async )?(?:function|const|class) (\w+)", code, re.MULTILINE))
    assert set(name_counts.values()) == {1}


async def test_messages_route_rejects_unknown_conversation(send_message):
    assert await send_message("Hello", conversation=secrets.token_hex(16)) == 410


@pytest.mark.parametrize(
    "invalid_arguments",
    [
        {"conversation": None},
        {"conversation": "../" * 8},
        {"message_id": "short"},
        {"message_id": "é" * 20},
        {"text": 7},
    ],
)
async def test_messages_route_rejects_invalid_body(send_message, invalid_arguments):
    assert await send_message(**{"text": "Hello"} | invalid_arguments) == 400


async def test_rest_sender_cannot_access_widget_conversation(http, server, send_message, public_id):
    await send_message("Somewhere quiet under £1,500 a month")
    for sender in (public_id, f"web:{public_id}"):
        response = await http.post(f"{server}/webhooks/rest/webhook", json={"sender": sender, "message": "Greener"})
        assert (await response.json())[1]["custom"]["limits"] == {}
    assert (await send_message("Greener"))["limits"] == {"rent_pcm": 1500}


async def test_duplicate_messages_run_one_turn_across_servers(send_message, serve):
    first_answer, message_id = await send_message("Best areas for quiet"), secrets.token_hex(16)
    retry_answers = await asyncio.gather(*(send_message("Show more areas", message_id) for _ in range(3)))
    retry_answers.append(await send_message("Show more areas", message_id, server=serve()))
    assert retry_answers == [retry_answers[0]] * 4
    assert retry_answers[0]["headline"] != first_answer["headline"]


async def test_messages_route_rejects_replay_of_older_message(send_message):
    message_id = secrets.token_hex(16)
    await send_message("Somewhere quiet under £1,500 a month", message_id)
    await send_message("Raise the budget to £2,100 a month")
    assert await send_message("Somewhere quiet under £1,500 a month", message_id) == 409
    assert (await send_message("Greener"))["limits"] == {"rent_pcm": 2100}


async def test_cached_response_is_encrypted(send_message, bot, public_id):
    message_id = secrets.token_hex(16)
    quote = (await send_message("Is Quillgate safe?", message_id))["sections"][0]["quotes"][0]["text"]
    stored_record = str(bot.conversation_store.load(f"web:{public_id}", "receipt"))
    assert "sealed_reply" in stored_record
    assert quote not in stored_record
    assert message_id not in stored_record


async def test_messages_route_rejects_deleted_conversation(send_message, bot, public_id):
    await send_message("Somewhere quiet under £1,500 a month")
    with bot.conversation_store.engine.begin() as connection:
        connection.exec_driver_sql("DELETE FROM open_conversations WHERE id = ?", (f"web:{public_id}",))
    assert await send_message("Greener") == 410


async def test_full_store_rejects_only_new_conversations(http, server, bot, monkeypatch, send_message):
    monkeypatch.setattr(bot.conversation_store, "_free_capacity", 0)
    rejection = await http.post(f"{server}/widget/conversations")
    assert (rejection.status, await rejection.json()) == (429, {"error": CAPACITY_EXCEEDED.headline})
    response = await http.post(f"{server}/webhooks/rest/webhook", json={"message": "Is Quillgate safe?"})
    assert (await response.json())[0]["text"] == CAPACITY_EXCEEDED.headline
    assert (await send_message("Is Quillgate safe?"))["kind"] == "assess"


@pytest.mark.parametrize(("aspect", "status"), [("safety", 200), ("multicultural", 404), ("", 404)])
async def test_shades_route_rejects_excluded_and_unknown_aspects(http, server, aspect, status):
    assert (await http.get(f"{server}/widget/shades", params={"aspect": aspect})).status == status


@pytest.mark.parametrize("bot_fixture_name", ["bot", "london_bot"])
def test_example_questions_get_complete_answers(request, bot_fixture_name):
    bot = request.getfixturevalue(bot_fixture_name)
    answers = [
        asyncio.run(bot.reply(secrets.token_hex(8), question))[0]
        for question in build_example_questions(bot.knowledge_base)
    ]
    assert [answer.kind for answer in answers] == ["overview", "recommend", "assess", "compare", "similar"]
    assert all(answer.sections and not answer.headline.startswith("Nothing") for answer in answers)
