import pytest

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City, UnknownCityError
from purlieu_knowledge.workspace import Workspace


def test_city_open_lists_available_cities_for_unknown_key(tmp_path):
    with pytest.raises(UnknownCityError, match=r"atlantis.*london"):
        City.open(Workspace(tmp_path, "atlantis"))


def test_indicator_values_round_sale_price_median_to_thousands():
    values = City(BUNDLED_CITIES_DIRECTORY / "london").indicator_values["Camden Town"]
    assert values["price_all"].median % 1000 == 0
    assert values["rent_1"].median % 1000 != 0


def test_open_ignores_case_of_directory_name(town):
    directory = town.user_cities_directory / "tinytown"
    directory.rename(directory.with_name("TinyTown"))
    city = City.open(town)
    assert (city.key, len(city.areas)) == ("tinytown", 3)
