"""Whole turns on the toy project, which also exercise the tracker store."""

import asyncio
import json
import logging
import threading

from purlieu.process import RedactingFormatter
from purlieu.static_answers import INTERNAL_ERROR


async def send_messages(bot, conversation_id, *messages):
    """Send `messages` in order, and return the headline of each answer."""
    return [(await bot.reply(conversation_id, message))[0].headline for message in messages]


async def test_run_turn_converts_domain_response_to_answer(toy_bot):
    [answer] = await toy_bot.reply("response", "greet")
    assert (answer.kind, answer.text, answer.suggestions) == ("smalltalk", "Hello.", ("recall",))


async def test_tracker_store_keeps_slot_after_its_turn_is_trimmed(toy_bot):
    headlines = await send_messages(toy_bot, "slot", "note this", *["greet"] * 10, "recall")
    assert headlines[-1] == "note this"


async def test_tracker_store_keeps_form_active_after_its_turn_is_trimmed(toy_bot):
    headlines = await send_messages(toy_bot, "form", "survey", "say a", "say b", "say c", "greet")
    assert headlines == ["First?", "Second?", "Third?", "say a | say b | say c", "Hello."]


async def test_tracker_store_restores_conversation_after_restart(create_toy_bot):
    await send_messages(create_toy_bot(), "restart", "note before")
    assert await send_messages(create_toy_bot(), "restart", "recall") == ["note before"]


async def test_tracker_store_keeps_constant_event_count_and_no_answers(toy_bot):
    await send_messages(toy_bot, "long", "note this", *["recall"] * 3)
    early_events = toy_bot.conversation_store.load("long")
    await send_messages(toy_bot, "long", *["recall"] * 30)
    late_events = toy_bot.conversation_store.load("long")
    assert len(late_events) == len(early_events) < 10
    assert "padding" not in json.dumps(late_events)


async def test_tracker_store_drops_slot_removed_from_domain(toy_bot, caplog):
    await send_messages(toy_bot, "upgraded", "note this")
    store = toy_bot.conversation_store
    store.save("upgraded", [{"event": "slot", "name": "removed_slot", "value": 1}, *store.load("upgraded")])
    assert await send_messages(toy_bot, "upgraded", "recall") == ["note this"]
    assert "removed_slot" not in caplog.text


async def test_run_turn_returns_error_answer_and_keeps_state_when_action_raises(toy_bot):
    headlines = await send_messages(toy_bot, "failure", "note this", "fail", "recall")
    assert headlines[1:] == [INTERNAL_ERROR.headline, "note this"]


async def test_run_turn_returns_error_answer_when_action_times_out(create_toy_bot, toy_actions):
    bot = create_toy_bot(action_timeout_seconds=0.05)
    assert await bot.reply("timeout", "block") == [INTERNAL_ERROR]


async def test_reply_returns_error_answer_when_no_rule_matches(toy_bot):
    assert await toy_bot.reply("unmatched", "ignore") == [INTERNAL_ERROR]


async def test_slow_action_blocks_only_its_conversation(toy_bot, toy_actions):
    blocked_task = asyncio.create_task(send_messages(toy_bot, "slow", "block"))
    await asyncio.to_thread(toy_actions.block_started.wait, 30)
    queued_task = asyncio.create_task(send_messages(toy_bot, "slow", "greet"))

    assert await send_messages(toy_bot, "fast", "recall") == ["Nothing."]
    assert not blocked_task.done()
    assert not queued_task.done()

    toy_actions.block_released.set()
    assert await asyncio.gather(blocked_task, queued_task) == [["Done."], ["Hello."]]


async def test_parsing_long_message_does_not_block_other_conversations(toy_bot, monkeypatch):
    processor = toy_bot.turn_runner.processor
    parse_started, parse_released = threading.Event(), threading.Event()
    parse_message = processor._parse_message_with_graph

    def parse_after_release(message, *args):
        if message.sender_id == "long":
            parse_started.set()
            parse_released.wait(10)
        return parse_message(message, *args)

    monkeypatch.setattr(processor, "_parse_message_with_graph", parse_after_release)
    long_task = asyncio.create_task(send_messages(toy_bot, "long", "note " + "long " * 200))
    await asyncio.to_thread(parse_started.wait, 30)
    assert await send_messages(toy_bot, "short", "greet") == ["Hello."]
    assert not long_task.done()
    parse_released.set()
    assert await long_task == ["Hello."]


async def test_reply_processes_concurrent_messages_of_one_conversation_in_order(toy_bot):
    messages = [message for index in range(5) for message in (f"note {index}", "recall")]
    headlines = await asyncio.gather(*(send_messages(toy_bot, "concurrent", message) for message in messages))
    assert headlines[1::2] == [[f"note {index}"] for index in range(5)]


async def test_reply_returns_error_answer_and_logs_cause_when_disk_is_full(toy_bot, caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    with toy_bot.conversation_store.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    assert await toy_bot.reply("unsaved", "note " + "long " * 390) == [INTERNAL_ERROR]
    assert "database or disk is full" in caplog.text


async def test_logs_omit_user_text(toy_bot, caplog, capfd):
    caplog.handler.setFormatter(RedactingFormatter())
    # A variable keeps the value out of the source lines that a traceback prints.
    secret = "my-secret"
    with caplog.at_level(logging.INFO):
        await send_messages(toy_bot, "private", f"note {secret}", f"recall {secret}", f"fail {secret}")
    assert "toy_fail" in caplog.text
    assert "KeyError" in caplog.text
    assert secret not in caplog.text + "".join(capfd.readouterr())
