"""Queries on what a project remembers for each curator."""

from sqlalchemy import insert

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import SettingRow

EVERYONE = ""


def get(tx: Tx, curator: str, key: str) -> str | None:
    row = tx.get(SettingRow, (curator, key), populate_existing=True)
    return row.value if row else None


def put(tx: Tx, curator: str, key: str, value: str) -> None:
    row = {"curator": curator, "key": key, "value": value}
    tx.connection().execute(insert(SettingRow).prefix_with("OR REPLACE"), row)
