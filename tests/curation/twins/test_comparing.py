import pytest
from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.paper.reading import Caption, Reading, Span, Table
from tbcap_tui.witnesses.comparing import differences, keyed
from tbcap_tui.witnesses.twins import witnessed
from tests.curation.twins.keyed_in import PANS, changed
from tests.layout.typeset import ROWS


def page(*tables):
    """Each is a label and rows."""
    grids = (Table(at + 1, rows, caption=at) for at, (_, rows) in enumerate(tables))
    return Reading(tables=tuple(grids), captions=tuple(Caption(label, ("Times.",)) for label, _ in tables))


@pytest.mark.parametrize(
    ("one", "other"),
    [("−4.2", "-4.2"), ("[1–3]", "[1,2,3]"), ("1 000", "1000"), ("—", "---"), ("10^{−4}", "10⁻⁴"), ("R^{a}", "Ra")],
)
def test_what_is_keyed_in_either_way_agrees(one, other):
    assert keyed(one) == keyed(other)


@pytest.mark.parametrize(("one", "other"), [("10^{4}", "104"), ("−4.2", "4.2"), ("μg", "mg"), ("[1.5-3]", "[1,2,3]")])
def test_what_changes_a_value_differs(one, other):
    assert keyed(one) != keyed(other)


def test_a_header_can_be_divided_in_another_way_but_not_set_over_other_columns():
    divided = Table(1, (("Kettle", "Vol", "Time"), ("", "ume", ""), *ROWS[1:]), 2)
    assert differences([Table(1, ROWS)], divided)[0][1:] == ({}, True, True)
    grouped = (("", "Measured", ""), *ROWS)
    assert not differences([Table(1, grouped, 2)], Table(1, grouped, 2, (Span(0, 1, 1, 2),)))[0].is_same_header


def test_twins_are_found_by_their_cells_where_the_labels_have_moved():
    found = witnessed(
        [page(("Table 1", ROWS), ("Table 2", PANS))], [page(("Table 2", ROWS)), page(("Table 1", PANS))], "html"
    )
    assert {number: [part.table.id for part in parts] for number, parts in found.twins.items()} == {0: [1], 1: [2]}


@given(st.integers(1, 3), st.integers(0, 2), st.text("0123456789.ab", max_size=4), st.integers(2, 3))
def test_a_changed_cell_is_never_confirmed_however_the_table_is_parted(row, column, cell, cut):
    keyed_in = changed(row, column, cell)
    first, second = page(("Table 1", ROWS[:cut])), Reading(tables=(Table(1, (ROWS[0], *ROWS[cut:]), continued=True),))
    tables = [each.tables[0] for each in witnessed([first, second], [page(("Table 1", keyed_in))], "jats").printed]
    assert [bool(table.confirmed_by) for table in tables] == [keyed_in == ROWS] * 2
    assert [bool(table.doubts) for table in tables] == [
        keyed_in != ROWS and (row < cut) == is_first for is_first in (True, False)
    ]
