import json

import pytest
from shapely.geometry import Point, shape

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.geography.distance import compute_distance_km, compute_haversine_km

LONDON = City(BUNDLED_CITIES_DIRECTORY / "london")
WASHINGTON = City(BUNDLED_CITIES_DIRECTORY / "washington-dc")
GAZETTEER = LONDON.gazetteer


@pytest.mark.parametrize(
    ("name", "expected_name"),
    [
        ("camden", "Camden Town"),
        ("Camden borough", "Camden (borough)"),
        ("London Borough of Camden", "Camden (borough)"),
        ("Bromley", "Bromley"),
        ("Stokey", "Stoke Newington"),
        ("the Bush", "Shepherd's Bush"),
        ("Elephant & Castle", "Elephant and Castle"),
        ("Kings X", "King's Cross"),
        ("St Marylebone", "Marylebone"),
        ("Waterloo", "Waterloo"),
        ("Clapham North", "Clapham"),
        ("Lea Bridge station", "Lea Bridge"),
        ("N16", "Stoke Newington"),
        ("SW2", "Brixton"),
        ("SE15", "Peckham"),
        ("SW1V", "Pimlico"),
        ("EC1", "Clerkenwell"),
        ("Guy's Hospital", "London Bridge"),
    ],
)
def test_london_name_resolves_to_expected_area(name, expected_name):
    assert GAZETTEER.get_profile_place(GAZETTEER.lookup(name)[0].name).name == expected_name


@pytest.mark.parametrize("name", ["Belmont", "Church End", "Coombe", "Grove Park", "Hayes", "Plaistow"])
def test_london_homonyms_are_over_5_km_apart(name):
    first_area, second_area = (place for place in GAZETTEER.lookup(name) if place.kind == "area")
    assert compute_distance_km(first_area, second_area) > 5


@pytest.mark.parametrize(
    ("name", "latitude", "longitude"),
    [
        ("Angel", 51.532, -0.106),
        ("Oval", 51.482, -0.112),
        ("Walthamstow", 51.585, -0.019),
        ("Harrow Weald", 51.605, -0.340),
        ("Old Malden", 51.382, -0.259),
    ],
)
def test_london_corrected_areas_match_reference_coordinates(name, latitude, longitude):
    assert compute_haversine_km(latitude, longitude, GAZETTEER[name].latitude, GAZETTEER[name].longitude) < 0.5


def test_london_contained_places_are_within_4_km_of_area():
    contained_places = [place for place in GAZETTEER if not place.has_profile]
    assert [place.name for place in contained_places if compute_distance_km(place, GAZETTEER[place.area]) > 4] == []


def test_london_areas_have_borough_zone_and_region():
    assert all(
        GAZETTEER[area.borough].kind == "borough" and 1 <= area.zone <= 6 and area.regions for area in LONDON.areas
    )


def test_london_south_region_follows_river():
    southern_areas = {area.name for area in LONDON.areas if any(region.startswith("south") for region in area.regions)}
    assert southern_areas >= {
        "Barnes",
        "Richmond",
        "Ham",
        "Rotherhithe",
        "Thamesmead",
        "Waterloo",
        "Greenwich Peninsula",
    }
    assert not southern_areas & {
        "Twickenham",
        "Hampton Wick",
        "Fulham",
        "Chiswick",
        "Isle of Dogs",
        "North Woolwich",
        "Pimlico",
    }
    assert all("south" in GAZETTEER[name].regions for name in southern_areas)


def test_london_central_region_equals_zone_1():
    assert all(("central" in area.regions) == (area.zone == 1) for area in LONDON.areas)
    assert [GAZETTEER[name].zone for name in ("Soho", "Brixton", "Acton", "Richmond", "Uxbridge")] == [1, 2, 3, 4, 6]


def test_london_popularity_ranks_well_known_areas_higher():
    for popular_name, obscure_name in (
        ("Soho", "St Giles"),
        ("Croydon", "Waddon"),
        ("Plaistow (Newham)", "Plaistow (Bromley)"),
    ):
        assert GAZETTEER[popular_name].popularity > GAZETTEER[obscure_name].popularity + 0.2


def test_london_outlines_contain_area_centres_within_size_limit():
    text = (LONDON.directory / "outlines.json").read_text()
    shapes = {feature["properties"]["name"]: shape(feature["geometry"]) for feature in json.loads(text)["features"]}
    assert set(shapes) == {"River Thames", *LONDON.indicator_values}
    assert all(shapes[area.name].distance(Point(area.longitude, area.latitude)) < 0.001 for area in LONDON.areas)
    assert len(text) < 250_000


@pytest.mark.parametrize(
    ("name", "expected_name", "quadrant"),
    [
        ("Shaw", "Cardozo/Shaw", "north-west"),
        ("AdMo", "Adams Morgan", "north-west"),
        ("the Wharf", "Southwest/Waterfront", "south-west"),
        ("Anacostia", "Historic Anacostia", "south-east"),
    ],
)
def test_washington_alias_resolves_to_expected_area(name, expected_name, quadrant):
    [place] = WASHINGTON.gazetteer.lookup(name)
    assert place.name == expected_name
    assert quadrant in place.regions
