"""Scripts, signs and symbols reach the cell as they were printed. The scorer cannot see these."""

import pytest

from tbcap_tui.paper.doubts import doubts_of
from tests.layout.typeset import caption, doubts_in, line, read_page, rule, table, word

X, BASE = 420, 252  # of the cell under test


def cell(text, x=X, shift=0, font="CMR10", **measures):
    return word(text, x, BASE + shift, "table", font, **measures)


def script(text, x, shift):
    return cell(text, x, shift, "CMR7", width=6 * len(text), height=9)


def read(tokens):
    rows = (("Kettle", "Leak", "Time"), ("Copper", "1.5", "212"), ("Steel", "", "305"), ("Glass", "1.2", "198"))
    return read_page(caption("Table 1: Leaks.", 185) + table(200, rows) + tokens)


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ([cell("10"), script("4", X + 16, -7)], "10^{4}"),
        ([cell("10"), script("−4", X + 16, -7)], "10^{−4}"),
        ([cell("x", font="CMMI10"), script("i", X + 8, 2)], "x_{i}"),
        ([cell("x", font="CMMI10"), script("i", X + 8, 2), script("2", X + 8, -6)], "x_{i}^{2}"),
        ([script("48", X, -6), cell("Ca", X + 12)], "^{48}Ca"),
        ([cell("104", width=22, height=15)], "10^{4}"),
        ([cell("1012", width=28, height=15)], "10^{12}"),
        ([cell("232", width=20, height=15)], "2^{32}"),
        ([cell("10−4", height=17)], "10^{−4}"),
        ([cell("2.5×104")], "2.5×10^{4}"),
        ([cell("cm2", height=15)], "cm^{2}"),
        ([cell("(104.9)4", height=15)], "(104.9)^{4}"),
        ([cell("104")], "104"),
        ([cell("100ϑ", height=15)], "100ϑ"),
        ([cell("10.", height=15)], "10."),
        ([cell("2010,", width=36, height=15)], "2010,"),
        ([cell("Jab", font="CMMI10", width=22, height=16), script("i", X + 10, 3)], "J_{i}^{ab}"),
        (
            [cell("JaKb", font="CMMI10", width=36, height=16), script("i", X + 11, 3), script("j", X + 29, 3)],
            "J_{i}^{a}K_{j}^{b}",
        ),
        ([cell("e1/2", font="CMMI10", width=28, height=16), script("B", X + 8, 3)], "e_{B}^{1/2}"),
        ([cell("(7)-free", width=56, height=16), script("3", X + 5, 4), rule(X + 5, BASE - 6, X + 11)], "(7/3)-free"),
        ([cell("s2/2", font="CMMI10", width=30, height=16), script("k", X + 8, 3)], "s_{k}^{2}/2"),
        ([cell("F(m,", shift=8, font="CMSY10", height=21), cell("T)", X + 38), cell("/2", X + 60)], "F(m, T) /2"),
        ([cell("max"), rule(X + 25, BASE - 2, X + 30), cell("len", X + 30)], "max_len"),
        ([cell("1024", font="CMBX10", height=15)], "1024"),
        ([cell("[58]", height=15)], "[58]"),
        ([cell("−", font="CMSY10", width=12, height=22), cell("0.5", X + 12)], "−0.5"),
        ([cell("−0.5", shift=10, height=23)], "−0.5"),
        ([cell("9.84"), cell("±", X + 36, font="CMSY10", height=22), cell("0.04", X + 48)], "9.84 ± 0.04"),
        ([cell("10"), cell("000", X + 19)], "10 000"),
        ([cell("1.0+−0.3", shift=1, width=52, height=16), script("0.2", X + 34, 2)], "1.0^{+0.3}_{−0.2}"),
        ([script("3", X, -7), script("4", X, 3), rule(X, BASE - 6, X + 6)], "3/4"),
        ([cell("(cid:15)", font="CMMI10", width=8)], "ϵ"),
        ([cell("σ", font="CMMI10"), cell("¯", X + 1, width=7)], "σ\u0304"),
        ([cell("τ˜", font="CMMI10")], "τ\u0303"),
        ([cell("k"), cell("(cid:54)", X + 13, font="CMSY10", width=1), cell("=", X + 13), cell("1", X + 26)], "k ≠ 1"),
    ],
)
def test_value_survives(tokens, expected):
    reading = read(tokens)
    assert reading.tables[0].rows[2] == ("Steel", expected, "305")
    assert {(doubt.kind, doubt.cells) for doubt in doubts_of(reading)} <= {
        (kind, ((2, 1),)) for kind in ("lost_script", "mathematics")
    }


