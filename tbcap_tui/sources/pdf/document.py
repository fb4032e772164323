"""An open PDF, in a helper process. Its methods are what the parent can ask for."""

import io
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cached_property

import pypdfium2
from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.layout.floats.parts import Sought, opens_afresh
from tbcap_tui.layout.page import PAGE_SIDE
from tbcap_tui.layout.reader import last_ending, read_if_table
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.pdf.describing.describe import cover_of, described
from tbcap_tui.sources.pdf.describing.landmarks import landmarks_of
from tbcap_tui.sources.pdf.describing.metadata import is_detailed, outline_of, stated_in
from tbcap_tui.sources.pdf.glance import looks_like_text, may_hold_table
from tbcap_tui.sources.pdf.painted.setting_right import angle_of_paper, set_right
from tbcap_tui.sources.pdf.results import (
    MOST_CHARACTERS,
    MOST_PAGES,
    PAGES_PER_CALL,
    Bookmark,
    Opening,
    PageResult,
    PdfError,
)
from tbcap_tui.sources.pdf.text.extraction import glyphs_of, tokens_of
from tbcap_tui.sources.pdf.text.sheet import PdfSheet
from tbcap_tui.sources.pdf.text.style import STYLE_PAGES, StyleLearner
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Style, pack
from tbcap_tui.sources.protocol import Wanted

MOST_PIXELS, _LEAST_PIXELS = 5000, 3  # on a side
LEAST_TEXT = 150  # characters; a scan can carry a library's stamp
LAST_PAGES = 2  # of a long paper, where a licence is sought


