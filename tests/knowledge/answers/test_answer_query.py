import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.answers import MAX_COMPARED_AREAS, answer_query
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints

KINDS = ["assess", "overview", "compare", "recommend", "similar", "evidence", "figures", "trends"]
# What a template produces from a missing or empty value.
FORMATTING_ERROR_PATTERN = re.compile(r"\bNone\b(?! stands)|\bnan\b|[{}]| \.|\(\)|  +[^-+\" ]")


def build_query_strategy(knowledge_base):
    places = st.sampled_from([place.name for place in knowledge_base.city.gazetteer])
    aspects = st.sampled_from(list(knowledge_base.aspects))
    constraints = st.builds(
        SearchConstraints,
        rent_pcm=st.none() | st.integers(1, 5000),
        price=st.none() | st.integers(1, 900_000),
        bedrooms=st.none() | st.integers(1, 9),
        home=st.sampled_from([None, "room", "studio", "flat", "house"]),
        commute=st.lists(st.builds(Commute, places | st.just("Atlantis")), max_size=2).map(tuple),
        regions=st.sampled_from([(), ("south",)]),
        near=st.lists(places, max_size=1).map(tuple),
        exclude=st.lists(places, max_size=1).map(tuple),
        avoid=st.lists(aspects, max_size=1).map(tuple),
    )
    return st.builds(
        Query,
        kind=st.sampled_from(KINDS),
        areas=st.lists(places, max_size=7).map(tuple),
        aspects=st.lists(aspects, max_size=3, unique=True).map(tuple),
        constraints=st.just(SearchConstraints()) | constraints,
        baseline_areas=st.lists(places, max_size=3).map(tuple),
        page=st.sampled_from([0, 0, 1, 500]),
        after_dark=st.booleans(),
        community=st.sampled_from([None, "mosque", "Martian"]),
        topic=st.sampled_from([None, None, "parking", '" OR *']),
        polarity=st.sampled_from([None, "negative"]),
    )


@pytest.mark.parametrize("city", ["marlowick", "london", "washington"])
@given(data=st.data())
def test_answer_query_returns_well_formed_answer_for_any_query(request, city, data):
    knowledge_base = request.getfixturevalue(city)
    for query in data.draw(st.lists(build_query_strategy(knowledge_base), min_size=3, max_size=3)):
        answer = json.loads(json.dumps(answer_query(knowledge_base, query).to_dict(), allow_nan=False))
        assert answer["headline"].endswith((".", "?"))
        assert not FORMATTING_ERROR_PATTERN.search(answer["text"]), answer["text"]
        assert city == "london" or "London" not in answer["text"]


@pytest.mark.parametrize("place", ["MW2", "Quillgate station"])
def test_answer_query_resolves_postcode_or_station_to_area(marlowick, place):
    answer = answer_query(marlowick, Query("assess", (place,), ("quiet",)))
    assert answer.areas == ("Quillgate",)
    [note] = answer.notes
    assert place in note and "Quillgate" in note


def test_answer_query_assesses_when_compared_places_share_an_area(marlowick):
    assert answer_query(marlowick, Query("compare", ("MW2", "Quillgate"), ("price",))).kind == "assess"


def test_answer_query_asks_for_missing_area(marlowick):
    answer = answer_query(marlowick, Query("assess", aspects=("price",)))
    assert (answer.kind, answer.aspects) == ("clarify", ("price",))


def test_answer_query_reports_areas_beyond_maximum(marlowick):
    areas = tuple(area.name for area in marlowick.city.areas[: MAX_COMPARED_AREAS + 1])
    answer = answer_query(marlowick, Query("compare", areas, ("price",)))
    assert answer.areas == areas[:-1]
    [note] = answer.notes
    assert areas[-1] in note


def test_answer_query_resolves_baseline_station_to_area(london):
    station_answer, area_answer = (
        answer_query(london, Query("recommend", aspects=("green-nature",), baseline_areas=(name,)))
        for name in ("Putney station", "Putney")
    )
    assert station_answer.results
    assert station_answer == area_answer


def test_answer_query_ignores_request_to_avoid_diversity(london):
    constraints = SearchConstraints(avoid=("multicultural",))
    answer = answer_query(london, Query("recommend", aspects=("quiet",), constraints=constraints))
    assert answer.results == answer_query(london, Query("recommend", aspects=("quiet",))).results
    assert answer.limits.avoid == ()
    assert len(answer.notes) == 1
