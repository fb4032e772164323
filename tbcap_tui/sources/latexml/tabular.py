"""One `tabular`, or an `array` that is used as one, as a table."""

import re
from collections import Counter
from itertools import pairwise

from tbcap_tui.paper.reading import Table
from tbcap_tui.sources.latexml.inline import classes, footnotes_in, in_text, rows_of
from tbcap_tui.sources.markup.edges import header_end, without_notes
from tbcap_tui.sources.markup.floats import with_notes
from tbcap_tui.sources.markup.grid import Listed, Placed, extent, laid_out, table_of
from tbcap_tui.sources.markup.inline import Element, written
from tbcap_tui.sources.markup.limits import Allowance
from tbcap_tui.sources.markup.mathml import formula

_JOINT = re.compile(r"\d\.\n\d|\d\n\.\d|±\n|\n±")
_OVER = frozenset({"ltx_border_t", "ltx_border_tt", "ltx_border_T"})
_UNDER = frozenset({"ltx_border_b", "ltx_border_bb", "ltx_border_B"})


def read_tabular(tabular: Element, allowance: Allowance) -> Table:
    cells, line = rows_of(tabular), tabular.sourceline
    rows = [[_listed(cell) for cell in row] for row in cells]
    layout = laid_out(rows, allowance, line)
    head = header_end(layout.cells, _rules(cells, rows) or _stated_header(tabular))
    layout, notes = without_notes(layout._replace(cells=_glued(layout.cells, head)), head)
    return with_notes(table_of(layout, head, allowance, line), notes + footnotes_in(tabular))


def _listed(cell: Element) -> Listed:
    text = formula(cell, in_text) if cell.tag == "mtd" else written(cell, in_text)
    return text, _extent(cell, "rowspan") or 1, _extent(cell, "colspan" if cell.tag != "mtd" else "columnspan")


def _extent(cell: Element, name: str) -> int:
    """A cell that is a `span` has it as a class."""
    names = classes(cell)
    if f"ltx_{name}" in names:
        return extent(next((each.rpartition("_")[2] for each in names if each.startswith(f"ltx_{name}_")), None))
    return extent(cell.get(name))


def _rules(cells: list[list[Element]], rows: list[list[Listed]]) -> list[int]:
    """The rows with a rule all the way across over them. LaTeXML's own guess at a header is wrong too often."""
    width = max((sum(wide for _, _, wide in row) for row in rows), default=0)
    over, under = Counter[int](), Counter[int]()
    for y, (elements, row) in enumerate(zip(cells, rows, strict=True)):
        for cell, (_, tall, wide) in zip(elements, row, strict=True):
            over[y] += wide * bool(classes(cell) & _OVER)
            under[y + max(tall, 1)] += wide * bool(classes(cell) & _UNDER)
    return [y for y in range(len(rows)) if max(over[y], under[y]) >= width]


def _glued(cells: list[Placed], head: int) -> list[Placed]:
    """Makes one column of two that align a value on its point or its ±, as `r@{.}l` does."""
    joints: dict[int, set[bool]] = {}
    for left, right in pairwise(cells):
        if left.row == right.row >= head and left.column + left.columns == right.column:
            joints.setdefault(right.column, set()).add(bool(_JOINT.search(f"{left.text[-2:]}\n{right.text[:2]}")))
    # A list's numbers end in a point too, but have a head of their own.
    headed = {cell.column for cell in cells if cell.row < head}
    glued = {column for column, found in joints.items() if found == {True}} - headed
    whole: list[Placed] = []
    for cell in cells:
        left = whole[-1] if whole else cell
        if cell.column in glued and (left.row, left.rows, left.column + left.columns) == (
            cell.row,
            cell.rows,
            cell.column,
        ):
            space = " " * ("±" in left.text[-1:] + cell.text[:1])
            text = re.sub(" ?± ?", " ± ", left.text + space + cell.text).strip()
            marked = (left.marked or left.text) + space + (cell.marked or cell.text)
            whole[-1] = left._replace(columns=left.columns + cell.columns, text=text, marked=marked)
        else:
            whole.append(cell)
    return whole


def _stated_header(tabular: Element) -> list[int]:
    head = next((part for part in tabular if "ltx_thead" in classes(part)), None)
    return [] if head is None or "ltx_guessed_headers" in classes(tabular) else [len(head)]
