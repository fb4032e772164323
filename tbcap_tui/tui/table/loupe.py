"""The print around the cursor's cell, in characters, for terminals that draw no pictures."""

import math
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.message import Message
from textual.worker import get_current_worker

from tbcap_tui.curation.close_ups import CloseUp, on_page
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.pictures import NO_PICTURE
from tbcap_tui.layout.geometry import box_of, holds, padded
from tbcap_tui.layout.page import PAGE_SIDE, UPRIGHT_PAGE
from tbcap_tui.layout.places import Places
from tbcap_tui.layout.text.lines import lines_of
from tbcap_tui.paper.reading import UNKNOWN, Box, Span
from tbcap_tui.tui.changes import Topic, failure_words
from tbcap_tui.tui.drawing.dots import ACROSS, DOWN, in_dots
from tbcap_tui.tui.widgets.pane import Pane

# Dots to the em. At the least, a minus is three dots longer than a dash.
_LEAST_DOTS, _MOST_DOTS = 24, 40
_ZOOM = 1.6
_PIXELS_PER_DOT = 3
_SCRIPTS = 0.2  # ems, by which they stand out of their line
_SHARED = 0.15  # of two parts of a long cell


class _Look(NamedTuple):
    page: int
    close_up: CloseUp
    cell: Box
    text: Box
    columns: int
    rows: int
    pixels: int  # across the whole page


class Loupe(Pane, can_focus=False):
    """Keeps its last lines until the next have been drawn, so that it does not flicker."""

    FITS_HEIGHT = True
    watches = Topic(0)  # the screen says when, as it knows the cursor

    class Drawn(Message):
        def __init__(self, look: _Look, lines: list[Text], failure: str = "") -> None:
            super().__init__()
            self.look, self.lines, self.failure = look, lines, failure

    def __init__(self) -> None:
        super().__init__()
        self.display = self.is_zoomed = False
        self._places: Places | None = None
        self._cells, self._steps = Span(0, 0), 0
        self.part = 1, 1  # of a cell that does not fit: which is shown, and of how many
        self._look: _Look | None = None
        self._drawn = list[Text]()

    def point_at(self, places: Places, cells: Span) -> None:
        self._places, self._cells, self._steps = places, cells, self._steps * (cells == self._cells)
        self.redraw()

    def move_on(self) -> None:
        self._steps += 1
        self.redraw()

    def build(self, width: int, height: int) -> list[Text]:
        if self._places and self.desk.page and width > 0 < height:
            look = self._look_of(self.desk.page, self._places, width, height)
            if look != self._look:
                self._look = look
                self.run_worker(partial(self._draw, self.desk.page, look), group="loupe", exclusive=True, thread=True)
        return self._drawn

    def take(self, message: Drawn) -> None:
        if message.look == self._look:
            self._drawn = message.lines
            self.redraw()

    def _look_of(self, page: Page, places: Places, columns: int, rows: int) -> _Look:
        (em, tall), cell, words = places.size, places.box_of(self._cells), places.words_of(self._cells)
        subject, room = padded(box_of(words), em / 4, 0) if words else cell, (columns * ACROSS, rows * DOWN)
        ems = max(subject.x1 - subject.x0, 1) / em, max(subject.y1 - subject.y0, 1) / tall
        dots = min(max(min(room[0] / ems[0], room[1] / ems[1] / 1.25), _LEAST_DOTS), _MOST_DOTS)
        dots *= _ZOOM if self.is_zoomed else 1
        wide, high = round(room[0] * em / dots), round(room[1] * tall / dots)
        lines = [padded(box_of(line.words), em / 4, 0) for line in lines_of(words, places.size)] if words else []
        reach = round(tall * _SCRIPTS * self.is_zoomed)
        parts = [
            Box(x, y, x + wide, y + high)
            for each in (lines if lines and subject.y1 - subject.y0 > high else [subject])
            for y in _starts(each.y0 - reach, each.y1 + reach, high)
            for x in _starts(each.x0, each.x1, wide)
        ]
        unsure = [word for word in words if word.traits.rival or word.traits.guessed or UNKNOWN in word.text]
        first = next((at for word in unsure for at, part in enumerate(parts) if holds(part, word)), 0)
        self.part = (first + self._steps) % len(parts) + 1, len(parts)
        part, turn = parts[self.part[0] - 1], places.part.turn
        close_up = CloseUp(on_page(_moved_onto_page(places.part.on_sheet(part))), turn)
        pixels = round(_PIXELS_PER_DOT * dots * PAGE_SIDE / (tall / UPRIGHT_PAGE if turn else em))
        return _Look(
            page.id, close_up, places.part.on_sheet(cell), places.part.on_sheet(subject), columns, rows, pixels
        )

    def _draw(self, page: Page, look: _Look) -> None:
        try:
            if not get_current_worker().is_cancelled:
                picture = self.session.pictures.close_up(page, look.close_up, look.pixels)
                cell, text = map(look.close_up.shares, (look.cell, look.text))
                lines = in_dots(picture, look.columns, look.rows, cell, text) if picture else []
                self.post_message(self.Drawn(look, lines, "" if picture else NO_PICTURE))
        except Exception as error:
            self.post_message(self.Drawn(look, [], failure_words(error)))


def _starts(low: int, high: int, size: int) -> list[int]:
    """Of the fewest windows that cover a stretch."""
    over = high - low - size
    if over <= 0:
        return [low + over // 2]
    steps = math.ceil(over / (max(size, 1) * (1 - _SHARED)))
    return [low + over * step // steps for step in range(steps + 1)]


def _moved_onto_page(box: Box) -> Box:
    across, down = (max(-low, 0) - max(high - PAGE_SIDE, 0) for low, high in (box[::2], box[1::2]))
    return Box(box.x0 + across, box.y0 + down, box.x1 + across, box.y1 + down)
