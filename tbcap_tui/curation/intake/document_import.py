"""Stores each document with all of its pages in one transaction, so that a stopped import resumes at the next file."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.intake.matching import give_document, match_pages
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.pages import Page, page_in, stored_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.curation.twins.placing import Newcomer, free_name, paper_of, put_back, set_aside
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.names import docbank_paper
from tbcap_tui.parallel import batched
from tbcap_tui.sources.listing import SourceFile
from tbcap_tui.sources.protocol import Document, DocumentSource, Known
from tbcap_tui.sources.registry import MARKUP_KINDS
from tbcap_tui.store import documents, pages, papers, queue, removal
from tbcap_tui.store.database import Tx
from tbcap_tui.store.documents import StoredDocument
from tbcap_tui.store.models import RECORDS, PageRow

_MARKUP_PER_TRANSACTION = 25  # each takes a few milliseconds


@dataclass
class DocumentImport:
    project: Project
    source: DocumentSource
    report: ImportReport
    licence: str | None = None
    # Whether a file's page goes into the queue, if it holds a table.
    is_queued: Callable[[SourceFile, int], bool] = lambda file, number: True
    only_attaching: bool = False

    def run(self, files: Sequence[SourceFile], workers: int | None, progress: Progress, cancelled: IsCancelled) -> None:
        if not files:
            return
        with self.project.db.reading() as tx:
            known = {sha256 for sha256, id in documents.hashes(tx).items() if not removal.lacks_pages(tx, id)}
        files = _in_naming_order(files)
        done, size = 0, _MARKUP_PER_TRANSACTION if self.source.is_markup else 1
        with closing(self.source.read_all(files, "tables", workers, known.__contains__, cancelled)) as outcomes:
            for part in batched(zip(files, outcomes, strict=True), size):
                with self.project.db.writing() as tx:
                    for file, outcome in part:
                        if not isinstance(outcome, TbcapError):
                            self._store(tx, file, outcome)
                        elif file.may_be(outcome):
                            self.report.other_files += 1
                        else:
                            self.report.problems.append(str(outcome))
                progress(f"Reading {self.source.noun}s", done := done + len(part), len(files))

    def _store(self, tx: Tx, file: SourceFile, read: Document | Known) -> None:
        if stored := documents.where(tx, sha256=read.sha256):
            held = {row.document_page for row in documents.pages_of(tx, stored.id)}
            self.report.unchanged += len(held)
            if isinstance(read, Document):
                self._add_pages(tx, stored, read, [n for n in range(len(read.pages)) if n not in held])
        elif isinstance(read, Document) and self._is_alone(tx, new := _newcomer(file, read)):
            stored = self._add_alone(tx, file, new, read)
            papers.give_licence(tx, stored.paper, self.licence)
            return
        elif isinstance(read, Document):
            stored = self._add(tx, file, read)
        if stored:
            papers.give_licence(tx, stored.paper, self.licence)
            self._queue(tx, file, stored)
            self.report.note_compared(compare_sources(tx, stored.paper))

    def _is_alone(self, tx: Tx, new: Newcomer) -> bool:
        return self.source.is_markup and not self.only_attaching and paper_of(tx, new) is None

    def _add_alone(self, tx: Tx, file: SourceFile, new: Newcomer, read: Document) -> StoredDocument:
        """Markup of a new paper, which is most of a large import, needs none of its rows read back."""
        numbers, arxiv = range(len(read.pages)), new.description.arxiv
        name = free_name(tx, new, numbers, arxiv)
        stored = self._add_document(tx, new, read, name, arxiv or name)
        queued = {number for number in numbers if self.is_queued(file, number)}
        for number, page_id in zip(numbers, self._add_pages(tx, stored, read, numbers, queued), strict=True):
            if number in queued and (reading := read.pages[number].reading):
                summarise(tx, Page(page_id, f"{name}_{number}", stored.paper, number, PageState(reading)))
                self.report.note_queued(page_id, reading)
        return stored

    def _add(self, tx: Tx, file: SourceFile, read: Document) -> StoredDocument | None:
        new = _newcomer(file, read)
        paper, is_markup = paper_of(tx, new), self.source.is_markup
        loose = [row for row in (pages.of_paper(tx, paper) if paper and not is_markup else ()) if _awaits_document(row)]
        awaited = paper and (is_markup or loose or documents.kinds_of(tx, paper) & MARKUP_KINDS)
        if self.only_attaching and not awaited:
            self.report.problems.append(f"{file.where}: not attached, as {_why_not_attached(new, is_markup)}")
            return None
        earlier = papers.facts(tx, paper) if paper else None
        markup = set_aside(tx, paper) if paper and not is_markup else ()
        if paper and markup:
            papers.forget(tx, paper)
            paper = None
        matches = match_pages(tx, loose, read.pages)
        own = [number for number in range(len(read.pages)) if number not in {match.number for match in matches}]
        name = free_name(tx, new, own, paper := paper or new.description.arxiv)
        if earlier and markup:
            papers.put(tx, paper or name, earlier)
        stored = self._add_document(tx, new, read, name, paper or name)
        self._add_pages(tx, stored, read, own)
        put_back(tx, markup, stored.paper)
        for match in matches:
            give_document(tx, match, stored, read.pages[match.number], self.report)
        self.report.unmatched += [row.name for row in loose if row.document_id is None]
        return stored

    def _add_document(self, tx: Tx, new: Newcomer, read: Document, name: str, paper: str) -> StoredDocument:
        stored = StoredDocument(0, new.kind, new.sha256, name, paper, new.origin, read.style, json.dumps(read.sections))
        papers.note(tx, paper, read.description, replacing=self.source.is_markup)
        self.report.documents[self.source.noun] += 1
        return documents.add(tx, stored, read.packed)

    def _add_pages(
        self, tx: Tx, stored: StoredDocument, read: Document, own: Sequence[int], queued: Iterable[int] = ()
    ) -> range:
        rows = [_row(stored, read, number) | {"context": number not in queued} for number in own]
        for page_id, page in zip(
            ids := pages.add(tx, rows, [None] * len(own)), (read.pages[n] for n in own), strict=True
        ):
            if page.reading:
                pages.put_proposal(
                    tx, page_id, READER_VERSION, READING_JSON.dump_json(page.reading).decode(), page.tokens
                )
        removal.note_whole(tx, stored.id)
        self.report.added += len(own)
        self.report.mute += [f"{stored.name}_{number}" for number in own if read.pages[number].is_mute]
        return ids

    def _queue(self, tx: Tx, file: SourceFile, stored: StoredDocument) -> None:
        rows = documents.pages_of(tx, stored.id)
        of_files = [row for row in pages.of_paper(tx, stored.paper) if not row.is_of_document]
        is_wanted = self.source.is_markup or not of_files if self.only_attaching else True
        waiting = [row for row in rows if row.context and is_wanted and self.is_queued(file, row.document_page or 0)]
        # Where DocBank's version breaks its pages elsewhere, its page has the table already.
        in_files = [row for row in of_files if queue.holds(tx, row.id)]
        taken = _labels(tx, in_files if waiting and not self.source.is_markup else ())
        read = pages.proposals(tx, [row.id for row in waiting])
        new = [row for row in waiting if not (row.id in read and taken and taken & _labels(tx, [row]))]
        for row in new:
            row.context = False
        for page in stored_pages(tx, [row.id for row in new if row.id in read]).values():
            if page.state.reading.is_for_review:
                summarise(tx, page)
                self.report.note_queued(page.id, page.state.reading)


def _in_naming_order(files: Sequence[SourceFile]) -> list[SourceFile]:
    """The first to come gets a name, so the order must not be that in which the files were given.

    One file under two names gets the first in the alphabet. Of two files with one name, the lower hash has it.
    """
    counts, first = Counter(file.name for file in files), dict[str, tuple[bytes, int]]()
    for at, file in enumerate(files):
        if counts[file.name] > 1:
            with suppress(TbcapError):  # which is reported when it is read again
                own = hashlib.sha256(file.read()).digest(), at
                first[file.name] = min(own, first.get(file.name, own))

    def place(at: int) -> tuple[bool, str]:
        file = files[at]
        is_later = first.get(file.name, (b"", at))[1] != at
        return is_later, file.path.name if file.is_read_in_order else file.name

    return [files[at] for at in sorted(range(len(files)), key=place)]


def _newcomer(file: SourceFile, read: Document) -> Newcomer:
    readings = [page.reading for page in read.pages if page.reading]
    return Newcomer(file.source.kind, read.sha256, file.name, digest(file.full_stem), read.description, readings)


def _why_not_attached(new: Newcomer, is_markup: bool) -> str:
    if is_markup:
        return "no imported paper has its DOI and its tables, or its arXiv id"
    if arxiv := new.description.arxiv:
        return f"no DocBank page of {arxiv} lacks a PDF"
    return "neither its name nor its margin gives an arXiv id, and no imported markup has its DOI and its tables"


def _awaits_document(row: PageRow) -> bool:
    return row.document_id is None and row.kind != RECORDS and docbank_paper(row.name) is not None


def _row(stored: StoredDocument, read: Document, number: int) -> dict[str, object]:
    return {
        "name": f"{stored.name}_{number}",
        "paper": stored.paper,
        "number": number,
        "sha256": stored.sha256,
        "crc32": 0,
        "size": -1,
        "reader_version": READER_VERSION,
        "kind": stored.kind,
        "document_id": stored.id,
        "document_page": number,
        "may_cite": read.pages[number].may_cite,
    }


def _labels(tx: Tx, rows: Iterable[PageRow]) -> set[str]:
    readings = (page_in(tx, row.id).state.reading for row in rows)
    captions = (reading.caption_of(table) for reading in readings for table in reading.tables)
    return {caption.label.lower() for caption in captions if caption and caption.label}
