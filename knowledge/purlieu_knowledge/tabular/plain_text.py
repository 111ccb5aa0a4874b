"""Read plain text as one document per line, joining the lines of a hard-wrapped paragraph."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

from purlieu_knowledge.tabular.files import read_lines
from purlieu_knowledge.tabular.grids import Row

_MIN_WRAP_WIDTH = 40
_MAX_WRAP_WIDTH = 120
_SAMPLE_LINE_COUNT = 1000
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]*$")
_INCOMPLETE_ENDING = re.compile(
    r"(?:,|\b(?:that|the|a|an|and|or|but|of|to|from|with|than|because|if|is|are|was|not|never|very|say|think|call|"
    r"\w+n['’]t))$"
)


def read_plain_text(path: Path, encoding: str) -> Iterator[tuple[int, Row]]:
    """Yield the line number and text of each document."""
    wrap_width = detect_wrap_width(path, encoding)
    first_line_number = 0
    lines: list[str] = []
    for line_number, line in enumerate(map(str.strip, read_lines(path, encoding)), 1):
        if lines and not _is_continuation(lines[-1], line, wrap_width):
            yield first_line_number, {"text": " ".join(lines)}
            lines = []
        if line:
            first_line_number = first_line_number if lines else line_number
            lines.append(line)
    if lines:
        yield first_line_number, {"text": " ".join(lines)}


def detect_wrap_width(path: Path, encoding: str) -> int | None:
    """Return the width at which the file is hard-wrapped, or None if no sentence evidently spans two lines."""
    lines = list(map(str.strip, islice(read_lines(path, encoding), _SAMPLE_LINE_COUNT)))
    width = max(map(len, lines), default=0)
    broken_sentence_count = sum(_is_broken_sentence(line, next_line) for line, next_line in pairwise(lines))
    unterminated_count = sum(len(line) >= _MIN_WRAP_WIDTH and not _SENTENCE_END.search(line) for line in lines)
    return width if width <= _MAX_WRAP_WIDTH and broken_sentence_count > unterminated_count / 2 else None


def _is_continuation(line: str, next_line: str, wrap_width: int | None) -> bool:
    if not next_line:
        return False
    if wrap_width and len(line) + 1 + len(next_line.split()[0]) > wrap_width:
        return True
    return _is_broken_sentence(line, next_line) if wrap_width else _ends_incompletely(line)


def _is_broken_sentence(line: str, next_line: str) -> bool:
    if not next_line or len(line) < _MIN_WRAP_WIDTH or _SENTENCE_END.search(line):
        return False
    return _ends_incompletely(line) or (next_line[0].islower() and not line.islower())


def _ends_incompletely(line: str) -> bool:
    return len(line) >= _MIN_WRAP_WIDTH and bool(_INCOMPLETE_ENDING.search(line[-_MIN_WRAP_WIDTH:]))
