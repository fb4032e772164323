from itertools import accumulate

import pytest

from tests.layout.typeset import ROWS, SPACE, caption, doubts_in, line, read_page, rule, table, word


def read(tokens):
    reading = read_page(caption("Table 1: Kettles.", 185) + tokens)
    assert len(reading.tables) == 1
    return reading.tables[0], doubts_in(reading)


def walls(rows, xs=(292, 410, 530, 640)):
    return [rule(x, 200 + 18 * row, x, 218 + 18 * row) for row in rows for x in xs]


@pytest.mark.parametrize("rules", [(), (1,), (0, 1, -1), (0, 1, 2, 3, 4)])
def test_plain_grid(rules):
    found, doubts = read(table(200, rules=rules))
    assert (found.rows, found.header_rows, found.spans, doubts) == (ROWS, 1, (), ())


def test_empty_cells_keep_their_place():
    rows = (("", "Volume", "Time"), ("Copper", "", "212"), ("Steel", "2.0", ""), ("", "1.2", "198"))
    assert read(table(200, rows))[0].rows == rows


def test_a_head_spans_the_columns_over_its_short_rule():
    rows = (("", "", ""), *ROWS)
    found, _ = read([*table(200, rows, rules=(0, 2, -1)), *line("Trial", 475, 216, "table"), rule(415, 218, 600)])
    assert found.rows == (("", "Trial", ""), *ROWS)
    assert (found.header_rows, found.spans) == (2, ((0, 1, 1, 2),))


def test_a_missing_vertical_rule_joins_cells():
    rows = (ROWS[0], ("Old ones", "", ""), *ROWS[1:])
    found, _ = read(table(200, rows, rules=range(6)) + walls([0, 2, 3, 4]) + walls([1], (292, 640)))
    assert (found.rows, found.spans) == (rows, ((1, 0, 1, 3),))


def test_a_name_in_the_middle_of_its_group_spans_the_rows():
    rows = (ROWS[0], ("", "1.0", "150"), ("Copper", "1.5", "212"), ("", "2.0", "280"), ("Steel", "2.0", "305"))
    found, _ = read(table(200, rows, rules=(0, 1, 4, -1)))
    assert [row[0] for row in found.rows] == ["Kettle", "Copper", "", "", "Steel"]
    assert found.spans == ((1, 0, 3, 1),)


def test_names_in_the_middle_of_their_groups_need_no_rules():
    names = ("", "Copper", "", "", "Steel", "")
    found, _ = read(table(200, (ROWS[0], *((name, "1.5", "212") for name in names))))
    assert [row[0] for row in found.rows] == ["Kettle", "Copper", "", "", "Steel", "", ""]
    assert found.spans == ((1, 0, 3, 1), (4, 0, 3, 1))


def test_names_at_the_top_of_their_groups_stay_there():
    rows = (ROWS[0], *((name, "1.5", "212") for name in ("Copper", "", "Steel", "")))
    found, _ = read(table(200, rows))
    assert (found.rows, found.spans) == (rows, ())


def test_a_long_name_between_two_short_rows_does_not_join_them():
    tokens = table(200, (ROWS[0], ("", "1", "7"), ("", "2", "9")), pitch=14) + line("Enamelled", 300, 233, "table")
    found, _ = read(tokens)
    assert (found.rows[1:], found.spans) == ((("Enamelled", "1", "7"), ("", "2", "9")), ((1, 0, 2, 1),))


def test_a_subheading_is_not_cut_where_it_happens_to_line_up():
    rows = (ROWS[0], ("Kettles without handles", "", ""), *ROWS[1:])
    assert read(table(200, rows, step=122))[0].rows == rows


def test_a_centred_subheading_spans_the_table():
    rows = (ROWS[0], ("", "Old", ""), *ROWS[1:])
    found, _ = read(table(200, rows))
    assert (found.rows[1], found.spans) == (("Old", "", ""), ((1, 0, 1, 3),))


