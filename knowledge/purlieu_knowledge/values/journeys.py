"""Journeys between two places, and the facilities of the stations on them."""

from dataclasses import dataclass
from typing import Any, Literal

from purlieu_knowledge.values.queries import TravelMode

StepFreeAccess = Literal["yes", "partial", "no", "unknown"]
STREET_LINES = ("walk", "bus", "cycle")
"""The values of `JourneyLeg.line` that are not rail lines."""


@dataclass(frozen=True)
class Platform:
    """The facilities of one line at one station."""

    station: str
    line: str
    step_free: StepFreeAccess = "unknown"
    """Whether there is a route without steps between the street and the platform."""
    has_night_tube: bool = False


@dataclass(frozen=True)
class JourneyLeg:
    """A part of a journey on one rail line, or on one of `STREET_LINES`."""

    line: str
    origin: str
    destination: str
    minutes: int
    """The time in motion. For a bus it includes the wait."""

    def to_dict(self) -> dict[str, Any]:
        return {"line": self.line, "from": self.origin, "to": self.destination, "minutes": self.minutes}


@dataclass(frozen=True)
class Journey:
    """The estimated quickest route between two places. `minutes` is door to door, so it includes every wait."""

    origin: str
    destination: str
    mode: TravelMode
    minutes: int
    legs: tuple[JourneyLeg, ...]

    def to_dict(self) -> dict[str, Any]:
        """Serialise to an element of an answer's `journeys`."""
        return {
            "from": self.origin,
            "to": self.destination,
            "mode": self.mode,
            "minutes": self.minutes,
            "legs": [leg.to_dict() for leg in self.legs],
        }
