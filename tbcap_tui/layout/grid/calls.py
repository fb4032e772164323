"""Decisions that weigh many cues. `python -m benchmarks.fit_layout` fits the weights."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word

WEIGHTS: dict[str, dict[str, float]] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
CLOSE = 1.5  # log odds, within which a call is doubted
Cues = Mapping[str, float]
# By question, the doubts of a close no and of a close yes.
_DOUBTS = {
    "border": ("wide_gap", "weak_border"),
    "cell": ("close_rows", "several_lines"),
    "row": ("close_rows", "guessed_wrap"),
    "span": ("guessed_span", "guessed_span"),
}


class Call(NamedTuple):
    question: str
    words: tuple[Word, ...]  # that it is about, which are the same in every reading of a table
    odds: float  # the logarithm of those for yes


class Calls:
    """Those of one reading of a table. The `overturned` ones of an earlier reading go the other way."""

    def __init__(self, overturned: tuple[Call, ...] = ()) -> None:
        self._settled = {call[:2]: call.odds <= 0 for call in overturned}
        self.close: dict[str, tuple[Call, ...]] = {}  # by their kind of doubt

    def odds(self, question: str, words: tuple[Word, ...], cues: Cues) -> float:
        weights = WEIGHTS[question]
        return weights["base"] + sum([weights.get(name, 0) * value for name, value in cues.items() if value])

    def decide(self, question: str, words: tuple[Word, ...], cues: Cues) -> bool:
        return self.answer(question, words, self.odds(question, words, cues))

    def answer(self, question: str, words: tuple[Word, ...], odds: float) -> bool:
        if abs(odds) >= CLOSE:  # which an overturned call can be, once the one before it has gone the other way
            return odds > 0
        kind = _DOUBTS[question.removeprefix("drawn_")][odds > 0]
        self.close[kind] = (*self.close.get(kind, ()), Call(question, words, odds))
        return self._settled.get((question, words), odds > 0)
