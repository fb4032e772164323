"""A page's rules, shading and figures. In points, from the top left of the page as it is shown."""

import ctypes
from dataclasses import dataclass, field
from itertools import pairwise
from math import isfinite

from pypdfium2 import PdfMatrix, PdfPage, raw

from tbcap_tui.sources.pdf import calls
from tbcap_tui.sources.pdf.marks import Bar, Rect

THICKEST_RULE = 3.2  # points, as PDFium bounds a stroke: twice its width
MOST_IN_FIGURE = 3000  # objects; the strokes of a larger form are a plot's
MOST_SEGMENTS = 20_000  # on a page
MOST_RULES = 20_000
DEEPEST_FORM = 8
WHOLE_PAGE = 0.5  # of its area, for a form that is all that the page holds
FEW_OBJECTS = 12


@dataclass
class Drawing:
    width: float
    height: float
    shown: PdfMatrix
    rules: list[Bar] = field(default_factory=list)
    fills: list[Rect] = field(default_factory=list)
    figures: list[Rect] = field(default_factory=list)
    order: dict[int, int] = field(default_factory=dict)  # of the text objects among all objects, by address
    in_figure: set[int] = field(default_factory=set)
    objects: int = 0
    segments: int = 0


def page_frame(page: PdfPage) -> Drawing:
    """With nothing drawn yet."""
    left, bottom, right, top = page.get_bbox()
    width, height = max(right - left, 1), max(top - bottom, 1)
    shown = {
        90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
        180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
        270: PdfMatrix(0, -1, -1, 0, top, right),
    }.get(page.get_rotation(), PdfMatrix(1, 0, 0, -1, -left, top))
    return Drawing(width, height, shown) if shown.a else Drawing(height, width, shown)


def drawing_of(page: PdfPage, *, figures_too: bool = True) -> Drawing:
    drawing, handle = page_frame(page), calls.address(page.raw)
    items = [calls.page_object(handle, index) for index in range(raw.FPDFPage_CountObjects(page))]
    _walk(drawing, items, drawing.shown, 0, False, figures_too)
    if len(drawing.rules) > MOST_RULES:
        drawing.rules = sorted(drawing.rules, key=lambda bar: bar.x0 + bar.y0 - bar.x1 - bar.y1)[:MOST_RULES]
    return drawing


def _walk(drawing: Drawing, items: list[int], matrix: PdfMatrix, depth: int, pictured: bool, figures_too: bool) -> None:
    for item in items:
        drawing.objects += 1
        kind = calls.type_of(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawing.order[item] = drawing.objects
            if pictured:
                drawing.in_figure.add(item)
            continue
        x0, y0, x1, y1 = box = _placed(calls.bounds_of(item), matrix)
        if not isfinite(sum(box)):
            continue
        thin = min(x1 - x0, y1 - y0) <= THICKEST_RULE
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = calls.form_size(item)
            large = (x1 - x0) * (y1 - y0) > WHOLE_PAGE / 2 * drawing.width * drawing.height
            whole = not pictured and large and len(items) <= FEW_OBJECTS
            if not (whole or pictured or thin):
                drawing.figures.append(box)
            if depth < DEEPEST_FORM and (whole or (figures_too and count <= MOST_IN_FIGURE)):
                inner = [calls.form_object(item, index) for index in range(count)]
                _walk(drawing, inner, _matrix_of(item).multiply(matrix), depth + 1, not (whole or thin), figures_too)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            if max(x1 - x0, y1 - y0) > 1.2 and (thin or drawing.segments < MOST_SEGMENTS):
                _add_path(drawing, item, box, thin, matrix)
        elif thin:
            drawing.rules.append(Bar(*box, drawing.objects))  # dvips draws a rule as a picture of one dot
        elif not pictured and (x1 - x0) * (y1 - y0) < 0.9 * drawing.width * drawing.height:
            drawing.figures.append(box)


def _add_path(drawing: Drawing, item: int, box: Rect, thin: bool, matrix: PdfMatrix) -> None:
    path, filled, stroked = ctypes.cast(ctypes.c_void_p(item), raw.FPDF_PAGEOBJECT), ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    is_stroked = bool(stroked.value) and not calls.is_white(item, stroked=True)
    is_filled = bool(filled.value) and not calls.is_white(item)
    if not (is_stroked or is_filled) or len(drawing.rules) > 10 * MOST_RULES:
        return
    count = raw.FPDFPath_CountSegments(path)
    if thin and count <= 5:
        x0, y0, x1, y1 = box
        inset = min(x1 - x0, y1 - y0) / 2 if is_stroked else 0
        drawing.rules.append(Bar(x0 + inset, y0 + inset, x1 - inset, y1 - inset, drawing.objects))
        return
    drawing.segments += min(count, MOST_IN_FIGURE)
    outlines = _outlines(path, count, _matrix_of(item).multiply(matrix)) if count <= MOST_IN_FIGURE else None
    if outlines is None:
        if min(box[2] - box[0], box[3] - box[1]) > 15:
            drawing.figures.append(box)
        return
    for points in outlines:
        sides = [_placed([*start, *end]) for start, end in pairwise(points)]
        if is_stroked:
            level = (side for side in sides if min(side[2] - side[0], side[3] - side[1]) < 0.5)
            drawing.rules += (Bar(*side, drawing.objects) for side in level)
        if is_filled and 3 <= len(sides) <= 6:
            xs, ys = zip(*points, strict=True)
            whole = min(xs), min(ys), max(xs), max(ys)
            if min(whole[2] - whole[0], whole[3] - whole[1]) <= THICKEST_RULE:
                drawing.rules.append(Bar(*whole, drawing.objects))
            else:
                drawing.fills.append(whole)
        elif is_filled:
            drawing.fills.append(box)


def _outlines(path: object, count: int, matrix: PdfMatrix) -> list[list[tuple[float, float]]] | None:
    """The corners of each part of a path. None for a curve, or a line with many slopes."""
    outlines: list[list[tuple[float, float]]] = [[]]
    x, y, slopes = ctypes.c_float(), ctypes.c_float(), 0
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind, point = raw.FPDFPathSegment_GetType(segment), matrix.on_point(x.value, y.value)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        elif outlines[-1]:
            slopes += min(abs(point[axis] - outlines[-1][-1][axis]) for axis in (0, 1)) > 2
        if kind == raw.FPDF_SEGMENT_BEZIERTO or slopes > 2:
            return None
        outlines[-1].append(point)
    return outlines


def _matrix_of(item: int) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(ctypes.cast(ctypes.c_void_p(item), raw.FPDF_PAGEOBJECT), matrix)
    return PdfMatrix.from_raw(matrix)


def _placed(corners: list[float], matrix: PdfMatrix | None = None) -> Rect:
    x0, y0, x1, y1 = corners
    if matrix:
        (x0, y0), (x1, y1) = matrix.on_point(x0, y0), matrix.on_point(x1, y1)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
