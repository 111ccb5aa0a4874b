"""Find the platforms that meet a search's constraints on lines, step-free access and the Night Tube."""

from typing import NamedTuple

import numpy as np

from purlieu_knowledge.knowledge_base import KnowledgeBase
from purlieu_knowledge.values.journeys import Platform
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.values.queries import SearchConstraints

MAX_STATION_WALK_KM = 1.0


class PlatformFilter(NamedTuple):
    """The requirements that one platform must meet together. An unset field is no requirement."""

    lines: tuple[str, ...] = ()
    step_free: bool = False
    night_tube: bool = False

    @classmethod
    def from_constraints(cls, constraints: SearchConstraints) -> PlatformFilter:
        return cls(constraints.lines, constraints.step_free, constraints.night_tube)

    def split(self) -> list[PlatformFilter]:
        """Return one filter for each requirement that is set."""
        filters = (
            PlatformFilter(lines=self.lines),
            PlatformFilter(step_free=self.step_free),
            PlatformFilter(night_tube=self.night_tube),
        )
        return list(filter(any, filters))

    def merge(self, other: PlatformFilter) -> PlatformFilter:
        """Return a filter with the requirements of both. At most one of them may name lines."""
        return PlatformFilter(
            self.lines or other.lines, self.step_free or other.step_free, self.night_tube or other.night_tube
        )

    def matches(self, platform: Platform) -> bool:
        return (
            (not self.lines or platform.line in self.lines)
            and (not self.step_free or platform.step_free == "yes")
            and (not self.night_tube or platform.has_night_tube)
        )


class StationMatch(NamedTuple):
    """A station, its distance, and its lines that meet a `PlatformFilter`."""

    name: str
    metres: int
    lines: tuple[str, ...]

    @property
    def is_walkable(self) -> bool:
        return self.metres <= 1000 * MAX_STATION_WALK_KM


def compute_station_distances_km(knowledge_base: KnowledgeBase, platform_filter: PlatformFilter) -> np.ndarray | None:
    """Return the distance from each of `City.areas` to a matching platform, or None if no platform matches."""
    stations = knowledge_base.travel_times.stations
    is_match = [any(map(platform_filter.matches, stations.platforms[place.name].values())) for place in stations.places]
    return stations.area_distances_km[:, is_match].min(axis=1) if any(is_match) else None


def find_served_areas(knowledge_base: KnowledgeBase, platform_filter: PlatformFilter) -> frozenset[str] | None:
    """Return the areas with a matching platform within `MAX_STATION_WALK_KM`, or None if no platform matches."""
    distances_km = compute_station_distances_km(knowledge_base, platform_filter)
    if distances_km is None:
        return None
    return frozenset(
        knowledge_base.city.areas[index].name for index in np.flatnonzero(distances_km <= MAX_STATION_WALK_KM)
    )


def find_nearest_match(
    knowledge_base: KnowledgeBase, origin: Place, platform_filter: PlatformFilter
) -> StationMatch | None:
    """Return the nearest station to `origin` with a matching platform, at any distance, or None if there is none."""
    stations = knowledge_base.travel_times.stations
    for station in stations.find_nearby(origin, max_km=float("inf")):
        platforms = filter(platform_filter.matches, stations.platforms[station.name].values())
        if lines := tuple(platform.line for platform in platforms):
            return StationMatch(station.name, station.metres, lines)
    return None
