"""Look up full postcodes, and find the named places and sales around a point."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Select, Table, and_, select

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import EARTH_RADIUS_KM, compute_haversine_km
from purlieu_knowledge.store.schema import named_places, postcodes, sales
from purlieu_knowledge.store.store import Store
from purlieu_knowledge.values.locations import POSTCODE_INDICATOR_IDS, Location, NamedPlace, normalize_postcode
from purlieu_knowledge.values.places import Place

MAX_SEARCH_METRES = 8000
# A small radius reads few rows, and is enough for a common category.
_SEARCH_RADII_METRES = (500, 2000, MAX_SEARCH_METRES)
_METRES_PER_DEGREE = math.radians(EARTH_RADIUS_KM * 1000)
# Multipliers of an area's distance from a postcode. Area centres are approximate, so the nearest isn't always right.
_DISTRICT_AREA_FACTOR = 0.6
_OTHER_BOROUGH_FACTOR = 1.5
_INWARD_CODE_LENGTH = 3


class Sale(NamedTuple):
    price: float
    metres: int
    source: str


class LocationIndex:
    """A city's postcodes, named places and sales. Each call reads the store, so a table is usable once it is loaded."""

    def __init__(self, city: City, store: Store) -> None:
        self._city = city
        self._store = store

    def has_postcodes(self) -> bool:
        return self._store.fetch_scalar(select(postcodes.c.key).limit(1)) is not None

    def has_category(self, category: str) -> bool:
        """Return whether any named place of `category` is loaded."""
        if category == "station":
            return bool(self._stations)
        query = select(named_places.c.category).where(named_places.c.category == category).limit(1)
        return self._store.fetch_scalar(query) is not None

    def find_postcode(self, postcode: str) -> Location | None:
        """Return the full `postcode`, ignoring case and spaces, or None if it is unknown or no table is loaded."""
        row = self._store.fetch_rows(select(postcodes).where(postcodes.c.key == normalize_postcode(postcode))).first()
        if row is None:
            return None
        district = self.find_district(row.name)
        borough = self._city.gazetteer.resolve_area(row.borough or "", kind="borough").area
        area = self._select_area(row.latitude, row.longitude, district, borough)
        values = {indicator_id: getattr(row, indicator_id) for indicator_id in POSTCODE_INDICATOR_IDS}
        return Location(
            name=row.name,
            latitude=row.latitude,
            longitude=row.longitude,
            area=area.name,
            district=district.name if district else None,
            borough=borough.name if borough else area.borough,
            indicator_values={indicator_id: value for indicator_id, value in values.items() if value is not None},
            source=row.source,
        )

    def find_district(self, postcode: str) -> Place | None:
        """Return the gazetteer's district for the full `postcode`, such as N4 for "n42ab". This needs no table."""
        outward_code = normalize_postcode(postcode)[:-_INWARD_CODE_LENGTH]
        return next((place for place in self._city.gazetteer.lookup(outward_code) if place.kind == "postcode"), None)

    def find_nearest_places(
        self, latitude: float, longitude: float, category: str, limit: int = 5, max_metres: int = MAX_SEARCH_METRES
    ) -> list[NamedPlace]:
        """Return up to `limit` places of `category` within `max_metres`, nearest first.

        A place with several entrances appears once, at the nearest. Stations come from the gazetteer and need no table.
        """
        if category == "station":
            return self._find_nearest_stations(latitude, longitude, max_metres)[:limit]
        places_by_key: dict[str, NamedPlace] = {}
        for radius in (*(radius for radius in _SEARCH_RADII_METRES if radius < max_metres), max_metres):
            query = select(named_places).where(named_places.c.category == category)
            for metres, row in self._fetch_within(query, named_places, latitude, longitude, radius):
                if row.key not in places_by_key:
                    places_by_key[row.key] = NamedPlace(
                        row.name, category, metres, row.latitude, row.longitude, row.detail, row.source
                    )
                if len(places_by_key) == limit:
                    return list(places_by_key.values())
        return list(places_by_key.values())

    def find_sales(self, latitude: float, longitude: float, home_types: Collection[str], max_metres: int) -> list[Sale]:
        """Return the sales of `home_types` within `max_metres`, nearest first."""
        query = (
            select(sales.c.price, sales.c.source, postcodes.c.latitude, postcodes.c.longitude)
            .join_from(postcodes, sales, sales.c.postcode == postcodes.c.key)
            .where(sales.c.home_type.in_(home_types))
        )
        rows = self._fetch_within(query, postcodes, latitude, longitude, max_metres)
        return [Sale(row.price, metres, row.source) for metres, row in rows]

    def _fetch_within(
        self, query: Select[*tuple[Any, ...]], table: Table, latitude: float, longitude: float, max_metres: int
    ) -> list[tuple[int, Any]]:
        """Return the distance and content of each row of `query` within `max_metres`, by the position in `table`."""
        rows = self._store.fetch_rows(query.where(_build_bounding_box(table, latitude, longitude, max_metres))).all()
        return _sort_by_distance(rows, latitude, longitude, max_metres)

    def _find_nearest_stations(self, latitude: float, longitude: float, max_metres: int) -> list[NamedPlace]:
        return [
            NamedPlace(
                name=station.short_name,
                category="station",
                metres=metres,
                latitude=station.latitude,
                longitude=station.longitude,
                detail=self._station_details[station.name],
            )
            for metres, station in _sort_by_distance(self._stations, latitude, longitude, max_metres)
        ]

    def _select_area(self, latitude: float, longitude: float, district: Place | None, borough: Place | None) -> Place:
        """Return the nearest area, favouring the one that `district` is known by and those in `borough`."""
        areas = self._city.areas
        distances = self._city.compute_area_distances_km(latitude, longitude)
        if district:
            distances *= np.where([area.name == district.area for area in areas], _DISTRICT_AREA_FACTOR, 1)
        if borough:
            distances *= np.where([area.borough == borough.name for area in areas], 1, _OTHER_BOROUGH_FACTOR)
        return areas[distances.argmin()]

    @cached_property
    def _stations(self) -> list[Place]:
        return [place for place in self._city.gazetteer if place.kind == "station"]

    @cached_property
    def _station_details(self) -> dict[str, str]:
        """The lines and the fare zone of each station, by name."""
        lines_by_station = defaultdict(set)
        for leg in self._city.network_legs:
            lines_by_station[leg["from"]].add(leg["line"])
            lines_by_station[leg["to"]].add(leg["line"])
        details = {}
        for station in self._stations:
            lines = ", ".join(sorted(lines_by_station[station.name]))
            details[station.name] = "; ".join(filter(None, (lines, f"zone {station.zone}" if station.zone else "")))
        return details


def _build_bounding_box(table: Table, latitude: float, longitude: float, metres: int) -> ColumnElement[bool]:
    latitude_margin = metres / _METRES_PER_DEGREE
    longitude_margin = latitude_margin / math.cos(math.radians(latitude))
    return and_(
        table.c.latitude.between(latitude - latitude_margin, latitude + latitude_margin),
        table.c.longitude.between(longitude - longitude_margin, longitude + longitude_margin),
    )


def _sort_by_distance(
    items: Sequence[Any], latitude: float, longitude: float, max_metres: int
) -> list[tuple[int, Any]]:
    """Pair each of `items` within `max_metres` with its distance in metres, nearest first."""
    latitudes, longitudes = [item.latitude for item in items], [item.longitude for item in items]
    metres = 1000 * compute_haversine_km(latitude, longitude, latitudes, longitudes)
    indexes = np.flatnonzero(metres <= max_metres)
    return [(round(metres[index]), items[index]) for index in indexes[metres[indexes].argsort(kind="stable")]]
