"""Gives a page a new proposal, unless someone has worked on it."""

from dataclasses import replace

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.pages import Page, page_in, unused_table_id_in
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.sheets import read_source
from tbcap_tui.curation.state import Change
from tbcap_tui.curation.summary import summarise
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.reading import Reading
from tbcap_tui.store import pages, queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow

_SAME_TABLE = 0.5


def is_curated(page: Page) -> bool:
    return page.status != "pending" or page.state.corrected or bool(page.state.dismissed)


def is_curated_in(tx: Tx, page_id: int) -> bool:
    return bool(revisions.of_page(tx, page_id)) and is_curated(page_in(tx, page_id))


def own_reading(tx: Tx, page: Page) -> Reading:
    """Before any markup had its say, or as a curator has left it."""
    proposal = None if is_curated(page) else pages.proposal(tx, page.id)
    return READING_JSON.validate_json(proposal.own) if proposal and proposal.own else page.state.reading


def propose(
    tx: Tx, row: PageRow, reading: Reading | None, tokens: bytes | None, batch: Batch, own: str | None = None
) -> bool:
    """Whether that changed the queue. `own` is the reading from before it was compared with a twin, as JSON."""
    page_id, before = row.id, pages.proposal(tx, row.id)
    # Through a reading, as an earlier release stored fewer fields.
    previous = before and READING_JSON.dump_json(READING_JSON.validate_json(before.own or before.reading)).decode()
    if revisions.of_page(tx, page_id):
        page = page_in(tx, page_id)
        reading = keeping_ids(tx, page, reading or read_source(tx, row) or Reading())
        if READING_JSON.dump_json(reading) != READING_JSON.dump_json(page.state.reading):
            append(tx, page, Change("refresh", "read again", replace(page.state, reading=reading)), batch)
    stored = READING_JSON.dump_json(reading).decode() if reading else None
    was_queued = queue.holds(tx, page_id)
    if stored:
        pages.put_proposal(tx, page_id, READER_VERSION, stored, tokens, own)
        if was_queued or not row.context:
            summarise(tx, page_in(tx, page_id))
    elif before:
        pages.drop_proposal(tx, page_id)
        queue.remove(tx, page_id)
    return stored != previous and (was_queued or queue.holds(tx, page_id))


def keeping_ids(tx: Tx, page: Page, reading: Reading) -> Reading:
    """A table that is found again keeps its id, and a new one gets an id that the page has never had."""
    if reading.cited:  # markup has no boxes, and its tables keep their order
        return reading
    unmatched, next_id = list(page.state.reading.tables), unused_table_id_in(tx, page)
    tables = []
    for table in reading.tables:
        same = next((old for old in unmatched if overlap(old.box, table.box) >= _SAME_TABLE), None)
        if same:
            unmatched.remove(same)
        tables.append(replace(table, id=same.id if same else next_id))
        next_id += same is None
    return replace(reading, tables=tuple(tables))
