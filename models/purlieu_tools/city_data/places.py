"""London's gazetteer: areas, boroughs, stations, postcode districts and landmarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import shapely
from shapely.geometry import Point

from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.values.places import Place, PlaceKind
from purlieu_tools.city_data.areas import Area
from purlieu_tools.city_data.files import GeoDatasets, load_curated_data
from purlieu_tools.city_data.geometry import (
    Boundaries,
    compute_latitude_longitude,
    find_nearest_polygon,
    format_borough_name,
    make_grid_point,
    strip_district_letter,
)
from purlieu_tools.city_data.stations import FareZones, Station

_MAX_FARE_ZONE = 6
_MAX_STATION_NAME_MATCH_METRES = 2500
# A borough is in a region if more than this share of its areas are.
_MIN_REGION_SHARE = 0.6
_BOROUGH_ALIAS_TEMPLATES = ("{} borough", "borough of {}", "London Borough of {}", "Royal Borough of {}", "LB {}")


def apply_curated_names(places: Iterable[Place], curated_names: Mapping[str, Any]) -> list[Place]:
    """Add the `aliases` in `curated_names`, and flag the places in its `everyday_words` as common words.

    Raises:
        KeyError: `curated_names` refers to a place that is not in `places`.
    """
    places_by_name = {place.name: place for place in places}
    for name, aliases in curated_names["aliases"].items():
        place = places_by_name[name]
        places_by_name[name] = replace(place, aliases=(*place.aliases, *aliases))
    for name in curated_names["everyday_words"]:
        places_by_name[name] = replace(places_by_name[name], is_common_word=True)
    return list(places_by_name.values())


class GazetteerBuilder:
    """Builds every place, and assigns its borough, area, fare zone and regions."""

    def __init__(
        self, datasets: GeoDatasets, boundaries: Boundaries, areas: Sequence[Area], stations: Mapping[str, Station]
    ) -> None:
        self._boundaries = boundaries
        self._areas = {area.name: area for area in areas}
        self._stations = stations
        self._fare_zones = FareZones(datasets, boundaries)
        self._region_rules = load_curated_data("regions")

    def build_places(self) -> list[Place]:
        areas = [
            self._build_place(area.name, "area", area.point, borough=area.borough, aliases=area.aliases)
            for area in self._areas.values()
        ]
        places = [
            *areas,
            *self._build_boroughs(areas),
            *self._build_stations(),
            *self._build_postcode_districts(),
            *self._build_landmarks(),
        ]
        return apply_curated_names(places, load_curated_data("names"))

    def _build_place(
        self,
        name: str,
        kind: PlaceKind,
        point: Point,
        *,
        borough: str | None = None,
        area: str | None = None,
        aliases: tuple[str, ...] = (),
    ) -> Place:
        """Build a place at `point`. `borough` defaults to the one that contains it.

        Raises:
            KeyError: `area` is not the name of an area, which means that a curated file has a typo.
        """
        borough = borough or find_nearest_polygon(self._boundaries.boroughs, point)
        zone = min(self._fare_zones.find_zone(point), _MAX_FARE_ZONE)
        regions = self._find_regions(point, borough)
        if zone == 1:
            regions.append("central")
        latitude, longitude = compute_latitude_longitude(point)
        return Place(
            name=name,
            kind=kind,
            latitude=latitude,
            longitude=longitude,
            borough=format_borough_name(borough),
            area=self._areas[area].name if area else None,
            zone=zone,
            regions=tuple(regions),
            aliases=aliases,
        )

    def _find_regions(self, point: Point, borough: str) -> list[str]:
        """Return the regions with a rule in curated/regions.yml that matches the bank and the borough or district."""
        district = find_nearest_polygon(self._boundaries.districts, point)
        bank = self._boundaries.get_river_bank(point)

        def matches_rule(rule: Mapping[str, Any]) -> bool:
            if rule.get("bank", bank) != bank:
                return False
            return borough in rule.get("boroughs", ()) or bool(re.fullmatch(rule.get("districts", ""), district))

        return [region for region, rules in self._region_rules.items() if any(map(matches_rule, rules))]

    def _find_nearest_area(self, point: Point) -> str:
        """Return the name of the nearest area on the same river bank as `point`."""
        bank = self._boundaries.get_river_bank(point)
        areas_by_distance = sorted(self._areas.values(), key=lambda area: area.point.distance(point))
        return next(area.name for area in areas_by_distance if self._boundaries.get_river_bank(area.point) == bank)

    def _build_boroughs(self, areas: Sequence[Place]) -> Iterator[Place]:
        for short_name, polygon in self._boundaries.boroughs.items():
            name = format_borough_name(short_name)
            member_areas = [area for area in areas if area.borough == name]
            region_counts = Counter(region for area in member_areas for region in area.regions)
            min_count = _MIN_REGION_SHARE * len(member_areas)
            latitude, longitude = compute_latitude_longitude(polygon.centroid)
            yield Place(
                name=name,
                kind="borough",
                latitude=latitude,
                longitude=longitude,
                regions=tuple(region for region, count in region_counts.items() if count > min_count),
                aliases=tuple(template.format(short_name) for template in _BOROUGH_ALIAS_TEMPLATES),
            )

    def _build_stations(self) -> Iterator[Place]:
        """Yield the stations inside the city.

        A station's area is the curated one, else the nearby area with the longest name that is part of the station's
        name, else the nearest area.
        """
        curated_areas = load_curated_data("stations")["areas"]
        padded_area_names = {name: _pad_normalized_name(name.partition(" (")[0]) for name in self._areas}
        for name, station in sorted(self._stations.items()):
            if not self._boundaries.city.contains(station.point):
                continue
            padded_station_name = _pad_normalized_name(name)
            matching_areas = [
                area.name
                for area in self._areas.values()
                if padded_area_names[area.name] in padded_station_name
                and area.point.distance(station.point) < _MAX_STATION_NAME_MATCH_METRES
            ]
            longest_match = max(matching_areas, key=len, default=None)
            area_name = curated_areas.get(name) or longest_match or self._find_nearest_area(station.point)
            yield self._build_place(f"{name} station", "station", station.point, area=area_name)

    def _build_postcode_districts(self) -> Iterator[Place]:
        """Yield the districts that are over a third inside the city, including unions of lettered ones, such as SW1."""
        curated_areas = load_curated_data("postcodes")
        polygons_by_district = defaultdict(list)
        for district, polygon in self._boundaries.districts.items():
            for name in dict.fromkeys((strip_district_letter(district), district)):
                polygons_by_district[name].append(polygon)
        for name, polygons in polygons_by_district.items():
            union = shapely.union_all(polygons)
            intersection = union & self._boundaries.city
            if intersection.area > union.area / 3:
                area_name = curated_areas.get(name) or self._select_district_area(name, intersection.centroid)
                yield self._build_place(name, "postcode", intersection.centroid, area=area_name)

    def _select_district_area(self, district: str, centroid: Point) -> str:
        """Return the area of `district` that is nearest to `centroid`, preferring any with a station of its name."""
        member_areas = [area for area in self._areas.values() if area.district == district]
        if not member_areas:
            return self._find_nearest_area(centroid)
        candidates = [area for area in member_areas if area.name in self._stations] or member_areas
        return min(candidates, key=lambda area: area.point.distance(centroid)).name

    def _build_landmarks(self) -> Iterator[Place]:
        for name, (latitude, longitude, area_name, *aliases) in load_curated_data("landmarks").items():
            point = make_grid_point(latitude, longitude)
            yield self._build_place(name, "landmark", point, area=area_name, aliases=tuple(aliases))


def _pad_normalized_name(name: str) -> str:
    """Normalise `name` and surround it with spaces, so that a substring test matches whole words only."""
    return f" {' '.join(normalize_name(name))} "
