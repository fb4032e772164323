"""Reads pages without a project."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.docbank.parsing import PageError
from tbcap_tui.sources.docbank.source import Refusal, read_fully
from tbcap_tui.sources.listing import PageFile, list_pages
from tbcap_tui.sources.pdf.results import PageResult, Wanted
from tbcap_tui.sources.pdf.source import ReadPdf, read_pdfs, suffixed


def inspect_paths(
    paths: Sequence[Path], problems: list[str], workers: int | None = None
) -> Iterator[tuple[str, Reading]]:
    """Each page's name and reading. A file that cannot be read is added to the problems."""

    def readable(files: list[PageFile]) -> Iterator[tuple[PageFile, tuple[bytes, str]]]:
        for file in files:
            try:
                yield file, (file.read(), file.where)
            except PageError as error:
                problems.append(str(error))

    with list_pages(paths) as listing:
        problems += listing.problems
        files = [file for file in listing.files if not file.is_pdf]
        for file, result in in_parallel(read_fully, readable(files), len(files), workers):
            if not isinstance(result, Refusal):
                yield file.name, result
            elif not (result.not_a_page and file.may_be_other_text):
                problems.append(result.message)
        for name, page in pdf_pages(listing.files, "readings", problems.append, workers):
            yield name, page.reading or Reading()


def pdf_pages(
    files: Sequence[PageFile], wanted: Wanted, on_problem: Callable[[str], None], workers: int | None = None
) -> Iterator[tuple[str, PageResult]]:
    """The pages of the PDFs among the files, named as an import would name them."""
    names: dict[bytes, str] = {}
    with closing(read_pdfs([file for file in files if file.is_pdf], wanted, workers, names.__contains__)) as outcomes:
        for file, pdf in outcomes:
            if isinstance(pdf, Exception):
                on_problem(str(pdf))
            elif isinstance(pdf, ReadPdf) and pdf.sha256 not in names:
                name = names[pdf.sha256] = suffixed(file.name, pdf.sha256) if file.name in names.values() else file.name
                yield from ((f"{name}_{number}", page) for number, page in enumerate(pdf.pages))
