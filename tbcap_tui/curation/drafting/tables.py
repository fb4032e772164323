"""The accepted tables, each with what a recipe may know of it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import Task
from tbcap_tui.curation.descriptions import described
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.pages import Page, stored_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import Pinned
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Caption, Table
from tbcap_tui.parallel import batched
from tbcap_tui.store import papers, queue

_PAGES_AT_ONCE = 100


@dataclass(frozen=True)
class AcceptedTable:
    page: Page
    table: Table
    context: Paper

    @cached_property
    def stated(self) -> dict[str, Any]:
        return self.page.state.stated(self.table.id)

    @property
    def id(self) -> str:
        return record_id(self.page, self.table)

    @property
    def paper(self) -> str:
        """The page's own name where its paper is unknown."""
        return self.page.paper or self.page.name

    @property
    def caption(self) -> Caption | None:
        return self.page.state.reading.caption_of(self.table)

    @property
    def caption_sentences(self) -> tuple[str, ...]:
        return self.caption.sentences if self.caption else ()

    @property
    def label(self) -> str | None:
        return self.caption.label if self.caption else None

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(self.stated.get("sentences", self.page.state.reading.sentences))

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        if "mentions" in self.stated:
            return tuple(self.stated["mentions"])
        pinned = self._pinned
        if pinned and (pinned.basis is None or pinned.basis == self.context.digest_of_sources(self.page)):
            return pinned.mentions
        return self.context.mentions(self.page, self.label)

    @property
    def description(self) -> dict[str, Any]:
        """Its paper's, as a record has it."""
        return described(self.context.facts, self.page.name, self.stated)

    @property
    def section(self) -> str | None:
        return self.context.section(self.page, self.label)

    @property
    def continues(self) -> str | None:
        if not self.table.continued:
            return None
        if self.stated.get("continues") is not None:
            return str(self.stated["continues"])
        if self._pinned and self._pinned.basis is None:
            return self._pinned.continues
        if beside := self.page.state.reading.part_before(self.table):
            return record_id(self.page, beside)
        before = self.context.page_before(self.page)
        return record_id(before, before.state.reading.tables[-1]) if before and before.state.reading.tables else None

    @property
    def _pinned(self) -> Pinned | None:
        pinned = self.page.state.pinned.get(self.table.id)
        return pinned if pinned and (pinned.label, pinned.continued) == (self.label, self.table.continued) else None

    @property
    def passes_strict(self) -> bool:
        return all(self.page.state.verdicts(self.table.id).values()) and bool(self.caption_sentences)

    def evidence(self, task: Task) -> Evidence:
        if task == "continue" and not self.caption_sentences:
            raise TbcapError(f"{self.id} has no caption to continue.")
        tables = self.context.tables(self.page)
        return Evidence(
            rows=self.table.rows,
            header_rows=self.table.header_rows,
            spans=self.table.spans,
            label=self.label,
            first_sentence=self.caption_sentences[0] if task == "continue" else None,
            notes=self.table.notes,
            page_sentences=self.sentences,
            paper_sentences=self.context.sentences(self.page),
            mentions=self.mentions,
            bold=self.table.bold,
            underlined=self.table.underlined,
            neighbours=tables.with_openings if task == "continue" else tables.plain,
            place=tables.places[self.page.id, self.table.id],
            paper_title=self.description.get("title"),
            section=self.section,
            other_captions=tables.lengths_besides(self.label, self.caption_sentences),
        )

    def reference(self, task: Task) -> tuple[str, ...]:
        return self.caption_sentences[1:] if task == "continue" else self.caption_sentences


def record_id(page: Page, table: Table) -> str:
    return str(page.state.stated(table.id).get("id", f"{page.name}#{table.id}"))


def accepted_pages(project: Project) -> Iterator[Page]:
    """In export order: by paper, then page."""
    return (page for part in _accepted_in_parts(project) for page in part)


def accepted_tables(project: Project, strict: bool = False) -> Iterator[AcceptedTable]:
    for page, context in with_papers(project, _accepted_in_parts(project)):
        tables = (AcceptedTable(page, table, context) for table in page.state.kept_tables)
        yield from (table for table in tables if not strict or table.passes_strict)


def with_papers(project: Project, parts: Iterable[list[Page]]) -> Iterator[tuple[Page, Paper]]:
    """The pages of a paper have to follow one another."""
    context, paper = None, None
    for part in parts:
        with project.db.reading() as tx:
            stored = papers.of_pages(tx, [page.id for page in part if (page.paper or page.name) != paper])
        for own, group in itertools.groupby(part, lambda page: page.paper or page.name):
            of_paper = list(group)
            if context is None or own != paper:
                context = Paper(project, stored[own], of_paper) if own in stored else Paper.of(project, of_paper[0])
                paper = own
            yield from ((page, context) for page in of_paper)


def loaded_in_parts(project: Project, page_ids: Sequence[int]) -> Iterator[list[Page]]:
    """Only so many pages are in memory at a time."""
    for part in batched(page_ids, _PAGES_AT_ONCE):
        with project.db.reading() as tx:
            loaded = stored_pages(tx, part)
        yield [loaded[page_id] for page_id in part if page_id in loaded]


def _accepted_in_parts(project: Project) -> Iterator[list[Page]]:
    with project.db.reading() as tx:
        page_ids = queue.ids(tx, queue.Selection(show="accepted"))
    # Someone may have reopened one meanwhile.
    return ([page for page in part if page.status == "accepted"] for part in loaded_in_parts(project, page_ids))


def accepted_table(project: Project, page: Page, table_id: int) -> AcceptedTable:
    if page.status != "accepted":
        raise TbcapError("Captions are generated for accepted tables. Accept the page first.")
    return AcceptedTable(page, page.state.table(table_id), Paper.of(project, page))
