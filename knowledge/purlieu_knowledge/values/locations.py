"""Full postcodes, and named places such as schools and parks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

PlaceCategory = Literal[
    "primary_school",
    "secondary_school",
    "nursery",
    "gp",
    "dentist",
    "pharmacy",
    "supermarket",
    "gym",
    "library",
    "park",
    "pub",
    "cafe",
    "restaurant",
    "cinema",
    "theatre",
    "station",
]
PLACE_CATEGORIES: tuple[str, ...] = get_args(PlaceCategory)
HOME_TYPES = ("flat", "terraced", "semi-detached", "detached")
POSTCODE_INDICATOR_IDS = ("flood_zone", "noise", "no2", "pm25")
"""The indicators that a postcode may have its own value of."""


@dataclass(frozen=True)
class Location:
    """A full postcode."""

    name: str
    latitude: float
    longitude: float
    area: str
    """The area whose profile is used."""
    district: str | None = None
    """The `Place.name` of its postcode district, if the gazetteer has one."""
    borough: str | None = None
    """The `Place.name` of its own borough, which can differ from that of `area`."""
    indicator_values: Mapping[str, float] = field(default_factory=dict, hash=False)
    """Its values of `POSTCODE_INDICATOR_IDS`. A missing value has no entry."""
    source: str | None = None
    """The source of `indicator_values`, or None if each indicator's definition gives it."""

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an answer's `location` object."""
        return {"name": self.name, "latitude": self.latitude, "longitude": self.longitude}


@dataclass(frozen=True)
class NamedPlace:
    """A school, park, shop, station or the like, as found near a point."""

    name: str
    category: str
    metres: int
    """The straight-line distance from the point."""
    latitude: float
    longitude: float
    detail: str = ""
    source: str = ""
    """The publisher and period of the row."""

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an element of an answer's `places`."""
        return {
            "name": self.name,
            "category": self.category,
            "metres": self.metres,
            "detail": self.detail,
            "latitude": self.latitude,
            "longitude": self.longitude,
        }


def normalize_postcode(postcode: str) -> str:
    """Return the look-up key of `postcode`: its letters and digits, in upper case."""
    return "".join(filter(str.isalnum, postcode.upper()))
