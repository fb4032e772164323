"""Finds what a page holds and does not show. Geometry names the suspects, and the renderer has the last word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, floor, hypot
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import PdfBitmap, PdfPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.marks import Rect, around, centre_in, common, is_empty
from tbcap_tui.sources.pdf.painted.objects import (
    FORM,
    IMAGE,
    PAGINATION,
    PATH,
    TEXT,
    THICKEST_RULE,
    Frame,
    Marks,
    Objects,
    Painted,
)

MOST_COVERS = 1500  # the largest on a page
MOST_PROBES = 12  # of one kind, on a page; the rest are made as one
MOST_LETTERS = 40  # of a watermark, that are compared with the text
SCAN = 0.6  # of the page's area: the least that a scan covers
SCAN_LAYER = 4  # times as much hidden text as shown text, on a picture
MARGIN = 0.2  # of the page's height, where heads and feet stand
WATERMARK_SIZE = 2.2  # times the body's
OVERLAY_SIZE = 1.3  # likewise, where it runs over other text
OVERPRINT = 0.1  # of its longer side: the farthest shift
PALE = 140  # of 255
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_STROKED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)

Each = TypeVar("Each")
PAGE_PIXELS = 1200  # on its longer side
FAINTEST = 6  # of 255: a smaller change cannot be seen


class Shown(NamedTuple):
    painted: list[Painted]
    unseen_text: list[int]  # addresses
    scanned: bool  # some of the text is what OCR made of a picture


def shown_on(page: PdfPage, objects: Objects, body_size: float) -> Shown:
    sifter = _Sifter(page, objects)
    sifter.drop_marked()
    sifter.drop_unpainted(body_size)
    sifter.drop_covered()
    sifter.drop_forms()
    sifter.drop_overprints()
    unseen = [each.item for each in objects.painted if each.kind == TEXT and each in sifter.gone]
    return Shown(sifter.left(), [*objects.clipped_away, *unseen], bool(sifter.scan_layer))


class _Sifter:
    def __init__(self, page: PdfPage, objects: Objects) -> None:
        self._page, self._frame, self._all = page, objects.frame, objects.painted
        self.gone: set[Painted] = set()
        self.scan_layer: set[Painted] = set()

    def left(self, kind: int | None = None) -> list[Painted]:
        return [each for each in self._all if each not in self.gone and kind in (None, each.kind)]

    def drop_marked(self) -> None:
        """What is marked as a watermark, or is in a layer that is off."""
        marks, layers = Marks(), defaultdict[int, list[Painted]](list)
        for each in (each for each in self._all if calls.mark_count(each.item)):
            for tag, mark in marks.of(each.item):
                if tag == PAGINATION and MARGIN < (each.box[1] + each.box[3]) / 2 / self._frame.height < 1 - MARGIN:
                    self.gone.add(each)
                elif tag == "OC":
                    layers[mark].append(each)
        for layer in _few([*layers.values()]):
            self._drop_traceless(layer)
        self._drop_contents()

    def drop_unpainted(self, body_size: float) -> None:
        """Text in an invisible mode, in the colour of its ground, clipped by an odd outline, or a watermark."""
        texts, invisible, suspects, white = self.left(TEXT), [], [], []
        grounds = [each for each in self.left() if each.kind not in (TEXT, FORM) and _is_broad(each.box)]
        grounds = [each for each in grounds if each.kind != PATH or _is_tinted(each)]
        tints = {calls.colour_of(each.item)[:3] for each in grounds if each.kind == PATH}
        pale = defaultdict[tuple[calls.Colour, int], list[Painted]](list)
        for text in texts:
            mode = calls.render_mode_of(text.item)
            colour = calls.colour_of(text.item, stroked=mode in _STROKED)
            if mode in _UNPAINTED or colour[3:] == (0,):
                invisible.append(text)
            elif _is_watermark(text, colour, body_size):
                self.gone.add(text)
            elif calls.is_white(colour) and not _ground_of(text, grounds):
                white.append(text)
            elif colour[:3] in tints and (ground := _ground_of(text, grounds)):
                suspects += [text] * (calls.colour_of(ground.item)[:3] == colour[:3])
            elif text.oddly_clipped and not text.pictured:
                suspects.append(text)
            elif _is_pale(colour) and not text.pictured and (size := _size_of(text)) > OVERLAY_SIZE * body_size:
                pale[colour, round(size)].append(text)
        # PDFium gives white for the colour of a gradient too.
        inks = self._trace(white, [each.box for each in white], darker=True)
        self.gone.update(text for text, is_inked in zip(white, inks, strict=True) if not is_inked)
        self._drop_traceless(suspects)
        self._drop_unless_scanned(invisible)
        self._drop_overlays(pale)

    def drop_covered(self) -> None:
        objects = [each for each in self.left() if each.kind != FORM and each not in self.scan_layer]
        broad = (each for each in objects if each.kind != TEXT and _is_broad(each.box))
        covers = [*filter(None, (each if each.kind == IMAGE or _is_filled(each) else _band_of(each) for each in broad))]
        covers = sorted(covers, key=lambda each: -_area(each.box))[:MOST_COVERS]
        under_pictures, scan_area = [], SCAN * self._frame.width * self._frame.height
        for pairs in _few([*_under(covers, objects)]):
            pairs = [(cover, each) for cover, each in pairs if each not in self.gone]
            parts = [common(cover.box, each.box) for cover, each in pairs]
            for (cover, each), part, shows in zip(pairs, parts, self._trace([e for _, e in pairs], parts), strict=True):
                if not shows and _area(part) < 0.9 * _area(each.box):
                    each.covers += (cover.box,)
                elif not shows and cover.kind == IMAGE and each.kind == TEXT and _area(cover.box) > scan_area:
                    under_pictures.append(each)
                elif not shows:
                    self.gone.add(each)
        self._drop_unless_scanned(under_pictures)

    def drop_forms(self) -> None:
        """A form can be in a layer, or wholly transparent, without a mark. One that shows its longest text is on."""
        longest: dict[Painted, Painted] = {}
        for text in sorted(self.left(TEXT), key=lambda text: _area(text.box)):
            if text.form and text not in self.scan_layer:
                longest[text.form] = text
        for forms in _few([[form] for form in longest]):
            shows = self._trace(forms, [longest[form].box for form in forms])
            self._drop_traceless([form for form, is_on in zip(forms, shows, strict=True) if not is_on])
        self._drop_contents()

    def drop_overprints(self) -> None:
        """Text that is printed again in its place counts once. A little to the side, it is bold."""
        first: dict[tuple[int, int], list[Painted]] = defaultdict(list)
        for text in self.left(TEXT):
            x0, y0, x1, y1 = text.box
            cells = {(int(x // 4), int(y // 4)) for x in (x0 - 1, x0 + 1) for y in (y0 - 1, y0 + 1)}
            twin = next((other for cell in cells for other in first.get(cell, ()) if _is_twin(text, other)), None)
            if twin:
                twin.overprinted = twin.overprinted or abs(twin.box[0] - x0) + abs(twin.box[1] - y0) > 0.02
                self.gone.add(text)
            elif x1 > x0 and y1 > y0 and len(near := first[int(x0 // 4), int(y0 // 4)]) < MOST_PROBES:
                near.append(text)

    def _drop_overlays(self, pale: dict[tuple[calls.Colour, int], list[Painted]]) -> None:
        """Pale text of one colour and size is a watermark if it runs over other text, as no heading does."""
        for group in [*pale.values()][:MOST_PROBES]:
            others = set(self.left(TEXT)).difference(group)
            crossed = {other for text in group[:MOST_LETTERS] for other in others if _crosses(text.box, other.box)}
            self.gone.update(group if len(crossed) > 1 else ())

    def _drop_unless_scanned(self, unseen: list[Painted]) -> None:
        if not unseen:
            return
        shown = list(set(self.left(TEXT)) - set(unseen) - self.scan_layer)
        pictures = sorted((each.box for each in self.left(IMAGE)), key=_area)[-MOST_PROBES:]
        for picture in pictures if shown else [(0, 0, self._frame.width, self._frame.height)]:
            hidden, seen = ([text for text in texts if centre_in(text.box, picture)] for texts in (unseen, shown))
            if sum(_area(text.box) for text in hidden) > SCAN_LAYER * sum(_area(text.box) for text in seen):
                self.scan_layer.update(hidden)
        self.gone.update(set(unseen) - self.scan_layer)

    def _drop_traceless(self, suspects: Sequence[Painted]) -> None:
        shows = self._trace(suspects, [each.box for each in suspects])
        self.gone.update(each for each, is_seen in zip(suspects, shows, strict=True) if not is_seen)

    def _drop_contents(self) -> None:
        for each in self._all if self.gone else ():
            if each.form in self.gone:
                self.gone.add(each)

    def _trace(self, suspects: Sequence[Painted], boxes: Sequence[Rect], *, darker: bool = False) -> list[bool]:
        return (
            leave_traces(self._page, self._frame, [each.item for each in suspects], boxes, darker=darker)
            if suspects
            else []
        )


def _few(groups: list[list[Each]]) -> list[list[Each]]:
    return [*groups[:MOST_PROBES], [each for group in groups[MOST_PROBES:] for each in group]]


def _under(covers: Sequence[Painted], objects: Sequence[Painted]) -> Iterator[list[tuple[Painted, Painted]]]:
    """For each cover, the earlier text that it hides some letters of, and the other objects that it holds whole."""
    if not covers:
        return
    x0, y0, x1, y1 = np.array([each.box for each in objects]).T
    order, is_text = np.array([each.order for each in objects]), np.array([each.kind == TEXT for each in objects])
    in_figure = np.array([each.pictured for each in objects])
    for cover in covers:
        left, top, right, bottom = cover.box
        across, down = np.minimum(x1, right) - np.maximum(x0, left), np.minimum(y1, bottom) - np.maximum(y0, top)
        shorter = np.minimum(x1 - x0, y1 - y0)
        letters = is_text & (np.minimum(across, down) > 0.5 * shorter) & (shorter > 0)
        whole = ~is_text & ~in_figure & (across >= x1 - x0 - 0.1) & (down >= y1 - y0 - 0.1)
        found = [objects[at] for at in np.flatnonzero((order < cover.order) & (letters | whole)).tolist()]
        # Boxes that are painted over each other, as a cell's shading is, are not worth a rendering.
        if any(each.kind == TEXT or not _is_broad(each.box) for each in found):
            yield [(cover, each) for each in found]


def _is_watermark(text: Painted, colour: calls.Colour, body_size: float) -> bool:
    """Two of three: large, pale and slanted. Large text that is white is a title on a dark ground."""
    is_pale = _is_pale(colour)
    if not is_pale and min(text.box[2] - text.box[0], text.box[3] - text.box[1]) < WATERMARK_SIZE * body_size:
        return False
    matrix = text.own_matrix()
    is_large = _size_of(text) > WATERMARK_SIZE * body_size
    is_slanted: bool = min(abs(matrix.a), abs(matrix.b)) > 0.15 * hypot(matrix.a, matrix.b)
    return is_pale + is_large + is_slanted >= 2


@lru_cache(maxsize=256)
def _is_pale(colour: calls.Colour) -> bool:
    return bool(colour) and not calls.is_white(colour) and 255 - (255 - sum(colour[:3]) / 3) * colour[3] / 255 > PALE


def _size_of(text: Painted) -> float:
    matrix = text.own_matrix()
    return calls.font_size_of(text.item) * hypot(matrix.c, matrix.d)


def _crosses(box: Rect, other: Rect) -> bool:
    shared = common(box, other)
    return not is_empty(shared) and shared[3] - shared[1] > 0.3 * (other[3] - other[1]) > 0


def _band_of(path: Painted) -> Painted | None:
    """A straight stroke that is broad enough to hide text, with its true box. PDFium's is twice as broad."""
    if path.kind != PATH or path.pictured or calls.path_segments(path.item) != 2:
        return None
    matrix = path.own_matrix()
    half = calls.stroke_width_of(path.item) * hypot(matrix.a, matrix.b) / 2
    if 2 * half <= THICKEST_RULE:
        return None
    ends = (matrix.on_point(*calls.point_of(calls.path_segment(path.item, at))) for at in (0, 1))
    x0, y0, x1, y1 = around((x, y, x, y) for x, y in ends)
    box = (x0, y0 - half, x1, y1 + half) if x1 - x0 > y1 - y0 else (x0 - half, y0, x1 + half, y1)
    return replace(path, box=common(box, path.box))


