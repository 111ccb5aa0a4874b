"""Resolve a document's coordinates or location label to an area."""

import math
import re
from collections.abc import Sequence

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.geography.gazetteer import normalize_name
from purlieu_knowledge.tabular.numbers import Point

MAX_CITY_DISTANCE_KM = 10
"""A point further than this from every area is outside the city."""

_FULL_POSTCODE = re.compile(r"\b(?P<district>[A-Z]{1,2}\d[A-Z\d]?)\s*\d[A-Z]{2}\b", re.IGNORECASE)
_COUNTRY_NAMES = ("uk", "united kingdom", "gb", "england", "scotland", "wales", "us", "usa", "united states")


def find_full_postcode(label: str) -> str | None:
    """Return the full UK postcode in `label`, which may lack its space or be part of an address."""
    match = _FULL_POSTCODE.search(label)
    return match[0] if match else None


def resolve_area_name(city: City, name: str) -> str | None:
    """Return the name of the area or borough for a location label, or None if it is unknown or ambiguous.

    "Ashby, Northgate" resolves as "Ashby" only if its qualifier is in the city. "N4 2AB" resolves as its district.
    """
    if not city.gazetteer.lookup(name):
        first_part, _, qualifier = name.partition(",")
        if city.gazetteer.lookup(first_part) and _is_local_qualifier(city, qualifier):
            name = first_part
        elif postcode := _FULL_POSTCODE.search(name):
            name = postcode["district"]
    area = city.gazetteer.resolve_area(name).area
    return area.name if area else None


def _is_local_qualifier(city: City, qualifier: str) -> bool:
    """Return whether the text after a place name's comma is the city, a place or postcode in it, or only a country."""
    tokens = f" {' '.join(normalize_name(qualifier))} "
    if any(f" {' '.join(normalize_name(name))} " in tokens for name in (city.name, *city.aliases)):
        return True
    first_part = _FULL_POSTCODE.sub(r"\g<district>", qualifier.split(",")[0])
    return bool(city.gazetteer.lookup(first_part)) or tokens.strip() in ("", *_COUNTRY_NAMES)


def find_nearest_area(city: City, point: Point) -> tuple[str, float]:
    """Return the name of the area nearest to `point`, and its distance in km."""
    distances_km = city.compute_area_distances_km(*point)
    return city.areas[distances_km.argmin()].name, distances_km.min()


def find_nearest_candidate(city: City, candidate_names: Sequence[str], point: Point) -> tuple[str | None, float]:
    """Return the candidate nearest to `point` and its distance in km, or (None, inf) if there is no candidate."""
    places = [city.gazetteer[name] for name in candidate_names]
    distances_km = {
        place.name: float(compute_haversine_km(*point, place.latitude, place.longitude)) for place in places
    }
    return min(distances_km.items(), key=lambda item: item[1], default=(None, math.inf))
