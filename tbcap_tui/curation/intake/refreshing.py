"""Reads pages again after a release has changed the reader."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.pages import Page, page_in, unused_table_id_in
from tbcap_tui.curation.project import RULE_PREFIX, Project
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.sheets import STYLE_JSON, read_source
from tbcap_tui.curation.state import Change
from tbcap_tui.curation.summary import summarise
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import batched, in_parallel, usable_cores
from tbcap_tui.plain import counted
from tbcap_tui.sources.docbank.source import read_again, unpack
from tbcap_tui.sources.pdf.helpers import Helpers, Pdf
from tbcap_tui.sources.pdf.results import Opening, PageResult
from tbcap_tui.sources.pdf.source import read_whole
from tbcap_tui.store import pages, papers, queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow

_PAGES_PER_TRANSACTION = 200
_SAME_TABLE = 0.5
_Results = Generator[tuple[int, Reading | None, bytes | None], None, None]  # page, reading and a PDF's tokens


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
        of_files, of_pdfs = (pages.read_before(tx, READER_VERSION, from_pdf=each) for each in (False, True))
    report, batch = RefreshReport(), Batch(RULE_PREFIX + "refresh")
    for results in (_read_files(project, of_files, workers), _read_pdfs(project, of_pdfs, workers or usable_cores())):
        with closing(results):
            for part in batched(results, _PAGES_PER_TRANSACTION):
                if cancelled():
                    raise Cancelled("Refresh stopped. The same command goes on from here.")
                with project.db.writing() as tx:
                    for page_id, reading, tokens in part:
                        propose_again(tx, pages.by_id(tx, page_id), reading, tokens, batch, report)
                progress("Reading again", report.read + report.curated, len(of_files) + len(of_pdfs))
    return report


def _read_files(project: Project, page_ids: Sequence[int], workers: int | None) -> _Results:
    def sources() -> Iterator[tuple[int, tuple[bytes, str]]]:
        for part in batched(page_ids, _PAGES_PER_TRANSACTION):
            with project.db.reading() as tx:
                packed = [(page_id, pages.source(tx, page_id), pages.by_id(tx, page_id).name) for page_id in part]
            yield from ((page_id, (source, name)) for page_id, source, name in packed if source)

    with closing(in_parallel(read_again, sources(), len(page_ids), workers)) as readings:
        yield from ((page_id, reading, None) for page_id, reading in readings)


def _read_pdfs(project: Project, page_ids: Sequence[int], workers: int) -> _Results:
    """Each PDF whole, since its pages account for each other's tables."""
    by_pdf: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    with project.db.reading() as tx:
        for row in (pages.by_id(tx, page_id) for page_id in page_ids):
            by_pdf[row.pdf_id].append((row.id, row.pdf_page or 0))

    def read(pdf_id: int | None) -> tuple[Opening, list[PageResult]]:
        with project.db.reading() as tx:
            pdf = papers.pdf_where(tx, id=pdf_id)
            assert pdf is not None
            data = unpack(papers.packed_pdf(tx, pdf.id))
        return read_whole(Pdf(pdf.name, pdf.sha256, lambda: data), "tables", helpers, parts)

    with (
        ThreadPoolExecutor(workers) as parts,
        ThreadPoolExecutor(workers) as wholes,
        closing(Helpers(workers)) as helpers,
    ):
        for some in batched(by_pdf, 2 * workers):
            for pdf_id, (description, results) in zip(some, wholes.map(read, some), strict=True):
                with project.db.writing() as tx:
                    papers.restyle(tx, pdf_id or 0, STYLE_JSON.dump_json(description.style).decode())
                yield from ((page_id, results[at].reading, results[at].tokens) for page_id, at in by_pdf[pdf_id])


def is_curated(tx: Tx, page_id: int) -> bool:
    page = page_in(tx, page_id) if revisions.of_page(tx, page_id) else None
    return page is not None and (page.status != "pending" or page.state.corrected or bool(page.state.dismissed))


def propose_again(
    tx: Tx, row: PageRow, reading: Reading | None, tokens: bytes | None, batch: Batch, report: RefreshReport
) -> None:
    page_id, before = row.id, pages.proposal(tx, row.id)
    if is_curated(tx, page_id):
        report.curated += 1
        return
    if revisions.of_page(tx, page_id):
        page = page_in(tx, page_id)
        reading = keeping_ids(tx, page, reading or read_source(tx, row) or Reading())
        if READING_JSON.dump_json(reading) != READING_JSON.dump_json(page.state.reading):
            append(tx, page, Change("refresh", "read again", replace(page.state, reading=reading)), batch)
    stored = READING_JSON.dump_json(reading).decode() if reading else None
    was_queued = queue.holds(tx, page_id)
    if stored:
        pages.put_proposal(tx, page_id, READER_VERSION, stored, tokens)
        if was_queued or not row.context:
            summarise(tx, page_in(tx, page_id))
    elif before:
        pages.drop_proposal(tx, page_id)
        queue.remove(tx, page_id)
    row.reader_version = READER_VERSION
    report.read += 1
    report.changed += stored != (before and before.reading) and (was_queued or queue.holds(tx, page_id))


def keeping_ids(tx: Tx, page: Page, reading: Reading) -> Reading:
    """A table that is found again keeps its id, and a new one gets an id that the page has never had."""
    unmatched, next_id = list(page.state.reading.tables), unused_table_id_in(tx, page)
    tables = []
    for table in reading.tables:
        same = next((old for old in unmatched if overlap(old.box, table.box) >= _SAME_TABLE), None)
        if same:
            unmatched.remove(same)
        tables.append(replace(table, id=same.id if same else next_id))
        next_id += same is None
    return replace(reading, tables=tuple(tables))
