import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tbcap_tui.curation.pictures import refer_to_pictures
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.store.database import StoreError, uri_of
from tests.support import PASSING, SPANNING, accept, records


@pytest.fixture
def modes_count(monkeypatch):
    """Root may write anywhere, so its answers are made those of an owner."""
    monkeypatch.setattr(os, "access", lambda path, mode: bool(Path(path).stat().st_mode & 0o200))


@pytest.fixture
def closed(copy_of_demo):
    project = copy_of_demo("second")
    accept(project, PASSING)
    project.close()
    return project.path


def names(path):
    return sorted(each.name for each in path.parent.iterdir())


def test_a_merge_leaves_nothing_beside_either_project(project, closed):
    assert merge(project, closed).revisions == 1
    project.close()
    assert names(closed) == names(project.path) == ["demo.db"]


def test_a_merge_reads_work_that_waits_in_a_copied_journal(project, copy_of_demo, tmp_path):
    accept(other := copy_of_demo("second"), PASSING)
    (tmp_path / "sent").mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{other.path}{suffix}", tmp_path / "sent")
    assert merge(project, tmp_path / "sent/demo.db").revisions == 1
    assert names(tmp_path / "sent/demo.db") == ["demo.db", "demo.db-wal"]


@pytest.mark.parametrize("locked", ["file", "folder"])
@pytest.mark.parametrize("is_older", [False, True])
def test_a_read_only_project_is_read_and_nothing_is_left(closed, modes_count, locked, is_older):
    if is_older:
        shutil.copy(Path(__file__).parent / "fixtures/schema-0001.db", closed)
    before = closed.read_bytes()
    (closed if locked == "file" else closed.parent).chmod(0o555)
    with Project.open(closed) as project:
        assert records(project)
        assert names(closed) == ["demo.db"]
        with pytest.raises(StoreError, match="read-only"):
            refer_to_pictures(project, closed.parent)
    assert closed.read_bytes() == before


def test_a_journal_that_was_left_read_only_is_freed(closed, modes_count):
    (shared := Path(f"{closed}-shm")).touch(0o444)
    with Project.open(closed) as project:
        accept(project, SPANNING)
        assert shared.stat().st_mode & 0o200


def test_a_project_that_lacks_its_last_bytes_is_refused(closed):
    closed.write_bytes(closed.read_bytes()[:-300])
    with pytest.raises(StoreError, match="cut short"):
        Project.open(closed)


def test_a_damaged_project_gives_no_backup(closed):
    with closing(sqlite3.connect(closed)) as connection, connection:
        connection.execute("DELETE FROM page WHERE name = ?", (PASSING,))
    with Project.open(closed) as project, pytest.raises(StoreError, match="no backup was made"):
        project.back_up()
    assert names(closed) == ["demo.db"]


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_backup_keeps_the_journal(closed, journal):
    with Project.open(closed, journal=journal) as project:
        backup = project.back_up()
    assert names(closed) == sorted(["demo.db", backup.name])
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == (journal,)


def test_an_old_sqlite_is_named(closed, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(StoreError, match=r"needs SQLite 3\.30"):
        Project.open(closed)


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"C:\a b\x#1.db", "file:///C:/a%20b/x%231.db"), (r"\\host\share\x.db", "file:////host/share/x.db")],
)
def test_a_windows_path_gives_a_uri_with_no_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri
