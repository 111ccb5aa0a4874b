"""A search index in order of merit, and summaries by which only changed places are published again."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_SEARCH = {
    "sqlite": (
        "DROP TRIGGER sentence_added",
        "DROP TRIGGER sentence_removed",
        "DROP TABLE sentence_search",
        """CREATE VIRTUAL TABLE passage_search USING fts5(
            tokens, content='passages', content_rowid='id',
            tokenize="ascii tokenchars '_'", detail=none, columnsize=0)""",
        """CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
            INSERT INTO passage_search (passage_search, rowid, tokens) VALUES ('delete', old.id, old.tokens); END""",
    ),
    "postgresql": (
        "ALTER TABLE sentences DROP sentence_search",
        "DROP FUNCTION search_fold",
        """ALTER TABLE passages ADD passage_search tsvector GENERATED ALWAYS AS (array_to_tsvector(string_to_array(
            ltrim(replace(' ' || tokens, ' ', ' ' || CAST(id >> 56 AS text) || '/')), ' '))) STORED""",
        "CREATE INDEX passage_search_tokens ON passages USING gin (passage_search)",
        "ALTER TABLE passages ALTER tokens SET STATISTICS 0, ALTER passage_search SET STATISTICS 0",
    ),
}


def upgrade() -> None:
    op.create_table(
        "passages",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False),
        sa.Column("sentence", sa.Integer(), sa.ForeignKey("sentences.id", ondelete="CASCADE"), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("tokens", sa.Text(), nullable=False),
    )
    op.create_index("ix_passages_sentence", "passages", ["sentence"])
    op.create_index("passages_by_area", "passages", ["area", "id"])
    for statement in _SEARCH[op.get_bind().dialect.name]:
        op.get_bind().exec_driver_sql(statement)

    op.create_table(
        "summaries",
        sa.Column("step", sa.String(), primary_key=True),
        sa.Column("place", sa.String(), primary_key=True),
        sa.Column("mark", sa.String(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
    )
    op.drop_index("ix_mentions_area")
    op.create_index("mentions_by_area", "mentions", ["area", "sentence"])

    op.add_column("quotes", sa.Column("voice", sa.String()))
    op.add_column("quotes", sa.Column("date", sa.Date()))
    op.drop_index("ix_quotes_rank")
    op.create_index("quotes_by_rank", "quotes", ["place", "rank"])
    op.execute(
        """UPDATE quotes SET (voice, date) = (SELECT documents.voice, documents.date
        FROM sentences JOIN documents ON documents.id = sentences.document WHERE sentences.id = quotes.sentence)"""
    )
    # The next build, which `serve` starts by itself, fills the new tables from what has been read.
    op.execute("""UPDATE facts SET value = '""' WHERE name = 'published'""")
