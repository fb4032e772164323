import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tbcap_tui
from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.curation import descriptions
from tbcap_tui.curation.drafting import drafts, ratings
from tbcap_tui.curation.drafting.generating import generate_for_accepted
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import edit_body
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.spelling import Speller, letters_of
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.saving import Batch, save
from tbcap_tui.curation.status import counts, status
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout import reader
from tests.curation.random_edits import act_at_random, randoms
from tests.support import (
    DEMO_PDF,
    DEMO_ZIP,
    HOSTILE,
    PAGES,
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    record,
    records,
    write_records,
    write_zip,
)

TEXTS = st.text("ab1 {}^_/:ﬁ\n", max_size=40)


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


@given(TEXTS, TEXTS, TEXTS)
def test_any_text_is_read_back_from_any_sources(text, own, other):
    letters = [letters_of(own), letters_of(other + text)].__getitem__
    assert Speller(letters, 0).read(Speller(letters, 0, [1]).spell([text])) == [text]


def test_a_patch_gives_the_same_export_once_and_one_undo_takes_it_back(curated, sources, tmp_path):
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        assert apply_patch(fresh, tmp_path / "patch").problems == []
        assert records(fresh) == records(curated)
        assert [status(fresh)[name] for name in ("ratings", "audit")] == [
            status(curated)[name] for name in ("ratings", "audit")
        ]
        assert apply_patch(fresh, tmp_path / "patch").changed == 0
        assert records(fresh) == records(curated)
        undo(fresh)
        assert counts(fresh).accepted == 1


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


def test_a_patch_holds_no_word_of_the_pages(curated, tmp_path):
    def words(text):
        return set(re.findall("[a-z]{5,}", text.lower()))

    texts = [
        [each[name] for name in ("caption", "rows", "sentences", "mentions", "title")] for each in records(curated)
    ]
    patch = (tmp_path / "patch").read_text("utf-8")
    values = re.sub(r'"(?:name|signature|kind|decision|task|continues)": "[^"]*"|"\w+":', "", patch)
    assert len(words(json.dumps(texts))) > 200
    assert words(json.dumps(texts)) & words(values) == set()


def test_a_later_reader_changes_nothing(curated, sources, tmp_path, monkeypatch):
    expected, reading = records(curated), reader._reading
    monkeypatch.setattr(
        reader, "_reading", lambda views: replace(reading(views), sentences=("See Table 1.",), tables=())
    )
    with new_project(tmp_path / "fresh.db", "reader", sources) as fresh:
        assert apply_patch(fresh, tmp_path / "patch").problems == []
        assert records(fresh) == expected


def test_missing_and_differing_sources_are_named_and_the_rest_is_applied(curated, tmp_path):
    files = {f"{name}.txt": data.replace(b"\r\n", b"\n") for name, data in PAGES.items() if name != TWO_TABLES}
    files[f"{SPANNING}.txt"] = b"X" + PAGES[SPANNING]
    with new_project(tmp_path / "fresh.db", "reader", [write_zip(tmp_path / "other.zip", files)]) as fresh:
        problems = "\n".join(apply_patch(fresh, tmp_path / "patch").problems)
        assert all(each in problems for each in (f"{TWO_TABLES}: missing", f"{SPANNING}: differs", "kettles: missing"))
        assert [page_named(fresh, name).status for name in (PASSING, SPANNING, WRONG_LINK)] == [
            "accepted",
            "pending",
            "rejected",
        ]


def test_own_work_is_never_replaced(curated, project, tmp_path):
    edit(project, PASSING, decisions.reject, "first")
    assert apply_patch(project, tmp_path / "patch").conflicts == 1
    assert apply_patch(project, tmp_path / "patch").changed == 0
    assert [head.state.decision for head in page_named(project, PASSING).rivals] == ["rejected", "accepted"]


@pytest.mark.parametrize(("old", "new"), [('"caption": 0', '"caption": 7'), (":5}", ":999999}"), ('"pages": ', '"p: ')])
def test_a_damaged_entry_is_named_with_its_line(curated, project, tmp_path, old, new):
    (tmp_path / "bad").write_text((tmp_path / "patch").read_text("utf-8").replace(old, new), "utf-8")
    assert any(each.startswith(f"{tmp_path / 'bad'}:2: ") for each in apply_patch(project, tmp_path / "bad").problems)


def test_another_file_is_no_patch(project, sources):
    with pytest.raises(TbcapError, match=":1: not a patch"):
        apply_patch(project, sources[-1])


@settings(max_examples=8)
@given(randoms)
def test_any_edits_come_through(copy_of_demo, tmp_path, random):
    ours, theirs = copy_of_demo(), copy_of_demo("second")
    for name in (PASSING, TWO_TABLES, WRONG_LINK):
        for _ in range(6):
            act_at_random(random, ours, page_named(ours, name))
        accept(ours, name)
    write_patch(ours, tmp_path / "patch")
    assert apply_patch(theirs, tmp_path / "patch").problems == []
    assert records(theirs) == records(ours)


def applied(tmp_path, sources, change):
    (tmp_path / "other").write_bytes(change((tmp_path / "patch").read_text("utf-8")))
    with new_project(tmp_path / "theirs.db", "reader", sources) as theirs:
        return apply_patch(theirs, tmp_path / "other"), page_named(theirs, PASSING).status


def test_a_patch_that_is_cut_at_a_lines_end_says_so(curated, sources, tmp_path):
    report, _ = applied(tmp_path, sources, lambda text: "".join(text.splitlines(True)[:2]).encode())
    (problem,) = report.problems
    assert f"cut short or damaged: it holds {report.changed} of its " in problem


def test_a_patch_whose_count_is_lost_says_so(curated, sources, tmp_path):
    report, _ = applied(tmp_path, sources, lambda text: text.replace('"pages"', '"pagds"', 1).encode())
    assert ["nothing shows whether the patch is whole" in each for each in report.problems] == [True]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: re.sub(r'"rows": \[\["\{(\d+):', lambda at: f'"rows": [["{{{int(at[1]) + 1}:', text).encode(),
        lambda text: text.encode("cp1252", "replace"),
        lambda text: text.replace('"accepted"', '"rejected"').encode(),
        lambda text: text.replace('"digest"', '"digesT"').encode(),
    ],
    ids=["a digit", "an encoding", "a decision", "the digest"],
)
def test_a_page_that_does_not_give_what_was_written_is_refused_by_name(curated, sources, tmp_path, damage):
    report, status = applied(tmp_path, sources, damage)
    assert (status, any(f"the entry of {PASSING} is damaged" in each for each in report.problems)) == ("pending", True)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: (
            re.sub(r'"pages":\d+,"descriptions":\d+|, "(around_)?digest": "\w+"', "", text)
            .replace(",}", "}", 1)
            .encode()
        ),
    ],
    ids=["Windows", "old Mac", "released"],
)
def test_a_patch_applies_however_it_was_saved(curated, sources, tmp_path, saved):
    report, status = applied(tmp_path, sources, saved)
    assert (report.problems, status) == ([], "accepted")


def test_a_patch_in_utf_16_is_called_that(curated, sources, tmp_path):
    with pytest.raises(TbcapError, match="saved as UTF-16"):
        applied(tmp_path, sources, lambda text: text.encode("utf-16"))
