"""What any model's process can say, besides its answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

Send = Callable[[Any], None]


class Loadable(Protocol):
    """Names a model. It is pickled, so its module must not import torch."""

    @property
    def model(self) -> str:
        """For messages."""

    def load(self, threads: int | None, send: Send) -> Callable[[Any], None]:
        """In the child process. What it returns takes a job, and sends the answers."""


@dataclass(frozen=True)
class Step:
    stage: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class Notice:
    """Something went wrong, and the work goes on in another way."""

    text: str


@dataclass(frozen=True)
class Failure:
    """The model cannot be used at all."""

    message: str
