"""Decide which columns of a table hold its authors' text, and which of those hold complaints."""

import re
from collections.abc import Sequence
from statistics import mean

from purlieu_knowledge.tabular.errors import AmbiguousValueError
from purlieu_knowledge.tabular.headers import Column
from purlieu_knowledge.tabular.table import Table, format_columns
from purlieu_knowledge.text import compile_phrases

TEXT_COLUMNS = (
    *("full_text", "text", "body", "content", "message", "post", "post_text", "tweet", "tweet_text", "opinion"),
    *("comment", "comments", "comment_text", "feedback", "complaint"),
    *(
        "review",
        "review_text",
        "review_body",
        "review_content",
        "review_text_published",
    ),
    *("review_comment", "review_message", "text_text"),
)
FALLBACK_TEXT_COLUMNS = ("response", "description")
"""Beside another text column, these are the operator's reply and the author's profile."""

_MIN_PROSE_WORDS = 5
_MIN_ROWS_TO_DETECT_CHOICES = 10
_MAX_CHOICE_DISTINCT_SHARE = 0.3
_MIN_QUESTION_WORDS = 4

_NON_TEXT_VALUE = re.compile(r"[\W\d]*|true|false|yes|no|(?:https?://|\S+@)\S+", re.IGNORECASE)
_CRITICISM = compile_phrases(
    r"dislikes?d?|(?:like|liked|enjoy|value)(?: the)? least|least (?:like|favou?rite|enjoy)\w*|"
    r"(?:not|don['’]?t)(?: you)? like|"
    r"hate|worst|cons|negatives?|negative review|downsides?|drawbacks?|complaints?|bad (?:things?|points?|about)|"
    r"(?:would|could|should|to)\b.*\b(?:changed?|improved?|better)|improvements?|needs? improving|"
    r"(?:biggest|main|any|what) (?:problems?|concerns?|issues?)|concerns you|bothers|annoys"
)
_PRAISE = compile_phrases(
    r"(?<!not )(?<!n['’]t )(?<!least )(?<!n['’]t you )(?<!would you )(?<!would )"
    r"(?:likes?d?|love|enjoy)(?! (?:the )?least| to)|"
    r"best|pros|positives?|good|compliments?"
)
_OPEN_QUESTION = compile_phrases(
    r"like|likes|liked|love|enjoy|best|pros|positives?|comments?|feedback|opinions?|thoughts|views|think|describe|"
    r"tell us|explain|why|anything else|own words|experience|suggestions?|feel about"
)
_CLOSED_QUESTION = re.compile(
    r"^(?:\W*(?:q\s*)?\d+\W+)?(?:how (?:long|many|much|often|old|satisfied|likely)|on a scale|to what extent)\b|"
    r"\b(?:rate|rating|score|select all|tick all)\b(?!.*\b(?:why|explain|comments?)\b)|\]$",
    re.IGNORECASE,
)
_PERSONAL_DETAILS = compile_phrases(
    r"(?:your|first|last|full) name|e-?mail|phone|(?:your|home|full|postal) address|^address|post ?code|"
    r"contact (?:details|you|number)|consent"
)
_OPERATOR_TEXT = compile_phrases(
    r"officer|staff|internal|admin|office use|manager|management|owner|agent|landlord|our|reply|response|notes?|"
    r"action taken"
)
_SECOND_PERSON = compile_phrases("you|your|please|tell us")
_PARENTHESIS = re.compile(r"\([^()]*\)")


def detect_text_columns(table: Table, complaint_columns: Sequence[Column]) -> list[Column]:
    """Return every open question of a survey, and the one column with a conventional name such as "comment".

    Args:
        complaint_columns: The columns that are already selected. If there are any, the result may be empty.

    Raises:
        MissingColumnError: If there is none.
        AmbiguousValueError: If several columns have different conventional names.
    """
    columns = [column for column in table.columns.values() if _may_hold_text(table, column)]
    named_columns = [column for column in columns if column.base_name in TEXT_COLUMNS]
    named_columns = [column for column in named_columns if list_values(table, column)] or named_columns[:1]
    # Twitter's `text` is a truncated copy of `full_text`, which only some rows have.
    if table.has_any_column("full_text"):
        named_columns = [table.columns["full_text"]]
    competing_columns = [
        column for column in named_columns if column not in complaint_columns and not is_complaint_column(column)
    ]
    if len({column.base_name for column in competing_columns}) > 1:
        raise AmbiguousValueError(
            table.path.name,
            f"the text could be any of {format_columns(competing_columns)}. Pass --text-column for each one to read.",
        )
    # The field names of a record format, such as `likes_text`, aren't questions.
    accepts_questions = table.layout.header is not None or not named_columns
    selected_columns = [
        column
        for column in columns
        if column in named_columns or (accepts_questions and _is_open_question(table, column))
    ]
    if selected_columns or complaint_columns:
        return selected_columns
    fallback_columns = [column for name in FALLBACK_TEXT_COLUMNS for column in columns if column.name == name]
    if not fallback_columns:
        raise table.build_missing_column_error("text", "Pass --text-column.")
    return fallback_columns[:1]


def is_complaint_column(column: Column) -> bool:
    """Return whether the heading asks for criticism alone, as "What would you change?" does."""
    heading = _get_heading(column)
    return bool(_CRITICISM.search(heading)) and not _PRAISE.search(heading)


def holds_prose(table: Table, column: Column) -> bool:
    values = list_values(table, column)
    return bool(values) and mean(len(value.split()) for value in values) >= _MIN_PROSE_WORDS


def list_values(table: Table, column: Column) -> list[str]:
    """Return the non-empty values of `column` in the table's sample."""
    return [value for row in table.sample_rows if (value := row.get(column.name))]


def _may_hold_text(table: Table, column: Column) -> bool:
    """Return False for a column of counts, links or yes-or-no answers."""
    values = list_values(table, column)
    return not values or not all(map(_NON_TEXT_VALUE.fullmatch, values))


def _is_open_question(table: Table, column: Column) -> bool:
    heading = _get_heading(column)
    values = list_values(table, column)
    if column.is_open_ended is False or not values or _PERSONAL_DETAILS.search(_PARENTHESIS.sub("", heading)):
        return False
    is_addressed_to_author = "?" in heading or column.is_open_ended or _SECOND_PERSON.search(heading)
    has_phrases = any(" " in value for value in values)
    if not is_addressed_to_author and (_OPERATOR_TEXT.search(heading) or not has_phrases):
        return False
    if not column.is_open_ended and (_CLOSED_QUESTION.search(heading) or _are_choices(values)):
        return False
    is_question = "?" in heading or len(column.label.split()) >= _MIN_QUESTION_WORDS
    is_metadata = column.name.endswith(("_date", "_time", "_title", "_name", "_id")) and not is_question
    if (_OPEN_QUESTION.search(heading) or _CRITICISM.search(heading)) and not is_metadata:
        return True
    return bool(is_question or column.is_open_ended) and holds_prose(table, column)


def _are_choices(values: Sequence[str]) -> bool:
    return len(values) >= _MIN_ROWS_TO_DETECT_CHOICES and len(set(values)) <= _MAX_CHOICE_DISTINCT_SHARE * len(values)


def _get_heading(column: Column) -> str:
    """Return the label with its words separated by spaces, even if it is in snake case or camel case."""
    return column.label if " " in column.label else column.base_name.replace("_", " ")
