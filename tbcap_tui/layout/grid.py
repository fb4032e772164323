"""Reads the words in a region as rows of cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word, box_of
from tbcap_tui.layout.grid_columns import find_columns
from tbcap_tui.layout.grid_rows import GridLine, Row, RowFinder, header_lines, is_across, is_numeric
from tbcap_tui.layout.grid_spans import Cell, cells_of, widen_phrases
from tbcap_tui.layout.lines import Line, joined, lines_of
from tbcap_tui.layout.merged_scripts import Baseline, first_garbled, first_overprinted, with_merged_script
from tbcap_tui.layout.page import Page, Size, size_of
from tbcap_tui.layout.prose import run_together
from tbcap_tui.layout.reading import Rows, Span
from tbcap_tui.layout.scripts import fractions_joined, line_text
from tbcap_tui.layout.sideways import reads_sideways
from tbcap_tui.layout.stacked import STACKED_ERRORS, is_lone_numerator, is_struck_by_bar

MOST_HEADER_ROWS = 4
CLOSEST_LINES = 0.8  # text sizes

UNMARKED_POWER = re.compile(r"10[1-9]\d?")
_POWER = re.compile(r"10\^\{[^}]+\}")


class Grid(NamedTuple):
    rows: Rows
    header_rows: int
    spans: tuple[Span, ...]
    weak_border: int | None  # a column whose right border few lines respect
    guessed_wraps: int
    garbled: tuple[int, int] | None  # the first such cell's row and column

    @property
    def filled(self) -> float:
        return sum(bool(cell) for row in self.rows for cell in row) / (len(self.rows) * len(self.rows[0]))


def read_grid(words: Sequence[Word], page: Page) -> Grid:
    """`words` must not be empty."""
    size = size_of(words, page.size)
    words = fractions_joined(_with_heads_turned(words), page, size)
    page = replace(page, words=list(words), one_size=True)  # a table can be scaled, so its fonts are measured within it
    left, top, right, bottom = box_of(words)
    text_lines = [part for line in lines_of(words, size) for part in _parted_at_name(line, size)]
    verticals = [rule for rule in page.verticals if left <= rule.at <= right and rule.start < bottom and rule.end > top]
    borders, phrases = find_columns(text_lines, verticals, size)
    lines = [GridLine(line, line_phrases, []) for line, line_phrases in zip(text_lines, phrases, strict=True)]
    _add_rules(lines, page, size)
    header = header_lines(lines, right - left)
    widen_phrases(lines, borders, header, size)
    finder = RowFinder(lines, header, size)
    rows = finder.rows()
    cells = cells_of(rows, right - left, boxed=any(border.rules for border in borders))
    texts = [[""] * (len(borders) + 1) for _ in rows]
    baselines = {word: baseline for line in text_lines for baseline in [Baseline(line.words)] for word in line.words}
    for cell in cells:
        texts[cell.top][cell.first] = _cell_text(cell, baselines, page, size)
    _mark_powers_by_column(texts)
    spans = [(cell.top, cell.first, cell.bottom - cell.top + 1, cell.last - cell.first + 1) for cell in cells]
    return Grid(
        tuple(map(tuple, texts)),
        _header_rows(rows, cells, right - left),
        tuple(sorted(span for span in spans if span[2:] != (1, 1))),
        next((column for column, border in enumerate(borders) if border.weak), None),
        finder.guessed,
        min(_garbled(text_lines, cells, texts, page, size), default=None),
    )


def _parted_at_name(line: Line, size: Size) -> list[Line]:
    """A long name that stands halfway between two short rows draws both into its line."""
    name = [word for word in line.words if abs(word.y1 - line.y1) <= 1]
    cells = line.words[len(name) :]
    if line.words[: len(name)] != name or not cells:
        return [line]
    rows = lines_of(cells, size)
    if len(rows) != 2 or rows[1].y1 - rows[0].y1 < size.tall or any(len(row.pieces(size.em)) < 2 for row in rows):
        return [line]
    return [Line(name + rows[0].words, rows[0].y0, rows[0].y1), rows[1]]


def _garbled(
    lines: Sequence[Line], cells: Sequence[Cell], texts: list[list[str]], page: Page, size: Size
) -> Iterator[tuple[int, int]]:
    mixed = {first_garbled(line.words, size) or first_overprinted(line.words, size) for line in lines}
    for cell in cells:
        text = texts[cell.top][cell.first]
        broken_fraction = "/" not in text and any(is_struck_by_bar(word, page, size) for word in cell.words)
        if (
            broken_fraction
            or STACKED_ERRORS.match(text)
            or any(word.text in mixed or is_lone_numerator(word, page, size) for word in cell.words)
        ):
            yield cell.top, cell.first


def _with_heads_turned(words: Sequence[Word]) -> Sequence[Word]:
    """Column heads are often set on their side, and their tokens then run backwards."""
    turned = [word for word in words if reads_sideways(word)]
    if not turned:
        return words
    _, top, _, bottom = box_of(turned)
    width = turned[0].x1 - turned[0].x0

    def is_turned(word: Word) -> bool:
        alike = len(turned) > 1 and top <= word.y0 and word.y1 <= bottom + 1 and abs(word.x1 - word.x0 - width) <= 1
        return alike or reads_sideways(word)

    return [replace(word, text=word.text[::-1]) if is_turned(word) else word for word in words]


def _add_rules(lines: Sequence[GridLine], page: Page, size: Size) -> None:
    """Gives each line the rules between it and the line above, but no underlines or fraction bars."""
    left, right = min(line.line.x0 for line in lines), max(line.line.x1 for line in lines)
    for upper, lower in pairwise(lines):
        for rule in page.horizontals_between(upper.line.y1 - 0.4 * size.tall, lower.line.y1 - 0.4 * size.tall - 0.01):
            phrases = (*upper.phrases, *lower.phrases)
            snug = any(p.x0 - 2 <= rule.start and rule.end <= p.x1 + 2 for p in phrases)
            if rule.end > left and rule.start < right and not (snug and rule.end - rule.start < 0.9 * (right - left)):
                lower.rules_above.append(rule)


def _cell_text(cell: Cell, baselines: dict[Word, Baseline], page: Page, size: Size) -> str:
    if len(cell.words) == 1 and "×" not in cell.words[0].text:
        return with_merged_script(cell.words[0], baselines[cell.words[0]], page, size)
    texts = []
    for line in _cell_lines(cell, size):
        baseline = mode(baselines[word] for word in line.words)
        stands_on_it = any(abs(word.y1 - baseline.bottom) <= 0.15 * size.tall for word in line.words)
        texts.append(line_text(line.words, page, size, baseline if stands_on_it else None))
    return run_together(texts, page)


def _cell_lines(cell: Cell, size: Size) -> list[Line]:
    """A cell has too little ink to tell its baseline from its scripts', so lines too close to be two are one."""
    lines: list[Line] = []
    for line in lines_of(cell.words, size):
        if lines and line.y1 - lines[-1].y1 < CLOSEST_LINES * size.tall:
            line = joined([lines.pop(), line])
        lines.append(line)
    return lines


