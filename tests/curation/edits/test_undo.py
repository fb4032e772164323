import pytest
from hypothesis import given, settings

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import link
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.pages import history, page_named
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import PageChanged, save
from tbcap_tui.curation.status import counts
from tbcap_tui.errors import Cancelled, TbcapError
from tests.curation.random_edits import act_at_random, randoms
from tests.support import (
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    state_of,
    write_many_papers,
)


def test_undo_survives_a_restart_names_its_step_and_only_appends(project):
    edit(project, WRONG_LINK, link, 1, 1)
    accept(project, PASSING)
    project.close()
    with Project.open(project.path, "first") as reopened:
        assert undo(reopened) == ("Undid accept on 0000.00001 p2", page_named(reopened, PASSING).id)
        undone = undo(reopened)
        assert undone.message == "Undid link B to table 1 on 0000.00003 p4"
        assert [revision.kind for revision in history(reopened, undone.page_id)] == ["link", "undo"]
        with pytest.raises(TbcapError, match="Nothing to undo"):
            undo(reopened)


def test_a_new_step_ends_redo(project):
    accept(project, PASSING)
    undo(project)
    accept(project, SPANNING)
    with pytest.raises(TbcapError, match="Nothing to redo"):
        undo(project, redo=True)


def test_a_write_on_a_page_that_someone_changed_is_refused(project):
    seen = page_named(project, PASSING)
    with Project.open(project.path, "second") as other:
        edit(other, PASSING, decisions.reject, "second")
    with pytest.raises(PageChanged, match="second has just changed"):
        save(project, seen, decisions.accept(seen.state, "first"))
    assert state_of(project, PASSING).decision == "rejected"


def test_undo_leaves_the_work_of_others_and_goes_on_behind_it(project):
    accept(project, SPANNING, PASSING)
    with Project.open(project.path, "second") as other:
        edit(other, PASSING, decisions.reject, "second")
    assert undo(project).message.startswith("Cannot undo accept")
    undo(project)
    assert [state_of(project, name).decision for name in (SPANNING, PASSING)] == ["pending", "rejected"]


def test_a_bulk_decision_is_one_step_even_if_its_undo_is_stopped(tmp_path):
    with new_project(tmp_path / "p.db", sources=[write_many_papers(tmp_path / "z.zip", 30)]) as project:
        assert accept_by_rule(project) == 60
        with pytest.raises(Cancelled):
            undo(project, cancelled=iter([False, True]).__next__)
        assert undo(project).message == "Undid accept of 60 pages as rule:all"
        assert counts(project).pending == 60
        undo(project, redo=True)
        assert counts(project).accepted == 60


@settings(max_examples=15)
@given(randoms)
def test_undo_and_redo_walk_through_every_earlier_state(copy_of_demo, random):
    project, names = copy_of_demo(), (SPANNING, TWO_TABLES)

    def snapshot():
        return [state_of(project, name) for name in names], counts(project)

    states = [snapshot()]
    for _ in range(10):
        act_at_random(random, project, page_named(project, random.choice(names)))
        states += [snapshot()] if snapshot() != states[-1] else []
    for expected in reversed(states[:-1]):
        undo(project)
        assert snapshot() == expected
    for expected in states[1:]:
        undo(project, redo=True)
        assert snapshot() == expected
