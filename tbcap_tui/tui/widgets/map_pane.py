"""The page's map."""

from collections.abc import Sequence
from itertools import pairwise

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message

from tbcap_tui.layout.geometry import padded, union
from tbcap_tui.layout.page import Turn
from tbcap_tui.paper.reading import Box, Cited
from tbcap_tui.tui.drawing import page_map
from tbcap_tui.tui.drawing.ink import BOLD, QUIET, line, wrapped
from tbcap_tui.tui.drawing.page_map import Scale
from tbcap_tui.tui.widgets.pane import Pane

WHOLE_PAGE, PAGE_WIDTH, WORDS, DETAIL = range(4)
_CONSOLE = Console()
_COLUMNS_PER_ROW = 1.5  # a page's shape, in cells that are twice as tall as wide


class MapPane(Pane):
    HELP = (
        "The page, drawn from its tokens. A table is marked with its number and the letter of its caption, as in 1←A, "
        "and a caption with its letter. A click selects a table. Markup has no page: it shows the section and the "
        "paragraphs that cite the table, with the citing sentences in bold."
    )
    FITS_HEIGHT = True

    class Pointed(Message):
        """A click, as a box of no size, or a drag so far."""

        def __init__(self, box: Box) -> None:
            super().__init__()
            self.box = box

    def __init__(self, zoom: int = WHOLE_PAGE) -> None:
        super().__init__()
        self.zoom = zoom
        self.marked: Box | None = None
        self.turn: Turn | None = None  # that sets its close-up upright
        self._scale = Scale(1, 1)
        self._drag_start: tuple[int, int] | None = None

    def build(self, width: int, height: int) -> list[Text]:
        desk = self.desk
        if desk.page and (cited := desk.page.state.reading.cited):
            return _citing_text(desk.page.state.reading.sentences, cited, width)
        if desk.page is None or desk.sheet is None:
            return wrapped("Imported records have no page to draw." if desk.page else "", width, style=QUIET)
        window = page_map.printed_area(desk.sheet.tokens)
        if self.zoom >= WORDS:
            self._scale = page_map.readable_scale(desk.sheet.tokens, window)
        else:
            columns = max(width if self.zoom == PAGE_WIDTH else min(width, round(height * _COLUMNS_PER_ROW)), 1)
            rows = round(columns / _COLUMNS_PER_ROW)
            self._scale = Scale(columns, max(rows if self.zoom == PAGE_WIDTH else min(height, columns), 1), window)
        marks = page_map.marks_of(desk.page.state.reading, desk.table_id)
        return page_map.draw(
            desk.sheet.tokens, marks, self._scale, self.ink, words=self.zoom >= WORDS, region=self.marked
        )

    def close_up(self) -> Box | None:
        """What a picture in its place shows. None for the whole page."""
        marks = page_map.marks_of(self.desk.page.state.reading, self.desk.table_id) if self.desk.page else []
        boxes = [self.marked] if self.marked else [mark.box for mark in marks if mark.selected]
        if self.zoom == WHOLE_PAGE:
            return None
        x0, y0, x1, y1 = subject = union(boxes) if boxes else Box(150, 100, 850, 500)
        if self.zoom == DETAIL:
            return Box(x0 - 10, y0 - 10, (x0 + x1) // 2 + 10, (y0 + y1) // 2 + 10)
        return padded(subject, *[120 if self.zoom == PAGE_WIDTH else 20] * 2)

    def bring_into_view(self, box: Box, *, centre: bool = False) -> None:
        columns, rows = self._scale.cells(box)
        if centre:
            y = rows.start - max((self.size.height - len(rows)) // 2, 2)
            self.scroll_to(columns.start - max((self.size.width - len(columns)) // 2, 8), y, animate=False)
        else:
            region = Region(columns.start, rows.start - 1, len(columns), len(rows) + 2)
            self.scroll_to_region(region, animate=False, immediate=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._drag_start = self._point(event)
        self.post_message(self.Pointed(Box(*self._drag_start * 2)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drag_start and event.button:
            (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(self._drag_start, self._point(event), strict=True))
            self.post_message(self.Pointed(Box(x0, y0, x1, y1)))

    def on_mouse_up(self) -> None:
        self._drag_start = None

    def _point(self, event: events.MouseEvent) -> tuple[int, int]:
        at = event.get_content_offset_capture(self) + self.scroll_offset
        return self._scale.point(at.x + 0.5, at.y + 0.5)


def _citing_text(sentences: Sequence[str], cited: Cited, width: int) -> list[Text]:
    lines = wrapped(f"§ {cited.section}" if cited.section else "No section", width - 1, style=QUIET)
    for start, stop in pairwise([*(cited.paragraphs or [0]), len(sentences)]):
        parts = [(f"{each} ", BOLD if each in cited.mentions else Style.null()) for each in sentences[start:stop]]
        lines += [Text(), *line(*parts).wrap(_CONSOLE, max(width - 1, 1))]
    return lines if sentences else wrapped("No paragraph cites this table.", width - 1, style=QUIET)
