"""Writes a change as a revision, with the page's queue row and the step that undoes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from uuid import uuid4

from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import Page, page_in, proposal_in
from tbcap_tui.curation.project import Project, now
from tbcap_tui.curation.state import STATE_JSON, Change
from tbcap_tui.curation.summary import summarise
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.names import short_name
from tbcap_tui.store import revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import StepRow
from tbcap_tui.store.revisions import Revision


class PageChanged(TbcapError):
    """Someone else changed the page after it was loaded."""


@dataclass(frozen=True)
class Batch:
    """Revisions that one action made, and that one undo takes back."""

    author: str
    id: str = field(default_factory=lambda: uuid4().hex)


def save(project: Project, page: Page, change: Change) -> Page:
    """Commits the change, unless it changes nothing, and returns the page as it now is."""
    if page.rivals and change.kind != "settle":
        raise TbcapError("Curators disagree on this page. Pick one of their versions first.")
    with project.db.writing() as tx:
        _refuse_if_changed(tx, page)
        if change.state == page.state and not page.rivals:
            return page
        if change.state.corrections and change.state.reading == proposal_in(tx, page.id):
            change = change._replace(state=replace(change.state, corrections=()))
        batch = Batch(project.curator)
        push_step(tx, project, batch, change.kind, f"{change.summary} on {short_name(page.name)}")
        return append(tx, page, change, batch)


def save_all(project: Project, changes: Sequence[tuple[Page, Change]], summary: str) -> None:
    """As one step of undo. If any of the pages has changed since, none is saved."""
    with project.db.writing() as tx:
        batch = Batch(project.curator)
        for page, change in changes:
            _refuse_if_changed(tx, page)
            append(tx, page, change, batch)
        push_step(tx, project, batch, changes[0][1].kind, summary)


def append(tx: Tx, page: Page, change: Change, batch: Batch) -> Page:
    revision = Revision(
        uuid=uuid4().hex,
        page_id=page.id,
        parents=" ".join(page.heads),
        author=batch.author,
        made_at=now(),
        batch=batch.id,
        kind=change.kind,
        summary=change.summary,
    )
    revisions.add(tx, revision, STATE_JSON.dump_json(change.state).decode())
    saved = replace(page, state=change.state, heads=(revision.uuid,), rivals=())
    summarise(tx, saved, indexed=page.state.reading)
    return saved


def push_step(tx: Tx, project: Project, batch: Batch, kind: str, summary: str) -> None:
    revisions.push_step(tx, StepRow(curator=project.curator, batch=batch.id, kind=kind, summary=summary, made_at=now()))


def _refuse_if_changed(tx: Tx, page: Page) -> None:
    current = page_in(tx, page.id)
    if (current.heads, current.state) != (page.heads, page.state):
        history = revisions.of_page(tx, page.id)
        who = history[-1].author if history else "a refresh"
        raise PageChanged(f"Not saved: {who} has just changed {short_name(page.name)}. Look at it again.")
    if page.status == "pending" and not {*open_doubts(current.state)} <= {*open_doubts(page.state)}:
        raise PageChanged(f"Not saved: a witness has just raised a doubt on {short_name(page.name)}. Look at it again.")
