"""Tables of postcodes, named places and sales. The next build fills them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "postcodes",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("latitude", sa.Float(), nullable=False),
        sa.Column("longitude", sa.Float(), nullable=False),
        sa.Column("borough", sa.String()),
        sa.Column("flood_zone", sa.Float()),
        sa.Column("noise", sa.Float()),
        sa.Column("no2", sa.Float()),
        sa.Column("pm25", sa.Float()),
        sa.Column("source", sa.String()),
    )
    op.create_index("postcodes_by_position", "postcodes", ["latitude", "longitude"])
    op.create_table(
        "named_places",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.Column("latitude", sa.Float(), nullable=False),
        sa.Column("longitude", sa.Float(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
    )
    op.create_index("named_places_by_position", "named_places", ["category", "latitude", "longitude"])
    op.create_table(
        "sales",
        sa.Column("postcode", sa.String(), nullable=False),
        sa.Column("home_type", sa.String(), nullable=False),
        sa.Column("price", sa.Float(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
    )
    op.create_index("ix_sales_postcode", "sales", ["postcode"])
