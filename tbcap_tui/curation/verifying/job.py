"""`tbcap verify`: shows each page to the second reader, and keeps what it saw."""

from dataclasses import dataclass
from functools import partial

from tbcap_tui.curation.pages import load_page, page_in
from tbcap_tui.curation.pictures import PictureLoader
from tbcap_tui.curation.project import RULE_PREFIX, Project
from tbcap_tui.curation.proposing import is_curated, own_reading, propose
from tbcap_tui.curation.saving import Batch
from tbcap_tui.curation.second_opinion import objections
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.twins.comparing import compare_sources, has_both_sources
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.reading import UNREAD_TABLE
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import SOURCES
from tbcap_tui.store import pages, sightings
from tbcap_tui.store.database import Tx
from tbcap_tui.witnesses.second_reader.judging import KINDS, judged
from tbcap_tui.witnesses.second_reader.looking import PAGE_PIXELS, SecondReader
from tbcap_tui.witnesses.second_reader.sighting import SIGHTING_JSON, Sighting

_PRINTED_KINDS = [source.kind for source in SOURCES if not source.is_markup]


@dataclass
class VerifyReport:
    pages: int = 0
    confirmed: int = 0  # tables
    differing: int = 0
    unread: int = 0
    contradicted: int = 0  # accepted or edited pages
    pictureless: int = 0
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(
            [
                f"Looked at {counted(self.pages, 'page')}. Of the pending tables, the second reader confirms "
                f"{self.confirmed:,} and doubts {self.differing:,}."
                if self.pages
                else "No page was verified."
                if self.pictureless
                else "No page is left to verify.",
                *[f"It sees {counted(self.unread, 'table')} that nobody read."] * bool(self.unread),
                *[
                    f"It doubts {counted(self.contradicted, 'accepted or edited page')}: "
                    "see `tbcap review --show suspect`."
                ]
                * bool(self.contradicted),
                *[
                    f"Passed over {counted(self.pictureless, 'page')} with no picture that can be read: "
                    "give DocBank's with `tbcap import --images`, or the PDFs with `tbcap attach`."
                ]
                * bool(self.pictureless),
            ]
        )


def verify(
    project: Project,
    reader: SecondReader,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
    *,
    all_pages: bool = False,
) -> VerifyReport:
    """`all_pages` also looks for tables on the pages where none was read or missed."""
    report, key, loader = VerifyReport(), reader.models.key, PictureLoader(project)
    with project.db.reading() as tx:
        due = sightings.due(tx, key, _PRINTED_KINDS, all_pages=all_pages)
    for done, page_id in enumerate(due):
        if cancelled():
            raise Cancelled("Stopped verifying. It goes on from here the next time.")
        progress("Verifying", done, len(due))
        try:
            page, sheet = load_page(project, page_id), load_sheet(project, page_id)
        except TbcapError as error:  # one such page does not stop the others
            report.problems += (str(error),)
            continue
        with project.db.reading() as tx:
            stored = sightings.get(tx, page_id, key)
            known = SIGHTING_JSON.validate_json(stored.seen) if stored else None
            reading = own_reading(tx, page)
        picture = partial(loader.load, page, PAGE_PIXELS)
        if not (sheet and (sighting := reader.look(reading, sheet, picture, known, progress, cancelled))):
            report.pictureless += 1
            continue
        with project.db.writing() as tx:
            _keep(tx, page_id, key, sheet, sighting, report)
    return report


def _keep(tx: Tx, page_id: int, key: str, sheet: Sheet, sighting: Sighting, report: VerifyReport) -> None:
    """The page is loaded anew, as someone may have worked on it in the meantime."""
    page, row, proposal = page_in(tx, page_id), pages.by_id(tx, page_id), pages.proposal(tx, page_id)
    sightings.put(tx, page_id, key, SIGHTING_JSON.dump_json(sighting).decode(), is_shown=not is_curated(page))
    report.pages += 1
    if is_curated(page):
        summarise(tx, page, indexed=page.state.reading)
        report.contradicted += bool(objections(tx, page))
        return
    reading = judged(own_reading(tx, page), sheet, sighting)
    if reading.is_for_review or proposal:
        propose(tx, row, reading, proposal.tokens if proposal else None, Batch(RULE_PREFIX + "verify"))
    if row.paper and has_both_sources(pages.of_paper(tx, row.paper)):
        reading = compare_sources(tx, row.paper).readings.get(page_id) or reading
    report.confirmed += sum(bool(table.confirmed_by) for table in reading.tables)
    report.differing += sum(any(doubt.kind in KINDS for doubt in table.doubts) for table in reading.tables)
    report.unread += sum(doubt.kind == UNREAD_TABLE for doubt in reading.doubts)
