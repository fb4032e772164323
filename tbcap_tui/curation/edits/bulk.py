"""Decides many pages by a rule, as one step that can be undone."""

import hashlib
from dataclasses import replace
from typing import Literal
from uuid import uuid4

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.hashes import lot
from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.project import RULE_PREFIX, Project, now
from tbcap_tui.curation.saving import Batch, append, push_step
from tbcap_tui.curation.state import STATE_JSON, AuditDraw, Change, PageState
from tbcap_tui.curation.trust import expectation
from tbcap_tui.curation.views import View, page_ids
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import batched
from tbcap_tui.plain import counted
from tbcap_tui.store import queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.queue import Selection
from tbcap_tui.store.revisions import Revision

AUDIT_SIZE = 30
PAGES_PER_TRANSACTION = 900
_UNDECIDED = Selection(show="pending", untouched=True)


def rule_view(*, passing: bool, sure: bool, verified: bool = False) -> tuple[View, str]:
    """The pages that `tbcap accept` takes, and the rule's name."""
    selection = Selection(
        verdicts="passing" if passing else "any",
        doubts="verified" if verified else "sure" if sure else "any",
        least_sentences=int(passing or (sure and not verified)),  # a confirmed part needs no caption of its own
    )
    names = (("passing", passing), ("sure", sure and not verified), ("verified", verified))
    return View(selection), "+".join(name for name, chosen in names if chosen) or "all"


def undecided(project: Project, view: View) -> list[int]:
    """The view's pending pages that nobody edited or flagged: a rule decides no others."""
    with project.db.reading() as tx:
        open_to_rules = set(queue.ids(tx, _UNDECIDED))
        links = queue.linked_pages(tx) if view.selection.doubts == "verified" else ()
    chosen = dict.fromkeys(page_id for page_id in page_ids(project, view) if page_id in open_to_rules)
    # A table that runs over pages is verified whole, or not at all.
    for earlier, earlier_status, later, later_status in (*links, *reversed(links)):
        for page_id, other, status in ((earlier, later, later_status), (later, earlier, earlier_status)):
            if other not in chosen and status != "accepted":
                chosen.pop(page_id, None)
    return [*chosen]


def errors_to_expect(project: Project, page_ids: list[int] | None = None) -> list[str]:
    """Among these pages, or among all that a rule accepted."""
    with project.db.reading() as tx:
        return [*expectation(queue.accepted_unseen(tx, None if page_ids is None else set(page_ids)))]


def decide_all(
    project: Project,
    chosen: list[int],
    decision: Literal["accept", "reject"],
    rule: str,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> int:
    """Returns how many pages were decided. An accept also draws the pages for its audit."""
    batch, decided, done = Batch(RULE_PREFIX + rule), 0, 0
    draws = _draw_audit(project, chosen) if decision == "accept" else {}
    for part in batched(chosen, PAGES_PER_TRANSACTION):
        if cancelled():
            raise Cancelled(f"Stopped after {counted(decided, 'page')}. Undo takes those back.")
        with project.db.writing() as tx:
            still_open = queue.among(tx, _UNDECIDED, part)
            as_read = queue.never_revised(tx, [*still_open]) - draws.keys()
            _decide_as_read(
                tx, sorted(as_read), getattr(decisions, decision)(PageState(Reading()), batch.author), batch
            )
            for page in (page_in(tx, page_id) for page_id in sorted(still_open - as_read)):
                state = replace(page.state, audit=draws.get(page.id))
                append(tx, page, getattr(decisions, decision)(state, batch.author), batch)
            if still_open:
                push_step(tx, project, batch, "bulk", f"{decision} of {counted(len(chosen), 'page')} as {batch.author}")
        decided, done = decided + len(still_open), done + len(part)
        progress(f"{decision.capitalize()}ing", done, len(chosen))
    return decided


def _decide_as_read(tx: Tx, page_ids: list[int], change: Change, batch: Batch) -> None:
    """These differ only in their readings, so the change to an empty one is a pattern for all."""
    before, after = STATE_JSON.dump_json(change.state).decode().split(READING_JSON.dump_json(Reading()).decode())
    # One prefix keeps the new entries of the index side by side.
    prefix, made_at = uuid4().hex[:20], now()
    made = [
        Revision(f"{prefix}{id:012x}", id, "", batch.author, made_at, batch.id, change.kind, change.summary)
        for id in page_ids
    ]
    if made:
        revisions.add_on_proposals(tx, made, before, after)
        queue.decide_by_rule(tx, page_ids, change.state.decision)


def _draw_audit(project: Project, chosen: list[int]) -> dict[int, AuditDraw]:
    with project.db.reading() as tx:
        pending = queue.names(tx, _UNDECIDED)
    names = {page_id: pending[page_id][0] for page_id in chosen if page_id in pending}
    draw = AuditDraw(hashlib.sha256("\n".join(sorted(names.values())).encode()).hexdigest()[:12], len(names))
    return dict.fromkeys(sorted(names, key=lambda page_id: lot("audit", names[page_id]))[:AUDIT_SIZE], draw)
