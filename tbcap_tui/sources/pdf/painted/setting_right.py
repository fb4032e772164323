"""Brings a page that is turned over, or drawn in units of its own, into the frame that all rules assume."""

import ctypes
import re
from collections import Counter
from collections.abc import Callable
from math import atan2, degrees, hypot, isfinite
from statistics import median

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.paper.labels import TABLE_WORDS
from tbcap_tui.sources.pdf.painted import calls

_SAMPLES = 21  # characters
_SMALLEST_PAGE = 350  # points, on its longer side
_SMALLEST_TYPE, _USUAL_TYPE = 4.5, 10.0
_LABEL_LINE = re.compile(rf"(?m)^\W*(?:[A-Z]\S* ){{0,2}}(?:{'|'.join(map(re.escape, TABLE_WORDS))})")


def angle_of_paper(first: PdfPage, text: PdfTextPage) -> int:
    """From its first page. A table there may be set sideways on purpose, and is read as that."""
    return 0 if _LABEL_LINE.search(text.get_text_range()) else _sampled(first, text)[0]


def set_right(page: PdfPage, text: PdfTextPage, paper_angle: Callable[[], int]) -> bool:
    """Whether it has changed the page, in memory. Then the page has to be loaded again."""
    angle, sizes = _sampled(page, text)
    is_turned = angle == 180 or (angle in (90, 270) and angle == paper_angle())
    if is_turned:
        page.set_rotation((page.get_rotation() - angle) % 360)
    # PDFium does not tell a page's /UserUnit, but tiny type on a tiny page does.
    is_tiny = bool(sizes) and max(page.get_size()) < _SMALLEST_PAGE and 0 < median(sizes) < _SMALLEST_TYPE
    if is_tiny:
        _enlarge(page, min(_USUAL_TYPE / median(sizes), 3 * _SMALLEST_PAGE / max(page.get_size())))
    return is_turned or is_tiny


def _sampled(page: PdfPage, text: PdfTextPage) -> tuple[int, list[float]]:
    """The angle, clockwise, at which most of its characters are shown, and their sizes."""
    handle, count, matrix = calls.address(text.raw), text.count_chars(), (ctypes.c_float * 6)()
    angles, sizes, rotation = Counter[int](), list[float](), page.get_rotation()
    for index in (at for at in range(0, count, count // _SAMPLES + 1) if calls.unicode_at(handle, at) > 32):
        calls.matrix_at(handle, index, matrix)
        a, b, c, d = (each * calls.size_at(handle, index) for each in matrix[:4])
        if isfinite(a + b + c + d) and a * d > b * c:  # a mirrored font says nothing of which way is up
            angles[(round(degrees(atan2(-b, a))) + rotation) % 360] += 1
            sizes.append(hypot(c, d))
    return next((angle for angle, count in angles.items() if 2 * count > angles.total()), 0), sizes


def _enlarge(page: PdfPage, scale: float) -> None:
    sides = [side * scale for side in page.get_bbox()]
    raw.FPDFPage_TransFormWithClip(page, raw.FS_MATRIX(scale, 0, 0, scale, 0, 0), None)
    page.set_mediabox(*sides)
    page.set_cropbox(*sides)
