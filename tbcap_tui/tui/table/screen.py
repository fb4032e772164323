"""The selected table, cell by cell, beside its source."""

import re
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Input

from tbcap_tui.curation.edits import ranges, table_text
from tbcap_tui.curation.edits.second_choices import doubted_cells, second_choice
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.doubts import OF_CHARACTERS, doubt_words
from tbcap_tui.paper.names import short_name
from tbcap_tui.paper.reading import Position
from tbcap_tui.plain import counted, one_line
from tbcap_tui.tui import keys
from tbcap_tui.tui.browser.scene import Scene, table_scene
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import QUIET, fitted, heading, ink_of, line, wrapped
from tbcap_tui.tui.key_gate import Pasted
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.table.cell_edits import CellEdits
from tbcap_tui.tui.table.cell_table import CellTable
from tbcap_tui.tui.table.loupe import Loupe
from tbcap_tui.tui.table.sign_edits import SignEdits
from tbcap_tui.tui.table.source_pane import SourcePane
from tbcap_tui.tui.table.whole_table import WholeTable
from tbcap_tui.tui.widgets.map_pane import DETAIL, WORDS
from tbcap_tui.tui.widgets.page_view import PageView
from tbcap_tui.tui.widgets.pane import TextPane

_SIDE_BY_SIDE_FROM = 150


class _CellEditor(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"screen.edit_on({steps})") for key, steps in (("enter,down", "1, 0"), ("up", "-1, 0"))),
        *(Binding(key, f"screen.edit_on({steps})") for key, steps in (("tab", "0, 1"), ("shift+tab", "0, -1"))),
        Binding("escape", "screen.stop_editing"),
    ]

    def _on_paste(self, event: events.Paste) -> None:
        if isinstance(event, Pasted) and {"\t", "\n", "\r"} & set(event.raw.strip()):
            event.prevent_default()  # a table, which the screen takes


