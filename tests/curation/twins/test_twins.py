"""A paper's print and its markup are one paper, and each checks the other."""

from itertools import permutations

import pytest

from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport, export_records
from tbcap_tui.curation.descriptions import listed_papers
from tbcap_tui.curation.edits import grid_edits
from tbcap_tui.curation.edits.second_choices import second_choice, take_rivals
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake import document_import
from tbcap_tui.curation.intake.attaching import attach, missing_links
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.refreshing import refresh
from tbcap_tui.curation.intake.removing import remove
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.status import counts, status
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.curation.verifying.checking import checked_tables
from tests.curation.twins.keyed_in import DOI, PANS, changed, html, jats, printed
from tests.layout import typeset
from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import box, pdf, picture, prose, table, text
from tests.support import accept, accept_by_rule, edit, new_project, records, state_of, write_zip

PICTURED = prose() + text("Table 2: Frying times.", 200, 210) + picture(194, 220, 240, 64)


def imported(project, *paths):
    for path in paths:
        report = import_paths(project, [path])
        assert report.problems == []
    return report


def doubts(project, name):
    return [(doubt.kind, doubt.cells) for doubt in open_doubts(state_of(project, name))]


def accepted(project):
    accept_by_rule(project)
    return [(each["id"], each["paper"], each["source"], each["label"]) for each in records(project)]


@pytest.mark.parametrize("step", [1, -1], ids=["the PDF first", "the markup first"])
@pytest.mark.parametrize(("name", "doi"), [("b/other.xml", DOI.upper()), ("a/main.nxml", ""), ("b/main.xml", DOI)])
def test_in_either_order_no_table_is_doubled(empty_project, tmp_path, step, name, doi):
    report = imported(empty_project, *[printed(tmp_path / "a/main.pdf"), jats(tmp_path / name, doi=doi)][::step])
    assert ("confirms 1 table, differs from 0 and adds 0" in str(report), counts(empty_project).pending) == (True, 1)
    assert accept_by_rule(empty_project, verified=True) == 1
    (record,) = records(empty_project)
    assert [record[each] for each in ("id", "paper", "source", "title", "section", "decided_by")] == [
        "main_1#1",
        "main",
        "pdf",
        "Kettles on a stove",
        "Results",
        "rule:verified",
    ]
    assert (record["mentions"], len([*listed_papers(empty_project)])) == (
        ["Table 1 has the times that we measured."],
        1,
    )


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_licences_the_stricter_stands(empty_project, tmp_path, step):
    notice = text("This article is licensed under CC BY-NC-ND 4.0.", 90, 300)
    markup = jats(tmp_path / "p.xml")
    free = "<permissions><license><license-p>CC BY 4.0</license-p></license></permissions></article-meta>"
    markup.write_text(markup.read_text("utf-8").replace("</article-meta>", free), "utf-8")
    imported(empty_project, *[printed(tmp_path / "p.pdf", prose() + notice), markup][::step])
    assert [each["licence"] for each in listed_papers(empty_project)] == ["CC BY-NC-ND 4.0"]


def test_other_papers_stay_apart_whatever_their_names(empty_project, tmp_path):
    supplement = printed(tmp_path / "a/extra.pdf", rows=PANS)
    imported(
        empty_project, printed(tmp_path / "a/main.pdf"), supplement, jats(tmp_path / "b/main.xml", doi="10.0000/x")
    )
    assert (len([*listed_papers(empty_project)]), accept_by_rule(empty_project, verified=True)) == (3, 0)


def test_agreement_ends_the_doubts_that_it_answers_until_an_edit(empty_project, tmp_path):
    rows = (*ROWS, ("", "", "7"))
    imported(empty_project, printed(tmp_path / "p.pdf", rows=rows))
    assert doubts(empty_project, "p_1") == [("stray_row", ((4, 2),)), ("close_rows", ((4, 2),))]
    imported(empty_project, jats(tmp_path / "p.xml", rows))
    assert (doubts(empty_project, "p_1"), state_of(empty_project, "p_1").table(1).confirmed_by) == ([], "jats")
    assert edit(empty_project, "p_1", grid_edits.edit_cell, 1, 1, 1, "9").state.table(1).confirmed_by == ""


