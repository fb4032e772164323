"""Corrections of a table's grid. Rows and columns count from 0 here, and from 1 in summaries."""

from dataclasses import replace

from tbcap_tui.curation import grids
from tbcap_tui.curation.corrections import corrected, with_table
from tbcap_tui.curation.grids import Axis
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.layout.reading import Table


def edit_cell(state: PageState, table_id: int, row: int, column: int, text: str) -> Change:
    table = grids.set_cell(state.table(table_id), row, column, text.strip())
    return _grid_change(state, f"edit row {row + 1}, column {column + 1}", table)


def delete_line(state: PageState, table_id: int, axis: Axis, index: int) -> Change:
    table = grids.along(axis, state.table(table_id), lambda table: grids.delete_row(table, index))
    return _grid_change(state, f"delete {axis} {index + 1}", table)


def merge_lines(state: PageState, table_id: int, axis: Axis, index: int) -> Change:
    table = grids.along(axis, state.table(table_id), lambda table: grids.merge_rows(table, index))
    return _grid_change(state, f"merge {axis}s {index + 1} and {index + 2}", table)


def split_line(state: PageState, table_id: int, axis: Axis, index: int, words: int | None) -> Change:
    table = grids.along(axis, state.table(table_id), lambda table: grids.split_row(table, index, words))
    return _grid_change(state, f"split {axis} {index + 1}", table)


def span_next(state: PageState, table_id: int, axis: Axis, row: int, column: int) -> Change:
    position = (row, column) if axis == "row" else (column, row)
    table = grids.along(axis, state.table(table_id), lambda table: grids.span_down(table, *position))
    return _grid_change(state, f"span a cell over another {axis}", table)


def unspan(state: PageState, table_id: int, row: int, column: int) -> Change:
    return _grid_change(state, "end a span", grids.unspan(state.table(table_id), row, column))


def set_header_rows(state: PageState, table_id: int, count: int) -> Change:
    return _grid_change(state, f"set the header rows to {count}", replace(state.table(table_id), header_rows=count))


def _grid_change(state: PageState, summary: str, table: Table) -> Change:
    return corrected(state, "grid", f"{summary} in table {table.id}", with_table(state.reading, table))
