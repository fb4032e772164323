"""Reads pages again after a release has changed the reader."""

import json
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

import zstandard

from tbcap_tui.curation.project import RULE_PREFIX, Project
from tbcap_tui.curation.proposing import is_curated_in, propose
from tbcap_tui.curation.saving import Batch
from tbcap_tui.curation.second_opinion import judged_again
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.parallel import batched, in_parallel
from tbcap_tui.plain import counted
from tbcap_tui.sources.protocol import Document, DocumentPage, DocumentSource, PageSource
from tbcap_tui.sources.registry import MARKUP_KINDS, OF_DOCUMENTS, OF_PAGES
from tbcap_tui.store import documents, pages, papers
from tbcap_tui.store.documents import StoredDocument

_PAGES_PER_TRANSACTION = 200
_Results = Generator[tuple[int, DocumentPage], None, None]  # by the page's id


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


@dataclass
class _StoredFile:
    project: Project
    document: StoredDocument

    @property
    def name(self) -> str:
        return self.document.name

    where = name

    def read(self) -> bytes:
        with self.project.db.reading() as tx:
            return zstandard.decompress(documents.packed(tx, self.document.id))


def refresh(
    project: Project,
    workers: int | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> RefreshReport:
    with project.db.reading() as tx:
        old = {source: pages.read_before(tx, READER_VERSION, source.kind) for source in (*OF_PAGES, *OF_DOCUMENTS)}
        with_markup = documents.papers_with(tx, MARKUP_KINDS)
    report, batch = RefreshReport(), Batch(RULE_PREFIX + "refresh")
    for results in (
        *(_read_files(project, source, old[source], workers) for source in OF_PAGES),
        *(_read_documents(project, source, old[source], workers) for source in OF_DOCUMENTS),
    ):
        with closing(results):
            for part in batched(results, _PAGES_PER_TRANSACTION):
                if cancelled():
                    raise Cancelled("Refresh stopped. The same command goes on from here.")
                with project.db.writing() as tx:
                    rows = [
                        (pages.by_id(tx, page_id), page) for page_id, page in part if not is_curated_in(tx, page_id)
                    ]
                    for row, page in rows:
                        report.changed += propose(tx, row, judged_again(tx, row, page), page.tokens, batch)
                        row.reader_version = READER_VERSION
                    for paper in with_markup.intersection(row.paper for row, _ in rows):
                        compare_sources(tx, paper)
                report.read, report.curated = report.read + len(rows), report.curated + len(part) - len(rows)
                progress("Reading again", report.read + report.curated, sum(map(len, old.values())))
    return report


def _read_files(project: Project, source: PageSource, page_ids: Sequence[int], workers: int | None) -> _Results:
    def files() -> Iterator[tuple[int, tuple[bytes, str]]]:
        for part in batched(page_ids, _PAGES_PER_TRANSACTION):
            with project.db.reading() as tx:
                stored = [(page_id, pages.source(tx, page_id), pages.by_id(tx, page_id).name) for page_id in part]
            yield from ((page_id, (zstandard.decompress(packed), name)) for page_id, packed, name in stored if packed)

    with closing(in_parallel(source.prepare, files(), len(page_ids), workers)) as results:
        yield from ((id, DocumentPage(page.reading)) for id, page in results if not isinstance(page, TbcapError))


def _read_documents(project: Project, source: DocumentSource, page_ids: Sequence[int], workers: int | None) -> _Results:
    """Each one whole, since its pages account for each other's tables. That also describes its paper anew."""
    by_document: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    with project.db.reading() as tx:
        for row in (pages.by_id(tx, page_id) for page_id in page_ids):
            by_document[row.document_id].append((row.id, row.document_page or 0))
        files = [_StoredFile(project, each) for each in documents.all_where(tx) if each.id in by_document]
    with closing(source.read_all(files, "tables", workers)) as outcomes:
        for stored, read in zip((file.document for file in files), outcomes, strict=True):
            if not isinstance(read, Document):
                continue
            with project.db.writing() as tx:
                documents.change(tx, stored.id, style=read.style, sections=json.dumps(read.sections))
                is_best = source.is_markup or not documents.kinds_of(tx, stored.paper) & MARKUP_KINDS
                papers.note(tx, stored.paper, read.description, replacing=is_best)
            yield from ((page_id, read.pages[at]) for page_id, at in by_document[stored.id] if at < len(read.pages))
