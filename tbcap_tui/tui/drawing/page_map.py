"""Draws a page from its tokens: as dots when small, and as words when there is room."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from tbcap_tui.layout.geometry import FIGURE, RULE, Token
from tbcap_tui.layout.page import PAGE_SIDE
from tbcap_tui.paper.reading import Box, Reading, caption_letter
from tbcap_tui.plain import one_line
from tbcap_tui.tui.drawing.ink import BOLD, CHOSEN, QUIET, Ink

_WHOLE = Box(0, 0, PAGE_SIDE, PAGE_SIDE)
_BRAILLE = 0x2800
# For each of a cell's four rows of dots, the bits of its left dot, its right dot and both.
_DOTS = ((0, 0x01, 0x08, 0x09), (0, 0x02, 0x10, 0x12), (0, 0x04, 0x20, 0x24), (0, 0x40, 0x80, 0xC0))
_LETTER_ROOM = 1.2  # a terminal's cells are all as wide as the wide letters
_READABLE = (range(100, 321), range(50, 201))  # columns and rows


class Mark(NamedTuple):
    box: Box
    label: str
    is_table: bool
    selected: bool


class Scale(NamedTuple):
    """The size of the drawing, and the part of the page that it shows."""

    columns: int
    rows: int
    window: Box = _WHOLE

    def column(self, x: float, per_cell: int = 1) -> int:
        left, _, right, _ = self.window
        return _within((x - left) / (right - left), self.columns * per_cell)

    def row(self, y: float, per_cell: int = 1) -> int:
        _, top, _, bottom = self.window
        return _within((y - top) / (bottom - top), self.rows * per_cell)

    def cells(self, box: Box) -> tuple[range, range]:
        """The columns and rows of a box. Drawn in a little, so that boxes which touch do not share a row."""
        inset = min(5, (box[3] - box[1]) / 2)
        rows = range(self.row(box[1] + inset), self.row(box[3] - inset) + 1)
        return range(self.column(box[0]), self.column(box[2]) + 1), rows

    def point(self, column: float, row: float) -> tuple[int, int]:
        left, top, right, bottom = self.window
        return round(left + column / self.columns * (right - left)), round(top + row / self.rows * (bottom - top))


def marks_of(reading: Reading, selected: int | None) -> list[Mark]:
    """Each table with its number and its caption's letter, and each caption with its letter."""
    chosen = next((table.caption for table in reading.tables if table.id == selected), None)
    captions = [
        Mark(caption.box, caption_letter(index), False, index == chosen)
        for index, caption in enumerate(reading.captions)
        if caption.box
    ]
    tables = [
        Mark(t.box, f"{t.id}←{'none' if t.caption is None else caption_letter(t.caption)}", True, t.id == selected)
        for t in reading.tables
        if t.box
    ]
    return tables + captions


def printed_area(tokens: Sequence[Token], margin: int = 12) -> Box:
    """Blank margins would take a third of a small map."""
    if not tokens:
        return _WHOLE
    _, x0, y0, x1, y1, _, _ = zip(*tokens, strict=True)
    left, top = max(min(*x0, 200) - margin, 0), max(min(*y0, 150) - margin, 0)
    return Box(left, top, min(max(*x1, 800) + margin, PAGE_SIDE), min(max(*y1, 850) + margin, PAGE_SIDE))


