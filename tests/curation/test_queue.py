"""Views, bulk decisions, the audit, checks and status."""

from datetime import UTC, datetime, timedelta

import pytest

from tbcap_tui.curation import saving, views
from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.edits import bulk, decisions
from tbcap_tui.curation.edits.caption_edits import edit_body, edit_caption, link
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.status import pages_per_hour, status
from tbcap_tui.curation.trust import wilson_interval
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.errors import Cancelled
from tbcap_tui.paper.reading import Caption, Reading, Table
from tests.support import (
    FEW_SENTENCES,
    HOSTILE,
    LONG,
    PASSING,
    SIDE_BY_SIDE,
    SPANNING,
    TWO_COLUMNS,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    records,
    state_of,
    write_many_papers,
)


def names(project, order="paper", seed=0, **selection):
    ids = views.page_ids(project, View(Selection(**selection), order, seed))
    entries = views.entries(project, ids)
    return [entries[page_id].name for page_id in ids]


def test_the_three_orders(project):
    assert names(project) == sorted(names(project))
    assert names(project, "doubts")[0] == WRONG_LINK
    assert names(project, "random", 1) == names(project, "random", 1) != names(project, "random", 2)
    assert sorted(names(project, "random", 1)) == names(project)


def test_each_filter_of_the_view(project):
    accept(project, PASSING)
    edit(project, LONG, decisions.flag, "later")
    edit(project, SPANNING, link, 1, None)
    assert names(project, show="accepted") == [PASSING]
    assert names(project, show="flagged") == [LONG]
    assert names(project, verdicts="one_column") == [TWO_COLUMNS, SIDE_BY_SIDE]
    assert names(project, verdicts="failing", paper="0000.00001") == [FEW_SENTENCES, TWO_TABLES]
    assert names(project, doubts="doubtful") == [SPANNING, WRONG_LINK]
    assert names(project, most_sentences=0) == [SPANNING]
    assert PASSING in set(names(project, least_sentences=3)) - set(names(project, least_sentences=4))


def test_search_follows_edits_and_takes_any_text(project):
    edit(project, PASSING, edit_cell, 1, 0, 0, "Zanzibar")
    edit(project, SPANNING, edit_caption, 1, "", ["Zanzibar at night."])
    edit(project, LONG, edit_body, ["At night, in ZANZIBAR."])
    assert names(project, search="zanzi") == [PASSING, SPANNING, LONG]
    assert names(project, search='"zanzibar at"') == [SPANNING]
    edit(project, PASSING, edit_cell, 1, 0, 0, "Pemba")
    assert names(project, search="zanzibar") == [SPANNING, LONG]
    for typed in (HOSTILE, '"', "zanzibar NOT (", "body: NEAR(*", "\0"):
        assert names(project, search=typed) == []


def test_pages_are_found_by_name_or_by_paper(project):
    assert [name for _, name, _ in views.find_pages(project, "", "0000.00002")] == [
        f"0000.00002 p{n}" for n in (1, 2, 3)
    ]
    assert [found[1:] for found in views.find_pages(project, "LICHENS p4", None)] == [("0000.00003 p4", "pending")]
    assert views.find_pages(project, "%", None) == []


def test_rules_take_only_untouched_pending_pages(project):
    edit(project, PASSING, decisions.flag, "")
    edit(project, SPANNING, edit_cell, 1, 0, 0, "x")
    edit(project, LONG, decisions.reject, "first")
    assert accept_by_rule(project, passing=True, sure=True) == 2
    assert accept_by_rule(project, passing=True) == 1
    assert state_of(project, WRONG_LINK).decided_by == "rule:passing"
    assert accept_by_rule(project) == 4
    assert names(project, show="pending") == [PASSING, SPANNING]


def test_the_funnel(project):
    accept(project, PASSING, TWO_COLUMNS)
    edit(project, TWO_COLUMNS, edit_caption, 1, "Table 1", ["One sentence."])
    assert list(status(project)["funnel"].values()) == [10, 8, 7, 6, 2, 1]


