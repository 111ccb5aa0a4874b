"""The `export` command, which writes profiles or opinions to a file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TextIO

import typer

from purlieu.cli.options import CityOption
from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.workspace import Workspace

app = typer.Typer()


class ExportTable(StrEnum):
    PROFILES = "profiles"
    OPINIONS = "opinions"


class ExportFormat(StrEnum):
    CSV = "csv"
    JSON = "json"
    GEOJSON = "geojson"


@app.command("export")
def export_table(
    table: Annotated[ExportTable, typer.Argument(case_sensitive=False, help="Table to export.")] = ExportTable.PROFILES,
    file_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="File format. Defaults to the suffix of --output, or csv."),
    ] = None,
    output_path: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="Output file. Defaults to standard output.")
    ] = None,
    area_names: Annotated[
        list[str] | None, typer.Option("--area", help="Area, or borough with its areas, to include. Repeatable.")
    ] = None,
    aspect_names: Annotated[list[str] | None, typer.Option("--aspect", help="Aspect to include. Repeatable.")] = None,
    city: CityOption = None,
) -> None:
    """Export profiles or opinions as CSV, JSON or GeoJSON."""
    from purlieu.export import write_opinions, write_profiles
    from purlieu.server.parameters import resolve_area, resolve_aspect
    from purlieu_knowledge.knowledge_base import KnowledgeBase

    file_format = file_format or _infer_format(output_path)
    knowledge_base = KnowledgeBase.open(Workspace.from_environment(city))
    areas: list[str] = []
    for name in area_names or ():
        areas.extend(knowledge_base.expand_place(resolve_area(knowledge_base, name).name))
    aspects = [resolve_aspect(knowledge_base, name) for name in aspect_names or ()]

    write_table = write_profiles if table is ExportTable.PROFILES else write_opinions
    with _open_output(output_path) as file:
        write_table(knowledge_base, areas, aspects, file_format, file)


def _infer_format(output_path: Path | None) -> ExportFormat:
    """Return the format for the suffix of `output_path`, or CSV if there is no suffix."""
    suffix = output_path.suffix.removeprefix(".").lower() if output_path else ""
    try:
        return ExportFormat(suffix or "csv")
    except ValueError:
        raise PurlieuError(
            f"--output has the unsupported suffix .{suffix}: use .csv, .json or .geojson, or pass --format."
        ) from None


@contextmanager
def _open_output(path: Path | None) -> Iterator[TextIO]:
    """Open `path`, or standard output if it is None. A regular file is replaced atomically, on success only."""
    if path is None or (path.exists() and not path.is_file()):
        with open(path or sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=path is not None) as file:
            yield file
        return

    temporary_path = path.resolve().with_name(f".{path.name}.partial")
    try:
        with temporary_path.open("w", encoding="utf-8", newline="") as file:
            yield file
        temporary_path.replace(path.resolve())
    except OSError as error:
        raise PurlieuError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        temporary_path.unlink(missing_ok=True)
