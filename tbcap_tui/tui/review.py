"""The review screen: it answers "is this page right?", and one key moves on."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tbcap_tui.layout.geometry import overlap
from tbcap_tui.paper.reading import Box, Reading
from tbcap_tui.tui import keys
from tbcap_tui.tui.actions.deciding import Deciding
from tbcap_tui.tui.actions.editing import Editing
from tbcap_tui.tui.actions.moving import Moving
from tbcap_tui.tui.actions.project import ProjectActions
from tbcap_tui.tui.drawing.grid_text import GridText
from tbcap_tui.tui.drawing.ink import heading, numbered
from tbcap_tui.tui.screens.actions import applies
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.widgets.bars import TopBar
from tbcap_tui.tui.widgets.map_pane import MapPane
from tbcap_tui.tui.widgets.page_view import PageView
from tbcap_tui.tui.widgets.pane import TextPane
from tbcap_tui.tui.widgets.queue_pane import QueuePane
from tbcap_tui.tui.widgets.result_pane import ResultPane
from tbcap_tui.tui.widgets.summary_pane import SummaryPane
from tbcap_tui.tui.widgets.table_pane import TablePane

_QUEUE_FROM_WIDTH = 120
_BODY_FROM_HEIGHT = 34
_MAP_SHARE, _WIDE_MAP_SHARE = 0.27, 0.32
_NARROWEST_MAP, _NARROWEST_TEXT = 10, 21
_CLICK_REACH = 15
_POLL_SECONDS = 2.0
_RECOUNT_AFTER_SECONDS = 0.15


class ReviewScreen(DeskScreen):
    KEYS = "review"
    AUTO_FOCUS = "SummaryPane"
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.SCREENS[KEYS],
        *(Binding(str(digit), f"select({digit})", show=False) for digit in range(1, 10)),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._top, self._queue, self._page = TopBar(), QueuePane(), PageView()
        self._summary, self._table, self._result = SummaryPane(), TablePane(), ResultPane()
        self._body = TextPane(self._body_lines, "The page's body text, a sentence to a number.", "body")
        self._result.display = False
        self._shown: object = None
        for group in (Deciding, Editing, Moving, ProjectActions):
            vars(self).update(group(self).by_name())

    def compose(self) -> ComposeResult:
        self._fit_panes()
        yield self._top
        with Horizontal():
            yield self._queue
            yield self._page
            with Vertical():
                yield from (self._summary, self._table, self._body)
        yield self._result
        yield from self.bottom_lines()

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, partial(self._recount, by_others=True))
        self._recount_soon = self.set_timer(_RECOUNT_AFTER_SECONDS, self._recount)

    def on_resize(self, event: events.Resize) -> None:
        self._fit_panes()

    def redraw(self) -> None:
        desk = self.desk
        shown = (desk.page and desk.page.id, desk.table_id)
        for pane in (self._summary, self._table, self._body) if shown != self._shown else ():
            pane.scroll_to(0, 0, animate=False)
        self._shown = shown
        self._fit_panes()
        # Counting grows with the queue, so it waits for a pause between keys.
        self._recount_soon.stop()
        self._recount_soon = self.set_timer(_RECOUNT_AFTER_SECONDS, self._recount)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return applies(getattr(self, f"action_{action}", None), self.desk)

    def is_worth_showing(self, action: str) -> bool:
        desk = self.desk
        if desk.page is None:
            return action in ("import", "view", "quit", "help")
        if desk.page.rivals:
            return action in ("versions", "skip", "undo", "view", "quit", "help")
        if action in ("accept", "reject", "skip", "link") and not desk.counts.pending:
            return desk.page.status == "pending" or desk.view.selection.show != "all"
        return action != "import"

    def action_quit(self) -> None:
        self.app.exit()

    def on_map_pane_pointed(self, message: MapPane.Pointed) -> None:
        x, y = message.box[:2]
        near = Box(x - _CLICK_REACH, y - _CLICK_REACH, x + _CLICK_REACH, y + _CLICK_REACH)
        reading = self.desk.page.state.reading if self.desk.page else Reading()
        for table in reading.tables:
            caption = reading.caption_of(table)
            if overlap(near, table.box) or (caption and overlap(near, caption.box)):
                self.desk.select(table.id)
                return

    def _fit_panes(self) -> None:
        width, height = self.app.size
        self._queue.display = width >= _QUEUE_FROM_WIDTH
        self._body.display = height >= _BODY_FROM_HEIGHT
        share = min(int(width * (_WIDE_MAP_SHARE if self._queue.display else _MAP_SHARE)), height * 2)
        if not self._queue.display and (table := self.desk.table):  # the cells come first
            least = _NARROWEST_TEXT if self.desk.need_page().state.reading.cited else _NARROWEST_MAP
            share = min(share, max(width - GridText(table).tight_width - 1, least))
        self._page.styles.width = share

    def _body_lines(self, width: int) -> list[Text]:
        page = self.desk.page
        return [heading("Body text", width), *numbered(page.state.reading.sentences, width)] if page else []

    def _recount(self, *, by_others: bool = False) -> None:
        with self.session.explaining():
            self.desk.remember_place()
            self.desk.recount(by_others=by_others)
