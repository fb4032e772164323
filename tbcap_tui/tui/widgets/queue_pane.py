"""The part of the queue around the page in hand."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from tbcap_tui.curation import views
from tbcap_tui.paper.names import short_name
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import CHOSEN, STATUS_MARKS, fitted, heading, line
from tbcap_tui.tui.widgets.pane import Pane


class QueuePane(Pane):
    HELP = (
        "The queue, in the present view. Marks: ? doubtful, · pending, + pending and confirmed by a witness, "
        "✓ accepted, ✗ rejected, ≠ in conflict, ! flagged. "
        "Up, Down, Page Up, Page Down, Home and End move through it, and a click opens a page."
    )
    FITS_HEIGHT = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"screen.move({steps})", show=False)
        for key, steps in {"up": -1, "down": 1, "pageup": -20, "pagedown": 20, "home": -(10**9), "end": 10**9}.items()
    ]
    watches = Topic.PAGE | Topic.QUEUE
    _first = 0

    def build(self, width: int, height: int) -> list[Text]:
        desk, ink, room = self.desk, self.ink, max(height - 1, 1)
        if not self._first < desk.position < self._first + room - 2:
            self._first = max(min(desk.position - 2, len(desk.ids) - room), 0)  # by pages: fewer lines cross the wire
        ids = desk.ids[self._first : self._first + room]
        entries = views.entries(desk.project, ids)
        lines = [heading("Queue", width)]
        for entry in (entries[page_id] for page_id in ids if page_id in entries):
            mark = STATUS_MARKS[entry.status], ink.of_status(entry.status)
            if entry.status == "pending" and (entry.verified or not entry.sure):
                mark = ("+", ink.good) if entry.sure else ("?", ink.doubt)
            chosen = desk.page is not None and entry.page_id == desk.page.id
            name = (short_name(entry.name), CHOSEN if chosen else Style.null())
            lines.append(fitted(line(mark, ("!" if entry.flagged else " ", ink.doubt), name), width))
        return lines

    async def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y > 0 and self._first + at.y <= len(self.desk.ids):
            await self.run_action(f"screen.move({self._first + at.y - 1 - self.desk.position})")

    async def on_mouse_scroll_down(self) -> None:
        await self.run_action("screen.move(1)")

    async def on_mouse_scroll_up(self) -> None:
        await self.run_action("screen.move(-1)")
