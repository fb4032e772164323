"""How likely a page is to be right, from measurements that `benchmarks.fit_doubts` writes."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from math import prod
from typing import Any

from tbcap_tui.paper.reading import MISSING_TABLE, Doubt
from tbcap_tui.plain import counted

_SOURCES = {"pdf": "PDFs", "docbank": "DocBank's tokens"}
_UNMEASURED = 0.5


def trust(doubts: Iterable[Doubt]) -> float:
    """Each kind of doubt is taken as a chance of its own to be wrong."""
    chances = {MISSING_TABLE: 0.0} | _measured()["right_in_spite_of"]  # a lost table comes first
    return float(prod(chances.get(kind, _UNMEASURED) for kind in {doubt.kind for doubt in doubts}))


def expectation(pages: Mapping[str, int]) -> list[str]:
    """For so many pages without a doubt, by source."""
    lines = []
    for source, count in pages.items():
        wrong, of = _measured()["wrong_without_doubt"][source]
        expected = f"Of {counted(count, 'page')} from {_SOURCES[source]}, expect about {wrong / of:.0%} to have a fault"
        lines += [f"{expected} in a cell or a caption, as {wrong} of {of} did in papers set aside."] * bool(count)
    return lines


@cache
def _measured() -> Any:
    return json.loads(resources.files("tbcap_tui.curation").joinpath("trust.json").read_text("utf-8"))
