"""A page's characters, in the order in which it draws them, by the direction in which they run."""

import ctypes
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import atan2, cos, degrees, hypot, isfinite, radians, sin
from typing import NamedTuple, Self

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.fonts import SPACE
from tbcap_tui.sources.pdf.painted.marks import Run, centre_in, turned
from tbcap_tui.sources.pdf.painted.objects import Painted, page_frame
from tbcap_tui.sources.pdf.printed.faces import Face
from tbcap_tui.sources.pdf.printed.letters import Letter

SMALLEST_SIZE = 1.0  # points
AXIS = 0.25  # of the size: how far over the baseline TeX centres a bracket
SUPERIOR_SIZE, SUPERIOR_RISE = 0.65, 0.35
SMALL_CAPITAL = 0.9  # of a capital's size, at most
# An unclear glyph goes through the making of words as a character of this private plane.
STAND_INS = range(0xF0000, 0xFFFFE)
_BREAKS = (10, 13, 32)


class _Setting(NamedTuple):
    """What the characters of one text object share."""

    angle: int
    across: tuple[float, float, float]  # a point's place along the line is a x + b y + c
    down: tuple[float, float, float]
    base: float
    size: float
    face: Face
    bold: bool


class Characters:
    def __init__(
        self, page: PdfPage, text: PdfTextPage, unclear: dict[Letter, str] | None = None, *, scanned: bool = False
    ) -> None:
        """`unclear` gets the stand-in of each unclear glyph."""
        self._page, self._text, self._handle = page, text, calls.address(text.raw)
        self._frame, self._scanned = page_frame(page), scanned
        self._faces: dict[int, Face] = {}
        self._point, self._matrix = (ctypes.c_double * 2)(), (ctypes.c_float * 6)()
        self._unclear = {} if unclear is None else unclear
        self.objects_read: set[int] = set()
        self.indexes: dict[Run, int] | None = None  # filled, for a caller that sets it

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for face in self._faces.values():
            face.close()

    def by_angle(self, shown: Mapping[int, Painted]) -> dict[int, list[Run]]:
        """Of these text objects, by address."""
        found: dict[int, list[Run]] = defaultdict(list)
        of_faces: dict[Face, list[Run]] = defaultdict(list)
        greek: list[tuple[Face, Run, str]] = []
        in_capitals: dict[Face, set[int]] = defaultdict(set)
        handle, box, last, spaced, invented = self._handle, (ctypes.c_float * 4)(), None, False, False
        unicode_at, object_at, loose_box_at = calls.unicode_at, calls.object_at, calls.loose_box_at
        setting: _Setting | None = None
        painted, box_at = None, ctypes.addressof(box)
        for index in range(self._text.count_chars()):
            code = unicode_at(handle, index)
            if code in _BREAKS and not calls.is_unmapped_at(handle, index):
                # PDFium invents a space at a gap. It knows the true widths, which the box of an italic f hides.
                invented = bool(calls.is_invented_at(handle, index))
                spaced = not (invented and setting and setting.face.font.space > SPACE)
                continue
            if (item := object_at(handle, index)) != last:
                last, painted = item, shown.get(item)
                before, setting = setting, self._setting(painted, index) if painted else None
                spaced = spaced and (
                    not invented or _changes_face(before, setting, unicode_at(handle, index - 2), code)
                )
                if setting:
                    assert painted
                    angle, (a, b, c), _, line, size, face, bold = setting
                    font, known, order, pictured = face.font, face.known, painted.order, painted.pictured
                    is_cut, runs, of_face = bool(painted.clip or painted.covers), found[angle], of_faces[face]
                    self.objects_read.add(item)
            if not setting or 0xDC00 <= code <= 0xDFFF:
                continue
            loose_box_at(handle, index, box_at)
            left, top, right, bottom = box[:]
            x0, x1, base = a * left + b * bottom + c, a * right + b * top + c, line
            if angle % 90:
                x0 = self._along(index, setting.across)
                x1 = x0 + 0.7 * size  # a slanted box does not show the width
            elif x0 > x1:
                x0, x1 = x1, x0
            if not isfinite(x0 + x1 + base):
                continue
            key = code, int((x1 - x0) / size * 30 + 0.37)
            text, guessed, rival, superior, leaning, is_capital = letter = known.get(key) or face.letter(index, key)
            if text == " ":
                spaced, invented = True, False
                continue
            if rival:
                text = self._unclear.setdefault(letter, chr(STAND_INS[len(self._unclear) % len(STAND_INS)]))
            elif font.hangs or text == "√":
                base = self._middle(index, setting) + AXIS * size
            elif spaced and invented and text in ("L", "l") and font.codes:
                # TeX's stroke has the code of a space, and PDFium drops a second space.
                is_stroked = 0.02 < (self._along(index - 1, setting.across) - x0) / size < 0.1
                text = {"L": "Ł", "l": "ł"}[text] if is_stroked else text
            run = Run(text, x0, x1, base, size, font, order, spaced, pictured, guessed, bold)
            if leaning:
                greek.append((face, run, leaning))
            if is_capital:
                in_capitals[face].add(order)
            if superior:
                run.base, run.size = base - SUPERIOR_RISE * size, SUPERIOR_SIZE * size
            if text and not (is_cut and _is_hidden(run, angle, painted)):
                runs.append(run)
                of_face.append(run)
                if self.indexes is not None:
                    self.indexes[run] = index
            spaced = False
        for run in (run for face, own in of_faces.items() if not face.font.bold and face.is_heavy for run in own):
            run.bold = True
        for face, run, text in greek:
            run.text = run.text if face.has_latin else text
        for face, orders in in_capitals.items():
            _case_by_size(of_faces[face], orders)
        return found

    def size_and_angle(self, index: int) -> tuple[float, int]:
        calls.matrix_at(self._handle, index, self._matrix)
        shown, (a, b, c, d, _, _) = self._frame.shown, self._matrix[:]
        size, item = calls.size_at(self._handle, index), calls.object_at(self._handle, index)
        if not (item and isfinite(a + b + c + d + size)):
            return 0, 0
        angle = round(degrees(atan2(size * (a * shown.b + b * shown.d), size * (a * shown.a + b * shown.c))) / 5) * 5
        return self._face(item, index).em * abs(size * (a * d - b * c)) / (hypot(a, b) or 1), angle % 360

    def _face(self, item: int, index: int) -> Face:
        if (font := calls.font_of(item)) not in self._faces:
            self._faces[font] = Face(self._page, self._text, index, unseen=self._scanned)
        return self._faces[font]

    def _setting(self, painted: Painted, index: int) -> _Setting | None:
        """None for text that is too small to read."""
        size, angle = self.size_and_angle(index)
        if not size >= SMALLEST_SIZE:
            return None
        m, x, y = self._frame.shown, cos(radians(angle)), sin(radians(angle))
        at = self._along(index, (m.a, m.c, m.e)), m.b * self._point[0] + m.d * self._point[1] + m.f
        face = self._face(painted.item, index)
        across = m.a * x + m.b * y, m.c * x + m.d * y, m.e * x + m.f * y
        down = m.b * x - m.a * y, m.d * x - m.c * y, m.f * x - m.e * y
        is_outlined = calls.render_mode_of(painted.item) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        bold = face.font.bold or is_outlined or painted.overprinted
        return _Setting(angle, across, down, at[1] * x - at[0] * y, size, face, bold)

    def _along(self, index: int, axis: tuple[float, float, float]) -> float:
        at = ctypes.addressof(self._point)
        calls.origin_at(self._handle, index, at, at + 8)
        return float(axis[0] * self._point[0] + axis[1] * self._point[1] + axis[2])

    def _middle(self, index: int, setting: _Setting) -> float:
        left, bottom, right, top = self._text.get_charbox(index)
        return float(setting.down[0] * (left + right) / 2 + setting.down[1] * (bottom + top) / 2 + setting.down[2])


