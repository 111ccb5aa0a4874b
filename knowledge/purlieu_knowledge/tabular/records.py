"""Read formats whose records carry their own field names: JSON, Parquet and R data frames."""

import io
import json
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from purlieu_knowledge.tabular.errors import AmbiguousValueError, MalformedFileError
from purlieu_knowledge.tabular.files import MAX_ROW_CHARS, open_binary, read_all_bytes, read_lines
from purlieu_knowledge.tabular.grids import Row, format_cell
from purlieu_knowledge.tabular.headers import normalize_column_name
from purlieu_knowledge.text import remove_invalid_characters

MAX_NESTING_DEPTH = 3

_PARQUET_BATCH_SIZE = 1000
_REVIEW_LIST_KEYS = ("reviews", "reviews_data")
_RECORD_LIST_KEYS = (*_REVIEW_LIST_KEYS, "features", "data", "items", "results", "responses", "posts", "comments")


def read_json_lines(path: Path, encoding: str) -> Iterator[tuple[int, Row]]:
    """Yield the line number and flattened object of each non-empty line.

    Raises:
        MalformedFileError: If a line isn't a JSON object.
    """
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError, RecursionError:
            record = None
        if not isinstance(record, dict):
            raise MalformedFileError(path.name, "expected a JSON object. JSON Lines has one on each line.", line_number)
        for row in _expand_record(record):
            yield line_number, row


def is_json_lines(path: Path, encoding: str) -> bool:
    """Return whether the first line is a complete JSON object, and more content follows it."""
    with open_binary(path) as file, io.TextIOWrapper(file, encoding) as text_file:
        first_line, _, remainder = text_file.read(2 * MAX_ROW_CHARS).strip().partition("\n")
    try:
        return bool(remainder) and isinstance(json.loads(first_line), dict)
    except ValueError, RecursionError:
        return False


def load_json_records(path: Path, encoding: str) -> tuple[str, list[Any]]:
    """Return the key path and the items of a JSON document's list of records. The path of a top-level array is "".

    Raises:
        MalformedFileError: If the file isn't valid JSON.
        AmbiguousValueError: If several lists could be the records.
    """
    try:
        content = json.loads(read_all_bytes(path, suggested_format="JSON Lines").decode(encoding))
    except json.JSONDecodeError as error:
        raise MalformedFileError(path.name, f"invalid JSON: {error.msg}.", error.lineno) from error
    if isinstance(content, list):
        return "", content
    lists = dict(_find_record_lists(content))
    key_paths = [key_path for key_path in lists if key_path.rpartition(".")[2] in _RECORD_LIST_KEYS] or list(lists)
    if len(key_paths) > 1:
        problem = f"the records could be under {' or '.join(key_paths)}. Save one of them as a JSON array."
        raise AmbiguousValueError(path.name, problem)
    if key_paths and key_paths[0] not in _REVIEW_LIST_KEYS:
        return key_paths[0], lists[key_paths[0]]
    # `_expand_record` reads a top-level list of reviews together with the fields of their place.
    return "".join(key_paths), [content]


def read_json_records(items: list[Any]) -> Iterator[tuple[int, Row]]:
    """Yield the flattened `items`, numbered from 1. An item that isn't an object becomes a `text` column."""
    records = (item if isinstance(item, dict) else {"text": item} for item in items)
    return enumerate((row for record in records for row in _expand_record(record)), 1)


def read_parquet(path: Path) -> Iterator[tuple[int, Row]]:
    """Yield the flattened records of a Parquet file, numbered from 1."""
    from pyarrow import parquet

    batches = parquet.ParquetFile(path).iter_batches(_PARQUET_BATCH_SIZE)
    return enumerate((_flatten_record(record) for batch in batches for record in batch.to_pylist()), 1)


def read_rds(path: Path) -> list[tuple[int, Row]]:
    """Return the rows of a serialised R data frame, numbered from 1."""
    import rdata

    def convert_dates(days_since_epoch: Any, _attributes: object) -> list[str]:
        return days_since_epoch.astype("datetime64[D]").astype(str).tolist()

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Missing constructor")
        frame = rdata.read_rds(path, constructor_dict={**rdata.conversion.DEFAULT_CLASS_MAP, "Date": convert_dates})
    columns = list(map(normalize_column_name, frame.columns))
    cells_by_row = frame.astype("string").fillna("").to_numpy().tolist()
    return list(enumerate((dict(zip(columns, cells, strict=True)) for cells in cells_by_row), 1))


def _find_record_lists(value: Any, key_path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[Any]]]:
    """Yield the dotted key path and the items of each list of objects in `value`."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        yield ".".join(key_path), value
    elif isinstance(value, dict) and len(key_path) < MAX_NESTING_DEPTH:
        for key, child in value.items():
            yield from _find_record_lists(child, (*key_path, key))


def _expand_record(record: Mapping[str, Any]) -> Iterator[Row]:
    """Yield the row of `record` or, if it is a place with a list of reviews, the row of each review.

    A review has the fields of its place, with the prefix `place_`. A GeoJSON feature has its properties as fields.
    """
    if record.get("type") == "Feature" and isinstance(record.get("properties"), dict):
        record = {"id": record.get("id"), **record["properties"], "geometry": record.get("geometry")}
    reviews = next((record[key] for key in _REVIEW_LIST_KEYS if isinstance(record.get(key), list)), None)
    if reviews is None:
        yield _flatten_record(record)
        return
    place_row = _flatten_record(record, prefix="place_")
    for review in reviews:
        yield place_row | _flatten_record(review if isinstance(review, dict) else {"text": review})


def _flatten_record(record: Mapping[str, Any], prefix: str = "", depth: int = 1) -> Row:
    """Flatten nested objects, so that {"user": {"id": 7}} gives the column `user_id`. Lists are dropped.

    A top-level GeoJSON point gives the columns `latitude` and `longitude`.
    """
    row: Row = {}
    for key, value in record.items():
        column = prefix + normalize_column_name(key)
        if isinstance(value, str):
            row[column] = remove_invalid_characters(value).strip()
        elif isinstance(value, dict):
            match value:
                case {"type": "Point", "coordinates": [longitude, latitude, *_]} if depth == 1:
                    # Twitter's deprecated `geo` field has its coordinates in the opposite order.
                    if column != "geo":
                        row |= {"latitude": format_cell(latitude), "longitude": format_cell(longitude)}
                case _ if depth < MAX_NESTING_DEPTH:
                    row |= _flatten_record(value, f"{column}_", depth + 1)
        elif not isinstance(value, list):
            row[column] = format_cell(value)
    return row
