"""Signs in the print that a grid's rows or columns were cut in the wrong places."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise

from tbcap_tui.layout.geometry import Word, box_of, holds, padded, shared_height, shared_width, union
from tbcap_tui.layout.grid.gaps import NUMBER, SPACE, WIDE_GAP
from tbcap_tui.layout.grid.spans import Cell
from tbcap_tui.layout.page import CellWords, Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.paper.reading import Box, Position

MOST_MARKS = 100
_READS_ON = re.compile(r"[a-z(\[±]")


def structure_doubts(
    cells: Sequence[Cell], words: CellWords, header_rows: int, size: Size
) -> dict[str, list[Position]]:
    """The cells of each kind of doubt."""
    columns = sorted({cell.first for cell in cells})
    two_in_one = [
        cell
        for column in columns
        for cell in _parted_alike([c for c in cells if c.first == column == c.last], words, size)
    ]
    two_in_one += [
        cell
        for cell in cells
        if cell.first < cell.last
        and cell.top >= header_rows
        and _wide_gaps(words[cell.top, cell.first][0], size)
        and cell.first
    ]
    two_in_one += [cell for cell in cells if cell not in two_in_one and _has_odd_gap(words[cell.top, cell.first], size)]
    in_row = Counter(cell.top for cell in cells)
    rooms = Counter[int]()
    for cell in (cell for cell in cells if cell.first == cell.last):
        rooms[cell.first] = max(rooms[cell.first], *(line[-1].x1 - line[0].x0 for line in words[cell.top, cell.first]))
    body = [cell for cell in cells if cell.top >= header_rows]
    broken = [cell for cell in body if _is_broken_by_hand(words[cell.top, cell.first], rooms[cell.first])]
    # Lines that the source draws as one cell can pass for rows only if a neighbour has as many.
    pairing = {cell: (cell.top, _lines_drawn_together(words[cell.top, cell.first])) for cell in broken}
    alike = Counter(pairing.values())
    stacked = [cell for cell in broken if alike[pairing[cell]] > 1 or in_row[cell.top] == 1]
    return {
        kind: [(cell.top, cell.first) for cell in found]
        for kind, found in (("wide_gap", two_in_one), ("several_lines", stacked))
    }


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


def _parted_alike(column: Sequence[Cell], words: CellWords, size: Size) -> list[Cell]:
    """The cells that have a wide gap at one place, where no cell of the column has ink."""
    gaps = {cell: _wide_gaps(words[cell.top, cell.first][-1], size) for cell in column}
    for left, right in (gap for cell in column[:4] for gap in gaps[cell]):
        parted = [cell for cell in column if any(start < right and left < end for start, end in gaps[cell])]
        x = max(start for c in parted for start, end in gaps[c] if start < right and left < end) + 0.5
        if 2 * len(parted) >= len(column) > 2 and not any(
            word.x0 < x < word.x1 for cell in column for word in cell.words
        ):
            return parted
    return []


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


def _lines_drawn_together(lines: Sequence[Sequence[Word]]) -> int:
    """0 where other text is drawn between them, or the order is unknown."""
    orders = sorted(word.traits.order for line in lines for word in line)
    return len(lines) if orders[0] and orders[-1] - orders[0] < len(orders) else 0


def _is_broken_by_hand(lines: Sequence[Sequence[Word]], room: float) -> bool:
    """`room` is the width of the column's longest line. A line of several words that fills it has only wrapped."""

    def has_wrapped(upper: Sequence[Word], lower: Sequence[Word]) -> bool:
        is_full = upper[-1].x1 - upper[0].x0 + lower[0].x1 - lower[0].x0 > room
        is_text = len(upper) > 1 and not NUMBER.fullmatch(upper[0].text) and len(lower) <= len(upper)
        return upper[0].traits.is_ordered and (upper[-1].text[-1] in ",±/–" or (is_full and is_text))

    return any(
        not (_READS_ON.match(lower[0].text) or len(upper) > 3 or has_wrapped(upper, lower))
        for upper, lower in pairwise(lines)
    )