def test_a_difference_is_a_doubt_on_its_cell_with_the_markup_as_the_second_choice(empty_project, tmp_path):
    imported(empty_project, printed(tmp_path / "p.pdf"), jats(tmp_path / "p.xml", keyed := changed(2, 2, "350")))
    assert (state_of(empty_project, "p_1").table(1).rows, doubts(empty_project, "p_1")) == (
        ROWS,
        [("differs", ((2, 2),))],
    )
    assert accept_by_rule(empty_project, sure=True) == 0
    edit(empty_project, "p_1", lambda state: second_choice(state, 1, (2, 2)).take())
    assert (state_of(empty_project, "p_1").table(1).rows, doubts(empty_project, "p_1")) == (keyed, [])


def test_the_whole_table_its_caption_and_its_notes_can_be_taken(empty_project, tmp_path):
    longer = (*ROWS, ("Clay", "0.9", "402"))
    markup = jats(tmp_path / "p.xml", longer, captions=["Boiling and cooling times."], notes="Times are in seconds.")
    imported(empty_project, printed(tmp_path / "p.pdf"), markup)
    assert [kind for kind, _ in doubts(empty_project, "p_1")] == ["other_rows", "notes_differ", "caption_differs"]
    reading = edit(empty_project, "p_1", take_rivals, 1).state.reading
    assert (reading.tables[0].rows, reading.tables[0].notes, reading.captions[0].sentences) == (
        longer,
        ("Times are in seconds.",),
        ("Boiling and cooling times.",),
    )
    assert doubts(empty_project, "p_1") == []


def test_a_table_that_only_the_markup_has_is_added_and_no_longer_missing(empty_project, tmp_path):
    assert imported(empty_project, printed(tmp_path / "p.pdf", PICTURED)).missing == 1
    assert "adds 1" in str(attach(empty_project, [jats(tmp_path / "p.xml", ROWS, PANS)]))
    assert (status(empty_project)["missing_tables"], accept_by_rule(empty_project, verified=True)) == (0, 1)
    assert accepted(empty_project) == [("p_1#1", "p", "pdf", "Table 1"), ("p.jats_1#1", "p", "jats", "Table 2")]


def test_a_table_over_two_pages_is_verified_whole_or_not_at_all(tmp_path):
    rows = (PANS[0], *((f"Pan{number}", f"{20 + number}", f"{300 + 7 * number}") for number in range(36)))
    first, second = table(rows[:31], 240, "Table 2: Frying times."), table((rows[0], *rows[31:]), 80, "")
    spoilt = table(top=500, caption="Table 3: More.") + box(273, 541, 5.5, 0.5)
    for number, (beside, verified) in enumerate([("", 3), (spoilt, 1)]):
        files = (
            printed(tmp_path / "p.pdf", prose() + first, second + prose(300) + beside),
            jats(tmp_path / "p.xml", ROWS, rows),
        )
        with new_project(tmp_path / f"{number}.db", sources=files) as project:
            assert accept_by_rule(project, verified=True) == verified


def test_a_decided_page_stays_and_check_says_what_contradicts_it(empty_project, tmp_path):
    imported(empty_project, printed(tmp_path / "p.pdf"))
    accept(empty_project, "p_1")
    before = state_of(empty_project, "p_1")
    assert "contradicts 1 accepted page" in str(imported(empty_project, jats(tmp_path / "p.xml", changed(1, 1, "1.6"))))
    ((_, (problem,)),) = checked_tables(empty_project)
    assert (state_of(empty_project, "p_1"), counts(empty_project).queued) == (before, 1)
    assert "markup has something else in row 2, column 2" in problem


def test_the_print_gives_way_to_a_decided_page_of_markup(empty_project, tmp_path):
    imported(empty_project, jats(tmp_path / "p.xml"))
    accept(empty_project, "p_0")
    imported(empty_project, printed(tmp_path / "p.pdf"))
    assert accepted(empty_project) == [("p_0#1", "p", "jats", "Table 1")]


def test_removing_the_markup_takes_back_what_it_did(empty_project, tmp_path):
    imported(empty_project, printed(tmp_path / "p.pdf", PICTURED), jats(tmp_path / "p.xml", changed(1, 1, "6"), PANS))
    remove(empty_project, ["p.jats"])
    assert (doubts(empty_project, "p_1"), status(empty_project)["missing_tables"]) == ([], 1)


def test_refresh_compares_again(empty_project, tmp_path, monkeypatch):
    monkeypatch.setattr(document_import, "READER_VERSION", 0)
    imported(empty_project, printed(tmp_path / "p.pdf"), jats(tmp_path / "p.xml", changed(1, 1, "6")))
    assert (refresh(empty_project).changed, counts(empty_project).pending) == (0, 1)
    assert doubts(empty_project, "p_1") == [("differs", ((1, 1),))]


