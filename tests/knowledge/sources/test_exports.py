import json
from datetime import date

import openpyxl
import pytest

from purlieu_knowledge.sources.text_columns import is_complaint_column
from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError
from purlieu_knowledge.tabular.headers import Column, normalize_column_name
from purlieu_knowledge.values.documents import COMPLAINT_TITLE

QUALTRICS_ROWS = [
    "StartDate,Status,ResponseId,LocationLatitude,LocationLongitude,Q1,Q2",
    "Start Date,Response Type,Response ID,Location Latitude,Location Longitude,Why did you move?,What is it like?",
    ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("a", "b", "c", "d", "e", "QID1", "QID2_TEXT")),
    "2025-03-01 10:00:00,IP Address,R_1,10.03,20,To be near work,Very noisy",
    "2025-03-01 11:00:00,Survey Preview,R_2,10.03,20,To be near work,test",
]
SURVEY_MONKEY = """Respondent ID,Collector ID,Start Date,Which do you use?,,Like the buses?,Describe the area
,,,Park,Library,Response,Open-Ended Response
100,7,03/13/2025 10:00:00 AM,Park,,Very poor,Very noisy
"""
GOOGLE_FORMS = """Timestamp,Name,Where do you live?,How long here?,What do you like?,What would you change?
2025/03/10 3:15:22 pm GMT,Jo Bloggs,Corley,I have been here for ten years,The parks,The buses
"""
REVIEW = {"reviewId": "r1", "comment": "Very noisy", "createTime": "2025-03-10T10:00:00Z"}
FEATURE = {
    "type": "Feature",
    "geometry": {"type": "Point", "coordinates": [20, 10]},
    "properties": {"date": "2025-03-10", "review_text_published": "Very noisy"},
}


@pytest.fixture
def workbook_content(tmp_path):
    workbook = openpyxl.Workbook()
    rows_by_sheet = {
        "Raw": [[1, "Ashby", "Private"]],
        "2024": [[1, "Ashby", "First"], [2, None, "Second"], [3, "Ashby", "Withdrawn"]],
        "Corley": [[1, None, "Third"]],
    }
    for name, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(name)
        for row in (["id", "area", "comment"], *rows):
            sheet.append(row)
    workbook["Raw"].sheet_state = "hidden"
    workbook["2024"].merge_cells("B2:B3")
    workbook["2024"].row_dimensions[4].hidden = True
    workbook.save(tmp_path / "source.xlsx")
    return (tmp_path / "source.xlsx").read_bytes()


def test_workbook_yields_visible_rows_of_every_visible_sheet(parse_files, workbook_content):
    documents, context = parse_files({"a.xlsx": workbook_content})
    assert [(document.key, document.text, document.area) for document in documents] == [
        ("1", "First", "Ashby"),
        ("2", "Second", "Ashby"),
        ("Corley/1", "Third", "Corley"),
    ]
    assert context.skipped_counts.total() == 1
    assert any("Raw" in note for note in context.notes)


def test_workbook_yields_only_requested_sheet(parse_files, workbook_content):
    [document], _ = parse_files({"a.xlsx": workbook_content}, sheets=["Raw"])
    assert document.text == "Private"
    with pytest.raises(InvalidValueError):
        parse_files({"a.xlsx": workbook_content}, sheets=["2030"])


@pytest.mark.parametrize(
    ("rows", "text_columns"),
    [
        pytest.param(QUALTRICS_ROWS, [], id="detected"),
        pytest.param(QUALTRICS_ROWS, ["What is it like?"], id="by-question"),
        pytest.param(QUALTRICS_ROWS[:2] + QUALTRICS_ROWS[3:], ["Q2"], id="two-header-rows"),
    ],
)
def test_qualtrics_export_skips_headers_previews_and_estimated_position(parse_files, rows, text_columns):
    [document], _ = parse_files({"a.csv": "\n".join(rows)}, area="Ashby", text_columns=text_columns)
    assert (document.key, document.text, document.area) == ("R_1", "Very noisy", "Ashby")
    assert document.date == date(2025, 3, 1)


def test_survey_monkey_export_yields_open_ended_answers(parse_files):
    [document], _ = parse_files({"a.csv": SURVEY_MONKEY})
    assert (document.key, document.text, document.date) == ("100", "Very noisy", date(2025, 3, 13))


def test_google_forms_export_yields_each_open_answer(parse_files):
    documents, _ = parse_files({"a.csv": GOOGLE_FORMS})
    assert [(document.text, document.title, document.area) for document in documents] == [
        ("The parks", None, "Corley"),
        ("The buses", COMPLAINT_TITLE, "Corley"),
    ]
    assert documents[1].key == f"{documents[0].key}~a2"


def test_options_select_repeated_long_and_complaint_columns(parse_files):
    question = "Please tell us about it " * 6
    files = {"a.csv": f"Q,Q,{question},Notes\nOne,Two,Three,Four"}
    documents, _ = parse_files(files, text_columns=["Q"], complaint_columns=[question])
    assert {document.text: document.title for document in documents} == {
        "One": None,
        "Two": None,
        "Three": COMPLAINT_TITLE,
    }


def test_reply_column_is_reported_and_not_read(parse_files):
    [document], context = parse_files({"a.csv": "Complaint,Response\nVery noisy,We believe that it is quiet"})
    assert document.text == "Very noisy"
    assert any("Response" in note for note in context.notes)


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("What do you like least?", True),
        ("What don't you like about it?", True),
        ("What would you like to see improved?", True),
        ("Cons", True),
        ("What do you like most?", False),
        ("What do you like or dislike?", False),
        ("How has the area changed?", False),
    ],
)
def test_is_complaint_column_requires_criticism_alone(heading, expected):
    name = normalize_column_name(heading)
    assert is_complaint_column(Column(name, name, heading)) == expected


@pytest.mark.parametrize(
    ("content", "expected_area"),
    [
        pytest.param({"reviews": [REVIEW], "totalReviewCount": 1}, None, id="business-profile"),
        pytest.param({"type": "FeatureCollection", "features": [FEATURE]}, "Ashby", id="takeout"),
        pytest.param([{"location": {"lat": 10, "lng": 20}, "reviews": [REVIEW]}], "Ashby", id="places"),
        pytest.param(
            [{"text": "Very noisy", "publishedDate": "2025-03-10", "placeInfo": {"latitude": 10, "longitude": 20}}],
            "Ashby",
            id="scraper",
        ),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_review_export_yields_dated_document(parse_files, content, expected_area, indent):
    [document], _ = parse_files({"a.json": json.dumps(content, indent=indent)})
    assert (document.text, document.date, document.area) == ("Very noisy", date(2025, 3, 10), expected_area)


def test_json_with_two_record_lists_is_rejected(parse_files):
    with pytest.raises(AmbiguousValueError):
        parse_files({"a.json": json.dumps({"approved": [REVIEW], "rejected": [REVIEW]})})