def read_with_rising_signs(tokens):
    """The first two rows are set by the test. The third shows that this page's signs reach up into the line above."""
    rows = (("Kettle", "", "Time"), ("Copper", "", "212"), ("Steel", "", "305"), ("Glass", "1.2", "198"))
    last = [cell("−", font="CMSY10", width=12, height=22), cell("0.5", X + 12)]
    return read_page(caption("Table 1: Leaks.", 185) + table(200, rows) + tokens + last)


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (
            [
                cell("H", shift=-36, font="CMMI10", width=12),
                cell("−B", X + 12, -18, "CMMI7", width=22, height=26),
                cell("0.63", X + 24, -18),
            ],
            ("H_{B}", "−0.63"),
        ),
        (
            [
                cell("Leak", shift=-36),
                cell("l=±1", X + 32, -18, "CMMI7", width=30, height=26),
                cell("1.38", X + 8, -18),
                cell("0.01", X + 54, -18),
            ],
            ("Leak_{l=1}", "1.38 ± 0.01"),
        ),
    ],
)
def test_a_sign_fused_with_the_line_above_goes_back_to_its_value(tokens, expected):
    assert tuple(row[1] for row in read_with_rising_signs(tokens).tables[0].rows[:3]) == (*expected, "−0.5")


def test_stacked_errors_keep_their_minus_where_signs_rise():
    errors = [cell("1.0+−0.3", shift=-16, width=52, height=19), script("0.2", X + 34, -16)]
    assert read_with_rising_signs([cell("Leak", shift=-36), *errors]).tables[0].rows[1][1] == "1.0^{+0.3}_{−0.2}"


@pytest.mark.parametrize(
    "tokens",
    [
        [cell("(1/x)", height=22), cell("(2/y)", X + 2)],
        [cell("−2", font="CMR7", width=20, height=21), script("1", X + 14, -7), rule(X + 14, BASE - 6, X + 20)],
        [cell("π2", shift=3, font="CMMI7", width=7, height=17), rule(X, BASE - 6, X + 7)],
    ],
    ids=["overprinted", "a fraction whose denominator is fused", "a fraction in one token"],
)
def test_text_that_cannot_be_parted_raises_a_doubt(tokens):
    reading = read(tokens)
    (doubt,) = doubts_in(reading)
    assert doubt.endswith("runs stacked text together, first in row 3, column 2")
    assert doubts_of(reading)[0].cells == ((2, 1),)


def test_a_power_in_computer_modern_stands_out_from_other_text():
    words = line("Table 1: Leaks in", 150, 185, "caption", "Times")
    power = word("106", words[-1].x1 + 5, 184, "caption", "CMR8", width=22, height=14)
    tokens = [*words, power, word("trials.", power.x1 + 5, 185, "caption", "Times"), *table(200, left=150)]
    assert read_page(tokens).captions[0].sentences == ("Leaks in 10^{6} trials.",)


def test_unknown_glyph_in_a_cell_raises_a_doubt():
    reading = read([cell("(cid:7)", font="Mystery", width=8)])
    assert reading.tables[0].rows[2][1] == "\ufffd"
    assert doubts_in(reading) == ("table 1 (“Table 1”) has a character that could not be read, in row 3, column 2",)


def test_unknown_glyph_in_a_caption_raises_a_doubt():
    reading = read_page(caption("Table 1: Leaks of (cid:4000) gas.", 185) + table(200))
    assert doubts_in(reading) == ("caption A (“Table 1”) has a character that could not be read",)


def test_a_column_of_powers_explains_its_unmarked_ones():
    rows = (("Kettle", "Leak"), ("Copper", "10−2"), ("Steel", "103"), ("Glass", "10"))
    assert [row[1] for row in read_page(table(200, rows)).tables[0].rows] == ["Leak", "10^{−2}", "10^{3}", "10"]


def test_a_column_that_could_be_powers_raises_a_doubt():
    rows = (("Kettle", "Leak"), ("Copper", "102"), ("Steel", "103"), ("Glass", "104"))
    reading = read_page(caption("Table 1: Leaks.", 185) + table(200, rows))
    assert reading.tables[0].rows == rows
    assert "powers of ten" in doubts_in(reading)[0]