def _case_by_size(runs: Sequence[Run], orders: Collection[int]) -> None:
    """Capitals set smaller serve as small capitals. A glyph then has one value for both cases, so size decides."""
    sizes, mixed = defaultdict[float, set[float]](set), set[int]()
    for run in runs:
        sizes[run.base].add(run.size)
        mixed.update([run.order] * run.text.isupper())
    for run in (run for run in runs if run.order in orders and run.text.isascii()):
        if run.size < SMALL_CAPITAL * max(sizes[run.base]):
            run.text = run.text.lower()
        elif run.order in mixed or min(sizes[run.base]) < SMALL_CAPITAL * run.size:
            run.text = run.text.upper()


def _changes_face(before: _Setting | None, after: _Setting | None, *codes: int) -> bool:
    """Between two letters of running text, where an italic's overhang can hide a space."""
    return (
        before is not None
        and after is not None
        and before.face is not after.face
        and abs(before.size - after.size) + abs(before.base - after.base) < 0.1
        and not (before.face.font.codes or after.face.font.codes)
        and all(code < 128 and chr(code).isalpha() for code in codes)
    )


def _is_hidden(run: Run, angle: int, painted: Painted | None) -> bool:
    assert painted
    box = turned((run.x0, run.base - 0.6 * run.size, run.x1, run.base), -angle)
    return bool(painted.clip and not centre_in(box, painted.clip)) or any(centre_in(box, c) for c in painted.covers)
