"""Imports the files of every source, and exports. What is stored is skipped, so a stopped import resumes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.intake.document_import import DocumentImport
from tbcap_tui.curation.intake.record_files import is_export
from tbcap_tui.curation.intake.record_import import RecordImport
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.intake.sampling import Drawn, Sample, draw
from tbcap_tui.curation.pages import Page, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import is_same_file
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.names import docbank_paper, place_of
from tbcap_tui.parallel import batched, in_parallel
from tbcap_tui.sources.listing import SourceFile, list_files
from tbcap_tui.sources.protocol import PageSource, Prepared, StoredPage
from tbcap_tui.sources.registry import MARKUP_KINDS, OF_DOCUMENTS, OF_PAGES, PICTURED_KINDS
from tbcap_tui.store import documents, pages, papers, removal, revisions
from tbcap_tui.store.database import Tx

# Few enough that a curator's write waits only a moment for the lock.
_PAGES_PER_TRANSACTION = 250
_DEMO_FILES = ("pages.zip", "kettles.pdf", "moths.xml")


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
        raise TbcapError(f"{exports[0]} is an export, and a sample is drawn from papers' files.")
    for path in paths:
        project.refuse_as_target(path)
    of_records = RecordImport(project, report, licence)
    for path in exports:
        of_records.run(path, progress, cancelled)
    progress("Listing", 0, None)
    with list_files(path for path in paths if path not in exports) as listing:
        report.problems += listing.problems
        report.other_files += listing.other_files
        drawn = None
        if sample:
            drawn = draw(listing, sample, workers, progress, cancelled)
            report.drawn = (len(drawn), sample.size)
            names = {name for name, _ in drawn}
            of_papers = {place_of(name).paper for name, number in drawn if number is None} - {None}
            listing.files = [
                file
                for file in listing.files
                if not names.isdisjoint((file.name, file.where)) or place_of(file.name).paper in of_papers
            ]
        for source in OF_PAGES:
            _PageImport(project, source, listing.of(source), drawn, licence, report, progress, cancelled).run(workers)
        is_queued = lambda file, number: drawn is None or (file.where, number) in drawn  # noqa: E731
        for each in OF_DOCUMENTS:
            DocumentImport(project, each, report, licence, is_queued).run(
                listing.of(each), workers, progress, cancelled
            )
    return report


def import_demo(project: Project) -> None:
    with ExitStack() as stack:
        files = (resources.files("tbcap_tui.demo") / name for name in _DEMO_FILES)
        import_paths(project, [stack.enter_context(resources.as_file(file)) for file in files])


@dataclass
class _PageImport:
    project: Project
    source: PageSource
    files: list[SourceFile]
    drawn: set[Drawn] | None
    licence: str | None
    report: ImportReport
    progress: Progress
    cancelled: IsCancelled
    done: int = 0

    def run(self, workers: int | None) -> None:
        with self.project.db.writing() if self.licence else self.project.db.reading() as tx:
            self._with_pdf = documents.papers_with(tx, PICTURED_KINDS)
            self._with_markup = documents.papers_with(tx, MARKUP_KINDS)
            for paper in {place_of(file.name).paper or file.name for file in self.files} if self.licence else ():
                papers.give_licence(tx, paper, self.licence)
        with closing(in_parallel(self.source.prepare, self._unstored(), len(self.files), workers)) as results:
            for batch in batched(results, _PAGES_PER_TRANSACTION):
                with self.project.db.writing() as tx:
                    self._store(tx, batch)
                self._advance(len(batch))

    def _unstored(self) -> Iterator[tuple[SourceFile, tuple[bytes, str]]]:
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
                except TbcapError as error:
                    self.report.problems.append(str(error))
                    passed_over += 1
            self._advance(passed_over)

    def _is_stored(self, file: SourceFile, stamp: pages.Stamp | None) -> bool:
        """Known from a zip's directory alone. Any other file has to be read."""
        if stamp is None or file.stamp is None or (stamp.context and not self._is_context(file)):
            return False
        return (stamp.crc32, stamp.size) == file.stamp

    def _is_context(self, file: SourceFile) -> bool:
        return self.drawn is not None and (file.name, None) not in self.drawn

    def _store(self, tx: Tx, batch: list[tuple[SourceFile, Prepared | TbcapError]]) -> None:
        stamps = pages.stamps(tx, [file.name for file, _ in batch])
        stored = set(stamps)
        new: list[tuple[SourceFile, Prepared]] = []
        repeated: list[tuple[SourceFile, Prepared]] = []
        for file, result in batch:
            paper = docbank_paper(file.name)
            if isinstance(result, Prepared) and paper and self._is_in_pdf(paper, stamps.get(file.name)):
                self.report.unchanged += 1
            elif isinstance(result, Prepared):
                (repeated if file.name in stored else new).append((file, result))
                stored.add(file.name)
            elif file.may_be(result):
                self.report.other_files += 1
            else:
                self.report.problems.append(str(result))
        self._add(tx, new)
        for file, result in repeated:
            self._compare(tx, file, result)
        for paper in self._with_markup.intersection(place_of(file.name).paper for file, _ in batch):
            self.report.note_compared(compare_sources(tx, paper))

    def _is_in_pdf(self, paper: str, stamp: pages.Stamp | None) -> bool:
        """Its tables would be queued twice."""
        return paper in self._with_pdf and (stamp is None or stamp.size < 0)

    def _add(self, tx: Tx, new: list[tuple[SourceFile, Prepared]]) -> None:
        rows = [
            {
                "name": file.name,
                **place_of(file.name)._asdict(),
                "sha256": page.sha256,
                "crc32": page.crc32,
                "size": page.size,
                "reader_version": READER_VERSION,
                "kind": self.source.kind,
                "context": self._is_context(file),
            }
            for file, page in new
        ]
        for page_id, (file, page) in zip(pages.add(tx, rows, [page.packed for _, page in new]), new, strict=True):
            if page.reading:
                pages.put_proposal(tx, page_id, READER_VERSION, READING_JSON.dump_json(page.reading).decode())
                if not self._is_context(file):
                    summarise(tx, Page(page_id, file.name, *place_of(file.name), PageState(page.reading)))
                    self.report.note_queued(page_id, page.reading)
        self.report.added += len(new)
        self.report.empty += [file.name for file, page in new if page.is_empty]

    def _compare(self, tx: Tx, file: SourceFile, page: Prepared) -> None:
        row = pages.by_name(tx, file.name)
        assert row is not None
        stored = None if row.sha256 == page.sha256 else pages.source(tx, row.id)
        sheet = self.source.sheet(StoredPage(row.name, row.sha256, lambda: stored)) if stored else None
        if sheet and not sheet.tokens and not revisions.of_page(tx, row.id):
            removal.remove_pages(tx, [row.id])
            self._add(tx, [(file, page)])
            return
        if row.sha256 != page.sha256 and not is_same_file(stored, page.packed):
            self.report.differs(file.where, file.name)
            return
        self.report.unchanged += 1
        if row.context and not self._is_context(file):
            row.context = False
            if page.reading:
                summarise(tx, page_in(tx, row.id))
                self.report.note_queued(row.id, page.reading)

    def _advance(self, count: int) -> None:
        self.done += count
        self.progress("Importing", self.done, len(self.files))
        if self.cancelled():
            raise Cancelled("Import stopped. The same import goes on from here.")
