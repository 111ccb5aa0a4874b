"""Named places and their display names."""

from dataclasses import dataclass
from typing import Literal

PlaceKind = Literal["area", "borough", "station", "postcode", "landmark"]


@dataclass(frozen=True)
class Place:
    """An entry in the gazetteer.

    `name` is unique within a city and is the primary key in every table: "Ashby", "Belmont (Northgate)",
    "Northgate (borough)", "Ashby station", "N4".
    """

    name: str
    kind: PlaceKind
    latitude: float
    longitude: float
    borough: str | None = None
    area: str | None = None
    """For a station, postcode district or landmark, the area whose profile is used."""
    zone: int | None = None
    regions: tuple[str, ...] = ()
    """Every region of the city that it belongs to, such as "south" and "south-east"."""
    aliases: tuple[str, ...] = ()
    popularity: float = 0.0
    """How well known the place is, from 0 to 1."""
    is_common_word: bool = False
    """Whether the name is also a common word or a first name, so that a match needs supporting context."""

    @property
    def short_name(self) -> str:
        """`name` without its parenthesised qualifier or " station" suffix."""
        return self.name.partition(" (")[0].removesuffix(" station")

    @property
    def has_profile(self) -> bool:
        return self.kind in ("area", "borough")


def format_place_name(name: str) -> str:
    """Format `name` for use in a sentence: "Northgate (borough)" becomes "Northgate borough"."""
    return name.replace(" (borough)", " borough")
