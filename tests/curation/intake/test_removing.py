import pytest

from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.removing import remove
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.errors import TbcapError
from tests.support import DEMO_PDF, DEMO_ZIP, PAGES, PASSING, SPANNING, WRONG_LINK, accept, records


def test_a_paper_goes_after_a_backup_and_can_be_imported_again(project):
    before = counts(project)
    removed = remove(project, ["0000.00001"])
    assert (removed.pages, counts(project).pages, page_named(project, PASSING)) == (5, before.pages - 5, None)
    assert page_ids(project, View(Selection(search="harbours"))) == []
    with Project.open(removed.backup) as backup:
        assert counts(backup) == before
    import_paths(project, [DEMO_ZIP])
    assert counts(project) == before


def test_decided_pages_need_force_and_undo_goes_on_with_the_others(project):
    accept(project, WRONG_LINK, PASSING)
    for names, message in (([SPANNING, PASSING], "--force"), ([SPANNING, "typo"], "no page or paper typo")):
        with pytest.raises(TbcapError, match=message):
            remove(project, names)
    assert (counts(project).pages, len(list(project.path.parent.glob("*.db")))) == (12, 1)
    remove(project, [PASSING], force=True)
    assert [each["page"] for each in records(project)] == [WRONG_LINK]
    undo(project)
    assert records(project) == []


@pytest.mark.parametrize(("name", "pages"), [("kettles", 3), ("kettles_1", 1)])
def test_a_pdf_brings_back_what_was_removed_of_it(empty_project, name, pages):
    import_paths(empty_project, [DEMO_PDF])
    before = counts(empty_project)
    remove(empty_project, [name])
    assert import_paths(empty_project, [DEMO_PDF]).added == pages
    assert counts(empty_project) == before


def test_an_empty_page_file_is_named_and_gives_way_to_the_real_one(empty_project, tmp_path):
    (path := tmp_path / f"{PASSING}.txt").touch()
    assert f"empty, and will give way to one of the same name: {PASSING}" in str(import_paths(empty_project, [path]))
    path.write_bytes(PAGES[PASSING])
    assert import_paths(empty_project, [path]).problems == []
    assert counts(empty_project)[:2] == (1, 1)
