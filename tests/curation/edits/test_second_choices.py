"""A second choice is offered only where it gives a table that an author could have meant."""

import pytest

from tbcap_tui.curation.edits.second_choices import second_choice
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.reading import Doubt, Reading, Span, Table
from tests.layout import typeset
from tests.support import sheet_of, state_of, write_zip


def offered(table, cell, places=None):
    choice = second_choice(PageState(Reading(tables=(table,))), 1, places, cell)
    return choice and choice.take().state.table(1)


@pytest.mark.parametrize(
    ("names", "span"),
    [
        ("-A---B--", Span(1, 0, 4, 1)),
        ("--A---B-", Span(1, 0, 4, 1)),
        ("-A--B-", Span(1, 0, 3, 1)),
        ("-A------B-", None),
    ],
)
def test_a_name_spans_all_rows_of_its_group_or_is_left_alone(names, span):
    rows = (("Pot", "Size", "Time"), *((name.strip("-"), "1.5", "2.5") for name in names))
    taken = offered(Table(1, rows), (1 + names.index("A"), 0))
    assert (taken and taken.spans[0]) == span


@pytest.mark.parametrize(
    ("text", "other"),
    [("2×104", "2×10^{4}"), ("χ2_{ν}", "χ_{ν}^{2}"), ("62469", None), ("7×10^{6}", None), ("104^{+100}_{−1}", None)],
)
def test_no_script_is_guessed_in_a_number_that_reads_well(text, other):
    taken = offered(Table(1, (("Pot", "Size"), ("Tin", text)), doubts=(Doubt("lost_script", cells=((1, 1),)),)), (1, 1))
    assert (taken and taken.rows[1][1]) == other


@pytest.mark.parametrize(("lower", "is_offered"), [(("Tin", "20", "380"), True), (("Tin", "", ""), False)])
def test_a_row_is_parted_only_where_most_of_its_cells_have_two_lines(empty_project, tmp_path, lower, is_offered):
    rows = (("Pan", "Width", "Time"), ("Iron", "24", "410"), lower, ("Clay", "30", "500"))
    page = typeset.page_bytes([*typeset.caption("Table 1: Pans.", 185), *typeset.table(200, rows)])
    import_paths(empty_project, [write_zip(tmp_path / "z.zip", {"pans_0.txt": page})])
    box = state_of(empty_project, "pans_0").table(1).box
    joined = (rows[0], tuple(" ".join(pair).strip() for pair in zip(*rows[1:3], strict=True)), rows[3])
    table = Table(1, joined, box=box, doubts=(Doubt("several_lines", cells=((1, 0),)),))
    taken = offered(table, (1, 0), Places(sheet_of(empty_project, "pans_0"), table, box))
    assert (taken and taken.rows) == (rows if is_offered else None)
