"""Makes one table of the parts that run over pages."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.paper.reading import Table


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
    first, *others = parts
    rows, spans, bold, underlined = list(first.rows), list(first.spans), list(first.bold), list(first.underlined)
    header = [_letters(row) for row in first.rows[: first.header_rows]]
    for part in others:
        repeated = len([*itertools.takewhile(lambda row: _letters(row) in header, part.rows[: len(header)])])
        shift = len(rows) - repeated
        rows += part.rows[repeated:]
        spans += [span._replace(row=span.row + shift) for span in part.spans if span.row >= repeated]
        bold += [(y + shift, x) for y, x in part.bold if y >= repeated]
        underlined += [(y + shift, x) for y, x in part.underlined if y >= repeated]
    notes = tuple(dict.fromkeys(note for part in parts for note in part.notes))
    return replace(
        first, rows=tuple(rows), spans=tuple(spans), bold=tuple(bold), underlined=tuple(underlined), notes=notes
    )


def _width(table: Table) -> int:
    return max(map(len, table.rows), default=0)


def _letters(row: Sequence[str]) -> str:
    return "".join("".join(row).split()).casefold()
