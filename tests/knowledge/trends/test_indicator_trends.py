import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.trends.indicator_trends import (
    compute_annual_changes,
    compute_trimmed_change,
    compute_year_on_year_change,
)
from purlieu_knowledge.values.indicators import Series
from purlieu_knowledge.values.queries import Query, SearchConstraints


def make_series(values, missing_index=None):
    """Return a monthly series that starts in January 2020, without the month at `missing_index`."""
    points = tuple(
        (f"{2020 + index // 12}-{index % 12 + 1:02}", value)
        for index, value in enumerate(values)
        if index != missing_index
    )
    return Series("Ashby", "rent_monthly", name="", unit="", source="", scope=None, points=points)


@pytest.mark.parametrize(("missing_index", "expected"), [(0, pytest.approx(120 / 110 - 1)), (20, None), (30, None)])
def test_compute_year_on_year_change_requires_both_years_complete(missing_index, expected):
    series = make_series([100.0] * 12 + [110.0] * 12 + [120.0] * 12, missing_index)
    assert compute_year_on_year_change(series) == expected


@pytest.mark.parametrize(("earlier_year", "expected"), [([5] * 8 + [12] * 4, 0), ([10] * 12, -0.5)])
def test_compute_trimmed_change_ignores_spike_in_earlier_year(earlier_year, expected):
    assert compute_trimmed_change(make_series(earlier_year + [5] * 12)) == expected


def test_annual_change_is_charted_and_stated_in_answer(marlowick):
    answer = answer_query(marlowick, Query("trends", ("Sallowdock",), ("safety",)))
    [series] = answer.sections[0].series
    values = [value for _, value in series.points]
    expected_change = sum(values[-12:]) / sum(values[-24:-12]) - 1
    change = compute_annual_changes(marlowick.city, "crime_monthly")["Sallowdock"]
    assert change.relative_change == pytest.approx(expected_change)
    assert f"down {-expected_change:.0%}" in answer.headline
    assert "Sep 2026" in answer.headline


def test_improving_areas_include_area_with_falling_crime(marlowick):
    areas = [section.area for section in answer_query(marlowick, Query("trends")).sections]
    assert "Sallowdock" in areas
    assert "Dunnerby" not in areas


def test_improving_areas_answer_restates_constraints(london):
    answer = answer_query(london, Query("trends", constraints=SearchConstraints(regions=("south",))))
    assert "south London" in answer.text


@pytest.mark.parametrize(
    ("query", "expected_reason"),
    [
        (Query("trends", constraints=SearchConstraints(rent_pcm=100)), "within your limits"),
        (Query("trends", page=500), "no other area"),
    ],
)
def test_improving_areas_answer_gives_reason_for_empty_result(london, query, expected_reason):
    answer = answer_query(london, query)
    assert not answer.sections
    assert expected_reason in answer.headline
