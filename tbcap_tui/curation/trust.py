"""How likely a page is to be right, from measurements that `benchmarks.fit_doubts` writes."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import resources
from statistics import NormalDist
from typing import Any

from tbcap_tui.paper.reading import MISSING_TABLE, Doubt
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import BY_KIND
from tbcap_tui.store.queue import Assurance

_UNMEASURED = 0.5
_Z = NormalDist().inv_cdf(0.975)


def trust(doubts: Iterable[Doubt]) -> float:
    """Each kind of doubt is taken as a chance of its own to be wrong."""
    chances = _measured()["right_in_spite_of"] | {MISSING_TABLE: 0.0}  # a lost table comes first
    return float(math.prod(chances.get(kind, _UNMEASURED) for kind in {doubt.kind for doubt in doubts}))


def expectation(pages: Mapping[tuple[str, Assurance], int]) -> Iterator[str]:
    """How many have a fault in a cell or a caption: a line for each kind of source, and what speaks for its pages."""
    for (kind, assurance), count in sorted(pages.items()):
        if kind not in BY_KIND:
            continue
        subject = f"{counted(count, 'page')} from {BY_KIND[kind].noun}s"
        rates = _measured()["wrong_without_doubt"].get(kind, {}).get(assurance)
        if assurance == "doubted":
            yield f"{subject}, with a doubt: expect many of them to be wrong."
        elif assurance == "markup":
            yield f"{subject}, confirmed by markup: a fault must be in both, and its rate is not measured."
        elif not rates:
            yield f"{subject}: no error rate has been measured on real papers."
        else:
            subject += ", confirmed by the second reader" if assurance == "model" else ", with no doubt"
            caveat = (
                "" if BY_KIND[kind].is_markup else " Physics and mathematics are not measured, and have done worse."
            )
            found = "; ".join(_rate(papers, *counts) for papers, counts in rates.items())
            yield f"{subject}: expect a fault in {found}. Nothing was tuned on those.{caveat}"


def wilson_interval(rate: float, count: float) -> tuple[float, float]:
    """At 95%."""
    centre = rate + _Z**2 / (2 * count)
    margin = _Z * math.sqrt(rate * (1 - rate) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def _rate(papers: str, wrong: int, count: int) -> str:
    low, high = wilson_interval(wrong / count, count)
    return f"{wrong / count:.0%} for {papers} ({wrong} of {count}, so {low:.0%} to {high:.0%})"


@cache
def _measured() -> Any:
    return json.loads(resources.files("tbcap_tui.curation").joinpath("trust.json").read_text("utf-8"))
