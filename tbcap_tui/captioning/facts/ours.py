"""Which of a table's methods is its authors' own."""

import re
from collections.abc import Sequence

from tbcap_tui.captioning.facts.wording import SAYS_OURS
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import bare
from tbcap_tui.captioning.inputs.paper_index import PaperIndex

_INTRODUCES = re.compile(
    r"(?:\b[Ww]e (?:\w+ )?(?:propose|introduce|present) (?:[^.]{0,90}?(?:\(|call\w* |named? |dubbed |termed ))?"
    r"|\b(?:[Oo]ur|[Tt]he) proposed (?:(?:method|model|approach),? )?|\b[Oo]ur (?:method|model|approach),? )$"
)


def own_method(names: Sequence[str], evidence: Evidence, index: PaperIndex) -> str | None:
    """None unless there is just one."""
    found = {name for name in names if SAYS_OURS.search(name)} or {
        name for name in names if _is_introduced(bare(name), evidence.paper_title or "", index)
    }
    return found.pop() if len(found) == 1 else None


def _is_introduced(name: str, title: str, index: PaperIndex) -> bool:
    if len(name) < 3 or name[1:].islower() or not (own := terms(name)):
        return False
    holding = (each for each in index.holding(own[0]) if " propos" in each or "ur " in each or "e introduc" in each)
    return title.startswith(f"{name}:") or any(
        _INTRODUCES.search(before[-130:])
        for each in holding
        for before in re.split(rf"{re.escape(name)}(?![\w+-])", each)[:-1]
    )
