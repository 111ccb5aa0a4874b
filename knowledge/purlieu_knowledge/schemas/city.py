"""The schemas of city.yml and namesakes.yml."""

from typing import Annotated

from pydantic import Field, PositiveFloat

from purlieu_knowledge.schemas.base import FileSchema, Text, TextList
from purlieu_knowledge.tabular.numbers import Point
from purlieu_knowledge.validation import expect_value

Coordinates = Annotated[
    tuple[Annotated[float, Field(ge=-90, le=90)], Annotated[float, Field(ge=-180, le=180)]],
    expect_value("[latitude, longitude] in degrees"),
]


class RiverEntry(FileSchema):
    far_side: Text
    bridges: dict[Text, Coordinates] = Field(min_length=1)

    def to_river(self) -> tuple[str, list[Point]]:
        """Return the region on the far side, and the coordinates of the bridges."""
        return self.far_side.lower(), list(self.bridges.values())


class TravelRates(FileSchema):
    """The parameters of journeys by public transport. A rate per km applies to the straight-line distance."""

    walk_minutes_per_km: PositiveFloat = 14.0
    bus_minutes_per_km: PositiveFloat = 4.8
    bus_zone_factor: PositiveFloat = 1.0
    """The multiplier of `bus_minutes_per_km` for each fare zone beyond the first, where traffic is lighter."""
    bus_boarding_minutes: PositiveFloat = 11.0
    station_access_minutes: PositiveFloat = 1.5
    """The time between the street and a platform, in each direction."""
    wait_factors: dict[Text, PositiveFloat] = Field(default_factory=dict)
    """The multiplier of `wait` in network.csv, by line. The default is 1."""
    ride_factors: dict[Text, PositiveFloat] = Field(default_factory=dict)
    """The multiplier of `minutes` in network.csv, by line. The default is 1."""
    home_offset_km: PositiveFloat = 0.3
    """The typical distance between a home and the centre of its area."""


class AirportEntry(FileSchema):
    approach_km: PositiveFloat
    runways: list[tuple[Coordinates, Coordinates]]


class CityFile(FileSchema):
    name: Text = ""
    aliases: TextList = Field(default_factory=list)
    currency: Text = ""
    fictional: bool = False
    river: RiverEntry | None = None
    platforms_note: Text = ""
    """The source, date and gaps of platforms.csv, as answers state them."""
    airports: dict[Text, AirportEntry] = Field(default_factory=dict)


class NamesakesFile(FileSchema):
    club: tuple[Text, ...] = ()
    government: tuple[Text, ...] = ()
    event: tuple[Text, ...] = ()
    person: tuple[Text, ...] = ()
    venue: tuple[Text, ...] = ()
    abroad: tuple[Text, ...] = ()
    outside: tuple[Text, ...] = ()
