"""Tables that are known to be there: one that the paper names, or the rest of one that broke off."""

from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.layout.floats.areas import Area, TableFinder, Window, rows_beyond
from tbcap_tui.layout.floats.captions import CaptionBlock
from tbcap_tui.layout.geometry import box_of, holds, intersect, padded, shared_width, union
from tbcap_tui.layout.page import FIGURE_FONT, PAGE_SIDE, SMALL_PRINT, UPRIGHT_PAGE, Page
from tbcap_tui.layout.rules import MOST_OF_WIDTH
from tbcap_tui.layout.text.columns import is_running_text
from tbcap_tui.layout.text.furniture import TOP_OF_TEXT
from tbcap_tui.layout.text.lines import Line, is_tabular, joined, lines_of, pieces_of, rows_of
from tbcap_tui.paper.labels import is_to_be_continued, says_continued, split_label
from tbcap_tui.paper.reading import Box

# Shares of the page's height.
LOW = 0.72  # a table can break off here, before a tall row
FOOTER = 0.88
# In text sizes.
FIRST_GAP = 7.0
ROW_GAP = 3.0
CLOSING_RULE = 1.6


class Sought(NamedTuple):
    """What the rest of the paper says that a page may hold."""

    labels: tuple[str, ...] = ()
    columns: int = 0  # of a table that the page before ends with
    is_open: bool = False  # that table has no closing rule, or says that it goes on
    later_columns: int = 0  # of a table that opens the next page, and may have begun on this one


class Ending(NamedTuple):
    """Of a table that is the last thing in its column."""

    is_announced: bool  # it says that it goes on
    is_closed: bool  # by a rule

    @property
    def is_open(self) -> bool:
        return self.is_announced or not self.is_closed


def ending_of(box: Box, page: Page, *, sideways: bool = False) -> Ending | None:
    height, tall = PAGE_SIDE * (UPRIGHT_PAGE if sideways else 1), page.size.tall
    under = pieces_of(lines_of([word for word in page.words if word.y1 > box.y1 + 1], page.size), page.size)
    lines = [joined(row) for row in rows_of([each for each in under if shared_width(each.box, box) > 0], page.size)]
    # A reminder can stand flush right, past the text of the last column.
    near = [each for each in under if each.y0 - box.y1 < ROW_GAP * tall and each.x0 > box.x0]
    is_announced = any(is_to_be_continued(line.raw_text) for line in (*lines[:12], *near))
    is_last = box.y1 >= LOW * height and len(lines) <= 3 and all(line.y1 >= FOOTER * height for line in lines)
    rules = page.horizontals_between(box.y1 - 0.5 * tall, box.y1 + CLOSING_RULE * tall)
    is_closed = sum(max(rule.share_of(box), 0) for rule in rules) > MOST_OF_WIDTH
    return Ending(is_announced, is_closed) if is_announced or is_last else None


def opens_afresh(page: Page) -> bool:
    """Whether the page begins with something else than the rest of a table: prose, a heading or a caption."""
    lines = [line for line in lines_of(page.words, page.size) if len(line.raw_text) > 4]
    lines = [line for line in lines if line.words[0].font != FIGURE_FONT]
    return any(split_label(line.raw_text) and not says_continued(line.raw_text) for line in lines[:3]) or any(
        line.y0 < TOP_OF_TEXT
        and page.size_of(line.words).tall > SMALL_PRINT * page.size.tall
        and all(len(piece.words) > 4 or piece.words[0].traits.bold for piece in line.pieces(2 * page.size.em))
        for line in lines[:2]
    )


def area_by(caption: CaptionBlock, finder: TableFinder, areas: Sequence[Area]) -> Area | None:
    """Whatever stands under or over the caption, as far as running text."""
    window = finder.windows(caption)[1]
    found = (_rows_from(caption.box, side, window, finder, areas) for side in (True, False))
    return next((_area_of(rows) for rows in found if rows), None)


def area_at_top(window: Window, finder: TableFinder, areas: Sequence[Area]) -> Area | None:
    """The rows of cells that a page or a column opens with."""
    own = [piece for piece in finder.pieces if window[0] <= piece.x0 and piece.x1 <= window[1]]
    for row in rows_of(own, finder.size)[:4]:
        top = box_of(row)
        held = next((area for area in areas if holds(padded(area.box, 2, 2), row[0])), None)
        if top.y0 > TOP_OF_TEXT or held or any(is_running_text(piece, finder.page, finder.gutter) for piece in row):
            return held
        rows = _rows_from(top._replace(y1=top.y0 - 2, y0=top.y0 - 2), True, window, finder, areas, least=1)
        is_apart = len(rows) > 1 and rows[1][0].y0 - top.y1 > ROW_GAP / 2 * finder.size.tall  # as a running head is
        if rows and is_tabular(row, finder.size) and not is_apart and (len(rows) > 1 or len(row) > 2):
            return _area_of(rows)
    return None


def _rows_from(
    start: Box, downwards: bool, window: Window, finder: TableFinder, areas: Sequence[Area], least: int = 2
) -> list[list[Line]]:
    size, edge, taken = finder.size, start.y1 if downwards else start.y0, list[list[Line]]()
    for row in rows_beyond(start, downwards, finder.pieces, window, size):
        line = joined(row)
        gap = line.y0 - edge if downwards else edge - line.y1
        step = Box(line.x0, min(edge, line.y0) + 2, line.x1, max(edge, line.y1) - 2)
        others = [*(c.box for c in finder.captions if c.box != start), *(area.box for area in areas)]
        if gap > (ROW_GAP if taken else FIRST_GAP) * size.tall or any(intersect(step, box) for box in others):
            break
        if len(row) < 3 and all(is_running_text(piece, finder.page, finder.gutter) for piece in row):
            break
        taken.append(row)
        edge = line.y1 if downwards else line.y0
    cells = [at for at, row in enumerate(taken) if is_tabular(row, size)]
    if len(cells) >= least:
        wrapped = [row for row in taken[cells[-1] + 1 :][:3] if row[0].x0 > taken[cells[-1]][0].x1 and downwards]
        return taken[: cells[-1] + 1] + wrapped
    return []


def _area_of(rows: Sequence[Sequence[Line]]) -> Area:
    return Area(union(map(box_of, rows)), sought=True)
