"""A table's cells with their spans, and the scripts in their text: `10^{−4}` and `x_{i}`."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tbcap_tui.paper.reading import Position, Span, Table

MARKS = r"[_^]\{|[{}]"  # as a pattern
_MARK = re.compile(f"({MARKS})")
_DEEPEST = 8


class Cell(NamedTuple):
    span: Span
    text: str
    bold: bool
    underlined: bool


def cells_by_row(table: Table) -> Iterator[list[Cell]]:
    """The cells that start in each row. A span is cut where the header ends, or where it would overlap another."""
    rows, stated = table.squared, {span[:2]: span for span in table.spans}
    bold, underlined, taken = set(table.bold), set(table.underlined), set[Position]()
    for y, row in enumerate(rows):
        cells = []
        for x in (x for x in range(len(row)) if (y, x) not in taken):
            span, text = stated.get((y, x)) or Span(y, x), row[x]
            if (y, x) in stated:
                bottom = min(y + span.rows, len(rows), table.header_rows if y < table.header_rows else len(rows))
                right = min(x + span.columns, len(row))
                right = next((column for column in range(x, right) if (y, column) in taken), right)
                covered = [(line, column) for line in range(y, bottom) for column in range(x, right)]
                taken.update(covered)
                span = Span(y, x, bottom - y, right - x)
                text = " ".join(filter(None, (rows[line][column] for line, column in covered)))
            cells.append(Cell(span, text, (y, x) in bold, (y, x) in underlined))
        yield cells


def script(signs: str = "_^", content: str = "[^{}]+") -> str:
    """The pattern of a script, for a larger one."""
    return rf"[{re.escape(signs)}]\{{(?:{content})\}}"


def script_start(signs: str = "_^") -> str:
    """The pattern of a script's opening."""
    return rf"[{re.escape(signs)}]\{{"


def without_scripts(text: str) -> str:
    """Their text stays, in line with the rest."""
    return with_scripts(text, str, {"^": ("", ""), "_": ("", "")})


def with_scripts(text: str, escape: Callable[[str], str], around: Mapping[str, tuple[str, str]]) -> str:
    """`around` has what stands before and after a script, by its sign. Braces that do not pair up stay text."""
    if "{" not in text:
        return escape(text)
    pieces, opened = _MARK.split(text), list[int]()
    marks: dict[int, str] = {}
    for at in range(1, len(pieces), 2):
        if pieces[at] != "}":
            opened.append(at)
        elif opened and pieces[start := opened.pop()] != "{" and len(opened) < _DEEPEST:
            marks[start], marks[at] = around[pieces[start][0]]
    return "".join([marks[at] if at in marks else piece and escape(piece) for at, piece in enumerate(pieces)])
