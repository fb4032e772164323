"""Draws the glyph of one character by itself, upright, and clear of its neighbours, its clip and its ground."""

import ctypes
from collections import defaultdict
from math import hypot
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfMatrix, PdfPage, PdfTextPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.marks import Rect
from tbcap_tui.sources.pdf.painted.objects import placed
from tbcap_tui.sources.pdf.printed.shapes import EM, Shape, shape_of

LARGEST_GLYPH = 6  # ems
MOST_CODES = 4096  # of a font, that are searched for a glyph
SAME_BOX = 0.0006  # of the size: PDFium rounds a glyph's box to thousandths


class Glyph(NamedTuple):
    code: int
    is_unicode: bool  # else the code is the font's own
    box: Rect  # around its ink, in units of the nominal size, from its origin


class Picture(NamedTuple):
    """Of one glyph. It is a value, so that what was made of it can be remembered."""

    ink: bytes
    width: int
    origin: tuple[float, float]

    def shape(self) -> Shape | None:
        return shape_of(np.frombuffer(self.ink, np.uint8).reshape(-1, self.width), self.origin)


class Specimen:
    """A text object of our own, in one of the page's fonts. PDFium does not tell a mapped character's own code."""

    def __init__(self, page: PdfPage, text: PdfTextPage, index: int, *, is_simple: bool) -> None:
        """A simple font has 256 codes."""
        self._page, self._text, self._codes = page, calls.address(text.raw), 256 if is_simple else MOST_CODES
        font = calls.pointer(calls.font_of(calls.object_at(self._text, index)), raw.FPDF_FONT)
        self._object = raw.FPDFPageObj_CreateTextObj(page.pdf, font, 1)
        self._item, self._numbers = calls.address(self._object), (ctypes.c_double * 6)()
        self._matrix, self._code = (ctypes.c_float * 6)(), (ctypes.c_uint32 * 1)()
        self._units = (ctypes.c_ushort * 2)()
        self._searched, self._by_box = 0, defaultdict[Rect, list[Glyph]](list)
        matrix = self._setting(index)[0]
        self._is_mirrored = matrix.a * matrix.d < matrix.b * matrix.c  # then the font's glyphs are too

    def close(self) -> None:
        raw.FPDFPageObj_Destroy(self._object)

    def find(self, index: int, *, by_value: bool = True) -> list[Glyph]:
        """The glyph that stands there, or all that could. Several can have one Unicode value, so its box decides."""
        matrix, wanted = self._setting(index)
        slack = SAME_BOX * max(abs(matrix.a) + abs(matrix.c), abs(matrix.b) + abs(matrix.d)) + 1e-4

        def fits(box: Rect) -> bool:
            return all(abs(own - other) <= slack for own, other in zip(placed([*box], matrix), wanted, strict=True))

        code, is_unicode = calls.unicode_at(self._text, index), not calls.is_unmapped_at(self._text, index)
        if (by_value or not is_unicode) and code <= 0xFFFF and fits((glyph := self._set(code, is_unicode)).box):
            return [glyph]
        if self.is_ligature(index):
            return []
        while not (found := [glyphs for box, glyphs in self._by_box.items() if fits(box)]):
            if self._searched >= self._codes:
                return []
            first, self._searched = self._searched, max(128, 2 * self._searched)
            for glyph in (self._set(each, False) for each in range(first, self._searched)):
                self._by_box[glyph.box].append(glyph)
        return found[0]

    def is_ligature(self, index: int) -> bool:
        """Whether the glyph stands for a neighbouring character too."""
        item, box = calls.object_at(self._text, index), self._setting(index)[1]
        return any(
            calls.object_at(self._text, at) == item and self._setting(at)[1] == box for at in (index - 1, index + 1)
        )

    def extent(self, index: int) -> Rect:
        """Around the ink of an upright character, in thousandths of the nominal size, from its origin."""
        size = self._measure(index)
        (left, bottom, right, top, x, y), (a, b, _, _) = self._numbers[:], self._matrix[:4]
        scale = 1000 / (abs(size) * hypot(a, b) or 1)
        return (
            round((left - x) * scale),
            round((bottom - y) * scale),
            round((right - x) * scale),
            round((top - y) * scale),
        )

    def picture(self, glyph: Glyph, em: float = 1.0) -> Picture | None:
        """`em` is the font's real size, as a multiple of the nominal one."""
        left, bottom, right, top = self._set(glyph.code, glyph.is_unicode).box
        if not (left < right and bottom < top and max(right - left, top - bottom) < LARGEST_GLYPH * em):
            return None
        scale = EM / em
        drawn = raw.FPDFTextObj_GetRenderedBitmap(self._page.pdf, self._page, self._object, scale)
        if not drawn:
            return None
        width, height = raw.FPDFBitmap_GetWidth(drawn), raw.FPDFBitmap_GetHeight(drawn)
        ink = ctypes.string_at(raw.FPDFBitmap_GetBuffer(drawn), 4 * width * height)[3::4]  # the A of BGRA
        raw.FPDFBitmap_Destroy(drawn)
        if self._is_mirrored:
            ink = b"".join(ink[row * width : (row + 1) * width] for row in reversed(range(height)))
        return Picture(ink, width, (-left * scale, height - top * scale if self._is_mirrored else top * scale))

    def _set(self, code: int, is_unicode: bool) -> Glyph:
        if is_unicode:
            self._units[0] = code or 0xFFFD
            calls.set_text(self._item, self._units)
        else:
            self._code[0] = code
            calls.set_codes(self._item, self._code, 1)
        calls.move(self._item, 1, 0, 0, 1, 0, 0)  # which makes PDFium measure it again
        left, bottom, right, top = calls.bounds_of(self._item)
        return Glyph(code, is_unicode, (left, bottom, right, top))

    def _setting(self, index: int) -> tuple[PdfMatrix, Rect]:
        """From a glyph's units to the page's, and its box there."""
        size = self._measure(index)
        left, bottom, right, top, x, y = self._numbers[:]
        return PdfMatrix(*(each * size for each in self._matrix[:4]), x, y), (left, bottom, right, top)

    def _measure(self, index: int) -> float:
        """A character's size. Its box and origin are left in `_numbers`, and its matrix in `_matrix`."""
        at = ctypes.addressof(self._numbers)
        calls.tight_box_at(self._text, index, at, at + 16, at + 8, at + 24)
        calls.origin_at(self._text, index, at + 32, at + 40)
        calls.matrix_at(self._text, index, self._matrix)
        return float(calls.size_at(self._text, index))
