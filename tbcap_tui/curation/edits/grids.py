"""Operations on a table's cells. Each is written for rows; a column is a row of the transposed grid."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple, Self

from tbcap_tui.curation.edits.rivals import after_edit, as_rival
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Doubt, Position, Rival, Span, Table, span_at

Axis = Literal["row", "column"]
_GLUED_VALUE, _LAST_WORD = re.compile(r"(?<=[a-z)\]])−?\d+\.\d+$"), re.compile(r"\S+$")
_OF_BORDERS = {"weak_border", "guessed_wrap", "close_rows", "row_order"}  # merging or splitting a line answers these
_OF_ROWS = {"guessed_wrap", "close_rows", "row_order", "several_lines"}
_OF_COLUMNS = {"weak_border", "wide_gap"}
_OF_SHAPE = {*_OF_ROWS, *_OF_COLUMNS, "guessed_span", "second_grid", "second_region"}
# Doubts that go with the text, wherever it is moved.
_OF_TEXT = {
    "unclear_sign",
    "loose_ink",
    "guessed_cell",
    "lost_script",
    "turned_text",
    "formula",
    "picture_in_cell",
}


class Cell(NamedTuple):
    text: str = ""
    doubts: frozenset[str] = frozenset()
    bold: bool = False
    underlined: bool = False
    rival: tuple[str, str] | None = None  # a doubt's kind, and its reading of the cell

    def reworded(self, text: str) -> "Cell":
        return self if text == self.text else self._replace(text=text, doubts=frozenset(), rival=None)

    def overwritten(self, new: "Cell") -> "Cell":
        return self.reworded(new.text)._replace(
            bold=self.bold or new.bold, underlined=self.underlined or new.underlined
        )

    def joined(self, other: "Cell") -> "Cell":
        cell = self.reworded(f"{self.text} {other.text}".strip()) if self.text else other
        return cell._replace(doubts=cell.doubts - _OF_BORDERS | (self.doubts | other.doubts) & _OF_TEXT)

    def part(self, text: str) -> "Cell":
        return self.reworded(text)._replace(doubts=self.doubts & _OF_TEXT)


class Grid:
    """A table that is being edited. What is known of a cell moves with it."""

    def __init__(self, table: Table) -> None:
        self._table, self.spans, self.header_rows = table, list(table.spans), table.header_rows
        bold, underlined = set(table.bold), set(table.underlined)
        self.cells = [
            [Cell(text, frozenset(), (y, x) in bold, (y, x) in underlined) for x, text in enumerate(row)]
            for y, row in enumerate(table.squared)
        ]
        for doubt in table.doubts:
            for (row, column), text in zip_longest(doubt.cells, doubt.rivals[: len(doubt.cells)]):
                cell = self.cells[row][column]
                rival = (doubt.kind, text) if text else cell.rival
                self.cells[row][column] = cell._replace(doubts=cell.doubts | {doubt.kind}, rival=rival)

    @property
    def table(self) -> Table:
        doubted: dict[str, list[Position]] = {}
        for row, cells in enumerate(self.cells):
            for column, kind in ((column, kind) for column, cell in enumerate(cells) for kind in sorted(cell.doubts)):
                doubted.setdefault(kind, []).append((row, column))
        of_cells = (self._doubt(kind, positions) for kind, positions in doubted.items())
        filled = [((y, x), cell) for y, cells in enumerate(self.cells) for x, cell in enumerate(cells) if cell.text]
        table = replace(
            self._table,
            bold=tuple(position for position, cell in filled if cell.bold),
            underlined=tuple(position for position, cell in filled if cell.underlined),
            rows=tuple(tuple(cell.text for cell in cells) for cells in self.cells),
            spans=tuple(sorted(span for span in self.spans if span.rows * span.columns > 1)),
            header_rows=self.header_rows,
        )
        doubts = (*(doubt for doubt in self._table.doubts if not doubt.cells), *of_cells)
        followed = (
            replace(d, rival=after_edit(d.rival, self._table, as_rival(table))) if d.rival else d for d in doubts
        )
        return replace(table, doubts=tuple(followed))

    def _doubt(self, kind: str, positions: list[Position]) -> Doubt:
        held = (self.cells[row][column].rival for row, column in positions)
        rivals = tuple(rival[1] if rival and rival[0] == kind else "" for rival in held)
        noted = next((doubt for doubt in self._table.doubts if doubt.kind == kind), Doubt(kind))
        return replace(noted, cells=tuple(positions), rivals=rivals if any(rivals) else ())

    @contextmanager
    def along(self, axis: Axis) -> Iterator[Self]:
        header_rows = self.header_rows
        if axis == "column":
            self._transpose()
        yield self
        if axis == "column":
            self._transpose()
            self.header_rows = header_rows

    def set_text(self, row: int, column: int, text: str) -> None:
        """A span that covers the cell gives it up."""
        span = span_at(self.spans, row, column)
        if span[:2] != (row, column) and text:
            self.unspan(row, column)
            shorter = (
                span._replace(columns=column - span.column)
                if column > span.column
                else span._replace(rows=row - span.row)
            )
            self.spans.append(shorter)
        cell = self.cells[row][column]
        # Other letters in the same words say nothing of where the cell's borders are.
        standing = cell.doubts & _OF_SHAPE if len(text.split()) == len(cell.text.split()) else frozenset()
        self.cells[row][column] = cell if text == cell.text else cell.reworded(text)._replace(doubts=standing)

    def delete_row(self, row: int) -> None:
        """The text of a cell that spans other rows too stays in them."""
        if len(self.cells) == 1:
            raise TbcapError("That is all that is left of the table. Drop the table instead.")
        for span in self.spans:
            if span.row == row and span.rows > 1:
                self._take_in((row + 1, span.column), (row, span.column))
        self.spans = [Span(y - (y > row), x, rows - (y <= row < y + rows), wide) for y, x, rows, wide in self.spans]
        self.spans = [span for span in self.spans if span.rows * span.columns > 1]
        self.header_rows -= row < self.header_rows
        del self.cells[row]

    def merge_rows(self, row: int) -> None:
        """Joins the row with the next, cell by cell."""
        if row + 1 >= len(self.cells):
            raise TbcapError("Nothing follows to merge it with.")
        for column in range(len(self.cells[row])):
            if (upper := span_at(self.spans, row, column)) != span_at(self.spans, row + 1, column):
                self.unspan(row + 1, column)
            self._take_in(upper[:2], (row + 1, column))
        self.delete_row(row + 1)

    def split_row(self, row: int, words: int | None) -> None:
        """Adds a row below, empty where `words` is None. Cells split at that many words, from the end if negative."""
        above, below = self.cells[row], [Cell()] * len(self.cells[row])
        for column, cell in enumerate(above):
            parts = cell.text.split()
            if words is not None and len(parts) > abs(words) and span_at(self.spans, row, column).rows == 1:
                above[column], below[column] = (cell.part(" ".join(part)) for part in (parts[:words], parts[words:]))
        self.spans = [
            Span(y + (y > row), x, rows + (y <= row < y + rows and rows > 1), wide) for y, x, rows, wide in self.spans
        ]
        self.header_rows += row < self.header_rows - 1
        self.cells.insert(row + 1, below)

    def span_down(self, row: int, column: int) -> None:
        """Lets the cell cover the next row too, and takes in the text that stood there."""
        span = span_at(self.spans, row, column)
        below = span.row + span.rows
        if below >= len(self.cells):
            raise TbcapError("Nothing follows for the cell to span.")
        for covered in range(span.column, span.column + span.columns):
            self.unspan(below, covered)
            self._take_in(span[:2], (below, covered))
        self.unspan(row, column)
        self.spans.append(span._replace(rows=span.rows + 1))

    def push_word(self, row: int, column: int) -> None:
        span = span_at(self.spans, row, column)
        row, column, cell = span.row, span.column, self.cells[span.row][span.column]
        if row + 1 >= len(self.cells) or not (last := _GLUED_VALUE.search(cell.text) or _LAST_WORD.search(cell.text)):
            raise TbcapError("The cell is empty, or nothing follows it.")
        self.unspan(row, column)
        self.spans += [span._replace(rows=1)]
        below = span_at(self.spans, row + 1, column)
        self.unspan(row + 1, column)
        self.spans += [below] * (below[:2] == (row + 1, column))
        self.cells[row + 1][column] = cell.part(last[0]).joined(self.cells[row + 1][column])
        self.cells[row][column] = cell.part(cell.text[: last.start()].rstrip())

    def unspan(self, row: int, column: int) -> None:
        covering = span_at(self.spans, row, column)
        self.spans = [span for span in self.spans if span != covering]

    def keep_rows(self, start: int, stop: int | None) -> None:
        self.cells = self.cells[start:stop]
        moved = (span._replace(row=span.row - start) for span in self.spans)
        count = len(self.cells)
        self.spans = [span._replace(rows=min(span.rows, count - span.row)) for span in moved if 0 <= span.row < count]
        self.header_rows = min(self.header_rows, count)

    def append(self, other: "Grid") -> None:
        self.spans += [span._replace(row=span.row + len(self.cells)) for span in other.spans]
        width = max(len(self.cells[0]), len(other.cells[0]))
        self.cells = [row + [Cell()] * (width - len(row)) for row in self.cells + other.cells]

    def take(self, rival: Rival) -> None:
        """Cells keep what is known of them. Those that are cut anew keep the doubts that this does not answer."""
        fresh = Grid(Table(0, **vars(rival)))
        answered = _OF_ROWS if len(fresh.cells) != len(self.cells) else set()
        answered = answered | _OF_COLUMNS if len(fresh.cells[0]) != len(self.cells[0]) else answered
        old, new = (
            {(y, x): cell for y, cells in enumerate(grid.cells) for x, cell in enumerate(cells)}
            for grid in (self, fresh)
        )
        sources, targets = list(old), list(new)
        matcher = SequenceMatcher(None, [old[at].text for at in sources], [new[at].text for at in targets])
        for source, target, size in matcher.get_matching_blocks():
            for at, (y, x) in zip(sources[source : source + size], targets[target : target + size], strict=True):
                fresh.cells[y][x] = old.pop(at)
                del new[y, x]
        for (row, column), was in ((at, cell) for at, cell in old.items() if cell.doubts - answered):
            heirs = [at for at, cell in new.items() if not set(was.text.split()).isdisjoint(cell.text.split())]
            alike = sorted((at for at in heirs if new[at].text == was.text), key=lambda at: abs(at[0] - row))
            nearest = min(row, len(fresh.cells) - 1), min(column, len(fresh.cells[0]) - 1)
            for y, x in alike[:1] or heirs or [nearest]:
                cell = was if alike else fresh.cells[y][x]
                fresh.cells[y][x] = cell._replace(doubts=cell.doubts | was.doubts - answered)
        self.cells, self.spans, self.header_rows = fresh.cells, fresh.spans, fresh.header_rows

    def _take_in(self, to: Position, source: Position) -> None:
        taken, self.cells[source[0]][source[1]] = self.cells[source[0]][source[1]], Cell()
        self.cells[to[0]][to[1]] = self.cells[to[0]][to[1]].joined(taken)

    def _transpose(self) -> None:
        self.cells = [list(cells) for cells in zip(*self.cells, strict=True)]
        self.spans = [Span(column, row, columns, rows) for row, column, rows, columns in self.spans]
