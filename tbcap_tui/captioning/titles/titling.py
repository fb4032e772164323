"""Chooses an opening, and up to two conditions for it, whose words the real caption most likely has."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from tbcap_tui.captioning.facts.statement import TITLE, Statement
from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, terms, words
from tbcap_tui.captioning.inputs.chances import Chances, Features, expected_overlap
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import Names
from tbcap_tui.captioning.inputs.paper_index import PaperIndex, citing_places
from tbcap_tui.captioning.inputs.tidying import announces, capitalised
from tbcap_tui.captioning.titles.from_table import of_table
from tbcap_tui.captioning.titles.from_text import of_heading, of_mention, says_nothing
from tbcap_tui.captioning.titles.phrase import Phrase, in_running_case

_MOST_MENTIONS = 4
_OPENINGS_TRIED, _CONDITIONS_TRIED = 4, 8
_USUAL_WORDS, _WORDED_IN_FULL, _LONGEST = 16, 5, 14
# What a reader values, and shared words do not show.
_MERITS = {
    "announced": 0.08,
    "kind": 0.03,
    "comparison": 0.03,
    "subject": -0.02,
    "cited": -0.02,
    "paper": -0.08,
    "needs_more": -0.08,
    "singles_out": -0.03,
    "says_nothing": -0.07,
    "measures in heads": -0.04,
    "measures in rows": -0.04,
    "has_units": 0.04,
    "condition": -0.006,
}
_OF_TITLES = frozenset(
    terms("""
    different effect comparison analysis result value mean characteristic parameter study trait number summary list
    correlation content treatment model method performance dataset data variance level group total significant
    """)
)


class Titling:
    def __init__(self, evidence: Evidence, index: PaperIndex, names: Names) -> None:
        self._evidence, self._index, self._names = evidence, index, names
        citing = (index.sentences[at] for at in citing_places(evidence, index))
        self._mentions = sorted(citing, key=lambda sentence: not announces(sentence))[:_MOST_MENTIONS]
        headings = {"section": evidence.section, "paper": evidence.paper_title}
        found = [
            *(of_mention(each, evidence.label, at, names.head_terms) for at, each in enumerate(self._mentions)),
            *(of_heading(in_running_case(text, index), kind) for kind, text in headings.items() if text),
            of_table(names, " ".join([*self._mentions, *evidence.notes]), index),
        ]
        openings, conditions = ([phrase for each in found for phrase in each[part]] for part in (0, 1))
        self.openings = self._distinct(openings)
        self.conditions = [
            each for each in self._distinct(conditions) if not (each.passage and each.cues["singles_out"])
        ]

    def title(self) -> Statement | None:
        chances = Chances("title", self.of_word)
        words_of = {each.text: chances.of(each.text, each.cues) for each in (*self.conditions, *self.openings)}
        others = [each.title for each in self._evidence.other_captions]
        expected = fmean([_USUAL_WORDS, _USUAL_WORDS, *others[:8]])

        def worth(parts: Sequence[Phrase]) -> float:
            said = [pair for each in parts for pair in words_of[each.text]]
            merits = sum(_MERITS.get(name, 0) * value for each in parts for name, value in each.cues.items())
            return 2 * expected_overlap(said) / (len(said) + expected) + merits + _MERITS["condition"] * len(parts)

        def extended(parts: tuple[Phrase, ...]) -> Iterator[tuple[Phrase, ...]]:
            return ((*parts, each) for each in conditions if _may_follow(each, parts))

        openings = sorted(((each,) for each in self.openings), key=worth, reverse=True)[:_OPENINGS_TRIED]
        conditions = sorted(self.conditions, key=lambda each: -sum(p - 0.15 for _, p in words_of[each.text]))
        conditions = conditions[: 2 * _CONDITIONS_TRIED]
        longer = sorted((each for parts in openings for each in extended(parts)), key=worth, reverse=True)
        longest = [each for parts in longer[:_OPENINGS_TRIED] for each in extended(parts)]
        if not (best := max([*openings, *longer[:1], *longest], key=worth, default=None)):
            return None
        text = capitalised(" ".join(each.text for each in best).rstrip(".") + ".")
        return Statement(TITLE, text, (), tuple(dict.fromkeys(each.passage for each in best if each.passage)))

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
            **({f"word {term}": 1.0} if term in _OF_TITLES else {}),
        }

    @cached_property
    def _sources(self) -> dict[str, set[str]]:
        evidence, stated = self._evidence, [each.text for each in self.openings if each.kind == "announced"]
        return {
            "in_heads": self._names.head_terms,
            "in_names": self._names.name_terms,
            "in_notes": set(terms(" ".join(evidence.notes))),
            "in_section": set(terms(evidence.section or "")),
            "in_title": set(terms(evidence.paper_title or "")),
            "in_mention": set(terms(" ".join(self._mentions[:1]))),
            "in_announced": set(terms(" ".join(stated))),
        }

    @cached_property
    def _in_mentions(self) -> Counter[str]:
        return Counter(term for sentence in self._mentions for term in set(terms(sentence)))

    def _distinct(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        found: dict[str, Phrase] = {}
        for phrase in phrases:
            if phrase.text.lower() not in found and (own := set(terms(phrase.text))):
                cues = {
                    phrase.kind: 1.0,
                    **phrase.cues,
                    "length": len(words(phrase.text)) / 10,
                    "in_the_table": len(own & self._names.terms) / len(own),
                    "singles_out": float(phrase.kind != "announced" and self._names.singles_out(own)),
                    "says_nothing": float(says_nothing(phrase.text)),
                }
                found[phrase.text.lower()] = phrase._replace(cues=cues)
        return [*found.values()]


def _may_follow(condition: Phrase, parts: Sequence[Phrase]) -> bool:
    """It says something new, with a preposition of its own. What the author has worded in full stays as it is."""
    text, (opening, *earlier) = " ".join(each.text for each in parts), parts
    if len(text.split()) > (_WORDED_IN_FULL if opening.kind in ("announced", "paper") else _LONGEST):
        return False
    if not set(terms(condition.text)).isdisjoint(terms(text)) or any(each.passage for each in earlier):
        return False
    if condition.follows and (opening.kind not in condition.follows or earlier):
        return False
    return f" {condition.text.split()[0]} " not in text
