"""Loads a page as the curator sees it: its head revision, or else the machine's proposal."""

from dataclasses import dataclass
from typing import Literal

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.heads import Head, leaves, settle
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import read_source
from tbcap_tui.curation.state import STATE_JSON, Decision, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.reading import Reading
from tbcap_tui.sources.docbank.names import arxiv_link, docbank_paper
from tbcap_tui.store import pages, papers, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.revisions import Revision


@dataclass(frozen=True)
class Page:
    id: int
    name: str
    paper: str | None
    number: int | None
    state: PageState
    heads: tuple[str, ...] = ()
    rivals: tuple[Head, ...] = ()  # the heads in conflict, after a merge

    @property
    def status(self) -> Decision | Literal["conflict"]:
        return "conflict" if self.rivals else self.state.decision


def load_page(project: Project, page_id: int) -> Page:
    with project.db.reading() as tx:
        return page_in(tx, page_id)


def page_named(project: Project, name: str) -> Page | None:
    with project.db.reading() as tx:
        row = pages.by_name(tx, name)
        return page_in(tx, row.id) if row else None


def link_to(project: Project, page: Page) -> str | None:
    with project.db.reading() as tx:
        link, number = papers.paper(tx, page.paper or page.name).link, pages.by_id(tx, page.id).pdf_page
    if link and number is not None:
        return link if "doi.org" in link else f"{link}#page={number + 1}"
    return arxiv_link(paper, page.number) if (paper := docbank_paper(page.name)) else link


def history(project: Project, page_id: int) -> list[Revision]:
    with project.db.reading() as tx:
        return revisions.of_page(tx, page_id)


def unused_table_id(project: Project, page: Page) -> int:
    with project.db.reading() as tx:
        return unused_table_id_in(tx, page)


def load_proposal(project: Project, page_id: int) -> Reading:
    with project.db.reading() as tx:
        return proposal_in(tx, page_id)


def unused_table_id_in(tx: Tx, page: Page) -> int:
    """Above every id that the page has had, so that a dropped table's id is never given to another."""
    readings = [state_in(tx, revision.uuid).reading for revision in revisions.of_page(tx, page.id)]
    readings += [page.state.reading, proposal_in(tx, page.id)]
    return 1 + max((table.id for reading in readings for table in reading.tables), default=0)


def page_in(tx: Tx, page_id: int) -> Page:
    row = pages.by_id(tx, page_id)
    heads = heads_in(tx, leaves(revisions.of_page(tx, page_id)))
    state, rivals = settle(heads) if heads else (PageState(proposal_in(tx, page_id)), ())
    return Page(row.id, row.name, row.paper, row.number, state, tuple(head.revision.uuid for head in heads), rivals)


def heads_in(tx: Tx, chosen: list[Revision]) -> list[Head]:
    return [Head(revision, state_in(tx, revision.uuid)) for revision in chosen]


def state_in(tx: Tx, uuid: str) -> PageState:
    return STATE_JSON.validate_json(revisions.state(tx, uuid))


def proposal_in(tx: Tx, page_id: int) -> Reading:
    """The machine's reading. For imported records, that is what they came with."""
    if stored := pages.proposal(tx, page_id):
        return READING_JSON.validate_json(stored.reading)
    if reading := read_source(tx, pages.by_id(tx, page_id)):
        return reading
    for revision in revisions.of_page(tx, page_id):
        if not revision.parents:
            return state_in(tx, revision.uuid).reading
    raise TbcapError(f"Page {pages.by_id(tx, page_id).name} has lost its source. Restore a backup.")
