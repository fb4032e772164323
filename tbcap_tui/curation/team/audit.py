"""The error rate of bulk accepts, from the pages that were drawn and checked."""

from collections import Counter
from difflib import SequenceMatcher
from typing import Any

from tbcap_tui.curation.pages import Page, page_in, proposal_in
from tbcap_tui.curation.project import is_rule
from tbcap_tui.curation.state import AuditDraw
from tbcap_tui.curation.summary import audit_result
from tbcap_tui.curation.trust import wilson_interval
from tbcap_tui.store import queue, revisions
from tbcap_tui.store.database import Tx


def audit_figures(tx: Tx) -> dict[str, Any] | None:
    """Each bulk accept is a stratum, weighted by its size. None where there has been no bulk accept."""
    strata: dict[AuditDraw, Counter[str | None]] = {}
    sizes: dict[AuditDraw, int] = {}
    cells = cells_wrong = 0
    for page in (page_in(tx, page_id) for page_id in queue.audited(tx)):
        if page.state.audit:
            result = audit_result(page.state)
            strata.setdefault(page.state.audit, Counter())[result] += 1
            sizes[page.state.audit] = max(sizes.get(page.state.audit, 0), pages_accepted_with(tx, page))
            count, wrong = _cells_checked(tx, page) if result != "due" and page.status != "rejected" else (0, 0)
            cells, cells_wrong = cells + count, cells_wrong + wrong
    if not strata:
        return None
    results = sum(strata.values(), Counter())
    checked = [
        (sizes[draw], count, found["wrong"])
        for draw, found in strata.items()
        if (count := found["right"] + found["wrong"])
    ]
    covered = sum(size for size, _, _ in checked)
    rate = interval = None
    if checked:
        rate = sum(size * wrong / count for size, count, wrong in checked) / covered
        effective_count = covered**2 / sum(size**2 / count for size, count, _ in checked)  # Kish's
        interval = wilson_interval(rate, effective_count)
    return {
        "drawn": results.total(),
        "checked": results["right"] + results["wrong"],
        "wrong": results["wrong"],
        "pages_covered": covered,
        "error_rate": rate,
        "interval": interval,
        "cells_checked": cells,
        "cells_wrong": cells_wrong,
    }


def pages_accepted_with(tx: Tx, page: Page) -> int:
    """Of a drawn page. A bulk accept that was stopped took fewer pages than it had drawn from."""
    planned = page.state.audit.population if page.state.audit else 0
    history = reversed(revisions.of_page(tx, page.id))
    drawing = next(
        (each for each in history if each.kind == "patch" or (each.kind == "accept" and is_rule(each.author))), None
    )
    return min(planned, revisions.batch_size(tx, drawing.batch)) if drawing and drawing.kind == "accept" else planned


def _cells_checked(tx: Tx, page: Page) -> tuple[int, int]:
    """How many cells the page has, and how many of those the reader had wrong or lacked."""
    read = proposal_in(tx, page.id) if page.state.corrections else page.state.reading
    before, after = ([cell for t in r.tables for row in t.rows for cell in row] for r in (read, page.state.reading))
    same = SequenceMatcher(None, before, after).get_matching_blocks() if before != after else None
    return len(after), 0 if same is None else len(after) - sum(block.size for block in same)
