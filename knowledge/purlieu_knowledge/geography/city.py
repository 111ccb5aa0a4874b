"""`City`: lazy access to a city's bundled files combined with the user's. docs/cities.md describes the files."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from purlieu_knowledge.errors import PurlieuError
from purlieu_knowledge.geography.city_files import (
    SeriesPoints,
    parse_place,
    read_home_points,
    read_outlines,
    read_platforms,
    read_quartiles,
    read_rows,
    read_series,
)
from purlieu_knowledge.geography.distance import compute_haversine_km
from purlieu_knowledge.geography.gazetteer import Gazetteer
from purlieu_knowledge.geography.indicator_ranks import rank_indicator_values
from purlieu_knowledge.geography.overrides.data_files import select_data_files
from purlieu_knowledge.geography.overrides.indicators import (
    ValuesByArea,
    check_replacement_coverage,
    load_user_indicator_values,
    merge_indicator_rows,
)
from purlieu_knowledge.geography.overrides.network import load_user_network
from purlieu_knowledge.geography.overrides.outlines import load_user_outlines
from purlieu_knowledge.geography.overrides.places import merge_user_places
from purlieu_knowledge.geography.overrides.series import load_user_series
from purlieu_knowledge.schemas.city import CityFile, NamesakesFile, TravelRates
from purlieu_knowledge.schemas.indicators import IndicatorEntry, IndicatorsFile
from purlieu_knowledge.schemas.loading import load_file
from purlieu_knowledge.tabular.errors import AmbiguousValueError
from purlieu_knowledge.tabular.grids import Row
from purlieu_knowledge.values.indicators import Indicator, IndicatorValue, Quartiles, Series
from purlieu_knowledge.values.journeys import Platform
from purlieu_knowledge.values.places import Place
from purlieu_knowledge.workspace import Workspace, normalize_city_key

BUNDLED_CITIES_DIRECTORY = Path(__file__).parents[1] / "cities"


class UnknownCityError(PurlieuError):
    """Neither the bundled cities nor the user's include the requested one."""


