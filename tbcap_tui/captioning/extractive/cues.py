"""How much the sentences around a table, and those that match it, look like something that its caption would say."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import nlargest

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import PaperIndex

# Each cue runs from 0 to 1. These weights only draw up a shortlist. Fitted ones choose from it.
WEIGHTS = {
    "matches_cells": 0.7,
    "matches_opening": 0.45,
    "matches_header": 0.3,
    "cites_table": 0.2,
    "near_mention": 0.35,
    "on_page": 0.25,
    "defines_column": 0.8,
    "is_note": 1.5,
    "near_other_float": -0.3,
}

# "Span is the ...", "where n denotes ...", "we use M to denote ...". The groups hold what is being defined.
_DEFINITION = re.compile(
    r"(?:^|\b(?:[Hh]ere|where|and),? |[,;] )((?:[^\s,;]+ ){1,3}?)"
    r"(?:(?:is|are) (?:the(?! same| \w+est\b| most| best| only)|defined|measured)|means|denotes?|stands? for"
    r"|refers? to|represents?|indicates?(?! that))\b"
    r"|\buse ((?:\S+ ){1,3}?)to denote|\b(?:denoted|abbreviated) (?:as|by) ([^\s,;]+)"
)
_MAY_DEFINE = re.compile(r" (?:is the|are the|defined|measured|means|denot|stand|refer|represent|indicat|abbrev)")
_REACH = 4  # sentences over which a mention's pull falls to about a third
_BEFORE, _AFTER, _MATCHING, _MOST_MENTIONS = 7, 12, 16, 6

Cues = dict[str, float]


def relevance(cues: Cues) -> float:
    return sum([weight * cues[name] for name, weight in WEIGHTS.items()])


def surroundings(
    evidence: Evidence, index: PaperIndex, names: Names, citing: Sequence[int]
) -> Iterator[tuple[str, int, Cues]]:
    """Each sentence with its place in the paper. The table's notes come after its end."""
    on_page = {index.places[each] for each in evidence.page_sentences if each in index.places}
    near = {at for mention in citing[:_MOST_MENTIONS] for at in range(mention - _BEFORE, mention + _AFTER)}
    pool = on_page | {at for at in near if 0 <= at < len(index.sentences)}
    said = terms(evidence.first_sentence) if evidence.first_sentence else [t for at in citing for t in index.terms[at]]
    opening, header, cells = (index.scores(query, pool) for query in (said, names.head_terms, names.terms))
    pool.update(*(nlargest(_MATCHING, scores, key=scores.__getitem__) for scores in (opening, header)))
    floats = index.derived(_float_places)
    for at in sorted(pool):
        before = floats[after - 1] if (after := bisect_left(floats, at)) else -math.inf
        pull = max((_pull(abs(at - mention)) for mention in citing if mention != at), default=0)
        elsewhere = 0 if at in citing or before in citing else _pull(at - before)
        cues = {
            "matches_cells": cells[at],
            "matches_opening": opening[at],
            "matches_header": header[at],
            "defines_column": _share_in(index.derived(_defined, at), names.head_terms) if header[at] else 0,
            "cites_table": at in citing,
            "near_mention": pull,
            "after_mention": _pull(at - before) if before in citing else 0,
            "on_page": at in on_page,
            "is_note": 0,
            "near_other_float": elsewhere,
            "after_a_figure": elsewhere * index.floats.get(int(before), False) if elsewhere else 0,
        }
        yield index.sentences[at], at, cues
    for at, note in enumerate(evidence.notes, len(index.sentences)):
        yield note, at, {**dict.fromkeys(WEIGHTS, 0), "is_note": 1, "after_a_figure": 0, "after_mention": 0}


def _float_places(index: PaperIndex) -> list[int]:
    return [*index.floats]


def _defined(index: PaperIndex, at: int) -> list[list[str]]:
    sentence = index.sentences[at]
    return [terms("".join(groups)) for groups in _DEFINITION.findall(sentence)] if _MAY_DEFINE.search(sentence) else []


def _share_in(names: Sequence[Sequence[str]], header: set[str]) -> float:
    """Less than most of a name's words are another name."""
    shares = (sum(term in header for term in name) / len(name) for name in names if name)
    return max((share for share in shares if share > 0.6), default=0)


def _pull(distance: float) -> float:
    return math.exp((1 - distance) / _REACH)
