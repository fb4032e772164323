"""How far a project has come, as figures and in words."""

import itertools
from datetime import datetime
from typing import Any, NamedTuple

from tbcap_tui.curation.drafting.ratings import RATINGS, rating_figures
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.team.agreement import agreement
from tbcap_tui.curation.team.audit import audit_figures
from tbcap_tui.plain import counted, duration
from tbcap_tui.store import pages, queue, revisions
from tbcap_tui.store.queue import Selection

_PACE_STEPS = 200
_BREAK_SECONDS = 300  # a longer pause is a break, and not work on a page
_LEAST_DECISIONS = 3
_ASIDES = {"conflicts": "in conflict", "flagged": "flagged", "verified": "pending, confirmed and free of doubt"}
FUNNEL = {
    "table_pages": "pages with a table",
    "one_column": "in one column",
    "single_table": "and with a single table",
    "three_sentences": "and with three sentences",
    "accepted": "pages accepted, filters passed or not",
    "task_tables": "tables usable for the caption task",
}


class Counts(NamedTuple):
    pages: int
    pending: int
    accepted: int
    rejected: int
    conflicts: int
    tables: int

    @property
    def queued(self) -> int:
        return self.pending + self.accepted + self.rejected + self.conflicts


def counts(project: Project) -> Counts:
    with project.db.reading() as tx:
        tally, imported = queue.tally(tx), pages.count(tx)
    pending, accepted, rejected, conflict = (
        tally.get(status, queue.Tally(0, 0)) for status in ("pending", "accepted", "rejected", "conflict")
    )
    return Counts(imported, pending.pages, accepted.pages, rejected.pages, conflict.pages, accepted.tables)


def pages_per_hour(project: Project) -> float | None:
    """The curator's recent pace, with breaks and bulk decisions left out."""
    with project.db.reading() as tx:
        steps = revisions.recent_steps(tx, project.curator, _PACE_STEPS)
    seconds, decisions = 0.0, 0
    for (kind, later), (_, earlier) in itertools.pairwise(steps):
        taken = (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()
        if 0 < taken <= _BREAK_SECONDS and kind != "bulk":
            seconds += taken
            decisions += kind in ("accept", "reject")
    return decisions * 3600 / seconds if decisions >= _LEAST_DECISIONS else None


def status(project: Project) -> dict[str, Any]:
    """What `tbcap status --json` prints."""
    totals, pace = counts(project), pages_per_hour(project)
    with project.db.reading() as tx:
        funnel = queue.funnel(tx)
        return {
            **totals._asdict(),
            "flagged": queue.count(tx, Selection(show="flagged")),
            "verified": queue.count(tx, Selection(show="pending", doubts="verified")),
            "missing_tables": queue.missing_count(tx),
            "accepted_by_rule": funnel["accepted_by_rule"],
            "rejected_by_rule": funnel["rejected_by_rule"],
            "pages_per_hour": pace,
            "hours_left": totals.pending / pace if pace else None,
            "funnel": {stage: funnel[stage] for stage in FUNNEL},
            "audit": audit_figures(tx),
            "agreement": agreement(tx),
            "ratings": rating_figures(tx),
        }


def status_lines(figures: dict[str, Any]) -> list[str]:
    lines = [
        f"{counted(figures['pages'], 'page')} imported. Of those that hold or lack a table:",
        f"{figures['pending']:>9,}  pending",
        f"{figures['accepted']:>9,}  accepted ({figures['accepted_by_rule']:,} by a rule), "
        f"with {counted(figures['tables'], 'table')}",
        f"{figures['rejected']:>9,}  rejected ({figures['rejected_by_rule']:,} by a rule)",
    ]
    lines += [f"{figures[key]:>9,}  {words}" for key, words in _ASIDES.items() if figures[key]]
    if missing := figures["missing_tables"]:
        lines += [
            "",
            f"Not found: {counted(missing, 'table')} that the papers name, or the second reader sees.",
            "`tbcap review` shows them first.",
        ]
    if pace := figures["pages_per_hour"]:
        lines += ["", f"Pace: {pace:,.0f} pages an hour, so {duration(figures['hours_left'] * 3600)} left."]
    lines += [
        "",
        "The paper's funnel:",
        *(f"{figures['funnel'][stage]:>9,}  {words}" for stage, words in FUNNEL.items()),
    ]
    if figures["audit"]:
        lines += ["", "Audit: " + audit_words(figures["audit"])]
    if figures["ratings"]:
        lines += ["", "Drafts rated:"]
    for recipe, rated in figures["ratings"].items():
        lines.append(f"{rated['rated']:>9,}  {recipe}: {', '.join(f'{rated[name]:.0%} {name}' for name in RATINGS)}")
    for pair in figures["agreement"]:
        lines += ["", f"Agreement of {' and '.join(pair['curators'])}, on {counted(pair['pages'], 'page')}:"]
        lines += [f"  {aspect:<17}{words}" for aspect, words in agreement_words(pair).items()]
    return lines


def audit_summary(project: Project) -> str:
    with project.db.reading() as tx:
        return audit_words(audit_figures(tx))


def audit_words(audit: dict[str, Any] | None) -> str:
    if audit is None:
        return "no page has been drawn, as none was accepted in bulk."
    checked = f"{audit['checked']:,} of {counted(audit['drawn'], 'page')} drawn from bulk accepts checked"
    if audit["interval"] is None:
        return f"{checked}, so the error rate is unknown."
    low, high = audit["interval"]
    return (
        f"{checked}, {audit['wrong']:,} wrong. Error rate {audit['error_rate']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}), for {counted(audit['pages_covered'], 'page')} accepted in bulk. "
        f"{audit['cells_wrong']:,} of {counted(audit['cells_checked'], 'cell')} checked had to be corrected."
    )


def agreement_words(pair: dict[str, Any]) -> dict[str, str]:
    words = {
        name.replace("_", " "): f"{pair['agreed'][name]:,} of {pair['pages']:,} agree, Cohen's kappa "
        + ("undefined" if kappa is None else f"{kappa:.2f}")
        for name, kappa in pair["kappa"].items()
    }
    return {**words, "links": f"{pair['links']['agreed']:,} of {pair['links']['tables']:,} agree"}
