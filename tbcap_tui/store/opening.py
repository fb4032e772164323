"""Opens a project file: checks it, migrates it, or reads it without leaving a trace."""

import atexit
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import resources
from pathlib import Path

from tbcap_tui.logs import log
from tbcap_tui.safe_writing import scratch_beside
from tbcap_tui.store.database import SCHEMA_VERSION, Database, DiskFull, Journal, StoreError, is_open_here

APPLICATION_ID = b"tbcp"
OLDEST_SQLITE = (3, 30)  # for FILTER
_APPLICATION_ID_AT, _PAGE_SIZE_AT, _PAGES_AT, _JOURNAL_AT = slice(68, 72), slice(16, 18), slice(28, 32), slice(18, 19)
_WAL = b"\x02"


def open_database(path: Path, *, create: bool = False, journal: Journal | None = None) -> Database:
    """The project at the path, migrated if it is older. A file that is not ours is refused untouched."""
    _check_sqlite()
    header = _checked_header(path, may_be_new=create)
    if header and not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        return _read_only(path, header)
    _free_journals(path)
    database = Database(path)
    try:
        version = database.version()
    except DiskFull:  # even a reader needs room for SQLite's index of the journal
        if not header:
            raise
        database.close()
        return _read_only(path, header, is_full=True)
    log.debug("Opening %s, of schema %s", path, version)
    if version is None and create:
        _create_schema(database)
        journal = journal or "wal"
    elif not _is_current(path, version):
        try:
            database.back_up(path.with_name(f"{path.name}.schema-{version}.backup"))
            _migrate(database)
        except DiskFull:
            database.close()
            return _read_only(path, header, is_full=True)
    if journal:
        database.set_journal(journal)
    return database


@contextmanager
def open_unchanged(path: Path, scratch: Path) -> Iterator[Database]:
    """Someone else's project. Where a copy is needed, it is made in the folder `scratch`."""
    header = _checked_header(path)
    with ExitStack() as working:
        try:
            (folder := working.enter_context(scratch_beside(scratch / "merge"))).mkdir(0o700)
        except OSError as error:
            raise StoreError(f"{scratch} cannot be written: {error.strerror}.") from None
        copy = folder / "other.db"
        if _would_make_journals(path, header) or _is_out_of_room(path):
            _copy_at_rest(path, copy)
        else:
            with closing(Database(path, read_only=True)) as database:
                if _is_current(path, database.version()):
                    yield database
                    return
                database.back_up(copy)
        with closing(_migrated(path, copy)) as database:
            yield database


def _read_only(path: Path, header: bytes, *, is_full: bool = False) -> Database:
    """SQLite would leave read-only journals beside it, or fail to make them."""
    is_alone, wal = is_full or _would_make_journals(path, header), _beside(path, "-wal")
    database = Database(path, read_only=True, immutable=is_alone, is_full=is_full)
    if not (is_alone and _has_content(wal)) and _is_current(path, database.version()):
        return database
    copy = Path(tempfile.mkdtemp(), "project.db")
    atexit.register(shutil.rmtree, copy.parent, ignore_errors=True)
    database.close()
    if is_alone:
        _copy_at_rest(path, copy)
    else:
        database.back_up(copy)
    _migrated(path, copy).close()
    return Database(path, read_only=True, copy=copy, is_full=is_full)


def _migrated(path: Path, copy: Path) -> Database:
    database = Database(path, copy=copy)
    if not _is_current(path, database.version()):
        _migrate(database)
    return database


def _migrate(database: Database) -> None:
    from tbcap_tui.store.migrations import migrate  # alembic is slow to import

    with database.explaining_faults():
        migrate(database.connect)


def _would_make_journals(path: Path, header: bytes) -> bool:
    """Even a reader makes them, as its own, and they can lock the file's owner out."""
    return header[_JOURNAL_AT] == _WAL and not all(_beside(path, each).exists() for each in ("-wal", "-shm"))


def _is_out_of_room(path: Path) -> bool:
    try:
        with closing(Database(path, read_only=True)) as database:
            database.version()
    except DiskFull:
        return True
    return False


def _copy_at_rest(path: Path, copy: Path) -> None:
    """Of a project that no program has open."""
    before = path.stat().st_mtime_ns
    try:
        shutil.copyfile(path, copy)
        if _has_content(_beside(path, "-wal")):
            shutil.copyfile(_beside(path, "-wal"), _beside(copy, "-wal"))
    except OSError as error:
        raise StoreError(f"{path} cannot be copied to {copy.parent} for reading: {error.strerror}.") from None
    if path.stat().st_mtime_ns != before:
        raise StoreError(f"{path} changed while it was read. Try again.")


def _free_journals(path: Path) -> None:
    """One that was made while the project was read-only has kept that mode."""
    for journal in (_beside(path, "-wal"), _beside(path, "-shm")):
        if journal.exists() and not os.access(journal, os.W_OK):
            with suppress(OSError):
                journal.chmod(path.stat().st_mode & 0o777)
            if journal.exists() and not os.access(journal, os.W_OK):
                way = (
                    "Ask them to open and close the project"
                    if _has_content(_beside(path, "-wal"))
                    else "If no tbcap is running, delete it"
                )
                raise StoreError(f"{journal} belongs to another user, and locks the project. {way}.")


def _checked_header(path: Path, *, may_be_new: bool = False) -> bytes:
    """Reads the header itself, since SQLite may write to a file merely by opening it."""
    if is_open_here(path):
        return b""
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
    # SQLite reads a missing end as zeros. A journal may still hold it.
    whole = int.from_bytes(header[_PAGE_SIZE_AT]) * int.from_bytes(header[_PAGES_AT])
    is_journalled = any(_has_content(_beside(path, each)) for each in ("-wal", "-journal"))
    if header and not is_journalled and path.stat().st_size < whole:
        raise StoreError(f"{path} is damaged: it has been cut short. Copy it again, or restore a backup.")
    return header


def _check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as connection:
        has_search = ("ENABLE_FTS5",) in connection.execute("PRAGMA compile_options").fetchall()
    if sqlite3.sqlite_version_info < OLDEST_SQLITE or not has_search:
        raise StoreError(
            f"tbcap needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with FTS5, and this Python has "
            f"{sqlite3.sqlite_version}{' without it' * (not has_search)}. A Python from conda or uv brings its own."
        )


def _is_current(path: Path, version: str | None) -> bool:
    if version is None:
        raise _no_project(path)
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer tbcap (schema {version}), and was left untouched. Upgrade.")
    return version == SCHEMA_VERSION


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _has_content(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size > 0
    return False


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
