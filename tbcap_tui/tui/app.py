"""The app: it hands keys to the screens, and the workers' messages to the session."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import View
from tbcap_tui.logs import unexpected
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.config import Config
from tbcap_tui.tui.key_gate import KeyGate, Pasted
from tbcap_tui.tui.review import ReviewScreen
from tbcap_tui.tui.session import Session
from tbcap_tui.tui.work.generation import Generation
from tbcap_tui.tui.work.jobs import Jobs


class TbcapApp(App[None]):
    TITLE = "tbcap"
    CSS_PATH = "styles.tcss"
    ALLOW_SELECT = False  # a drag marks a region of the page
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, project: Project, view: View, config: Config) -> None:
        super().__init__()
        self.animation_level = "none"  # each frame of an animation crosses the SSH link
        self.session = Session(self, project, view, config.keymap)
        self.keys = KeyGate(self, super().on_event)
        theme = config.theme or project.setting("theme")
        self.theme = theme if theme and theme in self.available_themes else self.theme
        self._shown_theme = self.theme

    def get_default_screen(self) -> Screen[None]:
        return ReviewScreen()

    def on_mount(self) -> None:
        if self.session.keymap:
            self.set_keymap(self.session.keymap)
        self.theme_changed_signal.subscribe(self, self._theme_changed)
        self.run_worker(self.keys.run(), "keys")

    def on_unmount(self) -> None:
        with self.session.explaining():
            self.session.desk.remember_place()
        self.session.generation.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste) and not event.is_forwarded:
            self.keys.add(Pasted(event.text))
        elif isinstance(event, events.Key) and not event.is_forwarded:
            self.keys.add(event)
        else:
            await super().on_event(event)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.session.explaining():
            return await super().run_action(*args, **kwargs)
        return True

    @on(Generation.Changed)
    def take_draft(self, message: Generation.Changed) -> None:
        self.session.generation.take(message)

    @on(Jobs.Changed)
    def take_job(self, message: Jobs.Changed) -> None:
        self.session.jobs.take(message)

    def _fatal_error(self) -> None:
        """In place of Textual's traceback, which would print the page's text among the local variables."""
        self.panic(Text(f"Error: {unexpected(self._exception or RuntimeError())}"))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Offers the actions that apply now."""
        offered = {active.binding.id: active.binding for active in screen.active_bindings.values()}
        for name, binding in offered.items():
            if name and name != "palette":
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(binding.tooltip, f"{name}: {self.session.key_for(name)}".replace("[", "\\["), run)
        yield SystemCommand("Change the theme", "Light and dark themes", self.action_change_theme)

    def _theme_changed(self, _: object) -> None:
        if self.theme != self._shown_theme:
            self._shown_theme = self.theme
            self.session.project.remember("theme", self.theme)
            self.session.changed(~Topic(0))
