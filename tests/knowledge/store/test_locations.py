import pytest

from purlieu_knowledge.build.locations import list_stale_location_sources, load_location_source
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.sources.locations.uk_schools import parse_latest_inspection
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.tabular.errors import InvalidValueError, MissingColumnError
from purlieu_knowledge.workspace import Workspace


def load_tables(workspace, **contents):
    for table_name, content in contents.items():
        (workspace.user_cities_directory / workspace.city / f"{table_name}.csv").write_text(content)
    knowledge_base = KnowledgeBase.open(workspace)
    for source in list_stale_location_sources(knowledge_base.city, knowledge_base.store):
        load_location_source(knowledge_base.store, source)
    return knowledge_base


def test_find_postcode_ignores_case_and_spaces(workspace):
    locations = load_tables(workspace, postcodes="Postcode;Lat;Lon;Flood zone\nn4 2ab;10,028;20,0;3\n").locations
    location = locations.find_postcode(" N42aB")
    assert (location.name, location.latitude, location.area, location.district) == ("N4 2AB", 10.028, "Belmont", "N4")
    assert location.indicator_values == {"flood_zone": 3}
    assert locations.find_postcode("N4 2AD") is None


def test_find_nearest_places_sorts_by_distance(workspace):
    content = "name,category,lat,lon\nFar,Primary school,10.02,20\nNear,primary_school,10.001,20\nBar,pub,10,20\n"
    places = load_tables(workspace, named_places=content).locations.find_nearest_places(10, 20, "primary_school")
    assert [(place.name, place.metres) for place in places] == [("Near", 111), ("Far", 2224)]


def test_load_location_source_empties_table_after_file_is_deleted(workspace):
    knowledge_base = load_tables(workspace, postcodes="postcode,lat,lon\nN4 2AB,10,20\n")
    assert list_stale_location_sources(knowledge_base.city, knowledge_base.store) == []
    (workspace.user_cities_directory / workspace.city / "postcodes.csv").unlink()
    assert not load_tables(workspace).locations.has_postcodes()


@pytest.mark.parametrize(
    ("content", "error_type"),
    [("postcode,lat,lon\nN4 2AD,north,20\n", InvalidValueError), ("code,lat,lon\nN4 2AD,10,20\n", MissingColumnError)],
)
def test_load_location_source_keeps_rows_after_invalid_file(workspace, content, error_type):
    knowledge_base = load_tables(workspace, postcodes="postcode,lat,lon\nN4 2AB,10,20\n")
    with pytest.raises(error_type):
        load_tables(workspace, postcodes=content)
    assert knowledge_base.locations.find_postcode("N4 2AB")


def test_run_build_loads_bundled_location_tables(marlowick):
    location = marlowick.locations.find_postcode("MW5 1AB")
    assert location.area == "Brindlecote"
    assert len(marlowick.locations.find_sales(location.latitude, location.longitude, ["flat"], 1000)) == 20


@pytest.mark.parametrize(
    ("description", "expected_grade", "expected_year"),
    [
        (
            "Graded inspection (2 May 2019): Good overall | Ungraded inspection (1 May 2024): School remains Good",
            "Good",
            2024,
        ),
        (
            "Report card (13 Jan 2026): Achievement: Needs attention | Graded inspection (5 Oct 2021): Good overall",
            None,
            2026,
        ),
        ("Graded inspection (3 Dec 2024): Not judged overall, quality of education Outstanding", None, 2024),
    ],
)
def test_parse_latest_inspection_never_reports_older_grade(description, expected_grade, expected_year):
    inspection = parse_latest_inspection(description)
    assert inspection.grade == expected_grade
    assert inspection.summary.endswith(str(expected_year))


def test_list_stale_location_sources_omits_disabled_download(tmp_path):
    workspace = Workspace(tmp_path, "london")
    (workspace.user_cities_directory / "london").mkdir(parents=True)
    (workspace.user_cities_directory / "london" / "locations.yml").write_text("sales: {enabled: false}")
    sources = list_stale_location_sources(City.open(workspace), Store.open(workspace))
    assert [source.table.name for source in sources] == ["postcodes", "named_places"]
