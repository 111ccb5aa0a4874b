import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from purlieu_models.sentiment.labels import Passage
from purlieu_tools.annotation.brat import AnnotationSet, BratFormatError, read_brat_directory, write_brat_directory
from purlieu_tools.annotation.commands import OutputDirectoryError, app
from purlieu_tools.training.examples import Example, parse_labels, parse_masked_text

PASSAGE = Passage("Ashby is dear but it beats Orrin, which is rough.", (((0, 5), (18, 20)), ((27, 32),)))
EXAMPLE = Example(PASSAGE, parse_labels("1pr- 2sa-"))
OPINION_LINES = "A1\tprice T2 negative\nA2\tsafety T3 negative\n"


def write_annotations(directory, *annotations, passage=PASSAGE):
    """Export one copy of `passage` for each of `annotations`, and append those lines to its .ann file."""
    write_brat_directory(directory, [passage] * len(annotations))
    for path, lines in zip(sorted(directory.glob("*.ann")), annotations, strict=True):
        path.write_bytes(path.read_bytes() + lines.encode())


def test_write_brat_directory_writes_one_fragment_per_mention(tmp_path):
    write_brat_directory(tmp_path, [PASSAGE])
    assert (tmp_path / "00001.txt").read_text() == f"HERE | {PASSAGE.text}\n"
    expected_lines = ["T1\tHere 0 4\tHERE", "T2\tPlace 7 12;25 27\tAshby it", "T3\tPlace 34 39\tOrrin"]
    assert (tmp_path / "00001.ann").read_text().splitlines() == expected_lines


def test_read_brat_directory_distinguishes_unlabelled_from_no_opinion(tmp_path):
    write_annotations(
        tmp_path, OPINION_LINES, "", "A1\tno-opinion T1\n", OPINION_LINES + "A3\tuncertain T1\n", "A1\tirrelevant T2\n"
    )
    expected = AnnotationSet([EXAMPLE, Example(PASSAGE)], excluded_count=2, unlabelled_count=1)
    assert read_brat_directory(tmp_path) == expected


def test_read_brat_directory_accepts_bom_crlf_notes_and_any_case(tmp_path):
    write_annotations(tmp_path, "\n#1\tAnnotatorNotes T2\thm\na1  Price t2 NEGATIVE \n\nA2 safety T3 negative")
    for path in tmp_path.glob("00001.*"):
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_brat_directory(tmp_path).examples == [EXAMPLE]


def test_read_brat_directory_accepts_place_added_by_annotator(tmp_path):
    write_annotations(tmp_path, "T9\tPlace 7 12\tAshby\nA1\tprice T9 negative\n", passage=Passage("Ashby is dear"))
    expected = Example(Passage("Ashby is dear", (((0, 5),),)), parse_labels("1pr-"))
    assert read_brat_directory(tmp_path).examples == [expected]


@pytest.mark.parametrize(
    ("lines", "line_number"),
    [
        pytest.param("A1\tparking T2 negative", 4, id="unknown aspect"),
        pytest.param("A1\tprice T2", 4, id="missing polarity"),
        pytest.param("A1\tprice T7 negative", 4, id="unknown entity"),
        pytest.param("T4\tPlace 8 13\tAshby", 4, id="wrong offsets"),
        pytest.param("T4\tPlace 7 15\tAshby is", None, id="overlapping places"),
        pytest.param("A1\tprice T2 negative\nA2\tprice T2 positive", None, id="conflicting polarities"),
    ],
)
def test_read_brat_directory_reports_location_of_invalid_annotation(tmp_path, lines, line_number):
    write_annotations(tmp_path, lines)
    with pytest.raises(BratFormatError) as raised:
        read_brat_directory(tmp_path)
    assert (raised.value.path, raised.value.line_number) == (tmp_path / "00001.ann", line_number)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), max_size=8), min_size=2, max_size=5))
def test_brat_round_trip_preserves_spans_in_any_text(tmp_path_factory, segments):
    directory = tmp_path_factory.mktemp("brat")
    passage = parse_masked_text("LOCATION1".join(segments))
    write_annotations(directory, "A1\tquiet T2 positive", passage=passage)
    [example] = read_brat_directory(directory).examples
    assert example.passage.places == passage.places
    assert example.passage.text.split() == passage.text.split()


def test_brat_import_prints_each_opinion_with_its_place(tmp_path):
    write_annotations(tmp_path, OPINION_LINES + "A3\tquiet T1 positive")
    result = CliRunner().invoke(app, ["brat-import", str(tmp_path)])
    assert json.loads(result.stdout.splitlines()[-1])["opinions"] == [
        {"place": None, "aspect": "quiet", "polarity": "positive"},
        {"place": "Ashby", "aspect": "price", "polarity": "negative"},
        {"place": "Orrin", "aspect": "safety", "polarity": "negative"},
    ]


def test_brat_export_rejects_non_empty_directory(tmp_path):
    write_annotations(tmp_path, OPINION_LINES)
    result = CliRunner().invoke(app, ["brat-export", str(tmp_path)])
    assert isinstance(result.exception, OutputDirectoryError)
    assert read_brat_directory(tmp_path).examples == [EXAMPLE]
