import pytest

from purlieu.nlu.span_parsers import parse_lines, parse_ordinals, parse_region


@pytest.mark.parametrize(
    ("words", "expected_region"),
    [
        ("south [city]", "south"),
        ("north - east", "north-east"),
        ("sw [city]", "south-west"),
        ("south of the river", "south"),
        ("south of the thames", "south"),
        ("the centre", "central"),
        ("north plimbury", None),
    ],
)
def test_parse_region(words, expected_region):
    assert parse_region(words.split()) == expected_region


@pytest.mark.parametrize(
    ("words", "expected_indices"),
    [
        ("the second one", [1]),
        ("first two", [0, 1]),
        ("the last two", [-2, -1]),
        ("number 3", [2]),
        ("the 2 nd one", [1]),
        ("plimbury", []),
    ],
)
def test_parse_ordinals(words, expected_indices):
    assert parse_ordinals(words.split()) == expected_indices


@pytest.mark.parametrize(
    ("text", "expected_lines"),
    [
        ("jubilee", ["Jubilee line"]),
        ("Hammersmith and City line", ["Hammersmith & City line"]),
        ("Great Northern", ["Great Northern"]),
        ("the monorail", []),
    ],
)
def test_parse_lines(london, text, expected_lines):
    assert parse_lines(text, london.city) == expected_lines
