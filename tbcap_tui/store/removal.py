"""Deletes pages, with all that hangs on them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete
from sqlmodel import col, func, select

from tbcap_tui.store import pages, queue, settings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import (
    DraftRow,
    OpinionRow,
    PageRow,
    PaperRow,
    PdfRow,
    ProposalRow,
    RevisionRow,
    SourceRow,
    StepRow,
)

_OF_A_PAGE: tuple[Any, ...] = (DraftRow, OpinionRow, ProposalRow, RevisionRow, SourceRow)


def remove_pages(tx: Tx, page_ids: Sequence[int]) -> None:
    """A PDF, and what is known of a paper, go with their last page."""
    for page_id in page_ids:
        row = pages.by_id(tx, page_id)
        pdf_id, paper = row.pdf_id, row.paper or row.name
        queue.remove(tx, page_id)
        for table in _OF_A_PAGE:
            tx.exec(delete(table).where(table.page_id == page_id))
        tx.exec(delete(PageRow).where(col(PageRow.id) == page_id))
        if pdf_id is not None:
            is_used = select(PageRow.id).where(PageRow.pdf_id == pdf_id).exists()
            tx.exec(delete(PdfRow).where(col(PdfRow.id) == pdf_id, ~is_used))
            settings.put(tx, settings.EVERYONE, _lacking(pdf_id), "yes")
        has_pages = select(PageRow.id).where(PageRow.paper == paper).exists()
        tx.exec(delete(PaperRow).where(col(PaperRow.id) == paper, ~has_pages))
    tx.exec(delete(StepRow).where(~select(RevisionRow.id).where(RevisionRow.batch == StepRow.batch).exists()))
    gaps = pages.last_id(tx) - tx.exec(select(func.count()).select_from(PageRow)).one()
    settings.put(tx, settings.EVERYONE, pages.GAPS, str(gaps))


def lacks_pages(tx: Tx, pdf_id: int) -> bool:
    return bool(settings.get(tx, settings.EVERYONE, _lacking(pdf_id)))


def note_whole(tx: Tx, pdf_id: int) -> None:
    if lacks_pages(tx, pdf_id):
        settings.put(tx, settings.EVERYONE, _lacking(pdf_id), "")


def _lacking(pdf_id: int) -> str:
    return f"pdf {pdf_id} lacks pages"
