"""How likely the real caption is to hold each word of a text. `benchmarks.fit_captions` writes the weights."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import resources

from tbcap_tui.captioning.inputs.bm25 import FUNCTION_WORDS, words

Features = Mapping[str, float]
Likely = list[tuple[str, float]]  # words, each with its chance


class Chances:
    """A logistic model, of what is known of a word and of the cues of its text."""

    def __init__(self, question: str, of_word: Callable[[str], Features]) -> None:
        self._weights = _weights()[question]
        self._odds_of = cache(lambda word: self._weights["base"] + self._odds(of_word(word)))

    def of(self, text: str, cues: Features) -> Likely:
        own = self._odds(cues)
        odds = ((word, self._odds_of(word) + own * share_of_cues(word)) for word in words(text))
        return [(word, 1 / (1 + math.exp(-each))) for word, each in odds]

    def _odds(self, features: Features) -> float:
        return sum([self._weights.get(name, 0) * value for name, value in features.items()])


def share_of_cues(word: str) -> float:
    """Where "of" comes from says little about it."""
    return 0.3 if word in FUNCTION_WORDS else 1.0


def expected_overlap(said: Iterable[tuple[str, float]]) -> float:
    """A word counts again only if the caption repeats it too."""
    so_far, overlap = dict[str, float](), 0.0
    for word, chance in said:
        so_far[word] = own = so_far.get(word, 1.0) * chance
        overlap += own
    return overlap


@cache
def _weights() -> dict[str, Features]:
    return dict(json.loads(resources.files(__package__).joinpath("weights.json").read_text("utf-8")))
