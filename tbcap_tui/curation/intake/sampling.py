"""Draws a sample of the pages that hold a table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from tbcap_tui.curation.hashes import lot
from tbcap_tui.curation.state import PageState
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.docbank.parsing import PageError
from tbcap_tui.sources.docbank.source import Prepared, prepare
from tbcap_tui.sources.listing import PageFile
from tbcap_tui.sources.pdf.source import ReadPdf, read_pdfs


@dataclass(frozen=True)
class Sample:
    size: int
    seed: int = 0
    passing: bool = False

    def admits(self, reading: Reading | None) -> bool:
        if reading is None or (reading.is_for_review and not reading.tables):
            return False
        return not self.passing or all(PageState(reading).verdicts().values())


Drawn = tuple[str, int | None]  # a page file's name, or where a PDF is and its page


def draw(
    files: list[PageFile], sample: Sample, workers: int | None, progress: Progress, cancelled: IsCancelled
) -> set[Drawn]:
    """The table pages with the lowest lots. Every PDF has to be read to know them."""
    names = _draw_files([file for file in files if not file.is_pdf], sample, workers, progress, cancelled)
    lots: dict[Drawn, float] = {(name, None): lot(sample.seed, name) for name in names}
    pdfs, seen = [file for file in files if file.is_pdf], set()
    with closing(read_pdfs(pdfs, "tables", workers, cancelled=cancelled)) as outcomes:
        for done, (file, pdf) in enumerate(outcomes, 1):
            if isinstance(pdf, ReadPdf) and pdf.sha256 not in seen:
                seen.add(pdf.sha256)
                numbers = (number for number, page in enumerate(pdf.pages) if sample.admits(page.reading))
                lots |= {(file.where, n): lot(sample.seed, f"{pdf.sha256.hex()}_{n}") for n in numbers}
            progress("Looking through the PDFs", done, len(pdfs))
    return set(sorted(lots, key=lots.__getitem__)[: sample.size])


def _draw_files(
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
            if isinstance(page, Prepared) and sample.admits(page.reading):
                drawn.add(name)
                progress("Drawing the sample", len(drawn), sample.size)
                if len(drawn) == sample.size:
                    break
    return drawn
