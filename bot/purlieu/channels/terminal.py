"""Terminal input and output, for `purlieu ask` and `purlieu chat`."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress

from purlieu.bot import sanitize_text
from purlieu.channels.price_range import LEGEND, draw_price_range
from purlieu_knowledge.values.answers import Answer

_EXIT_COMMANDS = ("quit", "exit", "stop")


def create_conversation_id() -> str:
    return f"terminal:{secrets.token_hex(16)}"


def render_answer(answer: Answer) -> str:
    """Return the text and suggestions of `answer`. Control characters are removed, because quotes are untrusted."""
    text = answer.text
    if answer.listing:
        header, separator, body = text.partition("\n\n")
        text = f"{header}\n{draw_price_range(answer.listing)}  {LEGEND}{separator}{body}"
    if answer.operator_hint:
        text += f"\n{answer.operator_hint}"
    if answer.suggestions:
        text += f"\n\nTry: {' · '.join(answer.suggestions)}"
    return sanitize_text(text)


def read_input_lines() -> Iterator[str]:
    """Yield the non-blank lines of standard input, until end of file or an exit command."""
    prompt = ""
    if sys.stdin.isatty():
        prompt = "> "
        # Importing readline gives `input` line editing and history. Windows lacks the module, and doesn't need it.
        with suppress(ImportError):
            import readline  # noqa: F401
        print("Ask about an area, or say what you're looking for. Type quit to leave.", file=sys.stderr)
    while True:
        try:
            line = input(prompt).strip()
        except EOFError:
            return
        if line.lower().removeprefix("/") in _EXIT_COMMANDS:
            return
        if line:
            yield line
