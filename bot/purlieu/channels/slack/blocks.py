"""Render an Answer as Block Kit messages, within Slack's size limits."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from purlieu.channels.price_range import LEGEND, draw_price_range
from purlieu.channels.slack.buttons import Button, build_chip_buttons, build_suggestion_buttons
from purlieu.channels.slack.markup import escape_markup, format_link
from purlieu_knowledge.values.answers import Answer, Section
from purlieu_knowledge.values.documents import DESCRIPTIVE_ASPECTS, Quote
from purlieu_knowledge.values.profiles import Verdict

_MAX_BLOCKS_PER_MESSAGE = 50
_MAX_TEXT_LENGTH = 3000
_MAX_FALLBACK_TEXT_LENGTH = 4000
_MAX_BUTTONS_PER_BLOCK = 25
# Slack documents no limit on the total size of a message's blocks, but rejects them at about 13,000 characters.
_MAX_BLOCKS_JSON_LENGTH = 12_000
# A span that must not be split: a link, an entity, a word of up to 100 characters, or any one character.
_ATOMIC_SPAN = re.compile(r"<[^<>]*>|&\w+;|[^\s<&]{1,100}\s?|[\s\S]")
_VERDICT_ICONS = {"positive": "🟢 ", "mixed": "🟡 ", "negative": "🔴 ", "unknown": "⚪ "}
_NEUTRAL_ICON = "🔵 "
_POLARITY_ICONS = {"positive": "👍 ", "negative": "👎 ", None: ""}

Block = dict[str, Any]


class _Part(NamedTuple):
    block: Block
    fallback_text: str
    """What the block adds to the message's top-level `text`. Screen readers read that instead of the blocks."""


def render_messages(
    answer: Answer, echo_text: str | None = None, snapshot: str | None = None
) -> Iterator[dict[str, Any]]:
    """Yield the message payloads for `answer`: one, or several if it exceeds the limits of a message.

    Args:
        answer: The answer to render.
        echo_text: The user's message, to quote above the answer.
        snapshot: The dialogue state for each button to carry.
    """
    for parts in _split_into_batches(_render_parts(answer, echo_text, snapshot), _fits_in_message):
        yield {"text": _join_fallback_texts(parts) or "Suggestions", "blocks": [part.block for part in parts]}


def _render_parts(answer: Answer, echo_text: str | None, snapshot: str | None) -> Iterator[_Part]:
    if echo_text:
        yield from _build_context_parts([f"“{echo_text}”"])
    format_headline = _format_bold if answer.sections else escape_markup
    yield from _build_section_parts(map(format_headline, answer.headline.split("\n")))
    if answer.listing:
        # Screen readers skip the scale, because the headline states its values.
        scale = _build_text_object(f"`{draw_price_range(answer.listing)}`  {LEGEND}")
        yield _Part({"type": "context", "elements": [scale]}, "")
    yield from _build_context_parts(answer.notes)
    chips_text = next(_chunk_lines([escape_markup(answer.chips_text)]), "")
    yield from _build_button_parts(build_chip_buttons(answer, snapshot), chips_text)
    for section in answer.sections:
        yield from _build_section_parts(_format_section(section))
    yield from _build_context_parts(answer.footnotes)
    yield from _build_button_parts(build_suggestion_buttons(answer, snapshot))


def _split_into_batches[Item](items: Iterable[Item], fits: Callable[[list[Item]], bool]) -> Iterator[list[Item]]:
    """Split `items` into consecutive batches, each the longest for which `fits` is true."""
    batch: list[Item] = []
    for item in items:
        if batch and not fits([*batch, item]):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _fits_in_message(parts: list[_Part]) -> bool:
    return (
        len(parts) <= _MAX_BLOCKS_PER_MESSAGE
        and len(_join_fallback_texts(parts)) <= _MAX_FALLBACK_TEXT_LENGTH
        and _fits_json_limit([part.block for part in parts])
    )


def _fits_in_block(buttons: list[Button]) -> bool:
    return len(buttons) <= _MAX_BUTTONS_PER_BLOCK and _fits_json_limit(buttons)


def _fits_json_limit(elements: list[Block]) -> bool:
    return len(json.dumps(elements, ensure_ascii=False)) <= _MAX_BLOCKS_JSON_LENGTH


def _join_fallback_texts(parts: list[_Part]) -> str:
    return "\n".join(part.fallback_text for part in parts if part.fallback_text)


def _format_section(section: Section) -> Iterator[str]:
    """Yield the mrkdwn lines of `section`."""
    if heading := section.heading:
        yield _get_verdict_icon(section.verdict) + _format_bold(heading)
    for line in section.lines:
        yield _get_verdict_icon(line.verdict) + escape_markup(line.text)
    yield from map(escape_markup, section.opinion_summaries)
    yield from map(_format_quote, section.quotes)


def _format_quote(quote: Quote) -> str:
    # A newline would end the block quote.
    single_line_text = " ".join(quote.text.split())
    icon = "" if quote.aspect in DESCRIPTIVE_ASPECTS else _POLARITY_ICONS[quote.polarity]
    return f"> {icon}“{escape_markup(single_line_text)}” ({format_link(quote.credit, quote.url)})"


def _get_verdict_icon(verdict: Verdict | None) -> str:
    """Return the icon for `verdict`. A descriptive aspect, such as "posh", gets a neutral one."""
    if verdict is None:
        return ""
    if verdict.aspect in DESCRIPTIVE_ASPECTS and verdict.verdict != "unknown":
        return _NEUTRAL_ICON
    return _VERDICT_ICONS[verdict.verdict]


def _format_bold(text: str) -> str:
    text = text.strip()
    return f"*{escape_markup(text)}*" if text else ""


def _build_section_parts(mrkdwn_lines: Iterable[str]) -> Iterator[_Part]:
    for chunk in _chunk_lines(mrkdwn_lines):
        yield _Part({"type": "section", "text": _build_text_object(chunk)}, chunk)


def _build_context_parts(plain_lines: Iterable[str]) -> Iterator[_Part]:
    for chunk in _chunk_lines(map(escape_markup, plain_lines)):
        yield _Part({"type": "context", "elements": [_build_text_object(chunk)]}, chunk)


def _build_button_parts(buttons: Iterable[Button], fallback_text: str = "") -> Iterator[_Part]:
    for index, batch in enumerate(_split_into_batches(buttons, _fits_in_block)):
        yield _Part({"type": "actions", "elements": batch}, fallback_text if index == 0 else "")


def _build_text_object(mrkdwn: str) -> Block:
    # Without `verbatim`, Slack would convert a plain "@channel" to a mention.
    return {"type": "mrkdwn", "text": mrkdwn, "verbatim": True}


def _chunk_lines(lines: Iterable[str]) -> Iterator[str]:
    """Join `lines` into non-blank chunks of at most `_MAX_TEXT_LENGTH` characters, splitting only overlong lines."""
    chunk = ""
    for line in lines:
        spans = [f"{line}\n"] if len(line) < _MAX_TEXT_LENGTH else _ATOMIC_SPAN.findall(f"{line}\n")
        for span in spans:
            if len(chunk) + len(span) > _MAX_TEXT_LENGTH:
                if chunk.strip():
                    yield chunk.strip()
                chunk = ""
            chunk += span
    if chunk.strip():
        yield chunk.strip()
