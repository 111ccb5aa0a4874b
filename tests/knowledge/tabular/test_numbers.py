import pytest

from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError
from purlieu_knowledge.tabular.numbers import parse_number_column
from purlieu_knowledge.tabular.table import Table


@pytest.fixture
def parse_cells(write_file):
    def parse_cells(cells):
        table = Table(write_file("a.csv", "\n".join(["rent", *cells])), ["rent"])
        return parse_number_column(table, "rent").tolist()

    return parse_cells


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(["£1,850", "975.5"], [1850, 975.5]), (["1.850", "975,5"], [1850, 975.5]), (["1 850", "−2%"], [1850, -2])],
)
def test_parse_number_column_infers_decimal_mark(parse_cells, cells, expected):
    assert parse_cells(cells) == expected


@pytest.mark.parametrize(("cell", "error_type"), [("1.850", AmbiguousValueError), ("dear", InvalidValueError)])
def test_parse_number_column_reports_line_of_bad_value(parse_cells, cell, error_type):
    with pytest.raises(error_type) as raised:
        parse_cells(["975", cell])
    assert raised.value.line_number == 3
    assert cell in raised.value.problem
