"""Derive a new city's places, currency and nightly prices from an Inside Airbnb listings file."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.sources.airbnb import OVERVIEW_COLUMNS, get_listing_id
from purlieu_knowledge.sources.airbnb_names import (
    find_location_phrases,
    is_administrative_district,
    is_common_word,
    normalize_district_name,
    split_compound_name,
)
from purlieu_knowledge.tabular.numbers import Point, parse_point
from purlieu_knowledge.tabular.table import Table, get_first_value
from purlieu_knowledge.values.places import Place

MIN_LISTINGS_PER_AREA = 3
"""The number of listings that must use one name of a multi-name district for that name to become an area."""
MIN_PRICES_PER_AREA = 5
LONG_STAY_NIGHTS = 28
"""From this minimum stay, `price` is derived from a monthly price, and is not what a night costs."""
MIN_HOSTS_PER_LANDMARK = 4
MIN_LANDMARK_DISTRICT_SHARE = 0.7
CENTRAL_QUANTILE = 0.2
"""The fraction of districts, by distance from the centre, that have the region "central"."""

_DISTRICT_COLUMNS = ("neighbourhood_cleansed", "neighbourhood", "host_neighbourhood")
_BOROUGH_COLUMNS = ("neighbourhood_group_cleansed", "neighbourhood_group")
_OVERVIEW_PREFIX_CHARS = 150
_PRICE = re.compile(r"\$?([\d,]*\d(?:\.\d\d?)?)")


@dataclass(frozen=True)
class _Listing:
    point: Point
    borough: str
    location_text: str
    """The lowercase fields in which a host is likely to name the location."""
    host_id: str
    location_phrases: set[str]


def derive_places(table: Table) -> list[Place]:
    """Return the areas, landmarks and boroughs of a listings table, sorted by name.

    Raises:
        MissingColumnError: If no row has both coordinates and a district.
    """
    listings_by_district, word_counts = _read_listings(table)
    if not listings_by_district:
        raise table.build_missing_column_error(
            "filled latitude, longitude and neighbourhood", "Use Inside Airbnb's listings.csv.gz."
        )
    districts = listings_by_district.values()
    centre = _compute_median_point([listing for listings in districts for listing in listings])
    district_distances_km = [compute_haversine_km(*centre, *_compute_median_point(listings)) for listings in districts]
    central_radius_km = np.quantile(district_distances_km, CENTRAL_QUANTILE)
    max_listing_count = max(map(len, districts))

    places_by_name: dict[str, Place] = {}
    listings_by_borough: dict[str, list[_Listing]] = defaultdict(list)
    for district, listings in sorted(listings_by_district.items(), key=lambda item: -len(item[1])):
        [(borough, _)] = Counter(listing.borough for listing in listings).most_common(1)
        listings_by_borough[borough] += listings
        for name, parent_area, place_listings in _split_district(district, listings):
            # A name in two districts belongs to the larger one, unless it is an area only in the smaller one.
            existing = places_by_name.get(name.lower())
            if existing and (parent_area or existing.kind == "area"):
                continue
            point = _compute_median_point(place_listings)
            popularity = round(math.log1p(len(place_listings)) / math.log1p(max_listing_count), 2)
            places_by_name[name.lower()] = Place(
                name=name,
                kind="landmark" if parent_area else "area",
                latitude=point[0],
                longitude=point[1],
                borough=f"{borough} (borough)" if borough else None,
                area=parent_area,
                regions=_assign_regions(point, centre, central_radius_km),
                aliases=tuple(map(str.strip, name.split("/"))) if "/" in name else (),
                popularity=0 if parent_area else popularity,
                is_common_word=is_common_word(name, word_counts),
            )
    boroughs = [
        Place(f"{borough} (borough)", "borough", *_compute_median_point(listings))
        for borough, listings in listings_by_borough.items()
        if borough
    ]
    places = _add_compound_aliases(_remove_shared_aliases(places_by_name.values()), word_counts)
    landmarks = [
        landmark
        for landmark in _derive_landmarks(listings_by_district, word_counts)
        if landmark.name.lower() not in places_by_name
    ]
    return sorted([*places, *landmarks, *boroughs], key=lambda place: place.name)


def compute_nightly_prices(table: Table, listing_areas: Mapping[str, str]) -> dict[str, int]:
    """Return the median price of a short stay in an entire one-bedroom home, by area.

    An area with fewer than `MIN_PRICES_PER_AREA` prices has no entry.

    Args:
        listing_areas: Area name by listing id.
    """
    prices_by_area = defaultdict(list)
    for row in table:
        if row.get("room_type") != "Entire home/apt" or row.get("bedrooms") not in ("1", "1.0"):
            continue
        minimum_nights = row.get("minimum_nights", "").removesuffix(".0")
        if minimum_nights.isdecimal() and int(minimum_nights) >= LONG_STAY_NIGHTS:
            continue
        price_match = _PRICE.fullmatch(row.get("price", ""))
        area = listing_areas.get(get_listing_id(row))
        if price_match and area:
            prices_by_area[area].append(float(price_match[1].replace(",", "")))
    return {
        area: round(median(prices)) for area, prices in prices_by_area.items() if len(prices) >= MIN_PRICES_PER_AREA
    }


def infer_currency(table: Table) -> str:
    """Return the currency symbol of the country where most hosts live, or "" if it is unknown.

    The `price` column doesn't identify the currency, since it has "$" in every country.
    """
    from babel import Locale, numbers

    country_codes = {name: code for code, name in Locale("en").territories.items()}
    host_counts: Counter[str] = Counter()
    for row in table.sample_rows:
        territory = row.get("host_location", "").rpartition(",")[2].strip()
        if territory in country_codes:
            host_counts[country_codes[territory]] += 1
        elif re.fullmatch("[A-Z]{2}", territory):
            # Only US locations end in a state code rather than a country.
            host_counts["US"] += 1
    if not host_counts:
        return ""
    [(country_code, _)] = host_counts.most_common(1)
    currencies = numbers.get_territory_currencies(country_code)
    return numbers.get_currency_symbol(currencies[0], "en_US") if currencies else ""


def _read_listings(table: Table) -> tuple[dict[str, list[_Listing]], Counter[str]]:
    """Return the listings by district, and the case-sensitive document frequency of each word in their text."""
    district_column = _select_district_column(table)
    listings_by_district = defaultdict(list)
    word_counts: Counter[str] = Counter()
    for row in table:
        point = parse_point(row)
        district = row.get(district_column)
        if not (point and district):
            continue
        district = normalize_district_name(district)
        overview = get_first_value(row, OVERVIEW_COLUMNS)
        location_fields = (row.get("host_neighbourhood", ""), row.get("name", ""), overview[:_OVERVIEW_PREFIX_CHARS])
        borough = get_first_value(row, _BOROUGH_COLUMNS)
        text = overview or row.get("description", "")
        listing = _Listing(
            point=point,
            borough=borough,
            location_text=". ".join(location_fields).lower(),
            host_id=row.get("host_id", ""),
            location_phrases=find_location_phrases(f"{row.get('name', '')}. {text}"),
        )
        listings_by_district[district].append(listing)
        word_counts.update(set(re.findall(r"\w+", text)))
    return listings_by_district, word_counts


def _select_district_column(table: Table) -> str:
    """Return the official district column or, if its values are mostly numeric codes, `host_neighbourhood`."""
    official_column = next(filter(table.has_any_column, _DISTRICT_COLUMNS), _DISTRICT_COLUMNS[0])
    for column in (official_column, "host_neighbourhood"):
        named_count = sum(any(map(str.isalpha, row.get(column, ""))) for row in table.sample_rows)
        if named_count > len(table.sample_rows) / 2:
            return column
    return official_column


def _split_district(
    district: str, listings: Sequence[_Listing]
) -> Iterator[tuple[str, str | None, Sequence[_Listing]]]:
    """Split a district such as "Ashby, Belmont" into places.

    Yields:
        Each name, its parent area (None if it is an area itself), and the listings that determine its position.
    """
    names = [name.strip() for name in district.split(",") if name.strip()] or [district]
    listings_by_name: dict[str, list[_Listing]] = {name: [] for name in names}
    for listing in listings:
        mentioned_names = [name for name in names if _mentions_name(listing, name)]
        if len(mentioned_names) == 1:
            listings_by_name[mentioned_names[0]].append(listing)
    primary_name = max(names, key=lambda name: len(listings_by_name[name]))
    area_names = [name for name in names if len(listings_by_name[name]) >= MIN_LISTINGS_PER_AREA] or [primary_name]
    for name in names:
        if name not in area_names:
            yield name, primary_name, listings
        elif len(area_names) > 1:
            yield name, None, listings_by_name[name]
        else:
            yield name, None, listings


def _mentions_name(listing: _Listing, name: str) -> bool:
    """Return whether the listing's text contains `name` or, for a name such as "Cardozo/Shaw", either part."""
    return any(part.strip() in listing.location_text for part in name.lower().split("/"))


