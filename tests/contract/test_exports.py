"""Both tables of `purlieu export`, in each format."""

import csv
import json

import pytest

from .shapes import assert_shape
from .support import export_json, load_snapshot, run_purlieu


@pytest.mark.parametrize("table", ["profiles", "opinions"])
def test_csv_export_has_recorded_columns(contract_environment, table):
    rows = list(csv.DictReader(run_purlieu(contract_environment, "export", table).stdout.splitlines()))
    assert rows[0].keys() >= set(load_snapshot("csv_headers")[table])
    assert "Quillgate" in {row["area"] for row in rows}


def test_profiles_json_export_has_recorded_shape(contract_environment):
    assert assert_shape(export_json(contract_environment, "profiles"), "[Profile]") >= {"Verdict", "Figure"}


def test_opinions_json_export_applies_filters(contract_environment):
    rows = export_json(contract_environment, "opinions", "--area", "Sallowdock", "--aspect", "safety")
    assert_shape(rows, "[OpinionRow]")
    assert {(row["area"], row["aspect"]) for row in rows} == {("Sallowdock", "safety")}


@pytest.mark.parametrize(
    ("table", "row_shape", "geometry_type"),
    [("profiles", "ProfileRow", "Polygon"), ("opinions", "OpinionRow", "Point")],
)
def test_geojson_export_has_recorded_shape(contract_environment, tmp_path, table, row_shape, geometry_type):
    output_path = tmp_path / "export.geojson"
    run_purlieu(contract_environment, "export", table, "-o", output_path)
    collection = json.loads(output_path.read_bytes())
    assert_shape(collection, "FeatureCollection")
    assert_shape([feature["properties"] for feature in collection["features"]], f"[{row_shape}]")
    assert geometry_type in {feature["geometry"]["type"] for feature in collection["features"]}
