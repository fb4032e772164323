"""Judges a page by what the second reader saw before. No model is needed."""

from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import load_sheet, stored_page
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.protocol import DocumentPage
from tbcap_tui.store import sightings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow
from tbcap_tui.witnesses.second_reader.judging import KINDS, is_whole, judged
from tbcap_tui.witnesses.second_reader.sighting import SIGHTING_JSON, Sighting


def judged_again(tx: Tx, row: PageRow, read: DocumentPage) -> Reading | None:
    """A new reading of the page. Where a table has moved, the page is due again."""
    stored = sightings.get(tx, row.id)
    found = stored_page(tx, row) if stored else None
    if not (stored and found and (sheet := found[0].sheet(found[1]._replace(tokens=read.tokens)))):
        return read.reading
    sighting, reading = SIGHTING_JSON.validate_json(stored.seen), read.reading or found[0].reading(found[1])
    sightings.put(tx, row.id, stored.model, stored.seen, is_shown=is_whole(reading, sheet, sighting))
    reading = judged(reading, sheet, sighting)
    return reading if read.reading or reading.is_for_review else None


def late_objections(project: Project, page: Page) -> list[tuple[int, str]]:
    """To a page that was accepted before the second reader saw it."""
    with project.db.reading() as tx:
        stored = sightings.get(tx, page.id) if page.status == "accepted" else None
        seen = stored.seen if stored and not stored.is_shown else None
    sheet = load_sheet(project, page.id) if seen else None
    return objections(page, sheet, SIGHTING_JSON.validate_json(seen)) if seen and sheet else []


def objections(page: Page, sheet: Sheet, sighting: Sighting) -> list[tuple[int, str]]:
    """Each one's table and words. Tables that a person corrected are better read than any model reads them."""
    state = page.state
    if page.status != "accepted" or not state.kept_tables or {"grid", "table"} & set(state.corrections):
        return []
    reading, had = judged(state.reading, sheet, sighting), {(d.kind, d.table) for d in doubts_of(state.reading)}
    settled = {table.id for table in state.reading.tables if table.is_confirmed_by_markup} | set(state.left_out)
    return [
        (doubt.table or state.kept_tables[0].id, doubt_words(doubt, reading))
        for doubt in doubts_of(reading)
        if doubt.kind in KINDS and (doubt.kind, doubt.table) not in had and doubt.table not in settled
    ]
