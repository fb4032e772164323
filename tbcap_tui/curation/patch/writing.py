"""Writes a project's decisions and corrections as a patch."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tbcap_tui.curation.drafting.drafts import drafts_of
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import AcceptedTable, loaded_in_parts, with_papers
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.patch.entries import Around, Head, PageEntry, PaperEntry, Source, TableAround, digest_of_around
from tbcap_tui.curation.patch.sources import described
from tbcap_tui.curation.patch.spelling import Speller
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import STATE_JSON, AuditDraw, PageState
from tbcap_tui.curation.team.audit import pages_accepted_with
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import Progress, no_progress
from tbcap_tui.plain import counted, json_line
from tbcap_tui.safe_writing import replacing
from tbcap_tui.store import pages, papers, queue, revisions
from tbcap_tui.store.database import Tx

_HEAD_WIDTH = 64


@dataclass
class Written:
    pages: int = 0
    in_conflict: int = 0
    papers: int = 0  # whose description is corrected

    def __str__(self) -> str:
        corrected = f", and the description of {counted(self.papers, 'paper')}" * bool(self.papers)
        conflicts = f" Left out {counted(self.in_conflict, 'page')} in conflict." * bool(self.in_conflict)
        return f"Wrote the work on {counted(self.pages, 'page')}{corrected}.{conflicts}"


def write_patch(project: Project, target: Path, progress: Progress = no_progress) -> Written:
    project.refuse_as_target(target)
    with project.db.reading() as tx:
        page_ids = queue.revised(tx)
    report, done = Written(), 0
    with replacing(target) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.write(" " * _HEAD_WIDTH + "\n")  # its counts are known last
        with project.db.reading() as tx:
            for entry in _corrections(tx):  # first, as a draft is only current under its paper's title
                file.write(_line(entry))
                report.papers += 1
        for paper, group in itertools.groupby(
            with_papers(project, loaded_in_parts(project, page_ids)), lambda each: each[1]
        ):
            own = [page for page, _ in group]
            worked = [page for page in own if not page.rivals and page.state != PageState(page.state.reading)]
            report.pages += len(worked)
            report.in_conflict += sum(bool(page.rivals) for page in own)
            if worked:
                arounds = [_around(page, paper) for page in worked]
                with project.db.reading() as tx:
                    file.write(_line(_entry(tx, paper, worked, arounds)))
            progress("Writing the patch", done := done + len(own), len(page_ids))
        if not (report.pages or report.papers):
            raise TbcapError("No page has been decided or edited, so nothing was written.")
        file.seek(0)
        file.write(Head(pages=report.pages, descriptions=report.papers).model_dump_json())
    return report


def _line(entry: PaperEntry) -> str:
    entry.digest = entry.digest_of_description()
    return json_line(entry.model_dump(exclude_defaults=True)) + "\n"


def _corrections(tx: Tx) -> Iterator[PaperEntry]:
    """Each paper is known by the source of its first page. One with no page has no record to describe."""
    for paper, author in sorted({each.paper: each.author for each in papers.revisions_where(tx)}.items()):
        rows = pages.of_paper(tx, paper) or [*pages.by_names(tx, [paper]).values()]
        if rows and (corrected := papers.facts(tx, paper).corrections):
            yield PaperEntry(sources={0: described(tx, rows[0])[0]}, pages=[], corrected=corrected, corrected_by=author)


def _around(page: Page, paper: Paper) -> Around:
    tables = {}
    for grid in page.state.kept_tables if page.status == "accepted" else ():
        table = AcceptedTable(page, grid, paper)
        tables[grid.id] = TableAround(
            mentions=() if "mentions" in table.stated else table.mentions,
            continues=table.continues,
            drafts=[draft.model_copy(update={"kept": None}) for draft in drafts_of(paper.project, table).current],
        )
    return Around(kept=page.state.kept, tables=tables)


def _entry(tx: Tx, paper: Paper, worked: Sequence[Page], arounds: Sequence[Around]) -> PaperEntry:
    numbers, entries = {row.id: number for number, row in enumerate(paper.pages)}, []
    used: set[int] = set()

    @cache
    def source(number: int) -> tuple[Source, str]:
        return described(tx, pages.by_id(tx, paper.pages[number].id))

    def letters(number: int) -> str:
        return source(number)[1]

    for page, around in zip(worked, arounds, strict=True):
        own, audit = numbers[page.id], page.state.audit
        audit = audit and AuditDraw(audit.group, pages_accepted_with(tx, page))
        state = replace(page.state, kept={}, pinned={}, extras={}, audit=audit)
        quoting = Speller(letters, own, numbers.values())
        plain, plain_around = STATE_JSON.dump_python(state, mode="json"), around.model_dump(mode="json")
        spelt = quoting.spell(plain_around)
        entries.append(
            PageEntry(
                name=None if pages.by_id(tx, page.id).is_of_document else page.name,
                author=revisions.of_page(tx, page.id)[-1].author,
                source=own,
                state=Speller(letters, own).spell(plain),
                quotes=sorted(quoting.used),
                around=spelt,
                around_digest=digest_of_around(plain_around),
            )
        )
        entries[-1].digest = entries[-1].digest_of(source(own)[0], plain)
        used |= {own, *quoting.used}
    first = next((number for number, row in enumerate(paper.pages) if row.document_page == 0), entries[0].source)
    title = paper.facts.stated.title and Speller(letters, first).spell(paper.facts.stated.title)
    sources = {number: source(number)[0] for number in sorted(used | ({first} if title else set()))}
    return PaperEntry(
        sources=sources, pages=entries, licence=paper.facts.stated.licence, title=title, title_source=first
    )
