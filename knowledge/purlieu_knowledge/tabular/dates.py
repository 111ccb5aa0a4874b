"""Parse dates in any common format, and infer whether a file writes the day or the month first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil import parser

from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError

MIN_DATETIME = datetime(1950, 1, 1)
MAX_FUTURE_OFFSET = timedelta(days=2)
MAX_DATE_CHARS = 80

_NUMERIC_DATE = re.compile(r"(?:[A-Za-z]+,? )?(?P<first>\d\d?)(?P<separator>[/.-]) ?(?P<second>\d\d?)\2 ?\d\d")
_UNIX_EPOCH = datetime(1970, 1, 1)
_EXCEL_EPOCH = datetime(1899, 12, 30)


def is_order_dependent(text: str) -> bool:
    """Return whether `text` starts with a numeric day and month, as 03/04/2024 does."""
    return bool(_NUMERIC_DATE.match(text))


def infer_day_first(dates: Iterable[str], file_name: str) -> bool:
    """Return whether the day precedes the month in `dates`. A number over 12 is a day; dots imply day-first.

    Raises:
        InvalidValueError: If `dates` has both orders.
        AmbiguousValueError: If the order matters, and no date determines it.
    """
    day_first_example = month_first_example = ambiguous_example = ""
    for text in dates:
        match = _NUMERIC_DATE.match(text)
        if not match or int(match["first"]) == int(match["second"]):
            continue
        if int(match["second"]) > 12:
            month_first_example = month_first_example or text
        elif int(match["first"]) > 12 or match["separator"] == ".":
            day_first_example = day_first_example or text
        else:
            ambiguous_example = ambiguous_example or text
    if day_first_example and month_first_example:
        raise InvalidValueError(
            file_name, f"the dates are in both orders ({day_first_example} and {month_first_example}). Use one."
        )
    if ambiguous_example and not (day_first_example or month_first_example):
        raise AmbiguousValueError(
            file_name, f"the dates are ambiguous, such as {ambiguous_example}. Pass --day-first or --month-first."
        )
    return not month_first_example


@lru_cache(maxsize=10_000)
def parse_datetime(text: str, day_first: bool = True) -> datetime | None:
    """Parse `text` as a naive datetime, discarding any time zone without conversion.

    Returns:
        None if `text` isn't a date, has no year, precedes `MIN_DATETIME` or is in the future.
    """
    try:
        parsed = _parse_any_format(text, day_first).replace(tzinfo=None)
    except ValueError, ArithmeticError:
        return None
    return parsed if MIN_DATETIME < parsed < datetime.now() + MAX_FUTURE_OFFSET else None


def _parse_any_format(text: str, day_first: bool) -> datetime:
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return _UNIX_EPOCH + timedelta(seconds=float(text))
    if re.fullmatch(r"\d{12,13}", text):
        return _UNIX_EPOCH + timedelta(milliseconds=int(text))
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(days=float(text.replace(",", ".")))
    with suppress(ValueError):
        return datetime.fromisoformat(text.removesuffix("Z"))
    # With this default, a date without a year falls in year 1, and so fails the caller's range check.
    return parser.parse(
        text[:MAX_DATE_CHARS], default=datetime.min, dayfirst=day_first and is_order_dependent(text), ignoretz=True
    )
