"""A paper's sentences, tokenised once for all of its tables. No look-up reads the whole paper again."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.body_text import is_body
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import Scope
from tbcap_tui.paper.labels import Place, citations_in, cites, follows_supplement, place_labelled, places_named

_K1, _B = 1.5, 0.75
_MOST_HOLDERS = 120  # a term in more sentences finds none of them
_FLOAT = re.compile(r"\b(?:(?i:tab(?:le)?s?|tbl)|(?P<figure>Fig(?:ure)?s?|FIG(?:URE)?S?|fig(?:ure)?s?))\.? ?\(?[A-Z\d]")
_OF_A_SUPPLEMENT = re.compile(r"(?i)suppl|appendix|extended data|online")
_OF_A_PAPER = re.compile(r" (?:of|in|from) (?:\[\d|[A-Z][\w-]+ (?:et al|and [A-Z][\w-]+ \(|\((?:19|20)))")
Found = TypeVar("Found")


class PaperIndex:
    def __init__(self, sentences: Iterable[str]) -> None:
        self.sentences = [*filter(is_body, dict.fromkeys(sentences))]
        self.places = {sentence: at for at, sentence in enumerate(self.sentences)}
        self._derived: dict[Any, Any] = {}

    @cached_property
    def terms(self) -> list[list[str]]:
        return [*map(terms, self.sentences)]

    @cached_property
    def holders(self) -> dict[str, list[int]]:
        """The sentences of each term."""
        found = defaultdict(list)
        for at, own in enumerate(self.terms):
            for term in set(own):
                found[term].append(at)
        return dict(found)

    @cached_property
    def spellings(self) -> Counter[str]:
        """Its words as they are written, but for each sentence's first."""
        return Counter(chain.from_iterable(sentence.split()[1:] for sentence in self.sentences))

    @cached_property
    def floats(self) -> dict[int, bool]:
        """The sentences that name a table or a figure, in order, and whether it is a figure alone."""
        named = ((at, s) for at, s in enumerate(self.sentences) if "ab" in s or "ig" in s or "AB" in s or "IG" in s)
        return {at: all(found) for at, sentence in named if (found := _FLOAT.findall(sentence))}

    def citing(self, label: str | None) -> list[int]:
        maybe = self._by_place.get(place, ()) if (place := place_labelled(label)) else ()
        return [at for at in maybe if cites(self.sentences[at], label or "")]

    def times_written(self, word: str) -> int:
        """In this very spelling, also before a comma or a stop."""
        return sum(self.spellings[word + end] for end in ("", ",", "."))

    def terms_in(self, sentences: Iterable[str]) -> Counter[str]:
        """How many of these sentences hold each term. Only the paper's own count."""
        places = (self.places[each] for each in sentences if each in self.places)
        return Counter(term for at in places for term in set(self.terms[at]))

    def holding(self, term: str) -> list[str]:
        return [self.sentences[at] for at in self.holders.get(term, ())[:_MOST_HOLDERS]]

    def scores(self, query: Iterable[str], among: Iterable[int]) -> dict[int, float]:
        """BM25, as a share of the best, of these sentences and those that hold a rare term of the query."""
        found, wanted = defaultdict[int, float](float), set(among)
        for term in dict.fromkeys(query):
            holders = self.holders.get(term, ())
            rarity = math.log(1 + (len(self.sentences) - len(holders) + 0.5) / (len(holders) + 0.5))
            for at in holders if len(holders) <= _MOST_HOLDERS else [at for at in wanted if term in self.terms[at]]:
                found[at] += rarity * self._dampings[at]
        most = max(found.values(), default=1)
        return defaultdict(float, {at: score / most for at, score in found.items()})

    def derived(self, find: Callable[..., Found], *arguments: Any) -> Found:
        """`find(self, *arguments)`, worked out once."""
        if (key := (find, *arguments)) not in self._derived:
            self._derived[key] = find(self, *arguments)
        found: Found = self._derived[key]
        return found

    @cached_property
    def _dampings(self) -> list[float]:
        usual = sum(map(len, self.terms)) / len(self.terms)
        return [(_K1 + 1) / (1 + _K1 * (1 - _B + _B * len(own) / usual)) for own in self.terms]

    @cached_property
    def _by_place(self) -> dict[Place, list[int]]:
        found = defaultdict(list)
        for at in (at for at, is_figure in self.floats.items() if not is_figure):
            for place in places_named(self.sentences[at]):
                found[place].append(at)
        return found


def index_of(evidence: Evidence, scope: Scope) -> PaperIndex:
    if scope == "page":
        return _index(evidence.page_sentences)
    index = _index(evidence.paper_sentences)
    more = [each for each in (*evidence.page_sentences, *evidence.mentions) if each not in index.places]
    return _index((*evidence.paper_sentences, *more)) if any(map(is_body, more)) else index


def citing_places(evidence: Evidence, index: PaperIndex) -> Sequence[int]:
    stated = (index.places[each] for each in evidence.mentions if each in index.places)
    found = sorted({*stated, *index.citing(evidence.label)})
    return [at for at in found if _means_this_one(index.sentences[at], evidence.label or "Table")]


def _means_this_one(sentence: str, label: str) -> bool:
    """A supplement numbers its tables afresh, and so does another paper."""
    if not label.lower().startswith("tab"):
        return label in sentence or bool(_OF_A_SUPPLEMENT.search(sentence))
    own = [(start, end) for start, end, _ in citations_in(sentence) if cites(sentence[start:end], label)]
    is_other = (follows_supplement(sentence, start) or _OF_A_PAPER.match(sentence, end) for start, end in own)
    return not own or bool(re.search(r"\bS ?\d", label)) or not all(is_other)


_index = lru_cache(maxsize=2)(PaperIndex)
