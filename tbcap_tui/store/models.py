"""The tables of a project file. `db/` holds their migrations and the schema as SQL."""

from sqlmodel import Field, Index, SQLModel


class PageRow(SQLModel, table=True):
    __tablename__ = "page"

    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    paper: str | None = Field(index=True)
    number: int | None
    sha256: bytes
    # With the size, lets a repeated import pass over a zip member without inflating it.
    crc32: int
    size: int
    reader_version: int | None  # None for imported records, which have no source
    context: bool  # came along with a sample, and stays out of the queue


class SourceRow(SQLModel, table=True):
    __tablename__ = "source"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    packed: bytes


class ProposalRow(SQLModel, table=True):
    __tablename__ = "proposal"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    reader_version: int
    reading: str


class RevisionRow(SQLModel, table=True):
    """Append-only."""

    __tablename__ = "revision"

    id: int = Field(default=None, primary_key=True)
    uuid: str = Field(unique=True)
    page_id: int = Field(foreign_key="page.id", index=True)
    parents: str  # UUIDs with spaces between
    author: str
    made_at: str  # ISO 8601, in UTC
    batch: str = Field(index=True)
    kind: str
    summary: str
    state: str


class StepRow(SQLModel, table=True):
    """A curator's undo stack. It belongs to this file, and is not merged."""

    __tablename__ = "step"
    __table_args__ = (Index("ix_step_stack", "curator", "undone", "id"),)

    id: int = Field(default=None, primary_key=True)
    curator: str
    batch: str = Field(unique=True)
    kind: str
    summary: str
    made_at: str
    undone: bool = False


class QueueRow(SQLModel, table=True):
    """A summary of a page's present state, written in the transaction that changes it."""

    __tablename__ = "queue"
    __table_args__ = (
        Index("ix_queue_paper_order", "sort_key"),
        Index("ix_queue_doubts_order", "sure", "sort_key"),
        Index("ix_queue_tally", "status", "tables", "kept_tables"),
    )

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    name: str
    paper: str = Field(index=True)  # the page's own name where its paper is unknown
    sort_key: str
    status: str
    by_rule: bool
    tables: int
    kept_tables: int
    task_tables: int  # kept tables whose caption has a second sentence
    caption_sentences: int  # of the shortest caption; 0 where a table has none
    one_column: bool | None
    single_table: bool | None
    three_sentences: bool | None
    sure: bool
    touched: bool  # a person edited, overruled or flagged something
    flagged: bool
    suspect: bool
    audit: str | None = Field(index=True)


class OpinionRow(SQLModel, table=True):
    """What one person made of a page that others decided too, before anyone settled it."""

    __tablename__ = "opinion"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    curator: str = Field(primary_key=True)
    opinion: str


class DraftRow(SQLModel, table=True):
    __tablename__ = "draft"

    uuid: str = Field(primary_key=True)
    page_id: int = Field(foreign_key="page.id", index=True)
    table_id: int
    made_at: str
    basis: str
    generated: str


class OutputRow(SQLModel, table=True):
    __tablename__ = "output"

    key: str = Field(primary_key=True)
    text: str


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    curator: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    value: str