def _is_twin(text: Painted, other: Painted) -> bool:
    shifts: list[float] = [own - theirs for own, theirs in zip(text.box, other.box, strict=True)]
    if abs(shifts[0] - shifts[2]) + abs(shifts[1] - shifts[3]) > 0.01:
        return False
    longer = max(text.box[2] - text.box[0], text.box[3] - text.box[1], 4)
    is_near = all(abs(shift) < min(1, OVERPRINT * longer) for shift in shifts)
    return is_near and bool(calls.font_of(text.item) == calls.font_of(other.item))


def _ground_of(text: Painted, grounds: Sequence[Painted]) -> Painted | None:
    under = (each for each in reversed(grounds[-MOST_COVERS:]) if each.order < text.order)
    return next((each for each in under if not is_empty(common(text.box, each.box))), None)


def _is_tinted(path: Painted) -> bool:
    """Or a stroke that is broad enough to write on."""
    filled, stroked = calls.draw_mode_of(path.item)
    return not calls.is_white(calls.colour_of(path.item)) if filled else stroked and calls.path_segments(path.item) < 3


def _is_filled(each: Painted) -> bool:
    return each.kind == PATH and calls.draw_mode_of(each.item)[0] and calls.path_segments(each.item) > 3


def _is_broad(box: Rect) -> bool:
    return box[2] - box[0] > THICKEST_RULE and box[3] - box[1] > THICKEST_RULE


