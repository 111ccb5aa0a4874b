"""The first tables."""

import sqlalchemy as sa
from alembic import context, op

revision = "0001"
down_revision = None

_SEARCH = {
    "sqlite": (
        """CREATE VIRTUAL TABLE sentence_search USING fts5(
            text, content='sentences', content_rowid='id', tokenize='unicode61 remove_diacritics 2')""",
        """CREATE TRIGGER sentence_added AFTER INSERT ON sentences BEGIN
            INSERT INTO sentence_search (rowid, text) VALUES (new.id, new.text); END""",
        """CREATE TRIGGER sentence_removed AFTER DELETE ON sentences BEGIN
            INSERT INTO sentence_search (sentence_search, rowid, text) VALUES ('delete', old.id, old.text); END""",
    ),
    "postgresql": (
        r"""CREATE FUNCTION search_fold(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
            SELECT regexp_replace(normalize(lower($1 COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g') $$""",
        """ALTER TABLE sentences ADD sentence_search tsvector GENERATED ALWAYS AS (to_tsvector('simple',
            regexp_replace(search_fold(text) COLLATE "und-x-icu", '[^[:alnum:]]+', ' ', 'g'))) STORED""",
        "CREATE INDEX sentence_search_words ON sentences USING gin (sentence_search)",
        # The planner's statistics are samples of a column, where forgotten text would live on.
        "ALTER TABLE sentences ALTER text SET STATISTICS 0, ALTER sentence_search SET STATISTICS 0",
        "ALTER TABLE documents ALTER text SET STATISTICS 0, ALTER title SET STATISTICS 0, ALTER url SET STATISTICS 0",
    ),
}


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "figures",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("measure", sa.String(), nullable=False),
        sa.Column("value", sa.Float(), nullable=False),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("estimate", sa.Boolean(), nullable=False),
        sa.Column("scope", sa.String(), nullable=True),
        sa.Column("rank", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("area", "measure"),
    )
    op.create_table(
        "forgotten",
        sa.Column("fingerprint", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("fingerprint"),
    )
    op.create_table(
        "predictions",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("aspect", sa.String(), nullable=False),
        sa.Column("score", sa.Float(), nullable=False),
        sa.Column("low", sa.Float(), nullable=False),
        sa.Column("high", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("area", "aspect"),
    )
    op.create_table(
        "profiles",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("voices", sa.Integer(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("area"),
    )
    op.create_table(
        "sources",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("news", sa.Boolean(), nullable=False),
        sa.Column("version", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "verdicts",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("aspect", sa.String(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("score", sa.Float(), nullable=False),
        sa.Column("low", sa.Float(), nullable=False),
        sa.Column("high", sa.Float(), nullable=False),
        sa.Column("positive", sa.Integer(), nullable=False),
        sa.Column("negative", sa.Integer(), nullable=False),
        sa.Column("speakers", sa.JSON(), nullable=False),
        sa.Column("first_year", sa.Integer(), nullable=True),
        sa.Column("last_year", sa.Integer(), nullable=True),
        sa.Column("measures", sa.String(), nullable=False),
        sa.Column("felt", sa.String(), nullable=True),
        sa.Column("missing", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("area", "aspect"),
    )
    op.create_table(
        "documents",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("voice", sa.String(), nullable=False),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("area", sa.String(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.name"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("source", "key"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_documents_fingerprint"), "documents", ["fingerprint"], unique=False)
    op.create_table(
        "listings",
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("listing", sa.String(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["source"], ["sources.name"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source", "listing"),
    )
    op.create_table(
        "sentences",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("document", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("quotable", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_sentences_document"), "sentences", ["document"], unique=False)
    op.create_table(
        "unread",
        sa.Column("document", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document"),
    )
    op.create_index(op.f("ix_unread_turn"), "unread", ["turn"], unique=False)
    op.create_table(
        "embeddings",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["sentence"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("area", "sentence"),
    )
    op.create_index(op.f("ix_embeddings_sentence"), "embeddings", ["sentence"], unique=False)
    op.create_table(
        "mentions",
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("named", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["sentence"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence", "area"),
    )
    op.create_index(op.f("ix_mentions_area"), "mentions", ["area"], unique=False)
    op.create_table(
        "opinions",
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("aspect", sa.String(), nullable=False),
        sa.Column("polarity", sa.String(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(["sentence"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence", "area", "aspect"),
    )
    op.create_index("opinions_by_area", "opinions", ["area", "aspect"], unique=False)
    op.create_table(
        "quotes",
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("aspect", sa.String(), nullable=False),
        sa.Column("polarity", sa.String(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("sentence", sa.Integer(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("after_dark", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["sentence"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("place", "aspect", "polarity", "rank"),
    )
    op.create_index(op.f("ix_quotes_rank"), "quotes", ["rank"], unique=False)
    op.create_index(op.f("ix_quotes_sentence"), "quotes", ["sentence"], unique=False)
    op.create_table(
        "trends",
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("term", sa.String(), nullable=True),
        sa.Column("aspect", sa.String(), nullable=True),
        sa.Column("polarity", sa.String(), nullable=True),
        sa.Column("first", sa.Date(), nullable=False),
        sa.Column("last", sa.Date(), nullable=False),
        sa.Column("people", sa.Integer(), nullable=False),
        sa.Column("expected", sa.Float(), nullable=False),
        sa.Column("deviations", sa.Float(), nullable=False),
        sa.Column("origin", sa.String(), nullable=True),
        sa.Column("sentence", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["sentence"], ["sentences.id"], ondelete="CASCADE"),
    )
    op.create_index(op.f("ix_trends_area"), "trends", ["area"], unique=False)
    op.create_index(op.f("ix_trends_last"), "trends", ["last"], unique=False)
    op.create_index(op.f("ix_trends_sentence"), "trends", ["sentence"], unique=False)
    for statement in _SEARCH[op.get_bind().dialect.name]:
        op.get_bind().exec_driver_sql(statement)
    facts = sa.table("facts", sa.column("name"), sa.column("value", sa.JSON))
    op.bulk_insert(facts, [{"name": "city", "value": context.config.attributes["city"]}])
