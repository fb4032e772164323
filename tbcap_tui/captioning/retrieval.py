"""Which of the paper's sentences a caption rests on."""

from dataclasses import replace

from tbcap_tui.captioning.extractive import extraction
from tbcap_tui.captioning.inputs import bm25
from tbcap_tui.captioning.inputs.body_text import body_sentences, citing_sentences
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.paper_index import citing_places, index_of
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.inputs.tidying import announces
from tbcap_tui.captioning.recipes import Recipe

_TOP = {"top1": 1, "top2": 2, "top3": 3}
_MENTIONS_OFFERED = 2
_FOR_A_TITLE = 2


def retrieve(evidence: Evidence, recipe: Recipe) -> list[str]:
    match recipe.retrieval:
        case "none":
            return []
        case "author":
            return citing_sentences(evidence, recipe.scope)[:1]
        case "best":
            return [each.source for each in extraction.statements(evidence, recipe)]
        case "citing":
            return _for_a_title(evidence, recipe)
        case top:
            return _by_table_words(evidence, recipe)[: _TOP[top]]


def candidate_sentences(evidence: Evidence, recipe: Recipe, limit: int = 12) -> list[str]:
    """Sentences for the curator to pick from: those that the recipe retrieves, then the runners-up."""
    ranked = extraction.candidates(evidence, recipe) if recipe.retrieval == "best" else []
    runners_up = citing_sentences(evidence, recipe.scope)[:_MENTIONS_OFFERED]
    runners_up += [candidate.statement.source for candidate in ranked] + _by_table_words(evidence, recipe)
    return list(dict.fromkeys(retrieve(evidence, recipe) + runners_up))[:limit]


def _by_table_words(evidence: Evidence, recipe: Recipe) -> list[str]:
    return bm25.rank(body_sentences(evidence, recipe.scope), flatten(evidence, recipe))


def _for_a_title(evidence: Evidence, recipe: Recipe) -> list[str]:
    """The sentences that cite the table, those that say what it holds first. The page's fill up for too few."""
    index = index_of(evidence, recipe.scope)
    found = sorted((index.sentences[at] for at in citing_places(evidence, index)), key=lambda each: not announces(each))
    if len(found) < _FOR_A_TITLE:
        found = [*dict.fromkeys(found + _by_table_words(evidence, replace(recipe, scope="page", numerals=False)))]
    return found[:_FOR_A_TITLE]
