"""Encode the dialogue state that a follow-up needs as a short URL-safe string, which any conversation can resume from.

A snapshot is compressed JSON, neither encrypted nor signed: it omits the text of the user's messages, and is validated
when it is decoded. Posted Slack buttons contain snapshots, so the encoding is a stored format.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from purlieu_actions.state import DialogueState

MAX_SNAPSHOT_LENGTH = 4000
_MAX_JSON_BYTES = 16 * 1024
_SLOT_NAMES = ("context", "last_question", "last_listing", "search", "listed")
_MESSAGE_TEXT_KEY = "text"
_STATE_ADAPTER = TypeAdapter(DialogueState)


class InvalidSnapshotError(ValueError):
    """A snapshot is corrupt, too large, or not a dialogue state."""


def encode_snapshot(slots: Mapping[str, Any]) -> str:
    """Return the snapshot of a conversation's `slots`. Equal states give equal snapshots."""
    serialized = json.dumps(_select_slots(slots), separators=(",", ":"), sort_keys=True)
    return base64.urlsafe_b64encode(zlib.compress(serialized.encode(), level=9)).decode()


def decode_snapshot(snapshot: str) -> dict[str, Any]:
    """Return the slot values to resume from, derived ones included, or raise `InvalidSnapshotError`."""
    if len(snapshot) > MAX_SNAPSHOT_LENGTH:
        raise InvalidSnapshotError(f"snapshot has {len(snapshot)} characters, but the maximum is {MAX_SNAPSHOT_LENGTH}")
    try:
        # Output is truncated at the limit, which makes it invalid JSON.
        serialized = zlib.decompressobj().decompress(base64.urlsafe_b64decode(snapshot), _MAX_JSON_BYTES)
        state = DialogueState.from_slots(_select_slots(json.loads(serialized)))
        # Dataclasses don't check their fields' types, so a strict round trip does.
        _STATE_ADAPTER.validate_json(_STATE_ADAPTER.dump_json(state, warnings=False), strict=True)
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise InvalidSnapshotError(f"snapshot is not a dialogue state ({type(error).__name__})") from None
    return state.diff_slots(DialogueState())


def _select_slots(slots: Mapping[str, Any]) -> dict[str, Any]:
    """Return the non-empty slots among `_SLOT_NAMES`, with the message text of each query blanked."""
    return {
        name: value | {_MESSAGE_TEXT_KEY: ""} if isinstance(value, dict) else value
        for name in _SLOT_NAMES
        if (value := slots.get(name))
    }
