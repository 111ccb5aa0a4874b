"""Inside Airbnb: find a city's latest files, and parse its hosts' listings and guests' reviews."""

import re
from collections.abc import Iterator
from functools import cache, partial
from urllib.parse import unquote

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.sources.airbnb_names import normalize_district_name
from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.sources.geotags import (
    MAX_CITY_DISTANCE_KM,
    find_nearest_area,
    find_nearest_candidate,
    resolve_area_name,
)
from purlieu_knowledge.sources.http_client import DownloadError, HttpClient
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.tabular.numbers import Point, parse_point
from purlieu_knowledge.tabular.table import Table, get_first_value
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.values.documents import Document

INDEX_URL = "https://insideairbnb.com/get-the-data/"
COLUMNS = ("listing_id", "listing_url", "host_id", "neighborhood_overview", "neighbourhood_cleansed", "room_type")
OVERVIEW_COLUMNS = ("neighborhood_overview", "neighbourhood_overview")
MAX_AREA_DISTANCE_KM = 2
"""The maximum distance from a listing to its area's centre, if its district is unknown."""
MAX_DISTRICT_DISTANCE_KM = 5 * MAX_CITY_DISTANCE_KM
"""The same limit if the area is part of the listing's district. A rural district extends far from its centre."""

_AUTOMATED_REVIEW = re.compile(r"This is an automated posting", re.IGNORECASE)
# The URL has the form .../country/region/city/date/data/listings.csv.gz.
_LISTINGS_LINK = re.compile(r"""href=["'](https?://[^"'<>]+?/)(\d{4}-\d\d-\d\d)/data/listings\.csv\.gz["']""")


def find_latest_urls(client: HttpClient, city_path: str, index_url: str = INDEX_URL) -> list[str]:
    """Return the URLs of a city's latest listings file and reviews file.

    Args:
        city_path: The last segments of the city's URL path, such as "lisbon" or "lisbon/lisbon".
        index_url: The page that links to every city's files.

    Raises:
        DownloadError: If the page can't be fetched, or `city_path` doesn't match exactly one city.
    """
    requested_segments = [normalize_name(segment) for segment in city_path.split("/")]
    page = client.get(index_url).content.decode(errors="replace")
    latest_dates: dict[str, str] = {}
    for city_url, date in _LISTINGS_LINK.findall(page):
        last_segments = unquote(city_url).rstrip("/").split("/")[-len(requested_segments) :]
        if list(map(normalize_name, last_segments)) == requested_segments:
            latest_dates[city_url] = max(date, latest_dates.get(city_url, ""))
    if len(latest_dates) != 1:
        raise DownloadError(
            f"{index_url} lists {' and '.join(latest_dates) or 'no city'} for {city_path}. "
            "Set live.inside_airbnb in sources.yml to the end of the city's URL path."
        )
    [(city_url, date)] = latest_dates.items()
    return [f"{city_url}{date}/data/{file_stem}.csv.gz" for file_stem in ("listings", "reviews")]


def is_listings_table(table: Table) -> bool:
    if table.has_any_column(*OVERVIEW_COLUMNS):
        return True
    return table.has_any_column("latitude") and table.has_any_column("host_id", "listing_url")


def has_listing_text(table: Table) -> bool:
    """Return False for Inside Airbnb's summary file, which has the same listings without their text."""
    return table.has_any_column(*OVERVIEW_COLUMNS, "description")


def is_reviews_table(table: Table) -> bool:
    return table.has_any_column("listing_id") and table.has_any_column("comments")


def parse_listings(table: Table, context: ParseContext, *, overviews_only: bool = False) -> Iterator[Document]:
    """Yield each host's text, and add each listing's area to `context.listing_areas`.

    The text is the neighbourhood overview or else, unless `overviews_only`, the description of the accommodation.
    """
    text_columns = OVERVIEW_COLUMNS if overviews_only else (*OVERVIEW_COLUMNS, "description")
    city = context.city
    parse_row_datetime = context.build_datetime_parser(table, ("last_scraped",))
    # If both columns exist, `neighbourhood` is the host's free text.
    district_column = "neighbourhood_cleansed" if table.has_any_column("neighbourhood_cleansed") else "neighbourhood"
    list_district_areas = cache(partial(_list_district_areas, city))
    for row in table:
        listing_id = get_listing_id(row)
        district_areas = list_district_areas(row.get(district_column, ""))
        area, is_outside_city = _locate_listing(city, district_areas, parse_point(row))
        if is_outside_city:
            context.skipped_counts[f"outside {city.name}"] += 1
            continue
        if area:
            context.listing_areas[listing_id] = area
            context.located_listing_ids.add(listing_id)
        text = strip_html(get_first_value(row, text_columns))
        if not text:
            context.skipped_counts["with no text (its reviews can still be placed)"] += 1
            continue
        yield Document(
            key=f"listing-{listing_id}",
            text=text,
            author_role="host",
            author=row.get("host_id"),
            has_global_author=True,
            date=context.resolve_date(parse_row_datetime(row)),
            area=area,
        )


def parse_reviews(table: Table, context: ParseContext) -> Iterator[Document]:
    """Yield each review, with its listing's area from `context.listing_areas`, or else the row's borough."""
    parse_row_datetime = context.build_datetime_parser(table, ("date",))
    for row in table:
        text = strip_html(row.get("comments", ""))
        if _AUTOMATED_REVIEW.search(text):
            context.skipped_counts["automated"] += 1
            continue
        listing_id = row.get("listing_id", "").removesuffix(".0")
        area = context.listing_areas.get(listing_id) or _resolve_borough(context.city, row.get("neighbourhood", ""))
        if not area:
            context.warning_counts["a listing that isn't known, so no area (ingest the listings file first)"] += 1
        yield Document(
            key=f"review-{row.get('id') or table.line_number}",
            text=text,
            author_role="visitor",
            author=row.get("reviewer_id"),
            has_global_author=True,
            date=context.resolve_date(parse_row_datetime(row)),
            area=area,
        )


def get_listing_id(row: Row) -> str:
    """Return the id in `listing_url`, or else `id`, which a spreadsheet may have rounded."""
    return row.get("listing_url", "").rpartition("/")[2] or row.get("id", "").removesuffix(".0")


def _resolve_borough(city: City, name: str) -> str | None:
    borough = city.gazetteer.resolve_area(name, kind="borough").area
    return borough.name if borough else None


def _list_district_areas(city: City, district: str) -> list[str]:
    """Return the areas of a district such as "Ashby, Belmont", or [] if it is a borough or has an unknown part."""
    if district not in city.gazetteer:
        district = normalize_district_name(district)
    if _resolve_borough(city, district):
        return []
    if district in city.gazetteer:
        return [district] if city.gazetteer[district].kind == "area" else []
    areas = [resolve_area_name(city, name.strip()) for name in district.split(",")]
    return [] if None in areas else list(filter(None, areas))


def _locate_listing(city: City, district_areas: list[str], point: Point | None) -> tuple[str | None, bool]:
    """Return the listing's area, and whether `point` is outside the city."""
    if not point:
        return (district_areas[0] if len(district_areas) == 1 else None), False
    # The district comes from official boundaries, so it takes precedence over a nearer centre outside it.
    area, distance_km = find_nearest_candidate(city, district_areas, point)
    if distance_km <= MAX_DISTRICT_DISTANCE_KM:
        return area, False
    area, distance_km = find_nearest_area(city, point)
    return (area if distance_km <= MAX_AREA_DISTANCE_KM else None), distance_km > MAX_CITY_DISTANCE_KM
