"""Brings an older project file up to the present schema."""

import sqlite3
from collections.abc import Callable
from importlib import resources

from alembic import command
from alembic.config import Config
from sqlalchemy import NullPool, create_engine


def migrate(connect: Callable[[], sqlite3.Connection]) -> None:
    """All in one transaction, so a failure leaves the file as it was."""
    engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
    with engine.connect() as connection:
        # A batch migration drops and rebuilds a table, which would cascade with foreign keys on.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", _scripts().replace("%", "%%"))
        command.upgrade(config, "head")
        connection.commit()


def _scripts() -> str:
    return str(resources.files("tbcap_tui.db"))
