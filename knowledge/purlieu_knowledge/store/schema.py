"""The tables of a city's knowledge store.

Stored format: SQL names change only through a migration, so some differ from the Python names. The column `voice`
holds an author role, `measure` an indicator id, and `voices` and `people` an author count.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData()

# Small JSON values. `purlieu_knowledge.store.metadata` lists the keys.
metadata_entries = Table(
    "facts",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", JSON, nullable=False),
)

sources = Table(
    "sources",
    metadata,
    Column("name", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("news", Boolean, nullable=False, default=False),
    # The version key of a source in sources.yml. It is NULL for an ingested source.
    Column("version", String),
    # The absolute path of the file that was last ingested into the source.
    Column("path", String),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), nullable=False),
    Column("key", String, nullable=False),
    Column("author", String, nullable=False, index=True),
    Column("voice", String, nullable=False),
    Column("date", Date),
    Column("url", String),
    Column("area", String),
    Column("title", Text),
    Column("text", Text, nullable=False),
    # Copies of one text share a fingerprint.
    Column("fingerprint", BigInteger, nullable=False, index=True),
    # The id in quotes and exports: a keyed hash of `source` and `key`.
    Column("public_id", String, nullable=False, server_default="", index=True),
    # A duplicate has no sentences. It is extracted only if the document that it copies is deleted.
    Column("duplicate", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("source", "key"),
    # Ids are never reused, so results extracted from a deleted document cannot attach to a new one.
    sqlite_autoincrement=True,
)

# The documents that await extraction. `turn` is the priority: the lowest value is extracted first.
extraction_queue = Table(
    "unread",
    metadata,
    Column("document", ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, nullable=False, index=True),
)

# The markers of deleted documents, which a later build or ingest skips. See `purlieu_knowledge.store.tombstones`.
tombstones = Table(
    "tombstones",
    metadata,
    Column("marker", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", String, primary_key=True),
    Column("origin", String, primary_key=True),
)

# The key of the keyed hashes, in a shared database only. It has its own table so that a backup can exclude it.
secret_keys = Table("secret_keys", metadata, Column("value", LargeBinary, primary_key=True))

# The area of each Airbnb listing, which locates reviews that are ingested from a later file.
listings = Table(
    "listings",
    metadata,
    Column("source", ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    Column("listing", String, primary_key=True),
    Column("area", String, nullable=False),
)

sentences = Table(
    "sentences",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document", ForeignKey("documents.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("start", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("quotable", Boolean, nullable=False),
    sqlite_autoincrement=True,
)

mentions = Table(
    "mentions",
    metadata,
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True),
    Column("area", String, primary_key=True),
    Column("named", Boolean, nullable=False),
    Index("mentions_by_area", "area", "sentence"),
)

opinions = Table(
    "opinions",
    metadata,
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True),
    Column("area", String, primary_key=True),
    Column("aspect", String, primary_key=True),
    Column("polarity", String, nullable=False),
    Column("confidence", Float, nullable=False),
    Index("opinions_by_area", "area", "aspect"),
)

# The ranked quotes of each place, aspect and polarity, at most one per author. They are precomputed so that a chat
# turn reads a few index entries, whatever the size of the store.
quotes = Table(
    "quotes",
    metadata,
    Column("place", String, primary_key=True),
    Column("aspect", String, primary_key=True),
    Column("polarity", String, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("area", String, nullable=False),
    Column("after_dark", Boolean, nullable=False),
    Column("voice", String),
    Column("date", Date),
    Index("quotes_by_rank", "place", "rank"),
)

# The content of the full-text index: one row per quotable sentence and area. Ids ascend as quality descends, so a
# search can stop at its first matches.
passages = Table(
    "passages",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("area", String, nullable=False),
    Column("tokens", Text, nullable=False),
    Index("passages_by_area", "area", "id"),
)

# The cached result of each publish step for each place. `mark` is the digest of the step's inputs.
step_results = Table(
    "summaries",
    metadata,
    Column("step", String, primary_key=True),
    Column("place", String, primary_key=True),
    Column("mark", String, nullable=False),
    Column("value", JSON, nullable=False),
)

embeddings = Table(
    "embeddings",
    metadata,
    Column("area", String, primary_key=True),
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("vector", LargeBinary, nullable=False),
)

profiles = Table(
    "profiles",
    metadata,
    Column("area", String, primary_key=True),
    Column("voices", Integer, nullable=False),
    Column("terms", JSON, nullable=False),
)

verdicts = Table(
    "verdicts",
    metadata,
    Column("area", String, primary_key=True),
    Column("aspect", String, primary_key=True),
    Column("verdict", String, nullable=False),
    Column("basis", String, nullable=False),
    Column("score", Float, nullable=False),
    Column("low", Float, nullable=False),
    Column("high", Float, nullable=False),
    Column("positive", Integer, nullable=False),
    Column("negative", Integer, nullable=False),
    Column("speakers", JSON, nullable=False),
    Column("first_year", Integer),
    Column("last_year", Integer),
    Column("measures", String, nullable=False),
    Column("felt", String),
    Column("missing", String),
)

# A copy of the city's indicator values for SQL clients. Purlieu itself loads them from the city's files.
indicator_values = Table(
    "figures",
    metadata,
    Column("area", String, primary_key=True),
    Column("measure", String, primary_key=True),
    Column("value", Float, nullable=False),
    Column("unit", String, nullable=False),
    Column("period", String, nullable=False),
    Column("source", String, nullable=False),
    Column("estimate", Boolean, nullable=False),
    Column("scope", String),
    Column("rank", Float, nullable=False),
)

predictions = Table(
    "predictions",
    metadata,
    Column("area", String, primary_key=True),
    Column("aspect", String, primary_key=True),
    Column("score", Float, nullable=False),
    Column("low", Float, nullable=False),
    Column("high", Float, nullable=False),
)

trends = Table(
    "trends",
    metadata,
    Column("area", String, nullable=False, index=True),
    Column("term", String),
    Column("aspect", String),
    Column("polarity", String),
    Column("first", Date, nullable=False),
    Column("last", Date, nullable=False, index=True),
    Column("people", Integer, nullable=False),
    Column("expected", Float, nullable=False),
    Column("deviations", Float, nullable=False),
    Column("origin", String),
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), index=True),
)

# `key` is the result of `normalize_postcode`. `source` is NULL if measures.yml gives the source of each value.
postcodes = Table(
    "postcodes",
    metadata,
    Column("key", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("latitude", Float, nullable=False),
    Column("longitude", Float, nullable=False),
    Column("borough", String),
    Column("flood_zone", Float),
    Column("noise", Float),
    Column("no2", Float),
    Column("pm25", Float),
    Column("source", String),
    Index("postcodes_by_position", "latitude", "longitude"),
)

# A place with several entrances has one row for each, and they share `key`.
named_places = Table(
    "named_places",
    metadata,
    Column("key", String, nullable=False),
    Column("category", String, nullable=False),
    Column("name", String, nullable=False),
    Column("detail", String, nullable=False),
    Column("latitude", Float, nullable=False),
    Column("longitude", Float, nullable=False),
    Column("source", String, nullable=False),
    Index("named_places_by_position", "category", "latitude", "longitude"),
)

# `postcode` matches `postcodes.key`. It isn't a foreign key, because the two tables are loaded independently.
sales = Table(
    "sales",
    metadata,
    Column("postcode", String, nullable=False, index=True),
    Column("home_type", String, nullable=False),
    Column("price", Float, nullable=False),
    Column("source", String, nullable=False),
)
