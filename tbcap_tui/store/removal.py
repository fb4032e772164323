"""Deletes pages, with all that hangs on them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete
from sqlmodel import col, func, select

from tbcap_tui.store import documents, pages, papers, queue, settings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import (
    DocumentRow,
    DraftRow,
    OpinionRow,
    PageRow,
    PaperRevisionRow,
    ProposalRow,
    RevisionRow,
    SightingRow,
    SourceRow,
    StepRow,
)

_OF_A_PAGE: tuple[Any, ...] = (DraftRow, OpinionRow, ProposalRow, RevisionRow, SightingRow, SourceRow)


def remove_pages(tx: Tx, page_ids: Sequence[int], document_ids: Sequence[int] = ()) -> None:
    """A document, and what is known of a paper, go with their last page. One that has none has to be named."""
    touched, of_papers = set(document_ids), set[str]()
    for page_id in page_ids:
        row = pages.by_id(tx, page_id)
        touched.update(filter(None, [row.document_id]))
        of_papers.add(row.paper or row.name)
        queue.remove(tx, page_id)
        for table in _OF_A_PAGE:
            tx.exec(delete(table).where(table.page_id == page_id))
        tx.exec(delete(PageRow).where(col(PageRow.id) == page_id))
    for document in filter(None, (documents.where(tx, id=each) for each in touched)):
        is_used = bool(documents.pages_of(tx, document.id))
        of_papers.add(document.paper)
        settings.put(tx, settings.EVERYONE, _lacking(document.id), "yes" * is_used)
        if not is_used:
            tx.exec(delete(DocumentRow).where(col(DocumentRow.id) == document.id))
    for paper in of_papers:
        if not (pages.of_paper(tx, paper) or documents.where(tx, paper=paper)):
            papers.forget(tx, paper)
    made = (~select(each.batch).where(each.batch == StepRow.batch).exists() for each in (RevisionRow, PaperRevisionRow))
    tx.exec(delete(StepRow).where(*made))
    gaps = pages.last_id(tx) - tx.exec(select(func.count()).select_from(PageRow)).one()
    settings.put(tx, settings.EVERYONE, pages.GAPS, str(gaps))


def lacks_pages(tx: Tx, document_id: int) -> bool:
    return bool(settings.get(tx, settings.EVERYONE, _lacking(document_id)))


def note_whole(tx: Tx, document_id: int) -> None:
    if lacks_pages(tx, document_id):
        settings.put(tx, settings.EVERYONE, _lacking(document_id), "")


def _lacking(document_id: int) -> str:
    return f"document {document_id} lacks pages"
