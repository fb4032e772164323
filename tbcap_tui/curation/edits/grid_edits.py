"""Corrections of a table's grid. Rows and columns count from 0 here, and from 1 in summaries."""

from collections.abc import Callable

from tbcap_tui.curation.edits.corrections import corrected
from tbcap_tui.curation.edits.grids import Axis, Grid
from tbcap_tui.curation.state import Change, PageState


def edit_cell(state: PageState, table_id: int, row: int, column: int, text: str) -> Change:
    summary = f"edit row {row + 1}, column {column + 1}"
    return edited(state, table_id, summary, lambda grid: grid.set_text(row, column, text.strip()))


def delete_line(state: PageState, table_id: int, axis: Axis, index: int) -> Change:
    return edited(state, table_id, f"delete {axis} {index + 1}", lambda grid: grid.delete_row(index), axis)


def merge_lines(state: PageState, table_id: int, axis: Axis, index: int) -> Change:
    return edited(state, table_id, f"merge {axis}s {index + 1} and {index + 2}", lambda g: g.merge_rows(index), axis)


def split_line(state: PageState, table_id: int, axis: Axis, index: int, words: int | None) -> Change:
    return edited(state, table_id, f"split {axis} {index + 1}", lambda grid: grid.split_row(index, words), axis)


def span_next(state: PageState, table_id: int, axis: Axis, row: int, column: int) -> Change:
    position = (row, column) if axis == "row" else (column, row)
    return edited(state, table_id, f"span a cell over another {axis}", lambda grid: grid.span_down(*position), axis)


def push_word(state: PageState, table_id: int, axis: Axis, row: int, column: int) -> Change:
    """The cell's last word opens the next cell, which a span gives up. A number that ends a word counts as one."""
    position = (row, column) if axis == "row" else (column, row)
    return edited(state, table_id, f"push a word into the next {axis}", lambda grid: grid.push_word(*position), axis)


def unspan(state: PageState, table_id: int, row: int, column: int) -> Change:
    return edited(state, table_id, "end a span", lambda grid: grid.unspan(row, column))


def set_header_rows(state: PageState, table_id: int, count: int) -> Change:
    return edited(state, table_id, f"set the header rows to {count}", lambda grid: setattr(grid, "header_rows", count))


def edited(state: PageState, table_id: int, summary: str, edit: Callable[[Grid], None], axis: Axis = "row") -> Change:
    with Grid(state.table(table_id)).along(axis) as grid:
        edit(grid)
    return corrected(state, "grid", f"{summary} in table {table_id}", state.reading.with_table(grid.table))
