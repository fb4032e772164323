"""The error rate of bulk accepts, from the pages that were drawn and checked."""

import math
from collections import Counter
from statistics import NormalDist
from typing import Any

from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.state import AuditDraw
from tbcap_tui.curation.summary import audit_result
from tbcap_tui.store import queue
from tbcap_tui.store.database import Tx

_Z = NormalDist().inv_cdf(0.975)


def audit_figures(tx: Tx) -> dict[str, Any] | None:
    """Each bulk accept is a stratum, weighted by its size. None where there has been no bulk accept."""
    strata: dict[AuditDraw, Counter[str | None]] = {}
    for state in (page_in(tx, page_id).state for page_id in queue.audited(tx)):
        if state.audit:
            strata.setdefault(state.audit, Counter())[audit_result(state)] += 1
    if not strata:
        return None
    results = sum(strata.values(), Counter())
    checked = [
        (draw.population, count, found["wrong"])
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
    }


def wilson_interval(rate: float, count: float) -> tuple[float, float]:
    """At 95%."""
    centre = rate + _Z**2 / (2 * count)
    margin = _Z * math.sqrt(rate * (1 - rate) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
