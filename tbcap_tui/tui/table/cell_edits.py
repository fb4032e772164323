"""The table screen's edits of cells, ranges, lines and borders."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tbcap_tui.curation import pages
from tbcap_tui.curation.edits import borders, grid_edits, ranges, table_edits
from tbcap_tui.curation.edits.grids import Axis
from tbcap_tui.curation.edits.second_choices import doubted_cells, second_choice, take_rivals
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.state import Change
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.reading import Position, Span
from tbcap_tui.tui.dialogs.basic import Choice, Option
from tbcap_tui.tui.screens.actions import Actions
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.table.cell_table import CellTable
from tbcap_tui.tui.table.forms import Replacer
from tbcap_tui.witnesses.twins import DISAGREEMENTS


class CellEdits(Actions):
    def __init__(self, screen: DeskScreen, cells: CellTable, places: Callable[[], Places | None]) -> None:
        super().__init__(screen)
        self._cells, self._places = cells, places
        self._last: Callable[[], object] | None = None

    def by_name(self) -> dict[str, Any]:
        """With the edits that differ only in their arguments. Each is remembered, to be repeated."""
        of_line, of_range, of_cell = self._edit_line, self._edit_range, self._edit_cell
        edits: dict[str, Callable[[], object]] = {
            "span_right": partial(of_cell, grid_edits.span_next, "column"),
            "span_down": partial(of_cell, grid_edits.span_next, "row"),
            "push_right": partial(of_cell, grid_edits.push_word, "column"),
            "push_down": partial(of_cell, grid_edits.push_word, "row"),
            "unspan": partial(of_cell, grid_edits.unspan),
            "split_above": partial(self._split_table, "row"),
            "split_left": partial(self._split_table, "column"),
            "clear": partial(of_range, ranges.clear),
            "span": partial(of_range, ranges.span),
            "bold": partial(of_range, ranges.toggle_bold),
            "raise": partial(of_range, ranges.script_end, "^"),
            "lower": partial(of_range, ranges.script_end, "_"),
            "take": partial(self._take, False),
            "take_column": partial(self._take, True),
        }
        axes: dict[Axis, tuple[str, str]] = {"row": ("up", "down"), "column": ("left", "right")}
        for axis, sides in axes.items():
            edits[f"merge_{axis}"] = partial(of_line, grid_edits.merge_lines, axis)
            edits[f"delete_{axis}"] = partial(of_line, grid_edits.delete_line, axis)
            edits[f"insert_{axis}"] = partial(of_line, grid_edits.split_line, axis, None)
            edits[f"split_{axis}"] = partial(self._split_line, axis)
            edits[f"{axis}_border"] = partial(self._edit_border, borders.add_border, axis)
            for side, direction in zip(sides, (-1, 1), strict=True):
                edits[f"shift_{side}"] = partial(self._shift, axis, direction)
                edits[f"border_{side}"] = partial(self._edit_border, borders.move_border, axis, direction)
        return super().by_name() | {f"action_{name}": self._repeatable(edit) for name, edit in edits.items()}

    def set_text(self, text: str) -> None:
        self._repeatable(lambda: self.edit(grid_edits.edit_cell, *self.cursor(), text))()

    def edit(self, edit: Callable[..., Change], *arguments: Any) -> None:
        self.session.apply(lambda page: edit(page.state, self.desk.need_table().id, *arguments))

    def cursor(self) -> Position:
        if not any(self.desk.need_table().rows):
            raise TbcapError("This table has no cells.")
        return self._cells.cursor

    def action_repeat(self) -> None:
        if self._last is None:
            raise TbcapError("There is no edit to repeat yet.")
        self._last()

    def action_header(self) -> None:
        count = self.cursor()[0] + 1
        self.edit(grid_edits.set_header_rows, 0 if count == self.desk.need_table().header_rows else count)

    def action_next_doubt(self) -> None:
        doubted = list(doubted_cells(self.desk.need_page().state, self.desk.need_table().id))
        if not doubted:
            raise TbcapError("No cell of this table is doubted.")
        row, column = next((cell for cell in doubted if cell > self.cursor()), doubted[0])
        self._cells.move_cursor(row=row, column=column)

    def action_dismiss_cell(self) -> None:
        chosen = set(ranges.positions(self._cells.range))
        own = (doubt for doubt in open_doubts(self.desk.need_page().state) if doubt.table == self.desk.table_id)
        doubts = [replace(doubt, cells=tuple(cells)) for doubt in own if (cells := chosen.intersection(doubt.cells))]
        self.session.apply(lambda page: dismiss(page.state, doubts))

    def action_take_table(self) -> None:
        if not any(doubt.rival and doubt.kind in DISAGREEMENTS for doubt in self.desk.need_table().doubts):
            raise TbcapError("No markup has other cells for this table.")
        self.edit(partial(take_rivals, cells_only=True))

    def action_select(self) -> None:
        self._cells.holds_corner = not self._cells.holds_corner
        self._cells.select_from(self.cursor() if self._cells.holds_corner else None)

    def action_select_all(self) -> None:
        self._cells.move_cursor(row=0, column=0)
        self._cells.select_from((self._cells.row_count - 1, len(self._cells.columns) - 1))

    def action_replace(self) -> None:
        rows = self.desk.need_table().squared
        cells = self._cells.range if self._cells.corner else Span(0, 0, len(rows), len(rows[self.cursor()[0]]))
        texts = [rows[row][column] for row, column in ranges.positions(cells)]
        self.app.push_screen(Replacer(texts, partial(self.edit, ranges.replace_text, cells)))

    def _repeatable(self, edit: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            self._last = edit
            edit()

        return run

    def _edit_cell(self, edit: Callable[..., Change], *arguments: Any) -> None:
        self.edit(edit, *arguments, *self.cursor())

    def _edit_line(self, edit: Callable[..., Change], axis: Axis, *arguments: Any) -> None:
        self.edit(edit, axis, self.cursor()[axis == "column"], *arguments)

    def _edit_range(self, edit: Callable[..., Change], *arguments: Any) -> None:
        self.cursor()
        self.edit(edit, self._cells.range, *arguments)
        self._cells.holds_corner = False

    def _edit_border(self, edit: Callable[..., Change], axis: Axis, *arguments: Any) -> None:
        if (places := self._places()) is None:
            raise TbcapError("This table has no source, so only its text can be edited.")
        self.edit(edit, places, axis, self.cursor()[axis == "column"], *arguments)

    def _shift(self, axis: Axis, direction: int) -> None:
        (down, right), corner = (direction, 0) if axis == "row" else (0, direction), self._cells.corner
        self._edit_range(ranges.shift, axis, direction)
        self._cells.move_cursor(row=self._cells.cursor_row + down, column=self._cells.cursor_column + right)
        self._cells.select_from((corner[0] + down, corner[1] + right) if corner else None)

    def _take(self, column_too: bool) -> None:
        state, table = self.desk.need_page().state, self.desk.need_table()
        choice = second_choice(state, table.id, self.cursor(), self.desk.sheet, column_too=column_too)
        if choice is None:
            raise TbcapError("The reader has no second choice for this cell.")
        self.session.apply(lambda page: choice.take())

    def _split_line(self, axis: Axis) -> None:
        """The cell under the cursor shows where, and the other cells split alike."""
        words = self.desk.need_table().squared[self.cursor()[0]][self.cursor()[1]].split()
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
        desk, index = self.desk, self.cursor()[axis == "column"]
        table, new_id = desk.need_table(), pages.unused_table_id(desk.project, desk.need_page())
        self.session.apply(
            lambda page: table_edits.split_table(page.state, desk.need_sheet(), table.id, axis, index, new_id)
        )
        self.screen.dismiss()
