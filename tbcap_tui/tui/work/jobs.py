"""Runs one long job of the curation layer at a time."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from textual.message import Message
from textual.worker import Worker, get_current_worker

from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Pace, Progress
from tbcap_tui.tui.changes import Changes, Topic, failure_words

Result = TypeVar("Result")
Work = Callable[[Progress, IsCancelled], Result]

_REPORT_SECONDS = 0.2


class Jobs:
    class Changed(Message):
        def __init__(self, words: str, finish: Callable[[], object] | None = None) -> None:
            super().__init__()
            self.words, self.finish = words, finish

    def __init__(self, changes: Changes, cancel_key: str) -> None:
        self.words = ""  # empty while none runs
        self._changes, self._cancel_key = changes, cancel_key
        self._worker: Worker[None] | None = None

    def start(self, title: str, work: Work[Result], then: Callable[[Result], object]) -> None:
        if self.words and self._worker:
            raise TbcapError(
                f"{self._worker.name} is still running. Wait for it, or cancel it with {self._cancel_key}."
            )
        self._worker = self._changes.app.run_worker(partial(self._run, work, then), title, thread=True)
        self.take(self.Changed(f"{title}…"))

    def cancel(self) -> None:
        """Only asks: a worker that is cancelled before its thread starts would never report."""
        if self._worker:
            self._worker.cancelled_event.set()

    def take(self, message: Changed) -> None:
        self.words = message.words
        self._changes.changed(Topic.WORK | Topic.QUEUE if message.finish else Topic.WORK)
        if message.finish:
            with self._changes.explaining():
                message.finish()

    def _run(self, work: Work[Any], then: Callable[[Any], object]) -> None:
        post, pace, reported_at = self._changes.app.post_message, Pace(), 0.0

        def progress(stage: str, done: int, total: int | None) -> None:
            nonlocal reported_at
            words = pace.words(stage, done, total)
            if time.monotonic() - reported_at > _REPORT_SECONDS:
                reported_at = time.monotonic()
                post(self.Changed(words))

        try:
            post(self.Changed("", partial(then, work(progress, get_current_worker().cancelled_event.is_set))))
        except Exception as error:
            post(self.Changed("", partial(self._changes.say, failure_words(error), failed=True)))
