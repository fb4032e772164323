"""A page's characters, in the order in which it draws them, by the direction in which they run."""

import ctypes
from collections import defaultdict
from math import atan2, cos, degrees, hypot, isfinite, radians, sin
from operator import attrgetter
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

from tbcap_tui.layout.reading import UNKNOWN
from tbcap_tui.sources.pdf import calls
from tbcap_tui.sources.pdf.accents import STROKE
from tbcap_tui.sources.pdf.drawing import Drawing
from tbcap_tui.sources.pdf.fonts import SPACE, Font, character, font_named
from tbcap_tui.sources.pdf.marks import Run

SMALLEST_SIZE = 1.0  # points
AXIS = 0.25  # of the size: how far over the baseline TeX centres a bracket
_LINE_END_HYPHENS = (2, 0xFFFE)
_BREAKS = (10, 13, 32)


class _Setting(NamedTuple):
    """What the characters of one text object share."""

    angle: int
    across: tuple[float, float, float]  # a point's place along the line is a x + b y + c
    down: tuple[float, float, float]
    base: float
    size: float
    font: Font
    known: dict[int, tuple[str, bool]]  # of the font: each code's text, and whether that is a guess
    bold: bool


class Characters:
    def __init__(self, text: PdfTextPage, drawing: Drawing) -> None:
        self._text, self._handle, self._drawing = text, calls.address(text.raw), drawing
        self._fonts: dict[int, tuple[Font, dict[int, tuple[str, bool]]]] = {}
        self._point, self._matrix = (ctypes.c_double * 2)(), (ctypes.c_float * 6)()

    def by_angle(self) -> dict[int, list[Run]]:
        found: dict[int, list[Run]] = defaultdict(list)
        handle, drawing, box = self._handle, self._drawing, (ctypes.c_float * 4)()
        setting: _Setting | None = None
        last, order, pictured, spaced, invented, box_at = None, 0, False, False, False, ctypes.addressof(box)
        for index in range(self._text.count_chars()):
            code = calls.unicode_at(handle, index)
            if code in _BREAKS and not calls.is_unmapped_at(handle, index):
                # PDFium invents a space at a gap. It knows the true widths, which the box of an italic f hides.
                invented = bool(calls.is_invented_at(handle, index))
                spaced = not (invented and setting and setting.font.space > SPACE)
                continue
            if (item := calls.object_at(handle, index)) != last:
                last, setting = item, self._setting(item, index) if item else None
                spaced = spaced and not invented
                order = drawing.order.get(item, drawing.objects + index)
                pictured = item in drawing.in_figure or item not in drawing.order
            if not setting or 0xDC00 <= code <= 0xDFFF:
                continue
            angle, (a, b, c), _, base, size, font, known, bold = setting
            text, guessed = known.get(code) or self._decoded(code, index, item, setting)
            if text == " ":
                spaced, invented = True, False
                continue
            calls.loose_box_at(handle, index, box_at)
            left, top, right, bottom = box[:]
            x0, x1 = a * left + b * bottom + c, a * right + b * top + c
            if angle % 90:
                x0 = self._along(index, setting.across)
                x1 = x0 + 0.7 * size  # a slanted box does not show the width
            elif x0 > x1:
                x0, x1 = x1, x0
            if font.hangs or text == "√":
                base = self._middle(index, setting) + AXIS * size
            if (
                spaced
                and invented
                and text in ("L", "l")
                and 0.02 < (self._along(index - 1, setting.across) - x0) / size < 0.1
            ):
                text = (
                    "Ł" if text == "L" else "ł"
                )  # TeX's stroke has the code of a space, and PDFium drops a second space
            if text and isfinite(x0 + x1 + base):
                found[angle].append(Run(text, x0, x1, base, size, font, order, spaced, pictured, guessed, bold))
            spaced = False
        # PDFium sorts a line from left to right, which would mix a superscript with the subscript under it.
        return {angle: sorted(runs, key=attrgetter("order")) for angle, runs in found.items()}

    def size_and_angle(self, index: int) -> tuple[float, int]:
        calls.matrix_at(self._handle, index, self._matrix)
        shown, (a, b, c, d, _, _) = self._drawing.shown, self._matrix[:]
        size = calls.size_at(self._handle, index)
        if not isfinite(a + b + c + d + size):
            return 0, 0
        angle = round(degrees(atan2(size * (a * shown.b + b * shown.d), size * (a * shown.a + b * shown.c))) / 5) * 5
        return abs(size * (a * d - b * c)) / (hypot(a, b) or 1), angle % 360

    def _setting(self, item: int, index: int) -> _Setting | None:
        """None for text that cannot be seen."""
        (size, angle), drawing = self.size_and_angle(index), self._drawing
        m, x, y = drawing.shown, cos(radians(angle)), sin(radians(angle))
        at = self._along(index, (m.a, m.c, m.e)), m.b * self._point[0] + m.d * self._point[1] + m.f
        if not (size >= SMALLEST_SIZE and -size < at[0] < drawing.width + size and 0 < at[1] < drawing.height + size):
            return None
        mode = calls.render_mode_of(item)
        backgrounds = (*drawing.fills, *drawing.figures) if not mode and calls.is_white(item) else None
        if backgrounds is not None and not any(
            b[0] - 1 <= at[0] <= b[2] and b[1] <= at[1] <= b[3] + 1 for b in backgrounds
        ):
            return None
        if (face := calls.font_of(item)) not in self._fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
            self._fonts[face] = font_named(name.value.decode("latin-1")), {}
        font, known = self._fonts[face]
        across = m.a * x + m.b * y, m.c * x + m.d * y, m.e * x + m.f * y
        down = m.b * x - m.a * y, m.d * x - m.c * y, m.f * x - m.e * y
        bold = font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        return _Setting(angle, across, down, at[1] * x - at[0] * y, size, font, known, bold)

    def _decoded(self, code: int, index: int, item: int, setting: _Setting) -> tuple[str, bool]:
        mapped = not calls.is_unmapped_at(self._handle, index)
        if mapped and code in _LINE_END_HYPHENS:
            return "-", False
        if 0xD800 <= code < 0xDC00:
            low = calls.unicode_at(self._handle, index + 1)
            return character(0x10000 + (code << 10 & 0xFFC00) + (low & 0x3FF), setting.font, mapped=True), False
        text = character(code, setting.font, mapped=mapped)
        if code == 32 and not mapped and text == UNKNOWN:
            text = STROKE  # in TeX's text fonts, and a space in any other
        guessed = text == UNKNOWN and not mapped and 32 <= code < 127 and _is_drawn_font(item)
        result = (chr(code), True) if guessed else (text, False)
        if code not in _LINE_END_HYPHENS:
            setting.known[code] = result
        return result

    def _along(self, index: int, axis: tuple[float, float, float]) -> float:
        at = ctypes.addressof(self._point)
        calls.origin_at(self._handle, index, at, at + 8)
        return float(axis[0] * self._point[0] + axis[1] * self._point[1] + axis[2])

    def _middle(self, index: int, setting: _Setting) -> float:
        left, bottom, right, top = self._text.get_charbox(index)
        return float(setting.down[0] * (left + right) / 2 + setting.down[1] * (bottom + top) / 2 + setting.down[2])


def _is_drawn_font(item: int) -> bool:
    """A Type 3 font has no program, and its codes are usually ASCII."""
    length = ctypes.c_size_t()
    raw.FPDFFont_GetFontData(ctypes.cast(ctypes.c_void_p(calls.font_of(item)), raw.FPDF_FONT), None, 0, length)
    return not length.value
