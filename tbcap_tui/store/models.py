"""The tables of a project file. `db/` holds their migrations and the schema as SQL."""

from sqlmodel import Field, Index, SQLModel

RECORDS = "records"  # the kind of a page that came as records, and has no source


class PaperRow(SQLModel, table=True):
    __tablename__ = "paper"

    id: str = Field(primary_key=True)
    title: str | None = None
    doi: str | None = None
    licence: str | None = None
    link: str | None = None
    authors: str | None = None
    arxiv: str | None = None
    doi_key: str | None = Field(default=None, index=True)
    corrected: str | None = None
    year: int | None = None
    licence_given: bool | None = None


class PaperRevisionRow(SQLModel, table=True):
    """Append-only."""

    __tablename__ = "paper_revision"

    uuid: str = Field(primary_key=True)
    paper: str = Field(index=True)
    author: str
    made_at: str
    batch: str = Field(index=True)
    before: str
    after: str


class DocumentRow(SQLModel, table=True):
    __tablename__ = "document"

    id: int = Field(default=None, primary_key=True)
    kind: str
    sha256: bytes = Field(unique=True)
    name: str = Field(unique=True)  # its pages are named after it
    paper: str = Field(index=True)
    origin: str = Field(index=True)
    style: str
    sections: str
    packed: bytes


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
    kind: str  # of the source that it is read from
    document_id: int | None = Field(default=None, foreign_key="document.id", index=True)
    document_page: int | None = None
    may_cite: bool | None = None  # a table. None where that takes a look at the source

    @property
    def is_of_document(self) -> bool:
        """And not a page file that was found in one."""
        return self.document_id is not None and self.size < 0


class SourceRow(SQLModel, table=True):
    __tablename__ = "source"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    packed: bytes


class ProposalRow(SQLModel, table=True):
    __tablename__ = "proposal"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    reader_version: int
    reading: str
    tokens: bytes | None = None  # of a PDF's page, so that the screen need not wait for PDFium
    own: str | None = None  # the reading before it was compared with a twin, where that changed it


class SightingRow(SQLModel, table=True):
    __tablename__ = "sighting"

    page_id: int = Field(primary_key=True, foreign_key="page.id")
    model: str = Field(primary_key=True)
    seen: str
    is_latest: bool  # of the page's models
    is_shown: bool  # the page's proposal has been judged by it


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
    kind: str = Field(index=True)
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
        Index("ix_queue_doubts_order", "sure", "trust", "sort_key"),
        Index("ix_queue_tally", "status", "tables", "kept_tables", "missing_tables"),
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
    trust: float | None = None  # the chance that the page is right, in spite of its doubts
    missing_tables: int = 0  # that the paper names, and that are most likely on this page
    verified: bool = False  # a witness has confirmed each of its tables
    by_model: bool = False  # for some of them, that is the second reader
    continued: bool = False  # its first table carries on from the page before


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
