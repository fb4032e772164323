"""What every full screen shares: the desk, messages, the key bar, help and undo."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from rich.text import Text
from textual.screen import Screen
from textual.widget import Widget

from tbcap_tui.curation import undo
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.saving import PageChanged
from tbcap_tui.curation.state import Change
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.tui import keys
from tbcap_tui.tui.config import config_path
from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.ink import BOLD, QUIET, fitted, heading, ink_of, line, wrapped
from tbcap_tui.tui.job import Job
from tbcap_tui.tui.screens.dialogs import Notice, Waiting
from tbcap_tui.tui.widgets.bars import KeyBar
from tbcap_tui.tui.widgets.pane import Pane, TextPane

if TYPE_CHECKING:
    from tbcap_tui.tui.app import TbcapApp

Result = TypeVar("Result")
_PAGES_WITHOUT_WAITING = 100


class DeskScreen(Screen[None]):
    KEYS: ClassVar[str]  # its name in keys.SCREENS
    HELP = ""

    def __init__(self) -> None:
        super().__init__()
        self._message, self._failed = "", False
        self._message_line = TextPane(self._message_lines, id="message")
        self._message_line.can_focus = False
        self._key_bar = KeyBar(self.footer_keys)

    @property
    def tbcap(self) -> "TbcapApp":
        return cast("TbcapApp", self.app)

    @property
    def desk(self) -> Desk:
        return self.tbcap.desk

    def bottom_lines(self) -> Iterator[Widget]:
        yield self._message_line
        yield self._key_bar

    def redraw(self) -> None:
        self._key_bar.refresh()

    def show_background_work(self, *, finished: bool) -> None:
        """Called as a job or a generation gets on."""

    def show_message(self, message: str, *, failed: bool) -> None:
        if (message, failed) != (self._message, self._failed):
            self._message, self._failed = message, failed
            self._message_line.redraw()

    def withdraw_message(self, opening: str) -> None:
        if self._message.startswith(opening):
            self.show_message("", failed=False)

    def apply(self, edit: Callable[[Page], Change], page: Page | None = None) -> None:
        """Commits an edit, and only then shows it."""
        change = self.apply_quietly(edit, page)
        self.tbcap.say(f"Saved: {change.summary}" if change else "Nothing changed.")
        self.tbcap.redraw()

    def apply_quietly(self, edit: Callable[[Page], Change], page: Page | None = None) -> Change | None:
        try:
            return self.desk.apply(edit, page)
        except PageChanged:
            self.tbcap.redraw()
            raise

    def run_waiting(
        self, title: str, pages: int, work: Callable[[Progress, IsCancelled], Result], then: Callable[[Result], None]
    ) -> None:
        """For work that changes the pages under review. Only a long wait gets a dialog."""
        if pages <= _PAGES_WITHOUT_WAITING:
            then(work(no_progress, never_cancelled))
            self.tbcap.redraw()
        else:
            self.app.push_screen(Waiting(Job(self.tbcap, title, work, then)))

    def action_undo(self, redo: bool = False) -> None:
        project = self.desk.project

        def work(progress: Progress, cancelled: IsCancelled) -> undo.Undone:
            return undo.undo(project, redo=redo, progress=progress, cancelled=cancelled)

        def show(undone: undo.Undone) -> None:
            self.desk.open(undone.page_id)
            self.tbcap.say(undone.message)

        self.run_waiting("Redo" if redo else "Undo", undo.step_size(project, redo=redo), work, show)

    def action_redo(self) -> None:
        self.action_undo(redo=True)

    def action_close(self) -> None:
        self.dismiss()

    def action_palette(self) -> None:
        self.app.action_command_palette()

    def action_help(self) -> None:
        pane_help = self.focused.explanation() if isinstance(self.focused, Pane) else ""
        self.app.push_screen(Notice("Help", partial(self._help_lines, pane_help)))

    def footer_keys(self) -> list[tuple[str, str, str]]:
        shown = (binding for binding in keys.SCREENS[self.KEYS] if binding.show)
        return [
            (self.tbcap.key_for(str(binding.id)), binding.description, binding.action)
            for binding in shown
            if self.check_action(binding.action, ()) and self.is_worth_showing(binding.action)
        ]

    def is_worth_showing(self, action: str) -> bool:
        return True

    def _message_lines(self, width: int) -> list[Text]:
        if self._failed:
            return wrapped(self._message, width, "✗ ", ink_of(self.app).bad + BOLD)
        return wrapped(self._message, width)

    def _help_lines(self, pane_help: str, width: int) -> list[Text]:
        lines = [row for text in (self.HELP, pane_help) if text for row in (*wrapped(text, width), Text())]
        lines.append(heading("Keys, and their names in the config file", width))
        style = ink_of(self.app).caption + BOLD
        for binding in keys.SCREENS[self.KEYS]:
            name = str(binding.id)
            pressed = fitted(line((" ".join(keys.key_words(self.tbcap.keymap, name)), style)), 11)
            first, *rest = wrapped(binding.tooltip, width - 12 - len(name))
            lines.append(pressed + fitted(first, width - 11 - len(name)) + line((name, QUIET)))
            lines += [line(" " * 11) + row for row in rest]
        return [*lines, Text(), *wrapped(f"The config file is {config_path()}", width, style=QUIET)]
