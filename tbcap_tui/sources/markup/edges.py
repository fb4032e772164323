"""Where a table's header ends, where the markup does not say, and which of its last rows are notes."""

import re
from collections.abc import Collection

from tbcap_tui.layout.text.notes import is_worded_as_note, opens_note
from tbcap_tui.paper.labels import is_to_be_continued
from tbcap_tui.sources.markup.grid import Layout, Placed
from tbcap_tui.sources.markup.marks import BOLD

MOST_HEADER_ROWS = 5
LEAST_NOTE_WORDS = 6
_NUMBER = re.compile(r"[(<>≤≥~−+-]* ?\.?\d")


def header_end(cells: list[Placed], rules: Collection[int]) -> int:
    """The first row of the body. `rules` are the rows that have a rule over them, all the way across."""
    starts = sorted({cell.row for cell in cells})
    if len(starts) < 2:
        return 0
    ruled = [row for row in sorted(rules) if starts[0] < row <= starts[: MOST_HEADER_ROWS + 1][-1]]
    grouped = _under_groups(cells, starts)
    if ruled and (ruled[0] <= grouped or not _has_values(cells, grouped, ruled[0])):
        return max(ruled[0], grouped)
    first = [cell for cell in cells if cell.row == starts[0]]
    stands_out = all(BOLD[0] in cell.marked for cell in first) or first[0].column > 0 or grouped > starts[1]
    names_values = not _has_values(first, 0, grouped) and _has_values(cells, grouped, starts[-1] + 1)
    return grouped if stands_out or names_values or rules else 0


def _under_groups(cells: list[Placed], starts: list[int]) -> int:
    """The row after the first, and after those that divide its heads."""
    top = starts[: MOST_HEADER_ROWS + 1]
    rows = [[cell for cell in cells if cell.row == start] for start in top]
    for at in range(1, len(top)):
        is_crossed = any(cell.row + cell.rows > top[at] for row in rows[:at] for cell in row)
        is_divided = any(
            sum(head.column <= cell.column < head.column + head.columns for cell in rows[at]) > 1
            for head in rows[at - 1][:100]
            if head.columns > 1
        )
        is_named_twice = rows[at - 1][0].column == rows[at][0].column == 0
        is_divided = is_divided and not (is_named_twice and _has_values(rows[at], 0, top[at] + 1))
        if not (is_crossed or is_divided) or (at == len(starts) - 1):
            return top[at]
    return top[1]


def _has_values(cells: list[Placed], start: int, end: int) -> bool:
    """Whether most of these rows' cells, past the first column, are numbers."""
    numbers = [bool(_NUMBER.match(cell.text)) for cell in cells if start <= cell.row < end and cell.column]
    return 2 * sum(numbers) > len(numbers)


def without_notes(layout: Layout, body_start: int, foot_start: int | None = None) -> tuple[Layout, list[str]]:
    """Parts the last rows that are notes from the table, and gives their marked text.

    Such a row has one cell, which spans columns. It stands in the table's foot, or reads as a note does.
    """
    cells, cut = layout.cells, len(layout.cells)
    while cut > 1 and _is_alone(cells, cut - 1) and cells[cut - 1].row > body_start:
        cut -= 1
    if cut == len(cells) or not any(cell.column for cell in cells[:cut]):
        return layout, []
    # Where rows that span are how the table is written, only its wording makes one a note.
    is_habit = any(_is_alone(cells, at) and cells[at].row >= body_start for at in range(cut))
    for at in range(cut, len(cells)):
        text = cells[at].text
        is_prose = at == cut and (is_worded_as_note(text) or len(text.split()) >= LEAST_NOTE_WORDS)
        is_foot = foot_start is not None and cells[at].row >= foot_start
        if is_foot or opens_note(text) or is_to_be_continued(text) or (is_prose and not is_habit):
            notes = [cell.marked or cell.text for cell in cells[at:] if not is_to_be_continued(cell.text)]
            return layout._replace(cells=cells[:at]), notes
    return layout, []


def _is_alone(cells: list[Placed], at: int) -> bool:
    cell = cells[at]
    is_last_in_row = at + 1 == len(cells) or cells[at + 1].row != cell.row
    return cell.column == 0 and cell.columns > 1 and is_last_in_row
