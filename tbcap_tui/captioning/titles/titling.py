"""Puts together the phrases whose words the real caption most likely has."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from tbcap_tui.captioning.facts.agreement import Agreement
from tbcap_tui.captioning.facts.statement import TITLE, Statement
from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, terms, words
from tbcap_tui.captioning.inputs.chances import Chances, Features, expected_overlap
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.grammar import is_common, parsed
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.inputs.tidying import announces, capitalised, own_part
from tbcap_tui.captioning.titles.from_table import Description
from tbcap_tui.captioning.titles.from_text import (
    TABULATED,
    conditions_of_mention,
    conditions_of_section,
    of_mention,
    of_paper_title,
    of_section,
    says_nothing,
)
from tbcap_tui.captioning.titles.phrase import Phrase, in_running_case

_MOST_MENTIONS = 4
_EVERYWHERE = 0.05  # of the paper's sentences
_BACKED = 0.5  # of a topic's terms, for it to be this table's
_SECTION = 10  # sentences to each side
_TRIED = 3  # of each kind of phrase
_USUAL_WORDS, _WORDED_IN_FULL, _LONGEST_TOPIC, _MOST_WORDS = 16, 6, 13, 32
_TOPICS = ("section", "subject", "cited")
_MAY_BE_NARROW = (
    *_TOPICS,
    "relation",
    "of paper",
    "of section",
    "of data",
)  # and so be about a few of the rows or columns
# What a reader values, and shared words do not show.
_MERITS = {
    "announced": 0.07,
    "relation": 0.02,
    "kind": 0.1,
    "measures": 0.04,
    "listing": 0.05,
    "comparison": 0.05,
    "results": 0.01,
    "heads": -0.03,
    "of stub": 0.012,
    "groups": 0.008,
    "years": 0.01,
    "of data": 0.02,
    "effect": 0.06,
    "study": -0.06,
    "subject": -0.01,
    "cited": -0.02,
    "needs_more": -0.08,
    "singles_out": -0.04,
    "says_nothing": -0.06,
    "is_one_word": -0.05,
    "of_several_tables": -0.02,
}
_TWO_PARTS = -0.05  # as both have their merits
_NO_SUBJECT = -0.07
_TOPIC_ALONE = -0.015
_OF_TITLES = frozenset(
    terms("""
    different effect comparison analysis result value mean characteristic parameter study trait number summary list
    correlation content treatment model method performance dataset data variance level group total significant
    """)
)


class _Draft(NamedTuple):
    opening: Phrase
    conditions: tuple[Phrase, ...] = ()
    topic: Phrase | None = None

    @property
    def phrases(self) -> list[Phrase]:
        return [*filter(None, [self.topic]), self.opening, *self.conditions]

    @property
    def text(self) -> str:
        tails = (f"{',' * (each.kind == 'study')} {each.text}" for each in self.conditions)
        text = self.opening.text + "".join(tails)
        return f"{self.topic.text}: {text.removeprefix('list of ')}" if self.topic else text

    def then(self, condition: Phrase) -> "_Draft":
        return self._replace(conditions=(*self.conditions, condition))

    def takes(self, condition: Phrase) -> bool:
        """It says something new, with a preposition of its own. What the author has worded in full stays as it is."""
        if condition.follows and (self.opening.kind not in condition.follows or self.conditions):
            return False
        if self.opening.kind == "results" and not self.conditions and condition.passage and condition.kind != "of data":
            return False
        is_in_full = self.opening.kind == "announced" and _words_in(self.opening) > _WORDED_IN_FULL
        last = self.conditions[-1] if self.conditions else None
        is_past = last and last.passage and not last.kind == condition.kind == "of paper"
        if is_in_full or is_past or (self.topic and condition.kind == "study"):
            return False
        text, own = self.text, set(terms(condition.text))
        is_new = len(own.intersection(terms(text))) <= (len(own) / 4 if condition.kind == "study" else 0)
        is_repeated = f" {condition.text.split()[0]} " in text.rpartition(": ")[2] and not condition.follows
        return is_new and not is_repeated and len(text.split()) + _words_in(condition) <= _MOST_WORDS


class Titling:
    def __init__(
        self,
        evidence: Evidence,
        index: PaperIndex,
        names: Names,
        table: Description,
        mentions: Sequence[str],
        agreement: Agreement,
    ) -> None:
        self._evidence, self._index, self._names, self._table = evidence, index, names, table
        self._mentions = sorted(mentions, key=lambda sentence: not announces(sentence))[:_MOST_MENTIONS]
        cited = (of_mention(each, evidence.label, at, names.terms) for at, each in enumerate(self._mentions))
        section, title = (in_running_case(text or "", index) for text in (evidence.section, evidence.paper_title))
        openings = self._distinct([*chain(*cited), *table.openings(), *of_section(section)])
        openings = [each for each in openings if not each.passage or agreement.admits_as_title(each.text)]
        self.openings = [each for each in openings if self._is_of_this_table(each)]
        data = [each for sentence in self._mentions for each in conditions_of_mention(sentence)]
        conditions = self._distinct(
            [
                *table.conditions(),
                *of_paper_title(title),
                *conditions_of_section(section),
                *data * (len({each.text for each in data}) == 1),
            ]
        )
        self.conditions = [each for each in conditions if self._holds_here(each)]

    def title(self, written: str = "") -> Statement | None:
        """An opening with its conditions. Where the table itself gives the opening, a topic can stand before it.

        What a model has `written` is the only opening. Models stop early, so it takes conditions too.
        """
        openings = [Phrase(written.rstrip("."), "written", {"announced": 1.0})] if written else self.openings
        chances = Chances("title", self.of_word)
        words_of = {each.text: chances.of(each.text, each.cues) for each in (*self.conditions, *openings)}
        merits = {each.text: _merit(each) for each in (*self.conditions, *openings)}
        expected = fmean([_USUAL_WORDS, _USUAL_WORDS, *(each.title for each in self._evidence.other_captions[:8])])

        def worth(draft: _Draft) -> float:
            said = [pair for each in draft.phrases for pair in words_of[each.text]]
            merit = sum([merits[each.text] for each in draft.phrases]) + _TOPIC_ALONE * (draft.opening.kind in _TOPICS)
            has_no_subject = draft.opening.kind == "results" and not draft.topic and not draft.phrases[-1].passage
            merit += _NO_SUBJECT * has_no_subject
            merit += _TWO_PARTS * bool(draft.topic and draft.topic.kind == "announced")
            return 2 * expected_overlap(said) / (len(said) + expected) + merit

        alone = sorted(map(_Draft, openings), key=worth, reverse=True)
        topics = [each.opening for each in alone if each.opening.passage and _words_in(each.opening) <= _LONGEST_TOPIC]
        own = (each for each in alone if not each.opening.passage)
        joined = (
            each._replace(topic=topic) for each in own for topic in topics[:_TRIED] if _adds_to(topic, each.opening)
        )
        best = drafts = sorted([*alone, *joined], key=worth, reverse=True)[: 2 * _TRIED]
        for _ in range(3):
            longer = (each.then(condition) for each in drafts for condition in self.conditions if each.takes(condition))
            drafts = sorted(longer, key=worth, reverse=True)[:_TRIED]
            best = [*best, *drafts[:1]]
        # "Results" have to be of something.
        best = [each for each in best + alone if each.opening.kind != "results" or each.conditions]
        studies = (each for each in self.conditions if each.kind == "study")
        best = [each for each in best if written or not says_nothing(each.text)]
        last_resort = [_Draft(each._replace(text=f"data {each.text}")) for each in studies][-1:]
        last_resort += [_Draft(each) for each in self._table.bare_names()]
        if not (best or last_resort):
            return None
        chosen = max(best, key=worth) if best else last_resort[0]
        passages = tuple(dict.fromkeys(each.passage for each in chosen.phrases if each.passage))
        return Statement(TITLE, capitalised(f"{chosen.text.rstrip('.')}."), (), passages)

    def of_word(self, word: str) -> Features:
        if word in FUNCTION_WORDS:
            return {"function_word": 1.0, f"word {word}": 1.0}
        (term,) = terms(word) or [word]
        places = {name: float(term in held) for name, held in self._sources.items()}
        return {
            **places,
            f"in {min(int(sum(places.values())), 4)} places": 1.0,
            "in_mentions": math.log1p(self._in_mentions[term]),
            "in_paper": math.log1p(len(self._index.holders.get(term, ()))) / 3,
            "is_number": float(word.isdigit()),
            "is_short": float(len(word) < 3),
            "is_common": float(is_common(word)),
            f"class {parsed(word).classes}": 1.0,
            **({f"word {term}": 1.0} if term in _OF_TITLES else {}),
        }

    @cached_property
    def _sources(self) -> dict[str, set[str]]:
        evidence, stated = self._evidence, [each.text for each in self.openings if each.kind == "announced"]
        return {
            "in_heads": self._names.head_terms,
            "in_names": self._names.name_terms,
            "in_notes": self._noted,
            "in_near": self._table.near_terms,
            "in_section": set(terms(evidence.section or "")),
            "in_title": set(terms(evidence.paper_title or "")),
            "in_mention": set(terms(" ".join(self._mentions[:1]))),
            "in_announced": set(terms(" ".join(stated))),
        }

    @cached_property
    def _noted(self) -> set[str]:
        return set(terms(" ".join(self._evidence.notes)))

    @cached_property
    def _in_mentions(self) -> Counter[str]:
        parts = (own_part(sentence, self._evidence.label) for sentence in self._mentions)
        return Counter(term for part in parts for term in set(terms(part)))

    def _is_of_this_table(self, phrase: Phrase) -> bool:
        """A heading, or a sentence on several tables, can name what only another of them holds."""
        known = self._names.terms | self._in_mentions.keys() | self._noted
        if phrase.kind == "section":
            parts = [own for part in re.split(",? and |, ", phrase.text) if (own := set(terms(part)) - TABULATED)]
            if len(parts) > 1 or phrase.cues.get("half"):  # each part may be another table's
                return all(len(own & known) >= _BACKED * len(own) for own in parts)
            return not parts or (
                not self._names.is_in_one_name(parts[0])
                and not (parts[0].isdisjoint(known) and self._has_a_neighbour())
            )
        return not (phrase.cues.get("of_several_tables") and re.search(" and |\\b(?:two|three|both) ", phrase.text))

    def _has_a_neighbour(self) -> bool:
        """Whether another table is cited so near that it likely stands under the same heading."""
        own = {self._index.places[each] for each in self._mentions}
        near = range(min(own) - _SECTION, min(own) + _SECTION) if own else ()
        return any(self._index.floats.get(at) is False and at not in own for at in near)

    def _holds_here(self, condition: Phrase) -> bool:
        """A paper on one species can have a table of another's."""
        if condition.kind not in ("of paper", "of section"):
            return not condition.cues["singles_out"]
        own, around = terms(condition.text), self._names.terms | self._in_mentions.keys()
        rarest = min(len(self._index.holders.get(term, ())) for term in own)
        is_everywhere = rarest >= _EVERYWHERE * len(self._index.sentences) and self._table.near_terms.issuperset(own)
        return not condition.cues["singles_out"] and (is_everywhere or around.issuperset(own))

    def _distinct(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        found: dict[str, Phrase] = {}
        for phrase in phrases:
            if phrase.text.lower() not in found and (own := set(terms(phrase.text))):
                cues = {
                    phrase.kind: 1.0,
                    **phrase.cues,
                    "length": len(words(phrase.text)) / 10,
                    "in_the_table": len(own & self._names.terms) / len(own),
                    "singles_out": float(phrase.kind in _MAY_BE_NARROW and self._names.singles_out(own)),
                    "says_nothing": float(bool(phrase.passage) and says_nothing(phrase.text)),
                    "is_one_word": float(len(own) == 1 and phrase.kind in (*_TOPICS, "announced")),
                }
                found[phrase.text.lower()] = phrase._replace(cues=cues)
        return [*found.values()]


def _merit(phrase: Phrase) -> float:
    return sum(_MERITS.get(name, 0) * value for name, value in phrase.cues.items())


def _words_in(phrase: Phrase) -> int:
    return len(phrase.text.split())


def _adds_to(topic: Phrase, opening: Phrase) -> bool:
    """Each says something that the other does not."""
    one, other = set(terms(topic.text)), set(terms(opening.text))
    if "compar" in topic.text.lower() and opening.kind == "comparison":
        return False
    return 2 * len(one - other) > len(one) and 2 * len(other - one) > len(other) and not topic.cues["says_nothing"]
