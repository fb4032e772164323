"""Brings another project's work into this one: the union of pages, revisions and generated captions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tbcap_tui.curation.pages import imported_records, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import is_same_file
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.team.agreement import record_opinions
from tbcap_tui.curation.team.merging_documents import DocumentNames
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.curation.twins.placing import other_names
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.parallel import batched
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import MARKUP_KINDS, PICTURED_KINDS
from tbcap_tui.store import documents, outputs, pages, queue, revisions
from tbcap_tui.store.database import Database, Tx
from tbcap_tui.store.models import DraftRow, PageRow
from tbcap_tui.store.opening import open_unchanged

_PAGES_PER_TRANSACTION = 200
_PAPERS_PER_TRANSACTION = 20
_CLASHES_NAMED = 5


@dataclass
class MergeReport:
    pages: int = 0
    revisions: int = 0
    captions: int = 0
    conflicts: int = 0
    overruled: Sequence[str] = ()  # fields of descriptions
    renamed: dict[str, str] = field(default_factory=dict)  # our names of documents, by theirs

    def __str__(self) -> str:
        brought = (
            f"Brought in {counted(self.pages, 'page')}, {counted(self.revisions, 'revision')} "
            f"and {counted(self.captions, 'generated caption')}."
        )
        if self.overruled:
            brought += (
                f" Curators corrected {', '.join(self.overruled[:_CLASHES_NAMED])} differently, and the later stands."
            )
        if self.conflicts:
            brought += f" {counted(self.conflicts, 'page')} in conflict: settle with `tbcap review --show conflict`."
        return brought + other_names(self.renamed, "in their project")


def merge(
    project: Project, path: Path, progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled
) -> MergeReport:
    """Each page comes over whole, so a stopped merge goes on when it is run again."""
    if project.db.is_at(path):
        raise TbcapError(f"{path} is this project. Name another curator's file.")
    report, changed = MergeReport(), set[str | None]()
    with open_unchanged(path, project.path.parent) as other, other.reading() as theirs:
        _refuse_clashes(project.db, theirs, path, progress)
        names = DocumentNames(project.db, theirs)
        report.revisions, report.overruled, report.renamed = names.revisions, names.overruled, names.renamed
        curated = {*revisions.revised_pages(theirs), *outputs.drafted_pages(theirs)}
        for rows in _all_pages(theirs, "Merging", progress):
            if cancelled():
                raise Cancelled("Merge stopped. The same command goes on from here.")
            with project.db.writing() as ours:
                _merge_pages(ours, theirs, own := [*map(names.as_ours, rows)], curated, report)
            changed.update(row.paper for row in own)
        key = ""
        while cached := outputs.outputs_after(theirs, key, _PAGES_PER_TRANSACTION):
            with project.db.writing() as ours:
                outputs.add_missing(ours, cached)
            key = cached[-1].key
    with project.db.reading() as ours:
        with_markup = sorted(documents.papers_with(ours, MARKUP_KINDS) & changed)
    for part in batched(with_markup, _PAPERS_PER_TRANSACTION):
        with project.db.writing() as ours:
            for paper in part:
                compare_sources(ours, paper)
    with project.db.reading() as ours:
        report.conflicts = queue.count(ours, queue.Selection(show="conflict"))
    return report


def _all_pages(tx: Tx, stage: str, progress: Progress) -> Iterator[Sequence[PageRow]]:
    last, total = 0, pages.last_id(tx)
    while rows := pages.after(tx, last, _PAGES_PER_TRANSACTION):
        yield rows
        last = rows[-1].id
        progress(stage, last, total)


def _refuse_clashes(database: Database, theirs: Tx, path: Path, progress: Progress) -> None:
    clashes = []
    with database.reading() as ours:
        for rows in _all_pages(theirs, "Comparing sources", progress):
            stored = pages.by_names(ours, [row.name for row in rows])
            for row, own in ((row, stored[row.name]) for row in rows if row.name in stored and not row.is_of_document):
                if own.sha256 != row.sha256 and not _is_same(ours, own, theirs, row):
                    clashes.append(row.name)
    if clashes:
        raise TbcapError(
            f"Nothing was merged: {path} holds a different source for {counted(len(clashes), 'page')} of this project: "
            + ", ".join(clashes[:_CLASHES_NAMED])
        )


def _is_same(ours: Tx, own: PageRow, theirs: Tx, row: PageRow) -> bool:
    if own.reader_version is None and row.reader_version is None:  # one may have come in several files
        return imported_records(ours, own.id) == imported_records(theirs, row.id)
    return is_same_file(pages.source(ours, own.id), pages.source(theirs, row.id))


def _merge_pages(ours: Tx, theirs: Tx, rows: Sequence[PageRow], curated: set[int], report: MergeReport) -> None:
    stored = pages.by_names(ours, [row.name for row in rows])
    new = [row for row in rows if row.name not in stored]
    new_ids = pages.add(ours, [row.model_dump() for row in new], [pages.source(theirs, row.id) for row in new])
    ids = {row.name: row.id for row in stored.values()} | dict(zip((row.name for row in new), new_ids, strict=True))
    report.pages += len(new)
    queued = queue.entries(theirs, [row.id for row in rows])
    for row in rows:
        page_id, own = ids[row.name], stored.get(row.name)
        changed = own is None
        if own and own.context and not row.context:
            own.context, changed = False, True
        # Where the two were read by different releases, the newer reading wins whichever way the merge runs.
        if own and own.document_id is None:
            own.document_id, own.document_page = row.document_id, row.document_page
        if own is None or (own.document_id == row.document_id and _recency(row) > _recency(own)):
            changed |= _take_proposal(ours, theirs, row, page_id)
        if row.id in curated:
            changed |= _take_work(ours, theirs, row.id, page_id, report)
        if changed and (row.id in queued or queue.holds(ours, page_id)):
            summarise(ours, page_in(ours, page_id))


def _recency(row: PageRow) -> tuple[bool, int]:
    return row.kind in PICTURED_KINDS, row.reader_version or 0


def _take_proposal(ours: Tx, theirs: Tx, row: PageRow, page_id: int) -> bool:
    proposal = pages.proposal(theirs, row.id)
    if proposal is None or revisions.of_page(ours, page_id):
        return False
    pages.put_proposal(ours, page_id, proposal.reader_version, proposal.reading, proposal.tokens, proposal.own)
    own = pages.by_id(ours, page_id)
    own.reader_version, own.kind = row.reader_version, row.kind
    return True


def _take_work(ours: Tx, theirs: Tx, their_id: int, page_id: int, report: MergeReport) -> bool:
    known = {revision.uuid for revision in revisions.of_page(ours, page_id)}
    missing = [revision for revision in revisions.of_page(theirs, their_id) if revision.uuid not in known]
    for revision in missing:
        revisions.add(ours, revision._replace(page_id=page_id), revisions.state(theirs, revision.uuid))
    if missing:
        record_opinions(ours, page_id)
    drafts = (DraftRow(**{**draft.model_dump(), "page_id": page_id}) for draft in outputs.drafts_of(theirs, their_id))
    report.captions += outputs.add_missing(ours, drafts)
    report.revisions += len(missing)
    return bool(missing)
