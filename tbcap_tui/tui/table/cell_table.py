"""A table's cells, with a cursor, a range and marks on the doubted ones."""

from collections.abc import Collection
from typing import ClassVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from tbcap_tui.curation.edits.ranges import positions
from tbcap_tui.paper.reading import Position, Span, Table
from tbcap_tui.tui.drawing.ink import QUIET, ink_of, line

_NARROWEST_LIMIT = 24
_MOST_FIXED_ROWS = 4


class CellTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"shift+{side}", f"extend('{side}')", show=False) for side in ("up", "down", "left", "right")
    ]

    def __init__(self) -> None:
        super().__init__(zebra_stripes=True)
        self.corner: Position | None = None  # of the range, opposite the cursor
        self.holds_corner = False  # so that the plain arrows extend it
        self._table = Table(0, ())
        self._doubted: Collection[Position] = ()
        self._limit, self._painted = _NARROWEST_LIMIT, set[Position]()
        self._extending = False

    @property
    def cursor(self) -> Position:
        return self.cursor_row, self.cursor_column

    @property
    def range(self) -> Span:
        (top, bottom), (left, right) = (
            sorted(pair) for pair in zip(self.cursor, self.corner or self.cursor, strict=True)
        )
        return Span(top, left, bottom - top + 1, right - left + 1)

    def show(self, table: Table, doubted: Collection[Position], width: int) -> None:
        (row, column), scrolled, rows = self.cursor, self.scroll_offset, table.squared
        corner = self.corner if self.corner and [*map(len, rows)] == [*map(len, self._table.squared)] else None
        self._table, self._doubted, self._painted = table, doubted, set()
        widths = [max(map(cell_len, cells)) + 1 for cells in zip(*rows, strict=True)]
        fitting = (
            limit for limit in range(width, _NARROWEST_LIMIT, -1) if sum(min(w, limit) + 2 for w in widths) < width - 5
        )
        self._limit = next(fitting, _NARROWEST_LIMIT)
        self._extending = True
        self.clear(columns=True)
        shown = [[self._shown(y, x, text) for x, text in enumerate(texts)] for y, texts in enumerate(rows)]
        # Textual measures columns only when it is idle, and keeps what it has drawn before that.
        for number, cells in enumerate(zip(*shown, strict=True), 1):
            self.add_column(str(number), width=max(len(str(number)), *(cell.cell_len for cell in cells)))
        for y, texts in enumerate(shown):
            self.add_row(*texts, label=line((f"{'H' if y < table.header_rows else ''}{y + 1}", QUIET)))
        self.fixed_rows = min(table.header_rows, len(rows), _MOST_FIXED_ROWS)
        self.move_cursor(row=row, column=column, scroll=False)
        self._extending = False
        self.select_from(corner)
        self.call_after_refresh(self.notify_style_update)  # drops lines drawn before the labels were measured
        self.call_after_refresh(self.scroll_to, *scrolled, animate=False, on_complete=self.move_cursor)

    def select_from(self, corner: Position | None) -> None:
        self.corner, self.holds_corner = corner, self.holds_corner and corner is not None
        wanted = set(positions(self.range)) if corner else set()
        changed, self._painted = wanted ^ self._painted, wanted
        rows = self._table.squared if changed else ()
        for row, column in changed:
            self.update_cell_at(Coordinate(row, column), self._shown(row, column, rows[row][column]))

    def show_typed(self, text: str) -> None:
        shown, column = self._shown(*self.cursor, text), self.ordered_columns[self.cursor_column]
        column.width = max(column.width, shown.cell_len)
        self.update_cell_at(self.cursor_coordinate, shown, update_width=True)

    def action_extend(self, side: str) -> None:
        corner = self.corner or self.cursor
        getattr(self, f"action_cursor_{side}")()
        self.select_from(corner)

    def watch_cursor_coordinate(self, old_coordinate: Coordinate, new_coordinate: Coordinate) -> None:
        super().watch_cursor_coordinate(old_coordinate, new_coordinate)
        if not self._extending and old_coordinate != new_coordinate:
            self.select_from(self.corner if self.holds_corner else None)

    def _shown(self, row: int, column: int, text: str) -> Text:
        table, at = self._table, (row, column)
        top, left, _, _ = table.span_at(row, column)
        style = Style(bold=row < table.header_rows or at in table.bold, underline=at in table.underlined)
        shown = line(("←" if top == row else "↑", QUIET)) if (top, left) != at and not text else line((text, style))
        shown.truncate(self._limit, overflow="ellipsis")
        shown = line(("?", ink_of(self.app).doubt)) + shown if at in self._doubted else shown
        if at in self._painted:
            shown = shown or line(" ")
            shown.stylize("reverse")
        return shown
