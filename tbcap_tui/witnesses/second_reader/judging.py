"""Confirms or doubts a page's tables by what the second reader saw. It changes no cell."""

from dataclasses import replace

from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.reading import BY_MODEL, UNREAD_TABLE, Box, Doubt, Reading, Table
from tbcap_tui.witnesses.second_reader.differences import Comparison
from tbcap_tui.witnesses.second_reader.lattice import Lattice, filled
from tbcap_tui.witnesses.second_reader.regions import left_out, regions_to_read, unread_tables
from tbcap_tui.witnesses.second_reader.sighting import Sighting

KINDS = (UNREAD_TABLE, "second_region", "second_grid")
LEAST_SHARED = 0.5  # of a confirmed table's cells. With fewer, the model has not read it
_QUOTED = 40  # characters


def judged(reading: Reading, sheet: Sheet, sighting: Sighting) -> Reading:
    """In place of any earlier judgement."""
    regions = regions_to_read(reading, sheet, sighting.tables)
    tables = tuple(_judged(table, regions.get(table.id), reading, sheet, sighting) for table in reading.tables)
    unread = unread_tables(reading, sheet, sighting.tables)
    doubts = (*_others(reading.doubts), *(Doubt(UNREAD_TABLE, detail=text[:_QUOTED], box=box) for box, text in unread))
    return replace(reading, tables=tables, doubts=doubts)


def unjudged(reading: Reading) -> Reading:
    return replace(reading, tables=tuple(map(_unjudged, reading.tables)), doubts=_others(reading.doubts))


def is_whole(reading: Reading, sheet: Sheet, sighting: Sighting) -> bool:
    """Whether the model has seen each of these tables."""
    return None not in map(sighting.grid_in, regions_to_read(reading, sheet, sighting.tables).values())


def _judged(table: Table, region: Box | None, reading: Reading, sheet: Sheet, sighting: Sighting) -> Table:
    table = _unjudged(table)
    if region is None or (parts := sighting.grid_in(region)) is None:
        return table
    places = Places(sheet, table, region)
    lattice = Lattice(parts, places.size)
    if not (theirs := lattice.cells(places.words)):
        return table
    rival = filled(theirs, lattice.header_rows, places.page, places.size) if lattice.is_a_grid else None
    comparison = Comparison(places.cells(table), theirs, table.header_rows, places.page, places.size)
    if more := next(left_out(table, reading, sheet, sighting.tables), None):
        box, text = more
        row = len(table.rows) - 1 if table.box and box.y0 + box.y1 > 2 * table.box.y1 else 0
        edge = tuple((row, column) for column in range(len(table.rows[row])))
        doubt = Doubt("second_region", cells=edge, detail=text[:_QUOTED], rival=rival, box=region)
    elif rival is None:
        return table
    elif real := comparison.real():
        cells = tuple(sorted({cell[:2] for difference in real for cell in difference.cells}))
        what = " and ".join(dict.fromkeys(difference.what for difference in real))
        doubt = Doubt("second_grid", cells=cells, detail=what, rival=rival)
    else:
        return replace(table, confirmed_by=table.confirmed_by or BY_MODEL * (comparison.shared() >= LEAST_SHARED))
    return replace(table, doubts=(*table.doubts, doubt))


def _unjudged(table: Table) -> Table:
    witness = "" if table.confirmed_by == BY_MODEL else table.confirmed_by
    return replace(table, doubts=_others(table.doubts), confirmed_by=witness)


def _others(doubts: tuple[Doubt, ...]) -> tuple[Doubt, ...]:
    return tuple(doubt for doubt in doubts if doubt.kind not in KINDS)
