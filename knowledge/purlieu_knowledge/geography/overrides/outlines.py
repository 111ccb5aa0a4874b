"""Load a user's outlines.json."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.tabular.errors import InvalidValueError, MalformedFileError
from purlieu_knowledge.tabular.files import read_all_bytes
from purlieu_knowledge.tabular.grids import format_cell
from purlieu_knowledge.values.places import Place, PlaceKind

_PLACE_KINDS: dict[str, PlaceKind] = {"area": "area", "borough": "borough"}
_FEATURE_KINDS = (*_PLACE_KINDS, "water")
_MAX_LONGITUDE_LATITUDE = (180, 90)


def load_user_outlines(path: Path, gazetteer: Gazetteer) -> list[dict[str, Any]]:
    """Return the GeoJSON features in `path`, each with only the properties `name` (canonical) and `kind`.

    Raises:
        MalformedFileError: If the file isn't a GeoJSON FeatureCollection.
        InvalidValueError: If a feature has an invalid name, kind or geometry.
    """
    try:
        collection = json.loads(read_all_bytes(path, suggested_format="simplified polygons"))
    except (ValueError, RecursionError) as error:
        raise MalformedFileError(path, f"invalid JSON: {error}.") from error
    if not (isinstance(collection, dict) and isinstance(collection.get("features"), list)):
        raise MalformedFileError(path, "there is no list of features. Save it as a GeoJSON FeatureCollection.")
    features = []
    for feature_number, feature in enumerate(collection["features"], 1):
        try:
            features.append(_normalize_feature(feature, gazetteer))
        except ValueError as error:
            raise InvalidValueError(path, f"feature {feature_number}: {error}.") from error
    return features


def _normalize_feature(feature: Any, gazetteer: Gazetteer) -> dict[str, Any]:
    match feature:
        case {
            "properties": dict(raw_properties),
            "geometry": {"type": "Polygon" | "MultiPolygon" as geometry_type, "coordinates": coordinates},
        }:
            properties = {key.lower(): format_cell(value).strip() for key, value in raw_properties.items()}
        case _:
            raise ValueError("expected properties, and a Polygon or MultiPolygon geometry")
    name = properties.get("name", "")
    kind = properties.get("kind", "").lower()
    if kind and kind not in _FEATURE_KINDS:
        raise ValueError(f"kind is {kind!r}, expected one of {', '.join(_FEATURE_KINDS)}")
    if kind != "water":
        place = _resolve_place(name, _PLACE_KINDS.get(kind), gazetteer)
        name, kind = place.name, place.kind
    _check_coordinates(coordinates, geometry_type, name)
    return {
        "type": "Feature",
        "properties": {"name": name, "kind": kind},
        "geometry": {"type": geometry_type, "coordinates": coordinates},
    }


def _resolve_place(name: str, kind: PlaceKind | None, gazetteer: Gazetteer) -> Place:
    resolution = gazetteer.resolve_area(name, kind=kind, include_contained=False)
    if resolution.is_ambiguous:
        raise ValueError(f"{name} is ambiguous. Write {' or '.join(place.name for place in resolution.candidates)}")
    if not resolution.area:
        raise ValueError(f"there is no {kind or 'area'} called {name!r}. Correct the name, or add it to places.csv")
    return resolution.area


def _check_coordinates(coordinates: Any, geometry_type: str, feature_name: str) -> None:
    """Raise ValueError unless `coordinates` has the nesting of `geometry_type` and is in degrees."""
    polygons = [coordinates] if geometry_type == "Polygon" else coordinates
    try:
        rings = [_parse_ring(ring) for polygon in polygons for ring in polygon]
    except (TypeError, ValueError, IndexError) as error:
        raise ValueError(f"the coordinates of {feature_name} aren't a valid {geometry_type}") from error
    if not rings or not all((abs(ring) <= _MAX_LONGITUDE_LATITUDE).all() for ring in rings):
        raise ValueError(f"the coordinates of {feature_name} must be in degrees. Export the map in WGS 84 (EPSG:4326)")


def _parse_ring(positions: Any) -> np.ndarray:
    """Return the longitudes and latitudes of a linear ring, with shape (position count, 2)."""
    ring = np.array(positions)
    if ring.ndim != 2 or ring.dtype.kind not in "if":
        raise TypeError("expected a list of numeric positions")
    return ring[:, [0, 1]]
