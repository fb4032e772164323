"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _page_id(*, key: bool = False) -> sa.Column[int]:
    return sa.Column("page_id", sa.Integer, sa.ForeignKey("page.id"), primary_key=key, nullable=False, index=not key)


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {int.from_bytes(b'tbcp', 'big')}")
    op.create_table(
        "page",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("paper", sa.String, index=True),
        sa.Column("number", sa.Integer),
        *_required(sa.LargeBinary, "sha256"),
        *_required(sa.Integer, "crc32", "size"),
        sa.Column("reader_version", sa.Integer),
        *_required(sa.Boolean, "context"),
    )
    op.create_table("source", _page_id(key=True), *_required(sa.LargeBinary, "packed"))
    op.create_table(
        "proposal", _page_id(key=True), *_required(sa.Integer, "reader_version"), *_required(sa.String, "reading")
    )
    op.create_table(
        "revision",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", sa.String, nullable=False, unique=True),
        _page_id(),
        *_required(sa.String, "parents", "author", "made_at", "batch", "kind", "summary", "state"),
        sa.Index("ix_revision_batch", "batch"),
    )
    op.create_table(
        "step",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.String, "curator", "batch", "kind", "summary", "made_at"),
        *_required(sa.Boolean, "undone"),
        sa.UniqueConstraint("batch"),
        sa.Index("ix_step_stack", "curator", "undone", "id"),
    )
    op.create_table(
        "queue",
        _page_id(key=True),
        *_required(sa.String, "name", "paper", "sort_key", "status"),
        *_required(sa.Boolean, "by_rule"),
        *_required(sa.Integer, "tables", "kept_tables", "task_tables", "caption_sentences"),
        *(sa.Column(name, sa.Boolean) for name in ("one_column", "single_table", "three_sentences")),
        *_required(sa.Boolean, "sure", "touched", "flagged", "suspect"),
        sa.Column("audit", sa.String, index=True),
        sa.Index("ix_queue_paper", "paper"),
        sa.Index("ix_queue_paper_order", "sort_key"),
        sa.Index("ix_queue_doubts_order", "sure", "sort_key"),
        sa.Index("ix_queue_tally", "status", "tables", "kept_tables"),
    )
    op.execute("CREATE VIRTUAL TABLE search USING fts5(captions, cells, body)")
    op.create_table(
        "opinion",
        _page_id(key=True),
        sa.Column("curator", sa.String, primary_key=True),
        *_required(sa.String, "opinion"),
    )
    op.create_table(
        "draft",
        sa.Column("uuid", sa.String, primary_key=True),
        _page_id(),
        *_required(sa.Integer, "table_id"),
        *_required(sa.String, "made_at", "basis", "generated"),
    )
    op.create_table("output", sa.Column("key", sa.String, primary_key=True), *_required(sa.String, "text"))
    op.create_table(
        "setting",
        sa.Column("curator", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        *_required(sa.String, "value"),
    )
