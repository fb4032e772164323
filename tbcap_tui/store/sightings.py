"""Queries on what each second reader saw on a page."""

from collections.abc import Collection, Sequence

from sqlalchemy import and_, delete, exists, or_, update
from sqlmodel import col, select

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow, QueueRow, SightingRow
from tbcap_tui.store.queue import FOR_REVIEW


def get(tx: Tx, page_id: int, model: str | None = None) -> SightingRow | None:
    """With no model, that of the latest."""
    which = col(SightingRow.is_latest) if model is None else col(SightingRow.model) == model
    query = select(SightingRow).where(SightingRow.page_id == page_id, which)
    return tx.exec(query.execution_options(populate_existing=True)).first()


def put(tx: Tx, page_id: int, model: str, seen: str, *, is_shown: bool) -> None:
    tx.exec(update(SightingRow).where(col(SightingRow.page_id) == page_id).values(is_latest=False, is_shown=False))
    tx.connection().exec_driver_sql(
        "INSERT OR REPLACE INTO sighting (page_id, model, seen, is_latest, is_shown) VALUES (?, ?, ?, 1, ?)",
        (page_id, model, seen, is_shown),
    )


def forget(tx: Tx, page_id: int) -> None:
    tx.exec(delete(SightingRow).where(col(SightingRow.page_id) == page_id))


def pages_of_pictures(tx: Tx) -> Sequence[int]:
    """Those that were seen, and have no document to draw them."""
    return tx.exec(select(SightingRow.page_id).join(PageRow).where(col(PageRow.document_id).is_(None)).distinct()).all()


def due(tx: Tx, model: str, kinds: Collection[str], *, all_pages: bool) -> Sequence[int]:
    """The pages of these kinds that the model has yet to judge, in the queue's order. One that is reopened is due."""
    is_open = and_(col(QueueRow.status) == "pending", ~col(QueueRow.touched)).is_(True)
    is_done = exists().where(
        col(SightingRow.page_id) == PageRow.id,
        col(SightingRow.model) == model,
        col(SightingRow.is_latest),
        or_(col(SightingRow.is_shown), ~is_open),
    )
    query = (
        select(PageRow.id)
        .outerjoin(QueueRow)
        .where(col(PageRow.kind).in_(kinds), col(QueueRow.status).is_distinct_from("rejected"), ~is_done)
        .where(or_(FOR_REVIEW, ~col(PageRow.context)) if all_pages else FOR_REVIEW)
    )
    order = (col(QueueRow.sure).is_(None), col(QueueRow.sure), col(QueueRow.trust), col(QueueRow.sort_key))
    return tx.exec(query.order_by(*order, col(PageRow.id))).all()
