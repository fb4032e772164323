"""Operations on a table's cells. Each is written for rows; a column is a row of the transposed table."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.reading import Rows, Span, Table

Axis = Literal["row", "column"]


def squared(rows: Rows) -> Rows:
    """An imported record's rows can differ in length."""
    width = max(map(len, rows), default=0)
    return tuple(row + ("",) * (width - len(row)) for row in rows)


def along(axis: Axis, table: Table, operation: Callable[[Table], Table]) -> Table:
    table = replace(table, rows=squared(table.rows))
    if axis == "row":
        return operation(table)
    return replace(_transposed(operation(_transposed(table))), header_rows=table.header_rows)


def span_at(table: Table, row: int, column: int) -> Span:
    """The cell that covers a position, as a span of one by one if it is a plain cell."""
    for top, left, rows, columns in table.spans:
        if top <= row < top + rows and left <= column < left + columns:
            return top, left, rows, columns
    return row, column, 1, 1


def set_cell(table: Table, row: int, column: int, text: str) -> Table:
    row, column, _, _ = span_at(table, row, column)
    cells = [list(line) for line in squared(table.rows)]
    cells[row][column] = text
    return replace(table, rows=tuple(map(tuple, cells)))


def delete_row(table: Table, row: int) -> Table:
    """The text of a cell that spans other rows too stays in them."""
    if len(table.rows) == 1:
        raise TbcapError("That is all that is left of the table. Drop the table instead.")
    cells = [list(line) for line in table.rows]
    spans = []
    for top, left, rows, columns in table.spans:
        if top == row and rows > 1:
            cells[row + 1][left] = _joined(cells[row][left], cells[row + 1][left])
        spans.append((top - (top > row), left, rows - (top <= row < top + rows), columns))
    del cells[row]
    header_rows = table.header_rows - (row < table.header_rows)
    return replace(table, rows=tuple(map(tuple, cells)), spans=_real(spans), header_rows=header_rows)


def merge_rows(table: Table, row: int) -> Table:
    """Joins the row with the next, cell by cell."""
    if row + 1 >= len(table.rows):
        raise TbcapError("Nothing follows to merge it with.")
    for column in range(len(table.rows[row])):
        upper, lower = span_at(table, row, column), span_at(table, row + 1, column)
        if upper != lower:
            table = unspan(table, row + 1, column)
            top, left, _, _ = upper
            text = _joined(table.rows[top][left], table.rows[row + 1][column])
            table = set_cell(set_cell(table, row + 1, column, ""), row, column, text)
    return delete_row(table, row + 1)


def split_row(table: Table, row: int, words: int | None) -> Table:
    """Adds a row below, empty where `words` is None. Each cell splits at that many words, from its end if negative."""
    above, below = list(table.rows[row]), [""] * len(table.rows[row])
    for column, text in enumerate(above):
        parts = text.split()
        if words is not None and len(parts) > abs(words) and span_at(table, row, column)[2] == 1:
            above[column], below[column] = " ".join(parts[:words]), " ".join(parts[words:])
    spans = [
        (top + (top > row), left, rows + (top <= row < top + rows and rows > 1), columns)
        for top, left, rows, columns in table.spans
    ]
    cells = (*table.rows[:row], tuple(above), tuple(below), *table.rows[row + 1 :])
    return replace(table, rows=cells, spans=tuple(spans), header_rows=table.header_rows + (row < table.header_rows - 1))


def span_down(table: Table, row: int, column: int) -> Table:
    """Lets the cell cover the next row too, and takes in the text that stood there."""
    top, left, rows, columns = span_at(table, row, column)
    below = top + rows
    if below >= len(table.rows):
        raise TbcapError("Nothing follows for the cell to span.")
    text = table.rows[top][left]
    for covered in range(left, left + columns):
        table = unspan(table, below, covered)
        text = _joined(text, table.rows[below][covered])
        table = set_cell(table, below, covered, "")
    table = set_cell(unspan(table, top, left), top, left, text)
    return replace(table, spans=_real([*table.spans, (top, left, rows + 1, columns)]))


def unspan(table: Table, row: int, column: int) -> Table:
    covering = span_at(table, row, column)
    return replace(table, spans=tuple(span for span in table.spans if span != covering))


def rows_between(table: Table, start: int, stop: int) -> Table:
    spans = [
        (top - start, left, min(rows, stop - top), columns)
        for top, left, rows, columns in table.spans
        if start <= top < stop
    ]
    header_rows = min(table.header_rows, stop - start)
    return replace(table, rows=table.rows[start:stop], spans=_real(spans), header_rows=header_rows)


def stacked(axis: Axis, first: Table, second: Table) -> Table:
    """The second table's rows below the first's, or its columns to the right."""
    added = second if axis == "row" else _transposed(second)

    def append(table: Table) -> Table:
        moved = [(top + len(table.rows), left, rows, columns) for top, left, rows, columns in added.spans]
        return replace(table, rows=squared(table.rows + added.rows), spans=(*table.spans, *moved))

    return along(axis, first, append)


def _transposed(table: Table) -> Table:
    spans = _real([(left, top, columns, rows) for top, left, rows, columns in table.spans])
    return replace(table, rows=tuple(zip(*squared(table.rows), strict=True)), spans=spans)


def _real(spans: list[Span]) -> tuple[Span, ...]:
    return tuple(sorted(span for span in spans if span[2] * span[3] > 1))


def _joined(first: str, second: str) -> str:
    return f"{first} {second}".strip()
