import itertools

import pytest
from hypothesis import given, settings

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.curation import views
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import edit_body, link
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.saving import save
from tbcap_tui.curation.status import counts, status
from tbcap_tui.curation.team.agreement import cohens_kappa
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.errors import TbcapError
from tests.curation.random_edits import act_at_random, randoms
from tests.support import (
    LONG,
    PAGES,
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    records,
    state_of,
    write_zip,
)


@pytest.fixture
def other(copy_of_demo):
    return copy_of_demo("second")


def test_a_merge_brings_pages_work_and_captions_and_changes_nothing_there(empty_project, other):
    accept(other, PASSING)
    draft = Generated(recipe="best", signature="s", input="in", text="out")
    drafts.save_draft(other, accepted_table(other, page_named(other, PASSING), 1), draft, "page")
    other.outputs.put("key", "text")
    expected = records(other), counts(other)
    other.close()
    before = other.path.read_bytes()
    assert str(merge(empty_project, other.path)) == "Brought in 12 pages, 1 revision and 1 generated caption."
    assert str(merge(empty_project, other.path)) == "Brought in 0 pages, 0 revisions and 0 generated captions."
    assert (records(empty_project), counts(empty_project)) == expected
    assert (empty_project.outputs.get("key"), other.path.read_bytes()) == ("text", before)
    assert len(views.page_ids(empty_project, views.View(views.Selection(search="lichen")))) > 0


def test_a_person_outranks_a_rule_and_keeps_what_is_no_dispute(project, other):
    accept_by_rule(other)
    table = accepted_table(other, page_named(other, SPANNING), 1)
    save(
        other, table.page, drafts.keep(table, Generated(recipe="best", signature="s", input="in", text="out"), "Kept.")
    )
    edit(project, PASSING, decisions.reject, "first")
    accept(project, SPANNING)
    assert merge(project, other.path).conflicts == 0
    assert [state_of(project, name).decided_by for name in (PASSING, SPANNING, LONG)] == ["first", "first", "rule:all"]
    assert records(project)[0]["generated"][0]["kept"] == "Kept."


def test_an_undone_decision_disputes_nothing(project, other):
    edit(other, PASSING, decisions.reject, "second")
    undo(other)
    accept(project, PASSING)
    merge(project, other.path)
    assert page_named(project, PASSING).status == "accepted"


@pytest.mark.parametrize(
    "difference",
    [
        (decisions.reject, "second"),
        (decisions.overrule, "one_column"),
        (decisions.toggle_left_out, 2),
        (edit_cell, 1, 0, 0, "x"),
        (link, 1, 1),
        (edit_body, ["One.", "Two.", "Three."]),
    ],
    ids=lambda difference: difference[0].__name__,
)
def test_a_difference_is_a_conflict_until_someone_picks(project, other, tmp_path, difference):
    for each in (project, other):
        accept(each, PASSING, TWO_TABLES)
    theirs = edit(other, TWO_TABLES, *difference).state
    assert merge(project, other.path).conflicts == 1
    report = export(project, tmp_path / "out.json", ExportOptions())
    assert (report.written, report.left_out["on pages in conflict"]) == (1, 2)
    with pytest.raises(TbcapError, match="Pick one"):
        accept(project, TWO_TABLES)
    page = page_named(project, TWO_TABLES)
    assert save(project, page, decisions.pick_version(page, page.rivals[1])).state == theirs
    assert merge(other, project.path).conflicts == merge(project, other.path).conflicts == 0
    assert records(project) == records(other)


def test_undoing_a_pick_brings_the_conflict_back(project, other):
    accept(project, PASSING)
    edit(other, PASSING, decisions.reject, "second")
    merge(project, other.path)
    page = page_named(project, PASSING)
    save(project, page, decisions.pick_version(page, page.rivals[1]))
    undo(project)
    assert [(head.state.decided_by, head.state.decision) for head in page_named(project, PASSING).rivals] == [
        ("first", "accepted"),
        ("second", "rejected"),
    ]
    undo(project, redo=True)
    assert page_named(project, PASSING).status == "rejected"


def test_two_sources_under_one_name_stop_the_merge_before_any_write(project, tmp_path):
    members = {
        "new.txt": PAGES[LONG],
        f"{SPANNING}.txt": PAGES[SPANNING].replace(b"\r", b""),
        f"{PASSING}.txt": PAGES[LONG],
    }
    new_project(tmp_path / "other.db", sources=[write_zip(tmp_path / "z.zip", members)]).close()
    with pytest.raises(TbcapError, match=f"1 page of this project: {PASSING}$"):
        merge(project, tmp_path / "other.db")
    assert counts(project).pages == 12


def test_kappa_matches_a_worked_example():
    # Agreement 0.7 and chance 0.5.
    ratings = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert cohens_kappa(ratings) == pytest.approx(0.4)
    assert cohens_kappa([("y", "y")] * 3) is None


def test_agreement_is_from_before_any_settling(project, other):
    accept(project, PASSING, SPANNING, WRONG_LINK)
    edit(other, WRONG_LINK, link, 1, 1)
    accept(other, PASSING, WRONG_LINK)
    edit(other, SPANNING, decisions.reject, "second")
    for each in (project, other):
        edit(each, LONG, decisions.reject, each.curator)
    merge(project, other.path)
    (pair,) = before = status(project)["agreement"]
    assert (pair["curators"], pair["pages"], pair["links"]) == (["first", "second"], 4, {"tables": 4, "agreed": 3})
    assert pair["kappa"]["decision"] == pytest.approx(0.5)
    page = page_named(project, SPANNING)
    save(project, page, decisions.pick_version(page, page.rivals[0]))
    merge(other, project.path)
    assert status(project)["agreement"] == status(other)["agreement"] == before


def test_shares_cover_every_paper_and_overlap_as_chosen():
    papers = [f"0001.{number:05}" for number in range(3000)]
    shares = [{paper for paper in papers if views.Share(part, 3, 0.2).holds(paper)} for part in (1, 2, 3)]
    assert set.union(*shares) == set(papers)
    assert shares[0] & shares[1] == set.intersection(*shares)
    assert len(shares[0] & shares[1]) == pytest.approx(600, rel=0.1)


@settings(max_examples=8)
@given(randoms)
def test_the_order_of_merges_makes_no_difference(copy_of_demo, random):
    names = (PASSING, TWO_TABLES)
    curators = [copy_of_demo(name) for name in ("first", "second", "third")]
    for _ in range(14):
        project, other = random.sample(curators, 2)
        roll = random.random()
        if roll < 0.15:
            merge(project, other.path)
        elif roll < 0.25:
            accept_by_rule(project, passing=True)
        else:
            act_at_random(random, project, page_named(project, random.choice(names)))
    results = []
    for order in random.sample(list(itertools.permutations(curators)), 3):
        merged = copy_of_demo("lead")
        for project in (*order, order[0]):
            merge(merged, project.path)
        results.append(([page_named(merged, name) for name in names], status(merged)))
    assert results[0] == results[1] == results[2]
