"""A table as tab-separated text that keeps its spans and its header, and pasted tables in other forms."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from tbcap_tui.curation.edits.latex_paste import from_latex, is_latex
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Position, Span, Table

UNSTATED = -1  # header rows
MOST_CELLS = 200_000
LEGEND = "tabs part cells · < and ^ continue a span · --- ends the header"

_LEFT, _ABOVE, _HEADER_END = "<", "^", "---"
_ESCAPED = re.compile(r"\\([tnr\\])|^\\(?=(?:[<^]|---)$)")
_MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?")


def as_text(table: Table) -> str:
    def written(row: int, column: int, text: str) -> str:
        span = table.span_at(row, column)
        if span[:2] != (row, column) and not text:
            return _LEFT if span.row == row else _ABOVE
        escaped = re.sub(r"\\(?=[tnr\\\t\n\r<^-])", r"\\\\", text).translate({9: r"\t", 10: r"\n", 13: r"\r"})
        return "\\" * (text in (_LEFT, _ABOVE, _HEADER_END)) + escaped

    lines = ["\t".join(written(y, x, text) for x, text in enumerate(row)) for y, row in enumerate(table.squared)]
    return "\n".join([*lines[: table.header_rows], _HEADER_END, *lines[table.header_rows :], ""])


def from_text(text: str) -> Table:
    """Short rows are filled up, since editors drop tabs at a line's end."""
    numbered = [(number, line.split("\t")) for number, line in enumerate(_lines(text), 1) if line]
    ends = [index for index, (_, cells) in enumerate(numbered) if cells == [_HEADER_END]]
    if len(ends) > 1:
        raise TbcapError(f"Line {numbered[ends[1]][0]}: a second {_HEADER_END}, but the header ends only once.")
    numbered = [(number, cells) for number, cells in numbered if cells != [_HEADER_END]]
    if not numbered:
        raise TbcapError("Line 1: the text holds no cell.")
    width = max(len(numbered[0][1]), mode(len(cells) for _, cells in numbered))
    owners: dict[Position, Position] = {}
    for y, (number, cells) in enumerate(numbered):
        if len(cells) > width:
            raise TbcapError(f"Line {number}: {len(cells)} cells, where the other rows have {width}.")
        for x, cell in enumerate(cells):
            neighbour = {_LEFT: (y, x - 1), _ABOVE: (y - 1, x)}.get(cell)
            if neighbour and neighbour not in owners:
                raise TbcapError(f"Line {number}: {cell} in column {x + 1} has no cell to continue.")
            owners[y, x] = owners[neighbour] if neighbour else (y, x)
    spans = _spans(owners, [number for number, _ in numbered])
    rows = [["" if cell in (_LEFT, _ABOVE) else _unescaped(cell) for cell in cells] for _, cells in numbered]
    return replace(_table(rows, ends[0] if ends else UNSTATED), spans=spans)


def from_pasted(text: str) -> Table:
    """Tab-separated text, or a table in Markdown, LaTeX or CSV. One line is never taken for CSV."""
    lines = [line for line in _lines(text) if line.strip(" ")]
    if not lines:
        raise TbcapError("The pasted text is empty.")
    if any(map(_MARKDOWN_RULE.fullmatch, lines)) or all(line.strip()[:1] == "|" == line.strip()[-1:] for line in lines):
        return _from_markdown(lines)
    if is_latex(text):
        return from_latex(text, MOST_CELLS, UNSTATED)
    if "\t" in text or len(lines) == 1:
        return from_text(text) if _HEADER_END in lines else _table([line.split("\t") for line in lines])
    for delimiter in ",;":
        rows = list(csv.reader(lines, delimiter=delimiter))
        is_thousands = all(re.fullmatch(r"[−-]?\d{1,3}(,\d{3})+(\.\d+)?", line.strip()) for line in lines)
        if len({len(row) for row in rows}) == 1 and len(rows[0]) > 1 and not is_thousands:
            return _table(rows)
    return _table([[line] for line in lines])


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


def _unescaped(cell: str) -> str:
    return _ESCAPED.sub(lambda found: {"t": "\t", "n": "\n", "r": "\r", "\\": "\\"}.get(found[1], ""), cell)


def _spans(owners: dict[Position, Position], numbers: Sequence[int]) -> tuple[Span, ...]:
    covered: dict[Position, list[Position]] = {}
    for position, owner in owners.items():
        covered.setdefault(owner, []).append(position)
    spans = []
    for (row, column), cells in covered.items():
        span = Span(row, column, max(y for y, _ in cells) - row + 1, max(x for _, x in cells) - column + 1)
        if span.rows * span.columns != len(cells):
            raise TbcapError(f"Line {numbers[row]}: the span from column {column + 1} is not a rectangle.")
        spans += [span] * (len(cells) > 1)
    return tuple(spans)


def _table(rows: Sequence[Sequence[str]], header_rows: int = UNSTATED) -> Table:
    if not rows or len(rows) * max(map(len, rows)) > MOST_CELLS:
        raise TbcapError(f"A table has at least one cell, and at most {MOST_CELLS:,}.")
    table = Table(0, tuple(tuple(cell.strip(" ") for cell in row) for row in rows), header_rows)
    return replace(table, rows=table.squared)


def _from_markdown(lines: Sequence[str]) -> Table:
    header = next((index for index, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line)), UNSTATED)
    inner = (re.sub(r"^\||(?<!\\)\|$", "", line.strip()) for index, line in enumerate(lines) if index != header)
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)] for line in inner]
    bold = tuple(
        (y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if re.fullmatch(r"\*\*.+\*\*", cell)
    )
    plain = [[re.sub(r"\\([^\w\s])", r"\1", re.sub(r"^\*\*(.+)\*\*$", r"\1", cell)) for cell in row] for row in rows]
    return replace(_table(plain, header), bold=bold)