def test_a_name_between_two_rows_does_not_take_the_lower_ones_sign():
    name, sign = line("Iron pots", 300, 243, "table"), word("−", 388, 252, "table", "CMSY10", width=12, height=22)
    cells = table(200, (ROWS[0], ("", "937.25", "212"), ("", "18.9", "305")), step=100)
    assert [row[1] for row in read([*name, sign, *cells])[0].rows] == ["Volume", "937.25", "−18.9"]


def test_an_enlarged_table_does_not_run_its_captions_lines_together():
    rows = (ROWS[0], *[ROWS[1]] * 8)
    enlarged = [
        t._replace(x0=3 * t.x0, x1=3 * t.x1, y0=3 * t.y0, y1=3 * t.y1) for t in table(75, rows, 30, 100, pitch=16)
    ]
    text = "The kettles that were tried, with their volumes and the times that each of them took to come to the boil."
    reading = read_page(caption(f"Table 1: {text}", 195) + enlarged)
    assert (reading.caption_of(reading.tables[0]).sentences, reading.tables[0].rows) == ((text,), rows)


def test_units_under_the_heads_belong_to_them():
    found, _ = read(table(200, (ROWS[0], ("", "(l)", "(s)"), *ROWS[1:]), rules=(0, 2, -1)))
    assert found.rows == (("Kettle", "Volume (l)", "Time (s)"), *ROWS[1:])


WRAPPED = (
    ("Kettle", "Time", "Remark"),
    ("Copper", "212", "Slow to start, but"),
    ("", "", "keeps its heat"),
    ("Steel", "305", "Loud"),
    ("Glass", "198", "Cracked in May"),
)


@pytest.mark.parametrize("rules", [(0, 1, 3, 4, 5), (0, 1, 5)])
def test_a_wrapped_cell_is_one_row(rules):
    found, doubts = read(table(200, WRAPPED, step=170, rules=rules))
    assert found.rows == (WRAPPED[0], ("Copper", "212", "Slow to start, but keeps its heat"), *WRAPPED[3:])
    assert doubts == ()


def test_a_close_call_is_a_doubt_that_carries_the_other_reading():
    rows = (
        WRAPPED[0],
        ("Copper", "212", "Made in Northern"),
        ("", "", "Ireland"),
        *WRAPPED[3:4],
        ("Glass", "198", "Cracked"),
    )
    found, _ = read(table(200, rows, step=170, rules=(0, 1, 5)))
    (doubt,) = found.doubts
    assert (found.rows, doubt.kind, doubt.cells) == (rows, "close_rows", ((2, 2),))
    assert doubt.rival.rows == (rows[0], ("Copper", "212", "Made in Northern Ireland"), *rows[3:])


@pytest.mark.parametrize(("days", "rivals"), [(6, [((0, 2, 1, 3),)]), (5, [])])
def test_a_centred_head_carries_its_other_span_unless_it_is_over_all_values(days, rivals):
    heads = ("Kettle", *[""] * days), ("", *["Mon", "Tue", "Wed", "Thu", "Fri", "All"][:days])
    rows = (*heads, *((name, *[time] * days) for name, _, time in ROWS[1:]))
    found, _ = read(table(200, rows, left=290, step=70, rules=(0, 2, -1)) + line("Week", 496, 216, "table"))
    assert [doubt.rival.spans for doubt in found.doubts] == rivals


def test_a_head_that_reaches_the_last_column_is_doubted_too():
    heads = ("Kettle", *[""] * 6), ("", "Lid", "Mon", "Tue", "Wed", "Thu", "Fri")
    rows = (*heads, *((name, *[time] * 6) for name, _, time in ROWS[1:]))
    found, _ = read(table(200, rows, left=290, step=70, rules=(0, 2, -1)) + line("Week", 566, 216, "table"))
    assert (found.spans, [doubt.kind for doubt in found.doubts]) == (((0, 2, 1, 5),), ["guessed_span"])


