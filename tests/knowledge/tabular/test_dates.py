from datetime import date

import pytest

from purlieu_knowledge.tabular.dates import infer_day_first, parse_datetime
from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-04", "2024/03/04", "20240304", "2024-03-04T23:30:00-05:00", "2024-03-04 10:00:00Z", "04/03/24"),
        *("4.3.2024", "4th March 2024", "Mar 4 2024", "04-Mar-24", "Mon Mar 04 10:00:00 +0000 2024"),
        *("1709546400", "1709546400.0", "1709546400000", "45355"),
    ],
)
def test_parse_datetime_accepts_common_formats(text):
    assert parse_datetime(text).date() == date(2024, 3, 4)


@pytest.mark.parametrize("text", ["yesterday", "4 March", "10:30", "31/02/2024", "2999-01-01", "0", "9" * 400])
def test_parse_datetime_returns_none_unless_past_date(text):
    assert parse_datetime(text) is None


@pytest.mark.parametrize(("date_text", "expected"), [("25/04/2024", True), ("04/25/2024", False), ("5.6.2024", True)])
def test_infer_day_first_uses_one_unambiguous_date(date_text, expected):
    assert infer_day_first(["03/04/2024", date_text], "a.csv") is expected


def test_infer_day_first_rejects_only_ambiguous_dates():
    with pytest.raises(AmbiguousValueError, match=r"03/04/2024.*--day-first"):
        infer_day_first(["03/04/2024", "05/05/2024"], "a.csv")


def test_infer_day_first_rejects_mixed_orders():
    with pytest.raises(InvalidValueError, match=r"25/04/2024.*04/25/2024"):
        infer_day_first(["25/04/2024", "04/25/2024"], "a.csv")
