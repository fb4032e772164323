"""Undo and redo append the earlier states of one of the curator's own batches."""

from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.curation import descriptions
from tbcap_tui.curation.heads import Head, settle
from tbcap_tui.curation.pages import heads_in, page_in, proposal_in, state_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.twins.comparing import compare_sources, has_both_sources
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.parallel import batched
from tbcap_tui.plain import counted
from tbcap_tui.store import pages, papers, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PaperRevisionRow
from tbcap_tui.store.revisions import Revision

PAGES_PER_TRANSACTION = 50


class Undone(NamedTuple):
    message: str
    page_id: int | None  # None where only descriptions changed


def step_size(project: Project, *, redo: bool = False) -> int:
    """How many pages the next undo, or redo, would change."""
    with project.db.reading() as tx:
        step = revisions.next_step(tx, project.curator, undone=redo)
        return revisions.batch_size(tx, step.batch) if step else 0


def undo(
    project: Project, *, redo: bool = False, progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled
) -> Undone:
    """A page that someone else has changed since is left as it is. A stopped undo goes on when called again."""
    kind = "redo" if redo else "undo"
    with project.db.reading() as tx:
        step = revisions.next_step(tx, project.curator, undone=redo)
        if step is None:
            raise TbcapError(f"Nothing to {kind}.")
        of_pages = revisions.of_batch(tx, step.batch)
        made: list[Revision | PaperRevisionRow] = [*of_pages, *papers.revisions_where(tx, batch=step.batch)]
    first = of_pages[0].page_id if of_pages else None
    batch, done, refused = Batch(project.curator), 0, 0
    for part in batched(made, PAGES_PER_TRANSACTION):
        if cancelled():
            raise Cancelled(f"Stopped part-way. Ask for {kind} again to finish.")
        with project.db.writing() as tx:
            refused += sum(not _restore(tx, revision, batch, kind) for revision in part)
            _compare_again(tx, [each.page_id for each in part if not isinstance(each, PaperRevisionRow)])
            done += len(part)
            if refused == len(made):
                revisions.drop_step(tx, step)  # or it would block every step behind it
            elif done == len(made):
                revisions.mark_step(tx, step, undone=not redo)
        progress(f"{kind.capitalize()}ing", done, len(made))
    if refused == len(made):
        return Undone(f"Cannot {kind} {step.summary}: someone else has changed it since", first)
    but = (
        f", but for {counted(refused, 'page' if of_pages else 'paper')} that someone else has changed since"
        if refused
        else ""
    )
    return Undone(f"{'Redid' if redo else 'Undid'} {step.summary}{but}", first)


def _restore(tx: Tx, revision: Revision | PaperRevisionRow, batch: Batch, kind: str) -> bool:
    if isinstance(revision, PaperRevisionRow):
        return descriptions.restore(tx, revision, batch, redo=kind == "redo")
    page = page_in(tx, revision.page_id)
    before, after = _before(tx, revision), (state_in(tx, revision.uuid), ())
    expected, wanted = (before, after) if kind == "redo" else (after, before)
    present = _compared(page.state, page.rivals)
    if present != _compared(*expected):
        return present == _compared(*wanted)
    state, rivals = wanted
    summary = f"{kind} {revision.summary}"
    # Undoing a pick forks the page again, into the versions that were in conflict.
    for rival in rivals:
        append(tx, page, Change("reopen" if rival.revision.kind == "reopen" else kind, summary, rival.state), batch)
    if rivals:
        summarise(tx, page_in(tx, page.id))
    else:
        append(tx, page, Change(kind, summary, state), batch)
    return True


def _compare_again(tx: Tx, page_ids: Sequence[int]) -> None:
    """A paper's other source can have come while the page was decided, and so have passed it over."""
    for paper in {paper for _, _, paper, _ in pages.places(tx, page_ids) if paper}:
        if has_both_sources(pages.of_paper(tx, paper)):
            compare_sources(tx, paper)


def _compared(state: PageState, rivals: Sequence[Head]) -> list[PageState]:
    return [rival.state for rival in rivals] or [state]


def _before(tx: Tx, revision: Revision) -> tuple[PageState, tuple[Head, ...]]:
    parents = [each for each in revisions.of_page(tx, revision.page_id) if each.uuid in revision.parents.split()]
    return settle(heads_in(tx, parents)) if parents else (PageState(proposal_in(tx, revision.page_id)), ())
