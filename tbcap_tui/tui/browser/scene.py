"""What the browser is to show: a part of a page's print, and marks on it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tbcap_tui.curation.close_ups import WHOLE_PAGE, CloseUp, on_page, turn_of
from tbcap_tui.curation.edits.second_choices import doubted_cells
from tbcap_tui.layout.geometry import padded
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.names import short_name
from tbcap_tui.paper.reading import Box, Position
from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.drawing.page_map import marks_of

_AROUND_A_TABLE = 25, 30


class Print(NamedTuple):
    page_id: int
    close_up: CloseUp = WHOLE_PAGE


class Mark(NamedTuple):
    kind: Literal["table", "caption", "region", "doubt", "cursor"]
    box: Box
    label: str = ""
    is_selected: bool = False


class Scene(NamedTuple):
    title: str
    shown: Print | None = None
    marks: tuple[Mark, ...] = ()
    likely_next: tuple[Print, ...] = ()  # which the browser fetches ahead


def page_scene(desk: Desk, region: Box | None = None) -> Scene:
    if desk.page is None:
        return Scene("No page is open")
    title = f"{short_name(desk.page.name)}, {desk.page.status}"
    if desk.sheet is None:
        return Scene(title)
    marks = [
        Mark("table" if mark.is_table else "caption", padded(mark.box, 3, 2), mark.label, mark.selected and not region)
        for mark in marks_of(desk.page.state.reading, desk.table_id)
    ]
    marks += [Mark("region", region, "", True)] if region else []
    ahead = (*_of_table(desk), *map(Print, desk.ids[desk.position + 1 : desk.position + 2]))
    return Scene(title, Print(desk.page.id), tuple(marks), ahead)


def table_scene(desk: Desk, places: Places | None, cursor: Position) -> Scene:
    page, table, shown = desk.page, desk.table, next(iter(_of_table(desk)), None)
    if not (page and table and places and shown):
        return page_scene(desk)

    def box(at: Position) -> Box:
        return places.part.on_sheet(places.box_of(table.span_at(*at)))

    doubted = (Mark("doubt", box(at), "?") for at in doubted_cells(page.state, table.id))
    title = f"{short_name(page.name)}, table {table.id}, row {cursor[0] + 1}, column {cursor[1] + 1}"
    return Scene(title, shown, (*doubted, Mark("cursor", box(cursor), "", True)))


def _of_table(desk: Desk) -> Iterable[Print]:
    if desk.page and desk.table and (box := desk.table.box):
        yield Print(desk.page.id, CloseUp(on_page(padded(box, *_AROUND_A_TABLE)), turn_of(desk.sheet, box)))
