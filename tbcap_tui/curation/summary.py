"""Keeps a page's queue row and its searchable text in step with its state."""

from functools import partial

from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import is_rule
from tbcap_tui.curation.second_opinion import objections
from tbcap_tui.curation.sheets import sheet_in
from tbcap_tui.curation.state import PageState
from tbcap_tui.curation.trust import trust
from tbcap_tui.paper.reading import BY_MODEL, LOST_TABLES, Reading
from tbcap_tui.store import queue
from tbcap_tui.store.database import Tx

TASK_SENTENCES = 2  # the first is the prompt, and the rest the reference


def summarise(tx: Tx, page: Page, *, indexed: Reading | None = None) -> None:
    """`indexed` is the reading that the search already holds, if the page is in the queue."""
    state, reading = page.state, page.state.reading
    if reading != indexed or not queue.holds(tx, page.id):
        queue.put_text(
            tx,
            page.id,
            captions="\n".join(" ".join((caption.label or "", *caption.sentences)) for caption in reading.captions),
            cells="\n".join(" ".join(row) for table in reading.tables for row in table.rows),
            body="\n".join(reading.sentences),
        )
    captions = map(reading.caption_of, state.kept_tables)
    lengths = [len(caption.sentences) if caption else 0 for caption in captions]
    paper, doubts, is_opposed = page.paper or page.name, open_doubts(state), bool(objections(tx, page))
    row = {
        "page_id": page.id,
        "name": page.name,
        "paper": paper,
        "sort_key": f"{paper}\t{'~' * bool(reading.cited)}{page.number or 0:06}\t{page.name}",  # markup after print
        "status": page.status,
        "by_rule": is_rule(state.decided_by),
        "tables": len(reading.tables),
        "missing_tables": sum(doubt.kind in LOST_TABLES for doubt in doubts),
        "kept_tables": len(lengths),
        "task_tables": sum(length >= TASK_SENTENCES for length in lengths),
        "caption_sentences": min(lengths, default=0),
        **state.verdicts(),
        "sure": not (doubts or is_opposed),
        "verified": bool(state.kept_tables) and all(table.confirmed_by for table in state.kept_tables),
        "by_model": any(table.confirmed_by == BY_MODEL for table in state.kept_tables),
        "continued": any(table.continued and not reading.part_before(table) for table in reading.tables),
        "trust": trust(doubts),
        "touched": state.touched,
        "flagged": state.flagged,
        "suspect": is_opposed
        or any(problems(state, table, partial(sheet_in, tx, page.id)) for table in state.kept_tables),
        "audit": None if page.rivals else audit_result(state),
    }
    queue.put(tx, row)


def audit_result(state: PageState) -> str | None:
    """For a page drawn from a bulk accept: `wrong` once a person corrects or rejects it, `right` once one confirms."""
    if state.audit is None:
        return None
    by_person = state.decided_by is not None and not is_rule(state.decided_by)
    if state.corrected or (by_person and state.decision == "rejected"):
        return "wrong"
    return "right" if by_person else "due"
