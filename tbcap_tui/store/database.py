"""Hands out transactions on a project file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote
from weakref import WeakSet

from sqlalchemy import QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from tbcap_tui.errors import TbcapError
from tbcap_tui.safe_writing import replacing

SCHEMA_VERSION = "0003"
LOCK_WAIT_SECONDS = 5.0
_LEAST_FREE = 2**16  # bytes

Tx = Session
Journal = Literal["wal", "delete"]

_FAULTS = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again when that has finished",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space, and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Copy it to a place where you can write",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists, and that you may write there",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk failed. On NFS, use --journal delete",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "is damaged. Restore a backup",
}
_connected: WeakSet["Database"] = WeakSet()


class StoreError(TbcapError):
    """The project file could not be used. The transaction changed nothing."""


class DiskFull(StoreError):
    pass


class Database:
    """Safe to share between threads: each transaction takes a connection of its own."""

    def __init__(
        self,
        path: Path,
        *,
        read_only: bool = False,
        immutable: bool = False,
        copy: Path | None = None,
        is_full: bool = False,
    ) -> None:
        """A `copy` is opened in the file's place. `is_full` says that a full disk is why it is read-only."""
        self.path, self._is_full = path, is_full
        self._address = (
            f"{uri_of((copy or path).absolute())}?mode={'ro' if read_only else 'rwc'}&immutable={int(immutable)}"
        )
        self._engine = create_engine("sqlite://", creator=self.connect, poolclass=QueuePool, max_overflow=-1)

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        _connected.add(self)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        return connection

    def close(self) -> None:
        self._engine.dispose()
        _connected.discard(self)

    def is_at(self, path: Path) -> bool:
        """Whether the path is this file, under any name, or one of its journals."""
        own = self.path.resolve()
        journals = {own.with_name(own.name + suffix) for suffix in ("-wal", "-shm", "-journal")}
        return path.resolve() in journals or (path.exists() and own.exists() and path.samefile(own))

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        with self.explaining_faults(), Session(self._engine, expire_on_commit=False) as tx:
            tx.connection().exec_driver_sql("BEGIN")
            yield tx

    @contextmanager
    def writing(self, *, wait: bool = True, synced: bool = True) -> Iterator[Tx]:
        """Takes the write lock first, so what the block reads still holds when it writes.

        Unless it is `synced`, a power cut may take the whole transaction back.
        """
        with self.explaining_faults(), Session(self._engine, expire_on_commit=False) as tx:
            run = tx.connection().exec_driver_sql
            run(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000) if wait else 0}")
            run(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            try:
                run("BEGIN IMMEDIATE")
            finally:
                run(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")
            yield tx
            tx.commit()

    @contextmanager
    def explaining_faults(self, writing_to: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            code = sqlite3.SQLITE_CORRUPT if "Could not decode" in str(cause) else code
            if code not in _FAULTS:
                raise
            is_ours = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_BUSY)
            path = self.path if is_ours else writing_to or self.path
            if self._means_full(getattr(cause, "sqlite_errorcode", 0), path):
                raise DiskFull(f"{path} {_FAULTS[sqlite3.SQLITE_FULL]}.") from error
            raise StoreError(f"{path} {_FAULTS[code]}.") from error

    def _means_full(self, code: int, path: Path) -> bool:
        """SQLite has several names for it."""
        with suppress(OSError):
            if code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
                return (
                    code == sqlite3.SQLITE_IOERR_SHMSIZE or shutil.disk_usage(path.resolve().parent).free < _LEAST_FREE
                )
        return code == sqlite3.SQLITE_FULL or (code & 0xFF == sqlite3.SQLITE_READONLY and self._is_full)

    def version(self) -> str | None:
        """The schema's version, or None for a file with nothing in it yet."""
        with self.reading() as tx:
            run = tx.connection().exec_driver_sql
            if not run("SELECT count(*) FROM sqlite_master").scalar():
                return None
            return str(run("SELECT version_num FROM alembic_version").scalar())

    def reads_beside_writes(self) -> bool:
        with self.reading() as tx:
            return bool(tx.connection().exec_driver_sql("PRAGMA journal_mode").scalar() == "wal")

    def set_journal(self, journal: Journal) -> None:
        self.close()  # SQLite changes the journal only for a file's sole connection
        with self.explaining_faults(), closing(self.connect()) as connection:
            connection.execute("PRAGMA journal_mode = " + ("WAL" if journal == "wal" else "DELETE"))

    def back_up(self, target: Path) -> None:
        """A consistent copy in one file, while others go on writing. It is checked before it gets its name."""
        with replacing(target) as partial:
            with self.explaining_faults(writing_to=target), closing(self.connect()) as connection:
                journal = connection.execute("PRAGMA journal_mode").fetchone()[0]
                connection.execute("VACUUM INTO ?", (str(partial),))
            with self.explaining_faults(writing_to=target), closing(Database(partial).connect()) as copy:
                if (
                    copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",)
                    or copy.execute("PRAGMA foreign_key_check").fetchone()
                ):
                    raise StoreError(f"{self.path} is damaged, so no backup was made. Restore an earlier one.")
                if journal == "wal":
                    copy.execute("PRAGMA journal_mode = WAL")
            with suppress(OSError):
                partial.chmod(self.path.stat().st_mode & 0o777 | 0o600)


def uri_of(path: PurePath) -> str:
    """With no host, which SQLite refuses: a Windows share stays part of the path."""
    return "file://" + "/" * (not path.as_posix().startswith("/")) + quote(os.fsencode(path.as_posix()), safe="/:")


def is_open_here(path: Path) -> bool:
    """Closing a second handle on such a file would drop SQLite's POSIX locks on it."""
    return any(database.is_at(path) for database in list(_connected))
