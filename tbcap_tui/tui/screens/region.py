"""Chooses a region of the page, and shows what would be read from it."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tbcap_tui.layout.regions import read_caption, read_table
from tbcap_tui.paper.reading import Box
from tbcap_tui.tui import keys
from tbcap_tui.tui.browser.scene import Scene, page_scene
from tbcap_tui.tui.drawing.grid_text import GridText
from tbcap_tui.tui.drawing.ink import QUIET, fitted, heading, line, wrapped
from tbcap_tui.tui.region_picking import BOTTOM, LEFT, RIGHT, TOP, RegionPicker
from tbcap_tui.tui.screens.page import ZoomingScreen
from tbcap_tui.tui.widgets.map_pane import MapPane
from tbcap_tui.tui.widgets.pane import TextPane

_PREVIEW_LINES = 5
Take = Callable[[Box, bool], None]  # a region, and whether it was drawn freely


class RegionScreen(ZoomingScreen):
    KEYS = "region"
    HELP = "The region is shown reversed. Step through the page's blocks, move the region's edges, or drag the mouse."
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREENS[KEYS]]

    def __init__(
        self, title: str, start: Box | None, take: Take, keep_cells: Take | None = None, *, is_table: bool
    ) -> None:
        super().__init__()
        self._heading, self._take, self._keep_cells, self._is_table = title, take, keep_cells, is_table
        desk = self.desk
        self._picker = RegionPicker(
            desk.need_sheet(), start, desk.need_page().state.reading, None if is_table else desk.table
        )
        self._preview = TextPane(self._preview_lines, id="preview")
        self._preview.can_focus = self.view.map.can_focus = False
        self.view.map.marked = self._picker.box

    @property
    def subject(self) -> Box:
        return self._picker.box

    def compose(self) -> ComposeResult:
        yield self.view
        yield self._preview
        yield from self.bottom_lines()

    def on_mount(self) -> None:
        key = self.session.key_for
        ends = " ".join(key(f"region.{name}") for name in ("bottom_up", "bottom_down", "right_in", "right_out"))
        starts = " ".join(key(f"region.{name}") for name in ("top_up", "top_down", "left_out", "left_in"))
        self.session.say(f"{ends} move the bottom and right edges, {starts} the top and left.")

    def action_close(self) -> None:
        self.session.say("")
        super().action_close()

    def on_map_pane_pointed(self, message: MapPane.Pointed) -> None:
        self._picker.point_at(message.box)
        self._show(None)

    def action_take(self) -> None:
        self._take(self._picker.box, self._picker.is_drawn)
        self.dismiss()

    def action_keep_cells(self) -> None:
        if self._keep_cells:
            self._keep_cells(self._picker.box, True)
            self.dismiss()

    def action_free(self) -> None:
        self._picker.is_free = not self._picker.is_free
        self.session.say(f"The edges move {'in small steps' if self._picker.is_free else 'by lines and words'}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._keep_cells is not None if action == "keep_cells" else super().check_action(action, parameters)

    def scene(self) -> Scene:
        return page_scene(self.desk, self._picker.box)

    def action_next_block(self) -> None:
        self._picker.step(1)
        self._show(self._picker.box)

    def action_previous_block(self) -> None:
        self._picker.step(-1)
        self._show(self._picker.box)

    def action_add_block(self) -> None:
        self._picker.add_block()
        self._move(BOTTOM, 0)

    def action_bottom_down(self) -> None:
        self._move(BOTTOM, 1)

    def action_bottom_up(self) -> None:
        self._move(BOTTOM, -1)

    def action_top_down(self) -> None:
        self._move(TOP, 1)

    def action_top_up(self) -> None:
        self._move(TOP, -1)

    def action_right_out(self) -> None:
        self._move(RIGHT, 1)

    def action_right_in(self) -> None:
        self._move(RIGHT, -1)

    def action_left_in(self) -> None:
        self._move(LEFT, 1)

    def action_left_out(self) -> None:
        self._move(LEFT, -1)

    def _move(self, edge: int, direction: int) -> None:
        if direction:
            self._picker.move(edge, direction)
        x0, y0, x1, y1 = self._picker.box
        x, y = (x0, y0) if edge in (LEFT, TOP) else (x1 if edge == RIGHT else x0, y1)
        self._show(Box(x, y, x, y))

    def _show(self, moved: Box | None) -> None:
        self.view.map.marked = self._picker.box
        self.view.redraw()
        self._preview.redraw()
        self.show_in_browser()
        if moved:
            self.view.map.bring_into_view(moved)

    def _preview_lines(self, width: int) -> list[Text]:
        sheet, box = self.desk.need_sheet(), self._picker.box
        title, lines = self._heading, [line(("No text is in the region.", QUIET))]
        if self._is_table and (table := read_table(sheet, box, 0)):
            grid = GridText(table, width)
            title += f": {len(table.rows)} rows × {len(table.rows[0])} columns"
            lines = [fitted(grid.row(index), width) for index in range(len(table.rows))]
        elif not self._is_table and (caption := read_caption(sheet, box)):
            lines = wrapped(" ".join(caption.sentences), width, f"{caption.label or 'no label'}: ")
        if len(lines) > _PREVIEW_LINES:
            lines = [*lines[:2], line(("⋮", QUIET)), *lines[-2:]]
        return [heading(title, width), *lines]
