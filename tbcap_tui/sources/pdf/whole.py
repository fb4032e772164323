"""Reads all pages of one PDF, and has the paper account for its tables."""

from concurrent.futures import Executor

from tbcap_tui.layout.floats.parts import Sought
from tbcap_tui.parallel import batched
from tbcap_tui.sources.pdf.helpers import Helpers, Pdf
from tbcap_tui.sources.pdf.results import PAGES_PER_CALL, Description, PageResult, Wanted
from tbcap_tui.witnesses.numbering import PaperPage, accounted_for


def read_whole(pdf: Pdf, wanted: Wanted, helpers: Helpers, threads: Executor) -> tuple[Description, list[PageResult]]:
    description, pages = helpers.call(pdf, "begin", wanted, pdf.where)
    rest = batched(range(len(pages), description.pages), PAGES_PER_CALL)
    for part in threads.map(lambda part: helpers.call(pdf, "read", part, description.style, wanted, pdf.where), rest):
        pages += part
    if wanted == "tokens":
        return description, pages

    def read_again(number: int, sought: Sought) -> PaperPage:
        # A page that may only carry a table on needs no body text, unless it does.
        is_whole = wanted == "readings" or sought.labels or sought == Sought()
        (pages[number],) = helpers.call(
            pdf, "read", [number], description.style, "readings" if is_whole else wanted, pdf.where, sought
        )
        return _of_paper(pages[number])

    readings = accounted_for([*map(_of_paper, pages)], read_again)
    kept = [reading if reading and (wanted == "readings" or reading.is_for_review) else None for reading in readings]
    return description, [page._replace(reading=reading) for page, reading in zip(pages, kept, strict=True)]


def _of_paper(page: PageResult) -> PaperPage:
    return PaperPage(page.text, page.reading, page.ending, page.is_picture, page.opens_afresh)
