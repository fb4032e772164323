"""What every full screen shares: messages, the key bar, help and undo."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.screen import Screen
from textual.widget import Widget

from tbcap_tui.curation.edits import undo
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.tui import keys
from tbcap_tui.tui.browser.scene import Scene, page_scene
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.config import config_path
from tbcap_tui.tui.dialogs.basic import Notice, Waiting
from tbcap_tui.tui.drawing.ink import BOLD, QUIET, fitted, heading, ink_of, line, wrapped
from tbcap_tui.tui.session import Watcher
from tbcap_tui.tui.widgets.bars import KeyBar
from tbcap_tui.tui.widgets.pane import Pane, TextPane
from tbcap_tui.tui.work.jobs import Result, Work

_PAGES_WITHOUT_WAITING = 100


class DeskScreen(Watcher, Screen[None]):
    KEYS: ClassVar[str]  # its name in keys.SCREENS
    HELP = ""

    def __init__(self) -> None:
        super().__init__()
        self._message_line = TextPane(self._message_lines, id="message", watches=Topic.MESSAGE)
        self._message_line.can_focus = False
        self._key_bar = KeyBar(self.footer_keys)

    def redraw(self) -> None:
        """Its widgets redraw themselves."""

    def on_mount(self) -> None:
        self.session.watch(self, Topic.PAGE, self.show_in_browser)

    def on_screen_resume(self) -> None:
        self.show_in_browser()

    def scene(self) -> Scene:
        return page_scene(self.desk)

    def show_in_browser(self) -> None:
        """A dialog leaves the scene to the screen under it."""
        if (
            self.session.browser
            and self is [each for each in self.app.screen_stack if isinstance(each, DeskScreen)][-1]
        ):
            self.session.browser.show(self.scene())

    def bottom_lines(self) -> Iterator[Widget]:
        yield self._message_line
        yield self._key_bar

    def run_waiting(self, title: str, pages: int, work: Work[Result], then: Callable[[Result], None]) -> None:
        """For work that changes the pages under review. Only a long wait gets a dialog."""
        if pages <= _PAGES_WITHOUT_WAITING:
            then(work(no_progress, never_cancelled))
        else:
            self.session.jobs.start(title, work, then)
            self.app.push_screen(Waiting(title))

    def action_undo(self, redo: bool = False) -> None:
        project = self.desk.project

        def work(progress: Progress, cancelled: IsCancelled) -> undo.Undone:
            return undo.undo(project, redo=redo, progress=progress, cancelled=cancelled)

        def show(undone: undo.Undone) -> None:
            if undone.page_id:
                self.desk.open(undone.page_id)
            self.session.say(undone.message)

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
            (self.session.key_for(str(binding.id)), binding.description, binding.action)
            for binding in shown
            if self.check_action(binding.action, ()) and self.is_worth_showing(binding.action)
        ]

    def is_worth_showing(self, action: str) -> bool:
        return True

    def _message_lines(self, width: int) -> list[Text]:
        if self.session.failed:
            return wrapped(self.session.message, width, "✗ ", ink_of(self.app).bad + BOLD)
        return wrapped(self.session.message, width)

    def _help_lines(self, pane_help: str, width: int) -> list[Text]:
        lines = [row for text in (self.HELP, pane_help) if text for row in (*wrapped(text, width), Text())]
        lines.append(heading("Keys, and their names in the config file", width))
        style = ink_of(self.app).caption + BOLD
        for binding in keys.SCREENS[self.KEYS]:
            name = str(binding.id)
            pressed = fitted(line((" ".join(keys.key_words(self.session.keymap, name)), style)), 11)
            first, *rest = wrapped(binding.tooltip, width - 12 - len(name))
            lines.append(pressed + fitted(first, width - 11 - len(name)) + line((name, QUIET)))
            lines += [line(" " * 11) + row for row in rest]
        return [*lines, Text(), *wrapped(f"The config file is {config_path()}", width, style=QUIET)]
