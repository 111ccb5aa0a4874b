"""Readers for the pinned and curated input files, and writers for a city's CSV files."""

import csv
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from xopen import xopen

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace
from purlieu_tools.datasets import fetch_dataset

_CURATED_DIRECTORY = Path(__file__).with_name("curated")
_COORDINATE_DECIMALS = 4


@dataclass(frozen=True)
class GeoDatasets:
    """The pinned geographic datasets. Each `name` is a path below `geo/` in pins.yml."""

    workspace: Workspace

    def fetch_file(self, name: str) -> Path:
        return fetch_dataset(self.workspace, f"geo/{name}")

    def read_csv(self, name: str, **pandas_options: Any) -> pd.DataFrame:
        return pd.read_csv(self.fetch_file(name), encoding="utf-8-sig", **pandas_options)

    def read_parquet(self, name: str, **pandas_options: Any) -> pd.DataFrame:
        return pd.read_parquet(self.fetch_file(name), **pandas_options)

    def read_json(self, name: str) -> Any:
        with xopen(self.fetch_file(name), "rb") as file:
            return json.load(file)


def load_curated_data(name: str) -> dict[str, Any]:
    """Load `curated/<name>.yml`, which holds corrections and data that no pinned dataset provides."""
    return yaml.safe_load((_CURATED_DIRECTORY / f"{name}.yml").read_bytes())


def write_places(output_directory: Path, places: Iterable[Place]) -> None:
    """Write places.csv in `output_directory`."""
    rows = [_serialize_place(place) for place in places]
    with (output_directory / "places.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, fieldnames=list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _serialize_place(place: Place) -> dict[str, object]:
    return {
        "name": place.name,
        "kind": place.kind,
        "latitude": round(place.latitude, _COORDINATE_DECIMALS),
        "longitude": round(place.longitude, _COORDINATE_DECIMALS),
        "borough": place.borough,
        "area": place.area,
        "zone": place.zone,
        "regions": "|".join(place.regions),
        "aliases": "|".join(place.aliases),
        "popularity": place.popularity,
        "everyday_word": "yes" if place.is_common_word else "",
    }


def write_indicator_values(city: City, values: pd.DataFrame, scopes: pd.DataFrame) -> None:
    """Write figures.csv, with the column order and decimal places that measures.yml gives.

    Args:
        city: The city whose directory receives the file.
        values: A row for each place and a column for each indicator.
        scopes: The wider place that a cell of `values` applies to, and the estimate marker, where either applies. The
            text is appended in parentheses.
    """
    columns = {}
    for indicator_id in sorted(values, key=list(city.indicators).index):
        number_format = f"{{:.{city.indicators[indicator_id].decimals}f}}"
        cells = values[indicator_id].dropna().map(number_format.format)
        if indicator_id in scopes:
            cells += (" (" + scopes[indicator_id] + ")").reindex(cells.index).fillna("")
        columns[indicator_id] = cells
    table = pd.DataFrame(columns, index=values.index)
    table.to_csv(city.directory / "figures.csv", index_label="place", lineterminator="\n")


def write_series(city: City, tables_by_indicator: Mapping[str, pd.DataFrame]) -> None:
    """Write `series/<indicator>.csv` for each table, which has a row for each place and a column for each month."""
    series_directory = city.directory / "series"
    series_directory.mkdir(exist_ok=True)
    for indicator_id, table in tables_by_indicator.items():
        table.to_csv(
            series_directory / f"{indicator_id}.csv",
            index_label="place",
            float_format=f"%.{city.indicators[indicator_id].decimals}f",
            lineterminator="\n",
        )
