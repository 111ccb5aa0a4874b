import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from purlieu_tools.city_data.housing import enforce_increasing_rents

REFERENCE_RENTS = pd.Series(
    {"rent_studio": 900, "rent_1": 1200, "rent_2": 1500, "rent_3": 1900, "rent_4": 2500}, dtype=float
)


@given(st.lists(st.floats(400, 9000), min_size=5, max_size=5))
def test_enforce_increasing_rents_is_monotonic_and_keeps_one_bedroom_rent(rents):
    result = enforce_increasing_rents(pd.Series(rents, REFERENCE_RENTS.index), REFERENCE_RENTS)
    assert (result.diff().dropna() > 0).all()
    assert result["rent_1"] == rents[1]


def test_enforce_increasing_rents_keeps_increasing_input():
    rents = pd.Series([1000.0, 1300, 1800, 2100, 3000], REFERENCE_RENTS.index)
    assert enforce_increasing_rents(rents, REFERENCE_RENTS).equals(rents)
