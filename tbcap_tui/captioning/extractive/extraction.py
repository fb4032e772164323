"""The `best` recipe: the few sentences that together say most of what this table's caption is likely to."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tbcap_tui.captioning.extractive.cues import relevance
from tbcap_tui.captioning.extractive.describing import descriptions
from tbcap_tui.captioning.extractive.terms import terms
from tbcap_tui.captioning.extractive.tidying import NAMES_A_TABLE, as_title, tidy
from tbcap_tui.captioning.inputs.bm25 import words
from tbcap_tui.captioning.inputs.body_text import body_sentences, citing_sentences
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import Recipe

_SHORTLIST = 20
_BEAM = 5
_MOST_SENTENCES = 3
_WORDS, _WORDS_PER_SYMBOL, _MOST_SYMBOLS = 39, 4, 8  # A table of symbols needs, and gets, a longer caption.
_LENGTH_SHARE = 0.2  # of the overlap's denominator: a half would be F1, and less favours recall
_RELEVANCE_SHARE = 0.035
_RELEVANCE_SPREAD = 0.6
_DESCRIPTION_RELEVANCE = -0.2  # against the best sentence of the paper
# Where a real caption's words come from. The shares add up to less than 1, as some come from nowhere.
_SOURCES = {"shortlist": 0.2, "paper": 0.35, "first sentence": 0.07, "header": 0.04, "cells": 0.1}

_SYMBOL = re.compile(r"[^\W\d][_^]\{|[α-ωΑ-Ω]")
_WHOLE = re.compile(r"(?![a-z]+[ ,]|\d+\. |\d+ (?:and|or) |\(\w\) )[\w“\"‘'(*†‡].*\.[”\")]?")
# A lost formula or glyph, or two sentences run together, often over a footnote's mark.
_BROKEN = re.compile(
    r"\[equation\]|\(cid:|\ufffd|[a-z]{3}\. [a-z]|[a-z]\.\d|\.\^\{|[a-z], (?:We|This|The) |^The table[:.]"
)
# DocBank can mix a sign or a script of one line into a word of the next, and lose a reference's number.
_GARBLED = re.compile(
    r"[a-z]{2}[−→≈∼≤≥∈×][a-z]{2}|[a-z]{3}[−→≈∼≤≥∈×][a-z]|\b[a-z]{5,}\^\{[^}]{4,}\}[a-z]|[a-z]{20}"
    r"|(?<!\S)(?=\S*[a-z]{4})(?=\S*=)[^\s{]{22}"
    r"|\b(?:Sec|Fig|Eq)s?\. (?:[a-z]{2}|[,.)])|\b(?i:section|figure|appendix) [,.)]|\be\.g\.$"
)
_LEANS_ON_CONTEXT = re.compile(
    r"(?:This(?! table)|These|That|Those|It|They|Such|Its|Their|Another)\b"
    r"|(?:As \w+ here|Unlike the table|Having|Consider|Regarding|In doing|Equation|Example \d|The aim of"
    r"|See|Up to this|The idea is|As the table)\b"
    r"|(?:In|For|From|With|Under) (?:this|that|these|such) (?!table)"
    r"|.*\b(?:the (?:former|latter|above|following)|as follows|of such|(?:this|next) (?:sub)?section"
    r"|[Ww]e (?:move on|now turn|discuss|will (?:show|see|discuss|analy[sz]e)))\b"
)
_LIST_MARK = re.compile(r" \d\)")


class Candidate(NamedTuple):
    source: str
    text: str  # as it would stand in the caption
    relevance: float
    position: float


def rank(evidence: Evidence, recipe: Recipe) -> list[Candidate]:
    """Every sentence that could stand in the caption, the most relevant first."""
    body = body_sentences(evidence, recipe.scope)
    sentences = list(dict.fromkeys([*body, *evidence.notes]))
    scores = relevance(sentences, evidence, recipe)
    already_said = set(terms(evidence.first_sentence or ""))
    candidates: dict[str, Candidate] = {}
    for position in sorted(range(len(sentences)), key=lambda position: -scores[position]):
        text = tidy(sentences[position], evidence.label)
        if scores[position] > 0 and _stands_alone(text) and _adds_to(text, already_said):
            candidates.setdefault(text, Candidate(sentences[position], text, scores[position], position))
        if len(candidates) == _SHORTLIST:
            break
    return list(candidates.values())


def choose(evidence: Evidence, recipe: Recipe) -> list[str]:
    """The caption's sentences as the paper has them, in the caption's order."""
    shortlist = rank(evidence, recipe)
    expected = _expected_words(shortlist, evidence, recipe)
    candidates = list(shortlist)
    if recipe.method == "extract":  # A model sees the table for itself.
        score = (shortlist[0].relevance if shortlist else 0) + _DESCRIPTION_RELEVANCE
        already_said = set(terms(evidence.first_sentence or ""))
        made = descriptions(evidence, body_sentences(evidence, recipe.scope))
        candidates += [Candidate(text, text, score, math.inf) for text in made if _adds_to(text, already_said)]
    opening = () if evidence.first_sentence else _opening(candidates, evidence, recipe)
    chosen = _best_set(candidates, opening, expected, _word_budget(evidence))
    in_order = sorted(chosen, key=lambda number: (number not in opening, candidates[number].position))
    return [candidates[number].source for number in in_order]


def as_caption(sentences: Sequence[str], evidence: Evidence) -> str:
    tidied = [tidy(sentence, evidence.label) for sentence in sentences]
    if tidied and not evidence.first_sentence:
        tidied[0] = as_title(tidied[0]) or tidied[0]
    return " ".join(tidied)


def _stands_alone(text: str) -> bool:
    return (
        4 <= len(text.split()) <= 60
        and bool(_WHOLE.fullmatch(text))
        and 0 <= text.count(")") - text.count("(") <= len(_LIST_MARK.findall(text))
        and not any(flaw.search(text) for flaw in (_BROKEN, _GARBLED, NAMES_A_TABLE))
        and not _LEANS_ON_CONTEXT.match(text)
    )


def _adds_to(text: str, already_said: set[str]) -> bool:
    said = set(terms(as_title(text) or text))
    return len(said - already_said) >= max(3 if already_said else 2, 0.3 * len(said))


def _opening(candidates: Sequence[Candidate], evidence: Evidence, recipe: Recipe) -> tuple[int, ...]:
    """A whole caption opens by saying what the table is, which the paper does where it cites the table."""
    citing = set(citing_sentences(evidence, recipe.scope))
    mentions = [number for number, candidate in enumerate(candidates) if candidate.source in citing]
    return tuple(sorted(mentions, key=lambda number: as_title(candidates[number].text) is None)[:1])


def _word_budget(evidence: Evidence) -> int:
    symbols = {cell for row in evidence.rows for cell in row if _SYMBOL.search(cell)}
    return _WORDS + _WORDS_PER_SYMBOL * min(len(symbols), _MOST_SYMBOLS)


def _expected_words(shortlist: Sequence[Candidate], evidence: Evidence, recipe: Recipe) -> dict[str, float]:
    """The chance that a word drawn from the real caption is this one."""
    favoured: dict[str, float] = defaultdict(float)
    for candidate in shortlist:
        for word in words(candidate.text):
            favoured[word] += math.exp((candidate.relevance - shortlist[0].relevance) / _RELEVANCE_SPREAD)
    counts: dict[str, Mapping[str, float]] = {
        "shortlist": favoured,
        "paper": Counter(words(" ".join(body_sentences(evidence, recipe.scope)))),
        "first sentence": Counter(words(evidence.first_sentence or "")),
        "header": dict.fromkeys(words(flatten(evidence, replace(recipe, part="header"))), 1),
        "cells": dict.fromkeys(words(flatten(evidence, recipe)), 1),
    }
    chances: dict[str, float] = defaultdict(float)
    for source, bag in counts.items():
        total = sum(bag.values())
        for word, count in bag.items():
            chances[word] += _SOURCES[source] * count / total
    return chances


def _best_set(
    candidates: Sequence[Candidate], start: tuple[int, ...], expected: Mapping[str, float], budget: int
) -> tuple[int, ...]:
    """A beam search for the sentences whose words are expected to overlap most with the real caption's."""
    bags = [Counter(words(candidate.text)) for candidate in candidates]
    subjects = [set(terms(candidate.text)) for candidate in candidates]
    lengths = [len(candidate.text.split()) for candidate in candidates]
    real_length = 0.8 * budget

    @cache
    def matches(word: str, times: int) -> float:
        mean = real_length * expected.get(word, 0)
        return sum((mean / (1 + mean)) ** nth for nth in range(1, times + 1))  # for a geometric count with that mean

    def worth(chosen: tuple[int, ...]) -> float:
        bag = sum((bags[number] for number in chosen), Counter[str]())
        overlap = sum(matches(word, times) for word, times in bag.items())
        length = sum(lengths[number] for number in chosen)
        mean_relevance = sum(candidates[number].relevance * lengths[number] for number in chosen) / length
        share = overlap / (_LENGTH_SHARE * bag.total() + (1 - _LENGTH_SHARE) * real_length)
        return share * min(1, budget / length) + _RELEVANCE_SHARE * mean_relevance

    def may_join(number: int, chosen: tuple[int, ...]) -> bool:
        fits = not chosen or sum(lengths[other] for other in (*chosen, number)) <= budget
        return fits and all(
            len(subjects[number] & subjects[other]) < 0.6 * min(len(subjects[number]), len(subjects[other]))
            for other in chosen
        )

    beam, finalists = [start], [start] if start else []
    for _ in range(_MOST_SENTENCES - len(start)):
        grown = {
            tuple(sorted((*chosen, number)))
            for chosen in beam
            for number in range(len(candidates))
            if may_join(number, chosen)
        }
        beam = sorted(sorted(grown), key=worth, reverse=True)[:_BEAM]
        finalists += beam[:1]
    return max(finalists, key=worth, default=())
