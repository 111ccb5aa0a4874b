"""Build Block Kit buttons. A button's value holds its message, and the dialogue state that it was shown with."""

from collections.abc import Iterator
from typing import Any

from purlieu.channels.slack.markup import escape_control_characters, strip_markup
from purlieu_knowledge.values.answers import Answer

ACTION_PREFIX = "purlieu_say_"
"""The prefix of every button's `action_id`. Messages already posted contain it, so it must not change."""

_MAX_LABEL_LENGTH = 75
_MAX_VALUE_LENGTH = 2000
_SNAPSHOT_SEPARATOR = " #state="

Button = dict[str, Any]


def build_chip_buttons(answer: Answer, snapshot: str | None) -> Iterator[Button]:
    for index, chip in enumerate(answer.chips):
        if button := _build_button(f"chip_{index}", f"✕ {chip.label}", chip.removal_message, snapshot):
            yield button | {"accessibility_label": _format_label(chip.removal_message)}


def build_suggestion_buttons(answer: Answer, snapshot: str | None) -> Iterator[Button]:
    for index, suggestion in enumerate(answer.suggestions):
        if button := _build_button(f"suggestion_{index}", suggestion, suggestion, snapshot):
            yield button


def parse_button_value(value: str) -> tuple[str, str | None]:
    """Return the message in a button's `value`, and its snapshot if it has one."""
    message, separator, snapshot = value.rpartition(_SNAPSHOT_SEPARATOR)
    return (strip_markup(message), snapshot) if separator else (strip_markup(value), None)


def _build_button(name: str, label: str, message: str, snapshot: str | None) -> Button | None:
    """Return None if `message` is empty or the value is too long. Without its state, a button could act on another."""
    value = escape_control_characters(message) + (f"{_SNAPSHOT_SEPARATOR}{snapshot}" if snapshot else "")
    if not message or len(value) > _MAX_VALUE_LENGTH:
        return None
    text = {"type": "plain_text", "text": _format_label(label)}
    return {"type": "button", "action_id": f"{ACTION_PREFIX}{name}", "text": text, "value": value}


def _format_label(label: str) -> str:
    label = label.replace("<", "‹").replace(">", "›")
    return label if len(label) <= _MAX_LABEL_LENGTH else f"{label[: _MAX_LABEL_LENGTH - 1]}…"
