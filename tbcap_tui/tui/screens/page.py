"""The page, as large as the screen allows, and larger."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from tbcap_tui.layout.geometry import union
from tbcap_tui.paper.reading import Box
from tbcap_tui.tui import keys
from tbcap_tui.tui.drawing.page_map import marks_of
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.widgets.map_pane import DETAIL, WHOLE_PAGE, WORDS
from tbcap_tui.tui.widgets.page_view import PageView


class ZoomingScreen(DeskScreen):
    def __init__(self) -> None:
        super().__init__()
        self.view = PageView(WORDS)

    @property
    def subject(self) -> Box | None:
        """What a zoom keeps in view."""
        marks = marks_of(self.desk.need_page().state.reading, self.desk.table_id)
        boxes = [mark.box for mark in marks if mark.selected]
        return union(boxes) if boxes else None

    def on_mount(self) -> None:
        self.call_after_refresh(self._zoom, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "picture" or self.session.shows_pictures

    def action_zoom_in(self) -> None:
        self._zoom(1)

    def action_zoom_out(self) -> None:
        self._zoom(-1)

    def action_picture(self) -> None:
        if picture := self.view.picture:
            picture.wanted = not picture.wanted
            self.view.redraw()

    def _zoom(self, steps: int) -> None:
        pane, picture = self.view.map, self.view.picture
        pane.zoom = min(max(pane.zoom + steps, WHOLE_PAGE), DETAIL if picture and picture.display else WORDS)
        self.view.redraw()
        if subject := self.subject:
            self.call_after_refresh(pane.bring_into_view, subject, centre=True)


class PageScreen(ZoomingScreen):
    KEYS = "map"
    HELP = "Zoom in until the words can be read. The arrow keys and the mouse wheel scroll."
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREENS[KEYS]]

    def compose(self) -> ComposeResult:
        yield self.view
        yield from self.bottom_lines()
