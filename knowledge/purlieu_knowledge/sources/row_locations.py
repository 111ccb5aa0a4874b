"""Decide which area a row is about, from its area name, coordinates and postcode."""

from functools import lru_cache, partial

from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.sources.column_mapping import ColumnMapping
from purlieu_knowledge.sources.geotags import (
    MAX_CITY_DISTANCE_KM,
    find_full_postcode,
    find_nearest_area,
    resolve_area_name,
)
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.numbers import parse_point
from purlieu_knowledge.tabular.table import get_first_value

MAX_GEOTAG_DISTANCE_KM = 1

_CACHE_SIZE = 10_000


class RowLocator:
    """Locates rows by, in order of precedence: area name, coordinates, full postcode, and postcode district.

    Args:
        default_area: The area of a row that has none of these.
    """

    def __init__(self, context: ParseContext, mapping: ColumnMapping, default_area: str | None) -> None:
        self._context = context
        self._columns = mapping.names_by_field
        self._default_area = default_area
        self._resolve_label = lru_cache(_CACHE_SIZE)(partial(resolve_area_name, context.city))
        self._is_postcode = lru_cache(_CACHE_SIZE)(self._match_postcode)
        self._resolve_postcode = lru_cache(_CACHE_SIZE)(self._look_up_postcode)

    def locate_row(self, row: Row) -> tuple[str | None, bool]:
        """Return the row's area, and whether it is geotagged outside the city. Count a warning for an unknown area."""
        labels = [row[name] for name in self._columns["area"] if row.get(name)]
        for label in labels:
            if not self._is_postcode(label) and (area := self._resolve_label(label)):
                return area, False
        point = parse_point(row, self._columns["latitude"], self._columns["longitude"])
        nearest_area, distance_km = find_nearest_area(self._context.city, point) if point else (None, 0)
        if nearest_area and distance_km <= MAX_GEOTAG_DISTANCE_KM:
            return nearest_area, False
        if distance_km > MAX_CITY_DISTANCE_KM:
            return None, True
        for label in labels:
            if area := self._resolve_postcode(label):
                return area, False
            if area := self._resolve_label(label):
                self._context.warning_counts["a postcode that was placed by its district alone"] += 1
                return area, False
        if point:
            warning = f"no area within {MAX_GEOTAG_DISTANCE_KM} km of the geotag"
        elif labels:
            warning = "an area name that is unknown or ambiguous"
        elif self._default_area:
            return self._default_area, False
        elif get_first_value(row, self._columns["latitude"]):
            warning = "a geotag that couldn't be read"
        else:
            warning = "no area, so only the sentences that name one count (see --area and --area-column)"
        self._context.warning_counts[warning] += 1
        return None, False

    def _match_postcode(self, label: str) -> bool:
        places = self._context.city.gazetteer.lookup(label)
        return places[0].kind == "postcode" if places else bool(find_full_postcode(label))

    def _look_up_postcode(self, label: str) -> str | None:
        locations = self._context.locations
        location = locations.find_postcode(find_full_postcode(label) or label) if locations else None
        return location.area if location else None
