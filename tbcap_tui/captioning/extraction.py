"""The sentences of the paper that read most like this table's caption."""

from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.captioning import bm25
from tbcap_tui.captioning.body_text import body_sentences
from tbcap_tui.captioning.evidence import Evidence
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.captioning.table_text import flatten


class Candidate(NamedTuple):
    source: str


def rank(evidence: Evidence, recipe: Recipe) -> list[Candidate]:
    query = f"{evidence.first_sentence or ''} {flatten(evidence, recipe)}"
    return [Candidate(sentence) for sentence in bm25.rank(body_sentences(evidence, recipe.scope), query)]


def choose(evidence: Evidence, recipe: Recipe) -> list[str]:
    return [candidate.source for candidate in rank(evidence, recipe)[:2]]


def as_caption(sentences: Sequence[str], evidence: Evidence) -> str:
    return " ".join(sentences)
