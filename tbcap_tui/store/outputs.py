"""Queries on generated captions, and the cache of model output."""

from collections.abc import Iterable, Sequence

from sqlalchemy import insert
from sqlmodel import col, select

from tbcap_tui.store.database import Database, Tx
from tbcap_tui.store.models import DraftRow, OutputRow


class Outputs:
    """Model output by the hash of its input, model and decoding."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> str | None:
        with self._database.reading() as tx:
            return tx.exec(select(OutputRow.text).where(OutputRow.key == key)).first()

    def put(self, key: str, text: str) -> None:
        with self._database.writing() as tx:
            tx.connection().execute(insert(OutputRow).prefix_with("OR REPLACE"), {"key": key, "text": text})


def add_missing(tx: Tx, rows: Iterable[DraftRow | OutputRow]) -> int:
    """Returns how many were new."""
    run = tx.connection().execute
    return sum(run(insert(type(row)).prefix_with("OR IGNORE"), row.model_dump()).rowcount for row in rows)


def drafts_of(tx: Tx, page_id: int) -> Sequence[DraftRow]:
    oldest_first = (col(DraftRow.made_at), col(DraftRow.uuid))
    return tx.exec(select(DraftRow).where(DraftRow.page_id == page_id).order_by(*oldest_first)).all()


def drafted_pages(tx: Tx) -> Sequence[int]:
    return tx.exec(select(DraftRow.page_id).distinct()).all()


def outputs_after(tx: Tx, key: str, limit: int) -> Sequence[OutputRow]:
    return tx.exec(select(OutputRow).where(OutputRow.key > key).order_by(OutputRow.key).limit(limit)).all()