@pytest.mark.parametrize("step", [1, -1])
def test_a_merge_makes_one_paper_of_them_too(tmp_path, step):
    own, other = [printed(tmp_path / "a/p.pdf"), jats(tmp_path / "b/p.xml")][::step]
    with (
        new_project(tmp_path / "1.db", sources=[own]) as project,
        new_project(tmp_path / "2.db", "second", [other]) as theirs,
    ):
        merge(project, theirs.path)
        assert (accept_by_rule(project, verified=True), counts(project).queued) == (1, 1)


def test_a_patch_carries_the_work_on_both_whatever_the_order_of_import(tmp_path):
    files = printed(tmp_path / "p.pdf", PICTURED), jats(tmp_path / "p.xml", changed(2, 2, "350"), PANS)
    with (
        new_project(tmp_path / "1.db", sources=files) as project,
        new_project(tmp_path / "2.db", "second", files[1:]) as other,
    ):
        edit(project, "p_1", take_rivals, 1)
        accept(project, "p_1", "p.jats_1")
        write_patch(project, tmp_path / "work.patch")
        imported(other, files[0])
        assert (apply_patch(other, tmp_path / "work.patch").problems, records(other)) == ([], records(project))
        assert not any(word in (tmp_path / "work.patch").read_text("utf-8") for word in ("Frying", "Iron", "Results"))


def docbank(tmp_path, rows):
    page = [*typeset.paragraph(PROSE, 150), *typeset.caption("Table 1: Times.", 285), *typeset.table(300, rows)]
    return write_zip(tmp_path / "z.zip", {"1.tar_1701.00001.gz_main_3.txt": typeset.page_bytes(page)})


@pytest.mark.parametrize("step", [1, -1])
def test_beside_docbanks_tokens_the_markups_cells_are_the_proposal(empty_project, tmp_path, step):
    markup = html(tmp_path / "1701.00001v1.html", changed(0, 1, "VOL"))
    markup.write_text(markup.read_text("utf-8").replace("VOL", 'V<sub class="ltx_sub">in</sub>'), "utf-8")
    imported(empty_project, *[docbank(tmp_path, changed(0, 1, "Vin")), markup][::step])
    assert (accept_by_rule(empty_project, verified=True), counts(empty_project).queued) == (1, 1)
    (record,) = records(empty_project)
    assert (record["rows"][0], record["source"], record["box"] is None) == (
        ["Kettle", "V_{in}", "Time"],
        "docbank",
        False,
    )


def test_markup_of_another_version_is_doubted(empty_project, tmp_path):
    imported(empty_project, docbank(tmp_path, ROWS))
    assert missing_links(empty_project, of_markup=True) == ["https://ar5iv.labs.arxiv.org/html/1701.00001"]
    assert attach(empty_project, [html(tmp_path / "1701.00001.html", changed(1, 2, "777"))]).problems == []
    name = "1.tar_1701.00001.gz_main_3"
    assert (doubts(empty_project, name), missing_links(empty_project, of_markup=True)) == ([("other_version", ())], [])
    assert edit(empty_project, name, take_rivals, 1).state.table(1).rows == ROWS


def test_markup_of_an_unknown_paper_is_not_attached(empty_project, tmp_path):
    assert "no imported paper has its DOI" in attach(empty_project, [jats(tmp_path / "p.xml")]).problems[0]


def test_a_second_markup_of_a_paper_doubles_nothing(empty_project, tmp_path):
    imported(empty_project, jats(tmp_path / "a.xml"), jats(tmp_path / "b.xml", notes="New."))
    assert accepted(empty_project) == [("a_0#1", "a", "jats", "Table 1")]


@pytest.mark.parametrize(
    "rows",
    [
        changed(2, 1, ROWS[1][1], changed(1, 1, ROWS[2][1])),
        changed(1, 1, ROWS[1][1][::-1]),
        changed(1, 1, f"−{ROWS[1][1]}"),
        changed(1, 1, f"{ROWS[1][1]}7"),
    ],
    ids=["cells swapped", "digits swapped", "a sign", "one more digit"],
)
def test_beside_docbanks_tokens_any_other_number_is_doubted(empty_project, tmp_path, rows):
    imported(empty_project, docbank(tmp_path, ROWS), html(tmp_path / "1701.00001.html", rows))
    assert doubts(empty_project, "1.tar_1701.00001.gz_main_3") == [("other_version", ())]