class GridScreen(DeskScreen):
    KEYS = "grid"
    HELP = (
        "The table's cells, and its source with the cursor's cell marked. H marks header rows, ? a doubted cell, "
        "and ← or ↑ one that another spans. While you edit, enter goes on below, tab to the right, and esc stops. "
        "Paste tab-separated text, CSV, Markdown or LaTeX over the cells."
    )
    AUTO_FOCUS = "CellTable"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREENS[KEYS]]

    def __init__(self) -> None:
        super().__init__()
        self._cells, self._source = CellTable(), SourcePane()
        self._view, self._editor = PageView(pane=self._source), _CellEditor(compact=True, select_on_focus=False)
        self._title = TextPane(self._title_lines, id="title")
        self._cell = TextPane(self._cell_lines, id="cell", watches=Topic(0))  # it waits for the cursor
        self._title.can_focus = self._cell.can_focus = self._editor.display = False
        self._places: Places | None = None
        self._edits = CellEdits(self, self._cells, lambda: self._places)
        self._loupe, self._opens_loupe = Loupe(), self.session.project.has_pictures()  # at a doubted character
        self._signs = SignEdits(self)
        vars(self).update(self._edits.by_name() | WholeTable(self).by_name() | self._signs.by_name())

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(id="table"):
            yield from (self._cells, self._view, self._loupe)
        yield from (self._editor, self._cell, *self.bottom_lines())

    def on_mount(self) -> None:
        self.redraw()
        if cell := next(iter(self._doubted()), None):
            self._cells.move_cursor(row=cell[0], column=cell[1], scroll=False)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        table, sheet, width = self.desk.table, self.desk.sheet, self.app.size.width
        self._places = Places(sheet, table, table.box) if sheet and table and table.box and any(table.rows) else None
        self._signs.notice_change()
        self.set_class(is_beside := self._places is not None and width >= _SIDE_BY_SIDE_FROM, "wide")
        if table:
            self._cells.show(table, self._doubted(), width // 2 if is_beside else width)
        self.on_data_table_cell_highlighted()

    def is_worth_showing(self, action: str) -> bool:
        if self._editor.display:
            return action == "help"
        if action == "loupe":
            return self._places is not None
        if action == "take":
            at = self._cells.cursor
            return at in self._doubted() and bool(
                second_choice(self.desk.need_page().state, self.desk.table_id or 0, at)
            )
        return action != "next_doubt" or bool(self._doubted())

    def footer_keys(self) -> list[tuple[str, str, str]]:
        editing = [
            ("enter", "save, go down", "edit_on(1, 0)"),
            ("tab", "save, go right", "edit_on(0, 1)"),
            ("esc", "stop", "stop_editing"),
        ]
        return editing if self._editor.display else super().footer_keys()

    def on_data_table_cell_highlighted(self) -> None:
        self._cell.redraw()
        self._key_bar.refresh()
        self._loupe.display = self._places is not None and (self.session.wants_loupe or self._needs_loupe())
        self._view.display = self._places is not None and not self._loupe.display
        self.set_class(self._loupe.display, "enlarged")
        if self._places and (table := self.desk.table):
            self._source.point_at(self._places, cells := table.span_at(*self._cells.cursor))
            self._loupe.point_at(self._places, cells)
            self._view.redraw()
        self.show_in_browser()

    def on_loupe_drawn(self, message: Loupe.Drawn) -> None:
        self._loupe.take(message)
        self._title.redraw()
        if message.failure:
            if self.session.wants_loupe:
                self.session.say(message.failure, failed=True)
            self.session.wants_loupe = self._opens_loupe = False
            self.on_data_table_cell_highlighted()

    def scene(self) -> Scene:
        return table_scene(self.desk, self._places, self._cells.cursor)

    async def on_data_table_cell_selected(self) -> None:
        await self.run_action("edit_cell")

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._editor.display:
            self._cells.show_typed(self._editor.value)

    def on_paste(self, event: events.Paste) -> None:
        with self.session.explaining():
            pasted, cells = (
                table_text.from_pasted(event.raw if isinstance(event, Pasted) else event.text),
                self._cells.range,
            )
            self.action_stop_editing()
            is_whole = cells[2:] == (self._cells.row_count, len(self._cells.columns))
            if is_whole or (pasted.header_rows >= 0 and cells == (0, 0, 1, 1)):
                self._edits.edit(ranges.rewrite, pasted)
            else:
                self._edits.edit(ranges.paste, cells, pasted)

    def action_edit_cell(self) -> None:
        self._editor.value, self._editor.display = one_line(self._text()), True
        self._editor.cursor_position = len(self._editor.value)
        self.set_focus(self._editor)
        self._key_bar.refresh()

    def action_edit_on(self, down: int, right: int) -> None:
        if self._editor.value != one_line(self._text()):
            self._edits.set_text(self._editor.value)
        row, column = self._cells.cursor
        self._cells.move_cursor(row=row + down, column=column + right)
        if self._cells.cursor == (row, column):
            self.action_stop_editing()
        else:
            self.action_edit_cell()

    def action_stop_editing(self) -> None:
        if self._editor.display:
            self._editor.display = False
            self.set_focus(self._cells)
            self.session.changed(Topic.PAGE)

    def action_loupe(self) -> None:
        if self._places is None:
            raise TbcapError("This table has no printed page.")
        self.session.wants_loupe = self._opens_loupe = not self._loupe.display
        self.on_data_table_cell_highlighted()
        self._title.redraw()

    def action_loupe_on(self) -> None:
        if self._loupe.display:
            self._loupe.move_on()
        else:
            self.action_loupe()

    def action_zoom(self) -> None:
        if self._loupe.display:
            self._loupe.is_zoomed = not self._loupe.is_zoomed
            self._loupe.redraw()
            return
        self._source.zoom = WORDS if self._source.zoom == DETAIL else DETAIL
        self._view.redraw()

    def _needs_loupe(self) -> bool:
        is_in_sight = self._view.picture is not None and self._view.picture.wanted
        kinds = self._doubted().get(self._cells.cursor, ())
        return self._opens_loupe and not is_in_sight and not OF_CHARACTERS.isdisjoint(kinds)

    def _doubted(self) -> dict[Position, list[str]]:
        return doubted_cells(self.desk.need_page().state, self.desk.table_id or 0)

    def _text(self) -> str:
        row, column = self._edits.cursor()
        return self.desk.need_table().squared[row][column]

    def _title_lines(self, width: int) -> list[Text]:
        page, table = self.desk.need_page(), self.desk.table
        size = table and f"table {table.id}: {counted(len(table.rows), 'row')}, {table.header_rows} in the header"
        (part, parts), key = self._loupe.part, self.session.key_for("grid.loupe_on")
        more = f" · print {part}/{parts}, {key} moves on" * (self._loupe.display and parts > 1)
        return [
            heading(f"{short_name(page.name)}, {size or 'no table'}"[: max(width - len(more) - 1, 0)] + more, width)
        ]

    def _cell_lines(self, width: int) -> list[Text]:
        table, state, at = self.desk.table, self.desk.need_page().state, self._cells.cursor
        if not table or not any(table.rows):
            return []
        under = " ".join(word.text for word in self._places.words_of(table.span_at(*at))) if self._places else ""
        lines = [*wrapped(self._text(), width, "cell   ")[:2], *wrapped(under, width, "source ")[: bool(self._places)]]
        if doubt := next((each for each in open_doubts(state) if each.table == table.id and at in each.cells), None):
            choice = second_choice(state, table.id, at)
            offer = f"{self.session.key_for('grid.take')} takes “{choice.words}”. " if choice else ""
            words = re.sub(r"^in table \d+( \(“.*?”\))?, ", "", doubt_words(replace(doubt, cells=(at,)), state.reading))
            lines.append(fitted(line((f"? {offer}", ink_of(self.app).doubt), (words, QUIET)), width))
        return lines
