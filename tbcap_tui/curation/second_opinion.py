"""Judges a page by what the second reader saw before. No model is needed."""

from tbcap_tui.curation.open_doubts import undismissed
from tbcap_tui.curation.pages import Page, proposal_in
from tbcap_tui.curation.sheets import sheet_in, stored_page
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.reading import Doubt, Reading, Table
from tbcap_tui.sources.protocol import DocumentPage
from tbcap_tui.store import sightings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow
from tbcap_tui.witnesses.second_reader.judging import KINDS, is_whole, judged
from tbcap_tui.witnesses.second_reader.sighting import SIGHTING_JSON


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


def objections(tx: Tx, page: Page) -> list[Doubt]:
    """The doubts that it would raise and the page lacks, as it was decided or edited first."""
    state = page.state
    had = {(doubt.kind, doubt.table) for doubt in doubts_of(state.reading)}
    unjudged = [t for t in state.kept_tables if not (t.confirmed_by or any((kind, t.id) in had for kind in KINDS))]
    stored = sightings.get(tx, page.id) if unjudged and page.status != "rejected" else None
    if not (stored and (sheet := sheet_in(tx, page.id))):
        return []
    # A table that a person has corrected is better read than any model reads it.
    proposed = {_grid(table) for table in (proposal_in(tx, page.id).tables if state.corrections else unjudged)}
    of_page = [None] * ("table" not in state.corrections)
    subjects = [*of_page, *(table.id for table in unjudged if _grid(table) in proposed)]
    found = doubts_of(judged(state.reading, sheet, SIGHTING_JSON.validate_json(stored.seen)))
    new = (doubt for doubt in found if doubt.kind in KINDS and (doubt.kind, doubt.table) not in had)
    return undismissed((doubt for doubt in new if doubt.table in subjects), state)


def _grid(table: Table) -> tuple[object, ...]:
    return table.rows, table.spans, table.box