def _remove_shared_aliases(places: Collection[Place]) -> list[Place]:
    name_counts = Counter(name.lower() for place in places for name in (place.name, *place.aliases))
    return [
        replace(place, aliases=tuple(alias for alias in place.aliases if name_counts[alias.lower()] == 1))
        for place in places
    ]


def _add_compound_aliases(places: Collection[Place], word_counts: Counter[str]) -> list[Place]:
    """Make each part of a name such as "Ashby-Belmont" an alias, unless another place already has that name."""
    used_names = {name.lower() for place in places for name in (place.name, *place.aliases)}
    extended_places = []
    for place in places:
        parts = [part for part in split_compound_name(place.name, word_counts) if part.lower() not in used_names]
        extended_places.append(replace(place, aliases=(*place.aliases, *parts)))
    return extended_places


def _derive_landmarks(
    listings_by_district: Mapping[str, Sequence[_Listing]], word_counts: Counter[str]
) -> Iterator[Place]:
    """Yield the neighbourhoods that hosts name within a district such as "Ward C", each resolving to its district."""
    listings_by_phrase: dict[str, dict[str, list[_Listing]]] = defaultdict(lambda: defaultdict(list))
    for district, listings in listings_by_district.items():
        for listing in listings:
            for phrase in listing.location_phrases:
                listings_by_phrase[phrase][district].append(listing)
    for phrase, matches_by_district in listings_by_phrase.items():
        host_counts = Counter(
            {
                district: len({listing.host_id for listing in matches})
                for district, matches in matches_by_district.items()
            }
        )
        [(district, host_count)] = host_counts.most_common(1)
        is_local = host_count >= max(MIN_HOSTS_PER_LANDMARK, MIN_LANDMARK_DISTRICT_SHARE * host_counts.total())
        if is_local and is_administrative_district(district) and not is_common_word(phrase, word_counts):
            yield Place(phrase, "landmark", *_compute_median_point(matches_by_district[district]), area=district)


def _compute_median_point(listings: Sequence[_Listing]) -> Point:
    latitude, longitude = np.median([listing.point for listing in listings], axis=0).round(5).tolist()
    return latitude, longitude


def _assign_regions(point: Point, centre: Point, central_radius_km: float) -> tuple[str, ...]:
    """Return "central", one compass direction, or two directions and their combination, such as "north-east"."""
    if compute_haversine_km(*point, *centre) <= central_radius_km:
        return ("central",)
    north_offset = point[0] - centre[0]
    east_offset = (point[1] - centre[1]) * math.cos(math.radians(centre[0]))
    north_south = "north" if north_offset > 0 else "south"
    east_west = "east" if east_offset > 0 else "west"
    if abs(north_offset) > 2 * abs(east_offset):
        return (north_south,)
    if abs(east_offset) > 2 * abs(north_offset):
        return (east_west,)
    return north_south, east_west, f"{north_south}-{east_west}"
