"""Widens and deepens the cells that span columns or rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid.columns import Border
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.grid.rows import GridLine, Row, is_across, is_numeric
from tbcap_tui.layout.page import Size

CENTRED = 0.8  # ems
OFF_MIDDLE = 0.4  # of the distance from a group's middle to its first line

Extent = tuple[int, int]


@dataclass(eq=False)
class Cell:
    words: list[Word]
    top: int  # rows
    bottom: int
    first: int  # columns
    last: int


def widen_phrases(lines: Sequence[GridLine], borders: Sequence[Border], header: int, size: Size) -> None:
    """Gives a phrase the empty columns beside it that rules, or its being centred, show to be its own."""
    extents = _column_extents(lines, len(borders) + 1)
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        for position, phrase in enumerate(line.phrases):
            low = line.phrases[position - 1].last + 1 if position else 0
            high = line.phrases[position + 1].first - 1 if position + 1 < len(line.phrases) else len(borders)
            if (low, high) == (phrase.first, phrase.last):
                continue
            drawn = [at for at in range(low, high) if borders[at].is_drawn_at(line.line)]
            low = max([low, *(at + 1 for at in drawn if at < phrase.first)])
            high = min([high, *(at for at in drawn if at >= phrase.last)])
            heads = index < header - 1 or phrase.first < phrase.last
            if index >= header and _is_subheading(line, extents, size):
                phrase.first, phrase.last = low, high
                continue
            phrase.first, phrase.last = (
                _between_rules(line, borders, low, high)
                or (_over_short_rule(phrase, line, following, extents, low, high) if heads or index == 0 else None)
                or (_centred_over(phrase, extents, low, high, size) if heads else None)
                or (phrase.first, phrase.last)
            )


def _column_extents(lines: Sequence[GridLine], count: int) -> list[Extent]:
    extents: dict[int, Extent] = {}
    for phrase in (phrase for line in lines for phrase in line.phrases if phrase.first == phrase.last):
        left, right = extents.get(phrase.first, (phrase.x0, phrase.x1))
        extents[phrase.first] = min(left, phrase.x0), max(right, phrase.x1)
    return [extents.get(column, (0, 0)) for column in range(count)]


def _is_subheading(line: GridLine, extents: Sequence[Extent], size: Size) -> bool:
    """Words alone under a rule, in the middle of the table."""
    phrase, (left, _), (_, right) = line.phrases[0], extents[0], extents[-1]
    centred = abs(left + right - phrase.x0 - phrase.x1) <= 2 * CENTRED * size.em
    return len(line.phrases) == 1 and centred and not is_numeric(phrase) and is_across(line.rules_above, right - left)


def _between_rules(line: GridLine, borders: Sequence[Border], low: int, high: int) -> Extent | None:
    closed = all(borders[at].is_drawn_at(line.line) for at in (low - 1, high) if 0 <= at < len(borders))
    interrupted = low < high and any(borders[at].rules for at in range(low, high))
    return (low, high) if closed and interrupted else None


def _over_short_rule(
    phrase: Phrase, line: GridLine, following: GridLine | None, extents: Sequence[Extent], low: int, high: int
) -> Extent | None:
    middle = (phrase.x0 + phrase.x1) / 2
    for rule in following.rules_above if following else ():
        alone = sum(rule.start < (other.x0 + other.x1) / 2 < rule.end for other in line.phrases) == 1
        under = [at for at, (left, right) in enumerate(extents) if rule.start <= (left + right) / 2 <= rule.end]
        if rule.start < middle < rule.end and alone and 0 < len(under) < len(extents):
            return max(low, min(under[0], phrase.first)), min(high, max(under[-1], phrase.last))
    return None


def _centred_over(phrase: Phrase, extents: Sequence[Extent], low: int, high: int, size: Size) -> Extent | None:
    # Over single columns of a header, a centred phrase may as well be the first line of a wrapped cell.
    if phrase.first == phrase.last:
        left, right = extents[phrase.first]
        if abs(left + right - phrase.x0 - phrase.x1) <= 2 * CENTRED * size.em or phrase.x0 <= left + 1:
            return None
    centred = [
        (first, last)
        for first in range(low, phrase.first + 1)
        for last in range(phrase.last, high + 1)
        if abs(extents[first][0] + extents[last][1] - phrase.x0 - phrase.x1) <= 2 * CENTRED * size.em
    ]
    return max(centred, key=lambda span: span[1] - span[0], default=None)


def cells_of(rows: Sequence[Row], width: int, boxed: bool) -> list[Cell]:
    """`boxed` tells that the table has vertical rules, so that a missing rule means a spanning cell."""
    by_row = [_row_cells(row, index) for index, row in enumerate(rows)]
    _deepen_past_short_rules(rows, by_row, width, boxed)
    _deepen_group_names(rows, by_row, width)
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
        if not rules or is_across(rules, width) or not rows[index][0].is_under_rule():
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


def _deepen_group_names(rows: Sequence[Row], by_row: list[list[Cell]], width: int) -> None:
    """Between two rules, names in the first column span their groups of rows, if each stands in the middle of one."""
    starts = [0, *(at for at in range(1, len(rows)) if is_across(rows[at][0].rules_above, width)), len(rows)]
    for top, end in pairwise(starts):
        names = [cell for cells in by_row[top:end] for cell in cells if cell.first == 0]
        if any(name.last for name in names) or not all(any(cell.first for cell in cells) for cells in by_row[top:end]):
            continue
        for name, group in zip(names, _groups(names, rows, top, end), strict=False):
            name.top, name.bottom = group


def _groups(names: Sequence[Cell], rows: Sequence[Row], top: int, end: int) -> list[Extent]:
    """Each name's first and last row; none unless all fit. A name on the first row's line heads its group instead."""
    groups: list[Extent] = []
    for name in names:
        if top == end:
            return []
        upper, twice_middle = rows[top][0].line.y1, name.words[0].y1 + name.words[-1].y1
        lasts = [end - 1] if name is names[-1] else range(top, min(2 * name.bottom + 3 - top, end))
        error, last = min(((abs(upper + rows[at][-1].line.y1 - twice_middle), at) for at in lasts), default=(0, -1))
        height = rows[last][-1].line.y1 - upper
        if last < name.bottom or name.top < top or error > max(OFF_MIDDLE * height, 1) or (last == top and not groups):
            return []
        groups.append((top, last))
        top = last + 1
    return groups
