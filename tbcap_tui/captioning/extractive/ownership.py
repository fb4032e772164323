"""Gives each sentence of a paper to one of its tables, so that no two drafts quote the same."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Neighbour
from tbcap_tui.captioning.inputs.paper_index import PaperIndex

_OPENING = 2
_REACH = 5  # sentences
_NEAREST_MENTIONS = 4
_MOST_SHARERS = 12  # a term of more tables speaks for none


def owners_in(tables: tuple[Neighbour, ...], index: PaperIndex) -> Callable[[str], int | None]:
    """From a sentence of the index to its table's place. It rests on no reference, so all tables get one answer."""
    return index.derived(_Claims, tables).owner


class _Claims:
    def __init__(self, index: PaperIndex, tables: tuple[Neighbour, ...]) -> None:
        self._index, self.owner = index, cache(self._owner)
        self._mentions = sorted((at, number) for number, own in enumerate(tables) for at in index.citing(own.label))
        self._by_term, self._by_page = defaultdict[str, Counter[int]](Counter), defaultdict[str, list[int]](list)
        openings = [set(terms(table.first_sentence)) for table in tables]
        sharers = Counter(term for opening in openings for term in opening)
        for number, (table, opening) in enumerate(zip(tables, openings, strict=True)):
            own = set(terms(" ".join({cell for row in table.rows for cell in row if not cell[:1].isdigit()})))
            for term in own | opening:
                in_opening = (term in opening) * _OPENING / (sharers[term] or 1) / math.sqrt(len(opening) + 2)
                self._by_term[term][number] = round(1000 * ((term in own) / math.sqrt(len(own) + 10) + in_opening))
            for sentence in table.page_sentences:
                self._by_page[sentence].append(number)

    def _owner(self, sentence: str) -> int | None:
        at, claims = self._index.places[sentence], Counter(dict.fromkeys(self._by_page.get(sentence, ()), 500))
        after, gaps = bisect_left(self._mentions, (at, 0)), dict[int, float]()
        for mention, number in self._mentions[max(after - _NEAREST_MENTIONS, 0) : after + _NEAREST_MENTIONS]:
            gaps[number] = min(gaps.get(number, math.inf), at - mention if mention <= at else 2 * (mention - at))
        claims.update({number: round(2000 * math.exp(-gap / _REACH)) for number, gap in gaps.items()})
        for term in set(self._index.terms[at]):
            if 0 < len(own := self._by_term.get(term, ())) <= _MOST_SHARERS:
                claims.update(own)
        return min(claims, key=lambda number: (-claims[number], number), default=None)
