import pytest

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.sources.opinrank import locate_hotel


@pytest.mark.parametrize(
    ("hotel_name", "postcode", "reviews", "expected_area"),
    [
        ("the grand", "n4 2ab", "", "Ashby"),
        ("the grand", "N42AB", "Near Quay station.", "Ashby"),
        ("belmont inn", "n4 2ab", "", "Belmont"),
        ("belmont road inn", "n4 2ab", "", "Ashby"),
        ("belmont inn", "n4 2ab", "It is by Quay tube. " * 3, "Corley"),
        ("belmont inn", "-1", "", None),
    ],
)
def test_locate_hotel_prefers_station_then_name_then_postcode(town, hotel_name, postcode, reviews, expected_area):
    assert locate_hotel(City.open(town), hotel_name, postcode, reviews) == expected_area


def test_locate_hotel_returns_none_for_subdivided_district():
    assert locate_hotel(City(BUNDLED_CITIES_DIRECTORY / "london"), "the grand", "W1A 2HJ") is None
