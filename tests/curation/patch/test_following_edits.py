"""A patch's drafts and mentions hold as long as their author's do."""

from dataclasses import replace

import pytest

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.curation import descriptions
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.generating import generate_for_accepted
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import edit_body
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.intake.attaching import attach
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.saving import Batch, save
from tbcap_tui.curation.state import Change
from tests.curation.twins.keyed_in import PANS, jats, printed
from tests.layout.typeset import ROWS
from tests.support import (
    DEMO_PDF,
    DEMO_ZIP,
    accept_by_rule,
    edit,
    new_project,
    records,
    state_of,
)


def _cell_and_body(state):
    change = edit_cell(state, 1, 1, 1, "7")
    return change._replace(state=replace(change.state, reading=replace(change.state.reading, sentences=())))


def _retitle(project, title):
    with project.db.writing() as tx:
        descriptions.correct(tx, "kettles", {"title": title}, Batch(project.curator))


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda project: edit(project, "kettles_0", edit_body, ["Table 1 is new here."]), 2),
        (lambda project: edit(project, "kettles_2", _cell_and_body), 2),
        (lambda project: _retitle(project, "Urns"), 1),
        (lambda project: edit(project, "kettles_2", edit_cell, 1, 1, 1, "7"), 0),
        (lambda project: edit(project, "kettles_2", decisions.reject, "reader", "bad grid"), 0),
    ],
)
def test_a_patched_draft_goes_stale_when_its_authors_does(curated, sources, tmp_path, change, stale):
    def drafts_in(project):
        return drafts.drafts_of(project, accepted_table(project, page_named(project, "kettles_1"), 1))

    _retitle(curated, "Pots")
    for task in ("whole", "continue"):
        with Captioner() as captioner:
            generate_for_accepted(curated, make_recipe("best"), captioner, task=task)
    write_patch(curated, tmp_path / "patch")
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        apply_patch(fresh, tmp_path / "patch")
        assert (len(drafts_in(fresh).current), drafts_in(fresh).stale) == (2, 0)
        for project in (curated, fresh):
            change(project)
            assert drafts_in(project).stale == stale


def test_a_patch_reads_no_citing_page_and_its_mentions_follow_a_later_edit(curated, sources, tmp_path, monkeypatch):
    def mentions(project):
        return accepted_table(project, page_named(project, "kettles_1"), 1).mentions

    expected = mentions(curated)
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        with monkeypatch.context() as patched:
            patched.delattr(Paper, "mentions")
            assert apply_patch(fresh, tmp_path / "patch").problems == []
            assert mentions(fresh) == expected != ()
        for project in (curated, fresh):
            edit(project, "kettles_0", edit_body, ["Table 1 is new here."])
            assert apply_patch(project, tmp_path / "patch").changed == 0
        assert mentions(fresh) == mentions(curated)
        assert mentions(fresh)[0] == "Table 1 is new here."


def _drafted(project, patch):
    accept_by_rule(project)
    for task in ("whole", "continue"):
        with Captioner() as captioner:
            generate_for_accepted(project, make_recipe("best"), captioner, task=task)
    write_patch(project, patch)


def _drafts_by_table(project):
    return {each["id"]: [draft["task"] for draft in each["generated"]] for each in records(project)}


@pytest.mark.parametrize("is_applied_before", [True, False])
@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda project: edit(project, "kettles_0", edit_body, ["Table 1 is new here."]), []),
        (lambda project: _retitle(project, "Urns"), ["continue"]),
    ],
    ids=["the text", "the title"],
)
def test_applying_a_patch_never_revives_a_draft_that_an_edit_outdates(tmp_path, change, left, is_applied_before):
    patch = tmp_path / "patch"
    with (
        new_project(tmp_path / "a.db", "author", [DEMO_PDF]) as author,
        new_project(tmp_path / "b.db", "reader", [DEMO_PDF]) as reader,
    ):
        _drafted(author, patch)
        if is_applied_before:
            apply_patch(reader, patch)
        for project in (author, reader):
            change(project)
            apply_patch(project, patch)
            assert apply_patch(project, patch).changed == 0
            assert _drafts_by_table(project)["kettles_1#1"] == left
        assert records(reader) == records(author)


