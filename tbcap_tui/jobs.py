"""The two callbacks that every long job takes, and progress in words."""

import time
from collections import deque
from collections.abc import Callable

from tbcap_tui.plain import duration

# (what is being done, units done, units in all or None when unknown)
Progress = Callable[[str, int, int | None], None]
IsCancelled = Callable[[], bool]


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default `Progress`."""


def never_cancelled() -> bool:
    return False


class Pace:
    """Puts a job's progress into words, with the time left at its recent speed."""

    _WINDOW_SECONDS = 30.0
    _LEAST_SECONDS = 2.0

    def __init__(self) -> None:
        self._marks: dict[str, deque[tuple[float, int]]] = {}

    def words(self, stage: str, done: int, total: int | None) -> str:
        if not total:
            return f"{stage}…"
        now, marks = time.monotonic(), self._marks.setdefault(stage, deque())
        if marks and done < marks[-1][1]:
            marks.clear()
        marks.append((now, done))
        while len(marks) > 2 and now - marks[1][0] > self._WINDOW_SECONDS:
            marks.popleft()
        seconds, units = now - marks[0][0], done - marks[0][1]
        words = f"{stage} {done:,}/{total:,}"
        if seconds < self._LEAST_SECONDS or not units:
            return words
        return f"{words}, {duration((total - done) * seconds / units)} left"
