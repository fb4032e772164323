"""Queries on papers and their PDFs."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert
from sqlmodel import col, select

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow, PaperRow, PdfRow


class StoredPdf(NamedTuple):
    """Without its bytes."""

    id: int
    sha256: bytes
    name: str
    paper: str
    style: str


_PDFS = select(*(getattr(PdfRow, field) for field in StoredPdf._fields))


def pdf_where(tx: Tx, **values: object) -> StoredPdf | None:
    row = tx.connection().execute(_PDFS.filter_by(**values).limit(1)).first()
    return StoredPdf(*row) if row else None


def pdfs(tx: Tx) -> list[StoredPdf]:
    return [StoredPdf(*row) for row in tx.connection().execute(_PDFS.order_by(PdfRow.id))]


def packed_pdf(tx: Tx, pdf_id: int) -> bytes:
    return tx.exec(select(PdfRow.packed).where(PdfRow.id == pdf_id)).one()


def add_pdf(tx: Tx, pdf: StoredPdf, packed: bytes) -> StoredPdf:
    """Returns it with its id."""
    row = {**pdf._asdict(), "id": None, "packed": packed}
    return pdf._replace(id=tx.connection().execute(insert(PdfRow), row).lastrowid)


def pages_of_pdf(tx: Tx, pdf_id: int) -> Sequence[PageRow]:
    return tx.exec(select(PageRow).where(PageRow.pdf_id == pdf_id)).all()


def paper(tx: Tx, paper_id: str) -> PaperRow:
    """An empty one where nothing is known of it."""
    return tx.get(PaperRow, paper_id) or PaperRow(id=paper_id)


def all_papers(tx: Tx) -> Sequence[PaperRow]:
    return tx.exec(select(PaperRow)).all()


def note(tx: Tx, paper_id: str, *, replacing: bool = False, **facts: str | None) -> None:
    """Fills in what was not known of the paper."""
    row = paper(tx, paper_id)
    for name, value in facts.items():
        if value and (replacing or getattr(row, name) is None):
            setattr(row, name, value)
            tx.add(row)


def without_pdf(tx: Tx) -> Sequence[str]:
    """The name of one page of each paper that has no PDF."""
    lacking = col(PageRow.paper).not_in(select(PdfRow.paper)), col(PageRow.reader_version).is_not(None)
    return tx.exec(select(PageRow.name).where(*lacking).group_by(col(PageRow.paper)).order_by(col(PageRow.paper))).all()