def test_a_draft_that_its_author_made_again_comes_with_the_next_patch(tmp_path):
    patch = tmp_path / "patch"
    with (
        new_project(tmp_path / "a.db", "author", [DEMO_PDF]) as author,
        new_project(tmp_path / "b.db", "reader", [DEMO_PDF]) as reader,
    ):
        for added in ((), ("Nothing rests on this.",)):
            edit(author, "kettles_0", edit_body, [*state_of(author, "kettles_0").reading.sentences, *added])
            _drafted(author, patch)
            apply_patch(reader, patch)
            assert _drafts_by_table(reader)["kettles_1#1"] == ["whole", "continue"]
            assert records(reader) == records(author)


def test_a_new_mention_in_a_later_patch_is_no_conflict(curated, sources, tmp_path):
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        apply_patch(fresh, tmp_path / "patch")
        edit(fresh, "kettles_1", edit_cell, 1, 1, 1, "7")
        edit(curated, "kettles_0", edit_body, ["Table 1 is new here."])
        write_patch(curated, tmp_path / "patch")
        assert apply_patch(fresh, tmp_path / "patch").conflicts == 0
        table = accepted_table(fresh, page_named(fresh, "kettles_1"), 1)
        assert (table.table.rows[1][1], table.mentions[0]) == ("7", "Table 1 is new here.")


def test_a_page_that_has_the_work_still_gets_the_mentions(curated, sources, tmp_path, monkeypatch):
    expected = records(curated)
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        apply_patch(fresh, tmp_path / "patch")
        page = page_named(fresh, "kettles_1")
        save(fresh, page, Change("patch", "as format 2 applied it", replace(page.state, pinned={})))
        monkeypatch.setattr(Paper, "mentions", lambda *_: ("A later reader finds Table 1 here.",))
        assert records(fresh) != expected
        assert apply_patch(fresh, tmp_path / "patch").changed == 1
        assert records(fresh) == expected


@pytest.mark.parametrize("step", [1, -1], ids=["markup to a PDF", "a PDF to markup"])
def test_attaching_the_other_source_leaves_the_same_drafts(tmp_path, step):
    first, second = [printed(tmp_path / "p.pdf"), jats(tmp_path / "p.xml")][::step]
    with new_project(tmp_path / "a.db", "a", [first]) as author, new_project(tmp_path / "b.db", "b", [first]) as reader:
        _drafted(author, tmp_path / "patch")
        apply_patch(reader, tmp_path / "patch")
        for project in (author, reader):
            assert attach(project, [second]).problems == []
        assert _drafts_by_table(reader) == _drafts_by_table(author)
        assert all("continue" in tasks for tasks in _drafts_by_table(reader).values())


def test_an_edit_beside_one_table_of_markup_outdates_only_its_drafts(tmp_path):
    paper = jats(tmp_path / "p.xml", ROWS, PANS)
    with new_project(tmp_path / "a.db", "a", [paper]) as author, new_project(tmp_path / "b.db", "b", [paper]) as reader:
        _drafted(author, tmp_path / "patch")
        apply_patch(reader, tmp_path / "patch")
        for project in (author, reader):
            edit(project, "p_0", edit_body, ["Table 1 is new here."])
            assert _drafts_by_table(project) == {"p_0#1": [], "p_1#1": ["whole", "continue"]}


def test_a_larger_sample_outdates_no_draft(tmp_path):
    with new_project(tmp_path / "a.db", "a", []) as author, new_project(tmp_path / "b.db", "b", []) as reader:
        for project in (author, reader):
            import_paths(project, [DEMO_ZIP], sample=Sample(4, 1))
        _drafted(author, tmp_path / "patch")
        apply_patch(reader, tmp_path / "patch")
        for project in (author, reader):
            assert import_paths(project, [DEMO_ZIP], sample=Sample(8, 1)).queued
        assert any(_drafts_by_table(reader).values())
        assert _drafts_by_table(reader) == _drafts_by_table(author)