def test_a_word_that_a_narrow_cell_cuts_is_doubted():
    rows = (WRAPPED[0], ("Copper", "212", "Unbreakabl"), ("", "", "e"), *WRAPPED[3:])
    found, _ = read(table(200, rows, step=170, rules=(0, 1, 3, 4, 5)))
    assert [doubt.cells for doubt in found.doubts if doubt.kind == "broken_cell"] == [((1, 2),)]


def test_the_wide_spaces_of_a_justified_cell_make_no_column():
    rows = (WRAPPED[0], ("Copper", "212", ""), ("", "", "keeps its warmth"), *WRAPPED[3:])
    found, _ = read(table(200, rows, step=170) + line("Slow but", 640, 234, "table", space=66))
    assert found.rows[1] == ("Copper", "212", "Slow but keeps its warmth")


def test_a_table_without_heads():
    rows = (("1", "1.5", "212"), ("2", "2.0", "305"), ("3", "1.2", "198"))
    assert read(table(200, rows, rules=(0, -1)))[0].header_rows == 0


def test_a_rule_drawn_in_tiny_pieces_parts_rows():
    rows = (("Kettle", "Shape"), ("(old)", "(round)"), ("(new)", "(square)"))
    dashes = [rule(x, 218, x + 3) for x in range(292, 520, 3)]
    assert read(table(200, rows, rules=(0, 2, 3)) + dashes)[0].rows == rows


def test_cells_only_a_space_apart():
    rows = (("Kettle", "Make"), ("Enamelled", "Northern"), ("Steel", "Acme"), ("Glass", "Crown"))
    assert read(table(200, rows, step=77))[0].rows == rows


def tight(rows):
    """A first column, and then cells that are set flush right, with a space between the widest ones."""
    widths = [[line(text, 0, 0)[-1].x1 for text in row] for row in rows]
    ends = list(accumulate((max(column) + SPACE for column in list(zip(*widths, strict=True))[1:]), initial=400))[1:]
    tokens = table(200, [(row[0], "", "") for row in rows])
    for number, row in enumerate(rows, 1):
        for text, width, end in zip(row[1:], widths[number - 1][1:], ends, strict=True):
            tokens += line(text, end - width, 198 + 18 * number, "table")
    return tokens


@pytest.mark.parametrize(
    "rows",
    [
        (("Kettle", "Lid", "Age"), ("Copper", "yes", "old"), ("Steel", "no", "new"), ("Glass", "no", "old")),
        (("Kettle", "Spout", "Time"), ("Copper", "long", "2.1 ± 0.2"), ("Steel", "short", "3.0 ± 0.1")),
    ],
)
def test_a_space_from_the_heads_to_the_last_line_parts_columns(rows):
    assert read(tight(rows))[0].rows == rows


def test_a_space_parts_columns_under_a_spanning_head():
    rows = (("Kettle", "Spout", "Time"), ("Copper", "short", "2120"), ("Steel", "long", "305"), ("Glass", "no", "1980"))
    found, _ = read(
        [*(t._replace(y0=t.y0 + 18, y1=t.y1 + 18) for t in tight(rows)), *line("Measured", 410, 216, "table")]
    )
    assert found.rows == (("", "Measured", ""), *rows)


@pytest.mark.parametrize(
    "cells",
    [
        ("In use", "15 455", "13 951", "12 068"),
        ("Times used", "44 603 498", "51 761 675", "37 210 114"),
        ("Mean (SD)", "1200 (31)", "1100 (12)"),
        ("Batch", "no 1", "no 2", "no 3"),
    ],
)
def test_spaces_that_line_up_within_values_part_no_columns(cells):
    rows = tuple((row[0], cell) for row, cell in zip(ROWS, cells, strict=False))
    assert read(table(200, rows))[0].rows == rows
