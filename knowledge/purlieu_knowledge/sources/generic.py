"""Parse any table of posts, reviews or survey responses."""

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date, datetime, time

from purlieu_knowledge.document_urls import is_public_url
from purlieu_knowledge.sources.author_roles import parse_author_role
from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.sources.column_mapping import ColumnMapping, describe_mapping, map_columns
from purlieu_knowledge.sources.geotags import resolve_area_name
from purlieu_knowledge.sources.row_locations import RowLocator
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.table import Table, get_first_value
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.values.documents import COMPLAINT_TITLE, AuthorRole, Document, format_answer_key

MIN_POST_INTERVAL_SECONDS = 3600

_ANONYMOUS_AUTHORS = ("anonymous", "anon", "unknown", "n/a", "-", "[deleted]", "a google user")
_QUALTRICS_TEST_STATUSES = ("Survey Preview", "Survey Test", "Spam", "1", "2", "8")
_GOOGLE_TRANSLATION = re.compile(r"\(Translated by Google\)\s*(?P<translation>.*?)\s*(?:\(Original\)|\Z)", re.DOTALL)
_HIGH_FREQUENCY_AUTHORS_QUERY = """
    SELECT author
    FROM (
        SELECT author, seconds - lag(seconds) OVER (PARTITION BY author ORDER BY seconds) AS interval_seconds
        FROM (SELECT DISTINCT * FROM posts)
    )
    GROUP BY author
    HAVING avg(interval_seconds < ?) > 0.5
"""


def parse_generic_table(table: Table, context: ParseContext) -> Iterator[Document]:
    """Yield a document for each non-empty text cell, skipping test responses and geotags outside the city.

    Raises:
        InputFileError: If the columns can't be mapped, or the dates are ambiguous.
    """
    mapping = map_columns(table, context.options, context.city)
    columns = mapping.names_by_field
    context.notes += describe_mapping(table, mapping)
    if not columns["voice"]:
        context.notes.append(f"voice: {context.options.author_role or 'unknown (see --voice)'}")
    parse_row_datetime = context.build_datetime_parser(table, columns["date"])
    locator = RowLocator(context, mapping, _select_default_area(table, context))
    is_qualtrics = table.layout.header is not None and table.layout.header.platform == "Qualtrics"

    frequent_authors: set[str] = set()
    if context.options.skip_frequent_authors:
        frequent_authors = _find_high_frequency_authors(
            (_get_author(row, columns["author"]), parse_row_datetime(row), repr(row)) for row in table
        )

    content_key_counts: Counter[str] = Counter()
    for row in table:
        author = _get_author(row, columns["author"])
        answers = _read_answers(row, mapping)
        if not answers:
            context.skipped_counts["with no text"] += 1
            continue
        if author in frequent_authors:
            context.skipped_counts["by an author who posts more than once an hour"] += 1
            continue
        if is_qualtrics and row.get("status") in _QUALTRICS_TEST_STATUSES:
            context.skipped_counts["a survey preview, test or spam response"] += 1
            continue
        area, is_outside_city = locator.locate_row(row)
        if is_outside_city:
            context.skipped_counts[f"geotagged outside {context.city.name}"] += 1
            continue
        post_date = context.resolve_date(parse_row_datetime(row))
        row_text = "\n".join(text for text, _ in answers)
        key = _get_row_id(row, columns["id"], table, context) or _assign_content_key(
            row_text, post_date, area, content_key_counts
        )
        author_role = _resolve_author_role(get_first_value(row, columns["voice"]), context)
        url = get_first_value(row, columns["url"])
        has_public_url = is_public_url(url, [row.get(column, "") for column in columns["author"]])
        title = strip_html(get_first_value(row, columns["title"]))
        for answer_index, (text, is_complaint) in enumerate(answers):
            yield Document(
                key=format_answer_key(key, answer_index),
                text=text,
                author_role=author_role,
                author=author or None,
                date=post_date,
                url=url if has_public_url else None,
                area=area,
                title=COMPLAINT_TITLE if is_complaint else title or None,
            )


def _select_default_area(table: Table, context: ParseContext) -> str | None:
    """Return `context.options.area`, or else the area that the table's sheet is named after."""
    sheet = table.layout.sheet
    if context.options.area or not sheet:
        return context.options.area
    if area := resolve_area_name(context.city, sheet.name):
        context.notes.append(f"default area: {area}, from the sheet's name")
    return area


def _read_answers(row: Row, mapping: ColumnMapping) -> list[tuple[str, bool]]:
    """Return each non-empty text in `row`, and whether it is a complaint."""
    answers = []
    for column in mapping.text_columns:
        # Only a long tweet has `full_text`.
        cell = get_first_value(row, ("full_text", "text") if column.name == "full_text" else (column.name,))
        translation = _GOOGLE_TRANSLATION.match(cell)
        if text := strip_html(translation["translation"] if translation else cell):
            answers.append((text, column in mapping.complaint_columns))
    return answers


def _get_author(row: Row, author_columns: Sequence[str]) -> str:
    """Return the author's name or id, or "" for a placeholder such as "anonymous"."""
    author = get_first_value(row, author_columns)
    return "" if author.lower() in _ANONYMOUS_AUTHORS else author


def _get_row_id(row: Row, id_columns: Sequence[str], table: Table, context: ParseContext) -> str:
    """Return the row's id, or "". If an earlier sheet has the same id, it is prefixed with the name of its sheet."""
    row_id = get_first_value(row, id_columns)
    sheet = table.layout.sheet
    if row_id and sheet and context.sheet_names_by_id.setdefault(row_id, sheet.name) != sheet.name:
        return f"{sheet.name}/{row_id}"
    return row_id


def _resolve_author_role(label: str, context: ParseContext) -> AuthorRole:
    """Return the role for `label`, or else the default. Count a warning if `label` is unrecognised."""
    role = parse_author_role(label)
    default_role = context.options.author_role or "unknown"
    if label and not role:
        context.warning_counts[f"a voice that isn't resident, visitor, host or guide, so it is {default_role}"] += 1
    return role or default_role


def _assign_content_key(text: str, post_date: date | None, area: str | None, key_counts: Counter[str]) -> str:
    """Return the key of a row without an id. Identical rows are different people, so repeats are numbered.

    Stored format: a later version of the file is matched with the store by this key.
    """
    key = hashlib.sha256(f"{text}|{post_date}{area or ''}".encode()).hexdigest()[:12]
    key_counts[key] += 1
    return key if key_counts[key] == 1 else f"{key}-{key_counts[key]}"


def _find_high_frequency_authors(posts: Iterable[tuple[str, datetime | None, str]]) -> set[str]:
    """Return the authors for whom most intervals between posts are under `MIN_POST_INTERVAL_SECONDS`.

    Args:
        posts: The author, timestamp and text of each post. A timestamp at midnight is treated as having no time.
    """
    timed_posts = (
        (author, (timestamp - datetime.min).total_seconds(), hash(text))
        for author, timestamp, text in posts
        if author and timestamp and timestamp.time() != time.min
    )
    # A temporary on-disk database sorts the posts in bounded memory.
    with closing(sqlite3.connect("")) as connection:
        connection.execute("CREATE TABLE posts (author, seconds, text_hash)")
        connection.executemany("INSERT INTO posts VALUES (?, ?, ?)", timed_posts)
        rows = connection.execute(_HIGH_FREQUENCY_AUTHORS_QUERY, [MIN_POST_INTERVAL_SECONDS])
        return {author for (author,) in rows}
