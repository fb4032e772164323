"""Makes cells of the rows' phrases, and deepens those that span rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import sub
from statistics import median, median_low

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid.rows import Row, is_across
from tbcap_tui.layout.page import Size

LEVEL = 0.3  # text sizes
OFF_MIDDLE = 0.4  # of the distance from a group's middle to its first line

Extent = tuple[int, int]


@dataclass(eq=False)
class Cell:
    words: list[Word]
    top: int  # rows
    bottom: int
    first: int  # columns
    last: int

    @property
    def middle(self) -> float:
        return (min(word.y1 for word in self.words) + max(word.y1 for word in self.words)) / 2


def cells_of(rows: Sequence[Row], width: int, size: Size, boxed: bool) -> list[Cell]:
    """`boxed` tells that the table has vertical rules, so that a missing rule means a spanning cell."""
    by_row = [_row_cells(row, index) for index, row in enumerate(rows)]
    _deepen_past_short_rules(rows, by_row, width, boxed)
    _join_lines_of_names(rows, by_row)
    _deepen_centred(rows, by_row, size)
    return [cell for cells in by_row for cell in cells]


def _row_cells(row: Row, index: int) -> list[Cell]:
    cells: list[Cell] = []
    for phrase in sorted((phrase for line in row for phrase in line.phrases), key=lambda phrase: phrase.first):
        if cells and phrase.first <= cells[-1].last:
            cells[-1].words += phrase.words
            cells[-1].last = max(cells[-1].last, phrase.last)
        else:
            cells.append(Cell(list(phrase.words), index, index, phrase.first, phrase.last))
    return cells


def _deepen_past_short_rules(rows: Sequence[Row], by_row: list[list[Cell]], width: int, boxed: bool) -> None:
    """Where a rule parts two rows in some columns only, the cells of the other columns run on."""
    open_cells = list(by_row[0])
    for index in range(1, len(rows)):
        rules = rows[index][0].rules_above
        is_short = index > 1 and not boxed and sum(rule.end - rule.start for rule in rules) < width / 3
        if not rules or is_short or is_across(rules, width) or not rows[index][0].is_under_rule():
            open_cells = list(by_row[index])
            continue

        def passes(cell: Cell, index: int = index) -> bool:
            middle = (cell.words[0].x0 + cell.words[0].x1) / 2
            return not any(rule.start <= middle <= rule.end for rule in rows[index][0].rules_above)

        running = []
        for cell in filter(passes, open_cells):
            under = [other for other in by_row[index] if other.first <= cell.last and cell.first <= other.last]
            if not under:
                running.append(cell)
            elif len(under) == 1 and len(by_row[index]) > 1 and _reads_on(cell, under[0], index):
                cell.words += under[0].words
                by_row[index].remove(under[0])
                running.append(cell)
        for cell in filter(passes, list(by_row[index])):
            taken = any(other.first <= cell.last and cell.first <= other.last for other in open_cells)
            if boxed and not taken and len(by_row[index]) > 1 and (index == 1 or rows[index - 1][0].rules_above):
                by_row[index].remove(cell)
                by_row[index - 1].append(cell)
                cell.top = index - 1
                running.append(cell)
        for cell in running:
            cell.bottom = index
        open_cells = running + by_row[index]


def _reads_on(upper: Cell, lower: Cell, row: int) -> bool:
    if (upper.first, upper.last) != (lower.first, lower.last):
        return False
    text = lower.words[0].text
    return len(text) > 2 and (text[0].islower() or (row == 1 and not text[0].isdigit()))


def _join_lines_of_names(rows: Sequence[Row], by_row: list[list[Cell]]) -> None:
    """Between two rules, the first column's only two texts are one name where the second reads on."""
    x = min(word.x1 for cell in by_row[-1][:1] or by_row[0] for word in cell.words)
    ruled = [at for at, row in enumerate(rows) if any(rule.start <= x for rule in row[0].rules_above)]
    header = next((at for at, row in enumerate(rows) if row[0].rules_above), len(rows))
    for top, end in pairwise(sorted({0, header, *ruled, len(rows)})):
        names = [cell for row in by_row[top:end] for cell in row if cell.first == 0]
        if len(names) == 2 and all(cell.last == 0 and len(by_row[cell.top]) > 1 for cell in names):
            (upper, lower), last, word = names, names[0].words[-1], names[1].words[0]
            is_one_head = not top and end == 2 < len(rows) and (_is_small(word.text) or _is_small(last.text))
            reads_on = is_one_head or last.text[-1] in "/," or word.text[0] == "("
            if reads_on and word.y1 - last.y1 < 2 * (last.y1 - last.y0):
                upper.words, upper.bottom = upper.words + lower.words, lower.bottom
                by_row[lower.top].remove(lower)


