"""The rows and columns that a model saw, filled with the source's own words."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Page, Size
from tbcap_tui.layout.text.lines import lines_of
from tbcap_tui.layout.text.prose import run_together
from tbcap_tui.paper.reading import Position, Rival, Span
from tbcap_tui.witnesses.second_reader.sighting import COLUMN, HEADER, ROW, SPANS, Seen

LIKELY = 0.5  # a score
SPACE = 0.5  # ems, at most
SAME_BAND = 0.5  # of the narrower of two rows or columns


class Lattice:
    def __init__(self, parts: Sequence[Seen], size: Size) -> None:
        likely = sorted((part for part in parts if part.score >= LIKELY), key=lambda part: -part.score)
        self._size = size
        self._bands = [
            _bands([p for p in likely if p.label == label], 1 - at) for at, label in enumerate((ROW, COLUMN))
        ]
        self.edges = [[(a[1] + b[0]) / 2 for a, b in pairwise(bands)] for bands in self._bands]
        self.header_rows = max((self._covered(part, 0).stop for part in likely if part.label == HEADER), default=0)
        self._spans: dict[Position, Span] = {}
        for part in (part for part in likely if part.label in SPANS):
            rows, columns = self._covered(part, 0), self._covered(part, 1)
            if len(cells := [*product(rows, columns)]) > 1 and self._spans.keys().isdisjoint(cells):
                self._spans |= dict.fromkeys(cells, Span(rows[0], columns[0], len(rows), len(columns)))

    @property
    def is_a_grid(self) -> bool:
        return all(self._bands)

    def cells(self, words: Sequence[Word]) -> dict[Word, Span]:
        """In reading order. Words with a mere space between them stay together."""
        found: dict[Word, Span] = {}
        for line in lines_of(words, self._size):
            row = bisect(self.edges[0], line.y1 - 0.4 * self._size.tall)
            for phrase in _phrases(line.words, self._size):
                at = row, bisect(self.edges[1], (phrase[0].x0 + phrase[-1].x1) / 2)
                found |= dict.fromkeys(phrase, self._spans.get(at, Span(*at)))
        return found

    def _covered(self, part: Seen, axis: int) -> range:
        low, high = part.box[1 - axis], part.box[3 - axis]
        inside = [at for at, (start, end) in enumerate(self._bands[axis]) if low <= (start + end) / 2 <= high]
        return range(inside[0], inside[-1] + 1) if inside else range(0)


def filled(cells: Mapping[Word, Span], header_rows: int, page: Page, size: Size) -> Rival:
    """The grid in which each word has that cell, less the rows and columns in which no cell begins."""
    words: dict[Span, list[Word]] = defaultdict(list)
    for word, cell in cells.items():
        words[cell].append(word)
    rows, columns = (sorted({cell[axis] for cell in words}) for axis in (0, 1))

    def moved(cell: Span) -> Span:
        top, first = rows.index(cell.row), columns.index(cell.column)
        bottom, last = bisect(rows, cell.row + cell.rows - 1), bisect(columns, cell.column + cell.columns - 1)
        return Span(top, first, bottom - top, last - first)

    lines = {moved(cell)[:2]: [line.words for line in lines_of(own, size)] for cell, own in words.items()}
    spelled = page.spell_cells(lines, [line.words for line in lines_of(cells, size)], size)
    texts = {at: run_together(each.lines, page) for at, each in spelled.items()}
    return Rival(
        tuple(tuple(texts.get((y, x), "") for x in range(len(columns))) for y in range(len(rows))),
        min(bisect(rows, header_rows - 1), len(rows) - 1),
        tuple(sorted(span for span in map(moved, words) if span[2:] != (1, 1))),
        tuple(sorted(moved(cell)[:2] for cell, own in words.items() if all(word.traits.bold for word in own))),
    )


def _phrases(line: Sequence[Word], size: Size) -> list[list[Word]]:
    phrases = [[line[0]]]
    for before, word in pairwise(line):
        if word.x0 - before.x1 > SPACE * size.em or word.traits.odd_gap:
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _bands(parts: Sequence[Seen], side: int) -> list[tuple[float, float]]:
    """Of those that are one row or column, the first."""
    kept: list[tuple[float, float]] = []
    for start, end in ((part.box[side], part.box[side + 2]) for part in parts):
        if all(min(end, high) - max(start, low) <= SAME_BAND * min(end - start, high - low) for low, high in kept):
            kept.append((start, end))
    return sorted(kept)
