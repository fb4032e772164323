"""Gives each sentence of a paper to one of its tables, so that no two drafts quote the same."""

import math
from bisect import bisect_left
from collections import Counter
from functools import lru_cache

from tbcap_tui.captioning.extractive.tidying import NAMES_A_TABLE
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence, Neighbour
from tbcap_tui.paper.labels import cites

_OPENING = 2
_REACH = 5  # sentences


def is_own(sentence: str, evidence: Evidence) -> bool:
    if len(evidence.neighbours) < 2:
        return True
    return _claims(evidence.neighbours, evidence.paper_sentences).owner(sentence) == evidence.place


class _Claims:
    """Rests on no reference, so each of the paper's tables comes to the same answer."""

    def __init__(self, tables: tuple[Neighbour, ...], sentences: tuple[str, ...]) -> None:
        self._tables, self._places = tables, {sentence: at for at, sentence in enumerate(sentences)}
        citing = [(at, sentence) for at, sentence in enumerate(sentences) if NAMES_A_TABLE.search(sentence)]
        self._mentions = [[at for at, each in citing if table.label and cites(each, table.label)] for table in tables]
        self._terms = [set(terms(" ".join(cell for row in table.rows for cell in row))) for table in tables]
        openings = [set(terms(table.first_sentence)) for table in tables]
        holders = Counter(term for opening in openings for term in opening)
        self._openings = [{term: 1 / holders[term] / math.sqrt(len(each) + 2) for term in each} for each in openings]
        self._pages = [set(table.page_sentences) for table in tables]

    def owner(self, sentence: str) -> int:
        own, at = set(terms(sentence)), self._places.get(sentence, -math.inf)

        def claim(number: int) -> float:
            mentions = self._mentions[number]
            after = bisect_left(mentions, at)
            gaps = (at - m if m <= at else 2 * (m - at) for m in mentions[max(after - 1, 0) : after + 1])
            return (
                10 * (sentence in self._tables[number].notes)
                + 2 * math.exp(-min(gaps, default=math.inf) / _REACH)
                + 0.5 * (sentence in self._pages[number])
                + len(own & self._terms[number]) / math.sqrt(len(self._terms[number]) + 10)
                + _OPENING * sum(self._openings[number].get(term, 0) for term in sorted(own))
            )

        return max(range(len(self._tables)), key=claim)


_claims = lru_cache(maxsize=1)(_Claims)
