"""The polygons that the map draws, for outlines.json."""

from collections.abc import Sequence
from typing import Any

import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from purlieu_tools.city_data.areas import Area
from purlieu_tools.city_data.geometry import Boundaries, format_borough_name, project_from_grid

_SIMPLIFY_TOLERANCE_METRES = 45
_MIN_PART_SQUARE_METRES = 10_000
_RIVER_MARGIN_METRES = 500


def build_outlines(boundaries: Boundaries, areas: Sequence[Area]) -> dict[str, Any]:
    """Return a GeoJSON FeatureCollection of the areas, the boroughs and the river.

    Areas have no official boundaries, so each gets its Voronoi cell among the areas on the same river bank.
    """
    features = []
    land_by_bank = {"south": boundaries.city & boundaries.south_bank, "north": boundaries.city - boundaries.south_bank}
    for bank, land in land_by_bank.items():
        bank_areas = [area for area in areas if boundaries.get_river_bank(area.point) == bank]
        centers = shapely.MultiPoint([area.point for area in bank_areas])
        cells = shapely.voronoi_polygons(centers, extend_to=boundaries.city)
        simplified_land = land.simplify(_SIMPLIFY_TOLERANCE_METRES)
        for area in bank_areas:
            cell = next(cell for cell in cells.geoms if cell.contains(area.point))
            features.append(_build_feature(area.name, "area", cell & simplified_land))
    for name, polygon in boundaries.boroughs.items():
        simplified_polygon = polygon.simplify(_SIMPLIFY_TOLERANCE_METRES)
        features.append(_build_feature(format_borough_name(name), "borough", simplified_polygon))
    river = boundaries.river & boundaries.city.buffer(_RIVER_MARGIN_METRES)
    features.append(_build_feature("River Thames", "water", river.simplify(_SIMPLIFY_TOLERANCE_METRES / 3)))
    return {"type": "FeatureCollection", "features": features}


def _build_feature(name: str, kind: str, geometry: BaseGeometry) -> dict[str, Any]:
    """Convert a grid geometry to a GeoJSON feature, dropping parts smaller than `_MIN_PART_SQUARE_METRES`."""
    parts = [part for part in shapely.get_parts(geometry) if part.area >= _MIN_PART_SQUARE_METRES]
    oriented = shapely.orient_polygons(parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts))
    projected = shapely.transform(oriented, lambda coordinates: project_from_grid(coordinates).round(4))
    return {"type": "Feature", "properties": {"name": name, "kind": kind}, "geometry": mapping(projected)}
