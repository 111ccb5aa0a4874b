"""Resolve the column of a user's table that says which area or borough each row describes."""

from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.tabular.errors import AmbiguousValueError, InvalidValueError
from purlieu_knowledge.tabular.table import Table

AREA_COLUMNS = ("place", "area", "neighbourhood", "neighborhood", "borough", "name")


def resolve_row_areas(table: Table, gazetteer: Gazetteer) -> list[str]:
    """Return the name of each row's area or borough. In a `borough` column, boroughs take precedence.

    Raises:
        MissingColumnError: If the table has none of `AREA_COLUMNS`.
        AmbiguousValueError: If a name matches several areas.
        InvalidValueError: If a name is unknown, or two rows have the same area.
    """
    column = next(filter(table.has_any_column, AREA_COLUMNS), None)
    if not column:
        raise table.build_missing_column_error("area", "Add one, or add latitude and longitude.")
    area_names: list[str] = []
    for row in table:
        area_name = _resolve_name(row.get(column, ""), table, gazetteer, prefer_borough=column == "borough")
        if area_name in area_names:
            raise InvalidValueError(table.path, f"{area_name} already has a row. Keep one.", table.line_number)
        area_names.append(area_name)
    return area_names


def _resolve_name(name: str, table: Table, gazetteer: Gazetteer, prefer_borough: bool) -> str:
    resolution = gazetteer.resolve_area(name, kind="borough" if prefer_borough else None, include_contained=False)
    if prefer_borough and not resolution.candidates:
        resolution = gazetteer.resolve_area(name, kind="area")
    if resolution.area:
        return resolution.area.name
    if resolution.is_ambiguous:
        choices = " or ".join(place.name for place in resolution.candidates)
        raise AmbiguousValueError(table.path, f"the area {name!r} is ambiguous. Write {choices}.", table.line_number)
    suggestions = " or ".join(place.name for place, _ in gazetteer.find_similar_names(name))
    hint = f"Write {suggestions}." if suggestions else "Add it to places.csv."
    raise InvalidValueError(table.path, f"there is no area called {name!r}. {hint}", table.line_number)
