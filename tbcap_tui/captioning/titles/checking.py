"""Checks a title that a model wrote."""

import re

from tbcap_tui.captioning.facts.agreement import Agreement
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import THIS_TABLE, parsed
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.paper.labels import split_label
from tbcap_tui.paper.sentences import split_sentences

_FEWEST_WORDS = 3
_GARBLED = re.compile(r"&#?\w|\b(\w+) \1\b")
_JOINT = re.compile(
    r",? (?=\(|(?:of|in|on|for|with|from|by|at|under|among|across|during|after|and|using|as)(?: |$))|, "
)


def checked_title(written: str, figures: Figures, names: Names, index: PaperIndex) -> str | None:
    """As far as its first phrase that repeats another, gives a verdict, or has a name or a number from nowhere."""
    evidence = figures.evidence
    also = [*evidence.mentions, evidence.section or "", evidence.paper_title or ""]
    agreement = Agreement(figures, names, index, also)
    text = written.replace(THIS_TABLE, "")
    text = "".join(split_sentences(label.rest if (label := split_label(text)) else text)[:1]).rstrip("., ")
    kept, seen = "", list[list[str]]()
    for end in [*(joint.start() for joint in _JOINT.finditer(text)), len(text)]:
        if text[:end].count("(") != text[:end].count(")"):
            continue
        own = terms(text[len(kept) : end])
        is_sound = not (_GARBLED.search(text[:end]) or any(agreement.strangers(text[:end])))
        if (own and own in seen) or not (is_sound and agreement.admits_as_title(text[:end])):
            break
        kept = text[:end]
        seen.append(own)
    whole = [kept[:end] for end in (*(joint.start() for joint in _JOINT.finditer(kept)), len(kept))]
    kept = next((each for each in reversed(whole) if _is_whole(each)), "")
    return f"{kept}." if len(kept.split()) >= (1 if kept == text else _FEWEST_WORDS) else None


def _is_whole(text: str) -> bool:
    """It ends in a noun, and a "between" has its "and"."""
    is_open = re.search(r"\bbetween (?!.*(?: and |s\b))", text) or text.count("(") != text.count(")")
    return bool(terms(text)) and parsed(text).classes[-1:] not in "DPCEXKVA," and not is_open
