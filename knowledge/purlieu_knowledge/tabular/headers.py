"""Find a grid's header, including the several header rows of Qualtrics and SurveyMonkey exports."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

MAX_HEADING_CHARS = 1000

NumberedCells = tuple[int, list[str]]
"""The line number at which a row starts, and its cells."""

_SURVEY_MONKEY_COLUMNS = ("respondent_id", "collector_id")
_SURVEY_MONKEY_OPEN_ENDED = "Open-Ended Response"
_SURVEY_MONKEY_CHOICE = "Response"


@dataclass(frozen=True)
class Column:
    """A column of a table.

    Attributes:
        name: The normalised heading, which is unique in the table. A repeated heading has a numeric suffix.
        base_name: The normalised heading without that suffix.
        label: The heading as written or, in a survey export, the question.
        is_open_ended: Whether the answers are typed rather than chosen, or None if the file doesn't say.
    """

    name: str
    base_name: str
    label: str
    is_open_ended: bool | None = None


@dataclass(frozen=True)
class Header:
    """The columns of a grid, and the line numbers of its first and last header rows."""

    columns: list[Column]
    first_line_number: int
    last_line_number: int
    score: tuple[int, int]
    """The number of known columns, then the number of headings. The highest score identifies the header."""
    platform: str | None = None
    """The survey platform that wrote the header."""


@lru_cache(maxsize=4096)
def normalize_column_name(name: str) -> str:
    """Convert `name` to snake case: "Review Text", "review-text" and "reviewText" all give "review_text"."""
    split_camel_case = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:MAX_HEADING_CHARS])
    return "_".join(re.findall(r"[^\W_]+", split_camel_case.lower()))


def find_header(rows: Sequence[NumberedCells], known_columns: Collection[str]) -> Header:
    """Return the most probable header among `rows`, which are the first rows of a grid.

    Without any of `known_columns`, only the first row, or a row that contains a question, is a candidate.
    """
    rows = [row for row in rows if any(map(str.strip, row[1]))]
    for row_index in range(len(rows) - 1):
        if header := _parse_qualtrics_header(rows[row_index:]) or _parse_survey_monkey_header(rows[row_index:]):
            return header
    headers = []
    for row_index, (line_number, cells) in enumerate(rows or [(0, [])]):
        columns = _build_columns(cells, cells)
        known_count = len({column.base_name for column in columns}.intersection(known_columns))
        heading_count = sum(bool(column.name) for column in columns)
        has_question = any(cell.rstrip().endswith("?") for cell in cells)
        is_candidate = known_count or (heading_count > 1 and (row_index == 0 or has_question))
        headers.append(Header(columns, line_number, line_number, (known_count, heading_count if is_candidate else 0)))
    return max(headers, key=lambda header: header.score)


def _parse_qualtrics_header(rows: Sequence[NumberedCells]) -> Header | None:
    """Parse a row of ids, a row of questions and, except in a workbook, a row of JSON with each `ImportId`."""
    (first_line_number, headings), (last_line_number, questions) = rows[:2]
    import_ids: list[str] = []
    if len(rows) > 2 and any(cell.startswith('{"ImportId"') for cell in rows[2][1]):
        last_line_number, import_ids = rows[2]
    elif not any(
        normalize_column_name(question) == "response_id" and normalize_column_name(heading) in ("response_id", "v1")
        for heading, question in zip(headings, questions, strict=False)
    ):
        return None
    open_ended_flags = ["_TEXT" in cell if "QID" in cell else None for cell in import_ids]
    columns = _build_columns(headings, questions, open_ended_flags)
    return Header(columns, first_line_number, last_line_number, (len(columns), len(columns)), "Qualtrics")


def _parse_survey_monkey_header(rows: Sequence[NumberedCells]) -> Header | None:
    """Parse a row of questions and a row of answer types or options. A question spans the columns of its options."""
    (first_line_number, questions), (last_line_number, options) = rows[:2]
    is_export = normalize_column_name(questions[0]) in _SURVEY_MONKEY_COLUMNS or _SURVEY_MONKEY_OPEN_ENDED in options
    if not is_export or (options[0].strip() and _SURVEY_MONKEY_OPEN_ENDED not in options):
        return None
    open_ended_by_option = {_SURVEY_MONKEY_OPEN_ENDED: True, _SURVEY_MONKEY_CHOICE: False, "": None}
    headings = []
    current_question = ""
    for question, option in zip_longest(questions, options, fillvalue=""):
        current_question = question or current_question
        headings.append(question if option in open_ended_by_option else f"{current_question} - {option}")
    columns = _build_columns(headings, headings, [open_ended_by_option.get(option) for option in options])
    return Header(columns, first_line_number, last_line_number, (len(columns), len(columns)), "SurveyMonkey")


def _build_columns(
    headings: Sequence[str], labels: Sequence[str], open_ended_flags: Sequence[bool | None] = ()
) -> list[Column]:
    columns = []
    name_counts: Counter[str] = Counter()
    for index, heading in enumerate(headings):
        base_name = normalize_column_name(heading)
        name_counts[base_name] += 1
        # No normalised name has two consecutive underscores, so the suffix can't collide with another heading.
        name = f"{base_name}__{name_counts[base_name]}" if base_name and name_counts[base_name] > 1 else base_name
        label = " ".join((labels[index] if index < len(labels) else "")[:MAX_HEADING_CHARS].split()) or heading
        columns.append(
            Column(name, base_name, label, open_ended_flags[index] if index < len(open_ended_flags) else None)
        )
    return columns
