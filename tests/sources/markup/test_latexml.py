from pathlib import Path

import pytest

from tbcap_tui.paper.description import Description
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.reading import Caption, Cited, Span
from tests.sources.markup.papers import caption, figure, html, kinds, read_html, tabular

SMALL = tabular("Crop|Yield", "Oat|3")


@pytest.fixture(scope="module")
def ropes():
    return read_html((Path(__file__).parent / "known" / "ropes.html").read_bytes())


def table_of(*parts):
    (page,) = read_html(html(figure(caption(), *parts))).pages
    (table,) = page.tables
    return table


def test_each_caption_has_a_page_and_only_the_picture_is_doubted(ropes):
    assert [page.captions[0].label for page in ropes.pages] == [f"Table {n}" for n in range(1, 11)]
    assert [(n, doubt.kind) for n, page in enumerate(ropes.pages, 1) for doubt in doubts_of(page)] == [(7, "picture")]
    assert ropes.description == Description("Knots in Wet Rope", ("The Rope Group", "The Knot Group"), 2021)


def test_a_scaled_table_made_of_spans(ropes):
    (table,) = ropes.pages[0].tables
    assert ropes.pages[0].captions == (Caption("Table 1", ("Loads of knots.", "All are in 10^{3} N.")),)
    assert table.rows == (
        ("Rope", "Knot", "Load", ""),
        ("", "", "Wet", "Dry"),
        ("Hemp", "Reef", "1.5", "2.5"),
        ("", "Bowline", "", ""),
        ("Silk", "Hitch", "7", "−3 × 10^{−4}"),
        ("", "Sheet bend", "4.0 ± 0.1", "(a + b)/c"),
    )
    assert table.spans == (Span(0, 0, 2), Span(0, 1, 2), Span(0, 2, 1, 2), Span(2, 0, 2), Span(4, 0, 2))
    assert (table.header_rows, table.bold, table.underlined) == (2, ((2, 2), (5, 2)), ((2, 3),))


@pytest.mark.parametrize(
    ("number", "tables"),
    [
        (2, [("(a) Wet", "Knot Turns Reef 2"), ("(b) Dry", "Knot Turns Reef 3")]),
        (3, [(None, "Rope Age Hemp 1")]),
        (4, [(None, "Rope Age Silk 9")]),
        (6, [(None, "Knot Year Reef 1901 Hitch 1902")]),
        (8, [(None, "n f 1 2^{3}")]),
        (9, [("(a) Old", "a b 1 2"), ("(b) New", "c d 3 4")]),
        (10, [(None, "e f 5 6")]),
    ],
    ids=["subtable", "left minipage", "right minipage", "longtable", "array", "nested", "in a figure"],
)
def test_frames(ropes, number, tables):
    found = ropes.pages[number - 1].tables
    assert [(table.sub_caption, " ".join(map(" ".join, table.rows))) for table in found] == tables
    assert {(table.header_rows, table.notes, len(table.rows[0])) for table in found} == {(1, (), 2)}


def test_notes_and_a_column_aligned_on_its_point(ropes):
    (table,) = ropes.pages[4].tables
    assert (table.rows, table.spans) == ((("Rope", "Price"), ("Hemp^{a}", "3.25"), ("Silk^{2}", "12.5")), ())
    assert table.notes == ("^{2} Spun.", "^{a} Tarred.", "Sold by the yard.")


def test_body_text_and_mentions(ropes):
    mention, panel = (
        "Tables 1–4 give the loads, which follow [equation] for small N.",
        "The dry knots are in panel 2(b).",
    )
    assert ropes.paragraphs == (
        ("Abstract", "We tie knots in wet rope."),
        ("Loads", f"Wet rope slips. {mention} Nothing else matters."),
        ("Loads", f"{panel} Table 4 has silk."),
    )
    assert ropes.pages[1].cited == Cited("Loads", (0, 3), (mention, panel))
    assert [len(page.cited.mentions) for page in ropes.pages[:5]] == [1, 2, 1, 2, 0]


