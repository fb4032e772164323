"""Tells a real difference between two grids of the same words from a harmless one.

The model is the worse reader. It cuts a wrapped cell in two, or misses the border between two rows of numbers, and
then the print itself shows who is right. A difference counts where the print leaves it open.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word, box_of, shared_width
from tbcap_tui.layout.page import Page, Size
from tbcap_tui.paper.reading import Span

Cells = Mapping[Word, Span]
WIDE_GAP = 1.5  # ems: no text goes on across it
NARROW_GAP = 0.6  # likewise, for the digits of one number
SAME_LINE = 0.6  # text sizes
_VALUE = re.compile(r"[^\w(\[]*\d[^a-z]*[a-z%]{0,2}\W*|[-–—−✓✗×]|N/?A")
_READS_ON = re.compile(r"[a-z(\[±+=&]")
_BREAKS_OFF = re.compile(r"([,;:/&+±=–-]|\b(and|or|of|the|in|for|to|with|by|on|per|an?|from))$")


class Difference(NamedTuple):
    what: str  # "rows", "columns" or "spans"
    cells: tuple[Span, ...]  # ours


class Comparison:
    def __init__(self, ours: Cells, theirs: Cells, header_rows: int, page: Page, size: Size) -> None:
        """`theirs` is in reading order."""
        self._ours, self._theirs, self._header_rows, self._page, self._size = ours, theirs, header_rows, page, size
        self._words: dict[Span, list[Word]] = {}
        self._held: dict[Span, set[Span]] = defaultdict(set)  # our cells in each of theirs
        for word, cell in theirs.items():
            self._words.setdefault(ours[word], []).append(word)
            self._held[cell].add(ours[word])
        self._values = {cell for cell, words in self._words.items() if _VALUE.fullmatch(words[0].text)}

    def real(self) -> list[Difference]:
        return [*self._parted(), *self._joined(), *self._spanned()]

    def shared(self) -> float:
        """The share of our cells that the model has too, word for word."""
        alone = ((theirs, min(held)) for theirs, held in self._held.items() if len(held) == 1)
        return sum(all(self._theirs[w] == theirs for w in self._words[cell]) for theirs, cell in alone) / len(
            self._words
        )

    def _parted(self) -> Iterator[Difference]:
        """Our cells of which the model makes several, but not at a sign or within a sentence."""
        for cell, words in self._words.items():
            for before, word in pairwise(words):
                one, other = self._theirs[before], self._theirs[word]
                if word.y1 - before.y1 >= SAME_LINE * self._size.tall:
                    if one.row != other.row and not (_BREAKS_OFF.search(before.text) or _READS_ON.match(word.text)):
                        yield Difference("rows", (cell,))
                elif one.column < other.column and before.text[-1] not in "±/,+=" and word.text[0] not in "±/(+=[":
                    yield Difference("columns", (cell,))

    def _joined(self) -> Iterator[Difference]:
        """Our cells of which the model makes one."""
        for theirs, held in self._held.items():
            for one, other in pairwise(sorted(held)):
                if one.row == other.row and self._may_be_one_line(one, other):
                    yield Difference("columns", (one, other))
                elif one.row != other.row and self._may_be_wrapped(one, other, theirs):
                    yield Difference("rows", (one, other))

    def _spanned(self) -> Iterator[Difference]:
        """A head that begins over another column, or a name that the model has beside the rows above it too."""
        rows, columns = self._our_lines(0), self._our_lines(1)
        for theirs, (cell, *others) in self._held.items():
            if others or any(self._theirs[word] != theirs for word in self._words[cell]):
                continue
            if cell.row < self._header_rows:
                differs = theirs.columns > 1 and columns.get(theirs.column, cell.column) != cell.column
            else:
                is_lone_name = cell.rows == 1 and cell not in self._values
                differs = is_lone_name and theirs.rows > 1 and rows.get(theirs.row, cell.row) != cell.row
            if differs:
                yield Difference("spans", (cell,))

    def _our_lines(self, axis: int) -> dict[int, int]:
        """For each row or column of theirs that is just one of ours, which."""
        met: dict[int, set[int]] = defaultdict(set)
        for word, cell in self._ours.items():
            if cell[axis + 2] == 1 == self._theirs[word][axis + 2]:
                met[self._theirs[word][axis]].add(cell[axis])
        return {line: min(ours) for line, ours in met.items() if len(ours) == 1}

    def _may_be_one_line(self, left: Span, right: Span) -> bool:
        one, other = box_of(self._words[left]), box_of(self._words[right])
        if any(one.x1 <= at <= other.x0 and start < one.y1 - 2 < end for at, start, end in self._page.verticals):
            return False
        return other.x0 - one.x1 < (NARROW_GAP if {left, right} <= self._values else WIDE_GAP) * self._size.em

    def _may_be_wrapped(self, upper: Span, lower: Span, theirs: Span) -> bool:
        one, other = box_of(self._words[upper]), box_of(self._words[lower])
        between = self._page.horizontals_between(one.y1 - 2, other.y1 - SAME_LINE * self._size.tall)
        is_ruled = any(rule.start < (other.x0 + other.x1) / 2 < rule.end for rule in between)
        is_apart = shared_width(one, other) <= 0 or other.y0 - one.y1 > self._size.tall
        if is_ruled or is_apart or {upper, lower} <= self._values:
            return False
        if theirs.rows > 1:  # a group's name of several lines, unless each row has a name of its own
            reads_on = _BREAKS_OFF.search(self._words[upper][-1].text) or self._words[lower][0].text[0] == "("
            return bool(reads_on) or len(self._held[theirs]) < theirs.rows
        has_values_twice = any(c.row == upper.row and c._replace(row=lower.row) in self._values for c in self._values)
        return upper.columns == lower.columns and not has_values_twice
