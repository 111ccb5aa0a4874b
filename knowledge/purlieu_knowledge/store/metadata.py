"""The typed keys of the store's metadata: small JSON values in the `facts` table.

Stored format: each key's name, and the shape of its value, must stay readable by every later version.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict


@dataclass(frozen=True)
class MetadataKey[T]:
    """The name of a value of type `T`, and a factory for its default."""

    name: str
    default_factory: Callable[[], T]


class ProgressRecord(TypedDict, total=False):
    """The stored part of `BuildProgress`. `to_come` is the estimated document count of the sources not loaded yet."""

    read: int
    total: int
    to_come: int
    started: bool
    ended: bool
    failures: list[str]


CITY = MetadataKey[str]("city", str)
"""The key of the city that the store holds."""

KEY_CHECKSUM = MetadataKey[str]("key_checksum", str)
"""The checksum of the secret key, by which a lost or replaced key is detected."""

DELETED_SOURCES = MetadataKey[list[str]]("forgotten_sources", list)
"""The keyed ids of the sources that `purlieu forget` deleted, which a build does not load again."""

AREA_POSITIONS = MetadataKey[dict[str, list[float]]]("area_positions", dict)
"""The latitude and longitude of each area as of the last build, by which a renamed area is recognised."""

VACUUM_PENDING = MetadataKey[bool]("traces_remain", bool)
"""Whether deleted text may remain in derived rows, free pages or the search index."""

REVISION = MetadataKey[int]("revision", int)
"""A counter that increases whenever answers may have changed."""

BUILD_PROGRESS = MetadataKey[ProgressRecord]("progress", ProgressRecord)

EXTRACTED_VERSION = MetadataKey[str]("reader", str)
"""The version key of the extraction that every document has been through or is queued for."""

PUBLISHED_VERSION = MetadataKey[str | None]("published", lambda: None)
"""The version key of the last full publish. It is "" if documents have changed since, and None in a new store."""

SEARCH_INDEX_CHECKPOINT = MetadataKey[tuple[str, int]]("passages_indexed", lambda: ("", 0))
"""The version key of the full-text index, and the id of the last indexed sentence."""

ENCODER_CHECKSUM = MetadataKey[str]("encoder_checksum", str)
"""The SHA-256 of the weights that computed the stored embeddings."""

LATEST_MENTION_DATES = MetadataKey[dict[str, str]]("latest_talk", dict)
"""The ISO date of the newest sentence about each area."""

HIGHLIGHTS = MetadataKey[dict[str, list[Any]]]("highlights", dict)
"""The rows of each area's highlights, best first. See `purlieu_knowledge.quotes.highlights.NameUsage`."""

PROFILE_INPUTS = MetadataKey[str]("profiles_made_from", str)
"""The version key of the stored profiles."""

IMPUTATION_INPUTS = MetadataKey[list[Any]]("profiles_learnt_from", list)
"""The version key and the text checksum that the stored predictions were fitted on, or an empty list."""

CUSTOM_ASPECT_CHECKPOINT = MetadataKey[list[Any]]("own_aspects_read", lambda: [{}, None])
"""The keywords of each custom aspect, and the checksum of the text that they were last matched against."""

LOCATION_VERSIONS = MetadataKey[dict[str, str]]("location_versions", dict)
"""The version key of each loaded table of postcodes, named places or sales, by table name."""
