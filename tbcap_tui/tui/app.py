"""The app: it owns the threads, and holds what the screens share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import View
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import printable
from tbcap_tui.tui.config import Config
from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.generation import DRAFTING, Generation
from tbcap_tui.tui.job import Job
from tbcap_tui.tui.key_gate import KeyGate
from tbcap_tui.tui.keys import key_words
from tbcap_tui.tui.picture_loader import PictureLoader
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.screens.review import ReviewScreen

_QUIT_WAIT_SECONDS = 0.5


class TbcapApp(App[None]):
    TITLE = "tbcap"
    CSS_PATH = "styles.tcss"
    ALLOW_SELECT = False  # a drag marks a region of the page
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, project: Project, view: View, config: Config) -> None:
        super().__init__()
        self.animation_level = "none"  # each frame of an animation crosses the SSH link
        self.project = project
        self.desk = Desk(project, view)
        self.generation = Generation(self, project)
        self.pictures = PictureLoader(self, project.pictures_path())
        self.job: Job[Any] | None = None
        self.keys = KeyGate(self, super().on_event)
        self.keymap = config.keymap
        theme = config.theme or project.setting("theme")
        self.theme = theme if theme and theme in self.available_themes else self.theme
        self._shown_theme = self.theme

    def get_default_screen(self) -> Screen[None]:
        return ReviewScreen()

    def on_mount(self) -> None:
        if self.keymap:
            self.set_keymap(self.keymap)
        self.theme_changed_signal.subscribe(self, self._theme_changed)
        self.run_worker(self.keys.run(), "keys")

    def on_unmount(self) -> None:
        with self.explaining():
            self.desk.remember_place()

    def stop_threads(self) -> None:
        self.generation.stop(_QUIT_WAIT_SECONDS)
        if self.job:
            self.job.stop(_QUIT_WAIT_SECONDS)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste) and not event.is_forwarded:
            self.keys.add(events.Paste(printable(event.text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(1))))
        elif isinstance(event, events.Key) and not event.is_forwarded:
            self.keys.add(event)
        else:
            await super().on_event(event)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.explaining():
            return await super().run_action(*args, **kwargs)
        return True

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Shows a failure as a message, and lets curation go on."""
        try:
            yield
        except TbcapError as error:
            self.say(str(error), failed=True)

    def say(self, message: str, *, failed: bool = False) -> None:
        for screen in self.desk_screens():
            screen.show_message(message, failed=failed)

    def redraw(self) -> None:
        for screen in self.desk_screens():
            screen.redraw()

    def desk_screens(self) -> list[DeskScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, DeskScreen) and screen.is_mounted]

    def on_generation_changed(self, message: Generation.Changed) -> None:
        self.generation.take(message)
        for screen in self.desk_screens():
            if not self.generation.waiting:
                screen.withdraw_message(DRAFTING)
            with self.explaining():
                screen.show_background_work(finished=message.finished)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Offers the actions that apply now."""
        offered = {active.binding.id: active.binding for active in screen.active_bindings.values()}
        for name, binding in offered.items():
            if name and name != "palette":
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(binding.tooltip, f"{name}: {self.key_for(name)}".replace("[", "\\["), run)
        yield SystemCommand("Change the theme", "Light and dark themes", self.action_change_theme)

    def key_for(self, name: str) -> str:
        """The first key of an action, as the user has bound it and would write it."""
        return key_words(self.keymap, name)[0]

    def _theme_changed(self, _: object) -> None:
        if self.theme != self._shown_theme:
            self._shown_theme = self.theme
            self.project.remember("theme", self.theme)
            self.redraw()
