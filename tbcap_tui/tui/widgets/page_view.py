"""The map, or the picture in its place."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container

from tbcap_tui.tui.widgets.map_pane import WHOLE_PAGE, MapPane

if TYPE_CHECKING:
    from tbcap_tui.tui.widgets.picture_pane import PicturePane


class PageView(Container):
    def __init__(self, zoom: int = WHOLE_PAGE, pane: MapPane | None = None) -> None:
        super().__init__()
        self.map = pane or MapPane(zoom)
        self.picture: PicturePane | None = None

    def compose(self) -> ComposeResult:
        yield self.map
        if self.map.session.shows_pictures:
            from tbcap_tui.tui.widgets.picture_pane import PicturePane  # Pillow is not needed without pictures

            self.picture = PicturePane(self.map)
            yield self.picture

    def on_resize(self) -> None:
        if self.picture:
            self.picture.room = self.size.width
            self.picture.redraw()

    def redraw(self) -> None:
        if self.picture:
            self.picture.redraw()
        self.map.redraw()
