"""Follows a table's rows past the rules that were found for it, where the source knows the size of its type.

A table that breaks at a page's foot has no closing rule, and stripes need not be of one width.
"""

from collections.abc import Sequence

from tbcap_tui.layout.floats.areas import Area, TableFinder, rows_beyond
from tbcap_tui.layout.geometry import Word, box_of, holds, intersect, padded, shared_width, union
from tbcap_tui.layout.page import SMALL_PRINT, Size
from tbcap_tui.layout.text.columns import is_running_text
from tbcap_tui.layout.text.furniture import is_page_number
from tbcap_tui.layout.text.lines import Line, is_tabular, joined, rows_of
from tbcap_tui.layout.text.notes import is_note, is_worded_as_note, opens_note
from tbcap_tui.paper.reading import Box

# In the table's text sizes.
FIRST_GAP = 2.2  # after a rule
ROW_GAP = 4.2  # an empty row can part two groups
NEXT_LINE = 0.7
SAME_SIZE = 0.06
MOST_ACROSS = 3  # lines in a row that keep to no column, as a subheading's do


def grown(areas: Sequence[Area], finder: TableFinder) -> list[Area]:
    """Areas that grow into each other become one."""
    kept: list[Area] = []
    for area in sorted(areas, key=lambda area: area.box.y0):
        if not any(holds(other.box, area.box) for other in kept):
            for downwards in (True, False):
                area.box = _Growth(area, areas, finder).box(downwards)
            kept.append(area)
    return [area for area in areas if area in kept]


def is_followed_by_its_type(words: Sequence[Word], area: Area, areas: Sequence[Area], finder: TableFinder) -> bool:
    """Whether the page goes on drawing text like the table's, right under it, with no rule to end the table."""
    page, box, last = finder.page, box_of(words), max(word.traits.order for word in words)
    size = page.size_of(words)
    after = next((p for p in finder.pieces if last and any(word.traits.order == last + 1 for word in p.words)), None)
    if not after or page.horizontals_between(box.y1 - 2, after.y1 - size.tall / 2) or after.y1 <= box.y1:
        return False
    is_alike = abs(page.size_of(after.words).tall / size.tall - 1) < SAME_SIZE / 2
    is_near = holds(padded(area.box, size.em, (ROW_GAP + 2) * size.tall), after)
    stands_out = size.tall < SMALL_PRINT * page.size.tall or after.x0 > box.x0 + 3 * size.em
    is_other = any(holds(other.box, after) for other in areas if other is not area) or is_page_number(after)
    is_in_place = is_alike and is_near and stands_out and not is_other
    return is_in_place and not is_worded_as_note(after.raw_text) and is_note(after)


class _Growth:
    def __init__(self, area: Area, areas: Sequence[Area], finder: TableFinder) -> None:
        self._box, self._finder, self._others = area.box, finder, [other for other in areas if other is not area]
        inside = [piece for piece in finder.pieces if holds(area.box, piece)]
        rows = rows_of(inside, finder.size)
        self._cells = max(rows, key=len, default=[])
        self._size: Size = finder.page.size_of([word for piece in inside for word in piece.words])

    def box(self, downwards: bool) -> Box:
        if len(self._cells) < 2 or not self._cells[0].words[0].traits.is_sized:
            return self._box
        box, edge, across = self._box, self._box.y1 if downwards else self._box.y0, 0
        held: list[Line] = []  # lines that are the table's if a row of cells follows
        for row in rows_beyond(box, downwards, self._finder.pieces, (box.x0, box.x1), self._size):
            line = joined(row)
            top = line.y1 - round(self._size.tall)
            gap = (top - edge if downwards else edge - line.y1) / self._size.tall
            widest = FIRST_GAP if self._finder.page.horizontals_between(edge - 1, edge + 1) else ROW_GAP
            if gap > widest or not self._could_be_row(row, edge):
                break
            has_grown = box != self._box
            if other := next((other for other in self._others if holds(other.box, row[0])), None):
                if not (has_grown and downwards):
                    break
                box = union([box, other.box])
            columns = [self._columns_under(piece) for piece in row]
            across = across + 1 if any(len(each) > 1 for each in columns) and len(row) == 1 else 0
            if across > MOST_ACROSS or (downwards and opens_note(line.raw_text)):
                break
            is_wrapped = gap < NEXT_LINE and not (held or across) and (has_grown or 0 not in columns[0])
            if self._is_row_of_cells(row, columns) or is_wrapped:
                box, held = union([box, box_of([*held, *row])]), []
            else:
                held += row
            edge = line.y1 if downwards else top
        return box

    def _could_be_row(self, row: Sequence[Line], edge: int) -> bool:
        finder, line, reach = self._finder, joined(row), padded(self._box, 2 * self._size.em, 0)
        step = Box(self._box.x0, min(edge, line.y0) + 2, self._box.x1, max(edge, line.y1) - 2)
        return (
            abs(finder.page.size_of(line.words).tall / self._size.tall - 1) < SAME_SIZE
            and reach.x0 <= line.x0
            and line.x1 <= reach.x1
            and (len(row) > 2 or not any(is_running_text(piece, finder.page, finder.gutter) for piece in row))
            and not any(intersect(step, caption.box) for caption in finder.captions)
            and not any(holds(figure, line) and not holds(figure, self._box) for figure in finder.page.figures)
        )

    def _columns_under(self, piece: Line) -> list[int]:
        return [column for column, cell in enumerate(self._cells) if shared_width(cell.box, piece.box) > 0]

    def _is_row_of_cells(self, row: Sequence[Line], columns: Sequence[list[int]]) -> bool:
        """Most of its pieces keep to a column each."""
        own = {each[0] for each in columns if len(each) == 1}
        return is_tabular(row, self._size) and len(own) > 1 and 4 * sum(len(each) > 1 for each in columns) <= len(row)
