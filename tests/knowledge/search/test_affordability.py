import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.search.affordability import estimate_affordable_share
from purlieu_knowledge.values.queries import SearchConstraints


@pytest.mark.parametrize(("budget", "expected_share"), [(1438, 0.25), (1575, 0.5), (1763, 0.75), (None, None)])
def test_estimate_affordable_share_matches_published_quartiles(london, budget, expected_share):
    assert estimate_affordable_share(london, "Peckham", SearchConstraints(rent_pcm=budget)) == expected_share


@given(area_index=st.integers(0, 500), budget=st.integers(1, 10_000), bedrooms=st.integers(1, 5))
def test_estimate_affordable_share_never_falls_as_budget_rises(london, area_index, budget, bedrooms):
    area = london.city.areas[area_index].name
    lower_share, higher_share = (
        estimate_affordable_share(london, area, SearchConstraints(rent_pcm=amount, bedrooms=bedrooms))
        for amount in (budget, budget + 100)
    )
    assert 0 <= lower_share <= higher_share <= 1
