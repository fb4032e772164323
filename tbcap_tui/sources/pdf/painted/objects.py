"""All that a page paints, in order, and where. In points, from the top left of the page as it is shown."""

import ctypes
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from pypdfium2 import PdfMatrix, PdfPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.marks import Rect, around, common, is_empty

TEXT, PATH, IMAGE, FORM = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM
THICKEST_RULE = 3.2  # points, as PDFium bounds a stroke: twice its width
MOST_IN_FIGURE = 3000  # objects; the strokes of a larger form are a plot's
MOST_IN_CLIP = 64  # segments; a longer outline is taken to hold the whole page
DEEPEST_FORM = 8
WHOLE_PAGE = 0.25  # of its area, for a form that is all that the page holds
FEW_OBJECTS = 12
PAGINATION = "Pagination"


class Frame(NamedTuple):
    width: float
    height: float
    shown: PdfMatrix


@dataclass(slots=True, eq=False)
class Painted:
    """A form comes before what it holds."""

    item: int  # PDFium's address
    kind: int
    box: Rect  # what its clip leaves of it
    matrix: PdfMatrix  # of the form or page that holds it
    order: int
    pictured: bool  # it is a figure, or belongs to one
    form: "Painted | None"  # that holds it
    clip: Rect | None = None  # where that cuts a part off
    oddly_clipped: bool = False  # by an outline that is no rectangle
    overprinted: bool = False  # to look bold
    covers: tuple[Rect, ...] = ()  # that hide parts of it

    def own_matrix(self) -> PdfMatrix:
        """From its own units to the page as it is shown."""
        return calls.matrix_of(self.item).multiply(self.matrix)


def page_frame(page: PdfPage) -> Frame:
    left, bottom, right, top = page.get_bbox()
    width, height = max(right - left, 1), max(top - bottom, 1)
    shown = {
        90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
        180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
        270: PdfMatrix(0, -1, -1, 0, top, right),
    }.get(page.get_rotation(), PdfMatrix(1, 0, 0, -1, -left, top))
    return Frame(width, height, shown) if shown.a else Frame(height, width, shown)


def placed(corners: list[float], matrix: PdfMatrix) -> Rect:
    left, bottom, right, top = corners
    a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
    if a and b:
        xs, ys = zip(*(matrix.on_point(x, y) for x in (left, right) for y in (bottom, top)), strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    x0, x1 = a * left + c * bottom + e, a * right + c * top + e
    y0, y1 = b * left + d * bottom + f, b * right + d * top + f
    return (x0 if x0 < x1 else x1, y0 if y0 < y1 else y1, x1 if x0 < x1 else x0, y1 if y0 < y1 else y0)


class Objects:
    """At a `glance` there is no text, and nothing from within figures."""

    def __init__(self, page: PdfPage, *, glance: bool = False) -> None:
        self.frame, self._glance = page_frame(page), glance
        self.painted: list[Painted] = []
        self.clipped_away: list[int] = []  # text
        self._outlines: dict[int, tuple[Rect, bool]] = {}
        self._page: Rect = (0, 0, self.frame.width, self.frame.height)
        handle = calls.address(page.raw)
        items = [calls.page_object(handle, index) for index in range(raw.FPDFPage_CountObjects(page))]
        self._walk(items, self.frame.shown, self._page, None, 0)

    def _walk(self, items: list[int], matrix: PdfMatrix, window: Rect, form: Painted | None, depth: int) -> None:
        pictured = bool(form and form.pictured)
        is_plot = pictured and len(items) > MOST_IN_FIGURE
        for item, kind in zip(items, map(calls.type_of, items), strict=True):
            if (self._glance and kind == TEXT) or (is_plot and kind == PATH):
                continue
            x0, y0, x1, y1 = box = placed(calls.bounds_of(item), matrix)
            if not isfinite(x0 + y0 + x1 + y1):
                continue
            each = Painted(item, kind, box, matrix, len(self.painted) + 1, pictured, form)
            clip = self._clip(each, window)
            if x0 < clip[0] or y0 < clip[1] or x1 > clip[2] or y1 > clip[3]:
                each.clip, each.box = clip, common(box, clip)
                if kind != FORM and is_empty(each.box):
                    self.clipped_away += [item] * (kind == TEXT)
                    continue
            self.painted.append(each)
            if kind == FORM:
                self._enter(each, clip, len(items) <= FEW_OBJECTS, depth)

    def _enter(self, form: Painted, window: Rect, is_nearly_alone: bool, depth: int) -> None:
        x0, y0, x1, y1 = form.box
        is_page = is_nearly_alone and (x1 - x0) * (y1 - y0) > WHOLE_PAGE * self.frame.width * self.frame.height
        form.pictured = form.pictured or not (is_page or min(x1 - x0, y1 - y0) <= THICKEST_RULE)
        if depth >= DEEPEST_FORM or (self._glance and form.pictured):
            return
        inner, first = [calls.form_object(form.item, at) for at in range(calls.form_size(form.item))], len(self.painted)
        self._walk(inner, form.own_matrix(), window, form, depth + 1)
        if len(self.painted) > first and len(inner) <= MOST_IN_FIGURE:
            form.box = around(each.box for each in self.painted[first:])  # its own bounds ignore its clips
        elif len(inner) <= MOST_IN_FIGURE:
            self.painted.pop()

    def _clip(self, each: Painted, window: Rect) -> Rect:
        """PDFium gives a form's box to its objects as a clip."""
        clip = calls.clip_of(each.item)
        for index in range(calls.clip_size(clip)):
            # Objects share their outlines, so the first segment's address names one.
            if (key := calls.clip_segment(clip, index, 0)) not in self._outlines:
                self._outlines[key] = self._outline(clip, index, each.matrix)
            box, is_odd = self._outlines[key]
            window, each.oddly_clipped = common(window, box), each.oddly_clipped or is_odd
        return window

    def _outline(self, clip: int, index: int, matrix: PdfMatrix) -> tuple[Rect, bool]:
        if not 0 < (count := calls.clip_segments(clip, index)) <= MOST_IN_CLIP:
            return self._page, True
        xs, ys = zip(*(calls.point_of(calls.clip_segment(clip, index, at)) for at in range(count)), strict=True)
        is_odd = count > 6 or len({round(x) for x in xs}) > 2 or len({round(y) for y in ys}) > 2
        return placed([min(xs), min(ys), max(xs), max(ys)], matrix), is_odd


class Marks:
    """Tells which marked content an object stands in."""

    def __init__(self) -> None:
        self._known: dict[int, str] = {}
        self._buffer, self._length = (ctypes.c_ushort * 32)(), ctypes.c_ulong()

    def of(self, item: int) -> list[tuple[str, int]]:
        """Each one's tag, and its address."""
        return [(self._tag(mark := calls.mark_of(item, at)), mark) for at in range(calls.mark_count(item))]

    def _tag(self, mark: int) -> str:
        if mark not in self._known:
            handle, size = calls.pointer(mark, raw.FPDF_PAGEOBJECTMARK), ctypes.sizeof(self._buffer)
            fits = raw.FPDFPageObjMark_GetName(handle, self._buffer, size, self._length) and self._length.value <= size
            tag = bytes(self._buffer)[: self._length.value - 2].decode("utf-16-le", "replace") if fits else ""
            # Only heads, feet and watermarks have a subtype. PDFium does not tell which.
            has_subtype = raw.FPDFPageObjMark_GetParamValueType(handle, b"Subtype") == raw.FPDF_OBJECT_NAME
            self._known[mark] = PAGINATION if tag == "Artifact" and has_subtype else tag
        return self._known[mark]
