"""How a change of the session reaches the widgets that show it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Flag, auto
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.signal import Signal

from tbcap_tui.errors import TbcapError
from tbcap_tui.logs import unexpected


class Topic(Flag):
    PAGE = auto()  # the page in hand, its selected table, or the view
    COUNTS = auto()
    QUEUE = auto()  # pages that are not in hand
    WORK = auto()  # a job or a draft has got on
    DRAFTS = auto()
    MESSAGE = auto()


class Changes:
    """All that one action changes is published once, after it."""

    def __init__(self, app: App[Any]) -> None:
        self.app = app
        self.message, self.failed = "", False
        self._signal: Signal[Topic] = Signal(app, "changes")
        self._unpublished = Topic(0)

    def watch(self, node: DOMNode, topics: Topic, redraw: Callable[[], object]) -> None:
        def deliver(changed: Topic) -> None:
            if changed & topics:
                with self.explaining():
                    redraw()

        self._signal.subscribe(node, deliver, immediate=True)

    def changed(self, topics: Topic) -> None:
        if self.app.is_running:
            if not self._unpublished:
                self.app.call_next(self._publish)
            self._unpublished |= topics

    def say(self, message: str, *, failed: bool = False) -> None:
        if (message, failed) != (self.message, self.failed):
            self.message, self.failed = message, failed
            self.changed(Topic.MESSAGE)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Shows a failure as a message, and lets curation go on."""
        try:
            yield
        except Exception as error:
            self.say(failure_words(error), failed=True)

    def _publish(self) -> None:
        topics, self._unpublished = self._unpublished, Topic(0)
        self._signal.publish(topics)


def failure_words(error: Exception) -> str:
    return str(error) if isinstance(error, TbcapError) else unexpected(error)
