import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sacrebleu
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import history, page_named
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.store import migrations, opening
from tbcap_tui.store.database import SCHEMA_VERSION, Database, StoreError
from tests.support import PASSING, WRONG_LINK, accept, records

FIXTURES = Path(__file__).parent / "fixtures"
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    with op.batch_alter_table("page", recreate="always") as page:
        page.add_column(sa.Column("added", sa.Integer))
    {then}
"""


def structure(path):
    with closing(sqlite3.connect(path)) as connection:
        query = lambda sql: connection.execute(sql).fetchall()  # noqa: E731
        tables = {
            table: (
                {column[1:] for column in query(f"PRAGMA table_info({table})")},
                {key[2:] for key in query(f"PRAGMA foreign_key_list({table})")},
                {
                    (unique, *(column[2] for column in query(f"PRAGMA index_info({index})")))
                    for _, index, unique, *_ in query(f"PRAGMA index_list({table})")
                },
            )
            for (table,) in query("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        return tables, query("PRAGMA application_id"), query("SELECT * FROM alembic_version")


def test_migrations_and_schema_sql_give_the_same_file(tmp_path, empty_project):
    migrations.migrate(Database(tmp_path / "migrated.db").connect)
    assert structure(tmp_path / "migrated.db") == structure(empty_project.path)
    assert empty_project.db.version() == SCHEMA_VERSION


def test_the_schema_is_that_of_the_models(empty_project):
    options = {"include_name": lambda name, kind, parents: not (kind == "table" and name.startswith("search"))}
    with empty_project.db.reading() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection(), opts=options), SQLModel.metadata) == []


def test_the_present_schema_has_a_fixture():
    assert (FIXTURES / f"schema-{SCHEMA_VERSION}.db").exists()


def cut_to(old, new):
    """Without the fields that later releases added."""
    if isinstance(old, list) and len(old) == len(new):
        return [*map(cut_to, old, new)]
    return {field: cut_to(old[field], new[field]) for field in old} if isinstance(old, dict) else new


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("schema-*.db")), ids=lambda path: path.name)
def test_a_project_of_each_schema_opens_whole(tmp_path, stored):
    expected = json.loads(stored.with_suffix(".json").read_text("utf-8"))
    with Project.open(Path(shutil.copy(stored, tmp_path)), "first") as project:
        found = records(project)
        for each in (*expected, *found):  # a stored BLEU is scored again
            for draft in each["generated"]:
                draft["signature"] = re.sub(r"\|bleu:[^|]*", "", draft["signature"])
                (draft["scores"] or {}).pop("bleu", None)
        assert [cut_to(old, new) for old, new in zip(expected, found, strict=True)] == expected
        assert [revision.kind for revision in history(project, page_named(project, WRONG_LINK).id)] == [
            "link",
            "accept",
        ]
        assert undo(project).message.startswith("Undid keep")


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("schema-*.json")), ids=lambda path: path.name)
def test_an_export_of_each_release_imports_whole(empty_project, stored):
    assert import_paths(empty_project, [stored]).problems == []
    expected = json.loads(stored.read_text("utf-8"))
    assert [
        {field: new[field] for field in old} for old, new in zip(expected, records(empty_project), strict=True)
    ] == expected


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def release(then="pass"):
        scripts = Path(shutil.copytree(migrations._scripts(), tmp_path / "scripts"))
        (scripts / "versions" / "next.py").write_text(NEXT_MIGRATION.format(head=SCHEMA_VERSION, then=then))
        monkeypatch.setattr(migrations, "_scripts", lambda: str(scripts))
        monkeypatch.setattr(opening, "SCHEMA_VERSION", "9000")

    return release


def test_a_migration_backs_up_first_and_keeps_everything(project, next_release):
    accept(project, PASSING)
    before, old_structure = records(project), structure(project.path)
    project.close()
    next_release()
    with Project.open(project.path) as migrated:
        assert (migrated.db.version(), records(migrated)) == ("9000", before)
    assert structure(project.path.with_name(f"demo.db.schema-{SCHEMA_VERSION}.backup")) == old_structure


def test_a_failed_migration_changes_nothing(project, next_release):
    before = structure(project.path)
    next_release(then="raise RuntimeError")
    with pytest.raises(RuntimeError):
        Project.open(project.path)
    assert structure(project.path) == before


def test_an_older_project_is_merged_without_being_migrated(project, copy_of_demo, next_release):
    other = copy_of_demo("second")
    accept(other, PASSING)
    other.close()
    before = other.path.read_bytes()
    next_release()
    with Project.open(project.path) as migrated:
        assert merge(migrated, other.path).revisions == 1
    assert other.path.read_bytes() == before


def test_a_newer_project_is_refused_untouched(project):
    project.close()
    with closing(sqlite3.connect(project.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = project.path.read_bytes()
    with pytest.raises(StoreError, match="newer tbcap"):
        Project.open(project.path, journal="delete")
    assert project.path.read_bytes() == before


def test_a_stored_bleu_is_scored_again(tmp_path):
    with Project.open(Path(shutil.copy(FIXTURES / "schema-0001.db", tmp_path)), "first") as project:
        scored = [(each, draft) for each in records(project) for draft in each["generated"] if draft["scores"]]
    assert scored
    for each, draft in scored:
        reference = " ".join(each["caption"][draft["task"] == "continue" :])
        assert draft["scores"]["bleu"] == sacrebleu.sentence_bleu(draft["text"], [reference]).score
        assert "bleu:sacrebleu" in draft["signature"]
