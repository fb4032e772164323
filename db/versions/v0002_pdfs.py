"""PDFs, their papers, and the order of doubts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "paper",
        sa.Column("id", sa.String(), primary_key=True),
        *(sa.Column(name, sa.String()) for name in ("title", "doi", "licence", "link")),
    )
    op.create_table(
        "pdf",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("sha256", sa.LargeBinary(), nullable=False, unique=True),
        sa.Column("name", sa.String(), nullable=False, unique=True),
        sa.Column("paper", sa.String(), nullable=False, index=True),
        sa.Column("style", sa.String(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
    )
    op.execute(
        "ALTER TABLE page ADD COLUMN pdf_id INTEGER REFERENCES pdf (id)"
    )  # Alembic would copy the table for this
    op.create_index("ix_page_pdf_id", "page", ["pdf_id"])
    op.add_column("page", sa.Column("pdf_page", sa.Integer()))
    op.add_column("page", sa.Column("reads_pdf", sa.Boolean()))
    op.add_column("page", sa.Column("may_cite", sa.Boolean()))
    op.add_column("proposal", sa.Column("tokens", sa.LargeBinary()))
    op.add_column("queue", sa.Column("trust", sa.Float()))
    op.create_index("ix_revision_kind", "revision", ["kind"])
    op.drop_index("ix_queue_doubts_order", "queue")
    op.create_index("ix_queue_doubts_order", "queue", ["sure", "trust", "sort_key"])
