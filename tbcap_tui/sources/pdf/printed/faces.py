"""One font of one page, as it prints: its real size, its weight, and the character that each glyph is."""

import ctypes
from functools import lru_cache
from statistics import median

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.accents import STROKE
from tbcap_tui.sources.pdf.painted.fonts import character, code_of_pair, font_named
from tbcap_tui.sources.pdf.painted.marks import Rect
from tbcap_tui.sources.pdf.printed.glyphs import Picture, Specimen
from tbcap_tui.sources.pdf.printed.letters import Letter, letter_of
from tbcap_tui.sources.pdf.printed.shapes import references
from tbcap_tui.sources.tex_fonts import SYMBOLS

BOLD_STEM, SURELY_BOLD_STEM = 0.11, 0.125  # ems; the second where there are few letters to go by
BOLD_WEIGHT, FORCE_BOLD = 600, 1 << 18
SAMPLES = 16  # glyphs, to measure a font by
NOMINAL = (0.8, 1.25)  # a real size within these shares of the nominal one is taken to be it
# In thousandths of the size.
USUAL_EXTENT = (420, 1000)  # of a letter
LEAST_INK = 50
SAME_LETTER = 0.07
MOST_REMEMBERED = 50_000
_LINE_END_HYPHENS = (2, 0xFFFE)

# The stems of letters and figures that were what they claimed. Papers share their fonts, and drawing is slow.
_agreed: dict[tuple[str, str, Rect] | None, float] = {}


