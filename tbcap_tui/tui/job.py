"""Runs one long job of the curation layer in a thread."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Pace, Progress

if TYPE_CHECKING:
    from tbcap_tui.tui.app import TbcapApp

Result = TypeVar("Result")
_REPORT_SECONDS = 0.2


class Job(Generic[Result]):
    """Only the screen's thread touches widgets: the job's thread posts calls to it."""

    def __init__(
        self,
        app: "TbcapApp",
        title: str,
        work: Callable[[Progress, IsCancelled], Result],
        then: Callable[[Result], None],
    ) -> None:
        if app.job:
            raise TbcapError(
                f"{app.job.title} is still running. Wait for it, or cancel it with {app.key_for('cancel')}."
            )
        self.title: str = title
        self.words = f"{title}…"
        self.on_end: Callable[[], object] = lambda: None
        self._app, self._work, self._then = app, work, then
        self._cancelled, self._pace, self._reported_at = threading.Event(), Pace(), 0.0
        self._thread = threading.Thread(target=self._run, daemon=True)
        app.job = self
        self._thread.start()
        self._show()

    def cancel(self) -> None:
        self._cancelled.set()

    def stop(self, wait: float) -> None:
        self.cancel()
        self._thread.join(wait)

    def _run(self) -> None:
        outcome: Result | Exception
        try:
            outcome = self._work(self._progress, self._cancelled.is_set)
        except Exception as error:  # raised again on the screen's thread
            outcome = error
        self._app.call_later(self._finish, outcome)

    def _progress(self, stage: str, done: int, total: int | None) -> None:
        self.words = self._pace.words(stage, done, total)
        if time.monotonic() - self._reported_at > _REPORT_SECONDS:
            self._reported_at = time.monotonic()
            self._app.call_later(self._show)

    def _show(self) -> None:
        for screen in self._app.desk_screens():
            screen.show_background_work(finished=False)

    def _finish(self, outcome: Result | Exception) -> None:
        app = self._app
        app.job = None
        self.on_end()
        with app.explaining():
            if isinstance(outcome, Exception):
                raise outcome
            self._then(outcome)
        app.redraw()
