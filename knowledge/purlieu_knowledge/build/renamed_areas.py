"""Moving stored geotags to the new name of an area that was renamed in places.csv."""

from sqlalchemy import select
from sqlalchemy.engine import Connection

from purlieu_knowledge.geography.city import City
from purlieu_knowledge.sources.geotags import find_nearest_candidate
from purlieu_knowledge.store.metadata import AREA_POSITIONS
from purlieu_knowledge.store.schema import documents, listings
from purlieu_knowledge.store.store import Store

_MAX_RENAME_DISTANCE_KM = 1


def update_renamed_areas(city: City, store: Store, connection: Connection) -> None:
    """Rename each stored area that `city` no longer has, and record the current positions for the next rename.

    The new name is that of the area with the old name as a spelling or alias, or else that of a new area at the old
    position. An area with neither keeps its name in the store, so its documents return if the area does.
    """
    previous_positions = store.get_metadata(AREA_POSITIONS, connection)
    positions = {place.name: [place.latitude, place.longitude] for place in city.gazetteer if place.has_profile}
    new_names = sorted(positions.keys() - previous_positions.keys())
    stored_names = connection.scalars(select(documents.c.area).union(select(listings.c.area))).all()
    for old_name in stored_names:
        if old_name is None or old_name in positions:
            continue
        area = city.gazetteer.resolve_area(old_name).area
        new_name = area.name if area else None
        if not new_name and (position := previous_positions.get(old_name)):
            nearest_name, distance_km = find_nearest_candidate(city, new_names, (position[0], position[1]))
            if distance_km <= _MAX_RENAME_DISTANCE_KM:
                new_name = nearest_name
            else:
                positions[old_name] = position
        if new_name:
            for table in (documents, listings):
                connection.execute(table.update().where(table.c.area == old_name).values(area=new_name))
    store.set_metadata(AREA_POSITIONS, positions, connection)
