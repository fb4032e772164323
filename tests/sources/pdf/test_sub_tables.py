"""Several tables under one caption, and heads and names that are easily cut or lost."""

import pytest

from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.status import counts
from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import ROWS
from tests.sources.pdf.printer import Embedded, box, pdf, prose, text

PANS = (("Pan", "Width", "Time"), ("Iron", "24", "410"), ("Tin", "20", "380"), ("Clay", "26", "520"))
CAPTION = text("Table 1: Boiling and frying times.", 200, 190)


def grid(rows, left, top, rules=(0, 1, 4), pitch=50):
    cells = (
        text(cell, left + 4 + pitch * x, top + 12 + 16 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    return "".join([*cells, *(box(left, top + 16 * at, pitch * len(rows[0]), 0.5) for at in rules)])


@pytest.mark.parametrize("rules", [(0, 1, 4), (1,)], ids=["framed", "only under the header"])
@pytest.mark.parametrize("second", [(302, 204), (150, 278)], ids=["beside, with a space between", "under"])
def test_sub_tables_are_apart_and_share_their_caption(read, rules, second):
    (page,) = read(prose() + CAPTION + grid(ROWS, 150, 204, rules) + grid(PANS, *second, rules))
    assert ([(table.rows, table.caption) for table in page.tables], doubts_of(page)) == ([(ROWS, 0), (PANS, 0)], [])


@pytest.mark.parametrize("is_above", [True, False])
@pytest.mark.parametrize("second", [(320, 225), (150, 320)], ids=["beside", "under"])
def test_each_has_its_own_title_which_is_not_in_the_body(read, is_above, second):
    def panel(title, rows, left, top):
        parts = text(title, left + 40, top + (-6 if is_above else 78)), grid(rows, left, top)
        return "".join(parts[:: 1 if is_above else -1])

    (page,) = read(prose() + CAPTION + panel("(a) Kettles", ROWS, 150, 225) + panel("(b) Pans", PANS, *second))
    assert [(t.sub_caption, t.rows, t.notes) for t in page.tables] == [
        ("(a) Kettles", ROWS, ()),
        ("(b) Pans", PANS, ()),
    ]
    assert "Pans" not in " ".join(page.sentences)


def test_a_double_rule_parts_no_table(read):
    (page,) = read(prose() + CAPTION + grid(ROWS, 150, 204) + grid(PANS[1:], 150, 270, (0, 1, 3)))
    assert [table.rows for table in page.tables] == [(*ROWS, *PANS[1:])]


@pytest.mark.parametrize("top", [188, 196], ids=["tight under the caption", "well over its rule"])
def test_a_header_over_the_first_rule_is_kept(read, top):
    header, body = grid(ROWS[:1], 150, top, ()), grid(ROWS[1:], 150, top + (16 if top < 190 else 23), (0, 3))
    (page,) = read(prose() + CAPTION + header + body)
    assert [table.rows for table in page.tables] == [ROWS]


@pytest.mark.parametrize(
    ("upper", "lower", "name"), [("Copper", "(thin)", "Copper (thin)"), ("Tin/", "Lead", "Tin/Lead")]
)
def test_a_groups_name_of_two_lines_is_one(read, upper, lower, name):
    rows = (("Kettle", "Size", "Time"), (upper, "small", "212"), (lower, "large", "305"), ("Glass", "small", "198"))
    (page,) = read(prose() + CAPTION + grid(rows, 150, 204, (0, 1, 3, 4)))
    assert ([row[0] for row in page.tables[0].rows], page.tables[0].spans) == (
        ["Kettle", name, "", "Glass"],
        ((1, 0, 2, 1),),
    )


def test_a_lone_tick_stays_in_its_row(read):
    rows = (("Lid", "Size", "Time"), ("", "1", "212"), ("+", "2", "305"), ("", "3", "198"))
    assert read(prose() + CAPTION + grid(rows, 150, 204))[0].tables[0].rows == rows


def test_a_name_that_breaks_before_a_capital_is_spelt_as_elsewhere_on_the_page(read):
    caption = text("Table 1: Times of each kettle that was boiled on the Quick-", 150, 178) + text("Stove.", 150, 190)
    (page,) = read(prose() + text("We use a QuickStove here.", 90, 150) + caption + grid(ROWS, 150, 204))
    assert page.captions[0].sentences == ("Times of each kettle that was boiled on the QuickStove.",)


def test_a_plus_over_a_minus_is_one_sign(read):
    rows = (ROWS[0], ("Copper", "1.5", ""), *ROWS[2:])
    value = text("2", 254, 232) + text("+", 260, 231) + text("4", 260, 235, font="sign") + text("1", 267, 232)
    minus = Embedded("Times-Roman", {"4": ("minus", 564, "−")})
    (page,) = read(
        prose() + CAPTION + grid(rows[:2], 150, 204, ()) + value + grid(rows[2:], 150, 236, (-2, -1, 2)),
        fonts={"sign": minus},
    )
    assert page.tables[0].rows[1][2].replace(" ", "") == "2±1"


@pytest.mark.parametrize(("first", "wanted"), [("[64,", "[64, 128]"), ("64,", "64,128]")])
def test_a_thin_space_in_a_list_groups_no_digits(read, first, wanted):
    line = text(first, 90, 150) + text("128]", 104.2 + 3.33 * (first[0] == "["), 150)
    assert wanted in " ".join(
        read(prose() + text("The sizes are", 30, 150) + line + CAPTION + grid(ROWS, 150, 204))[0].sentences
    )


def test_a_supplements_label_can_be_cut_short(read):
    (page,) = read(prose() + text("S. Table 1: Boiling times.", 150, 190) + grid(ROWS, 150, 204))
    assert [caption.label for caption in page.captions] == ["S. Table 1"]


@pytest.mark.parametrize("rules", [(), (1,), (0, 4), (1, 4)])
def test_rows_of_values_are_a_table_with_no_caption_and_no_frame(read, rules):
    (page,) = read(prose() + grid(ROWS, 150, 204, rules) + prose(300))
    assert ([table.rows for table in page.tables], doubts_of(page)[0].kind) == ([ROWS], "no_caption")


def test_a_list_of_contents_is_none(read):
    rows = [(name, page) for name, _, page in ROWS[1:]]
    assert read(prose() + grid(rows, 150, 204, ()))[0].tables == ()


def test_the_cheap_look_lets_rows_of_values_through(empty_project, tmp_path):
    (tmp_path / "p.pdf").write_bytes(pdf(prose() + grid(ROWS, 150, 204, ()) + prose(300)))
    import_paths(empty_project, [tmp_path / "p.pdf"])
    assert counts(empty_project).pending == 1


@pytest.mark.parametrize("second", [("Size", "2", "3"), ("Old kettles", "", "")], ids=["sizes", "a title"])
def test_a_row_of_its_own_under_the_heads_stays_apart(read, second):
    rows = (("" if "" in second else "Kettle", *ROWS[0][1:]), second, *ROWS[1:3], ("New kettles", "", ""), ROWS[3])
    assert read(prose() + CAPTION + grid(rows, 150, 204, (0, 2, 6)))[0].tables[0].rows == rows


def test_a_plain_title_over_each_frame_is_no_row(read):
    first, second = text("Kettles", 215, 216) + grid(ROWS, 150, 222), text("Pans", 370, 216) + grid(PANS, 320, 222)
    (page,) = read(prose() + CAPTION + first + second)
    assert [(table.sub_caption, table.rows) for table in page.tables] == [("Kettles", ROWS), ("Pans", PANS)]


def test_a_page_number_within_a_caption_is_left_out(read):
    caption = text("Table 1: Boiling times of each of the kettles, with the lids on and with their", 150, 724)
    (page,) = read(prose() + grid(ROWS, 150, 640) + caption + text("spouts open.", 150, 736) + text("12", 301, 738))
    assert page.captions[0].sentences[0].endswith("their spouts open.")


def test_a_last_row_of_words_is_no_note(read):
    last = ("Tin is thin.", "False", "False", "None", "None", "None")
    rows = (("Kettle", "Lid", "Spout", "Rust", "Dent", "Age"), ("Copper", *last[1:]), ("Steel", *last[1:]), last)
    cells = (text(c, 154 + (x and 20 + 38 * x), 216 + 16 * y) for y, r in enumerate(rows) for x, c in enumerate(r))
    (page,) = read(prose() + CAPTION + "".join(cells) + "".join(box(150, 204 + 16 * y, 250, 0.5) for y in range(5)))
    assert (page.tables[0].rows, page.tables[0].notes) == (rows, ())


def test_a_centred_head_has_the_columns_between_its_rules(read):
    rows = (("Pot", "", "Cold", "", "", "Hot", ""), ("Trial", *"ABCABC"), ("Tin", *"123456"), ("Iron", *"654321"))
    walls = "".join(box(150 + 50 * x - 4, 204, 0.5, 64) for x in (1, 4))
    (page,) = read(prose() + CAPTION + grid(rows, 150, 204, (0, 1, 2, 4)) + walls)
    assert page.tables[0].spans == ((0, 1, 1, 3), (0, 4, 1, 3))
