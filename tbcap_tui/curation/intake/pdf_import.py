"""Stores a PDF with all of its pages in one transaction, so that a stopped import resumes at the next file."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.intake.matching import give_pdf, match_pages
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.naming import free_name
from tbcap_tui.curation.pages import page_in, stored_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import STYLE_JSON
from tbcap_tui.curation.summary import summarise
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.labels import may_name_table
from tbcap_tui.paper.names import arxiv_link, docbank_paper
from tbcap_tui.sources.listing import PageFile
from tbcap_tui.sources.pdf.source import ReadPdf, read_pdfs
from tbcap_tui.store import pages, papers, queue, removal
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow
from tbcap_tui.store.papers import StoredPdf


@dataclass
class PdfImport:
    project: Project
    report: ImportReport
    licence: str | None = None
    # Whether a file's page goes into the queue, if it holds a table.
    is_queued: Callable[[PageFile, int], bool] = lambda file, number: True
    only_attaching: bool = False

    def run(self, files: Sequence[PageFile], workers: int | None, progress: Progress, cancelled: IsCancelled) -> None:
        def is_known(sha256: bytes) -> bool:
            with self.project.db.reading() as tx:
                pdf = papers.pdf_where(tx, sha256=sha256)
                return pdf is not None and not removal.lacks_pages(tx, pdf.id)

        with closing(read_pdfs(files, "tables", workers, is_known, cancelled)) as outcomes:
            for done, (file, outcome) in enumerate(outcomes, 1):
                if isinstance(outcome, TbcapError):
                    self.report.problems.append(str(outcome))
                    continue
                with self.project.db.writing() as tx:
                    if pdf := papers.pdf_where(tx, sha256=outcome.sha256):
                        self.report.unchanged += len(papers.pages_of_pdf(tx, pdf.id))
                        if isinstance(outcome, ReadPdf):
                            held = {row.pdf_page for row in papers.pages_of_pdf(tx, pdf.id)}
                            self._add_pages(tx, pdf, outcome, [n for n in range(len(outcome.pages)) if n not in held])
                    elif isinstance(outcome, ReadPdf):
                        pdf = self._add(tx, file, outcome)
                    if pdf:
                        papers.note(tx, pdf.paper, replacing=True, licence=self.licence)
                        self._queue(tx, file, pdf)
                progress("Reading PDFs", done, len(files))

    def _add(self, tx: Tx, file: PageFile, read: ReadPdf) -> StoredPdf | None:
        arxiv = read.description.description.arxiv
        of_docbank = [row for row in (pages.of_paper(tx, arxiv) if arxiv else ()) if _awaits_pdf(row)]
        if self.only_attaching and not of_docbank:
            cause = (
                f"no DocBank page of {arxiv} lacks a PDF"
                if arxiv
                else "neither its name nor its margin gives an arXiv id"
            )
            self.report.problems.append(f"{file.where}: not attached, as {cause}")
            return None
        matches = match_pages(tx, of_docbank, read.pages)
        own = [number for number in range(len(read.pages)) if number not in {match.number for match in matches}]
        name = free_name(tx, file.name, read.sha256, own, arxiv)
        pdf = StoredPdf(0, read.sha256, name, arxiv or name, STYLE_JSON.dump_json(read.description.style).decode())
        pdf = papers.add_pdf(tx, pdf, read.packed)
        own_words = read.description.description
        link = arxiv_link(arxiv, None) if arxiv else own_words.doi and f"https://doi.org/{own_words.doi}"
        papers.note(tx, pdf.paper, title=own_words.title, doi=own_words.doi, licence=own_words.licence, link=link)
        self._add_pages(tx, pdf, read, own)
        for match in matches:
            give_pdf(tx, match, pdf.id, read.pages[match.number], self.report)
        self.report.unmatched += [row.name for row in of_docbank if row.pdf_id is None]
        self.report.pdfs += 1
        return pdf

    def _add_pages(self, tx: Tx, pdf: StoredPdf, read: ReadPdf, own: list[int]) -> None:
        for page_id, number in zip(
            pages.add(tx, [_row(pdf, read, n) for n in own], [None] * len(own)), own, strict=True
        ):
            if reading := read.pages[number].reading:
                stored = READING_JSON.dump_json(reading).decode()
                pages.put_proposal(tx, page_id, READER_VERSION, stored, read.pages[number].tokens)
        removal.note_whole(tx, pdf.id)
        self.report.added += len(own)
        self.report.mute += [f"{pdf.name}_{number}" for number in own if read.pages[number].is_mute]

    def _queue(self, tx: Tx, file: PageFile, pdf: StoredPdf) -> None:
        rows = papers.pages_of_pdf(tx, pdf.id)
        waiting = [row for row in rows if row.context and self.is_queued(file, row.pdf_page or 0)]
        # Where DocBank's version breaks its pages elsewhere, its page has the table already.
        in_docbank = [row for row in pages.of_paper(tx, pdf.paper) if not row.is_of_pdf and queue.holds(tx, row.id)]
        taken = _labels(tx, in_docbank if waiting else ())
        read = pages.proposals(tx, [row.id for row in waiting])
        new = [row for row in waiting if not (row.id in read and taken and taken & _labels(tx, [row]))]
        for row in new:
            row.context = False
        for page in stored_pages(tx, [row.id for row in new if row.id in read]).values():
            if page.state.reading.is_for_review:
                summarise(tx, page)
                self.report.note_queued(page.state.reading)


def _awaits_pdf(row: PageRow) -> bool:
    return row.pdf_id is None and row.reader_version is not None and docbank_paper(row.name) is not None


def _row(pdf: StoredPdf, read: ReadPdf, number: int) -> dict[str, object]:
    return {
        "name": f"{pdf.name}_{number}",
        "paper": pdf.paper,
        "number": number,
        "sha256": pdf.sha256,
        "crc32": 0,
        "size": -1,
        "reader_version": READER_VERSION,
        "context": True,
        "pdf_id": pdf.id,
        "pdf_page": number,
        "reads_pdf": True,
        "may_cite": may_name_table(read.pages[number].text),
    }


def _labels(tx: Tx, rows: Iterable[PageRow]) -> set[str]:
    readings = (page_in(tx, row.id).state.reading for row in rows)
    captions = (reading.caption_of(table) for reading in readings for table in reading.tables)
    return {caption.label.lower() for caption in captions if caption and caption.label}
