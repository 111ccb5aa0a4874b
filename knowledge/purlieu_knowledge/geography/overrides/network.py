"""Load a user's network.csv."""

from pathlib import Path

from purlieu_knowledge.geography.gazetteer import Gazetteer, NameKey, normalize_name
from purlieu_knowledge.tabular.errors import InvalidValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.numbers import parse_number_column
from purlieu_knowledge.tabular.table import Table

_REQUIRED_COLUMNS = ("line", "from", "to", "minutes", "wait")


def load_user_network(path: Path, gazetteer: Gazetteer) -> list[Row]:
    """Return the legs in `path`, with canonical stop names, line names and numbers.

    Raises:
        InputFileError: If a column or a value is missing or invalid, or no stop is in `gazetteer`.
    """
    table = Table(path, _REQUIRED_COLUMNS)
    for column in _REQUIRED_COLUMNS:
        if not table.has_any_column(column):
            raise table.build_missing_column_error(column, f"The required columns are {', '.join(_REQUIRED_COLUMNS)}.")
    ride_minutes = parse_number_column(table, "minutes", is_fractional=True)
    wait_minutes = parse_number_column(table, "wait", is_fractional=True)
    legs = []
    # Each line keeps its first spelling, since a second spelling would add a transfer.
    line_names: dict[NameKey, str] = {}
    for row, minutes, wait in zip(table, ride_minutes, wait_minutes, strict=True):
        if not (row.get("line") and row.get("from") and row.get("to") and minutes > 0 and wait >= 0):
            problem = "a row requires line, from and to, minutes above 0, and a wait of at least 0."
            raise InvalidValueError(path, problem, table.line_number)
        canonical_cells = {
            "line": line_names.setdefault(normalize_name(row["line"]), row["line"]),
            "from": _resolve_stop(row["from"], gazetteer),
            "to": _resolve_stop(row["to"], gazetteer),
            "minutes": str(minutes),
            "wait": str(wait),
        }
        legs.append(row | canonical_cells)
    if legs and not any(leg["from"] in gazetteer or leg["to"] in gazetteer for leg in legs):
        raise InvalidValueError(path, "no stop is in places.csv. Add a row there for each station.")
    return legs


def _resolve_stop(name: str, gazetteer: Gazetteer) -> str:
    """Return the matching place's name, preferring a station, or the normalised name of a stop outside the city."""
    places = gazetteer.lookup(name)
    if not places:
        return " ".join(normalize_name(name))
    return next((place for place in places if place.kind == "station"), places[0]).name
