"""Withhold every sentence that predates the privacy tagger, until the next build has screened it.

Documents, sentences, opinions and verdicts are kept. Only the rows that are derived from quotable text are deleted.
"""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.execute("UPDATE sentences SET quotable = false WHERE quotable")
    for table in ("quotes", "passages", "embeddings"):
        op.execute(f"DELETE FROM {table}")
    # A trend's term is a word from the text, so it can be a name.
    op.execute("DELETE FROM trends WHERE term IS NOT NULL")
    op.execute("DELETE FROM summaries WHERE step IN ('quotes', 'trends')")
    # Without an extraction version, the next build, which `serve` starts, extracts every document again.
    op.execute("DELETE FROM facts WHERE name = 'reader'")
    op.execute("""UPDATE facts SET value = '""' WHERE name = 'published'""")
