"""Judges a page by what the second reader saw before. No model is needed."""

from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.sheets import sheet_in, stored_page
from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.paper.reading import Reading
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


def objections(tx: Tx, page: Page) -> list[tuple[int, str]]:
    """The doubts that it would raise and the page lacks, as it was decided or edited first: each one's table and words.

    Tables that a person has corrected are better read than any model reads them.
    """
    state = page.state
    had: set[tuple[str, int | None]] = {
        (doubt.kind, table.id) for table in state.reading.tables for doubt in table.doubts
    }
    had |= {(doubt.kind, None) for doubt in state.reading.doubts}
    unjudged = [t.id for t in state.kept_tables if not (t.confirmed_by or any((kind, t.id) in had for kind in KINDS))]
    is_open = unjudged and page.status != "rejected" and not {"grid", "table"} & set(state.corrections)
    stored = sightings.get(tx, page.id) if is_open else None
    if not (stored and (sheet := sheet_in(tx, page.id))):
        return []
    reading = judged(state.reading, sheet, SIGHTING_JSON.validate_json(stored.seen))
    return [
        (doubt.table or unjudged[0], doubt_words(doubt, reading))
        for doubt in doubts_of(reading)
        if doubt.kind in KINDS and (doubt.kind, doubt.table) not in had and doubt.table in (None, *unjudged)
    ]
