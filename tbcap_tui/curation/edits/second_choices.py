"""What else a doubted cell could be."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tbcap_tui.curation.edits import grid_edits, ranges
from tbcap_tui.curation.edits.corrections import corrected, with_body_reread
from tbcap_tui.curation.edits.grids import Cell, Grid
from tbcap_tui.curation.edits.rivals import part_of
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.doubts import LETTER_AS_SIGN
from tbcap_tui.paper.reading import Doubt, Position, Rival, Span, Table
from tbcap_tui.paper.scripts import script
from tbcap_tui.plain import counted
from tbcap_tui.witnesses.twins import DISAGREEMENTS

_SCRIPTS = (
    (r"^10" + script("^", r"(\d+)") + "$", r"10\1"),
    (r"(?<![\d.])10(−?\d\d?)(?![\d.^_}])", r"10^{\1}"),
    (rf"(?<=[^\W\d])(\d)({script('_')})", r"\2^{\1}"),
    (r"(?<![^\W\d])([^\W\d])(\d)(\d)$", r"\1_{\3}^{\2}"),
)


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
    state: PageState, table_id: int, cell: Position, sheet: Sheet | None = None, *, column_too: bool = False
) -> SecondChoice | None:
    """Of a reader's rival, only the rows or columns at the cell are taken, unless `column_too`.

    With the page's `sheet`, a larger region's words leave the body text.
    """
    table, doubted, (row, column) = state.table(table_id), doubted_cells(state, table_id), cell
    whole = {doubt.kind: doubt.rival for doubt in table.doubts if doubt.rival and not any(doubt.rivals)}
    for kind in doubted.get(cell, ()):
        if (rival := whole.get(kind)) and kind in DISAGREEMENTS:
            words = f"the markup's {_size(rival)} cells"
            return SecondChoice(kind, words, partial(take_rivals, state, table_id, cells_only=True))
        everything = Span(0, 0, len(table.rows), len(table.squared[0]))
        box = next((doubt.box for doubt in table.doubts if doubt.kind == kind), None)
        if rival and box:
            reading = state.reading.with_table(replace(table, box=box))
            grown = replace(state, reading=with_body_reread(state.reading, reading, sheet) if sheet else reading)
            take = _taking(grown, table_id, partial(_regrid, kind, rival, everything))
            return SecondChoice(kind, f"the second reader's {_size(rival)} cells", take)
        if rival and (part := part_of(rival, table, cell)):
            rival, replaced = (rival, everything) if column_too else part
            take = _taking(state, table_id, partial(_regrid, kind, rival, replaced))
            return SecondChoice(kind, _change_in_words(table, rival, replaced), take)
        if text := _other_text(kind, Grid(table).cells[row][column]):
            alike = [
                at for at, kinds in doubted.items() if at == cell or (column_too and at[1] == column and kind in kinds)
            ]
            return SecondChoice(kind, text, _taking(state, table_id, partial(_reword, kind, alike)))
    return None


def has_rivals(state: PageState, table_id: int) -> bool:
    return bool(_rivals(state, table_id))


def take_rivals(state: PageState, table_id: int, *, cells_only: bool = False) -> Change:
    """The other source's whole table, caption and notes, wherever they are in doubt."""
    reading, table, doubts = state.reading, state.table(table_id), _rivals(state, table_id)
    for doubt in doubts:
        if doubt.rival:
            kept = tuple(each for each in table.doubts if not (each.cells or each.rival))
            is_stated = doubt.kind != "other_version"  # whose rival is the print
            table = replace(table, **vars(doubt.rival), underlined=(), doubts=kept, stated=is_stated)
        elif doubt.caption is not None and not cells_only:
            captions = list(reading.captions)
            captions[doubt.caption] = replace(captions[doubt.caption], sentences=doubt.rivals, doubts=())
            reading = replace(reading, captions=tuple(captions))
        elif not cells_only:
            table = replace(table, notes=doubt.rivals)
    summary = f"take the other source's reading of table {table_id}"
    return corrected(
        state, "grid" if any(doubt.rival for doubt in doubts) else "caption", summary, reading.with_table(table)
    )


def _rivals(state: PageState, table_id: int) -> list[Doubt]:
    caption = state.table(table_id).caption
    return [
        doubt
        for doubt in open_doubts(state)
        if (doubt.table == table_id and ((doubt.rival and doubt.kind in DISAGREEMENTS) or doubt.kind == "notes_differ"))
        or (doubt.kind == "caption_differs" and doubt.caption == caption)
    ]


def _taking(state: PageState, table_id: int, edit: Callable[[Grid], None]) -> Callable[[], Change]:
    return partial(grid_edits.edited, state, table_id, "take the second choice", edit)


def _size(rival: Rival) -> str:
    return f"{len(rival.rows)}×{max(map(len, rival.rows))}"


def _change_in_words(table: Table, rival: Rival, replaced: Span) -> str:
    if more := len(rival.rows[0]) - len(table.squared[0]):
        return f"{counted(replaced.columns + more, 'column')} in place of {replaced.columns}"
    if more := len(rival.rows) - len(table.rows):
        return f"{counted(replaced.rows + more, 'row')} in place of {replaced.rows}"
    return "other spans" if rival.spans != table.spans else "other borders"


def _regrid(kind: str, rival: Rival, replaced: Span, grid: Grid) -> None:
    for row, column in ranges.positions(replaced):
        grid.cells[row][column] = grid.cells[row][column]._replace(doubts=grid.cells[row][column].doubts - {kind})
    grid.take(rival)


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
