"""How likely a page is to be right, from measurements that `benchmarks.fit_doubts` writes."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from math import prod
from typing import Any

from tbcap_tui.paper.reading import MISSING_TABLE, Doubt
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import source_of

_UNMEASURED = 0.5


def trust(doubts: Iterable[Doubt]) -> float:
    """Each kind of doubt is taken as a chance of its own to be wrong."""
    chances = {MISSING_TABLE: 0.0} | _measured()["right_in_spite_of"]  # a lost table comes first
    return float(prod(chances.get(kind, _UNMEASURED) for kind in {doubt.kind for doubt in doubts}))


def expectation(pages: Mapping[str, int]) -> list[str]:
    """For so many pages without a doubt, by source."""
    lines = []
    for source, count in sorted(pages.items()):
        if source not in _measured()["wrong_without_doubt"]:
            continue
        wrong, of = _measured()["wrong_without_doubt"][source]
        expected = f"Of {counted(count, 'page')} from {source_of(source).origin}, expect about {wrong / of:.0%} to have"
        lines.append(f"{expected} a fault in a cell or a caption, as {wrong} of {of} did in papers set aside.")
    return lines


@cache
def _measured() -> Any:
    return json.loads(resources.files("tbcap_tui.curation").joinpath("trust.json").read_text("utf-8"))
