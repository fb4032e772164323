"""The accepted tables, each with what a recipe may know of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tbcap_tui.captioning.inputs.evidence import Evidence, Task
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.pages import Page, load_page
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.reading import Caption, Table
from tbcap_tui.store import queue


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

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(self.stated["mentions"]) if "mentions" in self.stated else self.context.mentions(self.label)

    @property
    def passes_strict(self) -> bool:
        return all(self.page.state.verdicts(self.table.id).values()) and bool(self.caption_sentences)

    def evidence(self, task: Task) -> Evidence:
        if task == "continue" and not self.caption_sentences:
            raise TbcapError(f"{self.id} has no caption to continue.")
        return Evidence(
            rows=self.table.rows,
            header_rows=self.table.header_rows,
            spans=self.table.spans,
            label=self.label,
            first_sentence=self.caption_sentences[0] if task == "continue" else None,
            notes=self.table.notes,
            page_sentences=self.sentences,
            paper_sentences=self.context.sentences,
            mentions=self.mentions,
            bold=self.table.bold,
            underlined=self.table.underlined,
            neighbours=tuple(self.context.tables.values()),
            place=[*self.context.tables].index((self.page.id, self.table.id)),
        )

    def reference(self, task: Task) -> tuple[str, ...]:
        return self.caption_sentences[1:] if task == "continue" else self.caption_sentences


def record_id(page: Page, table: Table) -> str:
    return str(page.state.stated(table.id).get("id", f"{page.name}#{table.id}"))


def accepted_pages(project: Project) -> Iterator[Page]:
    """In export order: by paper, then page. One page is in memory at a time."""
    with project.db.reading() as tx:
        page_ids = queue.ids(tx, queue.Selection(show="accepted"))
    pages = (load_page(project, page_id) for page_id in page_ids)
    return (page for page in pages if page.status == "accepted")  # someone may have reopened one meanwhile


def accepted_tables(project: Project, strict: bool = False) -> Iterator[AcceptedTable]:
    context, paper = None, None
    for page in accepted_pages(project):
        if context is None or page.paper is None or page.paper != paper:
            context, paper = Paper(project, page), page.paper
        tables = (AcceptedTable(page, table, context) for table in page.state.kept_tables)
        yield from (table for table in tables if table.passes_strict or not strict)


def accepted_table(project: Project, page: Page, table_id: int) -> AcceptedTable:
    if page.status != "accepted":
        raise TbcapError("Captions are generated for accepted tables. Accept the page first.")
    return AcceptedTable(page, page.state.table(table_id), Paper(project, page))
