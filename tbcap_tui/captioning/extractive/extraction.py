"""The `best` recipe: a title, and the few facts and quotations that say most of what the real caption is likely to."""

import re
from collections.abc import Sequence
from statistics import fmean

from tbcap_tui.captioning.extractive.candidates import Candidate, Material
from tbcap_tui.captioning.extractive.cues import relevance
from tbcap_tui.captioning.facts.extremes import extremes
from tbcap_tui.captioning.facts.statement import QUOTATION, Statement
from tbcap_tui.captioning.inputs.bm25 import terms, words
from tbcap_tui.captioning.inputs.chances import Chances, Likely, expected_overlap
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.tidying import tidy
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.captioning.titles.checking import checked_title
from tbcap_tui.paper.scripts import script_start

# The order of a caption: the setting, what is reported, how to read it, and what it shows.
_KINDS = (
    "subject",
    QUOTATION,
    "rivals",
    "contents",
    "layout",
    "spread",
    "runs",
    "head_names",
    "symbols",
    "row_names",
    "marks",
    "arrows",
    "direction",
    "bold",
)
_SAY_THE_SAME = [{"contents", "head_names"}, {"layout", "head_names"}, {"layout", "rivals"}]
_BEAM = 3
_MOST_SENTENCES, _MOST_QUOTATIONS = 5, 3
# Words after the first sentence: of a caption that has any, and of any caption.
_USUAL_REST = {"continue": 28, "whole": 6}
_LONGEST = 1.6  # times the expected words
_FOR_ITS_MARKS = 14  # words, where a table has bold or errors to explain
_SHORTEST_QUOTATION = 12  # words of room, below which none is looked for
_TITLE_CHANCE = 0.4
# What a reader values, and shared words do not show.
_MERITS = {"fact": 0.004, "layout": -0.004, "is_note": 0.05, "defines_column": 0.02, "relevance": 0.02, "adrift": -0.02}
_SYMBOL = re.compile("[α-ωΑ-Ω]|" + script_start("_"))
_FOR_A_SYMBOL, _MOST_FOR_SYMBOLS = 0.15, 1.7


def statements(
    evidence: Evidence, recipe: Recipe, picked: Sequence[str] | None = None, written: str = ""
) -> list[Statement]:
    """Of the recipe's own choice, or of the sentences that a curator or another retrieval picked.

    A title that a model has `written` takes the place of the rules' own, as far as it passes its checks.
    """
    material = Material(evidence, recipe.scope)
    title = None if evidence.first_sentence else _title(material, written)
    opening = title.text if title else evidence.first_sentence or ""
    if picked is not None:
        known = [*filter(None, [title]), *(each.statement for each in material.facts(opening))]
        by_source = {each.source: each for each in known}
        return [by_source.get(each) or Statement(QUOTATION, tidy(each, evidence.label), (), (each,)) for each in picked]
    chosen = [each.statement for each in _following(material, opening)]
    return [title, *chosen] if title else chosen or [*extremes(material.figures)]


def candidates(evidence: Evidence, recipe: Recipe) -> list[Candidate]:
    """The facts, and then the quotations."""
    material, opening = Material(evidence, recipe.scope), evidence.first_sentence or ""
    return material.facts(opening) + material.quotations(opening)


def _title(material: Material, written: str) -> Statement | None:
    checked = written and checked_title(written, material.figures, material.names, material.index)
    return material.titling().title(checked or "")


