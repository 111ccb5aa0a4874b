"""Map the columns of any table of posts, reviews or survey responses to document fields."""

from dataclasses import dataclass

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.base import ParseOptions
from purlieu_knowledge.sources.geotags import resolve_area_name
from purlieu_knowledge.sources.text_columns import detect_text_columns, holds_prose, is_complaint_column, list_values
from purlieu_knowledge.tabular.headers import Column, normalize_column_name
from purlieu_knowledge.tabular.numbers import LATITUDE_COLUMNS, LONGITUDE_COLUMNS
from purlieu_knowledge.tabular.table import Table, format_columns
from purlieu_knowledge.text import compile_phrases

_COLUMN_NAMES = {
    "id": "id id_str post_id review_id comment_id tweet_id response_id respondent_id submission_id",
    "author": "author_id user_id reviewer_id author user username user_name screen_name user_screen_name author_name "
    "reviewer reviewer_name handle posted_by user_user_id user_username reviewer_display_name author_title "
    "author_attribution_display_name review_username",
    "date": "date created_at created timestamp datetime date_time posted posted_at posted_on published published_at "
    "review_date post_date date_posted date_written time published_at_date published_date date_published publish_date "
    "publish_time create_time created_time time_created date_created review_datetime_utc iso_date recorded_date "
    "submitted submitted_at date_submitted submission_date submit_date_utc completion_time end_date start_date "
    "review_created_utc review_time reviewed_at response_date date_created_utc",
    "area": "area neighbourhood neighborhood area_name district place location postcode post_code postal_code zip "
    "zip_code place_neighborhood",
    "voice": "voice",
    "title": "title thread_title subject",
    "url": "review_url review_link url link permalink",
}
_PLACE_PREFIXES = ("place", "place_info", "place_location", "location_geo_coordinates", "coordinates", "business")
COLUMNS_BY_FIELD = {
    **{field: tuple(names.split()) for field, names in _COLUMN_NAMES.items()},
    "latitude": (
        *LATITUDE_COLUMNS,
        *(f"{prefix}_{name}" for prefix in _PLACE_PREFIXES for name in ("latitude", "lat")),
    ),
    "longitude": (
        *LONGITUDE_COLUMNS,
        *(f"{prefix}_{name}" for prefix in _PLACE_PREFIXES for name in ("longitude", "lng", "lon")),
    ),
}
"""The recognised column names of each document field but the text, in order of preference."""

_MIN_AREA_NAME_SHARE = 0.5
_MAX_SAMPLED_AREA_NAMES = 100
_HOME_AREA_HEADING = compile_phrases(r"live|living|area|neighbou?rhood|ward|district|post ?code|zip|estate")
_OTHER_AREA_HEADING = compile_phrases(r"work\w*|move\w*|moving|previous\w*|before|used to|would|visit\w*|favou?rite")


@dataclass(frozen=True)
class ColumnMapping:
    """The columns of one table that each document field is read from.

    Attributes:
        text_columns: Each non-empty cell in these is a document.
        complaint_columns: The subset of `text_columns` whose answers are criticisms.
        names_by_field: The columns of each other field. The first non-empty one in a row is used.
        is_area_inferred: Whether the area column was identified by its values, and not by its name.
    """

    text_columns: list[Column]
    complaint_columns: list[Column]
    names_by_field: dict[str, list[str]]
    is_area_inferred: bool


def map_columns(table: Table, options: ParseOptions, city: City) -> ColumnMapping:
    """Map the columns of `table`, detecting those that `options` doesn't name.

    Raises:
        MissingColumnError: If there is no text column, or a column named in `options` is absent.
        AmbiguousValueError: If the text column is ambiguous.
    """
    text_columns, complaint_columns = select_text_columns(table, options)
    field_columns = [column for column in table.columns.values() if column not in text_columns]
    names_by_field = {
        field: [column.name for name in names for column in field_columns if name in _list_names(column)]
        for field, names in COLUMNS_BY_FIELD.items()
    }
    # Qualtrics estimates these coordinates from the respondent's IP address.
    all_names = {name for column in table.columns.values() for name in _list_names(column)}
    if all_names >= {"response_id", "location_latitude"}:
        names_by_field["latitude"] = names_by_field["longitude"] = []
    inferred_names = [] if options.area or "area" in options.columns else _infer_area_names(table, field_columns, city)
    is_area_inferred = bool(inferred_names) and not names_by_field["area"]
    if is_area_inferred:
        names_by_field["area"] = inferred_names
    for field, heading in options.columns.items():
        if field != "text":
            names_by_field[field] = [column.name for column in _find_columns(table, heading, field)]
    return ColumnMapping(text_columns, complaint_columns, names_by_field, is_area_inferred)


def select_text_columns(table: Table, options: ParseOptions) -> tuple[list[Column], list[Column]]:
    """Return the text columns in the table's order, and the subset that holds complaints. Raises as `map_columns`."""
    text_headings = [*options.text_columns, *filter(None, [options.columns.get("text")])]
    complaint_columns = [
        column for heading in options.complaint_columns for column in _find_columns(table, heading, "complaint")
    ]
    selected_columns = [column for heading in text_headings for column in _find_columns(table, heading, "text")]
    selected_columns = selected_columns or detect_text_columns(table, complaint_columns)
    text_columns = [column for column in table.columns.values() if column in (*selected_columns, *complaint_columns)]
    return text_columns, [
        column for column in text_columns if column in complaint_columns or is_complaint_column(column)
    ]


def describe_mapping(table: Table, mapping: ColumnMapping) -> list[str]:
    """Return one line for each mapped field, and one for the questions and columns of prose that are not read."""
    columns_by_field = {
        "text": [column for column in mapping.text_columns if column not in mapping.complaint_columns],
        "complaint": mapping.complaint_columns,
        **{field: [table.columns[name] for name in names] for field, names in mapping.names_by_field.items()},
    }
    lines = [f"{field}: {format_columns(columns)}" for field, columns in columns_by_field.items() if columns]
    if mapping.is_area_inferred:
        lines.append("warning: the area column is a guess from its values. Pass --area-column to confirm or change it")
    mapped_columns = {column for columns in columns_by_field.values() for column in columns}
    unread_columns = [
        column
        for column in table.columns.values()
        if column not in mapped_columns and (column.is_open_ended or "?" in column.label or holds_prose(table, column))
    ]
    if unread_columns:
        lines.append(f"not read: {format_columns(unread_columns)}. Pass --text-column for each column to read")
    return lines


def _find_columns(table: Table, heading: str, field: str) -> list[Column]:
    """Return the columns whose heading or question is `heading`, which was given by the option for `field`."""
    name = normalize_column_name(heading)
    columns = [column for column in table.columns.values() if name in _list_names(column)]
    if not columns:
        raise table.build_missing_column_error(f'"{heading}"', f"Check --{field}-column.")
    return columns


def _list_names(column: Column) -> tuple[str, str]:
    return column.base_name, normalize_column_name(column.label)


def _infer_area_names(table: Table, columns: list[Column], city: City) -> list[str]:
    """Return the names of the columns that ask where the author lives, and mostly hold the city's place names."""
    names = []
    for column in columns:
        heading = normalize_column_name(column.label).replace("_", " ")
        if _HOME_AREA_HEADING.search(heading) and not _OTHER_AREA_HEADING.search(heading):
            values = list_values(table, column)[:_MAX_SAMPLED_AREA_NAMES]
            area_count = sum(bool(resolve_area_name(city, value)) for value in values)
            if area_count and area_count >= _MIN_AREA_NAME_SHARE * len(values):
                names.append(column.name)
    return names
