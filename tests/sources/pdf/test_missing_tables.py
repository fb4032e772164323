"""A table that the paper numbers is found, or asked for."""

import pytest

from tbcap_tui.curation.intake import document_import
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.refreshing import refresh
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.status import counts, status
from tbcap_tui.paper.report import reading_report
from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import pdf, picture, prose, table, text
from tests.support import accept_by_rule, edit, state_of

FIRST = prose() + table()
PICTURED = prose() + text("Table 2: Cooling times.", 200, 210) + picture(194, 220, 240, 64)


def citing(sentence):
    return prose(words=PROSE) + text(sentence, 90, 148)


def asked_for(readings):
    details = (reading_report("p", reading)["doubt_details"] for reading in readings)
    return [(page, d["label"]) for page, own in enumerate(details) for d in own if d["kind"] == "missing_table"]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([FIRST, PICTURED], [(1, "Table 2")]),
        ([FIRST, prose(), citing("The cooling times are in Table 2.")], [(2, "Table 2")]),
        ([FIRST, citing("Tables 2 and 3 have the rest.")], [(1, "Table 2"), (1, "Table 3")]),
        ([FIRST, citing("See Table 2."), picture(90, 90, 400, 300)], [(2, "Table 2")]),
        ([prose() + table(caption="Table 1: Times.") + table(top=400, caption="Table 3: More.")], [(0, "Table 2")]),
        ([citing("The times are in Table I.")], [(0, "Table I")]),
    ],
    ids=["a caption", "a mention", "a list", "a page that is a picture", "a gap in the numbers", "the only one"],
)
def test_a_table_that_is_not_found_is_asked_for_where_it_most_likely_is(read, pages, expected):
    assert asked_for(read(*pages)) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "The raw times are in Supplementary Table 2.",
        "The raw times are in Table S2.",
        "We list the pots as well (Additional file 1: Table 2).",
        "Table 2 in the supplementary material has more.",
        "The same holds in Table 2 of Smith et al. (2010).",
        "Others found as much [12, Table 2].",
        "They give the times in their Table 2.",
        "The standard has these sizes in Table 17.",
        "We took the sizes from Table 2 of his review.",
        "The well reached the water table 2 m below the yard.",
        "The raw times are in the appendix (Table 2).",
        "See Table 2 in the appendix, and Table 3.",
    ],
)
def test_the_tables_of_supplements_and_of_other_papers_are_not_missed(read, sentence):
    assert asked_for(read(FIRST, citing(sentence))) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The times fell with the gas supply (Table 2).",
        "One cook had appendicitis (Table 2).",
        "The water had no supplementation (Table 2).",
        "We found the prices on the web (Table 2).",
        "Table 2 in the present study has the prices.",
        "The prices are in Table No. 2.",
    ],
)
def test_everyday_words_do_not_hide_a_table(read, sentence):
    assert asked_for(read(FIRST, citing(sentence))) == [(1, "Table 2")]


def test_a_mention_can_skip_a_number(read):
    assert [label for _, label in asked_for(read(FIRST, citing("See Table 3.")))] == ["Table 2", "Table 3"]


def test_a_paper_does_not_begin_with_its_second_table_but_an_excerpt_can(read):
    second = prose() + table(caption="Table 2: Times.")
    assert (asked_for(read(prose(), second)), asked_for(read(second))) == ([(0, "Table 1")], [])


@pytest.mark.parametrize(
    ("first", "caption", "label"),
    [
        ("Table 1", "Table 1 (continued)", "Table 1"),
        ("Table 1a", "Table 1b: Prices.", "Table 1b"),
        ("Table 1", "Table 1: Prices.", "Table 1"),
        ("Table 1", "Supplementary Table 1: Prices.", "Supplementary Table 1"),
    ],
)
def test_a_caption_over_a_picture_is_asked_for_though_its_number_was_found(read, first, caption, label):
    pictured = text(caption, 200, 210) + picture(194, 220, 240, 64)
    assert asked_for(read(prose() + table(caption=f"{first}: Times."), prose() + pictured)) == [(1, label)]


@pytest.mark.parametrize(
    "entries", [["Table 1: Boiling times . . . . 2"], ["Table 1: On the stove", "Table 2: On the fire"]]
)
def test_a_list_of_tables_misses_none(read, entries):
    listed = "".join(text(entry, 90, 210 + 24 * at) for at, entry in enumerate(entries))
    assert asked_for(read(prose() + listed, FIRST, prose() + table(caption="Table 2: More."))) == []


def test_a_caption_whose_table_opens_the_next_page_misses_none(read):
    pages = prose() + text("Table 1: Boiling times.", 200, 700), table(top=70, caption="") + prose(200)
    assert asked_for(read(*pages)) == []


def test_a_table_that_is_cited_is_looked_for_harder(read):
    worded = tuple((name, "Loose", time) for name, _, time in ROWS)  # rows of numbers are found anyway
    rows = table(worded, 260, caption="", rules=False)
    uncounted, faint = (text(f"Table {number} Cooling times of the kettles", 200, 210) + rows for number in (7, 2))
    assert read(prose() + uncounted)[0].tables == ()
    readings = read(FIRST, citing("The cooling times are in Table 2.") + faint)
    assert ([each.rows for each in readings[1].tables], asked_for(readings)) == ([worded], [])


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "p.pdf").write_bytes(pdf(FIRST, PICTURED, citing("The last times are in Table 3.")))
    return tmp_path / "p.pdf"


def test_missing_tables_are_queued_and_counted_until_a_person_has_looked(empty_project, paper):
    assert str(import_paths(empty_project, [paper])).endswith(
        "2 tables are missing: the queue begins with the pages to look on."
    )
    accept_by_rule(empty_project)
    assert (counts(empty_project).accepted, counts(empty_project).pending) == (1, 2)
    (doubt,) = open_doubts(state_of(empty_project, "p_1"))
    edit(empty_project, "p_1", dismiss, [doubt])
    assert (doubt.detail, status(empty_project)["missing_tables"]) == ("Table 2", 1)


def test_refresh_keeps_what_the_whole_paper_shows(empty_project, paper, monkeypatch):
    monkeypatch.setattr(document_import, "READER_VERSION", 0)
    import_paths(empty_project, [paper])
    assert (refresh(empty_project).changed, status(empty_project)["missing_tables"]) == (0, 2)
