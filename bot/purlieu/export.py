"""Serialise profiles and opinions as CSV, JSON or GeoJSON, for `purlieu export` and the API.

Rows are written one at a time, so memory use doesn't grow with the number of opinions.
"""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.store.export import OPINION_FIELDS, stream_opinion_rows
from purlieu_knowledge.values.documents import Aspect
from purlieu_knowledge.values.places import Place

_FORMULA_PREFIXES = ("=", "+", "-", "@")

JsonObject = dict[str, Any]


def write_profiles(
    knowledge_base: KnowledgeBase, areas: Sequence[str], aspects: Sequence[Aspect], file_format: str, file: TextIO
) -> None:
    """Write one record per area or borough: nested for JSON, and flat for CSV and GeoJSON.

    Args:
        knowledge_base: The source of the profiles.
        areas: The names of the places to include, or empty for all.
        aspects: The aspects to include, or empty for all.
        file_format: "csv", "json" or "geojson".
        file: The output, opened with `newline=""`.
    """
    city = knowledge_base.city
    places = [city.gazetteer[name] for name in sorted(set(areas or knowledge_base.profiles))]
    if file_format == "json":
        write_json((serialize_area_profile(knowledge_base, place, aspects) for place in places), file)
        return
    rows = [_build_profile_row(knowledge_base, place, aspects or list(knowledge_base.aspects)) for place in places]
    if file_format == "csv":
        write_csv(rows, list(rows[0]), file)
    else:
        write_geojson(rows, _load_outline_geometries(city), file)


def write_opinions(
    knowledge_base: KnowledgeBase, areas: Sequence[str], aspects: Sequence[Aspect], file_format: str, file: TextIO
) -> None:
    """Write one record per opinion. The parameters are those of `write_profiles`."""
    rows = stream_opinion_rows(knowledge_base.store, areas, aspects)
    if file_format == "csv":
        write_csv(rows, OPINION_FIELDS, file)
    elif file_format == "geojson":
        write_geojson(rows, _build_point_geometries(knowledge_base.city), file)
    else:
        write_json(rows, file)


def serialize_area_summary(knowledge_base: KnowledgeBase, place: Place) -> JsonObject:
    """Return the location of `place` and its verdict label for each aspect."""
    profile = knowledge_base.profiles[place.name]
    return {
        "name": place.name,
        "kind": place.kind,
        "borough": place.borough,
        "latitude": place.latitude,
        "longitude": place.longitude,
        "zone": place.zone,
        "regions": place.regions,
        "aliases": place.aliases,
        "voices": profile.author_count,
        "summary": {aspect: verdict.verdict for aspect, verdict in profile.verdicts.items()},
    }


def serialize_area_profile(knowledge_base: KnowledgeBase, place: Place, aspects: Sequence[Aspect] = ()) -> JsonObject:
    """Return the summary of `place` with its indicator values, terms, and verdicts on `aspects` (by default all)."""
    profile = knowledge_base.profiles[place.name]
    verdicts = [knowledge_base.get_verdict(place.name, aspect) for aspect in aspects or knowledge_base.aspects]
    return serialize_area_summary(knowledge_base, place) | {
        "verdicts": [verdict.to_dict() for verdict in verdicts],
        "figures": [indicator.to_dict() for indicator in profile.indicators.values()],
        "terms": profile.terms,
    }


def write_csv(rows: Iterable[JsonObject], columns: Sequence[str], file: TextIO) -> None:
    """Write a header and `rows`, escaping any cell that a spreadsheet would evaluate."""
    writer = csv.writer(file)
    writer.writerow(map(_escape_formula, columns))
    writer.writerows([_escape_formula(row.get(column)) for column in columns] for row in rows)


def write_json(rows: Iterable[JsonObject], file: TextIO) -> None:
    """Write `rows` as a JSON array with one element per line."""
    file.write("[")
    separator = "\n"
    for row in rows:
        file.write(separator + json.dumps(row, ensure_ascii=False))
        separator = ",\n"
    file.write("\n]\n")


def write_geojson(rows: Iterable[JsonObject], geometry_by_area: Mapping[str, JsonObject], file: TextIO) -> None:
    """Write a FeatureCollection in which each row is the properties of one feature."""
    features = ({"type": "Feature", "geometry": geometry_by_area.get(row["area"]), "properties": row} for row in rows)
    file.write('{"type": "FeatureCollection", "features": ')
    write_json(features, file)
    file.write("}\n")


def _escape_formula(cell: Any) -> Any:
    """Remove NUL characters, and prefix an apostrophe if a spreadsheet would parse `cell` as a formula."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\0", "")
    if text.lstrip().startswith(_FORMULA_PREFIXES) or text.startswith(("\t", "\r")):
        return f"'{text}"
    return text


def _build_profile_row(knowledge_base: KnowledgeBase, place: Place, aspects: Sequence[Aspect]) -> JsonObject:
    profile = knowledge_base.profiles[place.name]
    row: JsonObject = {
        "area": place.name,
        "kind": place.kind,
        "borough": place.borough,
        "latitude": place.latitude,
        "longitude": place.longitude,
        "voices": profile.author_count,
    }
    for aspect in aspects:
        verdict = knowledge_base.get_verdict(place.name, aspect)
        row[f"{aspect}_verdict"] = verdict.verdict
        row[f"{aspect}_basis"] = verdict.basis
        # An unknown verdict has a score of 0, which a map would display as average.
        row[f"{aspect}_score"] = None if verdict.verdict == "unknown" else round(verdict.score, 3)
        row[f"{aspect}_positive"] = verdict.positive_count
        row[f"{aspect}_negative"] = verdict.negative_count
    for indicator_id in knowledge_base.city.indicators:
        indicator = profile.indicators.get(indicator_id)
        row[indicator_id] = indicator.value if indicator else None
    return row


def _build_point_geometries(city: City) -> dict[str, JsonObject]:
    return {place.name: {"type": "Point", "coordinates": [place.longitude, place.latitude]} for place in city.gazetteer}


def _load_outline_geometries(city: City) -> dict[str, JsonObject]:
    """Return each place's outline, or its point if it has no outline."""
    geometry_by_area = _build_point_geometries(city)
    for feature in city.load_outlines():
        if feature["properties"]["kind"] != "water":
            geometry_by_area[feature["properties"]["name"]] = feature["geometry"]
    return geometry_by_area
