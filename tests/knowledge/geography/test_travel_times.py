import pytest

from purlieu_knowledge.geography.city import BUNDLED_CITIES_DIRECTORY, City
from purlieu_knowledge.geography.stations import NearbyStation
from purlieu_knowledge.geography.travel_times import TravelTimeEstimator
from purlieu_knowledge.tabular.errors import InvalidValueError, MissingColumnError

# Along the equator, 0.009 degrees is 1 km.
PLACES = """name,kind,latitude,longitude,borough,regions
Vale (borough),borough,0,1,,
Ash,area,0,1,Vale (borough),
Birch,area,0,1.09,Vale (borough),
Farm,area,0.036,1,Vale (borough),
Quay,area,-0.0045,1,,south
Ash station,station,0,1,,
Birch station,station,0,1.09,,
Cedar station,station,0,1.27,,
"""
NETWORK = """line,from,to,minutes,wait
Red,Ash station,Birch station,10,2
Blue,Birch station,Beyond station,5,4
Blue,Beyond station,Cedar station,7,4
"""


def build_estimator(directory, network=NETWORK, settings="name: Vale"):
    for file_name, text in (("places.csv", PLACES), ("network.csv", network), ("city.yml", settings)):
        (directory / file_name).write_text(text)
    return TravelTimeEstimator(City(directory, user_directory=directory))


def estimate_minutes(estimator, destination, *arguments):
    return estimator.estimate_minutes_to(estimator.city.gazetteer[destination], *arguments)


@pytest.fixture(scope="module")
def london_estimator():
    return TravelTimeEstimator(City(BUNDLED_CITIES_DIRECTORY / "london"))


def test_estimate_minutes_sums_walk_wait_ride_and_station_access(tmp_path):
    assert estimate_minutes(build_estimator(tmp_path), "Birch station")["Ash"] == round(0.3 * 14 + 2 + 10 + 3)


def test_estimate_minutes_adds_transfer_wait_and_passes_external_stops(tmp_path):
    assert estimate_minutes(build_estimator(tmp_path), "Cedar station")["Ash"] == round(
        0.3 * 14 + 2 + 10 + 3 + 4 + 5 + 7 + 3
    )


def test_estimate_minutes_uses_bus_far_from_station(tmp_path):
    assert estimate_minutes(build_estimator(tmp_path), "Birch station")["Farm"] == round(11 + 4 * 4.8 + 2 + 10 + 3)


def test_estimate_minutes_uses_median_area_for_borough(tmp_path):
    minutes = estimate_minutes(build_estimator(tmp_path), "Cedar station")
    assert minutes["Birch"] < minutes["Vale (borough)"] == minutes["Ash"] < minutes["Farm"]


def test_estimate_minutes_crosses_river_by_bridge(tmp_path):
    assert estimate_minutes(build_estimator(tmp_path), "Ash")["Quay"] == 8
    river = "river: {far_side: south, bridges: {Old: [0, 1.018]}}"
    assert estimate_minutes(build_estimator(tmp_path, settings=river), "Ash")["Quay"] == round(
        11 + (2.06 + 2) * 4.8 + 0.1
    )


def test_plan_journey_lists_each_ride(tmp_path):
    estimator = build_estimator(tmp_path)
    journey = estimator.plan_journey(estimator.city.gazetteer["Ash station"], estimator.city.gazetteer["Cedar station"])
    assert [(leg.line, leg.destination, leg.minutes) for leg in journey.legs] == [
        ("Red", "Birch station", 10),
        ("Blue", "Cedar station", 12),
    ]
    # Two rides, two waits, and 3 minutes to enter and leave each train.
    assert journey.minutes == 10 + 12 + 2 + 4 + 6


@pytest.mark.parametrize(("mode", "expected_minutes"), [("walk", 150), ("cycle", 47)])
def test_estimate_minutes_ignores_trains_on_foot_or_by_bike(tmp_path, mode, expected_minutes):
    assert estimate_minutes(build_estimator(tmp_path), "Birch station", mode)["Ash"] == expected_minutes


def test_find_nearby_stations_falls_back_to_nearest(tmp_path):
    estimator = build_estimator(tmp_path)
    assert estimator.find_nearby_stations("Birch") == [NearbyStation("Birch station", 50, ("Red", "Blue"))]
    assert estimator.find_nearby_stations("Farm") == [NearbyStation("Ash station", 4000, ("Red",))]


def test_estimator_is_unavailable_without_network(tmp_path):
    (tmp_path / "places.csv").write_text(PLACES)
    estimator = TravelTimeEstimator(City(tmp_path))
    assert (
        estimator.supports_mode("transit"),
        estimate_minutes(estimator, "Ash"),
        estimator.find_nearby_stations("Ash"),
    ) == (
        False,
        {},
        [],
    )


def test_user_network_accepts_spreadsheet_export_and_aliases(tmp_path):
    network = "Our trains\n\nLine;From;To;Minutes;Wait\nRed;ash;BIRCH;9,5;2,5\n"
    assert estimate_minutes(build_estimator(tmp_path, network), "Birch station")["Ash"] == round(
        0.3 * 14 + 2.5 + 9.5 + 3
    )


def test_user_network_merges_line_name_variants(tmp_path):
    expected_minutes = estimate_minutes(build_estimator(tmp_path), "Cedar station")
    assert (
        estimate_minutes(build_estimator(tmp_path, NETWORK.replace("Blue", "blue.", 1)), "Cedar station")
        == expected_minutes
    )


@pytest.mark.parametrize(
    ("network", "error_type", "line_number", "reported_value"),
    [
        ("line,from,to,minutes\nRed,Ash,Birch,10\n", MissingColumnError, None, "no wait"),
        (NETWORK + "Red,Ash,Birch,-4,2\n", InvalidValueError, 5, "minutes"),
        (NETWORK + "Red,Ash,Birch,soon,2\n", InvalidValueError, 5, "'soon'"),
        ("line,from,to,minutes,wait\nRed,Here,There,10,2\n", InvalidValueError, None, "places.csv"),
    ],
)
def test_user_network_rejects_invalid_file(tmp_path, network, error_type, line_number, reported_value):
    with pytest.raises(error_type, match=reported_value) as raised:
        build_estimator(tmp_path, network)
    assert raised.value.line_number == line_number


def test_plan_journey_crosses_river_by_train_where_there_is_no_bridge(london_estimator):
    gazetteer = london_estimator.city.gazetteer
    assert london_estimator.plan_journey(gazetteer["Barking Riverside"], gazetteer["Thamesmead"]).minutes >= 45


def test_estimate_minutes_covers_every_london_area_and_borough(london_estimator):
    minutes = estimate_minutes(london_estimator, "central London")
    assert set(minutes) == {
        place.name for place in City(BUNDLED_CITIES_DIRECTORY / "london").gazetteer if place.has_profile
    }
    assert 0 < min(minutes.values()) < max(minutes.values()) < 120


def test_estimate_minutes_does_not_double_count_northern_line_stops(london_estimator):
    # The ride takes about 31 minutes, and walking and waiting take 10.
    assert 39 <= estimate_minutes(london_estimator, "Bank station")["Morden"] <= 43
