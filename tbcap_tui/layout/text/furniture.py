"""Takes running heads, page numbers, footnotes and algorithms out of a page's lines."""

import re
from collections.abc import Sequence

from tbcap_tui.layout.geometry import holds
from tbcap_tui.layout.page import SMALL_PRINT, Page
from tbcap_tui.layout.rules import stacks
from tbcap_tui.layout.text.columns import Gutter
from tbcap_tui.layout.text.lines import ENDS_SENTENCE, Line
from tbcap_tui.paper.reading import Box

# Shares of the page's height, in thousandths.
HEAD_ZONE = 160
TOP_OF_TEXT = 200
FOOT_ZONE = 780
FOOTNOTE_ZONE = 500
SET_OFF = 1.45  # times the distance between baselines

_PAGE_NUMBER = re.compile(r"[–—-]? ?(Page )?(\d{1,4}|[ivx]+)( ?(/|of) ?\d+)? ?[–—-]?")


def without_furniture(lines: Sequence[Line], page: Page, gutter: Gutter | None, pitch: float) -> list[Line]:
    if not lines:
        return []
    gone = {*_margin_lines(lines, page, pitch, at_top=True), *_margin_lines(lines, page, pitch, at_top=False)}
    kept = [line for line in lines if line not in gone]
    boxes = [*_footnote_boxes(kept, page, gutter), *_algorithm_boxes(page)]
    return [line for line in kept if not any(holds(box, line) for box in boxes)] if boxes else kept


def is_page_number(line: Line) -> bool:
    return line.y0 > FOOT_ZONE and bool(_PAGE_NUMBER.fullmatch(line.raw_text))


def _margin_lines(lines: Sequence[Line], page: Page, pitch: float, at_top: bool) -> list[Line]:
    """The page's first or last row, if it stands apart and does not read as a line of a paragraph."""
    edge = lines[0].y1 if at_top else lines[-1].y1
    row = [line for line in lines if abs(line.y1 - edge) <= 0.5 * page.size.tall]
    if all(_PAGE_NUMBER.fullmatch(line.raw_text) for line in row):
        return row
    is_outermost = all(word.y1 >= edge - pitch if at_top else word.y1 <= edge + pitch for word in page.words)
    if (edge > HEAD_ZONE if at_top else edge < FOOT_ZONE) or not is_outermost:
        return []
    distance = min((abs(line.y1 - edge) for line in lines if line not in row), default=10 * pitch)
    if distance < min(SET_OFF * pitch, 2.2 * page.size.tall + 0.3 * pitch):
        return []
    pieces = [piece for line in row for piece in line.pieces(2 * page.size.em)]
    if any(_PAGE_NUMBER.fullmatch(piece.raw_text) for piece in pieces):
        return row
    lower_case = sum(word.text.islower() for line in row for word in line.words) / sum(len(line.words) for line in row)
    if at_top:
        reads_on = row[0].words[0].text[0].islower() or (ENDS_SENTENCE.search(row[0].raw_text) and lower_case > 0.6)
        flush = abs(row[0].x0 - min(line.x0 for line in lines)) <= 2 * page.size.em
        return [] if flush and (reads_on or (lower_case > 0.6 and edge > 0.7 * HEAD_ZONE)) else row
    return [] if lower_case > 0.5 else row


def _footnote_boxes(lines: Sequence[Line], page: Page, gutter: Gutter | None) -> list[Box]:
    """Small print under a short rule that starts at a column's margin."""
    boxes = []
    for at, start, end in page.horizontals_between(FOOTNOTE_ZONE, 1000):
        if not 2 * page.size.em <= end - start <= 400:
            continue
        right = gutter.right if gutter and start < gutter.left else 10_000
        column = [line for line in lines if start - 2 * page.size.em <= line.x0 < right]
        below = [line for line in column if line.y1 > at]
        is_at_margin = below and abs(min(line.x0 for line in column) - start) <= page.size.em
        if not is_at_margin or below[0].y0 - at > 1.5 * page.size.tall:
            continue
        above = page.size_of([word for line in column if line.y1 <= at for word in line.words])
        if page.size_of([word for line in below for word in line.words], above).em < SMALL_PRINT * above.em:
            boxes.append(Box(start - round(2 * page.size.em), at, right, 10_000))
    return boxes


def _algorithm_boxes(page: Page) -> list[Box]:
    """From the rule over an algorithm's caption to the second one under it."""
    titles = [word for word in page.words if word.text == "Algorithm"]
    boxes = []
    for stack in stacks(page.horizontals) if titles else ():
        for top, middle, bottom in zip(stack, stack[1:], stack[2:], strict=False):
            right, low = top.start + round(8 * page.size.em), min(middle.at, top.at + round(2 * page.size.tall))
            if any(holds(Box(top.start, top.at, right, low), title) for title in titles):
                boxes.append(Box(top.start, top.at, top.end, bottom.at))
    return boxes
