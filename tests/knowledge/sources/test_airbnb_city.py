from collections import Counter

import pytest

from purlieu_knowledge.sources.airbnb_city import compute_nightly_prices, derive_places
from purlieu_knowledge.sources.airbnb_names import split_compound_name
from purlieu_knowledge.sources.formats import KNOWN_COLUMNS
from purlieu_knowledge.tabular.table import Table


@pytest.mark.parametrize(
    ("name", "expected_parts"),
    [
        ("Ashby-Belmont", ["Ashby", "Belmont"]),
        ("Ashby – Upper Belmont", ["Ashby", "Upper Belmont"]),
        ("Ashby-West", ["Ashby"]),
        ("Ashby-Sunrise", ["Ashby"]),
        ("Saint-Laurent", []),
        ("Côte-des-Neiges", []),
    ],
)
def test_split_compound_name_returns_only_place_names(name, expected_parts):
    assert split_compound_name(name, Counter(sunrise=9)) == expected_parts


def test_compute_nightly_prices_excludes_long_stays(write_file):
    rows = [f"{index},Entire home/apt,1,{'$300.00,2' if index < 5 else '$34.00,90'}" for index in range(13)]
    path = write_file("a.csv", "\n".join(["id,room_type,bedrooms,price,minimum_nights", *rows]))
    listing_areas = {str(index): "Ashby" for index in range(13)}
    assert compute_nightly_prices(Table(path, KNOWN_COLUMNS), listing_areas) == {"Ashby": 300}


def test_derive_places_uses_descriptions_without_overviews(write_file):
    rows = [f"{host},Ward C (councilmember Jo),10,20,Flat in Journal Square with a hard bed" for host in range(4)]
    header = "host_id,neighbourhood_cleansed,latitude,longitude,description"
    path = write_file("a.csv", "\n".join([header, *rows, "9,Hard,10.1,20,Room"]))
    assert [(place.name, place.area, place.is_common_word) for place in derive_places(Table(path, KNOWN_COLUMNS))] == [
        ("Hard", None, True),
        ("Journal Square", "Ward C", False),
        ("Ward C", None, False),
    ]
