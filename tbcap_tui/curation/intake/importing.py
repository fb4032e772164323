"""Imports page files, PDFs, folders, zips and exports. What is stored is skipped, so a stopped import resumes."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.intake.pdf_import import PdfImport
from tbcap_tui.curation.intake.record_files import is_export
from tbcap_tui.curation.intake.record_import import RecordImport
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.intake.sampling import Drawn, Sample, draw
from tbcap_tui.curation.pages import Page, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.summary import summarise
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.names import docbank_paper, place_of
from tbcap_tui.parallel import batched, in_parallel
from tbcap_tui.sources.docbank.parsing import PageError
from tbcap_tui.sources.docbank.source import Prepared, Refusal, prepare, same_page, unpack_sheet
from tbcap_tui.sources.listing import PageFile, list_pages
from tbcap_tui.store import pages, papers, removal, revisions
from tbcap_tui.store.database import Tx

# Few enough that a curator's write waits only a moment for the lock.
_PAGES_PER_TRANSACTION = 250


def import_paths(
    project: Project,
    paths: Sequence[Path],
    *,
    sample: Sample | None = None,
    licence: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> ImportReport:
    report = ImportReport()
    exports = [path for path in paths if is_export(path)]
    if sample and exports:
        raise TbcapError(f"{exports[0]} is an export, and a sample is drawn from page files and PDFs.")
    for path in paths:
        project.refuse_as_target(path)
    of_records = RecordImport(project, report, licence)
    for path in exports:
        of_records.run(path, progress, cancelled)
    progress("Listing", 0, None)
    with list_pages(path for path in paths if path not in exports) as listing:
        report.problems += listing.problems
        report.other_files += listing.other_files
        files, drawn = listing.files, None
        if sample:
            drawn = draw(files, sample, workers, progress, cancelled)
            report.drawn = (len(drawn), sample.size)
            names = {name for name, _ in drawn}
            of_papers = {place_of(name).paper for name, number in drawn if number is None} - {None}
            files = [
                file
                for file in files
                if not names.isdisjoint((file.name, file.where)) or place_of(file.name).paper in of_papers
            ]
        page_files, pdfs = ([file for file in files if file.is_pdf == is_pdf] for is_pdf in (False, True))
        _PageImport(project, page_files, drawn, licence, report, progress, cancelled).run(workers)
        is_queued = lambda file, number: drawn is None or (file.where, number) in drawn  # noqa: E731
        PdfImport(project, report, licence, is_queued).run(pdfs, workers, progress, cancelled)
    return report


@dataclass
class _PageImport:
    project: Project
    files: list[PageFile]
    drawn: set[Drawn] | None
    licence: str | None
    report: ImportReport
    progress: Progress
    cancelled: IsCancelled
    done: int = 0

    def run(self, workers: int | None) -> None:
        with self.project.db.writing() if self.licence else self.project.db.reading() as tx:
            self._with_pdf = {pdf.paper for pdf in papers.pdfs(tx)}
            for paper in {place_of(file.name).paper or file.name for file in self.files} if self.licence else ():
                papers.note(tx, paper, replacing=True, licence=self.licence)
        with closing(in_parallel(prepare, self._unstored(), len(self.files), workers)) as results:
            for batch in batched(results, _PAGES_PER_TRANSACTION):
                with self.project.db.writing() as tx:
                    self._store(tx, batch)
                self._advance(len(batch))

    def _unstored(self) -> Iterator[tuple[PageFile, tuple[bytes, str]]]:
        for files in batched(self.files, _PAGES_PER_TRANSACTION):
            with self.project.db.reading() as tx:
                stamps = pages.stamps(tx, [file.name for file in files])
            passed_over = 0
            for file in files:
                if self._is_stored(file, stamps.get(file.name)):
                    self.report.unchanged += 1
                    passed_over += 1
                    continue
                try:
                    yield file, (file.read(), file.where)
                except PageError as error:
                    self.report.problems.append(str(error))
                    passed_over += 1
            self._advance(passed_over)

    def _is_stored(self, file: PageFile, stamp: pages.Stamp | None) -> bool:
        """Known from a zip's directory alone. Any other file has to be read."""
        if stamp is None or file.member is None or (stamp.context and not self._is_context(file)):
            return False
        return (stamp.crc32, stamp.size) == (file.member.CRC, file.member.file_size)

    def _is_context(self, file: PageFile) -> bool:
        return self.drawn is not None and (file.name, None) not in self.drawn

    def _store(self, tx: Tx, batch: list[tuple[PageFile, Prepared | Refusal]]) -> None:
        stamps = pages.stamps(tx, [file.name for file, _ in batch])
        stored = set(stamps)
        new: list[tuple[PageFile, Prepared]] = []
        repeated: list[tuple[PageFile, Prepared]] = []
        for file, result in batch:
            paper = docbank_paper(file.name)
            if isinstance(result, Prepared) and paper and self._is_in_pdf(paper, stamps.get(file.name)):
                self.report.unchanged += 1
            elif isinstance(result, Prepared):
                (repeated if file.name in stored else new).append((file, result))
                stored.add(file.name)
            elif result.not_a_page and file.may_be_other_text:
                self.report.other_files += 1
            else:
                self.report.problems.append(result.message)
        self._add(tx, new)
        for file, result in repeated:
            self._compare(tx, file, result)

    def _is_in_pdf(self, paper: str, stamp: pages.Stamp | None) -> bool:
        """Its tables would be queued twice."""
        return paper in self._with_pdf and (stamp is None or stamp.size < 0)

    def _add(self, tx: Tx, new: list[tuple[PageFile, Prepared]]) -> None:
        rows = [
            {
                "name": file.name,
                **place_of(file.name)._asdict(),
                "sha256": page.sha256,
                "crc32": page.crc32,
                "size": page.size,
                "reader_version": READER_VERSION,
                "context": self._is_context(file),
            }
            for file, page in new
        ]
        for page_id, (file, page) in zip(pages.add(tx, rows, [page.packed for _, page in new]), new, strict=True):
            if page.reading:
                pages.put_proposal(tx, page_id, READER_VERSION, READING_JSON.dump_json(page.reading).decode())
                if not self._is_context(file):
                    summarise(tx, Page(page_id, file.name, *place_of(file.name), PageState(page.reading)))
                    self.report.note_queued(page.reading)
        self.report.added += len(new)
        self.report.empty += [file.name for file, page in new if page.is_empty]

    def _compare(self, tx: Tx, file: PageFile, page: Prepared) -> None:
        row = pages.by_name(tx, file.name)
        assert row is not None
        stored = None if row.sha256 == page.sha256 else pages.source(tx, row.id)
        if stored and not unpack_sheet(stored).tokens and not revisions.of_page(tx, row.id):
            removal.remove_pages(tx, [row.id])
            self._add(tx, [(file, page)])
            return
        if row.sha256 != page.sha256 and not same_page(stored, page.packed):
            self.report.differs(file.where, file.name)
            return
        self.report.unchanged += 1
        if row.context and not self._is_context(file):
            row.context = False
            if page.reading:
                summarise(tx, page_in(tx, row.id))
                self.report.note_queued(page.reading)

    def _advance(self, count: int) -> None:
        self.done += count
        self.progress("Importing", self.done, len(self.files))
        if self.cancelled():
            raise Cancelled("Import stopped. The same import goes on from here.")
