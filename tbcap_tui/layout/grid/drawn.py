"""Finds the rows from the order in which a PDF draws the text: cell by cell, and row by row.

That shows which lines are one cell, and in which row a cell belongs that is set beside several.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from statistics import median_low

from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.grid.rows import GridLine, is_numeric
from tbcap_tui.layout.page import Page, Size
from tbcap_tui.layout.text.lines import Line

# In text sizes.
LEVEL = 0.28
NEXT_LINE = (0.6, 2.6)
NEXT_ROW = 0.95
PADDING = 0.18
LOOK_AHEAD = 40  # phrases


@dataclass
class _Cell:
    lines: list[Phrase]

    @property
    def middle(self) -> int:
        return (self.lines[0].bottom + self.lines[-1].bottom) // 2

    def phrase(self) -> Phrase:
        x0, x1 = min(line.x0 for line in self.lines), max(line.x1 for line in self.lines)
        first, last = min(line.first for line in self.lines), max(line.last for line in self.lines)
        return Phrase([word for line in self.lines for word in line.words], x0, x1, first, last)


def rows_as_drawn(lines: Sequence[GridLine], page: Page, size: Size) -> list[GridLine] | None:
    """One line for each row of the source. None where the order is unknown, or does not run that way."""
    phrases = sorted((phrase for line in lines for phrase in line.phrases), key=lambda p: p.words[0].traits.order)
    if not phrases[0].words[0].traits.is_ordered:
        return None
    rows = [[_Cell(phrases[:1])]]
    for index, (last, phrase) in enumerate(pairwise(phrases), 1):
        later = phrases[index + 1 : index + LOOK_AHEAD]
        if phrase.overlaps(last) and _is_same_cell(rows[-1], phrase, later, page, size):
            rows[-1][-1].lines.append(phrase)
        elif phrase.first > max(line.last for line in rows[-1][-1].lines) and not _is_below(rows, phrase, later, size):
            rows[-1].append(_Cell([phrase]))
        else:
            rows.append([_Cell([phrase])])
    levels = list(accumulate(rows, _level_after, initial=-1))[1:]
    if any(lower - upper < NEXT_LINE[0] * size.tall for upper, lower in pairwise(levels)) or any(
        map(_hides_rows, rows)
    ):
        return None
    found = []
    for row, level in zip(rows, levels, strict=True):
        cells = [cell.phrase() for cell in row]
        if any(left.last >= right.first for left, right in pairwise(cells)):
            return None
        words = sorted((word for cell in cells for word in cell.words), key=lambda word: word.x0)
        found.append(GridLine(Line(words, level - round(size.tall), level), cells, []))
    return found


def _level_after(above: int, row: Sequence[_Cell]) -> int:
    """A name can be drawn with its group's last row, and set higher."""
    return median_low([cell.middle for cell in row if cell.middle > above] or [above])


def _is_same_cell(row: list[_Cell], phrase: Phrase, later: Sequence[Phrase], page: Page, size: Size) -> bool:
    """A row's last cell, and the next row's first, can also follow each other in one column."""
    last, level = row[-1].lines[-1], LEVEL * size.tall
    middle = (max(last.x0, phrase.x0) + min(last.x1, phrase.x1)) / 2
    rules = page.horizontals_between(last.bottom - level, phrase.bottom - 0.6 * size.tall)
    is_next_line = NEXT_LINE[0] < (phrase.bottom - last.bottom) / size.tall < NEXT_LINE[1]
    if not is_next_line or any(rule.start < middle < rule.end for rule in rules):
        return False
    stack = [phrase, *takewhile(lambda other: other.overlaps(phrase) and other.bottom > phrase.bottom, later)]
    if len(stack) > 1 and len(row) == len(row[0].lines) == 1 and _stands_off(last, phrase, stack[1], size):
        return False
    following = later[len(stack) - 1 : len(stack)]
    if following and following[0].first > phrase.last:
        # The row goes on beside these lines, unless it is the next row that does.
        if following[0].bottom < stack[-1].bottom - level:
            return True
        return any(abs(cell.lines[-1].bottom - stack[-1].bottom) <= level for cell in row[:-1])
    return len(row) > 1 and not (
        is_numeric(last) and is_numeric(phrase) and phrase.text[0] not in "([±" and not _breaks_off(last)
    )


def _stands_off(title: Phrase, first: Phrase, second: Phrase, size: Size) -> bool:
    """A subheading is farther from the name under it than that name's lines are from each other."""
    return (first.bottom - title.bottom) - (second.bottom - first.bottom) > max(PADDING * size.tall, 1)


def _breaks_off(value: Phrase) -> bool:
    return value.text[-1] in "±,;–-/"


def _is_below(rows: Sequence[Sequence[_Cell]], phrase: Phrase, later: Sequence[Phrase], size: Size) -> bool:
    """And not a cell of this row that is set lower, beside the next rows too."""
    level, bottom = LEVEL * size.tall, max(cell.lines[-1].bottom for cell in rows[-1])
    if phrase.bottom - bottom < NEXT_ROW * size.tall or (len(rows) > 1 and bottom < rows[-2][-1].middle + level):
        return False
    comes_back = (
        o.bottom < phrase.bottom + (level if o.last < phrase.first else -level)
        for o in later
        if not _is_set_aside(o, later)
    )
    return not any(comes_back)


def _is_set_aside(phrase: Phrase, others: Sequence[Phrase]) -> bool:
    """A name that is drawn with its group's last row, and set higher."""
    index = others.index(phrase)
    return phrase.first == 0 and any(other.bottom > phrase.bottom + 2 for other in others[index + 1 : index + 2])


def _hides_rows(row: Sequence[_Cell]) -> bool:
    """Whether its cells are little tables, whose lines a reader takes for rows."""
    stacks = (
        sum(is_numeric(line) and line.text[0] not in "([±" and not _breaks_off(line) for line in cell.lines) > 1
        for cell in row
    )
    return sum(stacks) > 1