def test_rules_decide_the_header_against_a_guess():
    ruled = '<td class="ltx_border_t">Oat</td>|<td class="ltx_border_t">3</td>'
    source = tabular("Crop|Yield", "|(t)", ruled).replace("ltx_tabular", "ltx_tabular ltx_guessed_headers")
    source = source.replace("<tr>", '<thead class="ltx_thead"><tr>', 1).replace("</tr>", "</tr></thead>", 1)
    assert table_of(source).header_rows == 2


def test_a_head_over_two_columns_of_values_has_no_second_row():
    assert table_of(tabular('Crop|<td colspan="2">Range</td>', "Oat|3|4", "Rye|5|6")).header_rows == 1


@pytest.mark.parametrize(
    ("cell", "text", "kind"),
    [
        (r'<span class="ltx_ERROR undefined">\own</span>3', "3", "bad_markup"),
        ('<span class="ltx_ref ltx_missing_citation">key</span>', "key", "bad_markup"),
        ('<img src="x.png">', "", "picture_in_cell"),
        (tabular("a|b", "1|2"), "a b 1 2", "bad_markup"),
    ],
)
def test_doubts_in_cells(cell, text, kind):
    table = table_of(tabular("Crop|Yield", f"Oat|{cell}"))
    assert (table.rows[1][1], kinds(table)) == (text, [(kind, ((1, 1),))])


def test_a_row_that_lost_a_cell_to_a_span_is_doubted():
    table = table_of(tabular("A|B|C", '<td rowspan="2">a</td>|1|2', "3"))
    assert kinds(table) == [("bad_markup", ())]


def test_a_formula_with_no_mathml_is_read_from_its_tex():
    assert table_of(tabular("A|B", r'a|<img class="ltx_Math" alt="\sigma^{2}">')).rows[1] == ("a", "σ^{2}")


def test_captions_that_cannot_be_matched_with_their_tabulars_are_doubted():
    pages = read_html(html(figure(caption(1), SMALL, SMALL, caption(2, "Rain."), SMALL))).pages
    assert [[kinds(table) for table in page.tables] for page in pages] == [[[("bad_markup", ())]] * n for n in (2, 1)]


def test_a_caption_outside_a_float_takes_the_tabular_beside_it():
    (page,) = read_html(html(f'{figure(caption())}<div class="ltx_para">{SMALL}</div>')).pages
    assert (page.tables[0].rows, doubts_of(page)) == ((("Crop", "Yield"), ("Oat", "3")), [])


def test_a_caption_with_no_tabular_is_doubted():
    table = table_of('<p class="ltx_p">Oat 3</p>')
    assert (table.rows, kinds(table)) == ((("Oat 3",),), [("bad_markup", ())])


@pytest.mark.parametrize(
    ("head", "before", "stem", "arxiv", "year"),
    [
        ("", '<div id="watermark-tr">arXiv:2401.00001v2 [cs.CL] 01 Jan 2025</div>', "paper", "2401.00001", 2024),
        ("<title>[hep-th/9901001] Knots</title>", "", "1701.00001", "hep-th9901001", 1999),
        ('<base href="/html/math.GT/0309136v1/">', "", "paper", "math0309136", 2003),
        ("", "", "1701.00001v3", "1701.00001", 2017),
        ("", "", "7.tar_1701.00001.gz_main", "1701.00001", 2017),
        ("", "", "paper", None, None),
    ],
)
def test_the_arxiv_id_is_the_pages_own(head, before, stem, arxiv, year):
    body = '<p class="ltx_p">See <a href="https://arxiv.org/abs/1501.00002">arXiv:1501.00002</a>, CC BY 4.0.</p>'
    assert read_html(html(body, head, before), stem).description == Description(year=year, arxiv=arxiv)


def test_arxivs_licence():
    notice = '<a id="license-tr" href="https://info.arxiv.org/help/license">License: CC BY-NC-SA 4.0</a>'
    assert read_html(html("Text", before=notice)).description.licence == "CC BY-NC-SA 4.0"