def _following(material: Material, opening: str) -> list[Candidate]:
    """In the caption's order."""
    evidence = material.evidence
    expected, is_whole = _expected_words(evidence), evidence.task == "whole"
    has_marks = evidence.bold or any("±" in cell for row in evidence.rows for cell in row)
    room = max(_LONGEST * expected, _FOR_ITS_MARKS * bool(has_marks or not opening))
    offered = material.facts(opening) if room >= _FOR_ITS_MARKS / 2 else []
    if _LONGEST * expected > _SHORTEST_QUOTATION or not opening:
        offered += material.quotations(opening, _MOST_QUOTATIONS)
    if is_whole:  # notes are printed under it anyway
        offered = [each for each in offered if set(each.statement.passages).isdisjoint(evidence.notes)]
    chances = Chances(evidence.task, material.of_word)
    title = [(word, _TITLE_CHANCE) for word in words(opening)] * is_whole
    likely = [chances.of(each.statement.text, each.cues) for each in offered]
    chosen = _best_set(offered, likely, title, expected + len(title), room)

    def place(each: Candidate) -> tuple[int, int]:
        is_a_finding = each.cues.get("compares") or each.statement.kind not in _KINDS
        return len(_KINDS) if is_a_finding else _KINDS.index(each.statement.kind), each.position

    return sorted((offered[number] for number in chosen), key=place)


def _best_set(
    offered: Sequence[Candidate], likely: Sequence[Likely], title: Likely, expected: float, room: float
) -> tuple[int, ...]:
    """A beam search for the sentences whose words are expected to overlap most with the real caption's."""
    subjects = [set(terms(each.statement.text)) for each in offered]
    lengths = [len(each.statement.text.split()) for each in offered]
    is_quotation = [each.statement.kind in (QUOTATION, "subject") for each in offered]
    merits = [*map(_merit, offered)]

    def worth(chosen: tuple[int, ...]) -> float:
        said = title + [pair for number in chosen for pair in likely[number]]
        return 2 * expected_overlap(said) / (len(said) + expected) + sum(merits[n] for n in chosen)

    def repeats(one: int, other: int) -> bool:
        if not (is_quotation[one] or is_quotation[other]):
            return one == other or {offered[one].statement.kind, offered[other].statement.kind} in _SAY_THE_SAME
        shared = len(subjects[one] & subjects[other]) >= 0.6 * min(len(subjects[one]), len(subjects[other]))
        return shared or not set(offered[one].statement.passages).isdisjoint(offered[other].statement.passages)

    def may_join(number: int, chosen: tuple[int, ...]) -> bool:
        fits = not (chosen or title) or sum(lengths[each] for each in (*chosen, number)) <= room
        quotations = sum(is_quotation[each] for each in (*chosen, number))
        return fits and quotations <= _MOST_QUOTATIONS and not any(repeats(number, other) for other in chosen)

    beam: list[tuple[int, ...]] = [()]
    finalists = [*beam] if title else []
    for _ in range(_MOST_SENTENCES - bool(title)):
        grown = {tuple(sorted((*each, n))) for each in beam for n in range(len(offered)) if may_join(n, each)}
        beam = sorted(sorted(grown), key=worth, reverse=True)[:_BEAM]
        finalists += beam[:1]
    return max(finalists, key=worth, default=())


def _merit(candidate: Candidate) -> float:
    if candidate.statement.kind != QUOTATION:
        return _MERITS.get(candidate.statement.kind, _MERITS["fact"])
    cues = candidate.cues
    anchor = max(cues[name] for name in ("cites_table", "is_note", "defines_column", "near_mention", "matches_opening"))
    cues = {**cues, "adrift": 1 - anchor, "relevance": min(relevance(cues) - 1, 1)}
    return sum(merit * cues.get(name, 0) for name, merit in _MERITS.items())


def _expected_words(evidence: Evidence) -> float:
    """After the first sentence: as in the paper's other captions, and more for each symbol among the table's names."""
    head, body = evidence.rows[: evidence.header_rows], evidence.rows[evidence.header_rows :]
    names = {*(cell for row in head for cell in row), *(row[0] for row in body if row)}
    longer = min(1 + _FOR_A_SYMBOL * sum(bool(_SYMBOL.search(name)) for name in names), _MOST_FOR_SYMBOLS)
    others = [min(each.rest, 80) for each in evidence.other_captions if each.rest or evidence.task == "whole"]
    usual = [_USUAL_REST[evidence.task] * longer] * (1 + (evidence.task == "continue"))
    return fmean(usual + others[:8])
