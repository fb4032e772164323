"""What else a doubted cell could be."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from tbcap_tui.curation.edits import borders, grid_edits, ranges
from tbcap_tui.curation.edits.corrections import corrected, with_table
from tbcap_tui.curation.edits.grids import Axis, Cell, Grid
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.doubts import LETTER_AS_SIGN
from tbcap_tui.paper.reading import Doubt, Position, Span, Table
from tbcap_tui.paper.scripts import script

_SCRIPTS = (
    (r"^10" + script("^", r"(\d+)") + "$", r"10\1"),
    (r"(?<![\d.])10(−?\d\d?)(?![\d.^_}])", r"10^{\1}"),
    (rf"(?<=[^\W\d])(\d)({script('_')})", r"\2^{\1}"),
    (r"(?<![^\W\d])([^\W\d])(\d)(\d)$", r"\1_{\3}^{\2}"),
)
_OF_TWO_IN_ONE: dict[str, Axis] = {"guessed_wrap": "row", "several_lines": "row", "row_order": "row"}
_OF_TWO_IN_ONE |= {"wide_gap": "column", "several_numbers": "column"}


class SecondChoice(NamedTuple):
    kind: str  # of the doubt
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
            return SecondChoice(
                kind, f"the markup's {size} cells", partial(take_rivals, state, table_id, cells_only=True)
            )
        if text := _other_text(kind, Grid(table).cells[row][column]):
            alike = [
                at for at, kinds in doubted.items() if at == cell or (column_too and at[1] == column and kind in kinds)
            ]
            return SecondChoice(
                kind,
                text,
                partial(grid_edits.edited, state, table_id, "take the second choice", partial(_reword, kind, alike)),
            )
        if places and kind in _OF_TWO_IN_ONE:
            axis = _OF_TWO_IN_ONE[kind]
            take = partial(borders.add_border, state, table_id, places, axis, cell[axis == "column"])
            if _parts_cleanly(take, table_id, axis, cell):
                return SecondChoice(kind, f"two {axis}s", take)
        if kind == "stray_row":
            return SecondChoice(
                kind, "one row with the row above", partial(grid_edits.merge_lines, state, table_id, "row", row - 1)
            )
        if kind == "weak_border":
            return SecondChoice(
                kind, "one column with the next", partial(grid_edits.merge_lines, state, table_id, "column", column)
            )
        if kind in ("loose_name", "loose_head") and (
            cells := (_group if kind == "loose_name" else _around)(table, cell)
        ):
            return SecondChoice(kind, "a span over its empty neighbours", partial(ranges.span, state, table_id, cells))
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


def _parts_cleanly(take: Callable[[], Change], table_id: int, axis: Axis, cell: Position) -> bool:
    """Whether the border parts this cell, and most of those beside it. One cell of two lines has only wrapped."""
    try:
        rows = take().state.table(table_id).squared
    except TbcapError:
        return False
    lines, (index, own) = (rows, cell) if axis == "row" else ([*zip(*rows, strict=True)], cell[::-1])
    halves = [*zip(lines[index], lines[index + 1], strict=True)]
    return all(halves[own]) and 2 * sum(map(all, halves)) > sum(map(any, halves))


def _group(table: Table, cell: Position) -> Span | None:
    """The rows of a name that is centred beside them, where the names part the body into groups of one size."""
    body = range(table.header_rows, len(table.rows))
    names = [row for row in body if table.squared[row][0]]
    size, rest = divmod(len(body), len(names) or 1)
    groups = [body[start : start + size] for start in range(0, len(body), size or 1)]
    if rest or size < 2 or cell[0] not in names:
        return None
    if any(abs(2 * row - own[0] - own[-1]) > 1 for row, own in zip(names, groups, strict=True)):
        return None
    return Span(groups[names.index(cell[0])][0], 0, size, 1)


def _around(table: Table, cell: Position) -> Span | None:
    """As many empty cells after a head as before it."""
    row, column = cell

    def is_free(at: int) -> bool:
        return 0 < at < len(table.rows[row]) and not table.rows[row][at] and table.span_at(row, at)[2:] == (1, 1)

    before, after = (next(steps for steps in count() if not is_free(column + side * (steps + 1))) for side in (-1, 1))
    before = min(before, after)
    size = before + 1 + (after if after <= before + 1 else before)
    return Span(row, column - before, 1, size) if size > 1 and table.squared[row][column] else None
