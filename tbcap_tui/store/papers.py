"""Queries on papers and their PDFs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import exists, insert
from sqlmodel import col, func, select

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import DraftRow, PageRow, PaperRow, PdfRow, ProposalRow, RevisionRow, SourceRow


class StoredPdf(NamedTuple):
    """Without its bytes."""

    id: int
    sha256: bytes
    name: str
    paper: str
    style: str


class Leaf(NamedTuple):
    """A page, as far as its paper has to know it."""

    id: int
    name: str
    number: int | None
    pdf_id: int | None
    pdf_page: int | None
    reads_pdf: bool | None
    may_cite: bool | None
    is_revised: bool
    is_drafted: bool
    unread: bytes | None  # its packed source, where no reading is stored


class Facts(NamedTuple):
    title: str | None = None
    licence: str | None = None


class StoredPaper(NamedTuple):
    facts: Facts
    pages: list[Leaf]


_LEAVES: Any = (
    sqlalchemy.select(
        func.coalesce(PageRow.paper, PageRow.name),
        col(PaperRow.title),
        col(PaperRow.licence),
        *(getattr(PageRow, field) for field in Leaf._fields[:7]),
        exists().where(col(RevisionRow.page_id) == PageRow.id),
        exists().where(col(DraftRow.page_id) == PageRow.id),
        select(SourceRow.packed)
        .where(
            SourceRow.page_id == PageRow.id, ~exists().where(col(ProposalRow.page_id) == PageRow.id).correlate(PageRow)
        )
        .scalar_subquery(),
    )
    .select_from(PageRow)
    .outerjoin(PaperRow, col(PaperRow.id) == func.coalesce(PageRow.paper, PageRow.name))
)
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


def restyle(tx: Tx, pdf_id: int, style: str) -> None:
    tx.exec(sqlalchemy.update(PdfRow).where(col(PdfRow.id) == pdf_id).values(style=style))


def pages_of_pdf(tx: Tx, pdf_id: int) -> Sequence[PageRow]:
    return tx.exec(select(PageRow).where(PageRow.pdf_id == pdf_id)).all()


def page_of_pdf(tx: Tx, pdf_id: int, number: int) -> PageRow | None:
    return tx.exec(select(PageRow).where(PageRow.pdf_id == pdf_id, PageRow.pdf_page == number)).first()


def paper(tx: Tx, paper_id: str) -> PaperRow:
    """An empty one where nothing is known of it."""
    return tx.get(PaperRow, paper_id) or PaperRow(id=paper_id)


def of_pages(tx: Tx, page_ids: Sequence[int]) -> dict[str, StoredPaper]:
    """Their papers, by id. A page with no paper is one of its own, under its name."""
    run, chosen = tx.connection().execute, col(PageRow.id).in_(page_ids)
    ids = run(select(PageRow.paper).where(chosen).distinct()).scalars().all()
    found: dict[str, StoredPaper] = {}
    for paper_id, title, licence, *leaf in run(_LEAVES.where(chosen | col(PageRow.paper).in_(ids))):
        found.setdefault(paper_id, StoredPaper(Facts(title, licence), [])).pages.append(Leaf(*leaf))
    for each in found.values():  # SQLite would copy the sources to sort them
        each.pages.sort(key=lambda leaf: (-1 if leaf.number is None else leaf.number, leaf.name))
    return found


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
