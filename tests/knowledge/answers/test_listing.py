import pytest

from purlieu_knowledge.answers import answer_query
from purlieu_knowledge.values.queries import Query, SearchConstraints


def check_listing(knowledge_base, place, amount, postcode=None, **constraints):
    query = Query(
        "listing", (place,), constraints=SearchConstraints(**constraints), asking_amount=amount, postcode=postcode
    )
    return answer_query(knowledge_base, query)


@pytest.mark.parametrize(
    ("amount", "expected_position"), [(1437, "below"), (1438, "typical"), (1763, "typical"), (1764, "above")]
)
def test_listing_compares_rent_with_published_quartiles(london, amount, expected_position):
    assert check_listing(london, "Peckham", amount, bedrooms=1).to_dict()["listing"] == {
        "asking": amount,
        "lower_quartile": 1438,
        "typical": 1575,
        "upper_quartile": 1763,
        "position": expected_position,
    }


def test_listing_uses_named_district_and_not_that_of_its_area(london):
    assert london.profiles["Brixton"].indicators["rent_1"].scope == "SW2"
    assert (
        check_listing(london, "SW9", 1800, bedrooms=1).listing.typical == london.city.quartiles["SW9", "rent_1"].median
    )


def test_listing_compares_price_with_nearby_sales(marlowick):
    answer = check_listing(marlowick, "MW5", 400_000, "MW5 1AB", home="flat", is_buying=True)
    assert (answer.listing.typical, answer.listing.position) == (240_000, "above")
    assert (answer.location.name, answer.areas) == ("MW5 1AB", ("Brindlecote",))


def test_listing_ignores_search_budget(london):
    assert check_listing(london, "Peckham", 1750, bedrooms=1, price=500_000, is_buying=True).listing.typical == 1575


def test_listing_states_assumed_size(london):
    answer = check_listing(london, "Peckham", 2050)
    assert answer.listing.typical == 2000
    assert "two-bed" in answer.headline


def test_listing_asks_for_missing_amount_or_place(london):
    assert check_listing(london, "Peckham", None, bedrooms=1).kind == "clarify"
    assert answer_query(london, Query("listing", asking_amount=1500)).kind == "clarify"


def test_listing_reports_missing_data(washington):
    answer = check_listing(washington, washington.city.areas[0].name, 2000, bedrooms=1)
    assert (answer.listing, [request.reason for request in answer.ignored]) == (None, ["no_data"])
