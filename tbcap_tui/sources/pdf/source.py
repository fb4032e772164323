"""PDFs as a source. They are read on all cores, in helper processes."""

import hashlib
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

import zstandard
from pydantic import TypeAdapter

from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, never_cancelled
from tbcap_tui.layout.floats.parts import Sought
from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.labels import may_name_table
from tbcap_tui.paper.reading import Box, Reading
from tbcap_tui.parallel import batched, usable_cores
from tbcap_tui.sources.pdf.describing.sections import sections_of
from tbcap_tui.sources.pdf.helpers import Helpers, Pdf, on_demand
from tbcap_tui.sources.pdf.results import PAGES_PER_CALL, Opening, PageResult, PdfError
from tbcap_tui.sources.pdf.text.sheet import PdfSheet
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Style, unpack
from tbcap_tui.sources.protocol import Document, DocumentPage, DocumentSource, File, Known, Outcome, StoredPage, Wanted
from tbcap_tui.witnesses.numbering import PaperPage, accounted_for

_BYTES_AHEAD = 100 * 2**20
_POLL_SECONDS = 0.1
_STYLE_JSON = TypeAdapter(Style)


class Pdfs(DocumentSource):
    kind, noun, origin = "pdf", "PDF", "the papers' PDFs"
    suffixes, most_bytes, has_pictures = (".pdf",), 400 * 2**20, True

    def recognises(self, opening: bytes) -> bool:
        """arXiv's downloads can lack the suffix."""
        return opening.startswith(b"%PDF-")

    def read_all(
        self,
        files: Sequence[File],
        wanted: Wanted,
        workers: int | None = None,
        is_known: Callable[[bytes], bool] = lambda sha256: False,
        cancelled: IsCancelled = never_cancelled,
    ) -> Generator[Outcome, None, None]:
        workers = workers or usable_cores()
        running: deque[tuple[int, Future[Outcome]]] = deque()  # with the file's size

        def oldest() -> Outcome:
            while not cancelled():
                try:
                    return running[0][1].result(_POLL_SECONDS)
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
                    sha256 = hashlib.sha256(data := file.read()).digest()
                    read = partial(_read, file, data, sha256, wanted, helpers, parts)
                    running.append((len(data), wholes.submit(partial(Known, sha256) if is_known(sha256) else read)))
                except TbcapError as error:
                    running.append((0, wholes.submit(TbcapError, str(error))))
                while len(running) > 3 * workers or sum(size for size, _ in running) > _BYTES_AHEAD:
                    yield oldest()
                    running.popleft()
            while running:
                yield oldest()
                running.popleft()

    def unpacked(self, tokens: bytes) -> list[Token]:
        return [*unpack(tokens)]

    def reading(self, page: StoredPage) -> Reading:
        return _read_stored(page, "readings").reading or Reading()

    def text(self, page: StoredPage) -> str:
        return str(_ask(page, "printed", page.number))

    def sheet(self, page: StoredPage) -> Sheet:
        packed = page.tokens or _read_stored(page, "tokens").tokens
        return PdfSheet(unpack(packed) if packed else [])

    def sheet_of(self, tokens: Sequence[Token]) -> Sheet | None:
        own = [token for token in tokens if isinstance(token, PdfToken)]
        return PdfSheet(own) if len(own) == len(tokens) else None

    def picture(self, page: StoredPage, pixels: int, box: Box | None = None) -> bytes:
        return bytes(_ask(page, "render", page.number, pixels, box))

    def glyphs(self, page: StoredPage) -> list[Glyph]:
        return [*_ask(page, "glyphs", page.number, _STYLE_JSON.validate_json(page.style))]


def _ask(page: StoredPage, method: str, *arguments: object) -> Any:
    return on_demand.call(Pdf(page.name, page.sha256, lambda: zstandard.decompress(page.packed())), method, *arguments)


def _read_stored(page: StoredPage, wanted: Wanted) -> PageResult:
    result: PageResult = _ask(page, "read", [page.number], _STYLE_JSON.validate_json(page.style), wanted, page.name)[0]
    return result


def _read(file: File, data: bytes, sha256: bytes, wanted: Wanted, helpers: Helpers, parts: Executor) -> Outcome:
    try:
        _check_whole(data, file.where)
        opening, results = read_whole(Pdf(file.where, sha256, lambda: data, file.name), wanted, helpers, parts)
    except PdfError as error:
        return error
    if all(page.is_picture for page in results):
        return PdfError(f"{file.where}: holds no text, so it is probably a scan. Give it some with OCRmyPDF")
    packed = zstandard.compress(data, 3) if wanted == "tables" else b""
    pages = [
        DocumentPage(each.reading, each.tokens, each.text, may_name_table(each.text), each.is_mute) for each in results
    ]
    style, sections = _STYLE_JSON.dump_json(opening.style).decode(), sections_of(opening, results)
    return Document(sha256, packed, opening.description, pages, style, sections)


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
    opening, pages = helpers.call(pdf, "begin", wanted, pdf.where, pdf.stem)
    rest = batched(range(len(pages), opening.pages), PAGES_PER_CALL)
    for part in threads.map(lambda part: helpers.call(pdf, "read", part, opening.style, wanted, pdf.where), rest):
        pages += part
    if wanted == "tokens":
        return opening, pages

    def read_again(number: int, sought: Sought) -> PaperPage:
        # A page that may only carry a table on needs no body text, unless it does.
        is_whole = wanted == "readings" or sought.labels or sought == Sought()
        (pages[number],) = helpers.call(
            pdf, "read", [number], opening.style, "readings" if is_whole else wanted, pdf.where, sought
        )
        return _of_paper(pages[number])

    readings = accounted_for([*map(_of_paper, pages)], read_again)
    kept = [reading if reading and (wanted == "readings" or reading.is_for_review) else None for reading in readings]
    return opening, [page._replace(reading=reading) for page, reading in zip(pages, kept, strict=True)]


def _of_paper(page: PageResult) -> PaperPage:
    return PaperPage(page.text, page.reading, page.ending, page.is_picture, page.opens_afresh)
