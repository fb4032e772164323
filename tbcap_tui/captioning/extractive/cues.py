"""How much each sentence of the paper looks like something that this table's caption would say."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.captioning.extractive.tidying import NAMES_A_TABLE
from tbcap_tui.captioning.inputs.bm25 import Bm25, terms
from tbcap_tui.captioning.inputs.body_text import citing_sentences
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import Recipe

# Each cue runs from 0 to 1. These weights only draw up a shortlist. Fitted ones choose from it.
WEIGHTS = {
    "matches_cells": 0.7,
    "matches_opening": 0.45,
    "matches_header": 0.3,
    "explains_header": 0.3,
    "cites_table": 0.2,
    "near_mention": 0.25,
    "on_page": 0.25,
    "defines_column": 0.8,
    "is_note": 0.6,
    "explains_layout": 0.4,
    "near_other_table": -0.2,
    "points_elsewhere": -0.2,
    "is_formula": -0.3,
}

_EXPLAINS = re.compile(
    r"\b(?:denote[sd]?|stands? for|defined (?:as|by)|refers? to|indicates?|represents?|corresponds? to|means|measured"
    r"|(?:is|are) the|respectively|in units|(?:is|are|was|were|[Ww]e) (?:set|fixed|computed|calculated|averaged))\b"
)
# "Span is the ...", "where n denotes ...", "we use M to denote ...". The groups hold what is being defined.
_DEFINITION = re.compile(
    r"(?:^|\b(?:[Hh]ere|where|and),? |[,;] )((?:[^\s,;]+ ){1,3}?)"
    r"(?:(?:is|are) (?:the(?! same| \w+est\b| most| best| only)|defined|measured)|means|denotes?|stands? for"
    r"|refers? to|represents?|indicates?(?! that))\b"
    r"|\buse ((?:\S+ ){1,3}?)to denote|\b(?:denoted|abbreviated) (?:as|by) ([^\s,;]+)"
)
_LAYOUT = re.compile(r"\b(?:columns?|rows?|bold(?:face)?|parenthes[ie]s|brackets|asterisks?|marked|italics?)\b|[†‡]")
_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure)?s?|Sec(?:tion)?s?|Appendix|Theorem|Lemma|Eqs?|Equations?)\b|[Ii]n \(\d|\bbelow\b"
)
_PLAIN_WORD = re.compile(r"\W*[A-Za-z][A-Za-z’'-]*\W*")
_REACH = 4  # sentences over which a mention's pull falls to about a third


def relevance(cues: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * strength for name, strength in cues.items())


def cues_of(sentences: Sequence[str], evidence: Evidence, recipe: Recipe) -> list[dict[str, float]]:
    """`sentences` are in reading order, as nearness to a mention counts."""
    index = Bm25([terms(sentence) for sentence in sentences])

    def match(query: str) -> list[float]:
        scores = index.scores(list(dict.fromkeys(terms(query))))
        most = max(scores, default=0) or 1
        return [score / most for score in scores]

    citing, on_page = set(citing_sentences(evidence, recipe.scope)), set(evidence.page_sentences)
    mentions = [at for at, sentence in enumerate(sentences) if sentence in citing]
    others = [at for at, sentence in enumerate(sentences) if sentence not in citing and NAMES_A_TABLE.search(sentence)]
    opening = match(evidence.first_sentence or " ".join(sentences[at] for at in mentions))
    header_text = flatten(evidence, replace(recipe, part="header"))
    header, cells, header_terms = match(header_text), match(flatten(evidence, recipe)), set(terms(header_text))

    def cues(at: int, sentence: str) -> dict[str, float]:
        near = _pull([abs(at - mention) for mention in mentions])
        return {
            "matches_cells": cells[at],
            "matches_opening": opening[at],
            "matches_header": header[at],
            "explains_header": header[at] * bool(_EXPLAINS.search(sentence)),
            "defines_column": _defines(sentence, header_terms),
            "cites_table": sentence in citing,
            "near_mention": near,
            "on_page": sentence in on_page,
            "is_note": sentence in evidence.notes,
            "explains_layout": max(near, sentence in on_page) * bool(_LAYOUT.search(sentence)),
            "near_other_table": 0 if sentence in citing else max(0, _pull([at - other for other in others]) - near),
            "points_elsewhere": bool(_ELSEWHERE.search(sentence)),
            "is_formula": _formula_share(sentence),
        }

    return [cues(at, sentence) for at, sentence in enumerate(sentences)]


def _defines(sentence: str, header_terms: set[str]) -> float:
    """The largest share of a defined name's words that stand in the header."""
    names = (terms("".join(groups)) for groups in _DEFINITION.findall(sentence))
    return max((sum(term in header_terms for term in name) / len(name) for name in names if name), default=0)


def _pull(distances: Sequence[int]) -> float:
    nearest = min((distance for distance in distances if distance > 0), default=math.inf)
    return math.exp((1 - nearest) / _REACH)


def _formula_share(sentence: str) -> float:
    words = sentence.split()
    return sum(not _PLAIN_WORD.fullmatch(word) for word in words) / max(1, len(words))
