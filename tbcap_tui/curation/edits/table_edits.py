"""Corrections of which tables a page holds, and where."""

import itertools
from dataclasses import replace

from tbcap_tui.curation.edits.corrections import corrected, with_body_reread
from tbcap_tui.curation.edits.grids import Axis, Grid
from tbcap_tui.curation.edits.notes import let_go
from tbcap_tui.curation.open_doubts import beyond_cells
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.geometry import FIGURE, RULE, union
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import read_table, words_in
from tbcap_tui.paper.reading import Box, Doubt, Reading, Table


def add_table(state: PageState, sheet: Sheet, box: Box, new_id: int, *, as_drawn: bool = False) -> Change:
    """The new table takes the page's one spare caption, if there is just one."""
    reading = state.reading
    spare = set(range(len(reading.captions))) - {table.caption for table in reading.tables}
    table = replace(_read(sheet, box, new_id, as_drawn), caption=spare.pop() if len(spare) == 1 else None)
    return _region_change(state, sheet, f"add table {new_id}", replace(reading, tables=(*reading.tables, table)))


def resize_table(state: PageState, sheet: Sheet, table_id: int, box: Box, *, as_drawn: bool = False) -> Change:
    """Reads the grid again, unless a region that is taken `as_drawn` holds the same words as before."""
    old = state.table(table_id)
    if as_drawn and old.box and words_in(sheet, box)[0] in ([], words_in(sheet, old.box)[0]):
        return set_region(state, sheet, table_id, box)
    new = _read(sheet, box, table_id, as_drawn)
    table = replace(
        new,
        doubts=(*beyond_cells(old), *new.doubts),
        caption=old.caption,
        notes=old.notes,
        sub_caption=old.sub_caption,
        continued=old.continued,
    )
    return _resized(state, sheet, f"resize table {table_id}", table)


def set_region(state: PageState, sheet: Sheet, table_id: int, box: Box) -> Change:
    """The cells stay as they are, as those of a retyped table should."""
    return _resized(state, sheet, f"set the region of table {table_id}", replace(state.table(table_id), box=box))


def drop_table(state: PageState, sheet: Sheet, table_id: int) -> Change:
    dropped = state.table(table_id)
    reading = replace(state.reading, tables=tuple(table for table in state.reading.tables if table is not dropped))
    return _region_change(state, sheet, f"mark table {table_id} as not a table", reading)


def split_table(state: PageState, sheet: Sheet, table_id: int, axis: Axis, index: int, new_id: int) -> Change:
    """The row or column at the index starts a new table. Edited cells are kept."""
    whole = state.table(table_id)
    if index == 0:
        raise TbcapError(f"Move to the {axis} that starts the second table.")
    first, second = _part(whole, axis, 0, index), _part(whole, axis, index, None)
    boxes = _cut(sheet, whole.box, axis, _letters(first) / (_letters(whole) or 1)) if whole.box else (None, None)
    first = replace(first, box=boxes[0], notes=())
    second = replace(second, id=new_id, box=boxes[1], caption=None, continued=False)
    tables = tuple(part for table in state.reading.tables for part in ((first, second) if table is whole else (table,)))
    return _region_change(state, sheet, f"split table {table_id}", replace(state.reading, tables=tables))


def merge_tables(state: PageState, sheet: Sheet, table_id: int, other_id: int) -> Change:
    """Stacks two tables, or sets them side by side if that is how they stand. The lower id is kept."""
    kept, gone = sorted((state.table(table_id), state.table(other_id)), key=lambda table: table.id)
    if kept is gone or not kept.box or not gone.box:
        raise TbcapError("Merging needs two tables that are on the page's map.")
    side_by_side = min(kept.box[3], gone.box[3]) > max(kept.box[1], gone.box[1])
    in_order = kept.box[0] <= gone.box[0] if side_by_side else kept.box[1] <= gone.box[1]
    first, second = (kept, gone) if in_order else (gone, kept)
    axis: Axis = "column" if side_by_side else "row"
    with Grid(first).along(axis) as grid, Grid(second).along(axis) as added:
        grid.append(added)
    merged = replace(
        grid.table,
        id=kept.id,
        box=union([kept.box, gone.box]),
        caption=gone.caption if kept.caption is None else kept.caption,
        notes=first.notes + second.notes,
        doubts=(*grid.table.doubts, *(doubt for doubt in beyond_cells(second) if doubt not in first.doubts)),
    )
    tables = tuple(merged if table is kept else table for table in state.reading.tables if table is not gone)
    return _region_change(state, sheet, f"merge tables {kept.id} and {gone.id}", replace(state.reading, tables=tables))


def toggle_continued(state: PageState, table_id: int) -> Change:
    table = state.table(table_id)
    summary = f"mark table {table_id} as {'not ' if table.continued else ''}continuing the page before"
    return corrected(state, "table", summary, state.reading.with_table(replace(table, continued=not table.continued)))


def _part(table: Table, axis: Axis, start: int, stop: int | None) -> Table:
    with Grid(table).along(axis) as grid:
        grid.keep_rows(start, stop)
    return grid.table


def _read(sheet: Sheet, box: Box, table_id: int, as_drawn: bool) -> Table:
    """Its box is that of its words, unless the region is taken as drawn. Then it needs none."""
    table = read_table(sheet, box, table_id)
    if table is None and not as_drawn:
        raise TbcapError("There is no text in that region.")
    table = table or Table(table_id, (("",),), 0, box=box, doubts=(Doubt("picture"),))
    return replace(table, box=union([box, table.box or box])) if as_drawn else table


def _resized(state: PageState, sheet: Sheet, summary: str, table: Table) -> Change:
    reading, old = with_body_reread(state.reading, state.reading.with_table(table), sheet), state.table(table.id).box
    if old and table.box and (notes := let_go(sheet, old, table.box, reading)):
        own = next(each for each in reading.tables if each.id == table.id)
        reading = reading.with_table(replace(own, notes=(*notes, *own.notes)))
    return corrected(state, "table", summary, reading)


def _region_change(state: PageState, sheet: Sheet, summary: str, reading: Reading) -> Change:
    return corrected(state, "table", summary, with_body_reread(state.reading, reading, sheet))


def _letters(table: Table) -> int:
    return sum(character.isalnum() for row in table.rows for cell in row for character in cell)


def _cut(sheet: Sheet, box: Box, axis: Axis, share: float) -> tuple[Box, Box]:
    """Cuts the box where the given share of its letters lies above, or to the left."""
    x0, y0, x1, y1 = box
    words = sorted(
        ((token.y0, token.y1) if axis == "row" else (token.x0, token.x1), sum(map(str.isalnum, token.text)))
        for token in sheet.tokens
        if token.text not in (RULE, FIGURE)
        and x0 <= (token.x0 + token.x1) / 2 <= x1
        and y0 <= (token.y0 + token.y1) / 2 <= y1
    )
    if len(words) < 2:
        return box, box
    so_far = list(itertools.accumulate(letters for _, letters in words))
    last = min(range(len(words) - 1), key=lambda index: abs(so_far[index] - share * so_far[-1]))
    start = words[last + 1][0][0]
    end = min(start, max(extent[1] for extent, _ in words[: last + 1]))
    return (
        (box._replace(y1=end), box._replace(y0=start))
        if axis == "row"
        else (box._replace(x1=end), box._replace(x0=start))
    )
