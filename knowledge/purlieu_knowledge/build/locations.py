"""Load a city's postcodes, named places and sales into the store."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Table

from purlieu_knowledge.digests import compute_digest
from purlieu_knowledge.geography.city import City
from purlieu_knowledge.schemas.locations import LocationsFile, LocationTableEntry
from purlieu_knowledge.schemas.sources import PinsFile
from purlieu_knowledge.sources.downloads import Pin, fetch_pinned_files, list_pins, select_pins
from purlieu_knowledge.sources.http_client import HttpClient
from purlieu_knowledge.store.metadata import LOCATION_VERSIONS
from purlieu_knowledge.store.schema import named_places, postcodes, sales
from purlieu_knowledge.store.store import Store

if TYPE_CHECKING:
    import pandas as pd

LOCATIONS_VERSION = 1
"""Increment when a code change alters the rows that the readers in `sources.locations` return."""

_INSERT_BATCH_SIZE = 10_000


@dataclass(frozen=True)
class LocationSource:
    """The inputs of one table: the files that locations.yml pins, then the CSV files in the city's directories."""

    table: Table
    entry: LocationTableEntry
    pins: list[Pin]
    local_paths: list[Path]

    @property
    def version(self) -> str:
        """The version key, which is "" if the table has no input."""
        if not (self.pins or self.local_paths):
            return ""
        checksums = [pin.sha256 for pin in self.pins]
        return compute_digest([LOCATIONS_VERSION, checksums, self.entry.model_dump()], self.local_paths)


def list_stale_location_sources(city: City, store: Store) -> list[LocationSource]:
    """Return the sources whose table is not loaded, or was loaded from other inputs."""
    settings = city.load_file("locations.yml", LocationsFile)
    pins = list_pins(city.load_file("pins.yml", PinsFile))
    stored_versions = store.get_metadata(LOCATION_VERSIONS)
    sources = []
    for table in (postcodes, named_places, sales):
        entry = getattr(settings, table.name)
        local_paths = [path for directory in city.directories if (path := directory / f"{table.name}.csv").is_file()]
        table_pins = [pin for path in entry.files for pin in select_pins(pins, path)] if entry.enabled else []
        sources.append(LocationSource(table, entry, table_pins, local_paths))
    return [source for source in sources if source.version != stored_versions.get(source.table.name, "")]


def load_location_source(store: Store, source: LocationSource, http_client: HttpClient | None = None) -> None:
    """Atomically replace the rows of `source.table`.

    Raises:
        PurlieuError: If a file can't be downloaded or is invalid. The table then keeps its rows.
    """
    version = source.version
    frame = _read_rows(source, fetch_pinned_files(store.workspace, source.pins, http_client))
    columns = list(frame.columns)
    with store.begin_write() as connection:
        connection.execute(source.table.delete())
        for start in range(0, len(frame), _INSERT_BATCH_SIZE):
            batch = frame.iloc[start : start + _INSERT_BATCH_SIZE].to_numpy(object, na_value=None).tolist()
            connection.execute(source.table.insert(), [dict(zip(columns, row, strict=True)) for row in batch])
        versions = store.get_metadata(LOCATION_VERSIONS, connection) | {source.table.name: version}
        store.set_metadata(LOCATION_VERSIONS, versions, connection)
        store.increment_revision(connection)


def _read_rows(source: LocationSource, pinned_paths: list[Path]) -> pd.DataFrame:
    """Return the rows of all the inputs, with the table's columns. The last row for a postcode is kept."""
    # Imported lazily: the server checks the versions at start-up, and doesn't otherwise need pandas.
    import pandas as pd

    from purlieu_knowledge.sources.locations import city_tables, uk_tables

    readers = {
        postcodes: (uk_tables.read_uk_postcodes, city_tables.read_postcodes_file),
        named_places: (uk_tables.read_uk_named_places, city_tables.read_named_places_file),
        sales: (uk_tables.read_uk_sales, city_tables.read_sales_file),
    }
    read_pinned_files, read_local_file = readers[source.table]
    frames = [read_local_file(path) for path in source.local_paths]
    if pinned_paths:
        frame = read_pinned_files(*pinned_paths)  # type: ignore[operator]
        frame["source"] = source.entry.source
        for category, credit in source.entry.sources_by_category.items():
            frame.loc[frame.category == category, "source"] = credit
        frames.insert(0, frame)
    if not frames:
        return pd.DataFrame()
    rows = pd.concat([frame[source.table.columns.keys()] for frame in frames], ignore_index=True)
    return rows.drop_duplicates("key", keep="last") if source.table is postcodes else rows
