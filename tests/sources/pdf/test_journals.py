"""Journals' habits: their labels, notes, looks, and tables in several parts."""

import pytest

from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import box, prose, table, text

NOTE = "Times are in seconds, and each is the mean of three trials."
LONG = (ROWS[0], *((f"Pot{number}", f"{number / 10:.1f}", f"{200 + 7 * number}") for number in range(1, 40)))


def kinds(reading):
    return [doubt.kind for doubt in doubts_of(reading)]


def summary(reading):
    captions = map(reading.caption_of, reading.tables)
    return [(c and c.label, c and " ".join(c.sentences), t.rows) for t, c in zip(reading.tables, captions, strict=True)]


def cells(rows, top, left=200, pitch=80):
    return "".join(
        text(cell, left + pitch * x, top + 12 + 16 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )


def rules(top, *rows, left=194, width=240):
    return "".join(box(left, top + 16 * row, width, 0.5) for row in rows)


@pytest.mark.parametrize(
    ("printed", "label"),
    [
        ("Table-1:", "Table-1"),
        ("Table. 1.", "Table. 1"),
        ("T A B L E 1", "TABLE 1"),
        ("Table 1024.", "Table 1024"),
        ("T A B L E 1 2", "TABLE 12"),
        ("Table No. 1:", "Table No. 1"),
        ("Table (1):", "Table (1)"),
        ("Table: 1", "Table: 1"),
        ("TABLE – I", "TABLE – I"),
    ],
)
def test_labels_as_journals_print_them(read, printed, label):
    (reading,) = read(prose() + table(caption=f"{printed} Boiling times."))
    assert summary(reading) == [(label, "Boiling times.", ROWS)]


def test_a_caption_can_stand_beside_its_table(read):
    lines = ("Table 1 Boiling times of", "three kettles on one stove")
    caption = "".join(text(line, 70, 230 + 11 * at, 9) for at, line in enumerate(lines))
    (reading,) = read(prose() + caption + table(caption=""))
    assert (summary(reading), kinds(reading)) == (
        [("Table 1", "Boiling times of three kettles on one stove", ROWS)],
        [],
    )


def test_a_caption_does_not_swallow_the_first_rows(read):
    (reading,) = read(prose() + text("Table 1: Boiling times", 200, 220) + cells(ROWS, 220) + rules(220, 1, 4))
    assert summary(reading) == [("Table 1", "Boiling times", ROWS)]


def test_notes_above_the_closing_rule_are_notes(read):
    content = (
        text("Table 1: Boiling times.", 200, 210) + cells(ROWS, 220) + text(NOTE, 200, 296, 8) + rules(220, 0, 1, 5)
    )
    (reading,) = read(prose() + content)
    assert (reading.tables[0].rows, reading.tables[0].notes, kinds(reading)) == (ROWS, (NOTE,), [])


@pytest.mark.parametrize(
    "after",
    [
        text("doi:10.1000/kettles.0042.t001", 194, 304, 8),
        text("(Continued)", 390, 304, 8),
        text("Results and discussion", 194, 308, 9, "bold"),
    ],
    ids=["a DOI", "a reminder", "a heading"],
)
def test_not_all_small_print_under_a_table_is_a_note(read, after):
    (reading,) = read(prose() + table() + text(NOTE, 194, 294, 8) + after + prose(325))
    assert (reading.tables[0].rows, reading.tables[0].notes) == (ROWS, (NOTE,))


@pytest.mark.parametrize(
    "look",
    [
        "".join(box(194, 220 + 16 * row, 240, 16, 0.85) for row in (0, 2)),
        "".join(box(194 + 2 * dot, 220 + 16 * row, 0.6, 0.6) for row in (0, 1, 4) for dot in range(120)),
        "".join(f"q [1 2] 0 d .5 w 194 {572 - 16 * row} m 434 {572 - 16 * row} l S Q\n" for row in (0, 1, 4)),
        "".join(text("." * 96, 194, 220 + 16 * row) for row in (0, 1, 4)),
    ],
    ids=["stripes", "dots", "dashes", "full stops"],
)
def test_shading_and_dots_serve_as_rules(read, look):
    (reading,) = read(prose() + look + table(rules=False) + prose(330))
    assert (summary(reading), kinds(reading)) == ([("Table 1", "Boiling times.", ROWS)], [])


def test_a_subheading_stays_apart_from_the_wrapped_name_under_it(read):
    lines = [("Metal kettles", 200, 248), ("Copper with", 200, 264), ("a long spout", 200, 275)]
    lines += [("1.5", 280, 269), ("212", 360, 269)]
    content = cells(ROWS[:1], 220) + "".join(text(*line) for line in lines) + cells(ROWS[2:], 280)
    (reading,) = read(prose() + text("Table 1: Boiling times.", 200, 210) + content + rules(220, 0, 1, 6))
    assert reading.tables[0].rows[1:3] == (("Metal kettles", "", ""), ("Copper with a long spout", "1.5", "212"))


def test_years_as_subheadings_and_a_total_raise_no_doubt(read):
    rows = (ROWS[0], ("2016", "", ""), *ROWS[1:], ("2017", "", ""), *ROWS[1:])
    rows = (*((*row, *row[1:], row[2]) for row in rows), ("", "Total", "1430", "", "", ""))
    (reading,) = read(
        prose() + text("Table 1: Times.", 90, 210) + cells(rows, 220, 96) + rules(220, 0, 1, 10, left=90, width=440)
    )
    assert (reading.tables[0].rows, kinds(reading)) == (rows, [])


@pytest.mark.parametrize(("upper", "lower"), [("kettle bdi-", "miR5049"), ("the DRE/C-", "repeat")])
def test_a_name_that_wraps_at_its_hyphen_keeps_it(read, upper, lower):
    content = cells(ROWS[:1], 220) + text(upper, 200, 248) + text(lower, 200, 259) + cells([ROWS[1][1:]], 236, 280)
    (reading,) = read(
        prose() + text("Table 1: Times.", 200, 210) + content + cells(ROWS[2:], 268) + rules(220, 0, 1, 5)
    )
    assert reading.tables[0].rows[1] == (upper + lower, "1.5", "212")


def test_a_list_of_one_column_is_a_table(read):
    rows = (("Step",), ("Fill the kettle",), ("Light the stove",), ("Wait for the whistle",))
    (reading,) = read(prose() + text("Table 1: The method.", 200, 210) + cells(rows, 220) + rules(220, 0, 1, 4))
    assert summary(reading) == [("Table 1", "The method.", rows)]


def test_a_region_does_not_run_through_prose_to_the_next_rule(read):
    caption = text("Table 1: Boiling times.", 90, 90)
    (reading,) = read(caption + cells(ROWS, 100, 96, 160) + rules(100, 0, 1, 9, left=90, width=400) + prose(190))
    assert (reading.tables[0].rows, " ".join(reading.sentences)) == (ROWS, PROSE)


def test_a_header_that_opens_every_page_is_no_running_head(read):
    parts = [(ROWS[0], *LONG[start : start + 3]) for start in (1, 4, 7)]
    pages = [
        cells(rows, 40) + rules(40, 0, 1, 4) + text(f"Table {number}: Boiling times.", 200, 122) + prose(160)
        for number, rows in enumerate(parts, 1)
    ]
    assert [reading.tables[0].rows for reading in read(*pages)] == parts


def test_a_plain_table_with_a_figures_caption_is_one(read):
    (reading,) = read(prose() + table(caption="") + text("Figure 2: Boiling times.", 200, 302))
    assert (summary(reading), kinds(reading)) == ([("Figure 2", "Boiling times.", ROWS)], ["figure_caption"])


@pytest.mark.parametrize("caption", ["", "Figure 2: How water boils."])
def test_a_diagrams_boxes_are_no_table(read, caption):
    places = [(200 + 110 * x, 220 + 40 * y) for x in range(2) for y in range(3)]
    boxes = "".join(f"{x} {772 - y} 80 20 re S\n{text(f'Stage {y - x}', x + 12, y + 14)}" for x, y in places)
    arrow = "0 0 m 24 0 l S 24 3 m 30 0 l 24 -3 l f"
    arrows = "".join(f"q 1 0 0 1 {x + 80} {782 - y} cm {arrow} Q\n" for x, y in places[:3])
    assert read(prose() + boxes + arrows + text(caption, 200, 345))[0].tables == ()


def first_part(caption="Table 1: Boiling times.", closed=False):
    return prose() + text(caption, 200, 230) + cells(LONG[:30], 240) + rules(240, 0, 1, *[30] * closed)


@pytest.mark.parametrize(
    ("opening", "rows", "doubts"),
    [
        (text("Table 1 (continued)", 200, 70), (ROWS[0], *LONG[30:]), []),
        (rules(80, 0, 1), (ROWS[0], *LONG[30:]), ["continues"]),
        ("", LONG[30:], ["continues"]),
    ],
    ids=["with its label", "with its header", "with neither"],
)
def test_a_table_goes_on_on_the_next_page(read, opening, rows, doubts):
    first, second = read(first_part(), opening + cells(rows, 80) + rules(80, len(rows)) + prose(320))
    assert (first.tables[0].rows, kinds(first)) == (LONG[:30], [])
    assert (second.tables[0].rows, second.tables[0].continued, sorted(kinds(second))) == (rows, True, doubts)


def test_a_sparse_part_after_a_closing_rule_is_not_lost(read):
    rest = (("Kettle", "Volume", "Time", "Lid"), *(("", "", row[2], "") for row in LONG[30:]))
    _, second = read(first_part(closed=True), cells(rest, 80) + rules(80, 0, 1, len(rest), width=320) + prose(320))
    assert (second.tables[0].continued, "continues" in kinds(second)) == (True, True)


def test_a_caption_under_the_last_part_is_that_of_all(read):
    rest = (ROWS[0], *LONG[30:])
    last = cells(rest, 80) + rules(80, 0, 1, len(rest)) + text("Table 1: Boiling times.", 200, 275) + prose(320)
    first, second = read(first_part("", closed=True), last)
    assert summary(first) + summary(second) == [("Table 1", "Boiling times.", rows) for rows in (LONG[:30], rest)]
    assert (first.tables[0].continued, second.tables[0].continued) == (False, True)


def test_a_table_goes_on_in_the_next_column(read):
    def column(left, top, count):
        return "".join(
            text("and the water in the kettle grew warmer as we all looked on", left, top + 12 * n)
            for n in range(count)
        )

    rest = (ROWS[0], *LONG[20:26])
    left = (
        column(54, 70, 26)
        + text("Table 1: Boiling times.", 54, 400)
        + cells(LONG[:20], 410, 60)
        + rules(410, 0, 1, left=54)
    )
    (reading,) = read(left + cells(rest, 60, 326) + rules(60, 0, 1, 7, left=320) + column(320, 210, 42))
    assert [(each.rows, each.continued) for each in reading.tables] == [(LONG[:20], False), (rest, True)]
    assert kinds(reading) == ["next_column"]


def test_a_part_that_is_lost_is_doubted(read):
    first, _ = read(first_part(closed=True) + text("(Continued on next page)", 340, 732, 8), prose(400))
    assert (first.tables[0].rows, kinds(first)) == (LONG[:30], ["lost_part"])


@pytest.mark.parametrize("row", [("Pot 7", "1.5", "212"), ("Steel", "yes", "no")], ids=["values", "words"])
def test_a_row_that_ends_every_page_is_no_running_foot(read, row):
    rows, foot = (*LONG[:29], row), text("Annals of Kettles", 200, 762, 8) + text("17", 360, 762, 8)
    pages = [prose() + table(rows, 240, f"Table {number}: Boiling times.") + foot for number in (1, 2)]
    assert [(reading.tables[0].rows, reading.tables[0].notes) for reading in read(*pages)] == [(rows, ())] * 2


def test_parts_whose_columns_differ_are_both_doubted(read):
    rest = [row[:2] for row in (ROWS[0], *LONG[30:])]
    readings = read(first_part(), table(rest, 80, "Table 1 (continued)") + prose(320))
    assert [kinds(reading) for reading in readings] == [["other_columns"]] * 2


@pytest.mark.parametrize(("names", "walls"), [(["Pot"] * 6, 0), (["Pot", "Pan"] * 3, 4)], ids=["one word", "a grid"])
def test_spaces_that_line_up_in_a_part_with_no_header_part_no_columns(read, names, walls):
    rows = tuple((f"{name} {at}", f"1.{at}", f"2{at}") for at, name in enumerate(names, 40))
    grid = "".join(box(194 + 80 * x, 220, 0.5, 96) for x in range(walls))
    (reading,) = read(prose() + table(rows) + grid)
    assert reading.tables[0].rows == rows


def test_prose_in_larger_type_under_an_open_table_is_no_note(read):
    small = cells(ROWS, 220, 96, 160).replace("/plain 10", "/plain 8.5")
    frame = rules(220, 0, 1, 8, left=90, width=420)
    (reading,) = read(prose() + text("Table 1: Boiling times.", 90, 210) + small + frame + prose(298))
    assert (reading.tables[0].rows, reading.tables[0].notes) == (ROWS, ())


def test_the_sizes_of_groups_over_the_headers_rule_are_a_row(read):
    rows = (("", "Gas", "Coal"), ("N", "53", "48"), *ROWS[1:])
    content = table(rows, rules=False) + rules(220, 0, 2, 5)
    assert read(prose() + content)[0].tables[0].rows == rows


@pytest.mark.parametrize(
    ("printed", "cell"),
    [
        (text("2 mg/", 280, 246) + text("kg", 280, 256), "2 mg/kg"),
        (text("48", 280, 246) + text("hours", 291.25, 246), "48 hours"),
        ("BT /plain 10 Tf 280 546 Td [(48) -125 (hours)] TJ ET\n", "48 hours"),
        (text("48", 280, 246) + text("th", 290, 246), "48th"),
    ],
    ids=["wrapped after a slash", "a thin space", "a thin space as a kern", "no space"],
)
def test_a_value_and_its_unit_are_spaced_as_printed(read, printed, cell):
    first = cells(ROWS[:1], 220) + text("Copper", 200, 246) + printed + text("212", 360, 246)
    content = text("Table 1: Times.", 200, 210) + first + cells(ROWS[2:], 268) + rules(220, 0, 1, 5)
    assert read(prose() + content)[0].tables[0].rows[1] == ("Copper", cell, "212")


def test_an_abbreviation_stays_with_its_meaning(read):
    note = "Lot No. Number of the batch; s, seconds."
    assert read(prose() + table() + text(note, 194, 294, 8))[0].tables[0].notes == (note,)
