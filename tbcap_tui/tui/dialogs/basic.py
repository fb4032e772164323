"""Small dialogs: a choice by one key, a notice, and a wait."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widgets import Static

from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import BOLD, CHOSEN, fitted, ink_of, line, wrapped
from tbcap_tui.tui.key_gate import HOLDS_KEYS
from tbcap_tui.tui.session import Watcher
from tbcap_tui.tui.widgets.pane import TextPane

_LINES_PER_OPTION = 2


class Dialog(Watcher, ModalScreen[None]):
    watches = Topic(0)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", priority=True),
        Binding("ctrl+c", "close"),
    ]
    HINT = "esc close"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(line(self._heading), classes="title")
            yield from self.compose_body()
            yield Static(line(self.HINT), classes="hint")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def finish(self, then: Callable[[], object]) -> None:
        if self.is_active:  # a double click must not answer twice
            self.dismiss()
            with self.session.explaining():
                then()

    def action_close(self) -> None:
        self.finish(lambda: None)


class Option(NamedTuple):
    key: str  # the character that picks it, or none
    text: str
    then: Callable[[], object]


class Choice(Dialog):
    HINT = "a key picks at once · ↑↓ enter · esc cancel"
    AUTO_FOCUS = ""

    def __init__(self, title: str, options: Sequence[Option], intro: str = "") -> None:
        super().__init__(title)
        self._options, self._intro = options, intro
        self._chosen = 0
        self._option_at: list[int | None] = []
        self._pane = TextPane(self._lines)
        self._pane.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._pane

    def on_key(self, event: events.Key) -> None:
        by_key = {option.key: option for option in self._options if option.key}
        pressed = event.character or event.key
        if option := by_key.get(pressed) or by_key.get(pressed.upper()):
            self.finish(option.then)
        elif event.key == "enter":
            self.finish(self._options[self._chosen].then)
        elif event.key in ("up", "down"):
            self._chosen = (self._chosen + (1 if event.key == "down" else -1)) % len(self._options)
            self._pane.redraw()
            if self._chosen in self._option_at:
                self._pane.scroll_to_region(Region(0, self._option_at.index(self._chosen), 1, 1), animate=False)
        else:
            return
        event.stop()

    def on_click(self, event: events.Click) -> None:
        if self._pane.region.contains_point(event.screen_offset):
            y = event.screen_y - self._pane.content_region.y + self._pane.scroll_offset.y
            if y < len(self._option_at) and (index := self._option_at[y]) is not None:
                self.finish(self._options[index].then)

    def _lines(self, width: int) -> list[Text]:
        lines = [*wrapped(self._intro, width), Text()] if self._intro else []
        self._option_at = [None] * len(lines)
        key_style = ink_of(self.app).caption + BOLD
        for index, option in enumerate(self._options):
            key = line((f"{option.key:1}", key_style), " ")
            rows = wrapped(option.text, width - key.cell_len, style=CHOSEN if index == self._chosen else None)
            for number, row in enumerate(rows[:_LINES_PER_OPTION]):
                lines.append(fitted((line(" " * key.cell_len) if number else key) + row, width))
                self._option_at.append(index)
        return lines


def confirmation(title: str, intro: str, yes: str, then: Callable[[], object]) -> Choice:
    """A stray Enter says no."""
    return Choice(title, [Option("n", "No", lambda: None), Option("y", yes, then)], intro)


class Notice(Dialog):
    HINT = "↑↓ scroll · esc close"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,enter,question_mark", "close")]

    def __init__(self, title: str, lines: Callable[[int], list[Text]]) -> None:
        super().__init__(title)
        self._lines = lines

    def compose_body(self) -> ComposeResult:
        yield TextPane(self._lines)


def notice_of(title: str, texts: Sequence[str]) -> Notice:
    """Keeps each text's own indent."""

    def lines(width: int) -> list[Text]:
        return [row for text in texts for row in ([line(text)] if len(text) <= width else wrapped(text, width))]

    return Notice(title, lines)


class Waiting(Dialog):
    """Stands while the job runs."""

    HINT = "esc stop"
    DEFAULT_CLASSES = HOLDS_KEYS
    watches = Topic.WORK

    def compose_body(self) -> ComposeResult:
        yield TextPane(lambda width: wrapped(self.session.jobs.words, width), watches=Topic.WORK)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.session.jobs.words:
            self.finish(lambda: None)

    def action_close(self) -> None:
        self.session.jobs.cancel()
