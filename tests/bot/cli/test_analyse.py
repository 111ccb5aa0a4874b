import json

import pytest
from typer.testing import CliRunner

from purlieu.cli import app
from purlieu_knowledge.errors import PurlieuError

LINES = ["Penge is very safe – honestly.", "", '{"text": "The area is very safe.", "area": "Bow"}', "{sigh} oh well"]


def run_analyse(*arguments, stdin=None):
    result = CliRunner().invoke(app, ["analyse", *arguments], input=stdin, catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_analyse_prints_one_line_per_input_line():
    analyses = run_analyse(stdin="\n".join(LINES))
    assert [analysis["text"] for analysis in analyses] == [LINES[0], "", "The area is very safe.", LINES[3]]
    places = [[opinion["place"] for opinion in analysis["opinions"]] for analysis in analyses]
    assert places == [["Penge"], [], ["Bow"], []]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_analyse_decodes_windows_encodings_and_line_endings(tmp_path, encoding):
    path = tmp_path / "texts.txt"
    path.write_bytes("\r\n".join(LINES).encode(encoding))
    assert run_analyse(str(path)) == run_analyse(stdin="\n".join(LINES))


@pytest.mark.parametrize(
    ("line", "expected_detail"),
    [
        ('{"text": "truncated', "invalid JSON"),
        ('{"body": "Nice."}', '"text" must'),
        ('{"text": "Nice.", "area": "Atlantis"}', "Atlantis"),
    ],
)
def test_analyse_error_includes_line_number(line, expected_detail):
    with pytest.raises(PurlieuError, match=f"Line 2: .*{expected_detail}"):
        run_analyse(stdin=f"Fine.\n{line}\n")
