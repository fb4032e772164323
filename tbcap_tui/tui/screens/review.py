"""The review screen: it answers "is this page right?", and one key moves on."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tbcap_tui.curation import decisions
from tbcap_tui.curation.status import audit_summary
from tbcap_tui.docbank.names import short_name
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.layout.reading import Reading
from tbcap_tui.tui import keys
from tbcap_tui.tui.ink import heading, numbered
from tbcap_tui.tui.screens.dialogs import Choice, Option
from tbcap_tui.tui.screens.review_edits import EditActions
from tbcap_tui.tui.screens.review_moves import MoveActions
from tbcap_tui.tui.screens.review_project import ProjectActions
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
_CLICK_REACH = 15
_POLL_SECONDS = 2.0
_RECOUNT_AFTER_SECONDS = 0.15

_NEED_PAGE = {"accept", "reject", "skip", "edit_menu", "edit_body", "overrule", "flag", "reset", "history", "copy_link"}
_NEED_SOURCE = {"map", "add_table", "columns", "caption_region", "resize_table", "merge_tables", "drop_table"}
_NEED_TABLE = {"link", "edit_grid", "edit_caption", "drop_caption", "leave_out", "continues", "next_table"} | (
    _NEED_SOURCE - {"map", "add_table", "columns"}
)


class ReviewScreen(EditActions, MoveActions, ProjectActions):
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

    def compose(self) -> ComposeResult:
        self._arrange()
        yield self._top
        with Horizontal():
            yield self._queue
            yield self._page
            with Vertical():
                yield from (self._summary, self._table, self._body)
        yield self._result
        yield from self.bottom_lines()

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, partial(self._recount, polling=True))
        self._recount_soon = self.set_timer(_RECOUNT_AFTER_SECONDS, self._recount)
        self._page.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self._arrange()

    def redraw(self) -> None:
        desk = self.desk
        shown = (desk.page and desk.page.id, desk.table_id)
        for pane in (self._summary, self._table, self._body) if shown != self._shown else ():
            pane.scroll_to(0, 0, animate=False)
        self._shown = shown
        for part in (self._queue, self._page, self._summary, self._table, self._body):
            part.redraw()
        self.show_background_work(finished=False)
        super().redraw()
        # Counting grows with the queue, so it waits for a pause between keys.
        self._recount_soon.stop()
        self._recount_soon = self.set_timer(_RECOUNT_AFTER_SECONDS, self._recount)

    def show_background_work(self, *, finished: bool) -> None:
        self._top.refresh()
        self._result.display = self.tbcap.generation.latest is not None
        self._result.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page = self.desk.page
        if action == "versions":
            return bool(page and page.rivals)
        if action == "reopen":
            return bool(page and page.status in ("accepted", "rejected"))
        if action in _NEED_SOURCE and not (page and page.has_source):
            return False
        return self.desk.table is not None if action in _NEED_TABLE else page is not None or action not in _NEED_PAGE

    def is_worth_showing(self, action: str) -> bool:
        desk = self.desk
        if desk.page is None:
            return action in ("import", "view", "quit", "help")
        if desk.page.rivals:
            return action in ("versions", "skip", "undo", "view", "quit", "help")
        if action in ("accept", "reject", "skip", "link") and not desk.counts.pending:
            return desk.page.status == "pending" or desk.view.selection.show != "all"
        return action != "import"

    def action_accept(self) -> None:
        desk, page = self.desk, self.desk.need_page()
        if page.rivals:
            self.action_versions()
            return
        self.apply_quietly(lambda page: decisions.accept(page.state, desk.project.curator))
        desk.last_accepted = (page.id, desk.table_id)
        failed = [name.replace("_", " ") for name, passed in page.state.verdicts().items() if passed is False]
        self.move_on(
            f"Accepted {short_name(page.name)}" + (f", though it fails: {', '.join(failed)}." if failed else ".")
        )

    def action_reject(self) -> None:
        options = [
            Option("r", "no reason", partial(self._reject, "")),
            *(Option(str(n), reason, partial(self._reject, reason)) for n, reason in enumerate(decisions.REASONS, 1)),
            Option("o", "another reason…", self._ask_reason),
        ]
        self.app.push_screen(Choice(f"Reject {short_name(self.desk.need_page().name)}", options))

    def action_reopen(self) -> None:
        self.apply(lambda page: decisions.reopen(page.state))

    def action_versions(self) -> None:
        from tbcap_tui.tui.screens.versions import VersionsScreen

        self.app.push_screen(VersionsScreen(self.move_on))

    def action_quit(self) -> None:
        self.app.exit()

    def on_map_pane_pointed(self, message: MapPane.Pointed) -> None:
        x, y = message.box[:2]
        near = (x - _CLICK_REACH, y - _CLICK_REACH, x + _CLICK_REACH, y + _CLICK_REACH)
        reading = self.desk.page.state.reading if self.desk.page else Reading()
        for table in reading.tables:
            caption = reading.caption_of(table)
            if overlap(near, table.box) or (caption and overlap(near, caption.box)):
                self.action_select(table.id)
                return

    def move_on(self, message: str) -> None:
        desk, key = self.desk, self.tbcap.key_for
        if not desk.move_on():
            desk.recount()
            if desk.view.selection.show == "audit":
                message += f" Audit: {audit_summary(desk.project)}"
            else:
                message += f" That was the last in this view: {key('export')} exports, {key('view')} changes the view."
        self.tbcap.say(message)
        self.tbcap.redraw()

    def _ask_reason(self) -> None:
        from tbcap_tui.tui.screens.forms import prompt

        self.app.push_screen(prompt("Why is this page rejected?", self._reject))

    def _reject(self, reason: str) -> None:
        name = short_name(self.desk.need_page().name)
        self.apply_quietly(lambda page: decisions.reject(page.state, self.desk.project.curator, reason.strip()))
        self.move_on(f"Rejected {name}.")

    def _arrange(self) -> None:
        width, height = self.app.size
        self._queue.display = width >= _QUEUE_FROM_WIDTH
        self._body.display = height >= _BODY_FROM_HEIGHT
        self._page.styles.width = min(int(width * (_WIDE_MAP_SHARE if self._queue.display else _MAP_SHARE)), height * 2)

    def _body_lines(self, width: int) -> list[Text]:
        page = self.desk.page
        return [heading("Body text", width), *numbered(page.state.reading.sentences, width)] if page else []

    def _recount(self, *, polling: bool = False) -> None:
        with self.tbcap.explaining():
            before = (self.desk.counts, self.desk.pace)
            self.desk.remember_place()
            if self.desk.recount():
                self.redraw()
            elif before != (self.desk.counts, self.desk.pace):
                self._top.refresh()
                super().redraw()
                if polling:  # the change is another process's
                    self._queue.redraw()