class Face:
    def __init__(self, page: PdfPage, text: PdfTextPage, index: int, *, unseen: bool = False) -> None:
        """`index` is that of one of its characters. A scan's text is `unseen`, so its shapes say nothing."""
        self._handle, name = calls.address(text.raw), ctypes.create_string_buffer(256)
        raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
        self.font = font_named(name.value.decode("latin-1"))
        self._address = calls.font_of(calls.object_at(self._handle, index))
        self._own, length = calls.pointer(self._address, raw.FPDF_FONT), ctypes.c_size_t()
        raw.FPDFFont_GetFontData(self._own, None, 0, length)
        self.is_drawn = not length.value  # Type 3: it has no program, and its codes are usually ASCII
        self._shows_own = not unseen and (self.is_drawn or raw.FPDFFont_GetIsEmbedded(self._own) == 1)
        self._specimen = Specimen(page, text, index, is_simple=self.is_drawn)
        self._stems: list[float] = []
        self.known: dict[tuple[int, int], Letter] = {}  # by code and width, as two glyphs can have one value
        self.em = 1.0
        if self.is_drawn:
            self.em = self._real_size(index, text.count_chars())

    def close(self) -> None:
        self._specimen.close()

    @property
    def is_heavy(self) -> bool:
        """By the glyphs that have been read. The weight that a file states is often wrong, so it comes last."""
        if self._stems:
            return median(self._stems) > (BOLD_STEM if len(self._stems) > 3 else SURELY_BOLD_STEM)
        states_bold = raw.FPDFFont_GetWeight(self._own) >= BOLD_WEIGHT or raw.FPDFFont_GetFlags(self._own) & FORCE_BOLD
        return not self._shows_own and bool(states_bold)

    @property
    def has_latin(self) -> bool:
        return len(self._stems) > 1

    def letter(self, index: int, key: tuple[int, int]) -> Letter:
        code, mapped = key[0], not calls.is_unmapped_at(self._handle, index)
        if mapped and code in _LINE_END_HYPHENS:
            return Letter("-")
        claim, guessed = self._claim(index, code, mapped)
        is_script = self.font.codes is SYMBOLS and claim.isupper()  # TeX's calligraphic capitals
        if not self._shows_own or is_script or claim in ("", " "):
            letter = Letter(claim, guessed)
        else:
            letter = self._checked(index, claim, guessed)
        if code not in _LINE_END_HYPHENS and not 0xD800 <= code < 0xDC00 and (claim != UNKNOWN or not mapped):
            self.known[key] = letter
        return letter

    def _claim(self, index: int, code: int, mapped: bool) -> tuple[str, bool]:
        if 0xD800 <= code < 0xDC00:
            low = calls.unicode_at(self._handle, index + 1)
            return character(code_of_pair(code, low), self.font, mapped=True), False
        text = character(code, self.font, mapped=mapped)
        if text == UNKNOWN and not mapped and code == 32:
            left, bottom, right, top = self._specimen.extent(index)
            is_blank = self.is_drawn and min(right - left, top - bottom) < LEAST_INK * self.em
            return " " if is_blank else STROKE, False  # which has that code in TeX's text fonts
        is_ascii = text == UNKNOWN and not mapped and 32 < code < 127 and self.is_drawn
        return chr(code) if is_ascii else text, is_ascii

    def _checked(self, index: int, claim: str, guessed: bool) -> Letter:
        is_plain = claim.isascii() and claim.isalnum()
        seen = (self.font.name, claim, self._specimen.extent(index)) if is_plain and not self.is_drawn else None
        if seen in _agreed:
            self._stems.append(_agreed[seen])
            return Letter(claim)
        glyphs = self._specimen.find(index, by_value=claim != UNKNOWN)
        pictures = filter(None, (self._specimen.picture(glyph, self.em) for glyph in glyphs[:4]))
        read = [*filter(None, (_read(picture, claim, guessed) for picture in pictures))]
        letters = [letter for letter, _ in read]
        if len(set(letters)) != 1:
            is_confirmed = not letters or Letter(claim) in letters or any(each.is_capital for each in letters)
            return Letter(claim, guessed, "" if is_confirmed else letters[0].rival or letters[0].text)
        if is_plain and letters[0]._replace(is_capital=False) == Letter(claim):
            self._stems.append(read[0][1])
            if seen and not letters[0].is_capital and len(_agreed) < MOST_REMEMBERED:
                _agreed[seen] = read[0][1]
        return letters[0]

    def _real_size(self, first: int, count: int) -> float:
        """Of a Type 3 font, as a multiple of the nominal one, which can be a pixel's. Tall letters vary least."""
        places: dict[int, int] = {}
        for index in range(first, count):
            code, item = calls.unicode_at(self._handle, index), calls.object_at(self._handle, index)
            if code not in places and item and calls.font_of(item) == self._address:
                places[code] = index
                if code < 128 and chr(code).isalnum() and self._is_of_nominal_size(index):
                    return 1.0
                if len(places) == SAMPLES:
                    break
        samples = [
            (self._claim(index, code, not calls.is_unmapped_at(self._handle, index))[0], self._specimen.find(index))
            for code, index in places.items()
        ]
        known, sizes = references(), []
        for claim, glyph in ((claim, glyphs[0]) for claim, glyphs in samples if glyphs):
            rough = max(glyph.box[2] - glyph.box[0], glyph.box[3] - glyph.box[1]) / 0.7
            if rough > 0 and (picture := self._specimen.picture(glyph, rough)) and (shape := picture.shape()):
                match = known.match(shape, claim, rescaled=True) if claim in known else None
                is_own = match is not None and match.distance < SAME_LETTER
                match = match if match and is_own else known.likeliest(shape, rescaled=True)[0]
                is_tall = match.text in "bdhkl346789" or match.text.isupper()
                sizes += [rough / match.scale] * (1 + is_own) * (1 + 3 * is_tall)
        size = median(sizes) if sizes else 1.0
        return 1.0 if NOMINAL[0] < size < NOMINAL[1] else size

    def _is_of_nominal_size(self, index: int) -> bool:
        left, bottom, right, top = self._specimen.extent(index)
        return USUAL_EXTENT[0] < max(right - left, top - bottom) < USUAL_EXTENT[1]


@lru_cache(MOST_REMEMBERED // 10)
def _read(picture: Picture, claim: str, guessed: bool) -> tuple[Letter, float] | None:
    """What a glyph is, and its stem."""
    shape = picture.shape()
    return shape and (letter_of(claim, shape, guessed=guessed), shape.stem)
