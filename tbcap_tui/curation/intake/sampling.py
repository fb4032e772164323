"""Draws a sample of the pages that hold a table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from tbcap_tui.curation.hashes import lot
from tbcap_tui.curation.state import PageState
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.listing import Listing, SourceFile
from tbcap_tui.sources.protocol import Document, PageSource, Prepared
from tbcap_tui.sources.registry import OF_DOCUMENTS, OF_PAGES


@dataclass(frozen=True)
class Sample:
    size: int
    seed: int = 0
    passing: bool = False

    def admits(self, reading: Reading | None) -> bool:
        if reading is None or (reading.is_for_review and not reading.tables):
            return False
        return not self.passing or all(PageState(reading).verdicts().values())


Drawn = tuple[str, int | None]  # a page file's name, or where a document is and its page


def draw(
    listing: Listing, sample: Sample, workers: int | None, progress: Progress, cancelled: IsCancelled
) -> set[Drawn]:
    """The table pages with the lowest lots. Every document has to be read to know them."""
    lots: dict[Drawn, float] = {}
    for of_pages in OF_PAGES:
        names = _draw_files(of_pages, listing.of(of_pages), sample, workers, progress, cancelled)
        lots |= {(name, None): lot(sample.seed, name) for name in names}
    for source in OF_DOCUMENTS:
        files, seen = listing.of(source), set()
        with closing(source.read_all(files, "tables", workers, cancelled=cancelled)) as outcomes:
            for done, (file, read) in enumerate(zip(files, outcomes, strict=True), 1):
                if isinstance(read, Document) and read.sha256 not in seen:
                    seen.add(read.sha256)
                    numbers = (number for number, page in enumerate(read.pages) if sample.admits(page.reading))
                    lots |= {(file.where, n): lot(sample.seed, f"{read.sha256.hex()}_{n}") for n in numbers}
                progress(f"Looking through the {source.noun}s", done, len(files))
    return set(sorted(lots, key=lots.__getitem__)[: sample.size])


def _draw_files(
    source: PageSource,
    files: list[SourceFile],
    sample: Sample,
    workers: int | None,
    progress: Progress,
    cancelled: IsCancelled,
) -> set[str]:
    """Reads pages in a seeded order until enough hold a table: a uniform sample, without reading them all."""

    def shuffled() -> Iterator[tuple[str, tuple[bytes, str]]]:
        for file in sorted(files, key=lambda file: lot(sample.seed, file.name)):
            with suppress(TbcapError):
                yield file.name, (file.read(), file.where)

    drawn: set[str] = set()
    with closing(in_parallel(source.prepare, shuffled(), len(files), workers)) as results:
        for name, page in results:
            if cancelled():
                raise Cancelled
            if isinstance(page, Prepared) and sample.admits(page.reading):
                drawn.add(name)
                progress("Drawing the sample", len(drawn), sample.size)
                if len(drawn) == sample.size:
                    break
    return drawn
