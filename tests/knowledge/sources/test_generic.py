from datetime import date

import pytest

from purlieu_knowledge.tabular.errors import AmbiguousValueError, MissingColumnError
from purlieu_knowledge.values.documents import Document


def test_parse_generic_table_maps_columns_to_fields(parse_files):
    header = "Post ID;User;Posted;Neighbourhood;Voice;Comment;Link"
    documents, _ = parse_files({"a.csv": f"{header}\n7;jo;25/3/24;bel mont;Tourist;Nice;https://a.example/7"})
    assert documents == [Document("7", "Nice", "visitor", "jo", date(2024, 3, 25), "https://a.example/7", "Belmont")]


def test_parse_generic_table_requires_option_for_unknown_text_column(parse_files):
    files = {"a.csv": "id,body_html,created\n1,Nice,2024-01-01"}
    with pytest.raises(MissingColumnError, match=r"id.*body_html.*created.*--text-column"):
        parse_files(files)
    [document], _ = parse_files(files, columns={"text": "Body HTML"})
    assert document.text == "Nice"


def test_parse_generic_table_requires_option_for_ambiguous_dates(parse_files):
    files = {"a.csv": "date,text\n03/04/2024,Nice"}
    with pytest.raises(AmbiguousValueError):
        parse_files(files)
    [document], _ = parse_files(files, day_first=False)
    assert document.date == date(2024, 3, 4)


def test_parse_generic_table_resolves_geotag_within_1_km(parse_files):
    documents, context = parse_files({"a.csv": "lat,lon,text\n10.008,20,a\n10.015,20,b\n11,20,c\n0,0,d"})
    assert [(document.text, document.area) for document in documents] == [("a", "Ashby"), ("b", None), ("d", None)]
    assert context.skipped_counts == {"geotagged outside Tinytown": 1}


@pytest.mark.parametrize(("label", "expected_area"), [("Quay station", "Corley"), ("n4 2ab", "Ashby"), ("Paris", None)])
def test_parse_generic_table_resolves_station_and_postcode(parse_files, label, expected_area):
    [document], _ = parse_files({"a.csv": f"area,text\n{label},Nice"})
    assert document.area == expected_area


def test_parse_generic_table_skips_high_frequency_author(parse_files):
    times_by_author = {"bot": ["10:00", "10:05", "10:10", "23:00"], "jo": ["08:00", "08:30", "12:00", "19:00"]}
    rows = [
        f"{author},2024-01-01 {time},10,20,Post at {time}"
        for author, times in times_by_author.items()
        for time in times
    ]
    documents, context = parse_files(
        {"a.csv": "\n".join(["user,time,lat,lon,text", *rows])}, skip_frequent_authors=True
    )
    assert [document.author for document in documents] == ["jo"] * 4
    assert context.skipped_counts.total() == 4


@pytest.mark.parametrize("url", ["https://social.example/@Jo/1", "https://jo/1", "javascript:alert(1)"])
def test_parse_generic_table_drops_identifying_or_non_http_url(parse_files, url):
    [document], _ = parse_files({"a.csv": f"user,url,text\njo,{url},Nice"})
    assert document.url is None


@pytest.mark.parametrize(
    ("label", "coordinates", "expected_area"),
    [
        ("N42AB", ",", "Ashby"),
        ("N4 2AB", "10.03,20", "Belmont"),
        ("Ashby", "10.03,20", "Ashby"),
        ("Ashby, Tinytown", ",", "Ashby"),
        ("Ashby, North Yorkshire", ",", None),
    ],
)
def test_parse_generic_table_ranks_name_then_coordinates_then_postcode(parse_files, label, coordinates, expected_area):
    [document], _ = parse_files({"a.csv": f'location,lat,lon,text\n"{label}",{coordinates},Nice'})
    assert document.area == expected_area


def test_parse_generic_table_keeps_frequent_author_by_default(parse_files):
    rows = [f"jo,2024-01-01 10:0{minute},10,20,Interview {minute}" for minute in range(5)]
    documents, _ = parse_files({"a.csv": "\n".join(["user,time,lat,lon,text", *rows])})
    assert len(documents) == 5


@pytest.mark.parametrize(
    ("label", "expected_role"),
    [
        ("Hotel guest", "visitor"),
        ("Visitors", "visitor"),
        ("Letting agent", "host"),
        ("Council tenant", "resident"),
        ("Non-resident", "unknown"),
        ("Councillor", "unknown"),
        ("", "unknown"),
    ],
)
def test_parse_generic_table_parses_author_role(parse_files, label, expected_role):
    [document], _ = parse_files({"a.csv": f"voice,text\n{label},Nice"})
    assert document.author_role == expected_role


def test_parse_generic_table_ignores_count_column_and_rejects_two_text_columns(parse_files):
    [document], _ = parse_files({"a.csv": "post,comments\nNice,12"})
    assert document.text == "Nice"
    with pytest.raises(AmbiguousValueError):
        parse_files({"a.csv": "post,comments\nNice,I disagree"})
