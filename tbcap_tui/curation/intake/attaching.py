"""Gives imported papers their PDFs and their markup."""

from collections.abc import Sequence
from pathlib import Path

from tbcap_tui.curation.intake.document_import import DocumentImport
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.project import Project
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.paper.names import arxiv_html_link, arxiv_link, docbank_paper
from tbcap_tui.sources.listing import list_files
from tbcap_tui.sources.registry import MARKUP_KINDS, OF_DOCUMENTS, OF_PAGES, PICTURED_KINDS
from tbcap_tui.store import documents, papers


def attach(
    project: Project,
    paths: Sequence[Path],
    workers: int | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> ImportReport:
    """Beside DocBank's pages, a PDF's other pages come along for their text, and stay out of the queue."""
    report = ImportReport()
    with list_files(paths) as listing:
        others = [file for file in listing.files if file.source not in OF_DOCUMENTS]
        report.problems += [*listing.problems, *(f"{f.where}: neither a PDF nor markup" for f in others if f.named)]
        report.other_files = listing.other_files + len(others)
        for source in OF_DOCUMENTS:
            attaching = DocumentImport(project, source, report, only_attaching=True)
            attaching.run(listing.of(source), workers, progress, cancelled)
    return report


def missing_links(project: Project, *, of_markup: bool = False) -> list[str]:
    """The addresses of the PDFs that arXiv's papers lack, or else of their HTML."""
    wanted = MARKUP_KINDS if of_markup else PICTURED_KINDS
    with project.db.reading() as tx:
        ids = {docbank_paper(name) for source in OF_PAGES for _, name in papers.lacking(tx, source.kind, wanted)}
        having = documents.papers_with(tx, wanted)
        ids |= {facts.stated.arxiv for paper, facts in papers.facts_of(tx).items() if paper not in having}
    return [arxiv_html_link(each) if of_markup else arxiv_link(each, None) for each in sorted(filter(None, ids))]
