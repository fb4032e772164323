"""Draws a sample of the pages that hold a table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from tbcap_tui.curation.lots import lot
from tbcap_tui.curation.state import PageState
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.docbank.files import PageError
from tbcap_tui.sources.listing import PageFile
from tbcap_tui.sources.stored import Prepared, prepare


@dataclass(frozen=True)
class Sample:
    size: int
    seed: int = 0
    passing: bool = False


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
