"""Queries on pages, their sources and their proposals."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import delete, insert
from sqlmodel import col, select

from tbcap_tui.errors import TbcapError
from tbcap_tui.store import settings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow, ProposalRow, SourceRow

GAPS = "gaps"


class Stamp(NamedTuple):
    id: int
    crc32: int
    size: int
    context: bool


def by_id(tx: Tx, page_id: int) -> PageRow:
    if row := tx.get(PageRow, page_id):
        return row
    raise TbcapError("That page has just been removed from the project.")


def by_name(tx: Tx, name: str) -> PageRow | None:
    return tx.exec(select(PageRow).where(PageRow.name == name)).first()


def by_names(tx: Tx, names: Sequence[str]) -> dict[str, PageRow]:
    return {row.name: row for row in tx.exec(select(PageRow).where(col(PageRow.name).in_(names)))}


def of_paper(tx: Tx, paper: str) -> Sequence[PageRow]:
    in_order = (col(PageRow.number), col(PageRow.name))
    return tx.exec(select(PageRow).where(PageRow.paper == paper).order_by(*in_order)).all()


def has_any(tx: Tx, field: Literal["name", "paper"], values: Iterable[str]) -> bool:
    run = tx.connection().exec_driver_sql
    return any(run(f"SELECT 1 FROM page WHERE {field} = ? LIMIT 1", (value,)).first() for value in values)


def named_like(tx: Tx, words: Sequence[str], limit: int) -> Sequence[PageRow]:
    matching = (col(PageRow.name).contains(word, autoescape=True) for word in words)
    ids = select(PageRow.id).where(*matching).limit(limit)  # scans the index of names, which is smaller than the rows
    return tx.exec(select(PageRow).where(col(PageRow.id).in_(ids))).all()


def after(tx: Tx, page_id: int, limit: int) -> Sequence[PageRow]:
    return tx.exec(select(PageRow).where(PageRow.id > page_id).order_by(col(PageRow.id)).limit(limit)).all()


def read_before(tx: Tx, reader_version: int, kind: str) -> Sequence[int]:
    return tx.exec(select(PageRow.id).where(col(PageRow.reader_version) < reader_version, PageRow.kind == kind)).all()


def count(tx: Tx) -> int:
    """Needs no scan, as a removal notes the gaps that it leaves among the ids."""
    return last_id(tx) - int(settings.get(tx, settings.EVERYONE, GAPS) or 0)


def last_id(tx: Tx) -> int:
    return tx.connection().exec_driver_sql("SELECT max(id) FROM page").scalar() or 0


def stamps(tx: Tx, names: Sequence[str]) -> dict[str, Stamp]:
    fields = ("name", *Stamp._fields)
    query = select(*(getattr(PageRow, field) for field in fields)).where(col(PageRow.name).in_(names))
    return {name: Stamp(*rest) for name, *rest in tx.connection().execute(query)}


def add(tx: Tx, rows: Sequence[dict[str, Any]], sources: Sequence[bytes | None]) -> range:
    """Adds pages by their columns, which is ten times quicker than by objects. Returns their ids."""
    first = last_id(tx) + 1
    ids = range(first, first + len(rows))
    if rows:
        tx.connection().execute(insert(PageRow), [{**row, "id": id} for id, row in zip(ids, rows, strict=True)])
    packed = [{"page_id": id, "packed": source} for id, source in zip(ids, sources, strict=True) if source is not None]
    if packed:
        tx.connection().execute(insert(SourceRow), packed)
    return ids


def source(tx: Tx, page_id: int) -> bytes | None:
    return tx.exec(select(SourceRow.packed).where(SourceRow.page_id == page_id)).first()


def proposal(tx: Tx, page_id: int) -> ProposalRow | None:
    return tx.get(ProposalRow, page_id, populate_existing=True)


def put_proposal(
    tx: Tx, page_id: int, reader_version: int, reading: str, tokens: bytes | None = None, own: str | None = None
) -> None:
    tx.connection().exec_driver_sql(
        "INSERT OR REPLACE INTO proposal (page_id, reader_version, reading, tokens, own) VALUES (?, ?, ?, ?, ?)",
        (page_id, reader_version, reading, tokens, own),
    )


def add_proposals(tx: Tx, reader_version: int, readings: dict[int, str]) -> None:
    """For the pages that have none."""
    rows = [{"page_id": id, "reader_version": reader_version, "reading": reading} for id, reading in readings.items()]
    tx.connection().execute(insert(ProposalRow).prefix_with("OR IGNORE"), rows)


def places(tx: Tx, page_ids: Sequence[int]) -> list[tuple[int, str, str | None, int | None]]:
    query = select(PageRow.id, PageRow.name, PageRow.paper, PageRow.number).where(col(PageRow.id).in_(page_ids))
    return [*map(tuple, tx.connection().execute(query))]


def proposals(tx: Tx, page_ids: Sequence[int]) -> dict[int, str]:
    query = select(ProposalRow.page_id, ProposalRow.reading).where(col(ProposalRow.page_id).in_(page_ids))
    return dict(tx.exec(query).all())


def of_records(tx: Tx) -> Sequence[int]:
    return tx.exec(select(PageRow.id).where(col(PageRow.reader_version).is_(None))).all()


def drop_proposal(tx: Tx, page_id: int) -> None:
    tx.exec(delete(ProposalRow).where(col(ProposalRow.page_id) == page_id))
