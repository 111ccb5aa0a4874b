import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query, SearchConstraints


def test_similar_returns_cheaper_match_for_price(marlowick):
    results = answer_query(marlowick, Query("similar", ("Elvermere",), ("price",))).results
    assert "Ibberley Green" in [result.area for result in results]
    assert all(result.rent_pcm < 1950 for result in results)


@pytest.mark.parametrize("page", range(5))
def test_similar_shows_only_cost_of_requested_home(london, page):
    answer = answer_query(london, Query("similar", ("Dulwich",), ("price",), SearchConstraints(bedrooms=3), page=page))
    displayed_cost_ids = {
        indicator.id
        for indicator in london.city.indicators.values()
        if indicator.id.startswith(("rent_", "price_")) and indicator.name in answer.text
    }
    assert displayed_cost_ids == {"rent_3"}


def test_similar_notes_reference_value_of_improved_aspect(london):
    noise = london.city.indicator_values["Clapham"]["noise"]
    [note] = answer_query(london, Query("similar", ("Clapham",), ("quiet",))).notes
    assert f"{noise.name}, {noise.value:,.0f}" in note
