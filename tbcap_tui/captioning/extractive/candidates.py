"""All that a draft could say: the table's facts, and quotations from its paper."""

import re
from typing import NamedTuple

from tbcap_tui.captioning.extractive.cues import cues_of, relevance
from tbcap_tui.captioning.extractive.ownership import is_own
from tbcap_tui.captioning.extractive.quotations import MAY_LEAN, quotable
from tbcap_tui.captioning.facts.meanings import meanings
from tbcap_tui.captioning.facts.spread import spread
from tbcap_tui.captioning.facts.statement import QUOTATION, Statement
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.facts.winners import extremes, winners
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.body_text import body_sentences
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import Recipe

# The order of a caption: the setting, what is reported, how to read it, and what it shows.
KINDS = (
    QUOTATION,
    "spread",
    "runs",
    "head_names",
    "symbols",
    "row_names",
    "marks",
    "arrows",
    "direction",
    "bold",
    "leader",
    "range",
)
_SHORTLIST = 20
_OF_A_REFERENCE = re.compile(r"arXiv preprint|^In Proceedings|\bpages \d+[–-]|\d+[–-]\d+, (?:19|20)\d\d[a-z]?\.$")
_MANNERS = {
    "reports": r"\b(?:[Ww]e|are|is) (?:report|show|measur|evaluat|comput|present|list|giv)\w*",
    "compares": r"\b(?:outperform|better|best|improv|achiev|higher|lower|worse)",
    "defines": r"\b(?:denote|refers? to|stands? for|indicates?|means|is the|are the|represents?)\b",
    "of_results": r"\b(?:results?|the table|here|columns?|rows?)\b",
    "of_us": r"\b(?:[Ww]e|[Oo]ur)\b",
    "of_spread": r"\b(?:mean|average|standard|runs|seeds)\b",
    "sets": r"\b(?:train|test|averag|set to|runs|seeds|fixed|validation)",
}


class Candidate(NamedTuple):
    statement: Statement
    cues: dict[str, float]
    position: int = 0  # in the paper


def candidates(evidence: Evidence, recipe: Recipe) -> list[Candidate]:
    """The facts, and then the quotations, most relevant first."""
    sentences = list(dict.fromkeys([*body_sentences(evidence, recipe.scope), *evidence.notes]))
    cues, figures = cues_of(sentences, evidence, recipe), Figures(evidence)
    near = [
        s for s, c in zip(sentences, cues, strict=True) if c["is_note"] or c["cites_table"] or c["near_mention"] > 0.4
    ]
    near = near if evidence.mentions else [*near, *evidence.page_sentences]
    facts = [*winners(figures), *spread(figures, sentences, near), *meanings(figures, sentences, near)]
    found = [Candidate(fact, {fact.kind: 1.0}) for fact in facts if not _is_said(fact, evidence.first_sentence or "")]
    table_terms, quoted = set(terms(flatten(evidence, recipe))), 0
    for position in sorted(range(len(sentences)), key=lambda position: -relevance(cues[position])):
        sentence = sentences[position]
        if quoted == _SHORTLIST or relevance(cues[position]) <= 0:
            break
        is_title = any(map(_OF_A_REFERENCE.search, sentences[position : position + 2]))  # its journal follows
        is_fit = _is_about_it(cues[position]) and not is_title and is_own(sentence, evidence)
        texts = list(quotable(sentence, evidence, table_terms)) if is_fit else []
        for text in texts:
            manners = {name: float(bool(re.search(pattern, text))) for name, pattern in _MANNERS.items()}
            own = {
                QUOTATION: 1.0,
                "length": len(text.split()) / 30,
                "depth": position / len(sentences),
                **cues[position],
                **manners,
                "may_lean": float(bool(MAY_LEAN.search(text))),
            }
            found.append(Candidate(Statement(QUOTATION, text, passages=(sentence,)), own, position))
        quoted += bool(texts)
    return found or [Candidate(fact, {}) for fact in extremes(figures)]


def _is_said(fact: Statement, first_sentence: str) -> bool:
    pattern = {
        "bold": "bold",
        "spread": r"standard (?:dev|err)|\bstd|±|confidence int",
        "runs": r"\b(?:runs|seeds|trials)\b",
        "direction": "(?:higher|lower).*better",
        "arrows": "(?:higher|lower).*better",
    }.get(fact.kind)
    return bool(pattern and re.search(pattern, first_sentence, re.IGNORECASE))


def _is_about_it(cues: dict[str, float]) -> bool:
    """A sentence from far away may be true of another experiment, unless it defines what the table names."""
    is_near = cues["cites_table"] or cues["is_note"] or cues["on_page"] or cues["near_mention"] > 0.05
    return bool(is_near or cues["defines_column"] or cues["explains_header"] > 0.4 or cues["matches_opening"] > 0.7)
