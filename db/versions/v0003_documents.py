"""Documents of any kind, papers' descriptions and their corrections, a second reader's results, and the queue."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _documents()
    _pages()
    _papers()
    op.create_table(
        "sighting",
        sa.Column("page_id", sa.Integer(), sa.ForeignKey("page.id"), primary_key=True),
        sa.Column("model", sa.String(), primary_key=True),
        sa.Column("seen", sa.String(), nullable=False),
        sa.Column("is_latest", sa.Boolean(), nullable=False),
        sa.Column("is_shown", sa.Boolean(), nullable=False),
    )
    op.add_column("proposal", sa.Column("own", sa.String()))
    op.add_column("queue", sa.Column("missing_tables", sa.Integer(), nullable=False, server_default=sa.text("0")))
    for name in ("verified", "by_model", "continued"):
        op.add_column("queue", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.text("0")))
    op.drop_index("ix_queue_tally", "queue")
    op.create_index("ix_queue_tally", "queue", ["status", "tables", "kept_tables", "missing_tables"])


def _documents() -> None:
    op.create_table(
        "document",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("sha256", sa.LargeBinary(), nullable=False, unique=True),
        sa.Column("name", sa.String(), nullable=False, unique=True),
        sa.Column("paper", sa.String(), nullable=False, index=True),
        sa.Column("origin", sa.String(), nullable=False, index=True),
        sa.Column("style", sa.String(), nullable=False),
        sa.Column("sections", sa.String(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
    )
    # One at a time, so that each takes the room that the last has left.
    for (pdf_id,) in op.get_bind().exec_driver_sql("SELECT id FROM pdf").all():
        columns = "id, 'pdf', sha256, name, paper, '', style, '{}', packed"
        op.execute(f"INSERT INTO document SELECT {columns} FROM pdf WHERE id = {pdf_id:d}")
        op.execute(f"DELETE FROM pdf WHERE id = {pdf_id:d}")
    op.drop_table("pdf")
    op.execute("UPDATE setting SET key = replace(key, 'pdf ', 'document ') WHERE key LIKE 'pdf % lacks pages'")


def _pages() -> None:
    op.create_table(
        "new_page",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False, unique=True),
        sa.Column("paper", sa.String()),
        sa.Column("number", sa.Integer()),
        sa.Column("sha256", sa.LargeBinary(), nullable=False),
        sa.Column("crc32", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("reader_version", sa.Integer()),
        sa.Column("context", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("document_id", sa.Integer(), sa.ForeignKey("document.id")),
        sa.Column("document_page", sa.Integer()),
        sa.Column("may_cite", sa.Boolean()),
    )
    kind = "CASE WHEN reads_pdf THEN 'pdf' WHEN reader_version IS NULL THEN 'records' ELSE 'docbank' END"
    kept = "id, name, paper, number, sha256, crc32, size, reader_version, context"
    op.execute(f"INSERT INTO new_page SELECT {kept}, {kind}, pdf_id, pdf_page, may_cite FROM page")
    op.drop_table("page")
    op.rename_table("new_page", "page")
    op.create_index("ix_page_paper", "page", ["paper"])
    op.create_index("ix_page_document_id", "page", ["document_id"])


def _papers() -> None:
    for name in ("authors", "arxiv", "doi_key", "corrected"):
        op.add_column("paper", sa.Column(name, sa.String()))
    op.add_column("paper", sa.Column("year", sa.Integer()))
    op.add_column("paper", sa.Column("licence_given", sa.Boolean()))
    op.create_index("ix_paper_doi_key", "paper", ["doi_key"])
    # Whether a licence was the user's is not known, so no markup may replace it.
    op.execute("UPDATE paper SET doi_key = lower(doi), licence_given = licence IS NOT NULL")
    op.execute("UPDATE paper SET arxiv = id WHERE link LIKE 'https://arxiv%'")
    op.execute("UPDATE paper SET link = NULL")  # each followed from the arXiv id or the DOI
    op.create_table(
        "paper_revision",
        sa.Column("uuid", sa.String(), primary_key=True),
        sa.Column("paper", sa.String(), nullable=False, index=True),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("made_at", sa.String(), nullable=False),
        sa.Column("batch", sa.String(), nullable=False, index=True),
        sa.Column("before", sa.String(), nullable=False),
        sa.Column("after", sa.String(), nullable=False),
    )
