"""Asks the renderer whether objects leave a trace on the page."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import PdfBitmap, PdfPage, raw

from tbcap_tui.sources.pdf import calls
from tbcap_tui.sources.pdf.marks import Rect, around
from tbcap_tui.sources.pdf.objects import Frame

PAGE_PIXELS = 1200  # on its longer side
FAINTEST = 6  # of 255: a smaller change cannot be seen


def leave_traces(page: PdfPage, frame: Frame, items: Sequence[int], boxes: Sequence[Rect]) -> list[bool]:
    """For each box, whether it looks different without these objects. Only the boxes' part of the page is rendered."""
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
    changed = np.abs(whole - picture()) >= FAINTEST
    for item in items:
        calls.set_active(item, True)

    def within(start: float, end: float, origin: int) -> slice:
        """A pixel on the edge can hold what stands beside the box."""
        first, last = ceil(start * scale) - origin, floor(end * scale) - origin
        return slice(first, last) if last - first > 2 else slice(max(first - 1, 0), last + 1)

    return [bool(changed[within(y0, y1, top), within(x0, x1, left)].any()) for x0, y0, x1, y1 in boxes]
