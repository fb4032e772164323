"""Finds the rows from the order in which a PDF draws the text: cell by cell, and row by row.

That shows which lines are one cell, and in which row a cell belongs that is set beside several.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from statistics import median_low

from tbcap_tui.layout.grid.calls import Calls, Cues
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.grid.rows import GridLine, is_whole_value
from tbcap_tui.layout.grid.wraps import Wraps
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


def rows_as_drawn(lines: Sequence[GridLine], page: Page, size: Size, calls: Calls) -> list[GridLine] | None:
    """One line for each row of the source. None where the order does not run that way."""
    phrases = sorted((phrase for line in lines for phrase in line.phrases), key=lambda p: p.words[0].traits.order)
    rows, wraps = [[_Cell(phrases[:1])]], Wraps(phrases, size)
    for index, (last, phrase) in enumerate(pairwise(phrases), 1):
        later = phrases[index + 1 : index + LOOK_AHEAD]
        cues = _is_next_line(last, phrase, page, size) and _same_cell_cues(rows, phrase, later, wraps, size)
        if cues and calls.decide("cell", (last.words[-1], phrase.words[0]), cues):
            rows[-1][-1].lines.append(phrase)
        elif phrase.first > max(line.last for line in rows[-1][-1].lines) and not _is_below(rows, phrase, later, size):
            rows[-1].append(_Cell([phrase]))
        else:
            rows.append([_Cell([phrase])])
    levels = list(accumulate(rows, _level_after, initial=-1))[1:]
    if any(b - a < NEXT_LINE[0] * size.tall for a, b in pairwise(levels)) or any(map(_hides_rows, rows)):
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


def _is_next_line(last: Phrase, phrase: Phrase, page: Page, size: Size) -> bool:
    middle = (max(last.x0, phrase.x0) + min(last.x1, phrase.x1)) / 2
    if not (phrase.overlaps(last) and NEXT_LINE[0] < (phrase.bottom - last.bottom) / size.tall < NEXT_LINE[1]):
        return False
    rules = page.horizontals_between(last.bottom - LEVEL * size.tall, phrase.bottom - 0.6 * size.tall)
    return not any(rule.start < middle < rule.end for rule in rules)


def _same_cell_cues(rows: list[list[_Cell]], phrase: Phrase, later: list[Phrase], wraps: Wraps, size: Size) -> Cues:
    """A row's last cell, and the next row's first, can also follow each other in one column. No cues mean no."""
    row, last, level, padding = rows[-1], rows[-1][-1].lines[-1], LEVEL * size.tall, max(PADDING * size.tall, 1)
    stack = [phrase, *takewhile(lambda other: other.overlaps(phrase) and other.bottom > phrase.bottom, later)]
    beside = next((other for other in later[len(stack) - 1 : len(stack)] if other.first > phrase.last), None)
    leading, end = phrase.bottom - last.bottom, stack[-1].bottom
    is_level = bool(beside and beside.bottom >= end - level)
    # A subheading is farther from the name under it than that name's lines are from each other.
    stands_off = len(row) == len(row[0].lines) == 1 < len(stack) and leading - stack[1].bottom + phrase.bottom > padding
    if stands_off or (not beside and is_whole_value(last) and is_whole_value(phrase)):
        return {}
    above = max(cell.lines[-1].bottom for cell in rows[-2]) if len(rows) > 1 else 0
    from_above = min(cell.lines[0].bottom for cell in row) - above if above else leading
    could_open = is_level and all(abs(cell.lines[-1].bottom - end) > level for cell in row[:-1])
    is_alone, wording = len(row) == 1 and not beside, wraps.cues(last, phrase)
    return {
        **wording,
        "row_goes_on_higher": bool(beside) and not is_level,
        "next_cell_begins_here": bool(beside and abs(beside.bottom - phrase.bottom) <= level),
        "could_open_the_next_row": could_open,
        "opens_its_row": len(row) == 1,
        "name_before_a_row": len(row) == 1 and is_level and not (wording["flows"] or wording["open_bracket"]),
        "alone_in_its_row": is_alone,
        "alone_and_afresh": is_alone and not wording["flows"] and not wording["small_letter"],
        "tighter_than_rows": leading < from_above - padding,
        "other_columns": (last.first, last.last) != (phrase.first, phrase.last),
    }


def _is_below(rows: Sequence[Sequence[_Cell]], phrase: Phrase, later: Sequence[Phrase], size: Size) -> bool:
    """And not a cell of this row that is set lower, beside the next rows too."""
    level, bottom = LEVEL * size.tall, max(cell.lines[-1].bottom for cell in rows[-1])
    if phrase.bottom - bottom < NEXT_ROW * size.tall or (len(rows) > 1 and bottom < rows[-2][-1].middle + level):
        return False
    own = (other for other in later if not _is_set_aside(other, later))
    return all(other.bottom >= phrase.bottom + (level if other.last < phrase.first else -level) for other in own)


def _is_set_aside(phrase: Phrase, others: Sequence[Phrase]) -> bool:
    """A name that is drawn with its group's last row, and set higher."""
    index = others.index(phrase)
    return phrase.first == 0 and any(other.bottom > phrase.bottom + 2 for other in others[index + 1 : index + 2])


def _hides_rows(row: Sequence[_Cell]) -> bool:
    """Whether its cells are little tables, whose lines a reader takes for rows."""
    return sum(sum(map(is_whole_value, cell.lines)) > 1 for cell in row) > 1
