"""Edits of a range of cells, which is given as a span. Each is one step to undo."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from tbcap_tui.curation.edits.grid_edits import edited
from tbcap_tui.curation.edits.grids import Axis, Cell, Grid
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Position, Span, Table
from tbcap_tui.paper.scripts import script

_SCRIPT_AT_END = re.compile(f"(.*)(?=([_^])){script(content='([^{}]*)')}$", re.DOTALL)


def positions(cells: Span) -> Iterator[Position]:
    return ((cells.row + y, cells.column + x) for y in range(cells.rows) for x in range(cells.columns))


def clear(state: PageState, table_id: int, cells: Span) -> Change:
    return _each(state, table_id, cells, "clear cells", lambda cell: Cell())


def toggle_bold(state: PageState, table_id: int, cells: Span) -> Change:
    bold = cells[:2] not in state.table(table_id).bold
    return _each(
        state,
        table_id,
        cells,
        "mark cells as bold" if bold else "unmark bold cells",
        lambda cell: cell._replace(bold=bold),
    )


def script_end(state: PageState, table_id: int, cells: Span, mark: str) -> Change:
    """Raises (`^`) or lowers (`_`) one more character of the end, or moves one back that stands the other way."""

    def moved(text: str) -> str:
        found = _SCRIPT_AT_END.match(text)
        base, own, script = found.groups() if found else (text, mark, "")
        if own != mark:
            return base + script[:1] + (f"{own}{{{script[1:]}}}" if script[1:] else "")
        return f"{base[:-1]}{mark}{{{base[-1]}{script}}}" if len(base) > 1 and base[-1] not in "} " else text

    summary = f"{'raise' if mark == '^' else 'lower'} the end of a cell"
    return _each(state, table_id, cells, summary, lambda cell: cell.reworded(moved(cell.text)))


def replace_text(state: PageState, table_id: int, cells: Span, old: str, new: str) -> Change:
    if not old:
        raise TbcapError("Give the text to find.")
    return _each(
        state, table_id, cells, f"replace “{old}”", lambda cell: cell.reworded(cell.text.replace(old, new).strip())
    )


def span(state: PageState, table_id: int, cells: Span) -> Change:
    def join(grid: Grid) -> None:
        whole = Cell()
        for row, column in positions(cells):
            grid.unspan(row, column)
            whole, grid.cells[row][column] = whole.joined(grid.cells[row][column]), Cell()
        grid.cells[cells.row][cells.column] = whole.part(whole.text)
        grid.spans.append(cells)

    return edited(state, table_id, "span cells", join)


def shift(state: PageState, table_id: int, cells: Span, axis: Axis, direction: int) -> Change:
    """Text that stands in the way is joined, so nothing is lost."""
    row, column, rows, columns = cells if axis == "row" else (cells.column, cells.row, cells.columns, cells.rows)

    def move(grid: Grid) -> None:
        if not 0 <= row + direction <= len(grid.cells) - rows:
            raise TbcapError(f"There is no {axis} on that side. Insert one first.")
        for y, x in sorted(positions(Span(row, column, rows, columns)), reverse=direction > 0):
            for line in (y, y + direction):
                grid.unspan(line, x)
            moved, there = grid.cells[y][x], grid.cells[y + direction][x]
            grid.cells[y + direction][x], grid.cells[y][x] = (
                moved.joined(there) if direction > 0 else there.joined(moved),
                Cell(),
            )

    return edited(state, table_id, "shift cells", move, axis)


def paste(state: PageState, table_id: int, cells: Span, pasted: Table) -> Change:
    """From the range's first cell on, and the table grows as needed. One value fills the whole range."""
    rows, bold, underlined = pasted.squared, set(pasted.bold), set(pasted.underlined)

    def over(cell: Cell, y: int, x: int) -> Cell:
        return cell.overwritten(Cell(rows[y][x], bold=(y, x) in bold, underlined=(y, x) in underlined))

    if len(rows) == len(rows[0]) == 1:
        return _each(state, table_id, cells, "paste", lambda cell: over(cell, 0, 0))

    def write(grid: Grid) -> None:
        width = max(len(grid.cells[0]), cells.column + len(rows[0]))
        grid.cells += [[] for _ in range(cells.row + len(rows) - len(grid.cells))]
        grid.cells = [line + [Cell()] * (width - len(line)) for line in grid.cells]
        for y, x in positions(Span(0, 0, len(rows), len(rows[0]))):
            row, column = cells.row + y, cells.column + x
            grid.unspan(row, column)
            grid.cells[row][column] = over(grid.cells[row][column], y, x)
        grid.spans += [
            each._replace(row=each.row + cells.row, column=each.column + cells.column) for each in pasted.spans
        ]

    return edited(state, table_id, "paste", write)


def rewrite(state: PageState, table_id: int, written: Table) -> Change:
    """Takes another grid's cells. Those whose text is the same keep their marks and doubts."""

    def write(grid: Grid) -> None:
        old, fresh = [cell for line in grid.cells for cell in line], Grid(written)
        new = [(line, x) for line in fresh.cells for x in range(len(line))]
        matcher = SequenceMatcher(
            None, [cell.text for cell in old], [line[x].text for line, x in new], autojunk=len(old) > 2000
        )
        for _, start, stop, first, last in matcher.get_opcodes():
            for cell, (line, x) in (
                zip(old[start:stop], new[first:last], strict=True) if stop - start == last - first else ()
            ):
                line[x] = cell.overwritten(line[x])
        grid.cells, grid.spans = fresh.cells, fresh.spans
        grid.header_rows = min(grid.header_rows if written.header_rows < 0 else written.header_rows, len(fresh.cells))

    return edited(state, table_id, "rewrite the cells", write)


def _each(state: PageState, table_id: int, cells: Span, summary: str, change: Callable[[Cell], Cell]) -> Change:
    def edit(grid: Grid) -> None:
        for row, column in positions(cells):
            cell = change(grid.cells[row][column])
            grid.set_text(row, column, cell.text)
            grid.cells[row][column] = cell

    return edited(state, table_id, summary, edit)
