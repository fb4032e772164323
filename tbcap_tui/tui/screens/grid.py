"""The selected table, cell by cell."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import DataTable

from tbcap_tui.curation import pages
from tbcap_tui.curation.doubting import open_doubts
from tbcap_tui.curation.edits import grid_edits, table_edits
from tbcap_tui.curation.edits.grids import Axis
from tbcap_tui.curation.state import Change
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.reading import Table
from tbcap_tui.plain import counted
from tbcap_tui.sources.docbank.names import short_name
from tbcap_tui.tui import keys
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.dialogs.basic import Choice, Option
from tbcap_tui.tui.dialogs.forms import prompt
from tbcap_tui.tui.drawing.ink import QUIET, heading, line, wrapped
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.widgets.pane import TextPane

_WIDEST_CELL = 32
_MOST_FIXED_ROWS = 4


class GridScreen(DeskScreen):
    KEYS = "grid"
    HELP = (
        "The table's cells. The header rows are marked H, and stay in view. A cell that another spans shows ← or ↑. "
        "The cell under the cursor stands in full below the table."
    )
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREENS[KEYS]]

    def __init__(self) -> None:
        super().__init__()
        self._cells: DataTable[Text] = DataTable(zebra_stripes=True)
        self._title = TextPane(self._title_lines, id="title")
        self._cell = TextPane(self._cell_lines, id="cell", watches=Topic(0))  # it waits for the cursor
        self._title.can_focus = self._cell.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._title, self._cells, self._cell)
        yield from self.bottom_lines()

    def on_mount(self) -> None:
        self.redraw()
        doubts = open_doubts(self.desk.need_page().state)
        if cell := next((cell for doubt in doubts if doubt.table == self.desk.table_id for cell in doubt.cells), None):
            self._cells.move_cursor(row=cell[0], column=cell[1], scroll=False)
            self._cells.call_after_refresh(self._cells.move_cursor)  # scrolls, once the rows have their sizes

    def redraw(self) -> None:
        cells, table = self._cells, self.desk.table
        (row, column), scrolled = cells.cursor_coordinate, cells.scroll_offset
        cells.clear(columns=True)
        if table:
            rows = table.squared
            cells.add_columns(*(str(number) for number in range(1, len(rows[0]) + 1 if rows else 0)))
            for y, texts in enumerate(rows):
                label = line((f"{'H' if y < table.header_rows else ''}{y + 1}", QUIET))
                cells.add_row(*(_shown(table, y, x, text) for x, text in enumerate(texts)), label=label)
            cells.fixed_rows = min(table.header_rows, len(rows), _MOST_FIXED_ROWS)
            cells.move_cursor(row=row, column=column, scroll=False)
            cells.call_after_refresh(cells.scroll_to, *scrolled, animate=False)
        self._cell.redraw()

    def on_data_table_cell_highlighted(self) -> None:
        self._cell.redraw()

    async def on_data_table_cell_selected(self) -> None:
        await self.run_action("edit_cell")

    def action_edit_cell(self) -> None:
        row, column = self._cursor()
        save = partial(self._edit, grid_edits.edit_cell, row, column)
        self.app.push_screen(prompt(f"Row {row + 1}, column {column + 1} (ctrl+u clears)", save, self._cell_text()))

    def action_header(self) -> None:
        count = self._cursor()[0] + 1
        self._edit(grid_edits.set_header_rows, 0 if count == self.desk.need_table().header_rows else count)

    def action_merge_row(self) -> None:
        self._edit_line(grid_edits.merge_lines, "row")

    def action_merge_column(self) -> None:
        self._edit_line(grid_edits.merge_lines, "column")

    def action_delete_row(self) -> None:
        self._edit_line(grid_edits.delete_line, "row")

    def action_delete_column(self) -> None:
        self._edit_line(grid_edits.delete_line, "column")

    def action_insert_row(self) -> None:
        self._edit_line(grid_edits.split_line, "row", None)

    def action_insert_column(self) -> None:
        self._edit_line(grid_edits.split_line, "column", None)

    def action_split_row(self) -> None:
        self._split_line("row")

    def action_split_column(self) -> None:
        self._split_line("column")

    def action_span_right(self) -> None:
        self._edit(grid_edits.span_next, "column", *self._cursor())

    def action_span_down(self) -> None:
        self._edit(grid_edits.span_next, "row", *self._cursor())

    def action_unspan(self) -> None:
        self._edit(grid_edits.unspan, *self._cursor())

    def action_split_above(self) -> None:
        self._split_table("row")

    def action_split_left(self) -> None:
        self._split_table("column")

    def _cursor(self) -> tuple[int, int]:
        if not any(self.desk.need_table().rows):
            raise TbcapError("This table has no cells.")
        return self._cells.cursor_row, self._cells.cursor_column

    def _cell_text(self) -> str:
        table = self.desk.need_table()
        top, left, _, _ = table.span_at(*self._cursor())
        return table.squared[top][left]

    def _edit(self, edit: Callable[..., Change], *arguments: Any) -> None:
        self.session.apply(lambda page: edit(page.state, self.desk.need_table().id, *arguments))

    def _edit_line(self, edit: Callable[..., Change], axis: Axis, *arguments: Any) -> None:
        self._edit(edit, axis, self._cursor()[axis == "column"], *arguments)

    def _split_line(self, axis: Axis) -> None:
        """The cell under the cursor shows where, and the other cells split alike."""
        words = self._cell_text().split()
        split = partial(self._edit_line, grid_edits.split_line, axis)
        if len(words) < 2:
            raise TbcapError("Move to a cell of two words or more, which shows where to split.")
        if len(words) == 2:
            split(1)
            return
        options = [
            Option(
                str(at) if at < 10 else "",
                f"{' '.join(words[:at][-5:])}  │  {' '.join(words[at:][:5])}",
                partial(split, at if at <= len(words) / 2 else at - len(words)),
            )
            for at in range(1, len(words))
        ]
        self.app.push_screen(Choice(f"Where to split the {axis}", options))

    def _split_table(self, axis: Axis) -> None:
        desk, index = self.desk, self._cursor()[axis == "column"]
        table, new_id = desk.need_table(), pages.unused_table_id(desk.project, desk.need_page())
        self.session.apply(
            lambda page: table_edits.split_table(page.state, desk.need_sheet(), table.id, axis, index, new_id)
        )
        self.dismiss()

    def _title_lines(self, width: int) -> list[Text]:
        page, table = self.desk.need_page(), self.desk.table
        size = table and f"table {table.id}: {counted(len(table.rows), 'row')}, {table.header_rows} in the header"
        return [heading(f"{short_name(page.name)}, {size or 'no table'}", width)]

    def _cell_lines(self, width: int) -> list[Text]:
        table = self.desk.table
        return wrapped(self._cell_text(), width, "cell ") if table and any(table.rows) else []


def _shown(table: Table, row: int, column: int, text: str) -> Text:
    top, left, _, _ = table.span_at(row, column)
    if (top, left) != (row, column) and not text:
        return line(("←" if top == row else "↑", QUIET))
    shown = line(
        (
            text,
            Style(
                bold=row < table.header_rows or (row, column) in table.bold, underline=(row, column) in table.underlined
            ),
        )
    )
    shown.truncate(_WIDEST_CELL, overflow="ellipsis")
    return shown
