import pytest

from purlieu_tools.city_data.areas import parse_grid_reference


@pytest.mark.parametrize(
    ("reference", "expected"),
    [("TQ295845", (529500, 184500)), ("TQ2984", (529000, 184000)), ("TQ2951284537", (529512, 184537))],
)
def test_parse_grid_reference_accepts_any_even_digit_count(reference, expected):
    assert parse_grid_reference(reference).coords[0] == expected
