import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.answers.components.crime import describe_crime_context
from purlieu_knowledge.values.queries import Query, SearchConstraints


def get_first_indicator_id(knowledge_base, area, aspect, **query_fields):
    answer = answer_query(knowledge_base, Query("figures", (area,), (aspect,), **query_fields))
    return answer.sections[0].lines[0].indicator.indicator_id


def test_figures_lists_named_indicator_first(london):
    assert get_first_indicator_id(london, "Lewisham", "safety", text="burglary rate in Lewisham") == "crime_burglary"


def test_figures_ignores_keyword_inside_place_name(london):
    assert get_first_indicator_id(london, "Finsbury Park", "safety", text="stats for Finsbury Park") == "crime_rate"


@pytest.mark.parametrize(
    ("text", "aspect", "expected_id"),
    [("a 2 bed to buy", "price", "price_flat"), ("2 bed rent", "price", "rent_2"), ("stats", "safety", "crime_rate")],
)
def test_figures_applies_home_size_to_requested_tenure(london, text, aspect, expected_id):
    constraints = SearchConstraints(bedrooms=2)
    assert get_first_indicator_id(london, "Peckham", aspect, constraints=constraints, text=text) == expected_id


def test_figures_puts_crime_context_after_crime_rate(london):
    lines = answer_query(london, Query("figures", ("Soho",))).sections[0].lines
    indicator_ids = [line.indicator and line.indicator.indicator_id for line in lines]
    assert lines[indicator_ids.index("crime_rate") + 1].text == describe_crime_context(london, "Soho")[0]
