"""Ways to continue a caption with no skill at all. A recipe is worth its cost only if it beats them."""

import random
from collections.abc import Callable

from tbcap_tui.captioning.inputs import bm25
from tbcap_tui.captioning.inputs.body_text import body_sentences
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import Recipe

_WHOLE = Recipe("baseline", "extract", part="whole")
_HEADER = Recipe("baseline", "extract", part="header")


def _random_two(evidence: Evidence, chance: random.Random) -> list[str]:
    sentences = body_sentences(evidence, "paper")
    return chance.sample(sentences, min(2, len(sentences)))


def _first_sentence(evidence: Evidence, chance: random.Random) -> list[str]:
    return [evidence.first_sentence] if evidence.first_sentence else []


def _page_bm25(evidence: Evidence, chance: random.Random) -> list[str]:
    return bm25.rank(body_sentences(evidence, "page"), flatten(evidence, _WHOLE))[:2]


def _paper_bm25(evidence: Evidence, chance: random.Random) -> list[str]:
    query = f"{evidence.first_sentence or ''} {flatten(evidence, _HEADER)}"
    return bm25.rank(body_sentences(evidence, "paper"), query)[:2]


BASELINES: dict[str, Callable[[Evidence, random.Random], list[str]]] = {
    "random": _random_two,
    "repeat": _first_sentence,
    "bm25-page": _page_bm25,
    "bm25-paper": _paper_bm25,
}
STRONGEST_BASELINE = "bm25-paper"
