"""Parse Reddit submissions and comments from archive dumps and research exports."""

import re
from collections.abc import Iterator
from datetime import datetime

from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.sources.author_roles import infer_author_role
from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.tabular.dates import parse_datetime
from purlieu_knowledge.tabular.errors import AmbiguousValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.table import Table, get_first_value
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.values.documents import Document

COLUMNS = ("subreddit", "subreddit_id", "created_utc", "selftext", "link_id", "submission_id")

_TEXT_COLUMNS = ("selftext", "body", "text")
_DELETION_MARKERS = ("[deleted]", "[removed]")
# Reddit's takedown notice, and the signatures of the tools that overwrite a comment with filler.
_REMOVAL_NOTICE = re.compile(
    r"^\[ ?Removed by Reddit|mass deleted and anonymi[sz]ed with|mass edited with|"
    r"(?:comment|post) (?:has been|was) (?:overwritten|deleted|removed) (?:by|with|using) "
    r".{0,40}(?:script|suite|redact)",
    re.IGNORECASE,
)
# An escaped ">" or "~" keeps its backslash, without which it would mark a quotation or a strikethrough.
_MARKDOWN_ESCAPE = re.compile(r"\\([-*_.!#()\[\]+^`|{}&])")
_MAX_REPORTED_SUBREDDITS = 5


def is_reddit_table(table: Table) -> bool:
    return table.has_any_column("subreddit", "subreddit_id") and table.has_any_column(*_TEXT_COLUMNS, "title")


def is_submissions_table(table: Table) -> bool:
    return is_reddit_table(table) and table.has_any_column("title") and not table.has_any_column("body")


def parse_reddit_table(table: Table, context: ParseContext) -> Iterator[Document]:
    """Yield a document for each submission and comment, and add submission titles to `context.thread_titles`.

    Raises:
        AmbiguousValueError: If the table has several subreddits, and none is requested or named after the city.
    """
    selected_subreddits = _select_subreddits(table, context)
    context.notes.append(f"voice: {context.options.author_role or 'resident'}, unless the text says otherwise")
    parse_row_datetime = context.build_datetime_parser(table, ("created_utc", "created", "date"))
    for row in table:
        subreddit = row.get("subreddit", "").lower()
        if selected_subreddits and subreddit and subreddit not in selected_subreddits:
            context.skipped_counts["from another subreddit (see --subreddit)"] += 1
            continue
        text = _MARKDOWN_ESCAPE.sub(r"\1", strip_html(get_first_value(row, _TEXT_COLUMNS)))
        if text in _DELETION_MARKERS or _REMOVAL_NOTICE.search(text):
            text = ""
        thread_id = get_first_value(row, ("link_id", "submission_id", "thread")).removeprefix("t3_")
        row_id = get_first_value(row, ("id", "comment_id"))
        title = context.thread_titles.get(thread_id) or strip_html(get_first_value(row, ("link_title", "title")))

        is_submission = bool(row.get("title") and not row.get("body"))
        if is_submission:
            thread_id = thread_id or row_id
            text = f"{title}\n\n{text}".strip()
            key = f"t3_{thread_id or table.line_number}"
            # A dump has millions of titles, and only those that name a place give context to their comments.
            if context.city.gazetteer.find_names(title):
                context.thread_titles[thread_id] = title
        else:
            key = f"t1_{row_id}" if row_id else f"{thread_id}-{table.line_number}"

        author = row.get("author", "")
        if not text or author == "AutoModerator":
            context.skipped_counts["automated" if text else "deleted or empty"] += 1
            continue
        yield Document(
            key=key,
            text=text,
            author_role=infer_author_role(text, context.options.author_role or "resident"),
            author=author if author and author not in _DELETION_MARKERS else None,
            has_global_author=True,
            date=context.resolve_date(parse_row_datetime(row) or _parse_year_month(row)),
            url=_build_permalink(thread_id, comment_id="" if is_submission else row_id),
            area=context.options.area,
            title=title if title and not is_submission else None,
        )


def _build_permalink(thread_id: str, comment_id: str) -> str | None:
    if not thread_id:
        return None
    thread_url = f"https://www.reddit.com/comments/{thread_id}/"
    return f"{thread_url}_/{comment_id}/" if comment_id else thread_url


def _parse_year_month(row: Row) -> datetime | None:
    """Return the first day of the month in the `year` and `month` columns, or None if either is empty."""
    if row.get("year") and row.get("month"):
        return parse_datetime(f"{row['year']}-{row['month']}-1")
    return None


def _select_subreddits(table: Table, context: ParseContext) -> set[str]:
    """Return the lowercase names of the subreddits to keep. An empty set keeps all.

    The default excludes other cities' subreddits, because their areas may share names with this city's.
    """
    city = context.city
    requested_subreddits = {name.lower().rpartition("/")[2] for name in context.options.subreddits}
    if requested_subreddits:
        return set() if "*" in requested_subreddits else requested_subreddits
    sampled_subreddits = {row["subreddit"].lower() for row in table.sample_rows if row.get("subreddit")}
    city_subreddits = {"".join(normalize_name(name)) for name in (city.name, *city.aliases)}
    if len(sampled_subreddits) <= 1:
        return city_subreddits | sampled_subreddits
    if sampled_subreddits.isdisjoint(city_subreddits):
        examples = ", ".join(sorted(sampled_subreddits)[:_MAX_REPORTED_SUBREDDITS])
        raise AmbiguousValueError(
            table.path.name,
            f"the file has several subreddits ({examples}). "
            f"Select those about {city.name} with --subreddit, or pass --subreddit '*' for all.",
        )
    return city_subreddits
