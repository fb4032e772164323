import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlmodel import SQLModel

from tbcap_tui.curation import status, views
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import TbcapError
from tbcap_tui.store import database
from tbcap_tui.store.database import Database, StoreError
from tests.support import DEMO_ZIP, PASSING, SPANNING, accept, accept_by_rule, records, state_of


def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    (tmp_path / "notes.db").write_text("my notes")
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE page (x)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in before:
        with pytest.raises(StoreError, match="not a tbcap project"):
            Project.open(path, create=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_missing_project_is_not_created_by_reading(tmp_path):
    with pytest.raises(StoreError, match="no project"):
        Project.open(tmp_path / "typo.db")
    with pytest.raises(StoreError, match="folder exists"):
        Project.open(tmp_path / "typo" / "new.db", create=True)
    assert list(tmp_path.iterdir()) == []


def test_odd_characters_in_the_path_stay_characters(tmp_path):
    path = tmp_path / "my é?mode=ro#%41.db"
    Project.open(path, create=True).close()
    assert list(tmp_path.iterdir()) == [path]


def test_a_truncated_project_is_called_damaged(project):
    project.close()
    project.path.write_bytes(project.path.read_bytes()[:9000])
    with pytest.raises(StoreError, match="damaged"):
        Project.open(project.path)


def test_a_lock_gives_a_message_and_loses_nothing(project, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(project.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked by another program"):
            accept(project, PASSING)
        project.remember("page", "1")
        assert state_of(project, PASSING).decision == "pending"
    accept(project, PASSING)
    assert state_of(project, PASSING).decision == "accepted"


def test_a_read_only_project_can_be_exported_but_not_changed(project):
    accept(project, PASSING)
    with Project(Database(project.path, read_only=True), "first") as reader:
        assert len(records(reader)) == 1
        with pytest.raises(StoreError, match="read-only"):
            accept(reader, SPANNING)


def test_a_full_disk_gives_a_message_and_the_import_goes_on_later(empty_project):
    with empty_project.db.reading() as tx:
        tx.connection().exec_driver_sql("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        import_paths(empty_project, [DEMO_ZIP])
    empty_project.close()
    assert import_paths(empty_project, [DEMO_ZIP]).added == 12


def test_the_journal_for_nfs_is_kept_by_the_file(tmp_path):
    def journal(**options):
        with Project.open(tmp_path / "p.db", create=True, **options) as project, project.db.reading() as tx:
            return tx.connection().exec_driver_sql("PRAGMA journal_mode").scalar()

    assert [journal(), journal(journal="delete"), journal(), journal(journal="wal")] == [
        "wal",
        "delete",
        "delete",
        "wal",
    ]


def test_a_backup_holds_what_was_committed_while_another_writes(project):
    accept(project, PASSING)
    with project.db.writing():
        copy = project.back_up()
    with Project.open(copy) as restored:
        assert records(restored) == records(project)
    for target in (copy, project.path):
        with pytest.raises(TbcapError, match=r"exists already|project itself"):
            project.back_up(target)


def test_no_everyday_query_scans_a_large_table(project):
    """The queue's small rows may be scanned. Pages, sources and revisions may not."""
    statements = []

    @event.listens_for(project.db._engine, "before_cursor_execute")
    def note(connection, cursor, statement, parameters, context, many):
        statements.append((statement, parameters))

    accept(project, PASSING)
    undo(project)
    accept_by_rule(project)
    status.status(project)
    records(project)
    for selection in (views.Selection(), views.Selection(search="tide", paper="0000.00001", show="pending")):
        for order in ("doubts", "paper"):
            views.next_open(project, views.View(), views.page_ids(project, views.View(selection, order)), 0)
    with closing(sqlite3.connect(project.path)) as connection:
        plans = {
            row[3]
            for statement, parameters in statements
            if statement.startswith(("SELECT", "UPDATE", "DELETE"))
            for row in connection.execute("EXPLAIN QUERY PLAN " + statement, parameters)
        }
    scanned = {plan.split()[1] for plan in plans if plan.startswith("SCAN")}
    assert scanned & set(SQLModel.metadata.tables) == {"queue", "opinion"}
