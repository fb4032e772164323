"""The table's own region of the page, as its words stand there, with the cursor's cell marked."""

from rich.text import Text

from tbcap_tui.layout.geometry import RULE, Token, padded
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.reading import Box, Span
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing import page_map
from tbcap_tui.tui.drawing.page_map import Scale
from tbcap_tui.tui.widgets.map_pane import DETAIL, WORDS, MapPane

_CELLS_PER_EM = 2.4


class SourcePane(MapPane):
    FITS_HEIGHT = False
    can_focus = False
    watches = Topic(0)  # the screen says when, as it knows the cursor

    def __init__(self) -> None:
        super().__init__(WORDS)
        self._places: Places | None = None
        self._cell = Box(0, 0, 0, 0)

    def point_at(self, places: Places, cells: Span) -> None:
        self._places, self._cell = places, places.box_of(cells)
        self.marked, self.turn = places.part.on_sheet(self._cell), places.part.turn
        self.call_after_refresh(self.bring_into_view, self._cell)

    def close_up(self) -> Box | None:
        if self.zoom == DETAIL and self.marked:
            return padded(self.marked, 90, 35)
        return padded(self._places.part.on_sheet(self._places.box), 12, 12) if self._places else None

    def build(self, width: int, height: int) -> list[Text]:
        if (places := self._places) is None:
            return []
        (em, tall), box = places.size, places.box
        wanted = round((box.x1 - box.x0) / em * _CELLS_PER_EM) + 1
        self._scale = Scale(min(wanted, 600), min(round((box.y1 - box.y0) / tall) + 1, 600), box)
        words = [Token(w.text, w.x0, w.y1 - round(tall), w.x1, w.y1, "", "") for w in places.words]
        rules = [
            Token(RULE, start, at, end, at, "", "")
            for at, start, end in places.page.horizontals_between(box.y0, box.y1)
        ]
        return page_map.draw([*words, *rules], [], self._scale, self.ink, words=True, region=padded(self._cell, -2, 0))
