"""The one object that the screens share, and the base of the widgets that watch it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.widget import Widget

from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.pictures import PictureLoader
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import Change
from tbcap_tui.curation.views import View
from tbcap_tui.tui.changes import Changes, Topic
from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.keys import key_words
from tbcap_tui.tui.work.generation import Generation
from tbcap_tui.tui.work.jobs import Jobs

if TYPE_CHECKING:
    from tbcap_tui.tui.browser.server import PrintServer


class Session(Changes):
    def __init__(self, app: App[Any], project: Project, view: View, keymap: dict[str, str]) -> None:
        super().__init__(app)
        self.project, self.keymap = project, keymap
        self.desk = Desk(project, view, self.changed)
        self.generation = Generation(project, self)
        self.jobs = Jobs(self, self.key_for("cancel"))
        self.unread_texts: dict[tuple[int, int], Path] = {}  # from the curator's editor, by page and table
        self.pictures = PictureLoader(project)
        self.browser: PrintServer | None = None
        self.wants_loupe = False
        # textual-image works only if it was imported before the app took the terminal.
        self.shows_pictures = "textual_image.widget" in sys.modules and project.has_pictures()

    def key_for(self, name: str) -> str:
        """The first key of an action, as the user has bound it and would write it."""
        return key_words(self.keymap, name)[0]

    def apply(self, edit: Callable[[Page], Change], page: Page | None = None) -> None:
        """Commits an edit, and only then shows it."""
        change = self.desk.apply(edit, page)
        self.say(f"Saved: {change.summary}" if change else "Nothing changed.")


class Watcher(Widget):
    watches = Topic.PAGE

    @property
    def session(self) -> Session:
        session: Session = vars(self.app)["session"]
        return session

    @property
    def desk(self) -> Desk:
        return self.session.desk

    def on_mount(self) -> None:
        self.session.watch(self, self.watches, self.redraw)

    def redraw(self) -> None:
        self.refresh()
