import base64
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu.snapshots import InvalidSnapshotError, decode_snapshot
from purlieu.static_answers import INVALID_SNAPSHOT

SEARCH_MESSAGE = "I am getting divorced. Find me somewhere safe, 1 bedroom under £2,500 a month"


def compress(value):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode()


def decompress(snapshot):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(snapshot)))


async def test_snapshot_resumes_search_without_message_text(bot):
    [shortlist] = await bot.reply("snapshot:asker", SEARCH_MESSAGE)
    snapshot = await bot.take_snapshot("snapshot:asker")
    assert "Find me" not in json.dumps(decompress(snapshot))

    [comparison] = await bot.reply("snapshot:partner", "Compare the first two", snapshot)
    assert list(comparison.areas) == [result.area for result in shortlist.results[:2]]
    [follow_up] = await bot.reply("snapshot:partner", "Show the shortlist")
    assert follow_up.limits == shortlist.limits


async def test_invalid_snapshot_leaves_conversation_unchanged(bot):
    await bot.reply("snapshot:invalid", SEARCH_MESSAGE)
    snapshot = await bot.take_snapshot("snapshot:invalid")
    slots = decompress(snapshot)
    slots["search"]["limits"]["rent_pcm"] = "2500"
    for invalid_snapshot in (snapshot[:40], compress(slots)):
        assert await bot.reply("snapshot:invalid", "Cheaper", invalid_snapshot) == [INVALID_SNAPSHOT]
    assert await bot.take_snapshot("snapshot:invalid") == snapshot


@pytest.mark.parametrize(
    "snapshot",
    ["", "é", "A" * 5000, compress([]), compress({"search": 1}), compress({"listed": [1]}), compress("a" * 10**6)],
    ids=range(7),
)
def test_decode_snapshot_rejects_invalid_input(snapshot):
    with pytest.raises(InvalidSnapshotError):
        decode_snapshot(snapshot)


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_decode_snapshot_keeps_only_follow_up_slots(names):
    assert decode_snapshot(compress({"listed": names, "pending": {"text": "a"}, "other": 1})) == {"listed": names}
