"""Where on its page each row and column of a table stands. Found from the cells' words, so it holds after any edit."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import median

from tbcap_tui.layout.geometry import Word, padded
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.layout.text.lines import lines_of
from tbcap_tui.layout.text.prose import text_of
from tbcap_tui.paper.reading import Box, Position, Span, Table

MOST_ALIKE = 200  # words with one text that are compared


class Places:
    """In the frame in which the table is upright. `edges` has the borders of the rows, and then of the columns."""

    def __init__(self, sheet: Sheet, table: Table, box: Box) -> None:
        words, self.part = words_in(sheet, padded(box, 2, 2))
        self.box = padded(self.part.upright(box), 2, 2)
        self.size = self.part.page.size_of(words)
        self.page = self.part.page.as_table(words, self.size) if words else self.part.page
        self.words = [word for line in lines_of(self.page.words if words else (), self.size) for word in line.words]
        spanning = {span[:2] for span in table.spans}
        rough = [each for each in self._matched(table, None) if each[0] not in spanning]
        self._positions = {word: at for at, word in self._matched(table, [_middles(rough, axis) for axis in (0, 1)])}
        found = [(at, word) for word, at in self._positions.items() if at not in spanning]
        counts = len(table.rows), len(table.squared[0]) if table.rows else 0
        self.edges = [self._edges(found, axis, count) for axis, count in enumerate(counts)]

    def box_of(self, cells: Span) -> Box:
        (ys, xs), (row, column, rows, columns) = self.edges, cells
        return Box(*map(round, (xs[column], ys[row], xs[column + columns], ys[row + rows])))

    def words_of(self, cells: Span) -> list[Word]:
        def lies(word: Word, axis: int) -> bool:
            return 0 <= bisect(self.edges[axis], middle(word, axis)) - 1 - cells[axis] < cells[axis + 2]

        return [word for word in self.words if lies(word, 0) and lies(word, 1)]

    def cells(self, table: Table) -> dict[Word, Span]:
        """Each word's cell: the one that it stands in, if its words spell that. Else the one that has its text."""
        inner, standing = [edges[1:-1] for edges in self.edges], defaultdict[Span, list[Word]](list)
        rows = table.squared
        for word in self.words:
            standing[table.span_at(*(bisect(inner[axis], middle(word, axis)) for axis in (0, 1)))].append(word)
        return {
            word: cell if is_spelt or word not in self._positions else table.span_at(*self._positions[word])
            for cell, words in standing.items()
            for is_spelt in [sorted(_key("".join(w.text for w in words))) == sorted(_key(rows[cell[0]][cell[1]]))]
            for word in words
        }

    def text_of(self, cells: Span) -> str:
        return text_of(lines_of(self.words_of(cells), self.size), self.page)

    def _matched(self, table: Table, expected: Sequence[dict[int, float]] | None) -> list[tuple[Position, Word]]:
        """Each piece of a cell takes a word with its letters: one that reads on, or the nearest to its place."""
        unused: dict[str, list[Word]] = defaultdict(list)
        for word in self.words:
            unused[_key(word.text)].append(word)
        found: list[tuple[Position, Word]] = []
        after = {word: then for word, then in pairwise(self.words) if word.x0 < then.x0 < word.x1 + self.size.em}

        def misfit(word: Word, at: Position, next_key: str | None) -> tuple[bool, bool, float]:
            last = found[-1][1] if found and found[-1][0] == at else None
            reads_on = (_key(after[word].text) if word in after else None) == next_key
            offsets = (abs(middle(word, a) - known[at[a]]) for a, known in enumerate(expected or ()) if at[a] in known)
            return not (last and after.get(last) is word), bool(next_key) and not reads_on, sum(offsets)

        for at, text in (((y, x), text) for y, row in enumerate(table.rows) for x, text in enumerate(row)):
            for key, next_key in pairwise([*map(_key, text.split()), None]):
                if alike := unused[key or ""]:
                    alike.remove(word := min(alike[:MOST_ALIKE], key=partial(misfit, at=at, next_key=next_key)))
                    found.append((at, word))
        return found

    def _edges(self, found: Sequence[tuple[Position, Word]], axis: int, count: int) -> list[float]:
        start, stop = (self.box.y0, self.box.y1) if axis == 0 else (self.box.x0, self.box.x1)
        known = {-1: float(start), **_middles(found, axis), count: float(stop)}
        middles: list[float] = []
        for (before, low), (after, high) in pairwise(sorted(known.items())):
            middles += [low + (high - low) * step / (after - before) for step in range(1, after - before + 1)]
        own: dict[int, list[float]] = defaultdict(list)
        for position, word in found:
            own[position[axis]].append(middle(word, axis))
        edges: list[float] = [start]
        for index, (low, high) in enumerate(pairwise(middles[:count])):
            last = max([low, *(at for at in own[index] if at < high)])
            first = min([high, *(at for at in own[index + 1] if at > last)])
            edges.append(next(iter(self.gaps(axis, last, first)), (last + first) / 2))
        return [*sorted(edges), stop]

    def gaps(self, axis: int, low: float, high: float) -> list[float]:
        """The places between words in this range, those that cut fewest words and are widest first."""
        spans = [(w.y1 - self.size.tall, w.y1) if axis == 0 else (w.x0, w.x1) for w in self.words]
        spans = [span for span in spans if span[1] >= low and span[0] <= high][:MOST_ALIKE]
        ends = sorted({at for span in spans for at in span})
        places = [(at, right - left) for left, right in pairwise(ends) if low < (at := (left + right) / 2) < high]
        return [at for at, _ in sorted(places, key=lambda p: (sum(a < p[0] < b for a, b in spans), -p[1]))]


def middle(word: Word, axis: int) -> float:
    return word.y1 - 4 if axis == 0 else (word.x0 + word.x1) / 2


def _middles(found: Sequence[tuple[Position, Word]], axis: int) -> dict[int, float]:
    places: dict[int, list[float]] = defaultdict(list)
    for position, word in found:
        places[position[axis]].append(middle(word, axis))
    return {index: median(each) for index, each in places.items()}


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text)) or text
