"""The schema of locations.yml."""

from pydantic import Field

from purlieu_knowledge.schemas.base import FileSchema, Text


class LocationTableEntry(FileSchema):
    files: tuple[Text, ...] = ()
    """Paths in pins.yml, in the order of the reader's parameters."""
    enabled: bool = True
    source: Text | None = None
    sources_by_category: dict[Text, Text] = Field(default_factory=dict)


class LocationsFile(FileSchema):
    postcodes: LocationTableEntry = Field(default_factory=LocationTableEntry)
    named_places: LocationTableEntry = Field(default_factory=LocationTableEntry)
    sales: LocationTableEntry = Field(default_factory=LocationTableEntry)
