import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu.nlu.quantities import find_quantities


@pytest.mark.parametrize(
    ("text", "expected_value"),
    [
        ("£1,800", 1800),
        ("£1.750", 1750),
        ("£1 800", 1800),
        ("£1'500", 1500),
        ("£1 250 000", 1_250_000),
        ("450 000", 450_000),
        ("1.750,50", 1750.5),
        ("£1,5k", 1500),
        ("1.4k", 1400),
        ("1k5", 1500),
        ("1.125m", 1_125_000),
        ("two grand", 2000),
        ("a grand and a half", 1500),
        ("two and a half grand", 2500),
        ("half a million", 500_000),
        ("fifteen hundred", 1500),
        ("nine fifty", 950),
        ("one thousand eight hundred", 1800),
        ("four hundred and fifty thousand", 450_000),
        ("a couple of hundred", 200),
    ],
)
def test_find_quantities_reads_sum(text, expected_value):
    assert [quantity.value for quantity in find_quantities(f"up to {text}, please")] == [expected_value]


@pytest.mark.parametrize(
    ("text", "expected_minutes"),
    [
        ("40 mins", 40),
        ("forty five minutes", 45),
        ("25m", 25),
        ("half an hour", 30),
        ("½ hour", 30),
        ("0.5 hours", 30),
        ("three quarters of an hour", 45),
        ("an hour", 60),
        ("1h05", 65),
        ("1hr 5 mins", 65),
        ("1 hour 12 minutes", 72),
        ("1:15", 75),
        ("1.25 hours", 75),
        ("an hour and a half", 90),
        ("3 hours", 180),
    ],
)
def test_find_quantities_reads_duration(text, expected_minutes):
    [quantity] = find_quantities(f"max {text} to work")
    assert (quantity.value, quantity.unit) == (expected_minutes, "minutes")


@pytest.mark.parametrize(
    ("text", "currency", "period"),
    [
        ("180pw", None, "week"),
        ("£900 each per week", "£", "week"),
        ("weekly budget is 300", None, "week"),
        ("$2500/mo", "$", "month"),
        ("950 quid a month", "£", "month"),
        ("£24k a year", "£", "year"),
        ("in three days a week for 1800", None, None),
    ],
)
def test_find_quantities_reads_currency_and_period(text, currency, period):
    quantity = find_quantities(text)[-1]
    assert (quantity.currency, quantity.period) == (currency, period)


@pytest.mark.parametrize(
    ("text", "expected_values"),
    [("zone 2 900 a month", [2, 900]), ("1 hour, 2 bed", [60, 2]), ("1,500-1,800", [1500, 1800]), ("someone", [])],
)
def test_find_quantities_separates_adjacent_numbers(text, expected_values):
    assert [quantity.value for quantity in find_quantities(text)] == expected_values


@given(st.integers(1000, 9_999_999), st.sampled_from(["", ",", ".", " ", "'"]))
def test_find_quantities_ignores_thousands_separator(amount, separator):
    [quantity] = find_quantities(f"£{amount:,}".replace(",", separator))
    assert quantity.value == amount


@given(st.lists(st.sampled_from(["1", "000", ",", ".", " ", "k", "m", "h", "£", "a", "half", "two", "hundred", ":"])))
def test_find_quantities_returns_ordered_spans(parts):
    text = "".join(parts)
    offsets = [offset for quantity in find_quantities(text) for offset in (quantity.start, quantity.end)]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(text) for offset in offsets)
