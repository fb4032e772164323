import pytest

import tbcap_tui
from tbcap_tui.curation.drafting import drafts, ratings
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.saving import save
from tests.support import (
    DEMO_PDF,
    DEMO_ZIP,
    HOSTILE,
    PASSING,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    record,
    write_records,
)


@pytest.fixture
def sources(tmp_path):
    return [DEMO_ZIP, DEMO_PDF, write_records(tmp_path / "in.jsonl", record(sentences=["An imported sentence."]))]


@pytest.fixture
def curated(sources, tmp_path):
    with new_project(tmp_path / "curated.db", "author", sources) as project:
        for name in (PASSING, "kettles_1", "t1"):
            edit(project, name, edit_cell, 1, 1, 1, HOSTILE)
        accept(project, PASSING, "kettles_1")
        edit(project, WRONG_LINK, decisions.reject, "author", "bad grid")
        accept_by_rule(project)
        tbcap_tui.generate(project, "best")
        table = accepted_table(project, page_named(project, PASSING), 1)
        (draft,) = drafts.drafts_of(project, table).current
        page = save(project, table.page, drafts.keep(table, draft, f"{draft.text} And mine."))
        save(project, page, ratings.rate(page.state, 1, draft, "edit"))
        write_patch(project, tmp_path / "patch")
        yield project
