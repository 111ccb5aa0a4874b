"""Parse OpinRank's TripAdvisor reviews, and geocode each hotel to an area.

The dataset locates a hotel only by postcode, and one postcode district may span six areas.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_distance_km
from purlieu_knowledge.sources.base import ParseContext
from purlieu_knowledge.tabular.dates import parse_datetime
from purlieu_knowledge.text import strip_html
from purlieu_knowledge.values.documents import Document
from purlieu_knowledge.values.places import Place

MAX_CANDIDATE_AREAS = 6
MAX_STATION_DISTANCE_KM = 2.5
MAX_SCANNED_CHARS = 150_000
MIN_STATION_MENTIONS = 3
MIN_MENTION_RATIO = 1.2
"""The minimum ratio of station mentions between the first and second areas. Guests also mention their destinations."""
MIN_MENTION_RATIO_OVER_NAME = 2
"""The same ratio if the hotel is named after a nearby area, which may be a more prestigious neighbour of its own."""

_ENCODING = "cp1252"
_MAX_STATION_NAME_CHARS = 40
_MAX_STATION_NAME_WORDS = 4
_STATION_SUFFIX = re.compile(r" (?:[Tt]ube|[Uu]nderground|[Ss]tation|DLR)\b")
# "Belmont Road Inn" is named after a street, which need not be in Belmont.
_STREET_SUFFIX = re.compile(r"\s+(?:gardens?|road|street|square|palace|bridge|park)\b")


def parse_opinrank(paths: Sequence[Path], context: ParseContext) -> Iterator[Document]:
    """Yield each review. `paths` is the hotels CSV file, followed by one tab-separated review file per hotel."""
    hotels_path, *review_paths = paths
    with hotels_path.open(encoding=_ENCODING, errors="replace", newline="") as file:
        hotels = {row["doc_id"]: row for row in csv.DictReader(file)}
    for path in review_paths:
        hotel = hotels.get(path.name)
        reviews = path.read_text(_ENCODING)
        area = locate_hotel(context.city, hotel["hotel_name"], hotel["zip"], reviews) if hotel else None
        # The file name has the form country_region_city_hotel.
        hotel_slug = path.name.split("_", 3)[-1]
        for line_number, line in enumerate(reviews.split("\n"), 1):
            if not line:
                continue
            date, headline, body = line.split("\t")[:3]
            yield Document(
                key=f"{hotel_slug}-{line_number}",
                text=strip_html(f"{headline.strip()}\n\n{body}"),
                author_role="visitor",
                date=context.resolve_date(parse_datetime(date.strip())),
                area=area,
            )


def locate_hotel(city: City, hotel_name: str, postcode: str, reviews: str = "") -> str | None:
    """Return the hotel's area, or None if it can't be determined.

    The first that applies is used: the area of the nearby stations that `reviews` mentions most, a nearby area in
    `hotel_name`, or the area of the postcode district.
    """
    district = _find_postcode_district(city, postcode)
    if not district:
        return None
    named_area = _find_area_in_name(city, district, hotel_name)
    # A subdistrict such as SW1V covers a few streets, so it is more precise than a station on its boundary.
    is_subdistrict = district.name[-1].isalpha()
    if not is_subdistrict and (top_areas := _count_station_mentions(city, district, reviews).most_common(2)):
        station_area, mention_count = top_areas[0]
        second_count = top_areas[1][1] if len(top_areas) > 1 else 0
        min_ratio = MIN_MENTION_RATIO_OVER_NAME if named_area else MIN_MENTION_RATIO
        if mention_count >= max(MIN_STATION_MENTIONS, min_ratio * second_count):
            return station_area
    if named_area:
        return named_area
    # A district with subdistricts, such as W1, spans too many areas to be represented by one.
    subdistrict_count = sum(district.name + letter in city.gazetteer for letter in ascii_uppercase)
    return None if subdistrict_count > 1 else district.area


def _find_area_in_name(city: City, district: Place, hotel_name: str) -> str | None:
    """Return an area near `district` that occurs in `hotel_name`, preferring the district's area."""
    distances_km = city.compute_area_distances_km(district.latitude, district.longitude)
    candidate_names = {city.areas[index].name for index in distances_km.argsort()[:MAX_CANDIDATE_AREAS]}
    matched_names = [
        place.name
        for match in city.gazetteer.find_names(hotel_name)
        if not _STREET_SUFFIX.match(hotel_name, match.end)
        for place in match.places
        if place.name in candidate_names or place.name == district.area
    ]
    if district.area in matched_names:
        return district.area
    return matched_names[0] if matched_names else None


def _count_station_mentions(city: City, district: Place, reviews: str) -> Counter[str | None]:
    """Count phrases such as "Quay tube" by the station's area, for the stations near `district`."""
    station_counts: Counter[Place] = Counter()
    for suffix in _STATION_SUFFIX.finditer(reviews, 0, MAX_SCANNED_CHARS):
        preceding_words = reviews[max(0, suffix.start() - _MAX_STATION_NAME_CHARS) : suffix.start()].split()
        if station := _find_trailing_station(city, preceding_words):
            station_counts[station] += 1
    area_counts: Counter[str | None] = Counter()
    for station, mention_count in station_counts.items():
        if compute_distance_km(station, district) <= MAX_STATION_DISTANCE_KM:
            area_counts[station.area] += mention_count
    return area_counts


def _find_trailing_station(city: City, words: list[str]) -> Place | None:
    """Return the station whose name is the longest suffix of `words`."""
    for word_count in range(_MAX_STATION_NAME_WORDS, 0, -1):
        for place in city.gazetteer.lookup(" ".join(words[-word_count:])):
            if place.kind == "station":
                return place
    return None


def _find_postcode_district(city: City, postcode: str) -> Place | None:
    """Return the gazetteer's entry for the outward code of `postcode`, with or without its subdistrict letter."""
    code = re.sub(r"^GB-| UK$|\s", "", postcode.upper())
    outward_code = code[:-3] if len(code) > 4 else code
    # Correct the typos 1 for I in the first character, and I for 1 elsewhere.
    outward_code = outward_code[:1].replace("1", "I") + outward_code[1:].replace("I", "1")
    for name in (outward_code, re.sub(r"(?<=\d)[A-Z]+$", "", outward_code)):
        if name in city.gazetteer:
            return city.gazetteer[name]
    return None
