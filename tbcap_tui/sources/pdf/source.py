"""Reads PDF files on all cores, in order, with few of them in memory."""

import hashlib
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import zstandard

from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, never_cancelled
from tbcap_tui.layout.floats.parts import Sought
from tbcap_tui.parallel import batched, usable_cores
from tbcap_tui.sources.listing import PageFile
from tbcap_tui.sources.pdf.helpers import Helpers, Pdf
from tbcap_tui.sources.pdf.results import PAGES_PER_CALL, Opening, PageResult, PdfError, Wanted
from tbcap_tui.witnesses.numbering import PaperPage, accounted_for

_BYTES_AHEAD = 100 * 2**20
_POLL_SECONDS = 0.1


class ReadPdf(NamedTuple):
    sha256: bytes
    packed: bytes
    description: Opening
    pages: list[PageResult]


class Known(NamedTuple):
    sha256: bytes


Outcome = ReadPdf | Known | TbcapError


def read_pdfs(
    files: Iterable[PageFile],
    wanted: Wanted,
    workers: int | None = None,
    is_known: Callable[[bytes], bool] = lambda sha256: False,
    cancelled: IsCancelled = never_cancelled,
) -> Generator[tuple[PageFile, Outcome], None, None]:
    workers = workers or usable_cores()
    running: deque[tuple[PageFile, int, Future[Outcome]]] = deque()

    def oldest() -> tuple[PageFile, Outcome]:
        while not cancelled():
            try:
                return running[0][0], running[0][2].result(_POLL_SECONDS)
            except TimeoutError:
                continue
        raise Cancelled("Stopped. The same command goes on from here.")

    # The helpers close first, which ends the threads that wait for them.
    with (
        ThreadPoolExecutor(workers) as parts,
        ThreadPoolExecutor(workers) as wholes,
        closing(Helpers(workers)) as helpers,
    ):
        for file in files:
            try:
                data = file.read()
                sha256 = hashlib.sha256(data).digest()
                work = (
                    partial(Known, sha256)
                    if is_known(sha256)
                    else partial(_read, file, data, sha256, wanted, helpers, parts)
                )
                running.append((file, len(data), wholes.submit(work)))
            except TbcapError as error:
                running.append((file, 0, wholes.submit(TbcapError, str(error))))
            while len(running) > 3 * workers or sum(size for _, size, _ in running) > _BYTES_AHEAD:
                yield oldest()
                running.popleft()
        while running:
            yield oldest()
            running.popleft()


def suffixed(stem: str, sha256: bytes) -> str:
    """The name of a PDF whose stem another has taken."""
    return f"{stem}-{sha256.hex()[:8]}"


def _read(
    file: PageFile, data: bytes, sha256: bytes, wanted: Wanted, helpers: Helpers, parts: ThreadPoolExecutor
) -> Outcome:
    pdf = Pdf(file.where, sha256, lambda: data, file.name)
    try:
        _check_whole(data, file.where)
        description, pages = read_whole(pdf, wanted, helpers, parts)
    except PdfError as error:
        return error
    if all(page.is_picture for page in pages):
        return PdfError(f"{file.where}: holds no text, so it is probably a scan. Give it some with OCRmyPDF")
    packed = zstandard.compress(data, 3) if wanted == "tables" else b""
    return ReadPdf(sha256, packed, description, pages)


def _check_whole(data: bytes, where: str) -> None:
    """PDFium would open what is left of a cut file, and lose its last pages in silence."""
    if b"%PDF-" not in data[:1024]:
        is_html = data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        cause = (
            "a web page (HTML), probably an error page, and not a PDF" if is_html else "not a PDF" if data else "empty"
        )
        raise PdfError(f"{where}: {cause}. Download it again")
    if max(data.rfind(b"startxref"), data.rfind(b"trailer")) <= data.rfind(b" obj"):
        raise PdfError(f"{where}: truncated: the file ends before the PDF does. Download or copy it again")


def read_whole(pdf: Pdf, wanted: Wanted, helpers: Helpers, threads: Executor) -> tuple[Opening, list[PageResult]]:
    description, pages = helpers.call(pdf, "begin", wanted, pdf.where, pdf.stem)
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
