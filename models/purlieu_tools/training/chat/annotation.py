"""Read the annotated messages in messages/. Its README defines the format and the labels."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from purlieu_knowledge.errors import PurlieuError
from purlieu_models.chat.labels import CONTEXTS, INTENTS, TAGS
from purlieu_models.sentiment.labels import ASPECTS

MESSAGES_DIRECTORY = Path(__file__).with_name("messages")
MARK_PATTERN = re.compile(r"\[(?P<span>[^\[\]]+)\]\((?P<label>[^)]+)\)")
_LINE = re.compile(r"(?P<context>\S+) (?P<intents>[a-z_+]+)(?P<partial>\?)?: (?P<text>.+)")
_ASPECT_LABEL = re.compile(r"(?P<sign>\+\+|[-+0])(?P<aspect>[a-z]+)")
_STANCE_BY_SIGN = {"+": "aspect_want", "++": "aspect_more", "-": "aspect_avoid", "0": "aspect_ignore"}
_ASPECT_BY_PREFIX = {aspect.partition("-")[0]: aspect for aspect in ASPECTS}


class AnnotationError(PurlieuError):
    """A line of the corpus is malformed."""


class CorpusLine(NamedTuple):
    """One message. `annotated_text` has a part for each of `intents`, separated by "||"."""

    context: str
    intents: list[str]
    annotated_text: str
    is_partial: bool
    """Whether only places are marked, so that the tag of any other word is unknown."""


class Mark(NamedTuple):
    start: int
    end: int
    tag: str
    aspect: str | None


def read_corpus_lines() -> Iterator[CorpusLine]:
    for path in sorted(MESSAGES_DIRECTORY.glob("*.txt")):
        yield from map(parse_line, filter(None, path.read_text(encoding="utf-8").splitlines()))


def parse_line(line: str) -> CorpusLine:
    """Parse `CONTEXT INTENT: TEXT`, or raise `AnnotationError`."""
    if match := _LINE.fullmatch(line.strip()):
        context, intents = match["context"].replace("-", "none"), match["intents"].split("+")
        if context in CONTEXTS and set(intents) <= set(INTENTS) and match["text"].count("||") == len(intents) - 1:
            return CorpusLine(context, intents, match["text"].replace("\\n", "\n"), bool(match["partial"]))
    raise AnnotationError(f"Expected CONTEXT INTENT: TEXT, with a known context and intent, but got {line!r}.")


def extract_marks(annotated_text: str) -> tuple[str, list[Mark]]:
    """Return the plain text and its marks, or raise `AnnotationError` for an unknown label."""
    text, marks, cursor = "", [], 0
    for match in MARK_PATTERN.finditer(annotated_text):
        text += annotated_text[cursor : match.start()]
        marks.append(Mark(len(text), len(text) + len(match["span"]), *_parse_label(match["label"])))
        text += match["span"]
        cursor = match.end()
    return text + annotated_text[cursor:], marks


def _parse_label(label: str) -> tuple[str, str | None]:
    if (match := _ASPECT_LABEL.fullmatch(label)) and match["aspect"] in _ASPECT_BY_PREFIX:
        return _STANCE_BY_SIGN[match["sign"]], _ASPECT_BY_PREFIX[match["aspect"]]
    if label not in TAGS:
        raise AnnotationError(f"The label {label!r} is not one of TAGS, nor a sign and an aspect.")
    return label, None