class Document:
    def __init__(self, data: bytes) -> None:
        # PDFium keeps its last error, so that says nothing of a file that opens and has no pages.
        if not (opened := raw.FPDF_LoadMemDocument64(data, len(data), None)):
            if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise PdfError("needs a password. Save a copy without one, as `qpdf --decrypt` does")
            raise PdfError("damaged, or without pages: PDFium cannot open it. Download or copy it again")
        self._pdf = pypdfium2.PdfDocument(opened)
        if not len(self._pdf):
            raise PdfError("has no pages. Download or copy it again")
        if len(self._pdf) > MOST_PAGES:
            raise PdfError(f"has more than the limit of {MOST_PAGES:,} pages")
        self._data = data  # which PDFium reads from
        self._as_printed: dict[int, str | None] = {}  # of the pages that were looked at, where they were set right
        self._loaded: dict[int, tuple[PdfPage, PdfTextPage, str]] = {}
        # A page can be asked for again, to look harder.
        self._recent: dict[tuple[int, Style], tuple[PageResult, list[PdfToken]]] = {}

    def begin(self, wanted: Wanted, name: str, stem: str) -> tuple[Opening, list[PageResult]]:
        """With the first pages, which are loaded by then."""
        learner = StyleLearner()
        for number in range(min(len(self._pdf), STYLE_PAGES)):
            self._loaded[number] = self._load(number)
            learner.look_at(*self._loaded[number])
        style = learner.style()
        cover = cover_of(
            [self._loaded[number] for number in range(min(len(self._pdf), 2))], stated_in(self._pdf, self._data), style
        )
        first = self.read([*range(min(len(self._pdf), PAGES_PER_CALL))], style, wanted, name)
        texts = [result.text for result in first]
        description = described(cover, stem, texts, self._last_pages(len(first)))
        return Opening(len(self._pdf), style, description, self._outline), first

    def read(
        self, numbers: list[int], style: Style, wanted: Wanted, name: str, sought: Sought = Sought()
    ) -> list[PageResult]:
        return [self._read(number, style, wanted, f"{name}, page {number + 1}", sought) for number in numbers]

    def printed(self, number: int) -> str:
        """The page's characters as PDFium gives them, which no change to the reader can alter."""
        printed = self._load(number)[2]
        return self._as_printed[number] or printed

    def render(self, number: int, pixels: int, box: Box | None = None) -> bytes:
        """As a PPM file. The whole page would be so many pixels wide."""
        page, picture = self._pdf[number] if number in self._as_printed else self._load(number)[0], io.BytesIO()
        (width, height), (x0, y0, x1, y1) = page.get_size(), (at / PAGE_SIDE for at in box or (0, 0, *[PAGE_SIDE] * 2))
        sides = (x1 - x0) * width, (y1 - y0) * height
        scale = min(max(pixels / width, _LEAST_PIXELS / min(sides)), MOST_PIXELS / max(sides))
        cut = x0 * width, (1 - y1) * height, (1 - x1) * width, y0 * height
        page.render(scale=scale, crop=cut).to_pil().convert("RGB").save(picture, "PPM")
        return picture.getvalue()

    def glyphs(self, number: int, style: Style) -> list[Glyph]:
        page, text, _ = self._load(number)
        try:
            return glyphs_of(page, text, style)
        finally:
            page.close()

    @cached_property
    def _angle(self) -> int:
        """Cached before the first page is turned sideways, as that needs it."""
        with suppress(pypdfium2.PdfiumError), closing(self._pdf[0]) as first:
            return angle_of_paper(first, first.get_textpage())
        return 0

    @cached_property
    def _outline(self) -> tuple[Bookmark, ...]:
        return outline_of(self._pdf)

    @cached_property
    def _lists_headings(self) -> bool:
        return is_detailed(self._outline)

    def _last_pages(self, read: int) -> Iterator[str]:
        """Those that have not been read. They stay loaded, as they are often asked for next."""
        for number in range(max(read, len(self._pdf) - LAST_PAGES), len(self._pdf)):
            self._loaded[number] = self._load(number)
            yield self._loaded[number][2]

    def _load(self, number: int) -> tuple[PdfPage, PdfTextPage, str]:
        try:
            page = self._pdf[number]
            text = page.get_textpage()
        except pypdfium2.PdfiumError:
            raise PdfError(f"page {number + 1} is damaged. Download or copy the file again") from None
        if text.count_chars() > MOST_CHARACTERS:
            raise PdfError(f"page {number + 1} has more than the limit of {MOST_CHARACTERS:,} characters")
        printed = text.get_text_range()
        if number not in self._as_printed:
            self._as_printed[number] = printed if set_right(page, text, lambda: self._angle) else None
            if self._as_printed[number]:
                page.close()
                return self._load(number)
        return page, text, printed

    def _read(self, number: int, style: Style, wanted: Wanted, name: str, sought: Sought) -> PageResult:
        result, tokens = self._extracted(number, style, always=wanted != "tables" or sought != Sought())
        if tokens is None:
            return result
        if wanted == "tokens":
            return result._replace(tokens=pack(tokens))
        sheet = PdfSheet(tokens)
        reading = read_if_table(sheet, name, always=wanted == "readings", sought=sought)
        return result._replace(
            reading=reading,
            tokens=pack(tokens) if reading and (reading.is_for_review or sought.labels) else None,
            ending=last_ending(sheet, reading) if reading else None,
            opens_afresh=bool(sought.columns) and opens_afresh(sheet.parts[0].page),
        )

    def _extracted(self, number: int, style: Style, *, always: bool) -> tuple[PageResult, list[PdfToken] | None]:
        """No tokens where the cheap look rules a table out."""
        if (number, style) in self._recent:
            return self._recent[number, style]
        page, text, printed = self._loaded.pop(number) if number in self._loaded else self._load(number)
        try:
            is_sparse = len(printed) < LEAST_TEXT
            pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if is_sparse else ()
            is_picture = not printed.strip() or any(True for _ in pictures)
            landmarks = landmarks_of(text, printed, style, with_headings=not self._lists_headings)
            result = PageResult(printed, is_picture, landmarks=landmarks)
            if not (always or is_sparse or not looks_like_text(printed) or may_hold_table(page, printed)):
                return result, None
            tokens, setting = tokens_of(page, text, style)
        finally:
            page.close()
        if len(self._recent) == PAGES_PER_CALL:
            del self._recent[next(iter(self._recent))]
        self._recent[number, style] = result._replace(is_mute=setting.is_mute), tokens
        return self._recent[number, style]
