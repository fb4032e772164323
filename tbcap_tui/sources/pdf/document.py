"""An open PDF, in a helper process. Its methods are what the parent can ask for."""

import io
import re

import pypdfium2
from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.layout.floats.parts import Sought, opens_afresh
from tbcap_tui.layout.reader import last_ending, read_if_table
from tbcap_tui.paper.description import Description
from tbcap_tui.sources.pdf.describing.identity import identify
from tbcap_tui.sources.pdf.glance import looks_like_text, may_hold_table
from tbcap_tui.sources.pdf.results import (
    MOST_CHARACTERS,
    MOST_PAGES,
    PAGES_PER_CALL,
    Opening,
    PageResult,
    PdfError,
    Wanted,
)
from tbcap_tui.sources.pdf.text.characters import Characters
from tbcap_tui.sources.pdf.text.extraction import tokens_of
from tbcap_tui.sources.pdf.text.margins import head_key
from tbcap_tui.sources.pdf.text.sheet import PdfSheet
from tbcap_tui.sources.pdf.text.style import STYLE_PAGES, StyleLearner
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Style, pack
from tbcap_tui.sources.tex_fonts import LIGATURES

MOST_PIXELS = 5000  # on a side
LEAST_TEXT = 150  # characters; a scan can carry a library's stamp
TITLE_LINES = 25
LARGER = 1.12  # than the body text, for a title


class Document:
    def __init__(self, data: bytes) -> None:
        try:
            self._pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise PdfError("needs a password. Save a copy without one, as `qpdf --decrypt` does") from None
            raise PdfError("damaged, or without pages: PDFium cannot open it. Download or copy it again") from None
        if len(self._pdf) > MOST_PAGES:
            raise PdfError(f"has more than the limit of {MOST_PAGES:,} pages")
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
        found = identify(stem, self._loaded[0][2])
        title = self._title(*self._loaded[0], style)
        description = Description(title, doi=found.doi, licence=found.licence, arxiv=found.arxiv)
        first = self.read([*range(min(len(self._pdf), PAGES_PER_CALL))], style, wanted, name)
        return Opening(len(self._pdf), style, description), first

    def read(
        self, numbers: list[int], style: Style, wanted: Wanted, name: str, sought: Sought = Sought()
    ) -> list[PageResult]:
        return [self._read(number, style, wanted, f"{name}, page {number + 1}", sought) for number in numbers]

    def printed(self, number: int) -> str:
        """The page's characters as PDFium gives them, which no change to the reader can alter."""
        return self._load(number)[2]

    def render(self, number: int, pixels: int) -> bytes:
        """So many pixels wide, as a PPM file."""
        page, picture = self._pdf[number], io.BytesIO()
        scale = min(pixels / page.get_width(), MOST_PIXELS / max(page.get_size()))
        page.render(scale=scale).to_pil().convert("RGB").save(picture, "PPM")
        return picture.getvalue()

    def _load(self, number: int) -> tuple[PdfPage, PdfTextPage, str]:
        try:
            page = self._pdf[number]
            text = page.get_textpage()
        except pypdfium2.PdfiumError:
            raise PdfError(f"page {number + 1} is damaged. Download or copy the file again") from None
        if text.count_chars() > MOST_CHARACTERS:
            raise PdfError(f"page {number + 1} has more than the limit of {MOST_CHARACTERS:,} characters")
        return page, text, text.get_text_range()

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
            result = PageResult(printed, not printed.strip() or any(True for _ in pictures))
            if not (always or is_sparse or not looks_like_text(printed) or may_hold_table(page, printed)):
                return result, None
            tokens, setting = tokens_of(page, text, style)
        finally:
            page.close()
        if len(self._recent) == PAGES_PER_CALL:
            del self._recent[next(iter(self._recent))]
        self._recent[number, style] = result._replace(is_mute=setting.is_mute), tokens
        return self._recent[number, style]

    def _title(self, page: PdfPage, text: PdfTextPage, printed: str, style: Style) -> str | None:
        """The one that the file states, if the first page prints it. Else the first lines in the largest type."""
        stated = " ".join(self._pdf.get_metadata_value("Title").split())
        if len(head_key(stated)) > 8 and head_key(stated) in "".join(filter(str.isalpha, printed)).lower():
            return stated
        lines = []
        with Characters(page, text) as characters:
            for line in list(re.finditer(r"\S[^\r]*", printed))[:TITLE_LINES]:
                size, angle = characters.size_and_angle(line.start())
                lines.append((0 if angle or len(head_key(line[0])) < 3 else round(size), line[0]))
        largest = max((size for size, _ in lines), default=0)
        if largest < LARGER * style.body_size:
            return None
        first = next(index for index, (size, _) in enumerate(lines) if size == largest)
        last = next((index for index in range(first, len(lines)) if lines[index][0] != largest), len(lines))
        title = " ".join(line for _, line in lines[first:last]).translate(LIGATURES)
        return " ".join("".join(filter(str.isprintable, title)).split()).rstrip("∗*†")[:300] or None
