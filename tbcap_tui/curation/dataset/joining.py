"""Makes one table of the parts that run over pages."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.paper.reading import Position, Span, Table

_YEAR = re.compile(r"(?:19|20)\d\d")
_VALUE = re.compile(r"\W*\d[\W\d]*")


class _Line(NamedTuple):
    part: int
    y: int
    cells: tuple[str, ...]

    @property
    def letters(self) -> str:
        return "".join("".join(self.cells).split()).casefold()


def in_parts(tables: Iterable[AcceptedTable]) -> Iterator[list[AcceptedTable]]:
    """Each table with those that carry it on. A part with other columns stays a table of its own."""
    for _, of_paper in itertools.groupby(tables, lambda table: table.page.paper):
        wholes: list[list[AcceptedTable]] = []
        ending_in: dict[str | None, list[AcceptedTable]] = {}
        for table in of_paper:
            parts = ending_in.pop(table.continues, [])
            if not parts or _width(parts[0].table) != _width(table.table):
                wholes.append(parts := [])
            parts.append(table)
            ending_in[table.id] = parts
        yield from wholes


def joined(parts: Sequence[Table]) -> Table:
    """Only rows that repeat the header go. A later part's fuller header takes the place of the first's."""
    first = parts[0]
    if len(parts) == 1:
        return replace(first, notes=tuple(dict.fromkeys(first.notes)))
    lines = [_Line(0, y, row) for y, row in enumerate(first.rows)]
    header, body = lines[: first.header_rows], lines[first.header_rows :]
    for number, part in enumerate(parts[1:], 1):
        lines = [_Line(number, y, row) for y, row in enumerate(part.rows)]
        stated = lines[: part.header_rows]
        # The first part can have more of the header than was marked there.
        while body and _names_columns(body[0]) and body[0].letters in (line.letters for line in stated[len(header) :]):
            header.append(body.pop(0))
        known = [line.letters for line in header]
        repeated = next((line.y for line in lines[: len(known)] if line.letters not in known), len(known))
        end = max(len(stated), repeated)
        fuller = [line for line in lines[:end] if line.letters in known or _names_columns(line)]
        if len(fuller) > len(header) and {line.letters for line in fuller}.issuperset(known):
            header, known = fuller, [line.letters for line in fuller]
        body += [line for line in lines if line.y >= end or line.letters not in known]
    places = {line[:2]: y for y, line in enumerate(header + body)}

    def moved(marks: Iterable[Sequence[Position]]) -> tuple[Position, ...]:
        return tuple(sorted((places[n, y], x) for n, cells in enumerate(marks) for y, x in cells if (n, y) in places))

    return replace(
        first,
        rows=tuple(line.cells for line in header + body),
        header_rows=len(header),
        spans=tuple(span for number, part in enumerate(parts) for span in _spans(part, number, places)),
        bold=moved(part.bold for part in parts),
        underlined=moved(part.underlined for part in parts),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
    )


def _names_columns(line: _Line) -> bool:
    """A heading over the rows that follow does not, nor do values that were taken for a header. They stay in place."""
    return any(line.cells[1:]) and not any(
        _VALUE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in line.cells[1:]
    )


def _spans(part: Table, number: int, places: Mapping[tuple[int, int], int]) -> Iterator[Span]:
    """Each ends where its rows no longer follow one another."""
    for span in part.spans:
        if (top := places.get((number, span.row))) is not None:
            rows = next((y for y in range(span.rows) if places.get((number, span.row + y)) != top + y), span.rows)
            if rows == span.rows or rows * span.columns > 1:
                yield span._replace(row=top, rows=rows)


def _width(table: Table) -> int:
    return max(map(len, table.rows), default=0)
