"""Read a city's files in their canonical format, which bundled cities use and `overrides` converts to."""

import csv
import json
from pathlib import Path
from typing import Any, cast

from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.values.indicators import Quartiles
from purlieu_knowledge.values.journeys import Platform, StepFreeAccess
from purlieu_knowledge.values.places import Place

SeriesPoints = tuple[tuple[str, float], ...]
"""Pairs of a month ("2025-09") and a value, in chronological order."""


def read_rows(path: Path | None) -> list[Row]:
    """Return the rows of a canonical CSV file, or [] if `path` is None.

    `Table` would read it too, but its format detection makes loading London's files about four times slower.
    """
    if not path:
        return []
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_series(path: Path) -> dict[str, SeriesPoints]:
    """Return the points in a file of series/, by place name."""
    points_by_place = {}
    for row in read_rows(path):
        place_name = row.pop("place")
        points_by_place[place_name] = tuple((month, float(cell)) for month, cell in row.items() if cell)
    return points_by_place


def read_quartiles(path: Path | None) -> dict[tuple[str, str], Quartiles]:
    """Return the rows of quartiles.csv, by place name and indicator id."""
    return {
        (row["place"], row["measure"]): Quartiles(
            lower=float(row["lower_quartile"]),
            median=float(row["median"]),
            upper=float(row["upper_quartile"]),
            sample_size=int(row["sample_size"]),
        )
        for row in read_rows(path)
    }


def read_outlines(path: Path | None) -> list[dict[str, Any]]:
    """Return the GeoJSON features of outlines.json, or [] if `path` is None."""
    return json.loads(path.read_bytes())["features"] if path else []


def read_platforms(path: Path | None) -> dict[tuple[str, str], Platform]:
    """Return the rows of platforms.csv by station and line, or {} if `path` is None."""
    platforms = (
        Platform(row["station"], row["line"], cast("StepFreeAccess", row["step_free"]), row["night_tube"] == "yes")
        for row in read_rows(path)
    )
    return {(platform.station, platform.line): platform for platform in platforms}


def read_home_points(path: Path | None) -> dict[str, list[tuple[float, float]]]:
    """Return the latitudes and longitudes in homes.csv by place name, or {} if `path` is None."""
    points_by_place: dict[str, list[tuple[float, float]]] = {}
    for row in read_rows(path):
        points_by_place.setdefault(row["place"], []).append((float(row["latitude"]), float(row["longitude"])))
    return points_by_place


def parse_place(row: dict[str, Any]) -> Place:
    """Convert a row of places.csv. Only `name`, `latitude` and `longitude` are required."""
    return Place(
        name=row["name"],
        kind=row.get("kind") or "area",
        latitude=float(row["latitude"]),
        longitude=float(row["longitude"]),
        borough=row.get("borough") or None,
        area=row.get("area") or None,
        zone=int(row["zone"]) if row.get("zone") else None,
        regions=tuple(filter(None, row.get("regions", "").split("|"))),
        aliases=tuple(filter(None, row.get("aliases", "").split("|"))),
        popularity=float(row.get("popularity") or 0),
        is_common_word=bool(row.get("everyday_word")),
    )
