"""Loads a page as the curator sees it: its head revision, or else the machine's proposal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tbcap_tui.curation.extras import READING_JSON, fingerprints
from tbcap_tui.curation.heads import Head, leaves, settle
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import read_source
from tbcap_tui.curation.state import STATE_JSON, Decision, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.names import address_of, arxiv_link, docbank_paper
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import batched
from tbcap_tui.sources.registry import PICTURED_KINDS
from tbcap_tui.store import documents, pages, papers, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.revisions import Revision

_PAGES_PER_QUERY = 400  # SQLite before 3.32 takes 999 values in a query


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
        known, row = papers.facts(tx, page.paper or page.name).description, pages.by_id(tx, page.id)
        document = documents.where(tx, id=row.document_id) if row.document_id else None
    if document and known.arxiv and not known.url and document.kind in PICTURED_KINDS:
        return arxiv_link(known.arxiv, row.document_page)
    paper = None if document else docbank_paper(page.name)
    return arxiv_link(paper, page.number) if paper else address_of(known)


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


def stored_pages(tx: Tx, page_ids: Sequence[int]) -> dict[int, Page]:
    """Many at once, but for those that have yet to be read."""
    found = {}
    for part in batched(page_ids, _PAGES_PER_QUERY):
        tips = {page_id: leaves(history) for page_id, history in revisions.of_pages(tx, part).items()}
        states = revisions.states(tx, [revision.uuid for each in tips.values() for revision in each])
        proposals = pages.proposals(tx, [page_id for page_id in part if page_id not in tips])
        for page_id, name, paper, number in pages.places(tx, part):
            heads = [Head(each, STATE_JSON.validate_json(states[each.uuid])) for each in tips.get(page_id, ())]
            if heads or page_id in proposals:
                state, rivals = (
                    settle(heads) if heads else (PageState(READING_JSON.validate_json(proposals[page_id])), ())
                )
                found[page_id] = Page(
                    page_id, name, paper, number, state, tuple(each.revision.uuid for each in heads), rivals
                )
    return found


def heads_in(tx: Tx, chosen: list[Revision]) -> list[Head]:
    return [Head(revision, state_in(tx, revision.uuid)) for revision in chosen]


def state_in(tx: Tx, uuid: str) -> PageState:
    return STATE_JSON.validate_json(revisions.state(tx, uuid))


def imported_states(tx: Tx, page_id: int) -> list[PageState]:
    """A page of records has one for each import that added to it."""
    return [state_in(tx, each.uuid) for each in revisions.of_page(tx, page_id) if each.kind == "import"]


def imported_records(tx: Tx, page_id: int) -> dict[str, str]:
    """Each one's fingerprint as it came, by its id."""
    states = reversed(imported_states(tx, page_id))
    return {id: mark for s in states for id, mark in fingerprints(s.reading, s.extras, s.decided_by).items()}


def proposal_in(tx: Tx, page_id: int) -> Reading:
    """The machine's reading. For imported records, that is what they came with."""
    if stored := pages.proposal(tx, page_id):
        return READING_JSON.validate_json(stored.reading)
    if reading := read_source(tx, pages.by_id(tx, page_id)):
        return reading
    if imported := imported_states(tx, page_id):
        return imported[-1].reading
    raise TbcapError(f"Page {pages.by_id(tx, page_id).name} has lost its source. Restore a backup.")
