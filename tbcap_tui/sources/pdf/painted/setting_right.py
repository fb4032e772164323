"""Brings a page that is upside down, or drawn in units of its own, into the frame that all rules assume."""

import ctypes
from collections import Counter
from math import atan2, degrees, hypot, isfinite
from statistics import median

from pypdfium2 import PdfPage, PdfTextPage, raw

from tbcap_tui.sources.pdf.painted import calls

_SAMPLES = 21  # characters
_SMALLEST_PAGE = 350  # points, on its longer side
_SMALLEST_TYPE, _USUAL_TYPE = 4.5, 10.0
_UPSIDE_DOWN = 0.8  # of the samples


def set_right(page: PdfPage, text: PdfTextPage) -> bool:
    """Whether it has changed the page, in memory. Then the page has to be loaded again."""
    handle, count, matrix = calls.address(text.raw), text.count_chars(), (ctypes.c_float * 6)()
    angles, sizes, rotation = Counter[int](), list[float](), page.get_rotation()
    for index in (at for at in range(0, count, count // _SAMPLES + 1) if calls.unicode_at(handle, at) > 32):
        calls.matrix_at(handle, index, matrix)
        a, b, c, d = (each * calls.size_at(handle, index) for each in matrix[:4])
        if isfinite(a + b + c + d) and a * d > b * c:  # a mirrored font says nothing of which way is up
            angles[(round(degrees(atan2(-b, a))) + rotation) % 360] += 1
            sizes.append(hypot(c, d))
    is_upside_down = angles[180] > _UPSIDE_DOWN * angles.total()
    if is_upside_down:
        page.set_rotation((rotation + 180) % 360)
    # PDFium does not tell a page's /UserUnit, but tiny type on a tiny page does.
    is_tiny = bool(sizes) and max(page.get_size()) < _SMALLEST_PAGE and 0 < median(sizes) < _SMALLEST_TYPE
    if is_tiny:
        _enlarge(page, min(_USUAL_TYPE / median(sizes), 3 * _SMALLEST_PAGE / max(page.get_size())))
    return is_upside_down or is_tiny


def _enlarge(page: PdfPage, scale: float) -> None:
    sides = [side * scale for side in page.get_bbox()]
    raw.FPDFPage_TransFormWithClip(page, raw.FS_MATRIX(scale, 0, 0, scale, 0, 0), None)
    page.set_mediabox(*sides)
    page.set_cropbox(*sides)
