"""Replay the conversations in this directory's YAML files through Rasa.

A turn has a `message`, and the expected value of any key of the Answer's JSON. It may also have:

- `text_contains`: a substring of the Answer's text.
- `result_positions`: the expected areas, as 1-based positions in the last search results.
- `extra_answers`: the expectations for any further Answers to the same message.
"""

from pathlib import Path
from uuid import uuid4

import pytest
import yaml

CONVERSATIONS_DIRECTORY = Path(__file__).parent
RESERVED_KEYS = ("message", "text_contains", "result_positions", "extra_answers")


def load_conversations(city):
    return [
        pytest.param(turns, id=title)
        for path in sorted((CONVERSATIONS_DIRECTORY / city).glob("*.yml"))
        for title, turns in yaml.safe_load(path.read_bytes()).items()
    ]


async def assert_conversation_matches(bot, turns):
    sender = uuid4().hex
    last_results = []
    for turn in turns:
        message = turn["message"]
        answers = await bot.reply(sender, message)
        for expectation, answer in zip([turn, *turn.get("extra_answers", ())], answers, strict=True):
            expected_fields = {key: value for key, value in expectation.items() if key not in RESERVED_KEYS}
            actual_fields = answer.to_dict()
            assert {key: actual_fields[key] for key in expected_fields} == expected_fields, message
            assert expectation.get("text_contains", "") in answer.text, message
            if "result_positions" in expectation:
                expected_areas = tuple(last_results[position - 1] for position in expectation["result_positions"])
                assert answer.areas == expected_areas, message
            last_results = [result.area for result in answer.results] or last_results


@pytest.mark.parametrize("turns", load_conversations("marlowick"))
async def test_reply_matches_marlowick_conversation(bot, turns):
    await assert_conversation_matches(bot, turns)


@pytest.mark.parametrize("turns", load_conversations("london"))
async def test_reply_matches_london_conversation(london_bot, turns):
    await assert_conversation_matches(london_bot, turns)