class City:
    """A city's settings, places, indicators and transport network. Only places.csv is required.

    Args:
        directory: The city's base directory. Its name is the city's key.
        user_aspects_path: The user's aspects.yml for all cities, which need not exist.
        user_directory: The user's files for this city. It equals `directory` if the city isn't bundled.
    """

    def __init__(
        self, directory: Path, user_aspects_path: Path | None = None, user_directory: Path | None = None
    ) -> None:
        self.directory = directory
        self.user_aspects_path = user_aspects_path
        self.user_directory = user_directory
        self._bundled_directory = None if directory == user_directory else directory
        self.directories = tuple(filter(None, (self._bundled_directory, user_directory)))
        """The bundled and user directories that the city has, in order of increasing precedence."""
        self.key = normalize_city_key(directory.name)
        settings = self.load_file("city.yml", CityFile)
        self.name = settings.name or self.key.replace("-", " ").title()
        self.aliases = tuple(settings.aliases)
        self.currency = settings.currency
        self.airports = settings.airports
        self.fictional = settings.fictional
        self.river = settings.river.to_river() if settings.river else None
        self.platforms_note = settings.platforms_note

    @classmethod
    def open(cls, workspace: Workspace) -> City:
        """Open `workspace.city`. A user directory with a bundled city's name overrides that city's files.

        Raises:
            UnknownCityError: If no directory of that name has a places.csv.
        """
        directories_by_key = {
            normalize_city_key(path.parent.name): path.parent
            for root in (workspace.user_cities_directory, BUNDLED_CITIES_DIRECTORY)
            for path in root.glob("[!.]*/places.csv")
        }
        if workspace.city not in directories_by_key:
            raise UnknownCityError(
                f"There is no city called {workspace.city} (found: {', '.join(sorted(directories_by_key))}). "
                f"Create one with: purlieu build {workspace.city} --airbnb listings.csv.gz"
            )
        user_directories = sorted(workspace.user_cities_directory.glob("*/"))
        user_directory = next(
            (path for path in user_directories if normalize_city_key(path.name) == workspace.city), None
        )
        return cls(
            directories_by_key[workspace.city],
            user_aspects_path=workspace.home / "aspects.yml",
            user_directory=user_directory,
        )

    def get_file_path(self, file_name: str) -> Path:
        """Return the path of the user's file if it exists, or else the path in `directory`."""
        return self._find_user_file(file_name) or self.directory / file_name

    def load_file[Schema: BaseModel](self, file_name: str, schema: type[Schema]) -> Schema:
        """Load the user's YAML file merged over the bundled one. Either may be absent."""
        return load_file(schema, self._find_bundled_file(file_name), self._find_user_file(file_name))

    def load_namesakes(self) -> dict[str, tuple[str, ...]]:
        """Return the place names under each key of namesakes.yml."""
        return self.load_file("namesakes.yml", NamesakesFile).model_dump()

    def load_outlines(self) -> list[dict[str, Any]]:
        """Return the map's GeoJSON features. They aren't cached, because they are large and rarely requested."""
        if user_path := self._find_user_file("outlines.json"):
            return load_user_outlines(user_path, self.gazetteer)
        return read_outlines(self._find_bundled_file("outlines.json"))

    @cached_property
    def gazetteer(self) -> Gazetteer:
        rows = read_rows(self._find_bundled_file("places.csv"))
        if user_path := self._find_user_file("places.csv"):
            rows = merge_user_places(rows, user_path)
        return Gazetteer(map(parse_place, rows))

    @cached_property
    def areas(self) -> tuple[Place, ...]:
        return tuple(place for place in self.gazetteer if place.kind == "area")

    @cached_property
    def positions(self) -> np.ndarray:
        """The latitude and longitude of each of `areas`, with shape (area count, 2)."""
        return np.array([(area.latitude, area.longitude) for area in self.areas])

    def compute_area_distances_km(self, latitude: float, longitude: float) -> np.ndarray:
        """Return the distance from a point to each of `areas`."""
        return compute_haversine_km(latitude, longitude, *self.positions.T)

    @cached_property
    def network_legs(self) -> list[Row]:
        """The rows of network.csv, each of which connects two adjacent stops."""
        if user_path := self._find_user_file("network.csv"):
            return load_user_network(user_path, self.gazetteer)
        return read_rows(self._find_bundled_file("network.csv"))

    @cached_property
    def line_names(self) -> tuple[str, ...]:
        """The lines of the city's transport network."""
        return tuple(sorted({leg["line"] for leg in self.network_legs}))

    @cached_property
    def travel_rates(self) -> TravelRates:
        """The parameters in travel.yml. Bundled ones are fitted to the bundled network, so a user's drops them."""
        bundled_path = None if self._find_user_file("network.csv") else self._find_bundled_file("travel.yml")
        return load_file(TravelRates, bundled_path, self._find_user_file("travel.yml"))

    @cached_property
    def platforms(self) -> dict[tuple[str, str], Platform]:
        """The known facilities in the bundled platforms.csv, by station and line."""
        return read_platforms(self._find_bundled_file("platforms.csv"))

    @cached_property
    def home_points(self) -> dict[str, list[tuple[float, float]]]:
        """Coordinates that each stand for an equal share of a postcode district's homes, by district."""
        return read_home_points(self._find_bundled_file("homes.csv"))

    @cached_property
    def indicators(self) -> dict[str, Indicator]:
        """The definitions in measures.yml, by indicator id."""
        entries = dict(self._bundled_indicator_entries)
        for indicator_id, user_entry in self._user_indicator_entries.items():
            entries[indicator_id] = user_entry.merge_over(entries.get(indicator_id))
        return {indicator_id: entry.to_indicator(indicator_id) for indicator_id, entry in entries.items()}

    @cached_property
    def indicator_rows(self) -> list[Row]:
        """The rows of figures.csv, with the user's values merged in."""
        rows = read_rows(self._find_bundled_file("figures.csv"))
        replaced_ids = []
        for indicator_id, values in self._user_indicator_values.items():
            entry, bundled_entry = (
                self._user_indicator_entries[indicator_id],
                self._bundled_indicator_entries.get(indicator_id),
            )
            if entry.replace:
                replaced_ids.append(indicator_id)
            elif bundled_entry and bundled_entry.unit != entry.unit:
                check_replacement_coverage(
                    self.indicators[indicator_id], bundled_entry.unit, rows, values, self.gazetteer
                )
                replaced_ids.append(indicator_id)
        return (
            merge_indicator_rows(rows, self._user_indicator_values, replaced_ids, self.gazetteer)
            if self._user_indicator_values
            else rows
        )

    @cached_property
    def indicator_values(self) -> dict[str, dict[str, IndicatorValue]]:
        """The ranked values of each area and borough, by indicator id. A missing value has no entry."""
        values_by_place = rank_indicator_values(self.indicator_rows, self.gazetteer, self.indicators)
        # A bundled value that remains beside the user's must not be attributed to the user's source.
        for indicator_id in self._user_indicator_entries.keys() & self._bundled_indicator_entries.keys():
            entry = self._bundled_indicator_entries[indicator_id]
            for place_name, values in values_by_place.items():
                if indicator_id in values and place_name not in self._user_indicator_values.get(indicator_id, {}):
                    values[indicator_id] = replace(
                        values[indicator_id], name=entry.name, unit=entry.unit, period=entry.period, source=entry.source
                    )
        return values_by_place

    @cached_property
    def quartiles(self) -> dict[tuple[str, str], Quartiles]:
        """The bundled quartiles by place name and indicator id, except where the user has replaced the value."""
        quartiles = read_quartiles(self._find_bundled_file("quartiles.csv"))
        if not self._user_indicator_values:
            return quartiles
        retained_keys = {
            (row["place"], indicator_id)
            for row in self.indicator_rows
            for indicator_id, user_values in self._user_indicator_values.items()
            if row.get(indicator_id) and row["place"] not in user_values
        }
        return {
            key: value
            for key, value in quartiles.items()
            if key[1] not in self._user_indicator_values or key in retained_keys
        }

    @cached_property
    def user_series(self) -> dict[str, dict[str, SeriesPoints]]:
        """The user's time series, by indicator id and then by place name."""
        paths = select_data_files(self.user_directory.glob("series/*")) if self.user_directory else []
        for path in paths:
            if sum(other.stem == path.stem for other in paths) > 1:
                raise AmbiguousValueError(path, f"another file also has the series {path.stem}. Keep one.")
        return {path.stem: load_user_series(path, self.gazetteer, self._user_indicators) for path in paths}

    def get_series(self, place_name: str, indicator_id: str) -> Series | None:
        """Return the place's time series, or else its borough's with `scope` set, or else None."""
        borough = self.gazetteer[place_name].borough
        points_by_place = self._series_points.get(indicator_id, {})
        if points_by_place.get(place_name):
            scope = None
        elif borough and points_by_place.get(borough):
            scope = borough
        else:
            return None
        indicator = self.indicators[indicator_id]
        return Series(
            area=place_name,
            indicator_id=indicator_id,
            name=indicator.name,
            unit=indicator.unit,
            source=indicator.source,
            scope=scope,
            points=points_by_place[scope or place_name],
        )

    @cached_property
    def _series_points(self) -> dict[str, dict[str, SeriesPoints]]:
        paths = self._bundled_directory.glob("series/*.csv") if self._bundled_directory else ()
        return {path.stem: read_series(path) for path in paths} | self.user_series

    @cached_property
    def _bundled_indicator_entries(self) -> dict[str, IndicatorEntry]:
        return load_file(IndicatorsFile, self._find_bundled_file("measures.yml")).root

    @cached_property
    def _user_indicator_values(self) -> dict[str, ValuesByArea]:
        directory = self.user_directory
        return load_user_indicator_values(directory, self.gazetteer, self._user_indicators) if directory else {}

    @cached_property
    def _user_indicator_entries(self) -> dict[str, IndicatorEntry]:
        """The user's measures.yml, validated without the bundled file so that each entry needs a source and period."""
        return load_file(IndicatorsFile, user_path=self._find_user_file("measures.yml")).root

    @cached_property
    def _user_indicators(self) -> dict[str, Indicator]:
        """The only indicators that may have user values, which must never be attributed to a bundled source."""
        return {indicator_id: self.indicators[indicator_id] for indicator_id in self._user_indicator_entries}

    def _find_user_file(self, file_name: str) -> Path | None:
        return _find_file(self.user_directory, file_name)

    def _find_bundled_file(self, file_name: str) -> Path | None:
        return _find_file(self._bundled_directory, file_name)


def _find_file(directory: Path | None, file_name: str) -> Path | None:
    return directory / file_name if directory and (directory / file_name).exists() else None