def test_pace_leaves_out_breaks(project, monkeypatch):
    start = datetime(2030, 1, 1, tzinfo=UTC)
    assert pages_per_hour(project) is None
    for name, second in zip(sorted(names(project)), (0, 10, 20, 5000, 5010), strict=False):
        monkeypatch.setattr(saving, "now", (start + timedelta(seconds=second)).isoformat)
        accept(project, name)
    assert (pages_per_hour(project), status(project)["hours_left"]) == (360, 5 / 360)


def test_wilson_interval_matches_worked_examples():
    assert wilson_interval(0.1, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert wilson_interval(0, 30) == pytest.approx((0, 0.1135), abs=1e-4)


def test_the_audit_weights_each_bulk_accept_by_its_size(tmp_path):
    with new_project(tmp_path / "p.db", sources=[write_many_papers(tmp_path / "z.zip", 40)]) as project:
        assert status(project)["audit"] is None
        accept_by_rule(project, passing=True)
        drawn = names(project, show="audit")
        assert (len(drawn), status(project)["audit"]["error_rate"]) == (30, None)
        accept(project, *drawn[:3])
        edit(project, drawn[3], edit_cell, 1, 0, 0, "mended")
        accept(project, drawn[3])
        edit(project, drawn[4], decisions.reject, "first")
        audit = status(project)["audit"]
        assert (audit["checked"], audit["wrong"], audit["interval"]) == (5, 2, pytest.approx(wilson_interval(0.4, 5)))
        accept_by_rule(project)
        accept(project, next(name for name in names(project, show="audit") if name not in drawn))
        assert status(project)["audit"]["error_rate"] == pytest.approx((40 * 0.4 + 40 * 0) / 80)


LONG_SENTENCE = "Mean height of the tide at each of the five stations."


@pytest.mark.parametrize(
    ("caption", "rows", "expected"),
    [
        (["Results"], [["a"]], []),
        (["Results.", "Best in bold (see text.)"], [["a"]], []),
        ([], [["a"]], ["no caption"]),
        (["Results on the"], [["a"]], ["the caption looks cut"]),
        (["Results.", "Each cell shows"], [["a"]], ["the caption looks cut"]),
        ([LONG_SENTENCE], [["a"]], ["the caption is repeated in the body text"]),
        (["Results."], [["a", " ", "c"], ["d"]], ["column 2 is empty"]),
    ],
)
def test_checks(caption, rows, expected):
    table = Table(1, rows, caption=0)
    body = ("Results.", f"Table 1: {LONG_SENTENCE}")
    assert problems(PageState(Reading(1, body, (table,), (Caption(None, caption),))), table) == expected


def test_the_queue_shows_accepted_pages_that_look_wrong(project):
    for name in (PASSING, SPANNING):
        edit(project, name, link, 1, None)
    accept(project, PASSING, LONG)
    assert names(project, show="suspect") == [PASSING]


def test_a_bulk_accept_that_was_stopped_and_run_again_is_audited_once(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "PAGES_PER_TRANSACTION", 50)
    with new_project(tmp_path / "many.db", sources=[write_many_papers(tmp_path / "many.zip", 48)]) as project:
        with pytest.raises(Cancelled):
            bulk.decide_all(
                project, bulk.undecided(project, View()), "accept", "all", cancelled=iter([False, True]).__next__
            )
        assert accept_by_rule(project) == 46
        for page_id in page_ids(project, View(Selection(show="audit"))):
            accept(project, load_page(project, page_id).name)
        assert status(project)["audit"]["pages_covered"] == 96


def test_a_rule_stores_what_a_single_accept_would(tmp_path, monkeypatch):
    def stored(name, audit_size):
        monkeypatch.setattr(bulk, "AUDIT_SIZE", audit_size)  # a page that is drawn takes the long way
        with new_project(tmp_path / name) as project:
            accept_by_rule(project)
            return records(project), status(project)["funnel"], page_ids(project, View(Selection(show="suspect")))

    assert stored("quick.db", 0) == stored("long.db", 100)
