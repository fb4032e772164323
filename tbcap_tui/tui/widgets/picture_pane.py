"""The page's real picture, with the map's marks on it."""

from collections.abc import Callable, Sequence
from functools import partial

from PIL import ImageDraw, ImageFont
from PIL.Image import Image as Picture
from textual.app import ComposeResult
from textual.containers import Container
from textual_image.widget import Image

from tbcap_tui.layout.geometry import union
from tbcap_tui.layout.reading import Box
from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.page_map import PAGE, Mark, marks_of
from tbcap_tui.tui.picture_loader import PictureLoader

_TABLE, _CAPTION, _REGION = "#0057b8", "#b34700", "#7a00b8"
_CLOSE_UP_MARGIN = 90


class PicturePane(Container):
    """Takes the map's place once its page's picture has loaded, and leaves the map where there is none."""

    def __init__(self, desk: Desk, loader: PictureLoader, on_shown: Callable[[bool], None]) -> None:
        super().__init__()
        self.display = False
        self.wanted = loader.sharp
        self.close_up = False
        self.marked: Box | None = None
        self._desk, self._loader, self._on_shown = desk, loader, on_shown
        self._image = Image()
        self._page: str | None = None
        self._picture: Picture | None = None
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._image

    def redraw(self) -> None:
        page = self._desk.page
        if self.wanted and page and page.name != self._page:
            self._page, self._picture = page.name, None
            self._loader.load(page.name, partial(self._loaded, page.name))
        self.display = bool(self.wanted and page and self._picture)
        self._on_shown(self.display)
        if self.display and page and self._picture:
            marks = marks_of(page.state.reading, self._desk.table_id)
            drawn = (page.name, marks, self.marked, self.close_up)
            if drawn != self._drawn:
                self._drawn = drawn
                self._image.image = marked_picture(self._picture, marks, self.marked, close_up=self.close_up)

    def _loaded(self, page: str, picture: Picture | None) -> None:
        if page == self._page and self.is_attached:
            self._picture = picture
            self.redraw()


def marked_picture(picture: Picture, marks: Sequence[Mark], region: Box | None, *, close_up: bool) -> Picture:
    def pixels(box: Box, margin: int) -> tuple[int, int, int, int]:
        x0, x1 = (min(max(x, 0), PAGE) * picture.width // PAGE for x in sorted((box[0] - margin, box[2] + margin)))
        y0, y1 = (min(max(y, 0), PAGE) * picture.height // PAGE for y in sorted((box[1] - margin, box[3] + margin)))
        return x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)

    marked, stroke = picture.copy(), max(picture.width // 400, 1)
    pen, font = ImageDraw.Draw(marked), ImageFont.load_default(max(picture.width // 32, 8))
    for mark in marks:
        colour, box = _TABLE if mark.is_table else _CAPTION, pixels(mark.box, 3)
        pen.rectangle(box, outline=colour, width=stroke * (2 if mark.selected else 1))
        label = f" {mark.label.replace('←', '<-')} "  # Pillow's own font has no arrow
        corner = (max(box[0] - pen.textlength(label, font), 0), box[1])
        pen.rectangle(pen.textbbox(corner, label, font), fill=colour)
        pen.text(corner, label, "white", font)
    if region:
        pen.rectangle(pixels(region, 3), outline=_REGION, width=stroke * 3)
    focus = [region] if region else [mark.box for mark in marks if mark.selected]
    return marked.crop(pixels(union(focus), _CLOSE_UP_MARGIN)) if close_up and focus else marked
