"""The first page's upright lines, with their places and sizes. Characters are read only for the lines asked for."""

import ctypes
import re
from collections.abc import Iterable
from itertools import islice
from math import isfinite
from typing import NamedTuple

from pypdfium2 import PdfPage, PdfTextPage

from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.pdf.describing.faces import Faces
from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.accents import STROKE, with_accents
from tbcap_tui.sources.pdf.painted.fonts import Font, character, code_of_pair
from tbcap_tui.sources.pdf.painted.marks import Run
from tbcap_tui.sources.pdf.painted.objects import page_frame
from tbcap_tui.sources.pdf.text.characters import Characters

MOST_LINES = 300
LONGEST_LINE = 600  # characters
UPPER_PART = 0.62  # of the page's height
NOMINAL = (3, 60)  # points. A size outside these is a Type 3 font's, and must be measured
# In text sizes.
SAME_BASE = 0.2
SPACE, KERNED_SPACE = 0.14, 0.07
_LINE = re.compile(r"[^\s][^\r\ufffe]*\ufffe?")
_WORD = re.compile(r"[^\W\d_]{2,}")


class Line(NamedTuple):
    """As PDFium cuts them: a raised mark often ends one."""

    text: str
    indices: range
    left: float
    right: float
    base: float
    size: float
    font: Font


class Front:
    def __init__(self, page: PdfPage, text: PdfTextPage, printed: str) -> None:
        self._handle, self._faces = calls.address(text.raw), Faces(text, printed)
        self._frame, self._numbers = page_frame(page), (ctypes.c_double * 4)()
        self._box, self._lowest = (ctypes.c_float * 4)(), UPPER_PART * self._frame.height
        with Characters(page, text) as characters:
            lines = [self._line(found, characters) for found in islice(_LINE.finditer(printed), MOST_LINES)]
        self.lines = sorted(filter(None, lines), key=lambda line: (round(line.base), line.left))

    def row(self, line: Line, among: Iterable[Line]) -> list[Run]:
        """The characters of the lines that are level with this one, scripts included, from left to right."""
        level = [other for other in among if -0.7 < (other.base - line.base) / line.size < 0.4]
        runs = with_accents([run for other in level for run in self._runs(other)])
        near = [run for run in runs if -0.7 < (run.base - line.base) / line.size < 0.4]
        # A second pass, as PDFium can put an accent at the end of its line. A ligature's letters share one box.
        return with_accents(sorted(near, key=lambda run: run.x0))

    def _line(self, found: re.Match[str], characters: Characters) -> Line | None:
        text, start = found[0].rstrip(), self._faces.index_of(found.start())
        left, base = self._origin(start)
        if start < 0 or len(text) > LONGEST_LINE or not (0 < base < self._lowest and 0 <= left < self._frame.width):
            return None
        word, last = _WORD.search(text), self._faces.index_of(found.start() + len(text) - 1)
        index = self._faces.index_of(found.start() + word.start()) if word else start
        font, size = self._faces.at(index)
        # The first letter can be a dropped capital, or an affiliation's mark.
        if word and not 0.7 * size < (second := self._faces.at(index + 1))[1] < 1.1 * size:
            index, (font, size) = index + 1, second
        if not NOMINAL[0] < size < NOMINAL[1]:
            size = characters.size_and_angle(index)[0]
        base, right = self._origin(index)[1], self._origin(last)[0]
        is_upright = len(text) < 4 or right > left + size
        if not (size > 1 and is_upright and isfinite(base + right)):
            return None
        if text.startswith(("Abstract", "ABSTRACT")) and base > self._frame.height / 5:
            self._lowest = base + size  # the title and its authors stand higher
        return Line(text, range(start, last + 1), left, max(left, right + size / 2), base, size, font)

    def _origin(self, index: int) -> tuple[float, float]:
        at, m = ctypes.addressof(self._numbers), self._frame.shown
        calls.origin_at(self._handle, index, at, at + 8)
        x, y = self._numbers[:2]
        return m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f

    def _runs(self, line: Line) -> list[Run]:
        handle, box, m, last, spaced = self._handle, self._box, self._frame.shown, None, False
        runs: list[Run] = []
        for index in line.indices:
            code = calls.unicode_at(handle, index)
            if code == 32 and not calls.is_unmapped_at(handle, index):
                # PDFium invents spaces between letters that are set wide, but it knows that an f overhangs.
                spaced = spaced or not calls.is_invented_at(handle, index) or (bool(runs) and runs[-1].text == "f")
                continue
            if not (item := calls.object_at(handle, index)):
                continue
            if item != last:
                last, (font, size), base = item, self._faces.at(index), self._origin(index)[1]
                size = size if 0.3 < size / line.size < 3 else line.size  # a Type 3 font's can be anything
            calls.loose_box_at(handle, index, box)
            x0, x1 = m.a * box[0] + m.c * box[3] + m.e, m.a * box[2] + m.c * box[1] + m.e
            text = chr(code) if 43 < code < 123 and code not in font.codes else self._character(index, font)
            if text == " ":
                spaced = True
            elif text and isfinite(x0 + x1 + base):
                runs.append(Run(text, min(x0, x1), max(x0, x1), base, size, font, index, spaced))
                spaced = False
        return runs

    def _character(self, index: int, font: Font) -> str:
        code, mapped = calls.unicode_at(self._handle, index), not calls.is_unmapped_at(self._handle, index)
        if mapped and code in (2, 0xFFFE):
            return "\ufffe"  # a hyphen at the line's end
        if 0xD800 <= code < 0xE000:  # half of a mathematical letter
            whole = code_of_pair(code, calls.unicode_at(self._handle, index + 1))
            return character(whole, font, mapped=True) if code < 0xDC00 else ""
        text = character(code, font, mapped=mapped)
        if text == UNKNOWN and 32 <= code < 127:  # a Type 3 font's codes are usually ASCII
            return STROKE if code == 32 else chr(code)
        return text


def is_raised(run: Run, line: Line) -> bool:
    return line.base - run.base > SAME_BASE * line.size


def is_apart(before: Run, run: Run) -> bool:
    space = KERNED_SPACE if before.text.islower() and run.text in ("A", "T", "V", "W", "Y") else SPACE
    return run.spaced or run.x0 - before.x1 > space * max(before.size, run.size)
