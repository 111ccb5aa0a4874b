"""The `analyse` command, which extracts opinions from text without storing it."""

import io
import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from purlieu.cli.options import CityOption
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace

# Matches the start of a JSON object, even a malformed one, but not prose such as "{sigh} oh well".
_JSON_OBJECT_START = re.compile(r"""\s*\{\s*(?:["'}]|\w+\s*:|$)""")
_BINARY_TABLE_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".parquet")
_FORMAT_HINT = 'Expected {"text": "...", "area": "..."} on one line.'

app = typer.Typer()


@app.command("analyse")
def analyse_lines(
    file: Annotated[
        Path | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            allow_dash=True,
            show_default="standard input",
            help="Input file, with one text or one JSON object of `text` and `area` per line.",
        ),
    ] = None,
    masked: Annotated[
        bool, typer.Option("--masked", help="Treat LOCATION1, LOCATION2 and so on as the place names.")
    ] = False,
    scores: Annotated[bool, typer.Option("--scores", help="Include the model's probabilities for each place.")] = False,
    city: CityOption = None,
) -> None:
    """Extract the opinions from each input line, and print one line of JSON for each."""
    from purlieu_knowledge.extraction.analysis import analyse_text
    from purlieu_knowledge.extraction.pipeline import OpinionExtractor
    from purlieu_knowledge.geography.city import City

    extractor = OpinionExtractor(City.open(Workspace.from_environment(city)))
    for line_number, line in enumerate(_read_input_lines(file), start=1):
        try:
            text, area = _parse_line(line.rstrip("\r\n"))
            analysis = analyse_text(extractor, text, area, masked=masked, scores=scores)
        except PurlieuError as error:
            raise PurlieuError(f"Line {line_number}: {error}") from None
        print(json.dumps(analysis), flush=True)


def _read_input_lines(path: Path | None) -> Iterable[str]:
    """Read `path`, or standard input if it is None or "-". A pipe can't be read twice, so it is assumed to be UTF-8."""
    from purlieu_knowledge.tabular.files import detect_encoding, read_lines
    from purlieu_knowledge.tabular.table import translate_errors

    if path and path.suffix.lower() in _BINARY_TABLE_SUFFIXES:
        raise PurlieuError(f"{path.name} is a table, and `analyse` reads one text per line. Use `purlieu ingest`.")
    if path and path.is_file():
        with translate_errors(path):
            yield from read_lines(path, detect_encoding(path))
    else:
        stream = path.open("rb") if path and path != Path("-") else sys.stdin.buffer
        yield from io.TextIOWrapper(stream, "utf-8-sig", errors="replace")


def _parse_line(line: str) -> tuple[str, str | None]:
    """Return the text and the area from a line of plain text or JSON."""
    if not _JSON_OBJECT_START.match(line):
        return line, None
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = error.msg if isinstance(error, json.JSONDecodeError) else "too large"
        raise PurlieuError(f"invalid JSON ({reason}). {_FORMAT_HINT}") from None

    fields = {name.strip().lower(): value for name, value in record.items()}
    text = fields.get("text")
    area = fields.get("area")
    if not isinstance(text, str) or not isinstance(area, str | None):
        raise PurlieuError(f'"text" must be a string, and "area" a string or null. {_FORMAT_HINT}')
    return text, area
