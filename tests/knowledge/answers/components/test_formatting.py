import pytest

from purlieu_knowledge.answers.components.formatting import format_quantity


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        (1250, "£ a month", "£1,250 a month"),
        (12.5, "% of residents", "12.5% of residents"),
        (0, "theatres, cinemas and museums", "0 theatres, cinemas and museums"),
    ],
)
def test_format_quantity_attaches_only_currency_and_percent_symbols(value, unit, expected):
    assert format_quantity(value, unit) == expected