def _mark_powers_by_column(texts: list[list[str]]) -> None:
    """In a column of powers of ten, "104" is one too."""
    for column in range(len(texts[0])):
        values = [row[column] for row in texts[1:] if row[column][:1].isdigit()]
        if any(_POWER.fullmatch(value) for value in values) and all(
            _POWER.fullmatch(value) or UNMARKED_POWER.fullmatch(value) or value in ("1", "10") for value in values
        ):
            for row in texts[1:]:
                if UNMARKED_POWER.fullmatch(row[column]):
                    row[column] = f"10^{{{row[column][2:]}}}"


def _header_rows(rows: Sequence[Row], cells: Sequence[Cell], width: int) -> int:
    def is_data(row: Row) -> bool:
        phrases = [phrase for line in row for phrase in line.phrases]
        return sum(map(is_numeric, phrases)) * 2 >= len(phrases)

    ruled = next((at for at in range(1, len(rows)) if is_across(rows[at][0].rules_above, width)), None)
    if (
        ruled is not None
        and ruled <= MOST_HEADER_ROWS
        and not (ruled > 1 and all(map(is_data, rows[1:ruled])) and is_data(rows[0]))
    ):
        count = ruled if ruled < 3 or not is_data(rows[ruled - 2]) else 1
    else:
        count = 0 if is_data(rows[0]) and rows[0][0].phrases[0].first == 0 else 1
    # A cell that spans columns has the heads of those columns under it.
    while 0 < count < min(MOST_HEADER_ROWS, len(rows) - 1) and any(
        cell.top == count - 1
        and (cell.bottom >= count or (cell.first < cell.last and (count == 1 or not is_data(rows[count]))))
        for cell in cells
    ):
        if ruled == count and is_data(rows[count]) and not rows[count + 1][0].rules_above:
            break
        count += 1
    return min(count, len(rows) - 1)
