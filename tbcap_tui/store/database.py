"""Opens a project file, and hands out transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from weakref import WeakSet

from sqlalchemy import QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from tbcap_tui.errors import TbcapError
from tbcap_tui.files import replacing
from tbcap_tui.logs import log

SCHEMA_VERSION = "0002"
APPLICATION_ID = b"tbcp"
LOCK_WAIT_SECONDS = 5.0

Tx = Session
Journal = Literal["wal", "delete"]

_APPLICATION_ID_AT = slice(68, 72)
_FAULTS = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again when that has finished",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space, and try again",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Copy it to a place where you can write",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists, and that you may write there",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk failed or is full. On NFS, use --journal delete",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "is damaged. Restore a backup",
}
_connected: WeakSet["Database"] = WeakSet()


class StoreError(TbcapError):
    """The project file could not be used. The transaction changed nothing."""


class Database:
    """Safe to share between threads: each transaction takes a connection of its own."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._address = f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rwc'}"
        self._engine = create_engine("sqlite://", creator=self.connect, poolclass=QueuePool, max_overflow=-1)

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        _connected.add(self)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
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
    def writing(self, *, wait: bool = True) -> Iterator[Tx]:
        """Takes the write lock first, so what the block reads still holds when it writes."""
        with self.explaining_faults(), Session(self._engine, expire_on_commit=False) as tx:
            run = tx.connection().exec_driver_sql
            run(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000) if wait else 0}")
            try:
                run("BEGIN IMMEDIATE")
            finally:
                run(f"PRAGMA busy_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")
            yield tx
            tx.commit()

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            fault = _FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
            if fault is None:
                raise
            raise StoreError(f"{self.path} {fault}.") from error

    def version(self) -> str | None:
        """The schema's version, or None for a file with nothing in it yet."""
        with self.reading() as tx:
            run = tx.connection().exec_driver_sql
            if not run("SELECT count(*) FROM sqlite_master").scalar():
                return None
            return str(run("SELECT version_num FROM alembic_version").scalar())

    def set_journal(self, journal: Journal) -> None:
        self.close()  # SQLite changes the journal only for a file's sole connection
        with self.explaining_faults(), closing(self.connect()) as connection:
            connection.execute("PRAGMA journal_mode = " + ("WAL" if journal == "wal" else "DELETE"))

    def back_up(self, target: Path) -> None:
        """A consistent copy in one file, while others go on writing."""
        with replacing(target) as partial, Database(target).explaining_faults(), closing(self.connect()) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))


def open_database(path: Path, *, create: bool = False, journal: Journal | None = None) -> Database:
    """The project at the path, migrated if it is older. A file that is not ours is refused untouched."""
    check_ours(path, may_be_new=create)
    database = Database(path)
    version = database.version()
    log.debug("Opening %s, of schema %s", path, version)
    if version is None:
        if not create:
            raise _no_project(path)
        _create_schema(database)
        journal = journal or "wal"
    elif version != SCHEMA_VERSION:
        check_not_newer(path, version)
        from tbcap_tui.store.migrations import migrate  # alembic is slow to import

        database.back_up(path.with_name(f"{path.name}.schema-{version}.backup"))
        with database.explaining_faults():
            migrate(database.connect)
    if journal:
        database.set_journal(journal)
    return database


@contextmanager
def open_unchanged(path: Path) -> Iterator[Database]:
    """Someone else's project, for reading only. An older one is migrated in a temporary copy."""
    check_ours(path)
    with closing(Database(path, read_only=True)) as database:
        version = database.version()
        if version is None:
            raise _no_project(path)
        check_not_newer(path, version)
        if version == SCHEMA_VERSION:
            yield database
            return
        with TemporaryDirectory() as folder:
            database.back_up(Path(folder, path.name))
            with closing(open_database(Path(folder, path.name))) as migrated:
                yield migrated


def check_ours(path: Path, *, may_be_new: bool = False) -> None:
    """Reads the header itself, since SQLite may write to a file merely by opening it."""
    if any(database.is_at(path) for database in _connected):
        return  # closing a second handle on the file would drop SQLite's POSIX locks on it
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        header = b""
    except OSError as error:
        raise StoreError(f"{path} cannot be opened: {error.strerror}.") from None
    if not header and not may_be_new:
        raise _no_project(path)
    if header and not (header.startswith(b"SQLite format 3") and header[_APPLICATION_ID_AT] == APPLICATION_ID):
        raise StoreError(f"{path} is not a tbcap project, and was left untouched.")


def check_not_newer(path: Path, version: str) -> None:
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer tbcap (schema {version}), and was left untouched. Upgrade.")


def _no_project(path: Path) -> StoreError:
    return StoreError(f"There is no project at {path}. Start one with `tbcap import PATH`, or name one with --db.")


def _create_schema(database: Database) -> None:
    """From schema.sql, which a test holds equal to the migrations' result, so a new project needs no alembic."""
    schema = resources.files("tbcap_tui.db").joinpath("schema.sql").read_text("utf-8")
    with database.writing() as tx:
        run = tx.connection().exec_driver_sql
        if not run("SELECT count(*) FROM sqlite_master").scalar():  # another process may have been quicker
            for statement in schema.split(";\n"):
                run(statement)
