import csv
import gzip
import io
import json
import pickle
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from xopen import xopen

from purlieu_knowledge.tabular import files
from purlieu_knowledge.tabular.errors import InputFileError, MalformedFileError, SizeLimitError, UnsupportedFormatError
from purlieu_knowledge.tabular.table import Table

KNOWN_COLUMNS = ("id", "text", "comments")
ROWS = [{"id": "1", "text": "Cafés, and £5 lunches; fine"}, {"id": "2", "text": 'It’s "rough"\nat night'}]
allow_fixture_reuse = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def format_csv(delimiter=",", rows=ROWS, header=("id", "text")):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([header, *(row.values() for row in rows)])
    return buffer.getvalue()


def read_rows(path):
    return list(Table(path, KNOWN_COLUMNS))


@pytest.mark.parametrize(
    ("file_name", "text", "encoding"),
    [
        pytest.param("a.csv", format_csv(), "utf-8", id="comma"),
        pytest.param("a.CSV", format_csv(";"), "cp1252", id="semicolon"),
        pytest.param("a.txt", format_csv("\t"), "utf-16", id="tab"),
        pytest.param("a.csv", format_csv("|", header=(" ID ", "Text")), "utf-8-sig", id="pipe"),
        pytest.param("a.csv", f"Comments\n\nExported on Monday, by Jo\n{format_csv(';')};\n\n", "utf-8", id="title"),
        pytest.param("a.csv", format_csv(rows=ROWS[:1]) + format_csv(rows=ROWS[1:]), "utf-8", id="repeated-header"),
        pytest.param("a.jsonl", "\n\n".join(map(json.dumps, ROWS)), "utf-8-sig", id="json-lines"),
        pytest.param("RC_2020-01", "\n".join(map(json.dumps, ROWS)), "utf-8", id="no-suffix"),
        pytest.param("a.json", json.dumps(ROWS, indent=2), "utf-8", id="json-array"),
    ],
)
def test_table_detects_format_and_encoding(write_file, file_name, text, encoding):
    assert read_rows(write_file(file_name, text, encoding)) == ROWS


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_table_decompresses_stream(tmp_path, suffix):
    path = tmp_path / f"a.csv{suffix}"
    with xopen(path, "wb", threads=0) as file:
        file.write(format_csv().encode())
    assert read_rows(path) == ROWS


def test_table_reads_single_zip_member(tmp_path):
    path = tmp_path / "a.csv.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.csv", format_csv())
    assert read_rows(path) == ROWS


def test_table_selects_sheet_with_known_columns(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes", "on this export"])
    sheet = workbook.create_sheet()
    for cells in (["Survey"], [], ["ID", "Text"], [1.0, ROWS[0]["text"]], [], [2, ROWS[1]["text"]]):
        sheet.append(cells)
    workbook.save(tmp_path / "a.xlsx")
    assert read_rows(tmp_path / "a.xlsx") == ROWS


@pytest.mark.parametrize(
    ("last_line", "encoding"), [("£9 café", "cp1252"), ("£9 café", "utf-8"), ("啃凌砾懂", "utf-8")]
)
def test_table_detects_encoding_after_long_ascii_prefix(write_file, last_line, encoding):
    path = write_file("a.txt", "A plain line of text\n" * 9000 + last_line, encoding)
    assert read_rows(path)[-1] == {"text": last_line}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("It isn’t safe and the café costs £5.", "mac_roman"), ("A shop called Żabka sells Łomża.", "cp1250")],
)
def test_table_decodes_other_code_pages(write_file, text, encoding):
    assert read_rows(write_file("a.csv", f"id,text\n1,{text}", encoding)) == [{"id": "1", "text": text}]


def test_table_joins_hard_wrapped_lines_only(write_file):
    lines = ["I have lived in Ashby for years and I would never say that", "Ashby is safe.", "Corley is noisy"]
    assert read_rows(write_file("a.txt", "\n".join(lines))) == [{"text": " ".join(lines[:2])}, {"text": lines[2]}]
    lines = ["Ashby has the best parks that I have seen in the whole city", "Corley is noisy"]
    assert read_rows(write_file("b.txt", "\n".join(lines))) == [{"text": line} for line in lines]


