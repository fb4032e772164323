"""Reads the words in a region as rows of cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

from tbcap_tui.layout.geometry import Word, box_of
from tbcap_tui.layout.grid.calls import Calls
from tbcap_tui.layout.grid.checks import cells_at_ink, cells_with_gaps, dashes_among
from tbcap_tui.layout.grid.columns import Border, find_columns
from tbcap_tui.layout.grid.drawn import LEVEL, rows_as_drawn
from tbcap_tui.layout.grid.heads import widen_phrases
from tbcap_tui.layout.grid.rows import GridLine, Row, RowFinder, header_lines, is_across, is_numeric
from tbcap_tui.layout.grid.spans import Cell, cells_of
from tbcap_tui.layout.page import CellWords, Page, Size
from tbcap_tui.layout.text.lines import Line, joined, lines_of
from tbcap_tui.layout.text.prose import otherwise_joined, run_together, unsure_break
from tbcap_tui.paper.reading import Box, Doubt, Position, Rival, Span, Table

MOST_HEADER_ROWS = 4
CLOSEST_LINES = 0.8  # text sizes


def read_grid(words: Sequence[Word], page: Page, frame: Box | None = None) -> Table:
    """`words` must not be empty, and `frame` is the box of their rules. The table has no id yet."""
    size = page.size_of(words)
    page = page.as_table(words, size)
    table, cell_words = _read(page, size, calls := Calls(), frame)
    doubts = {doubt.kind: doubt for doubt in table.doubts}
    for kind, close in calls.close.items():
        other, about = _read(page, size, Calls(close), frame)[0], {word for call in close for word in call.words}
        if (other.rows, other.spans) != (table.rows, table.spans):
            cells = {at for at, lines in cell_words.items() if not about.isdisjoint(chain(*lines))}
            cells.update(doubts[kind].cells if kind in doubts else ())
            rival = Rival(other.rows, other.header_rows, other.spans, other.bold)
            doubts[kind] = Doubt(kind, cells=tuple(sorted(cells)), rival=rival)
    return replace(table, doubts=tuple(doubts.values()))


def _read(page: Page, size: Size, calls: Calls, frame: Box | None) -> tuple[Table, CellWords]:
    left, top, right, bottom = box_of(words := page.words)
    borders, lines, header, drawn = lay_out(page, size, calls)
    rows = RowFinder(lines, header, size, calls, drawn=drawn or not borders).rows()
    cells = cells_of(rows, right - left, size, boxed=any(border.rules for border in borders))
    texts = [[""] * (len(borders) + 1) for _ in rows]
    cell_words = {(cell.top, cell.first): [line.words for line in _cell_lines(cell, size)] for cell in cells}
    doubted: dict[str, list[Position]] = defaultdict(list)
    spellings = page.spell_cells(cell_words, [each.line.words for each in lines], size)
    for (row, column), spelled in sorted(spellings.items()):
        texts[row][column] = run_together(spelled.lines, page)
        for kind in spelled.doubts:
            doubted[kind].append((row, column))
    weak = [(column, border.x) for column, border in enumerate(borders) if border.weak]
    doubted["weak_border"] = [(at, column) for column, x in weak for at, row in enumerate(rows) if _crosses(row, x)]
    doubted["guessed_cell"] = [(c.top, c.first) for c in cells if any(word.traits.guessed for word in c.words)]
    spans = [Span(cell.top, cell.first, cell.bottom - cell.top + 1, cell.last - cell.first + 1) for cell in cells]
    header_rows = _header_rows(rows, cells, right - left)
    doubted["wide_gap"] = cells_with_gaps(cells, cell_words, header_rows, size)
    if words[0].traits.is_ordered and not drawn:
        doubted["row_order"] = [at for at, cell in sorted(cell_words.items()) if len(cell) > 1]
    spelt = {at: [*map(page.line_text, cell)] for at, cell in cell_words.items() if len(cell) > 1}
    doubted["broken_cell"] = [at for at, cell in spelt.items() if unsure_break(cell, page)]
    short = [rule for rule in page.horizontals_between(top, bottom) if 2 * (rule.end - rule.start) < right - left]
    dashes = dashes_among([cell for cell in cells if cell.top >= header_rows], short, size)
    doubted["loose_ink"] = cells_at_ink(cells, [*dashes, *page.ink], frame or box_of(words), size)
    doubts = [Doubt(kind, cells=tuple(positions)) for kind, positions in doubted.items() if positions]
    others = tuple(otherwise_joined(spelt[at], page) for at in doubted["broken_cell"])
    doubts = [replace(doubt, rivals=others) if doubt.kind == "broken_cell" else doubt for doubt in doubts]
    unclear = {at: cell for at, cell in sorted(cell_words.items()) if any(w.traits.rival for ws in cell for w in ws)}
    rivals = ([" ".join(word.traits.rival or word.text for word in line) for line in cell] for cell in unclear.values())
    if unclear:
        doubts.append(Doubt("unclear_sign", cells=tuple(unclear), rivals=tuple(run_together(r, page) for r in rivals)))
    return Table(
        0,
        tuple(map(tuple, texts)),
        header_rows,
        tuple(sorted(span for span in spans if span[2:] != (1, 1))),
        bold=_marked(cells, "bold"),
        underlined=_marked(cells, "underlined"),
        doubts=tuple(doubts),
    ), cell_words


def lay_out(page: Page, size: Size, calls: Calls) -> tuple[list[Border], list[GridLine], int, bool]:
    """A lone table's lines in their columns; how many are heads; whether they are rows as drawn."""
    left, top, right, bottom = box_of(words := page.words)
    verticals = [rule for rule in page.verticals if left <= rule.at <= right and rule.start < bottom and rule.end > top]

    def in_columns(lines: Sequence[Line]) -> tuple[list[Border], list[GridLine]]:
        borders, phrases = find_columns(lines, verticals, size, calls)
        return borders, [GridLine(line, own, []) for line, own in zip(lines, phrases, strict=True)]

    drawn = None
    if words[0].traits.is_ordered:  # then scripts are in their words already, and each baseline is a line
        borders, lines = in_columns(lines_of(words, size, LEVEL))
        drawn = rows_as_drawn(lines, page, size, calls) if borders else None
    if drawn:
        lines = drawn
    else:
        borders, lines = in_columns([part for line in lines_of(words, size) for part in _parted_at_name(line, size)])
    _add_rules(lines, page, size)
    header = header_lines(lines, right - left)
    widen_phrases(lines, borders, header, size, calls)
    return borders, lines, header, bool(drawn)


