from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.values.journeys import STREET_LINES
from purlieu_knowledge.values.queries import Commute, Query, SearchConstraints


def ask_journey(knowledge_base, origins, destinations, **query_fields):
    return answer_query(knowledge_base, Query("journey", origins, destinations=destinations, **query_fields))


def test_journey_covers_every_origin_and_destination(london):
    answer = ask_journey(london, ("Chiswick", "Ealing"), ("Victoria station", "Osterley", "Atlantis"))
    assert [(journey.origin, journey.destination) for journey in answer.journeys] == [
        ("Chiswick", "Victoria station"),
        ("Chiswick", "Osterley"),
        ("Ealing", "Victoria station"),
        ("Ealing", "Osterley"),
    ]
    assert [(request.text, request.reason) for request in answer.ignored] == [("Atlantis", "unknown_place")]


@pytest.mark.parametrize(("origins", "destinations"), [(("Ealing",), ()), (("Ealing",), ("Acme",)), ((), ("Soho",))])
def test_journey_asks_for_missing_or_unknown_end(london, origins, destinations):
    assert ask_journey(london, origins, destinations).kind == "clarify"


def test_journey_without_network_is_unsupported_except_on_foot(washington):
    assert ask_journey(washington, ("Georgetown",), ("Dupont Circle",)).kind == "unsupported"
    assert ask_journey(washington, ("Georgetown",), ("Dupont Circle",), travel_mode="walk").journeys


def test_journey_from_unloaded_postcode_starts_in_its_district(london):
    answer = ask_journey(london, ("SE15",), ("Bank station",), postcode="SE15 4ST")
    assert answer.journeys[0].origin == "SE15"
    assert answer.notes


@given(data=st.data(), step_free=st.booleans())
def test_journey_legs_connect_and_agree_with_search(london, data, step_free):
    origin = data.draw(st.sampled_from(london.city.areas))
    destination = data.draw(st.sampled_from([place for place in london.city.gazetteer if not place.has_profile]))
    journey = london.travel_times.plan_journey(origin, destination, step_free=step_free)
    assert journey.minutes == london.travel_times.estimate_minutes_to(destination, step_free=step_free)[origin.name]
    assert journey.legs[0].origin == origin.name
    gazetteer = london.city.gazetteer
    for leg, next_leg in pairwise(journey.legs):
        assert compute_distance_km(gazetteer[leg.destination], gazetteer[next_leg.origin]) < 0.05
    for leg in journey.legs:
        if step_free and leg.line not in STREET_LINES:
            assert london.city.platforms[leg.origin, leg.line].step_free == "yes"
            assert london.city.platforms[leg.destination, leg.line].step_free == "yes"


def test_recommend_applies_walking_time_to_walking_commute(london):
    constraints = SearchConstraints(commute=(Commute("Bank station", 15, "walk"),))
    answer = answer_query(london, Query("recommend", constraints=constraints))
    gazetteer = london.city.gazetteer
    assert answer.results
    assert all(
        compute_distance_km(gazetteer[result.area], gazetteer["Bank station"]) < 1.1 for result in answer.results
    )
    assert answer.to_dict()["limits"] == {"commute": [{"to": "Bank", "minutes": 15, "mode": "walk"}]}
