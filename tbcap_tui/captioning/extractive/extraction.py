"""The `best` recipe: the few facts and quotations that together say most of what the real caption is likely to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.captioning.extractive.candidates import KINDS, Candidate, candidates
from tbcap_tui.captioning.extractive.chances import chance, features
from tbcap_tui.captioning.extractive.cues import WEIGHTS, relevance
from tbcap_tui.captioning.extractive.tidying import as_title, tidy
from tbcap_tui.captioning.facts.statement import QUOTATION, Statement
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.paper.scripts import script_start

_BEAM = 4
_MOST_SENTENCES, _MOST_QUOTATIONS = 5, 3
_WORDS = {"continue": 39, "whole": 56}  # at most
_REAL_WORDS = {"continue": 28, "whole": 40}
# Of the overlap's denominator: a half would be F1, and less favours recall.
_LENGTH_SHARE = {"continue": 0.35, "whole": 0.25}
# What a reader values, and shared words do not show.
_MERITS = {
    "fact": 0.004,
    "is_note": 0.05,
    "defines_column": 0.02,
    "relevance": 0.02,
    "adrift": -0.02,
    "may_lean": -0.01,
}

_SYMBOL = re.compile("[α-ωΑ-Ω]|" + script_start("_"))
_FOR_A_SYMBOL, _LONGEST = 0.15, 1.7

Chances = list[tuple[str, float]]


def choose(evidence: Evidence, recipe: Recipe) -> list[Candidate]:
    """In the caption's order."""
    offered = candidates(evidence, recipe)
    chances = [[(w, chance(own, evidence.task)) for w, own in each] for each in features(offered, evidence, recipe)]
    # A whole caption opens by saying what the table is, which the paper does where it cites the table.
    citing = [n for n, each in enumerate(offered) if each.cues.get("cites_table") and not evidence.first_sentence]
    opening = tuple(sorted(citing, key=lambda n: as_title(offered[n].statement.text) is None)[:1])

    def place(number: int) -> tuple[bool, int, int]:
        each = offered[number]
        kind = len(KINDS) if each.cues.get("compares") else KINDS.index(each.statement.kind)
        return number not in opening, kind, each.position

    return [offered[number] for number in sorted(_best_set(offered, chances, opening, evidence), key=place)]


def statements(evidence: Evidence, recipe: Recipe, picked: Sequence[str] | None = None) -> list[Statement]:
    """Of the recipe's own choice, or of the sentences that a curator or another retrieval picked."""
    if picked is None:
        chosen = [each.statement for each in choose(evidence, recipe)]
    else:
        facts = {
            each.statement.source: each.statement
            for each in candidates(evidence, recipe)
            if each.statement.kind != QUOTATION
        }
        chosen = [facts.get(each) or Statement(QUOTATION, tidy(each, evidence.label), (), (each,)) for each in picked]
    if chosen and not evidence.first_sentence and chosen[0].kind == QUOTATION:
        chosen[0] = replace(chosen[0], text=as_title(chosen[0].text) or chosen[0].text)
    return chosen


def _best_set(
    offered: Sequence[Candidate], chances: Sequence[Chances], start: tuple[int, ...], evidence: Evidence
) -> tuple[int, ...]:
    """A beam search for the sentences whose words are expected to overlap most with the real caption's."""
    task, longer = evidence.task, _longer_by(evidence)
    subjects = [set(terms(each.statement.text)) for each in offered]
    lengths = [len(each.statement.text.split()) for each in offered]
    is_quotation = [each.statement.kind == QUOTATION for each in offered]
    merits = [*map(_merit, offered)]

    def worth(chosen: tuple[int, ...]) -> float:
        so_far: dict[str, float] = defaultdict(lambda: 1.0)
        overlap, count = 0.0, 0
        for word, likely in (pair for number in chosen for pair in chances[number]):
            so_far[word] *= likely  # a word counts again only if the caption repeats it too
            overlap, count = overlap + so_far[word], count + 1
        bonus = sum(merits[number] for number in chosen)
        share = _LENGTH_SHARE[task]
        return overlap / (share * count + (1 - share) * _REAL_WORDS[task] * longer) + bonus

    def repeats(one: int, other: int) -> bool:
        if not (is_quotation[one] or is_quotation[other]):
            return one == other
        shared = len(subjects[one] & subjects[other]) >= 0.6 * min(len(subjects[one]), len(subjects[other]))
        return shared or not set(offered[one].statement.passages).isdisjoint(offered[other].statement.passages)

    def may_join(number: int, chosen: tuple[int, ...]) -> bool:
        fits = not chosen or sum(lengths[each] for each in (*chosen, number)) <= _WORDS[task] * longer
        quotations = sum(is_quotation[each] for each in (*chosen, number))
        return fits and quotations <= _MOST_QUOTATIONS and not any(repeats(number, other) for other in chosen)

    beam, finalists = [start], [start] if start else []
    for _ in range(_MOST_SENTENCES - len(start)):
        grown = {tuple(sorted((*each, n))) for each in beam for n in range(len(offered)) if may_join(n, each)}
        beam = sorted(sorted(grown), key=worth, reverse=True)[:_BEAM]
        finalists += beam[:1]
    return max(finalists, key=worth, default=())


def _merit(candidate: Candidate) -> float:
    if candidate.statement.kind != QUOTATION:
        return _MERITS["fact"]
    cues = candidate.cues
    anchor = max(cues[name] for name in ("cites_table", "is_note", "defines_column", "near_mention", "matches_opening"))
    cues = {**cues, "adrift": 1 - anchor, "relevance": relevance({name: cues[name] for name in WEIGHTS}) - 1}
    return sum(merit * cues.get(name, 0) for name, merit in _MERITS.items())


def _longer_by(evidence: Evidence) -> float:
    """A caption has to explain each symbol among the table's names."""
    head, body = evidence.rows[: evidence.header_rows], evidence.rows[evidence.header_rows :]
    names = {*(cell for row in head for cell in row), *(row[0] for row in body if row)}
    return min(1 + _FOR_A_SYMBOL * sum(bool(_SYMBOL.search(name)) for name in names), _LONGEST)