def _is_small(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word.islower()


def _deepen_centred(rows: Sequence[Row], by_row: list[list[Cell]], size: Size) -> None:
    """A cell spans the rows that it stands in the middle of, as far as its column is empty and has no rule."""
    levels = [_level(cells, row) for cells, row in zip(by_row, rows, strict=True)]
    cells = [cell for row in by_row for cell in row]
    for column in sorted({cell.first for cell in cells}):
        own = [cell for cell in cells if cell.first <= column <= cell.last]
        if len(own) == len(rows):
            continue
        x = median((cell.words[0].x0 + cell.words[0].x1) / 2 for cell in own if cell.first == column)
        ruled = [at for at in range(1, len(rows)) if any(r.start <= x <= r.end for r in rows[at][0].rules_above)]
        for top, end in pairwise([0, *ruled, len(rows)]):
            names = [cell for cell in own if top <= cell.top < end]
            if not 0 < len(names) < end - top or any(cell.first < column for cell in names):
                continue
            displaced = [cell for cell in names if _is_displaced(cell, by_row, size)]
            left = [cell for cell in cells if cell.last < column and top <= cell.top < end]
            is_centred_word = len(names) == 1 and 2 * names[0].top == top + end - 1 and names[0].words[0].text.isalpha()
            is_stub = all(cell.bottom > cell.top for cell in left) or (is_centred_word and len(ruled) > 1)
            is_named = is_stub and any(map(str.isalnum, "".join(word.text for name in names for word in name.words)))
            is_named = is_named and not any(name.last > column for name in names)
            is_named = is_named and all(any(c.first > column for c in row) for row in by_row[top:end])
            groups = _groups(names, levels, top, end) if displaced or is_named else []
            if not groups:
                groups = [
                    _rows_around(cell, names, levels, top, end) if cell in displaced else (cell.top, cell.bottom)
                    for cell in names
                ]
            for name, (first, last) in zip(names, groups, strict=True):
                beside = (c for c in cells if c is not name and c.first <= name.last and name.first <= c.last)
                if not any(c.top <= last and first <= c.bottom for c in beside):
                    name.top, name.bottom = first, last


def _level(cells: Sequence[Cell], row: Row) -> float:
    middles = [cell.middle for cell in cells] or [row[0].line.y1]
    return median_low(middles) if len(cells) > 2 else middles[-1]


def _is_displaced(cell: Cell, by_row: Sequence[Sequence[Cell]], size: Size) -> bool:
    """Whether it is in line with none of the other cells of its row, by its top, its middle or its bottom."""

    def marks(each: Cell) -> tuple[float, float, float]:
        return min(word.y1 for word in each.words), each.middle, max(word.y1 for word in each.words)

    others = [marks(other) for other in by_row[cell.top] if other is not cell]
    in_line = sum(min(map(abs, map(sub, marks(cell), other))) <= LEVEL * size.tall for other in others)
    return bool(others) and 2 * in_line <= len(others)


def _rows_around(cell: Cell, names: Sequence[Cell], levels: Sequence[float], top: int, end: int) -> Extent:
    low = max([top, *(name.bottom + 1 for name in names if name.bottom < cell.top)])
    high = min([end, *(name.top for name in names if name.top > cell.bottom)])
    runs = (
        (first, last)
        for first in range(max(low, cell.top - 30), cell.top + 1)
        for last in range(cell.bottom, min(high, cell.bottom + 30))
    )
    return min(
        runs,
        key=lambda run: (abs(levels[run[0]] + levels[run[1]] - 2 * cell.middle) // 3, run[0] - run[1]),
        default=(cell.top, cell.bottom),
    )


def _groups(names: Sequence[Cell], levels: Sequence[float], top: int, end: int) -> list[Extent]:
    """Each name's first and last row; none unless all fit. A name on the first row's line heads its group instead."""
    groups: list[Extent] = []
    for name in names:
        if top == end:
            return []
        upper, twice_middle = levels[top], 2 * name.middle
        lasts = [end - 1] if name is names[-1] else range(top, min(end, top + 60))
        error, last = min(((abs(upper + levels[at] - twice_middle), at) for at in lasts), default=(0, -1))
        height = levels[last] - upper
        if last < name.bottom or name.top < top or error > max(OFF_MIDDLE * height, 1) or (last == top and not groups):
            return []
        groups.append((top, last))
        top = last + 1
    return groups
