"""The header of a table whose parts have different ones."""

import pytest

from tbcap_tui.curation.dataset.joining import joined
from tbcap_tui.paper.reading import Span, Table

ROWS = {
    "G": ("", "Time", ""),
    "H": ("Pan", "cold", "warm"),
    "U": ("", "(s)", "(s)"),
    "O": ("Pot", "dry", "wet"),
    "S": ("Lidded", "", ""),
    "1": ("Iron", "1.5", "2"),
    "2": ("Tin", "3.5", "4"),
    "3": ("Clay", "5.5", "6"),
}


def table(rows, **fields):
    """A bar ends the header."""
    return Table(1, tuple(ROWS[name] for name in rows.replace("|", "")), rows.index("|"), **fields)


@pytest.mark.parametrize(
    ("parts", "whole"),
    [
        ("GH|1 GH|2", "GH|12"),
        ("GH|1 H|2", "GH|12"),
        ("H|1 |H2", "H|12"),
        ("|1 H|2 H|3", "H|123"),
        ("H|1 GH|2", "GH|12"),
        ("H|1 HU|2 H|3", "HU|123"),
        ("|H1 H|2", "H|12"),
        ("G|H1 GH|2", "GH|12"),
        ("H|1 HS|2", "H|1S2"),
        ("H|1 SH|2", "H|1S2"),
        ("H|1 O|2", "H|1O2"),
        ("GH|1 GO|2", "GH|1O2"),
        ("|1 2|3", "|123"),
        ("|1 1|3", "|113"),
        ("H|1 |2H", "H|12H"),
    ],
)
def test_only_repeated_header_rows_go(parts, whole):
    assert joined([*map(table, parts.split())]) == table(whole)


def test_spans_and_marks_follow_a_header_that_moves_up():
    first = table("H|1", bold=((1, 1),))
    second = table("GH|2", spans=(Span(0, 0, 2, 1), Span(0, 1, 1, 2)), bold=((0, 1),), underlined=((2, 2),))
    assert joined([first, second]) == table("GH|12", spans=second.spans, bold=((0, 1), (2, 1)), underlined=((3, 2),))


def test_a_span_ends_where_a_repeated_row_went():
    whole = joined([table("H|1"), table("SH|2", spans=(Span(0, 0, 2, 3),))])
    assert whole == table("H|1S2", spans=(Span(2, 0, 1, 3),))


def test_a_header_of_years_that_only_the_second_part_has_comes_first():
    whole = joined([Table(1, (("Tin", "1", "2"),), 0), Table(1, (("Pot", "2019", "2020"), ("Iron", "3", "4")), 1)])
    assert ([row[0] for row in whole.rows], whole.header_rows) == (["Pot", "Tin", "Iron"], 1)
