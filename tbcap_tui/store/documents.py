"""Queries on documents: the files that each hold a whole paper."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import insert, update
from sqlmodel import col, select

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import DocumentRow, PageRow


class StoredDocument(NamedTuple):
    """Without its bytes."""

    id: int
    kind: str
    sha256: bytes
    name: str
    paper: str
    origin: str
    style: str
    sections: str


def where(tx: Tx, **values: object) -> StoredDocument | None:
    return next(iter(_found(tx, values, "LIMIT 1")), None)


def all_where(tx: Tx, **values: object) -> list[StoredDocument]:
    """In the order of their arrival."""
    return _found(tx, values, "ORDER BY id")


def _found(tx: Tx, values: dict[str, object], ending: str) -> list[StoredDocument]:
    """As plain SQL, since an import asks this several times for each file."""
    tests = " AND ".join(["1", *(f"{name} = ?" for name in values)])
    query = f"SELECT {', '.join(StoredDocument._fields)} FROM document WHERE {tests} {ending}"
    return [StoredDocument(*row) for row in tx.connection().exec_driver_sql(query, (*values.values(),))]


def kinds_of(tx: Tx, paper: str) -> set[str]:
    return {document.kind for document in all_where(tx, paper=paper)}


def papers_with(tx: Tx, kinds: Collection[str]) -> set[str]:
    return set(tx.exec(select(DocumentRow.paper).where(col(DocumentRow.kind).in_(kinds))))


def hashes(tx: Tx) -> dict[bytes, int]:
    """Each one's id."""
    return dict(tx.exec(select(DocumentRow.sha256, DocumentRow.id)).all())


def packed(tx: Tx, document_id: int) -> bytes:
    return tx.exec(select(DocumentRow.packed).where(DocumentRow.id == document_id)).one()


def add(tx: Tx, document: StoredDocument, packed: bytes) -> StoredDocument:
    """Returns it with its id."""
    row = {**document._asdict(), "id": None, "packed": packed}
    return document._replace(id=tx.connection().execute(insert(DocumentRow), row).lastrowid)


def change(tx: Tx, document_id: int, **values: str) -> None:
    tx.connection().execute(update(DocumentRow).where(col(DocumentRow.id) == document_id).values(**values))


def pages_of(tx: Tx, document_id: int) -> Sequence[PageRow]:
    """In its order."""
    return tx.exec(select(PageRow).where(PageRow.document_id == document_id).order_by(col(PageRow.document_page))).all()


def page_of(tx: Tx, document_id: int, number: int) -> PageRow | None:
    return tx.exec(select(PageRow).where(PageRow.document_id == document_id, PageRow.document_page == number)).first()