def _area(box: Rect) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def leave_traces(
    page: PdfPage, frame: Frame, items: Sequence[int], boxes: Sequence[Rect], *, darker: bool = False
) -> list[bool]:
    """For each box, whether these objects make it look different, or `darker`. Only the boxes' part is rendered."""
    scale = PAGE_PIXELS / max(frame.width, frame.height)
    left, top, right, bottom = (at * scale for at in around(boxes))
    left, top = floor(left), floor(top)
    size = max(ceil(right) - left, 1), max(ceil(bottom) - top, 1)

    def picture() -> NDArray[np.int16]:
        bitmap = PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        raw.FPDF_RenderPageBitmap(
            bitmap, page, -left, -top, round(frame.width * scale), round(frame.height * scale), 0, 0
        )
        return np.array(bitmap.to_numpy(), np.int16)

    whole = picture()
    for item in items:
        calls.set_active(item, False)
    change = picture() - whole
    changed = (change if darker else np.abs(change)) >= FAINTEST
    for item in items:
        calls.set_active(item, True)

    def within(start: float, end: float, origin: int) -> slice:
        """A pixel on the edge can hold what stands beside the box."""
        first, last = ceil(start * scale) - origin, floor(end * scale) - origin
        return slice(first, last) if last - first > 2 else slice(max(first - 1, 0), last + 1)

    return [bool(changed[within(y0, y1, top), within(x0, x1, left)].any()) for x0, y0, x1, y1 in boxes]
