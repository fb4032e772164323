"""Checks a title that a model wrote."""

import re

from tbcap_tui.captioning.facts.agreement import Agreement
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import THIS_TABLE
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.paper.sentences import split_sentences

_FEWEST_WORDS = 3
_JOINT = re.compile(r",? (?=\(|(?:of|in|on|for|with|from|by|at|under|among|across|during|after|and|using|as) )|, ")


def checked_title(written: str, figures: Figures, names: Names, index: PaperIndex) -> str | None:
    """As far as its first phrase that repeats another, or has a name or a number from nowhere."""
    evidence = figures.evidence
    also = [*evidence.mentions, evidence.section or "", evidence.paper_title or ""]
    agreement = Agreement(figures, names, index, also)
    text = "".join(split_sentences(written.replace(THIS_TABLE, ""))[:1]).rstrip(". ")
    kept, seen = "", list[list[str]]()
    for end in [*(joint.start() for joint in _JOINT.finditer(text)), len(text)]:
        if text[:end].count("(") != text[:end].count(")"):
            continue
        own = terms(text[len(kept) : end])
        if (own and own in seen) or any(agreement.strangers(text[:end])):
            break
        kept = text[:end]
        seen.append(own)
    return f"{kept}." if kept == text != "" or len(kept.split()) >= _FEWEST_WORDS else None