@pytest.mark.parametrize(("word", "keyed", "verified"), [("3", "8", 0), ("SEM", "SD", 0), (";", ",", 1)])
def test_notes_must_have_the_same_words_and_numbers(tmp_path, word, keyed, verified):
    note = "Note: each time is the mean and its SEM, from a cold start; n = 3."
    path = tmp_path / "p.pdf"
    path.write_bytes(pdf(prose() + table() + text(note, 194, 300, 7)))
    with new_project(
        tmp_path / "1.db", sources=[path, jats(tmp_path / "p.xml", notes=note.replace(word, keyed))]
    ) as own:
        assert (state_of(own, "p_0").table(1).notes, accept_by_rule(own, verified=True)) == ((note,), verified)


@pytest.mark.parametrize("step", [1, -1])
def test_a_sample_of_the_print_takes_no_table_out_of_the_queue(empty_project, tmp_path, step):
    whole = printed(tmp_path / "p.pdf", prose() + table(PANS, caption="Table 2: Frying times."))
    for path, sample in [(jats(tmp_path / "p.xml", ROWS, PANS), None), (whole, Sample(1, 1))][::step]:
        import_paths(empty_project, [path], sample=sample)
    assert accepted(empty_project) == [("p_1#1", "p", "pdf", "Table 1"), ("p_2#1", "p", "pdf", "Table 2")]


@pytest.mark.parametrize("order", [*permutations(range(3))])
@pytest.mark.parametrize("has_table", [True, False])
def test_a_supplement_does_not_take_its_articles_place(empty_project, tmp_path, order, has_table):
    files = printed(tmp_path / "a/extra.pdf", rows=PANS), printed(tmp_path / "b/p.pdf"), jats(tmp_path / "c/x.xml")
    if not has_table:
        files[0].write_bytes(pdf(text(f"doi:{DOI}", 90, 60) + prose()))
    imported(empty_project, *(files[at] for at in order))
    assert accept_by_rule(empty_project, verified=True) == 1
    assert sorted(id for id, *_ in accepted(empty_project)) == ["extra_1#1"] * has_table + ["p_1#1"]


def test_a_table_that_a_merge_has_accepted_twice_is_exported_once(tmp_path):
    with (
        new_project(tmp_path / "1.db", sources=[printed(tmp_path / "a/p.pdf")]) as project,
        new_project(tmp_path / "2.db", "second", [jats(tmp_path / "b/p.xml")]) as theirs,
    ):
        accept(project, "p_1")
        accept(theirs, "p_0")
        merge(project, theirs.path)
        report = ExportReport()
        assert [each["id"] for each in export_records(project, ExportOptions(), report)] == ["p_1#1"]
        assert "1 of markup whose printed twin is accepted too" in report.omissions


def test_markup_that_was_accepted_before_its_print_came_is_checked_and_undo_compares_them(empty_project, tmp_path):
    imported(empty_project, jats(tmp_path / "p.xml", changed(1, 1, "6")))
    accept(empty_project, "p_0")
    imported(empty_project, printed(tmp_path / "p.pdf"))
    ((_, (problem,)),) = checked_tables(empty_project)
    name = problem.split()[3].rstrip(",")
    undo(empty_project)
    assert (doubts(empty_project, name), counts(empty_project).pending) == ([("differs", ((1, 1),))], 1)
    undo(empty_project, redo=True)
    assert accepted(empty_project) == [("p_0#1", "p", "jats", "Table 1")]


def test_undo_compares_a_printed_page_that_was_decided_when_the_markup_came(empty_project, tmp_path):
    imported(empty_project, printed(tmp_path / "p.pdf"))
    accept(empty_project, "p_1")
    imported(empty_project, jats(tmp_path / "p.xml", changed(1, 1, "6")))
    undo(empty_project)
    assert doubts(empty_project, "p_1") == [("differs", ((1, 1),))]


@pytest.mark.parametrize(
    ("heading", "section"),
    [("3. Results", "Results"), ("3.2 Risks", "Risks"), ("2.5 mg of salt", "2.5 mg of salt"), ("E. coli", "E. coli")],
)
def test_a_section_has_no_number_from_either_source(empty_project, tmp_path, heading, section):
    markup = jats(tmp_path / "p.xml")
    markup.write_text(markup.read_text("utf-8").replace("Results", heading), "utf-8")
    imported(empty_project, printed(tmp_path / "p.pdf"), markup)
    accept_by_rule(empty_project)
    assert [each["section"] for each in records(empty_project)] == [section]