def _marked(cells: Sequence[Cell], trait: str) -> tuple[Position, ...]:
    """A value counts without its error, and words only where most of them do."""

    def is_marked(cell: Cell) -> bool:
        words = [word for word in cell.words if any(map(str.isalnum, word.text))] or cell.words
        words = words[:1] if words[0].text.lstrip("−-+(.")[:1].isdigit() else words
        return 2 * sum(getattr(word.traits, trait) for word in words) > len(words)

    return tuple(sorted((cell.top, cell.first) for cell in cells if is_marked(cell)))


def _crosses(row: Row, x: float) -> bool:
    return any(word.x0 - 1 <= x <= word.x1 + 1 for line in row for word in line.line.words)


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


def _add_rules(lines: Sequence[GridLine], page: Page, size: Size) -> None:
    """Gives each line the rules between it and the line above, but no underlines or fraction bars."""
    left, right = min(line.line.x0 for line in lines), max(line.line.x1 for line in lines)
    for upper, lower in pairwise(lines):
        for rule in page.horizontals_between(upper.line.y1 - 0.4 * size.tall, lower.line.y1 - 0.4 * size.tall - 0.01):
            phrases = (*upper.phrases, *lower.phrases)
            snug = any(p.x0 - 2 <= rule.start and rule.end <= p.x1 + 2 for p in phrases if p.first == p.last)
            if rule.end > left and rule.start < right and not (snug and rule.end - rule.start < 0.9 * (right - left)):
                lower.rules_above.append(rule)


def _cell_lines(cell: Cell, size: Size) -> list[Line]:
    """A cell has too little ink to tell its baseline from its scripts', so lines too close to be two are one."""
    lines: list[Line] = []
    for line in lines_of(cell.words, size):
        if lines and line.y1 - lines[-1].y1 < CLOSEST_LINES * size.tall:
            line = joined([lines.pop(), line])
        lines.append(line)
    return lines


def _header_rows(rows: Sequence[Row], cells: Sequence[Cell], width: int) -> int:
    def is_data(row: Row) -> bool:
        phrases = [phrase for line in row for phrase in line.phrases]
        return sum(map(is_numeric, phrases)) * 2 >= len(phrases)

    ruled = next((at for at in range(1, len(rows)) if is_across(rows[at][0].rules_above, width)), None)
    if ruled and ruled <= MOST_HEADER_ROWS and not (ruled > 1 and all(map(is_data, rows[:ruled]))):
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
