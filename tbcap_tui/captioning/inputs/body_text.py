"""The sentences that a recipe may draw on."""

import re

from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import Scope
from tbcap_tui.paper.labels import cites

# "Table 2: Results", "FIG. 3. The": a caption that was read as body text would give the answer away.
_CAPTION = re.compile(
    r"(?i:table|tab\.|figure|fig\.)\s*[A-Z]?[\d.IVXL]*[\dIVXL]\s*"
    r"(?:[:|—]|(?:\.\s|[\s–-])\s*[A-Z][a-z]+ [a-z]|\.\s+[A-Z])"
)


def is_body(sentence: str) -> bool:
    return not _CAPTION.match(sentence)


def body_sentences(evidence: Evidence, scope: Scope) -> list[str]:
    """Each sentence in scope once, in reading order."""
    sentences = evidence.page_sentences
    if scope == "paper":
        sentences = (*evidence.paper_sentences, *sentences, *evidence.mentions)
    return [*filter(is_body, dict.fromkeys(sentences))]


def citing_sentences(evidence: Evidence, scope: Scope) -> list[str]:
    mentions = set(evidence.mentions) if scope == "paper" else set()
    return [
        sentence
        for sentence in body_sentences(evidence, scope)
        if sentence in mentions or (evidence.label is not None and cites(sentence, evidence.label))
    ]
