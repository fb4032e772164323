"""Queries on what a project remembers for each curator."""

from sqlalchemy import insert

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import SettingRow

EVERYONE = ""


def get(tx: Tx, curator: str, key: str) -> str | None:
    return (
        tx.connection()
        .exec_driver_sql("SELECT value FROM setting WHERE curator = ? AND key = ?", (curator, key))
        .scalar()
    )


def put(tx: Tx, curator: str, key: str, value: str) -> None:
    row = {"curator": curator, "key": key, "value": value}
    tx.connection().execute(insert(SettingRow).prefix_with("OR REPLACE"), row)