def readable_scale(tokens: Sequence[Token], window: Box) -> Scale:
    """Large enough for a row for each line of text, and a cell for each letter."""
    words = [token for token in tokens if token.text.isalpha() and token.x1 > token.x0 and token.y1 > token.y0]
    letter = statistics.median([(word.x1 - word.x0) / len(word.text) for word in words] or [8])
    height = statistics.median([word.y1 - word.y0 for word in words] or [12])
    columns, rows = (
        min(max(round(size), limits.start), limits.stop)
        for size, limits in zip((PAGE_SIDE / letter * _LETTER_ROOM, PAGE_SIDE / height * 1.1), _READABLE, strict=True)
    )
    return Scale(columns * (window[2] - window[0]) // PAGE_SIDE, rows * (window[3] - window[1]) // PAGE_SIDE, window)


def draw(
    tokens: Sequence[Token], marks: Sequence[Mark], scale: Scale, ink: Ink, *, words: bool, region: Box | None = None
) -> list[Text]:
    cells = _words(tokens, scale) if words else _dots(tokens, scale)
    styles: list[list[tuple[range, Style]]] = [[] for _ in cells]
    for mark in marks:
        columns, rows = scale.cells(mark.box)
        colour = ink.table if mark.is_table else ink.caption
        for row in rows:
            if words:
                _frame(cells[row], columns, "┃" if mark.is_table else "┆")
            else:
                shade = "░" if not mark.is_table else "▓" if mark.selected else "▒"
                cells[row][columns.start : columns.stop] = shade * len(columns)
            styles[row].append((range(max(columns.start - words, 0), columns.stop + words), colour + Style(dim=False)))
    if region:
        columns, rows = scale.cells(region)
        for row in rows:
            styles[row].append((columns, Style(reverse=True, dim=False)))
    _label(cells, styles, marks, scale, ink, words)
    return [_styled(row, spans, Style.null() if words else QUIET) for row, spans in zip(cells, styles, strict=True)]


def _dots(tokens: Sequence[Token], scale: Scale) -> list[list[str]]:
    lines = [0] * (scale.rows * 4)
    for text, x0, y0, x1, y1, _, _ in tokens:
        left, right = scale.column(x0, 2), scale.column(max(x0, x1), 2)
        run = ((2 << (right - left)) - 1) << left
        if text == FIGURE:
            top, bottom = scale.row(y0, 4), scale.row(y1, 4)
            for y in range(top, bottom + 1):
                lines[y] |= run if y in (top, bottom) else 1 << left | 1 << right
        else:
            lines[scale.row((y0 + y1) / 2, 4)] |= run
    first, second, third, fourth = _DOTS
    return [
        [
            chr(_BRAILLE + dots) if dots else " "
            for x in range(0, scale.columns * 2, 2)
            for dots in [first[a >> x & 3] | second[b >> x & 3] | third[c >> x & 3] | fourth[d >> x & 3]]
        ]
        for a, b, c, d in zip(*[iter(lines)] * 4, strict=True)
    ]


def _words(tokens: Sequence[Token], scale: Scale) -> list[list[str]]:
    cells = [[" "] * scale.columns for _ in range(scale.rows)]
    free_from = [0] * scale.rows
    for token in sorted((token for token in tokens if token.text not in (RULE, FIGURE)), key=lambda token: token.x0):
        row = scale.row((token.y0 + token.y1) / 2)
        column = max(scale.column(token.x0), free_from[row])
        # A wide character fills its cell and empties the next, and one of no width is left out.
        text = [cell for c in one_line(token.text) for cell in (c, "")[: cell_len(c)]]
        text = text if column <= len(cells[row]) else []
        cells[row][column : column + len(text)] = text
        free_from[row] = column + len(text) + 1
    for token in tokens:
        row = scale.row(token.y0)
        if token.text == RULE and token.x1 - token.x0 > token.y1 - token.y0:
            first, last = scale.column(token.x0), scale.column(token.x1)
            if set(cells[row][first : last + 1]) <= {" ", "─"}:
                cells[row][first : last + 1] = "─" * (last + 1 - first)
    return cells


def _frame(row: list[str], columns: range, bar: str) -> None:
    for column in (columns.start - 1, columns.stop):
        if 0 <= column < len(row) and row[column] in (" ", "─"):
            row[column] = bar


def _label(
    cells: list[list[str]],
    styles: list[list[tuple[range, Style]]],
    marks: Sequence[Mark],
    scale: Scale,
    ink: Ink,
    words: bool,
) -> None:
    """On its mark, or among words on the nearest blank cells. Never on another label."""
    taken: set[tuple[int, int]] = set()
    for mark in marks:
        label, (columns, rows) = f" {mark.label} ", scale.cells(mark.box)
        middle = (rows.start + rows.stop - 1) // 2
        wanted = (rows.start, columns.start - len(label) - 1) if words else (middle, columns.start + 1)
        places = [
            (row, column)
            for row in range(max(wanted[0] - 2, 0), min(wanted[0] + 3, scale.rows))
            for column in range(scale.columns - len(label) + 1)
        ]
        for row, column in sorted(places, key=lambda at: abs(at[0] - wanted[0]) * 20 + abs(at[1] - wanted[1])):
            span = range(column, column + len(label))
            if not any((row, x) in taken or (words and cells[row][x] not in (" ", "─")) for x in span):
                cells[row][span.start : span.stop] = label
                taken.update((row, x) for x in span)
                colour = ink.table if mark.is_table else ink.caption
                styles[row].append((span, colour + (CHOSEN if mark.selected else BOLD) + Style(dim=False)))
                break


def _styled(cells: list[str], spans: list[tuple[range, Style]], base: Style) -> Text:
    text = Text("".join(cells), end="")
    text.stylize(base)
    for columns, style in spans:
        text.stylize(style, len("".join(cells[: columns.start])), len("".join(cells[: columns.stop])))
    return text


def _within(share: float, size: int) -> int:
    return 0 if share <= 0 else size - 1 if share >= 1 else int(share * size)
