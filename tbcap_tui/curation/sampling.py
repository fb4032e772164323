"""Seeded choices that do not depend on the order of files, or on what else a project holds."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from tbcap_tui.curation.sources import Prepared, prepare
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.workers import in_parallel
from tbcap_tui.docbank.sources import PageFile
from tbcap_tui.docbank.tokens import PageError
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress


@dataclass(frozen=True)
class Sample:
    size: int
    seed: int = 0
    passing: bool = False


def lot(seed: object, name: str) -> float:
    """A number in [0, 1) that the seed and the name fix for good, in every release."""
    return (int.from_bytes(hashlib.sha256(f"{seed}:{name}".encode()).digest()[:8]) >> 11) / 2**53


def draw(
    files: list[PageFile], sample: Sample, workers: int | None, progress: Progress, cancelled: IsCancelled
) -> set[str]:
    """Reads pages in a seeded order until enough hold a table: a uniform sample, without reading them all."""

    def shuffled() -> Iterator[tuple[str, tuple[bytes, str]]]:
        for file in sorted(files, key=lambda file: lot(sample.seed, file.name)):
            with suppress(PageError):
                yield file.name, (file.read(), file.where)

    drawn: set[str] = set()
    with closing(in_parallel(prepare, shuffled(), len(files), workers)) as results:
        for name, page in results:
            if cancelled():
                raise Cancelled
            reading = page.reading if isinstance(page, Prepared) else None
            if reading and (not sample.passing or all(PageState(reading).verdicts().values())):
                drawn.add(name)
                progress("Drawing the sample", len(drawn), sample.size)
                if len(drawn) == sample.size:
                    break
    return drawn
