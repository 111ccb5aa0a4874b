import json
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu.bot import validate_message
from purlieu.static_answers import EMPTY_MESSAGE, INTERNAL_ERROR, MESSAGE_TOO_LONG

ARBITRARY_TEXT = st.text(
    st.one_of(st.sampled_from("/ \n\0\u200b\ufeff\x85a"), st.characters(exclude_categories=())), max_size=200
)


@pytest.fixture
def conversation_id():
    return f"test:{uuid.uuid4()}"


@pytest.fixture
def send_message(bot, conversation_id):
    async def send_message(text):
        [answer] = await bot.reply(conversation_id, text)
        assert answer != INTERNAL_ERROR
        return answer

    return send_message


@given(prefix=ARBITRARY_TEXT, suffix=ARBITRARY_TEXT)
def test_validate_message_keeps_words_and_returns_encodable_non_command_text(prefix, suffix):
    text = validate_message(f"{prefix} is Quillgate safe {suffix}")
    assert isinstance(text, str)
    assert "is Quillgate safe" in text
    assert text.encode().decode() == text
    assert not text.strip().startswith("/")
    assert "\0" not in text


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("is Quill\xadgate\u200b safe?", "is Quillgate safe?"),
        ("cafe\u0301s\tand\0parks\nplease", "caf\xe9s and parks\nplease"),
        (" / /greet and/or", "greet and/or"),
        (" " + "x" * 10_000 + " ", "x" * 10_000),
    ],
    ids=["invisible", "control", "slashes", "maximum-length"],
)
def test_validate_message_sanitises_text(message, expected):
    assert validate_message(message) == expected


@pytest.mark.parametrize("message", ["", "   ", "/", "\0", "😀👍", "?!", "\ud83d", "\u200b/\u200b"])
async def test_reply_bypasses_rasa_when_message_has_no_words(bot, conversation_id, send_message, message):
    assert await send_message(message) == EMPTY_MESSAGE
    assert bot.conversation_store.load(conversation_id) is None


@pytest.mark.parametrize("length", [10_001, 30_000, 1_000_000])
async def test_reply_bypasses_rasa_when_message_is_too_long(bot, conversation_id, send_message, length):
    assert await send_message("x" * length) == MESSAGE_TOO_LONG
    assert bot.conversation_store.load(conversation_id) is None


async def test_reply_answers_message_near_maximum_length(send_message, area_name):
    message = "Sorry, this is going to be long, as it has been quite a week. " * 160 + f"Is {area_name} safe?"
    assert 9900 < len(message) <= 10_000
    assert (await send_message(message)).areas == (area_name,)


@pytest.mark.parametrize("prefix", ["/", " /", "// ", "\u200b/", "\0/", "\ud83d"])
async def test_reply_ignores_leading_slashes_and_invisible_characters(send_message, area_name, prefix):
    answer = await send_message(f"{prefix}is {area_name} safe?")
    assert (answer.kind, answer.areas, answer.aspects) == ("assess", (area_name,), ("safety",))


@pytest.mark.parametrize(
    "command", ['/thank{"area": "<!channel>"}', '/greet{"area": {"a": 1}}', "/back", "/session_start", "/nope"]
)
async def test_reply_treats_rasa_command_as_text(bot, conversation_id, send_message, area_name, command):
    await send_message(f"is {area_name} safe?")
    await send_message(command)

    events = bot.conversation_store.load(conversation_id)
    assert [event["text"] for event in events if event["event"] == "user"] == [command[1:]]
    assert not {"action_back", "action_session_start", "action_restart"} & {event.get("name") for event in events}
    assert not [event for event in events if event["event"] == "slot" and event["value"] in ("<!channel>", {"a": 1})]
    assert (await send_message(f"is {area_name} quiet?")).aspects == ("quiet",)


async def test_reply_does_not_run_rasa_restart_action(bot, conversation_id, send_message):
    assert (await send_message("/restart")).text
    assert "action_restart" not in json.dumps(bot.conversation_store.load(conversation_id))


@pytest.mark.parametrize("placeholder", ["{area}", "{0[", "{0.__class__}"])
async def test_reply_does_not_interpolate_braces(send_message, area_name, placeholder):
    answer = await send_message(f"is {area_name} safe? {placeholder}")
    assert answer.areas == (area_name,)
    assert "None" not in answer.text
    assert "{area}" not in answer.headline


async def test_reply_does_not_substitute_previous_area_for_unknown_place(send_message, area_name):
    await send_message(f"is {area_name} expensive?")
    answer = await send_message("is Zorblethwaite expensive?")
    assert (answer.kind, answer.verdicts) == ("unknown_place", [])
