import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.spelling import Speller, letters_of
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.status import counts, status
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout import reader
from tests.curation.random_edits import act_at_random, randoms
from tests.support import (
    PAGES,
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    edit,
    new_project,
    records,
    write_zip,
)

TEXTS = st.text("ab1 {}^_/:ﬁ\n", max_size=40)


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
