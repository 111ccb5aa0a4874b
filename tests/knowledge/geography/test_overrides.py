import json
from dataclasses import replace

import pytest

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.tabular.errors import (
    AmbiguousValueError,
    InvalidValueError,
    MalformedFileError,
    MissingColumnError,
)

INDICATOR_DEFINITIONS = """
rent_1: {name: typical one-bed rent, unit: € a month, period: 2025, source: City Hall, replace: true}
trees: {name: street trees, unit: trees within 1 km, period: 2025, source: City Hall}
share: {name: ratio, unit: x, period: 2025.10, source: City Hall, decimals: 3}
"""
LONDON_RENT_DEFINITION = "rent_1: {name: one-bed rent, unit: £ a month, period: 2025, source: City Hall}"
POLYGON = [[[20, 10], [20.1, 10], [20.1, 10.1], [20, 10]]]


@pytest.fixture
def open_city(town, write_file):
    """Return a function that writes files, given by name, to a user's city directory and opens the city."""

    def open_city(contents_by_name, city_key="tinytown"):
        for file_name, content in ({"measures.yml": INDICATOR_DEFINITIONS} | contents_by_name).items():
            write_file(f"home/cities/{city_key}/{file_name}", content)
        return City.open(replace(town, city=city_key))

    return open_city


def get_values_by_area(city, indicator_id):
    return {
        area: values[indicator_id].value for area, values in city.indicator_values.items() if indicator_id in values
    }


def format_outlines(coordinates=POLYGON, geometry_type="Polygon", **properties):
    feature = {"properties": properties, "geometry": {"type": geometry_type, "coordinates": coordinates}}
    return json.dumps({"type": "FeatureCollection", "features": [feature]})


def test_user_indicators_accept_spreadsheet_export(open_city):
    text = "Rents, 2025\n\nArea;Rent 1;Notes\nashby;1.850,5;dear\nBel Mont;€975;\nCorley;n/a;"
    city = open_city({"figures.csv": text})
    assert get_values_by_area(city, "rent_1") == {"Ashby": 1850.5, "Belmont": 975}
    assert city.indicator_values["Ashby"]["rent_1"].period == "2025"


def test_user_indicators_prefer_borough_in_borough_column(open_city):
    city = open_city({"figures.csv": "borough,rent_1\nBromley,1000\nBrixton,2000"}, "london")
    assert get_values_by_area(city, "rent_1") == {"Bromley (borough)": 1000, "Brixton": 2000}


def test_user_indicators_average_points_within_1_km(open_city):
    city = open_city({"figures/rents.csv": "lat,lon,rent_1\n10.001,20,100\n10,20.002,200\n10.015,20,900\n10.03,20,50"})
    assert get_values_by_area(city, "rent_1") == {"Ashby": 150, "Belmont": 50}


def test_user_indicators_count_points_without_values(open_city):
    city = open_city({"figures/trees.csv": "id,latitude,longitude\n1,10.001,20\n2,10,20.002\n3,10.03,20"})
    assert get_values_by_area(city, "trees") == {"Ashby": 2, "Belmont": 1, "Corley": 0}


def test_user_indicators_require_user_definition_of_bundled_indicator(open_city):
    with pytest.raises(MissingColumnError):
        get_values_by_area(open_city({"figures.csv": "area,crime_rate\nBrixton,5"}, "london"), "crime_rate")


def test_user_indicators_reject_ambiguous_area(open_city):
    with pytest.raises(AmbiguousValueError, match=r"Plaistow \(Newham\)"):
        get_values_by_area(open_city({"figures.csv": "area,rent_1\nPlaistow,5"}, "london"), "rent_1")


