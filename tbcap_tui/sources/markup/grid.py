"""Rows of cells that span, as markup lists them, to a rectangular table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from tbcap_tui.paper.reading import Doubt, Position, Span, Table
from tbcap_tui.sources.markup import marks
from tbcap_tui.sources.markup.limits import WIDEST_SPAN, Allowance

# Its marked text, its rows and its columns. Rows below zero reach upwards, as those of LaTeX's \multirow can.
Listed = tuple[str, int, int]
_LOOKED_BACK = 1000  # cells
_COUNT = re.compile(r"\s*(-?\d{1,9})")
_DOUBTS = {
    marks.FORMULA: Doubt("formula"),
    marks.PICTURE: Doubt("picture_in_cell"),
    marks.FAULT: Doubt("bad_markup", detail="a cell holds something that was not converted"),
    marks.NESTED: Doubt("bad_markup", detail="a cell holds another table"),
}


class Placed(NamedTuple):
    """Only cells that hold something are placed."""

    row: int
    column: int
    rows: int
    columns: int
    text: str
    marked: str  # empty where the text has no marks


class Layout(NamedTuple):
    cells: list[Placed]
    faults: list[str]


def extent(stated: str | None) -> int:
    """A rowspan or a colspan as a number."""
    return int(found[1]) if stated and (found := _COUNT.match(stated)) else 1


def laid_out(rows: Sequence[Sequence[Listed]], allowance: Allowance, line: int | None) -> Layout:
    """Each cell takes the first position in its row that no cell from above covers, as in HTML."""
    cells, faults, ends, reach = list[Placed](), list[str](), Counter[int](), 0
    crossed = set[int]()  # the lengths of the rows that a span reaches into. A short one has lost a cell to it
    free_from: dict[int, int] = {}  # by column, the first row that no span covers
    for y, row in enumerate(rows):
        x = own = 0
        for marked, tall, wide in row:
            while y < reach and free_from.get(x, 0) > y:
                x += 1
            top = y
            if tall != 1 or wide != 1:
                wide = min(max(wide, 1), WIDEST_SPAN)
                clear = next((step for step in range(wide) if free_from.get(x + step, 0) > y), wide)
                faults += ["two cells overlap"] * (clear < wide and bool(marked.strip()))
                wide = clear
                if tall < 0:
                    allowance.spend(_LOOKED_BACK // 10, line)
                    top = max(y + tall + 1, _first_clear_row(cells, y, x, wide))
                    tall = y - top + 1
                else:
                    tall = min(tall or len(rows), len(rows) - y)
                    if tall > 1:
                        free_from.update(dict.fromkeys(range(x, x + wide), y + tall))
                        reach = max(reach, y + tall)
                allowance.spend(tall * wide - 1, line)
            if marked.isascii() and marked.isprintable() and "  " not in marked and "{" not in marked:
                text, marked = marked.strip(), ""
            else:
                text = marks.plain(marked)
            if text or marks.PICTURE in marked or marks.FORMULA in marked or marks.FAULT in marked:
                cells.append(Placed(top, x, tall, wide, text, marked))
            x, own = x + wide, own + wide
        allowance.spend(len(row) + 1, line)
        while y < reach and free_from.get(x, 0) > y:
            x += 1
        ends[x] += len(row) > 1
        if own < x and cells and cells[-1].row == y:
            crossed.add(x)
    usual = max(ends, key=lambda end: (ends[end], end), default=0)
    if ends[usual] and (min(crossed, default=usual) < usual or any(cell.column >= usual for cell in cells)):
        faults.append("its rows differ in length, so cells may stand in the wrong columns")
    return Layout(cells, faults)


def _first_clear_row(cells: list[Placed], row: int, column: int, wide: int) -> int:
    """How far up a cell can reach, and cover no other."""
    recent = cells[-_LOOKED_BACK:]
    above = (cell for cell in reversed(recent) if cell.column < column + wide and column < cell.column + cell.columns)
    ends = [cell.row + cell.rows for cell in above] or [row * (len(recent) == _LOOKED_BACK)]
    return min(max(ends), row)


def table_of(layout: Layout, header_end: int, allowance: Allowance, line: int | None) -> Table:
    """Without the rows and columns that only make room. `header_end` counts rows as the markup lists them."""
    cells = layout.cells
    if not cells:
        return Table(0, (("",),), 0, doubts=(Doubt("bad_markup", detail="it has no cells"),), stated=True)
    ys, xs = _kept({(c[0], c[2]) for c in cells}), _kept({(c[1], c[3]) for c in cells})
    allowance.spend(max(ys[-1] * xs[-1] - 2 * len(cells), 0), line)
    rows = [[""] * xs[-1] for _ in range(ys[-1])]
    spans, bold, underlined, doubted = [], [], [], dict[str, list[Position]]()
    for top, left, tall, wide, text, marked in cells:
        y, x = ys[top], xs[left]
        rows[y][x] = text
        if tall > 1 or wide > 1:
            spans.append(Span(y, x, ys[top + tall] - y, xs[left + wide] - x))
        if marked and not marked.isprintable():
            bold += [(y, x)] * (marks.BOLD[0] in marked and marks.is_mostly(marks.BOLD, marked))
            underlined += [(y, x)] * (marks.UNDERLINED[0] in marked and marks.is_mostly(marks.UNDERLINED, marked))
            for mark in _DOUBTS:
                if mark in marked:
                    doubted.setdefault(mark, []).append((y, x))
    doubts = [replace(_DOUBTS[mark], cells=tuple(sorted(places))) for mark, places in doubted.items()]
    doubts += [Doubt("bad_markup", detail=fault) for fault in dict.fromkeys(layout.faults)]
    head = ys[min(header_end, len(ys) - 1)]
    return Table(
        0,
        tuple(map(tuple, rows)),
        head if head < len(rows) else int(len(rows) > 1),
        tuple(sorted(span for span in spans if span[2:] != (1, 1))),
        bold=tuple(sorted(bold)),
        underlined=tuple(sorted(underlined)),
        doubts=tuple(doubts),
        stated=True,
    )


def _kept(stretches: set[tuple[int, int]]) -> list[int]:
    """For each border between rows, or between columns, how many that are kept come before it.

    One is kept if a cell has it alone. A cell that spans none of those keeps its first.
    """
    kept = [False] * max(start + size for start, size in stretches)
    for start, size in sorted(stretches, key=lambda stretch: stretch[::-1]):
        kept[start] = kept[start] or not any(kept[start : start + size])
    return [0, *accumulate(map(int, kept))]
