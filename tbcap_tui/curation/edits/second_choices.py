"""What else a doubted cell could be."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from tbcap_tui.curation.edits import borders, grid_edits, ranges
from tbcap_tui.curation.edits.corrections import corrected, with_table
from tbcap_tui.curation.edits.grids import Cell, Grid
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.doubts import LETTER_AS_SIGN
from tbcap_tui.paper.reading import Doubt, Position, Span, Table
from tbcap_tui.paper.scripts import script

_SCRIPTS = (
    (r"(?<![\d.])10" + script("^", r"(\d+)") + "$", r"10\1"),
    (r"(?<![\d.])10(−?\d\d?)(?![\d.])", r"10^{\1}"),
    (rf"(?<=[^\W\d])(\d)({script('_')})", r"\2^{\1}"),
    (r"(?<![^\W\d])([^\W\d])(\d)(\d)$", r"\1_{\3}^{\2}"),
    (r"(\d\.\d+)(\d)$", r"\1^{\2}"),
    (r"(\d)(\d)$", r"\1^{\2}"),
)


class SecondChoice(NamedTuple):
    words: str
    take: Callable[[], Change]


def doubted_cells(state: PageState, table_id: int) -> dict[Position, list[str]]:
    """With the kinds of their doubts, in reading order."""
    kinds: dict[Position, list[str]] = {}
    for doubt in open_doubts(state):
        for cell in doubt.cells if doubt.table == table_id else ():
            kinds.setdefault(cell, []).append(doubt.kind)
    return dict(sorted(kinds.items()))


def second_choice(
    state: PageState, table_id: int, places: Places | None, cell: Position, *, column_too: bool = False
) -> SecondChoice | None:
    table, doubted, (row, column) = state.table(table_id), doubted_cells(state, table_id), cell
    whole = {doubt.kind: doubt.rival for doubt in table.doubts if doubt.rival and not doubt.rivals}
    for kind in doubted.get(cell, ()):
        if rival := whole.get(kind):
            size = f"{len(rival.rows)}×{max(map(len, rival.rows))}"
            return SecondChoice(f"the markup's {size} cells", partial(take_rivals, state, table_id, cells_only=True))
        if text := _other_text(kind, Grid(table).cells[row][column]):
            alike = [
                at for at, kinds in doubted.items() if at == cell or (column_too and at[1] == column and kind in kinds)
            ]
            return SecondChoice(
                text,
                partial(grid_edits.edited, state, table_id, "take the second choice", partial(_reword, kind, alike)),
            )
        if places and kind in ("guessed_wrap", "several_lines", "row_order"):
            return SecondChoice("two rows", partial(borders.add_border, state, table_id, places, "row", row))
        if places and kind in ("wide_gap", "several_numbers"):
            return SecondChoice("two columns", partial(borders.add_border, state, table_id, places, "column", column))
        if kind == "stray_row":
            return SecondChoice(
                "one row with the row above", partial(grid_edits.merge_lines, state, table_id, "row", row - 1)
            )
        if kind == "weak_border":
            return SecondChoice(
                "one column with the next", partial(grid_edits.merge_lines, state, table_id, "column", column)
            )
        if kind in ("loose_name", "loose_head") and (cells := _around(table, cell, down=kind == "loose_name")):
            return SecondChoice("a span over its empty neighbours", partial(ranges.span, state, table_id, cells))
    return None


def has_rivals(state: PageState, table_id: int) -> bool:
    return bool(_rivals(state, table_id))


def take_rivals(state: PageState, table_id: int, *, cells_only: bool = False) -> Change:
    """The other source's whole table, caption and notes, wherever they are in doubt."""
    reading, table, doubts = state.reading, state.table(table_id), _rivals(state, table_id)
    for doubt in doubts:
        if doubt.rival:
            kept = tuple(each for each in table.doubts if not (each.cells or each.rival))
            table = replace(table, **vars(doubt.rival), underlined=(), doubts=kept, stated=True)
        elif doubt.caption is not None and not cells_only:
            captions = list(reading.captions)
            captions[doubt.caption] = replace(captions[doubt.caption], sentences=doubt.rivals, doubts=())
            reading = replace(reading, captions=tuple(captions))
        elif not cells_only:
            table = replace(table, notes=doubt.rivals)
    summary = f"take the other source's reading of table {table_id}"
    return corrected(
        state, "grid" if any(doubt.rival for doubt in doubts) else "caption", summary, with_table(reading, table)
    )


def _rivals(state: PageState, table_id: int) -> list[Doubt]:
    caption = state.table(table_id).caption
    return [
        doubt
        for doubt in open_doubts(state)
        if (doubt.table == table_id and (doubt.rival or doubt.kind == "notes_differ"))
        or (doubt.kind == "caption_differs" and doubt.caption == caption)
    ]


def _reword(kind: str, cells: list[Position], grid: Grid) -> None:
    for row, column in cells:
        grid.set_text(row, column, _other_text(kind, grid.cells[row][column]) or grid.cells[row][column].text)


def _other_text(kind: str, cell: Cell) -> str | None:
    text = cell.text
    if cell.rival and cell.rival[0] == kind:
        return cell.rival[1]
    if kind == "turned_text":
        return text[::-1] if text != text[::-1] else None
    if kind == "odd_sign":
        return LETTER_AS_SIGN.sub("±", text)
    changed = (re.sub(*pair, text) for pair in _SCRIPTS if kind in ("lost_script", "powers_of_ten"))
    return next((other for other in changed if other != text), None)


def _around(table: Table, cell: Position, *, down: bool) -> Span | None:
    """As many empty cells after it as before it."""

    def is_free(steps: int) -> bool:
        row, column = (cell[0] + steps, cell[1]) if down else (cell[0], cell[1] + steps)
        inside = (table.header_rows <= row < len(table.rows)) if down else 0 < column < len(table.rows[row])
        return inside and not table.rows[row][column] and table.span_at(row, column)[2:] == (1, 1)

    before, after = (next(steps for steps in count() if not is_free(side * (steps + 1))) for side in (-1, 1))
    before = before if down else min(before, after)
    size = before + 1 + (after if after <= before + 1 else before)
    span = Span(cell[0] - before, cell[1], size, 1) if down else Span(cell[0], cell[1] - before, 1, size)
    return span if size > 1 else None
