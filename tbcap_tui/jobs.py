"""The two callbacks that every long job takes."""

from collections.abc import Callable

# (what is being done, units done, units in all or None when unknown)
Progress = Callable[[str, int, int | None], None]
IsCancelled = Callable[[], bool]


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default `Progress`."""


def never_cancelled() -> bool:
    return False
