"""Signs in the print that a grid's rows or columns were cut in the wrong places."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, islice

from tbcap_tui.layout.geometry import Word, box_of, holds, padded, shared_height, shared_width, union
from tbcap_tui.layout.grid.gaps import SPACE, WIDE_GAP
from tbcap_tui.layout.grid.spans import Cell
from tbcap_tui.layout.page import CellWords, Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.paper.reading import Box, Position

MOST_MARKS = 100


def cells_with_gaps(cells: Sequence[Cell], words: CellWords, header_rows: int, size: Size) -> list[Position]:
    """Those that may be two."""
    spanning = (cell for cell in cells if 0 < cell.first < cell.last and cell.top >= header_rows)
    found = {(cell.top, cell.first) for cell in spanning if _wide_gaps(words[cell.top, cell.first][0], size)}
    return sorted(found | {at for at, lines in words.items() if _has_odd_gap(lines, size)})


def cells_at_ink(cells: Sequence[Cell], ink: Sequence[Box], frame: Box, size: Size) -> list[Position]:
    """The cell nearest to each mark within the table. A mark around words is their ground, or a ring."""
    if not ink:
        return []
    boxes = {cell: box_of(cell.words) for cell in cells}
    region = union([frame, *(padded(box, size.em, 0) for box in boxes.values())])
    words = [word for cell in cells for word in cell.words]
    marks = [mark for mark in ink if holds(region, mark) and not any(holds(mark, word) for word in words)]

    def nearest(mark: Box) -> Position:
        """By row and by column, as the mark's own cell can be empty."""
        row = max(cells, key=lambda cell: (min(shared_height(boxes[cell], mark), 1), shared_width(boxes[cell], mark)))
        column = max(cells, key=lambda cell: (min(shared_width(boxes[cell], mark), 1), cell.first - cell.last))
        covers = row.first <= column.first <= row.last
        return row.top, row.first if covers else column.first

    return sorted(set(map(nearest, marks[:MOST_MARKS])))


def dashes_among(cells: Sequence[Cell], rules: Sequence[Rule], size: Size) -> list[Box]:
    """The lines that keep to one column, level with the letters of a row: a drawn dash, or a value struck out."""
    plain = [cell for cell in cells if (cell.top, cell.first) == (cell.bottom, cell.last)]
    if not (rules and plain and plain[0].words[0].traits.is_sized):  # other sources leave fraction bars among rules
        return []
    rows, columns = defaultdict[int, list[Box]](list), defaultdict[int, list[Box]](list)
    for cell in plain:
        rows[cell.top].append(box := box_of(cell.words))
        columns[cell.first].append(box)
    extents = [union(boxes) for boxes in columns.values()]
    # Between the highest foot and the lowest head of a row's cells, no rule of the table can pass.
    bands = [
        (max(b.y0 for b in row) + 0.25 * size.tall, min(b.y1 for b in row) - 0.3 * size.tall)
        for row in rows.values()
        if min(b.y1 - b.y0 for b in row) < 1.5 * size.tall
    ]
    dashes = (
        Box(rule.start, rule.at, rule.end, rule.at)
        for rule in rules
        if sum(box.x0 < rule.end and rule.start < box.x1 for box in extents) < 2
        and any(top <= rule.at <= bottom for top, bottom in bands)
    )
    # One within a word underlines a script.
    words = [word for cell in plain for word in cell.words]
    return [d for d in islice(dashes, MOST_MARKS) if not any(w.x0 + 2 < d.x0 and holds(box_of([w]), d) for w in words)]


def _has_odd_gap(lines: Sequence[Sequence[Word]], size: Size) -> bool:
    """In a cell of one line, whose spaces nothing has stretched, and where the source knows a space's width."""
    gaps = _wide_gaps(lines[0], size) if len(lines) == 1 and lines[0][0].traits.is_ordered else ()
    return any(right - left > WIDE_GAP * size.em for left, right in gaps)


def _wide_gaps(line: Sequence[Word], size: Size) -> list[tuple[int, int]]:
    return [
        (reach, word.x0)
        for before, reach, word in zip(line, accumulate((word.x1 for word in line), max), line[1:], strict=False)
        if (word.traits.odd_gap if word.traits.is_ordered else word.x0 - reach > SPACE * size.em) and word.x0 > reach
        if before.text[-1] not in ".,:;±+×=" and word.text[0] not in "(±+×="
    ]