def test_user_files_extend_bundled_city(open_city, town):
    bundled_city = City.open(replace(town, city="london"))
    files = {
        "places.csv": "Name,Lat,Lon,Borough,Aliases\nbrixton,,,,Brix; The Brixt\nNewtown,51.46,-0.1,Lambeth,",
        "figures.csv": "area,rent_1\nNewtown,1000\nCamden,2000",
        "city.yml": "aliases: [The Smoke]",
    }
    city = open_city(files, "london")
    assert len(city.areas) == len(bundled_city.areas) + 1
    assert city.aliases == (*bundled_city.aliases, "The Smoke")
    assert [place.name for place in city.gazetteer.lookup("the brixt")] == ["Brixton"]
    assert city.gazetteer["Newtown"].borough == "Lambeth (borough)"
    assert get_values_by_area(city, "crime_rate") == get_values_by_area(bundled_city, "crime_rate")
    # The bundled rents must not be attributed to the user's source and period.
    assert get_values_by_area(city, "rent_1") == {"Newtown": 1000, "Camden Town": 2000}


@pytest.mark.parametrize("backup_name", ["figures.csv.bak", "figures.csv~", "figures.old.csv", "figures/a copy.csv"])
def test_user_indicators_ignore_backup_file(open_city, backup_name):
    city = open_city({"figures.csv": "area,rent_1\nAshby,1200", backup_name: "area,rent_1\nAshby,700"})
    assert get_values_by_area(city, "rent_1") == {"Ashby": 1200}


def test_user_indicators_merge_files_and_reject_conflicts(open_city):
    files = {"figures/east.csv": "area,rent_1\nAshby,1200", "figures/west.csv": "area,rent_1\nCorley,900"}
    assert get_values_by_area(open_city(files), "rent_1") == {"Ashby": 1200, "Corley": 900}
    with pytest.raises(AmbiguousValueError):
        get_values_by_area(open_city({"figures/north.csv": "area,rent_1\nAshby,5"}), "rent_1")


def test_user_indicators_keep_bundled_values_of_other_areas(open_city, town):
    bundled_rent = City.open(replace(town, city="london")).indicator_values["Brixton"]["rent_1"]
    city = open_city({"measures.yml": LONDON_RENT_DEFINITION, "figures.csv": "area,rent_1\nPeckham,1000"}, "london")
    user_rent, other_rent = (city.indicator_values[area]["rent_1"] for area in ("Peckham", "Brixton"))
    assert (user_rent.value, user_rent.source) == (1000, "City Hall")
    assert (other_rent.value, other_rent.source) == (bundled_rent.value, bundled_rent.source)


def test_user_indicators_reject_partial_replacement_in_another_unit(open_city):
    definition = LONDON_RENT_DEFINITION.replace("a month", "a week")
    city = open_city({"measures.yml": definition, "figures.csv": "area,rent_1\nPeckham,250"}, "london")
    with pytest.raises(AmbiguousValueError):
        get_values_by_area(city, "rent_1")


def test_user_files_keep_values_as_written(open_city):
    city = open_city({"places.csv": "name,lat,lon,zone,everyday_word\nAshby,10,20,1.0,N"})
    assert (city.gazetteer["Ashby"].zone, city.gazetteer["Ashby"].is_common_word) == (1, False)
    assert city.indicators["share"].period == "2025.10"


def test_user_settings_ignore_null_and_replace_coordinates(open_city):
    city = open_city({"city.yml": "currency:\naliases: \nriver: {bridges: {Tower: [51.5, -0.07]}}"}, "london")
    _, bridges = city.river
    assert (city.currency, city.aliases[:2]) == ("£", ("Greater London", "LDN"))
    assert (51.5, -0.07) in bridges


