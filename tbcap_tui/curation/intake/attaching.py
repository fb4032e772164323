"""Gives imported DocBank papers their PDFs."""

from collections.abc import Sequence
from pathlib import Path

from tbcap_tui.curation.intake.pdf_import import PdfImport
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.project import Project
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.paper.names import arxiv_link, docbank_paper
from tbcap_tui.sources.listing import list_pages
from tbcap_tui.store import papers


def attach(
    project: Project,
    paths: Sequence[Path],
    workers: int | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> ImportReport:
    """The PDF's other pages come along for their text, and stay out of the queue."""
    report = ImportReport()
    with list_pages(paths) as listing:
        report.problems += [
            *listing.problems,
            *(f"{f.where}: not a PDF" for f in listing.files if f.named and not f.is_pdf),
        ]
        pdfs = [file for file in listing.files if file.is_pdf]
        report.other_files = listing.other_files + len(listing.files) - len(pdfs)
        attaching = PdfImport(project, report, is_queued=lambda file, number: False, only_attaching=True)
        attaching.run(pdfs, workers, progress, cancelled)
    return report


def missing_links(project: Project) -> list[str]:
    with project.db.reading() as tx:
        return [arxiv_link(paper, None) for paper in map(docbank_paper, papers.without_pdf(tx)) if paper]
