"""The page's real picture, with the map's marks on it."""

from collections.abc import Sequence
from functools import partial

from PIL import ImageDraw, ImageFont
from PIL.Image import Image as Picture
from textual.app import ComposeResult
from textual.message import Message
from textual.worker import get_current_worker
from textual_image import renderable
from textual_image._terminal import get_cell_size
from textual_image.widget import Image

from tbcap_tui.curation.close_ups import CloseUp
from tbcap_tui.curation.pages import Page
from tbcap_tui.layout.geometry import padded
from tbcap_tui.layout.page import PAGE_SIDE
from tbcap_tui.paper.reading import Box
from tbcap_tui.tui.changes import failure_words
from tbcap_tui.tui.drawing.page_map import Mark, marks_of
from tbcap_tui.tui.session import Watcher
from tbcap_tui.tui.widgets.map_pane import MapPane

_TABLE, _CAPTION, _REGION = "#0057b8", "#b34700", "#7a00b8"


class PicturePane(Watcher):
    """Takes the map's place once its page's picture has loaded, and leaves the map where there is none."""

    class Loaded(Message):
        def __init__(self, page: tuple[int, int], picture: Picture | None, failure: str = "") -> None:
            super().__init__()
            self.page, self.picture, self.failure = page, picture, failure

    def __init__(self, map_pane: MapPane) -> None:
        super().__init__()
        self.display = False
        # Not where the terminal draws only coloured half cells.
        self.wanted = not self.app.no_color and renderable.Image in (renderable.SixelImage, renderable.TGPImage)
        self.room = 0  # in cells across
        self._map, self._image = map_pane, Image()
        self._page = (0, 0)  # its id, and its width in pixels
        self._picture: Picture | None = None
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._image

    def redraw(self) -> None:
        page, marked, close_up = self.desk.page, self._map.marked, self._map.close_up()
        marks = marks_of(page.state.reading, self.desk.table_id) if page else []
        # A close-up shows a part of the page, so the whole needs more pixels.
        x0, _, x1, _ = close_up or (0, 0, PAGE_SIDE, 0)
        pixels = self.room * get_cell_size().width * PAGE_SIDE // min(max(x1 - x0, 50), PAGE_SIDE)
        if self.wanted and page and pixels and (page.id != self._page[0] or pixels > self._page[1]):
            self._picture, self._page = self._picture if page.id == self._page[0] else None, (page.id, pixels)
            self.run_worker(partial(self._load, page, pixels), exclusive=True, thread=True)
        self.display = bool(self.wanted and page and self._picture)
        self._map.display = not self.display
        drawn = (marks, marked, close_up)
        if self.display and self._picture and drawn != self._drawn:
            self._drawn = drawn
            picture = marked_picture(self._picture, marks, marked, close_up=close_up)
            self._image.image = CloseUp(close_up, self._map.turn).upright(picture) if close_up else picture

    def on_picture_pane_loaded(self, message: Loaded) -> None:
        if message.failure:
            self.session.say(message.failure, failed=True)
        if message.page == self._page:
            self._picture, self._drawn = message.picture, None
            self.redraw()

    def _load(self, page: Page, pixels: int) -> None:
        try:
            if not get_current_worker().is_cancelled:
                self.post_message(self.Loaded((page.id, pixels), self.session.pictures.load(page, pixels)))
        except Exception as error:
            self.post_message(self.Loaded((page.id, pixels), None, failure_words(error)))


def marked_picture(picture: Picture, marks: Sequence[Mark], region: Box | None, *, close_up: Box | None) -> Picture:
    def pixels(box: Box, margin: int) -> tuple[int, int, int, int]:
        left, top, right, bottom = (min(max(at, 0), PAGE_SIDE) for at in padded(box, margin, margin))
        x0, x1 = sorted(x * picture.width // PAGE_SIDE for x in (left, right))
        y0, y1 = sorted(y * picture.height // PAGE_SIDE for y in (top, bottom))
        return x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)

    marked, stroke = picture.copy(), min(max(picture.width // 400, 1), 2)
    pen, font = ImageDraw.Draw(marked), ImageFont.load_default(max(min(picture.width // 32, 28), 8))
    for mark in marks:
        colour, box = _TABLE if mark.is_table else _CAPTION, pixels(mark.box, 3)
        pen.rectangle(box, outline=colour, width=stroke * (2 if mark.selected else 1))
        label = f" {mark.label.replace('←', '<-')} "  # Pillow's own font has no arrow
        corner = (max(box[0] - pen.textlength(label, font), 0), box[1])
        pen.rectangle(pen.textbbox(corner, label, font), fill=colour)
        pen.text(corner, label, "white", font)
    if region:
        pen.rectangle(pixels(region, 3), outline=_REGION, width=stroke * 3)
    return marked.crop(pixels(close_up, 0)) if close_up else marked
