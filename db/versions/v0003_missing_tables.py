"""A page is in the queue for a table that was not found, too."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("queue", sa.Column("missing_tables", sa.Integer(), nullable=False, server_default=sa.text("0")))
    op.drop_index("ix_queue_tally", "queue")
    op.create_index("ix_queue_tally", "queue", ["status", "tables", "kept_tables", "missing_tables"])
