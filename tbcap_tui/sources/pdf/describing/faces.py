"""The font and nominal size of a character, at the cost of a few calls."""

import ctypes
import re
from bisect import bisect_left
from functools import lru_cache
from math import hypot

from pypdfium2 import PdfTextPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.fonts import Font, font_named

_PAIRED = re.compile("[\U00010000-\U0010ffff]")


class Faces:
    def __init__(self, text: PdfTextPage, printed: str) -> None:
        self._text, self._handle, self._matrix = text, calls.address(text.raw), (ctypes.c_float * 6)()
        self._fonts: dict[int | None, Font] = {None: font_named("")}
        self._is_shifted = text.count_chars() != len(printed)
        self._pairs = [found.start() for found in _PAIRED.finditer(printed)] if self._is_shifted else []

    def index_of(self, at: int) -> int:
        """PDFium's, for this place in the page's text. It counts UTF-16, and characters that the text leaves out."""
        if not self._is_shifted:
            return at
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._text, at + bisect_left(self._pairs, at)))

    def at(self, index: int) -> tuple[Font, float]:
        item = calls.object_at(self._handle, index)
        address = calls.font_of(item) if item else None
        if address not in self._fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
            self._fonts[address] = _family(name.value.decode("latin-1"))
        calls.matrix_at(self._handle, index, self._matrix)
        size = abs(calls.size_at(self._handle, index)) * hypot(self._matrix[2], self._matrix[3])
        return self._fonts[address], size


@lru_cache(maxsize=1024)
def _family(name: str) -> Font:
    """A file can hold one font several times, as "Name", "Name2" and "Name+20"."""
    font = font_named(re.sub(r"(?<=.{7})\+\w\w$", "", name))
    return font._replace(name=re.sub(r"(?<=[a-z]{3})\d$", "", font.name))