def test_table_detects_tab_separated_text_with_one_known_column(write_file):
    assert read_rows(write_file("a.txt", "Email\tText\njo@a.example\tNice")) == [
        {"email": "jo@a.example", "text": "Nice"}
    ]


def test_table_keeps_delimiters_in_single_column(write_file):
    assert read_rows(write_file("a.csv", "text\nRent is 1,200; steep\n")) == [{"text": "Rent is 1,200; steep"}]


def test_table_keeps_leading_quotation_mark_in_unquoted_tsv(write_file):
    [row] = read_rows(write_file("a.tsv", 'id\ttext\n1\t"Lively" they say\n'))
    assert row["text"] == '"Lively" they say'


def test_table_flattens_nested_json_and_geojson_point(write_file):
    post = {"text": "x", "user": {"screenName": "jo"}, "coordinates": {"type": "Point", "coordinates": [20.5, 10.5]}}
    [row] = read_rows(write_file("a.jsonl", json.dumps(post)))
    assert row == {"text": "x", "user_screen_name": "jo", "latitude": "10.5", "longitude": "20.5"}


@pytest.mark.parametrize(
    ("file_name", "content", "error_type", "line_number"),
    [
        pytest.param("a.csv", 'id,text\n1,fine\n2,"never closed\n3,lost\n', MalformedFileError, 3, id="open-quote"),
        pytest.param("a.csv", "id,text\n1,cheap, but rough\n", MalformedFileError, 2, id="extra-cell"),
        pytest.param("a.jsonl", '{"text": "fine"}\n{"text": \n', MalformedFileError, 2, id="invalid-json"),
        pytest.param("a.jsonl", '{"text": ' + "[" * 100_000, MalformedFileError, 1, id="deep-json"),
        pytest.param("a.csv.gz", gzip.compress(format_csv().encode())[:-12], MalformedFileError, None, id="truncated"),
        pytest.param("a.xlsx", "id,text", MalformedFileError, None, id="not-a-workbook"),
        pytest.param("a.xls", "", UnsupportedFormatError, None, id="unsupported"),
        pytest.param("a.txt", "x" * 1_000_001, SizeLimitError, 1, id="long-row"),
    ],
)
def test_table_reports_file_and_line_of_error(write_file, file_name, content, error_type, line_number):
    with pytest.raises(error_type) as raised:
        read_rows(write_file(file_name, content))
    assert raised.value.line_number == line_number
    assert file_name in str(raised.value)


def test_table_reports_missing_file(tmp_path):
    with pytest.raises(InputFileError) as raised:
        read_rows(tmp_path / "absent.csv")
    assert raised.value.file == tmp_path / "absent.csv"
    assert isinstance(raised.value.__cause__, FileNotFoundError)


def test_table_limits_uncompressed_size(write_file, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**17)
    with pytest.raises(SizeLimitError):
        read_rows(write_file("a.txt.gz", gzip.compress(b"line\n" * 2**16)))


def test_input_file_error_keeps_location_after_pickling():
    error = pickle.loads(pickle.dumps(MalformedFileError("a.csv", "invalid.", 3)))
    assert str(error) == "a.csv, line 3: invalid."


@allow_fixture_reuse
@given(st.lists(st.text('ab ,;\t|"\né', min_size=1).map("x{}x".format), min_size=1), st.sampled_from(",;\t|"))
def test_table_round_trips_csv_writer_output(write_file, texts, delimiter):
    rows = [{"id": str(index), "text": text} for index, text in enumerate(texts)]
    assert read_rows(write_file("a.csv", format_csv(delimiter, rows))) == rows


@allow_fixture_reuse
@given(st.binary(), st.sampled_from(["a.csv", "a.txt", "a.jsonl", "a.xlsx", "a.csv.gz", "a.zip"]))
def test_table_returns_text_or_input_error_for_any_bytes(write_file, content, file_name):
    try:
        rows = read_rows(write_file(file_name, content))
    except InputFileError as error:
        assert file_name in str(error)
    else:
        assert all(isinstance(cell, str) for row in rows for cell in row.values())
