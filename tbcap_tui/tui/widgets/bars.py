"""The lines at the top and the bottom of a screen."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from tbcap_tui.plain import counted, duration
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import BOLD, QUIET, fitted, ink_of, line
from tbcap_tui.tui.session import Watcher


class TopBar(Watcher):
    """The project's progress, and any work in the background."""

    watches = Topic.PAGE | Topic.COUNTS | Topic.WORK

    def render(self) -> Text:
        desk, generation, ink = self.desk, self.session.generation, ink_of(self.app)
        counts = desk.counts
        figures = [
            f"{counts.accepted + counts.rejected:,} done",
            f"{counts.pending:,} to go",
            counted(counts.tables, "table"),
        ]
        if counts.conflicts:
            figures.append(f"{counts.conflicts:,} in conflict")
        if desk.pace and counts.pending:
            figures.append(f"{desk.pace:,.0f}/h, {duration(counts.pending / desk.pace * 3600)} left")
        work = [words] if (words := self.session.jobs.words) else []
        if generation.waiting:
            work.append(f"generating {generation.done + 1:,}/{generation.done + len(generation.waiting):,}")
        view = f"view: {desk.view}" if str(desk.view) else ""
        right = line((" · ".join(work) or view, ink.doubt))
        right.truncate(self.size.width * 2 // 3, overflow="ellipsis")
        name = line((desk.project.path.name, BOLD))
        name.truncate(20, overflow="ellipsis")
        return fitted(name + line("  ", " · ".join(figures)), self.size.width - right.cell_len - 1) + Text(" ") + right


class KeyBar(Watcher):
    """The keys that apply now, as many as fit. Textual's Footer remounts its keys at each change, which is slow."""

    watches = Topic.PAGE | Topic.COUNTS

    def __init__(self, keys: Callable[[], list[tuple[str, str, str]]]) -> None:
        """`keys` gives each one's key, word and action. The last is always shown."""
        super().__init__()
        self._keys = keys
        self._ends: list[tuple[int, str]] = []

    def render(self) -> Text:
        style = ink_of(self.app).caption + BOLD
        *items, last = [(line((key, style), (f" {word}  ", QUIET)), action) for key, word, action in self._keys()]
        text, self._ends = Text(no_wrap=True), []
        for item, action in (*items, last):
            if action == last[1] or text.cell_len + item.cell_len + last[0].cell_len - 2 <= self.size.width:
                text += item
                self._ends.append((text.cell_len, action))
        text.rstrip()
        return text

    async def on_click(self, event: events.Click) -> None:
        if action := next((action for end, action in self._ends if event.x < end), None):
            await self.run_action(f"screen.{action}")
