"""Reads pages again after a release has changed the reader."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.pages import Page, page_in, unused_table_id_in
from tbcap_tui.curation.project import RULE_PREFIX, Project
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.state import Change
from tbcap_tui.curation.summary import summarise
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.layout.reader import READER_VERSION, read_page
from tbcap_tui.layout.reading import Reading
from tbcap_tui.parallel import batched, in_parallel
from tbcap_tui.plain import counted
from tbcap_tui.sources.stored import read_again, unpack_sheet
from tbcap_tui.store import pages, queue, revisions
from tbcap_tui.store.database import Tx

_PAGES_PER_TRANSACTION = 200
_SAME_TABLE = 0.5


@dataclass
class RefreshReport:
    read: int = 0
    changed: int = 0
    curated: int = 0

    def __str__(self) -> str:
        return (
            f"Read {counted(self.read, 'page')} again, and {self.changed:,} in the queue changed. "
            f"Left alone {counted(self.curated, 'page')} that someone decided or edited."
        )


def refresh(
    project: Project,
    workers: int | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> RefreshReport:
    with project.db.reading() as tx:
        outdated = pages.read_before(tx, READER_VERSION)

    def sources() -> Iterator[tuple[int, tuple[bytes, str]]]:
        for part in batched(outdated, _PAGES_PER_TRANSACTION):
            with project.db.reading() as tx:
                packed = [(page_id, pages.source(tx, page_id), pages.by_id(tx, page_id).name) for page_id in part]
            yield from ((page_id, (source, name)) for page_id, source, name in packed if source)

    report, batch = RefreshReport(), Batch(RULE_PREFIX + "refresh")
    with closing(in_parallel(read_again, sources(), len(outdated), workers)) as readings:
        for results in batched(readings, _PAGES_PER_TRANSACTION):
            if cancelled():
                raise Cancelled("Refresh stopped. The same command goes on from here.")
            with project.db.writing() as tx:
                for page_id, reading in results:
                    _refresh_page(tx, page_id, reading, batch, report)
            progress("Reading again", report.read + report.curated, len(outdated))
    return report


def _refresh_page(tx: Tx, page_id: int, reading: Reading | None, batch: Batch, report: RefreshReport) -> None:
    row = pages.by_id(tx, page_id)
    before = pages.proposal(tx, page_id)
    if revisions.of_page(tx, page_id):
        page = page_in(tx, page_id)
        if page.status != "pending" or page.state.corrected:
            report.curated += 1
            return
        reading = _keeping_ids(tx, page, reading or read_page(unpack_sheet(pages.source(tx, page_id) or b"")))
        if READING_JSON.dump_json(reading) != READING_JSON.dump_json(page.state.reading):
            append(tx, page, Change("refresh", "read again", replace(page.state, reading=reading)), batch)
    stored = READING_JSON.dump_json(reading).decode() if reading else None
    was_queued = queue.holds(tx, page_id)
    if stored:
        pages.put_proposal(tx, page_id, READER_VERSION, stored)
        if was_queued or not row.context:
            summarise(tx, page_in(tx, page_id))
    elif before:
        pages.drop_proposal(tx, page_id)
        queue.remove(tx, page_id)
    row.reader_version = READER_VERSION
    report.read += 1
    report.changed += stored != (before and before.reading) and (was_queued or queue.holds(tx, page_id))


def _keeping_ids(tx: Tx, page: Page, reading: Reading) -> Reading:
    """The page has revisions, so its tables' ids are fixed: one that is found again keeps its own."""
    unmatched, next_id = list(page.state.reading.tables), unused_table_id_in(tx, page)
    tables = []
    for table in reading.tables:
        same = next((old for old in unmatched if overlap(old.box, table.box) >= _SAME_TABLE), None)
        if same:
            unmatched.remove(same)
        tables.append(replace(table, id=same.id if same else next_id))
        next_id += same is None
    return replace(reading, tables=tuple(tables))