@pytest.mark.parametrize(
    ("file_name", "text", "error_type", "line_number", "reported_value"),
    [
        ("figures.csv", "area,rent_1\nAshbee,1", InvalidValueError, 2, "'Ashbee'.*Ashby"),
        ("figures.csv", "area,rent_1\nAshby,1\nashby,2", InvalidValueError, 3, "Ashby"),
        ("figures.csv", "area,noise\nAshby,1", MissingColumnError, None, "noise"),
        ("figures.csv", "lat,lon,rent_1\n20,10,1", InvalidValueError, None, "1 km"),
        ("places.csv", "name,latitude,longitude\nAshby,10,", InvalidValueError, 2, "longitude"),
        ("places.csv", "name,lat,lon,borough\nAshby,10,20,Nowhere", InvalidValueError, None, "Nowhere"),
        ("places.csv", "name,lat,lon,zone\nAshby,10,20,2/3", InvalidValueError, 2, "2/3"),
        ("places.csv", "name,lat,lon\nAshby,10,20\nashby,11,20", InvalidValueError, 3, "ashby"),
        ("places.csv", "name,lat,lon,everyday_word\nAshby,10,20,maybe", InvalidValueError, 2, "maybe"),
        ("figures.csv", "area,rent_1,rent_1\nAshby,1,2", InvalidValueError, None, "rent_1"),
        ("figures.csv", "area,trees,rent1\nAshby,1,2", InvalidValueError, None, "rent1.*rent_1"),
        ("figures.csv", "area;share\nAshby;1,250", AmbiguousValueError, 2, "1,250"),
        ("city.yml", "name: [", MalformedFileError, None, "YAML"),
        ("series/rent_1.csv", "place,2025-09\nAshby,dear", InvalidValueError, 2, "'dear'"),
        ("series/rent_1.csv", "place,2025\nAshby,1", InvalidValueError, None, "column 2025"),
        ("series/rent_1.csv", "place,2025-09,Sep-25\nAshby,1,2", InvalidValueError, None, "2025-09"),
        ("series/rent_1.csv", "place,2025-09\nAtlantis,1", InvalidValueError, 2, "'Atlantis'"),
        ("series/noise.csv", "place,2025-09\nAshby,1", InvalidValueError, None, r"measures\.yml"),
    ],
)
def test_user_file_error_is_reported_on_open(open_city, town, file_name, text, error_type, line_number, reported_value):
    with pytest.raises(error_type, match=reported_value) as raised:
        open_city({file_name: text})
        KnowledgeBase.open(town)
    assert raised.value.line_number == line_number
    assert str(raised.value.file).endswith(file_name)


@pytest.mark.parametrize(
    "text",
    [
        "place,2025-08,2025-09\nAshby,1200.5,1300\nBelmont,,900",
        "Rents\n\nArea;Sep-25;Aug-25;Notes\nashby;€1.300;1.200,5;dear\n;;;\nBel Mont;900;n/a;",
        "place\t01/08/2025\t01/09/2025\nAshby\t1,200.5\t1,300\nBelmont\t\t900",
    ],
)
def test_user_series_accepts_spreadsheet_export(open_city, text):
    city = open_city({"series/rent_1.csv": text})
    assert city.get_series("Ashby", "rent_1").points == (("2025-08", 1200.5), ("2025-09", 1300))
    assert city.get_series("Belmont", "rent_1").points == (("2025-09", 900),)


def test_user_outlines_normalize_properties(open_city):
    text = "\ufeff" + format_outlines(NAME="BEL MONT", Shape_Area=3.5)
    [feature] = open_city({"outlines.json": text}).load_outlines()
    assert feature["properties"] == {"name": "Belmont", "kind": "area"}
    assert feature["geometry"] == {"type": "Polygon", "coordinates": POLYGON}


@pytest.mark.parametrize(
    ("text", "error_type", "reported_value"),
    [
        ("{", MalformedFileError, "JSON"),
        ("[]", MalformedFileError, "FeatureCollection"),
        (format_outlines(name="Atlantis"), InvalidValueError, "feature 1.*'Atlantis'"),
        (format_outlines(name="Ashby", kind="ward"), InvalidValueError, "'ward'"),
        (format_outlines([20, 10], "Point", name="Ashby"), InvalidValueError, "Polygon or MultiPolygon"),
        (format_outlines(POLYGON, "MultiPolygon", name="Ashby"), InvalidValueError, "Ashby.*MultiPolygon"),
        (format_outlines([[[529500, 184500], [529600, 184600]]], name="Ashby"), InvalidValueError, "WGS 84"),
    ],
)
def test_user_outlines_reject_invalid_geojson(open_city, text, error_type, reported_value):
    with pytest.raises(error_type, match=reported_value):
        open_city({"outlines.json": text}).load_outlines()
