"""Sorts what a page paints into rules, shading, figures and other ink."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from pypdfium2 import PdfMatrix, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.marks import Bar, Rect, around, common, is_empty
from tbcap_tui.sources.pdf.painted.objects import FORM, MOST_IN_FIGURE, PATH, TEXT, THICKEST_RULE, Frame, Painted

MOST_SEGMENTS = 20_000  # on a page
MOST_RULES = 20_000
# In points.
SMALLEST_BAR = 1.2
SMALLEST_FIGURE = 15
LARGEST_SWATCH = 11  # a larger box shades a cell
DOT_GAP = 5
LONGEST_DASH = 8
LEAST_DOTS = 10


@dataclass
class Drawing:
    frame: Frame
    rules: list[Bar] = field(default_factory=list)
    fills: list[Rect] = field(default_factory=list)
    tints: list[calls.Colour] = field(default_factory=list)  # of the fills
    figures: list[Rect] = field(default_factory=list)
    ink: list[Rect] = field(default_factory=list)  # whatever is neither rule nor shading
    dots: list[Bar] = field(default_factory=list)
    segments: int = 0


def drawing_of(painted: Iterable[Painted], frame: Frame) -> Drawing:
    drawing = Drawing(frame)
    for each in painted:
        if each.kind == TEXT:
            continue
        x0, y0, x1, y1 = each.box
        thin = min(x1 - x0, y1 - y0) <= THICKEST_RULE
        if each.kind == FORM:
            drawing.figures += [each.box] * (each.pictured and not (each.form and each.form.pictured))
        elif each.kind == PATH:
            if len(drawing.rules) <= 10 * MOST_RULES and (thin or drawing.segments < MOST_SEGMENTS):
                _add_path(drawing, each, thin)
        elif thin:
            _add_bar(drawing, each.box, each)  # dvips draws a rule as a picture of one dot
        elif (x1 - x0) * (y1 - y0) < 0.9 * frame.width * frame.height:
            drawing.ink.append(each.box)
            drawing.figures += [each.box] * (not each.pictured)
    drawing.rules += _dotted_rules(drawing.dots)
    if len(drawing.rules) > MOST_RULES:
        drawing.rules = sorted(drawing.rules, key=lambda bar: bar.x0 + bar.y0 - bar.x1 - bar.y1)[:MOST_RULES]
    return drawing


def _add_bar(drawing: Drawing, box: Rect, of: Painted) -> None:
    if is_empty(box := common(box, of.clip) if of.clip else box):
        return
    length = max(box[2] - box[0], box[3] - box[1])
    if length > SMALLEST_BAR:
        drawing.rules.append(Bar(*box, of.order))
    if length <= THICKEST_RULE or (length <= LONGEST_DASH and box[2] - box[0] == length):
        drawing.dots.append(Bar(*box, of.order))


def _add_path(drawing: Drawing, path: Painted, thin: bool) -> None:
    filled, stroked = calls.draw_mode_of(path.item)
    is_stroked = stroked and not calls.is_white(calls.colour_of(path.item, stroked=True))
    is_filled = filled and not calls.is_white(calls.colour_of(path.item))
    if not (is_stroked or is_filled):
        return
    count, (x0, y0, x1, y1) = calls.path_segments(path.item), path.box
    if thin and count <= 5:
        inset = min(x1 - x0, y1 - y0) / 2 if is_stroked else 0
        _add_bar(drawing, (x0 + inset, y0 + inset, x1 - inset, y1 - inset), path)
        return
    drawing.segments += min(count, MOST_IN_FIGURE)
    outlines = _outlines(path.item, count, path.own_matrix()) if count <= MOST_IN_FIGURE else None
    if outlines is None and thin:
        _add_bar(drawing, path.box, path)  # a dot, a row of dots, or a line with round ends
    elif outlines is None:
        drawing.ink.append(path.box)
        drawing.figures += [path.box] * (min(x1 - x0, y1 - y0) > SMALLEST_FIGURE)
    for points in outlines or ():
        sides = [(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in pairwise(points)]
        for side in sides if is_stroked else ():
            if min(side[2] - side[0], side[3] - side[1]) < 0.5:
                _add_bar(drawing, side, path)
            else:
                drawing.ink.append(side)
        if is_filled and sides:
            _add_fill(drawing, around(sides) if 3 <= len(sides) <= 6 else path.box, path)


def _add_fill(drawing: Drawing, box: Rect, path: Painted) -> None:
    narrower, wider = sorted((box[2] - box[0], box[3] - box[1]))
    if narrower <= THICKEST_RULE:
        _add_bar(drawing, box, path)
    elif not is_empty(box := common(box, path.box)):
        drawing.fills.append(box)
        drawing.tints.append(() if path.pictured else calls.colour_of(path.item))
        drawing.ink += [box] * (wider <= LARGEST_SWATCH and wider < 1.2 * narrower)


def _outlines(path: int, count: int, matrix: PdfMatrix) -> list[list[tuple[float, float]]] | None:
    """The corners of each part of a path. None for a curve, or a line with many slopes."""
    outlines: list[list[tuple[float, float]]] = [[]]
    slopes = 0
    for index in range(count):
        segment = calls.path_segment(path, index)
        kind, (x, y) = calls.segment_type(segment), matrix.on_point(*calls.point_of(segment))
        if kind == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        elif outlines[-1]:
            slopes += abs(x - outlines[-1][-1][0]) > 2 and abs(y - outlines[-1][-1][1]) > 2
        if kind == raw.FPDF_SEGMENT_BEZIERTO or slopes > 2:
            return None
        outlines[-1].append((x, y))
    return outlines


def _dotted_rules(dots: Iterable[Bar]) -> Iterator[Bar]:
    levels: dict[int, list[Bar]] = defaultdict(list)
    for dot in dots:
        levels[round(dot.y0 + dot.y1)].append(dot)
    for level in levels.values():
        rows: list[list[Bar]] = []
        for dot in sorted(level):
            if not rows or dot.x0 - rows[-1][-1].x1 > DOT_GAP:
                rows.append([])
            rows[-1].append(dot)
        yield from (row[0]._replace(x1=row[-1].x1) for row in rows if len(row) >= LEAST_DOTS)
