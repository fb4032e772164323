"""How likely the real caption is to hold each word of a candidate. `benchmarks.fit_captions` writes the weights."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import resources

from tbcap_tui.captioning.extractive.candidates import Candidate
from tbcap_tui.captioning.extractive.cues import WEIGHTS, relevance
from tbcap_tui.captioning.facts.statement import QUOTATION
from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, words
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import Recipe

Features = dict[str, float]
_OF_CAPTIONS = frozenset(
    words("""
    best bold results result mean standard deviation error average averaged runs seeds random report reported shown
    higher lower better values column columns row rows method methods model models number test performance indicates
    """)
)


def features(candidates: Sequence[Candidate], evidence: Evidence, recipe: Recipe) -> list[list[tuple[str, Features]]]:
    """For each word of each candidate."""
    in_paper = Counter(
        words(" ".join(evidence.paper_sentences if recipe.scope == "paper" else evidence.page_sentences))
    )
    places = {
        "in_opening": set(words(evidence.first_sentence or "")),
        "in_header": set(words(flatten(evidence, replace(recipe, part="header")))),
        "in_cells": set(words(flatten(evidence, recipe))),
        "in_mention": set(words(" ".join(evidence.mentions))),
    }
    favoured: dict[str, float] = defaultdict(float)
    for candidate in (each for each in candidates if each.statement.kind == QUOTATION):
        cues = {name: value for name, value in candidate.cues.items() if name in WEIGHTS}
        for word in set(words(candidate.statement.text)):
            favoured[word] += math.exp(relevance(cues)) / 10

    def of_word(word: str, candidate: Candidate) -> Features:
        if word in FUNCTION_WORDS:
            return {"function_word": 1.0, f"word {word}": 1.0, f"{candidate.statement.kind} function_word": 1.0}
        return {
            **candidate.cues,
            **{name: float(word in held) for name, held in places.items()},
            "in_paper": math.log1p(in_paper[word]) / 3,
            "in_shortlist": math.log1p(favoured[word]),
            "is_number": float(word.isdigit()),
            **({f"word {word}": 1.0} if word in _OF_CAPTIONS else {}),
        }

    return [[(word, of_word(word, each)) for word in words(each.statement.text)] for each in candidates]


def chance(of_word: Features, task: str) -> float:
    weights = _weights()[task]
    return 1 / (1 + math.exp(-weights["base"] - sum(weights.get(name, 0) * value for name, value in of_word.items())))


@cache
def _weights() -> dict[str, Features]:
    return dict(json.loads(resources.files(__package__).joinpath("weights.json").read_text("utf-8")))
