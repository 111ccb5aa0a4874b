import pytest

from purlieu_knowledge.search.constraints import evaluate_constraints, filter_areas, select_cost_indicator_id
from purlieu_knowledge.values.queries import Commute, SearchConstraints


def find_passing_areas(knowledge_base, **constraint_fields):
    constraint_results = evaluate_constraints(knowledge_base, SearchConstraints(**constraint_fields))
    return set(filter_areas(knowledge_base, constraint_results))


def test_exclusion_removes_areas_named_after_the_place(london):
    areas = find_passing_areas(london, near=("Clapham",), exclude=("Clapham",))
    assert "Balham" in areas
    assert not any("Clapham" in area for area in areas)


def test_exclusion_removes_every_area_of_a_postcode_district(london):
    areas = find_passing_areas(london, near=("Stoke Newington",), exclude=("N16",))
    assert "Highbury" in areas
    assert areas.isdisjoint({"Stoke Newington", "Stamford Hill"})


def test_commute_to_unknown_destination_is_not_applied(london):
    [result] = evaluate_constraints(london, SearchConstraints(commute=(Commute("Atlantis", 20),)))
    assert not result.is_applied
    assert len(filter_areas(london, [result])) == len(london.city.areas)


@pytest.mark.parametrize(
    ("constraint_fields", "expected_id"),
    [
        ({}, "rent_1"),
        ({"home": "room"}, "rent_room"),
        ({"home": "house"}, "rent_3"),
        ({"bedrooms": 6}, "rent_4"),
        ({"is_buying": True}, "price_all"),
        ({"price": 500_000, "bedrooms": 2}, "price_flat"),
        ({"price": 500_000, "bedrooms": 3}, "price_house"),
        ({"price": 500_000, "bedrooms": 3, "home": "flat"}, "price_flat"),
    ],
)
def test_select_cost_indicator_id_matches_home(constraint_fields, expected_id):
    assert select_cost_indicator_id(SearchConstraints(**constraint_fields)) == expected_id
