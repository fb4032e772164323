"""All that a draft could say after its title: the table's facts, and the quotations that agree with it."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from tbcap_tui.captioning.extractive.cues import Cues, relevance, surroundings
from tbcap_tui.captioning.extractive.ownership import owners_in
from tbcap_tui.captioning.extractive.quotations import argues, describes, quotable, reports_only
from tbcap_tui.captioning.facts.agreement import Agreement
from tbcap_tui.captioning.facts.meanings import meanings
from tbcap_tui.captioning.facts.spread import spread
from tbcap_tui.captioning.facts.statement import QUOTATION, Statement
from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.facts.winners import winners
from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, terms, words
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import citing_places, index_of
from tbcap_tui.captioning.inputs.tidying import announces
from tbcap_tui.captioning.recipes import Scope
from tbcap_tui.captioning.titles.contents import contents
from tbcap_tui.captioning.titles.from_table import Description
from tbcap_tui.captioning.titles.titling import Titling
from tbcap_tui.paper.sentences import gives_credit

_LOOKED_AT, _SHORTLIST = 22, 8
# Cues above which a sentence is about the table: up to 5 after a mention, next to one, or worded like the title.
_AFTER, _BEFORE, _ALIKE = 0.35, 0.7, 0.45
_JUST_AFTER = 0.7  # another table's mention, or a figure's
_MANNERS = {
    "reports": re.compile(r"\b(?:[Ww]e|are|is) (?:report|show|measur|evaluat|comput|present|list|giv)\w*"),
    "compares": re.compile(r"\b(?:outperform|better|best)"),
    "defines": re.compile(r"\b(?:denote|refers? to|stands? for|indicates?|means|is the|are the|represents?)\b"),
    "of_layout": re.compile(r"\b(?:columns?|rows?|bold(?:face)?|parenthes[ie]s|brackets|asterisks?|marked)\b|[†‡]"),
    "of_us": re.compile(r"\b(?:[Ww]e|[Oo]ur)\b"),
    "of_spread": re.compile(r"\b(?:mean|average|standard|runs|seeds)\b"),
}
_CITES_A_FIGURE = re.compile(r"\b(?i:fig(?:ure)?s?)\.? ?S?\d")
_ONLY_POINTS = re.compile(r" (?:here|the table)(?: \(.*\))?\.$")
_ALREADY_SAID = {
    "bold": "bold",
    "spread": r"standard (?:dev|err)|\bstd|±|confidence int",
    "runs": r"\b(?:runs|seeds|trials)\b",
    "direction": "(?:higher|lower).*better",
    "arrows": "(?:higher|lower).*better",
}
_OF_CAPTIONS = frozenset(
    words("""
    best bold results result mean standard deviation error average averaged runs seeds random report reported shown
    higher lower better values column columns row rows method methods model models number test performance indicates
    """)
)


class Candidate(NamedTuple):
    statement: Statement
    cues: Cues
    position: int = 0  # in the paper


class Material:
    """What is known of one table, each part worked out on first need."""

    def __init__(self, evidence: Evidence, scope: Scope) -> None:
        self.evidence, self.index, self.names = evidence, index_of(evidence, scope), Names(evidence)
        self.citing = citing_places(evidence, self.index)
        self._mentions = [self.index.sentences[at] for at in self.citing]

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.evidence, self.near)

    @cached_property
    def near(self) -> list[str]:
        """The sentences that speak of this table."""
        around = sorted({at for mention in self.citing for at in range(max(mention - 4, 0), mention + 5)})
        own = [self.index.sentences[at] for at in around if at < len(self.index.sentences)]
        return [*self.evidence.notes, *(own or self.evidence.page_sentences)]

    def titling(self) -> Titling:
        return Titling(self.evidence, self.index, self.names, self._description, self._mentions, self._agreement)

    def facts(self, opening: str) -> list[Candidate]:
        """Those that the caption's first sentence has not given."""
        figures, index = self.figures, self.index
        found = [
            *winners(figures),
            *spread(figures, index, self.near, opening),
            *meanings(figures, index, self.near, opening),
        ]
        found += (
            contents(self.evidence, self._description, index, self._announcing) if self.evidence.first_sentence else ()
        )
        found = [fact for fact in found if fact.kind != "subject" or self._agreement.admits_as_title(fact.text)]
        new = (fact for fact in found if not re.search(_ALREADY_SAID.get(fact.kind, "(?!)"), opening, re.IGNORECASE))
        return [Candidate(fact, {fact.kind: 1.0}) for fact in new]

    def quotations(self, opening: str, most: int = _SHORTLIST) -> list[Candidate]:
        """The most relevant first."""
        evidence, found, said = self.evidence, list[Candidate](), set(terms(opening))
        subjects = self.names.terms | said
        around = [
            (sentence, at, cues)
            for sentence, at, cues in surroundings(evidence, self.index, self.names, self.citing)
            if _is_about_it(cues, is_cited=bool(self.citing))
            and (_is_anchored(cues) or len(subjects.intersection(self.index.terms[at])) > 1)
        ]
        owner_of = owners_in(evidence.neighbours, self.index) if len(evidence.neighbours) > 1 else None
        for sentence, position, cues in sorted(around, key=lambda each: -relevance(each[2]))[:_LOOKED_AT]:
            if len(found) >= most:
                break
            is_own = cues["is_note"] or not owner_of or owner_of(sentence) == evidence.place
            is_own = (
                is_own
                and not gives_credit(sentence)
                and not (_CITES_A_FIGURE.search(sentence) and not announces(sentence))
            )
            for text in self._quoted(sentence, cues, said, subjects) if is_own else ():
                manners = {name: float(bool(pattern.search(text))) for name, pattern in _MANNERS.items()}
                own = {QUOTATION: 1.0, "length": len(text.split()) / 30, **cues, **manners}
                found.append(Candidate(Statement(QUOTATION, text, passages=(sentence,)), own, position))
        return found

    def of_word(self, word: str) -> Cues:
        """What is known of a word, wherever it stands."""
        if word in FUNCTION_WORDS:
            return {"function_word": 1.0, f"word {word}": 1.0, **self._lengths}
        (term,) = terms(word) or [word]
        return {
            **{name: float(term in held) for name, held in self._places.items()},
            **self._lengths,
            "in_paper": math.log1p(len(self.index.holders.get(term, ()))) / 3,
            "in_near": math.log1p(self._in_near[term]),
            "is_number": float(word.isdigit()),
            **({f"word {word}": 1.0} if word in _OF_CAPTIONS else {}),
        }

    def _quoted(self, sentence: str, cues: Cues, said: set[str], subjects: set[str]) -> Iterator[str]:
        for text in quotable(sentence, self.evidence.label, subjects):
            own = set(terms(text))
            shared = len(own & subjects)
            is_new = len(own - said) >= max(3, 0.3 * len(own))
            only_lists = text.count(",") > 1 and shared > 0.6 * len(own)
            only_announces = _ONLY_POINTS.search(text) or (announces(sentence) and len(own - said) < 5)
            is_a_finding = shared > 2 and cues["after_mention"] > _AFTER and _MANNERS["compares"].search(text)
            is_on_topic = (shared > 1 and describes(text)) or is_a_finding or cues["defines_column"]
            is_on_topic = cues["is_note"] or cues["cites_table"] or (is_on_topic and not argues(text))
            is_on_topic = is_on_topic and (cues["cites_table"] or reports_only(text, subjects))
            if is_new and is_on_topic and not (only_lists or only_announces):
                yield from [text] * bool(cues["is_note"] or self._agreement.holds(text, describes=describes(text)))

    @cached_property
    def _announcing(self) -> list[str]:
        return [*filter(announces, self._mentions)]

    @cached_property
    def _description(self) -> Description:
        return Description(self.evidence, self.names, self.index, self._mentions, self.near)

    @cached_property
    def _agreement(self) -> Agreement:
        return Agreement(self.figures, self.names, self.index, [*self._announcing, self.evidence.paper_title or ""])

    @cached_property
    def _places(self) -> dict[str, set[str]]:
        return {
            "in_opening": set(terms(self.evidence.first_sentence or "")),
            "in_header": self.names.head_terms,
            "in_cells": self.names.terms,
            "in_mention": {term for at in self.citing for term in self.index.terms[at]},
        }

    @cached_property
    def _in_near(self) -> Counter[str]:
        return self.index.terms_in(self.near)

    @cached_property
    def _lengths(self) -> Cues:
        rests = [each.rest for each in self.evidence.other_captions]
        return {"others_say": math.log1p(fmean(rests)) / 3} if rests else {"no_others": 1.0}


def _is_anchored(cues: Cues) -> bool:
    return bool(cues["is_note"] or cues["cites_table"] or cues["defines_column"])


def _is_about_it(cues: Cues, *, is_cited: bool) -> bool:
    """Even a few sentences on, a paper can be at another experiment. Without a mention, the page has to do."""
    is_next = cues["near_mention"] > _BEFORE and cues["near_other_float"] <= _JUST_AFTER
    is_alike = cues["matches_opening"] > _ALIKE or (cues["on_page"] > 0 and not is_cited)
    is_alike = is_alike and cues["after_a_figure"] <= _JUST_AFTER
    return cues["after_mention"] > _AFTER or is_next or is_alike or _is_anchored(cues)
