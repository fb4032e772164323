from dataclasses import replace

import pytest

from tbcap_tui.captioning.inputs import bm25
from tbcap_tui.captioning.inputs.table_text import flatten
from tbcap_tui.captioning.recipes import RECIPES, make_recipe
from tbcap_tui.captioning.retrieval import candidate_sentences, retrieve


def paper(**changes):
    return make_recipe("paper-t5", **changes)


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({}, "Bridge Span (m) Deflection Aldwater Brindle"),
        ({"part": "header"}, "Bridge Span (m) Deflection"),
        ({"part": "others"}, "Aldwater Brindle"),
        ({"part": "first-column"}, "Bridge Aldwater Brindle"),
        ({"part": "others", "numerals": True}, "Aldwater 31.5 4.2 ± 0.1 Brindle 1,200 3e-2"),
    ],
)
def test_flattening(evidence, changes, text):
    assert flatten(evidence, paper(**changes)) == text


def test_names_with_digits_are_not_numerals_and_repeats_can_be_dropped(evidence):
    evidence = replace(evidence, rows=(("F1", "GPT-2 (-30%)", "10^{-4}"), ("F1", "3.2M", "2D")))
    assert flatten(evidence, paper()) == "F1 GPT-2 F1 2D"
    assert flatten(evidence, paper(repeats=False)) == "F1 GPT-2 2D"


def test_a_word_in_most_sentences_still_counts_and_ties_go_by_position():
    assert bm25.rank(["no match", "span b", "span a"], "span") == ["span b", "span a"]


@pytest.mark.parametrize("sentences", [[], ["..."], ["other words"]])
def test_nothing_to_match(sentences):
    assert bm25.rank(sentences, "span") == []


def test_ligatures_match_their_letters():
    assert bm25.rank(["The deﬂection."], "Deflection") == ["The deﬂection."]


def test_the_chosen_part_is_the_query(evidence):
    assert retrieve(evidence, paper(part="others")) == [evidence.page_sentences[4]]
    assert len(retrieve(evidence, paper(part="header", retrieval="top3"))) == 3
    assert retrieve(evidence, paper(retrieval="none")) == []


def test_author_takes_the_sentence_citing_this_table_and_never_a_caption(evidence):
    sentences = ("Table 1: Deflection of two footbridges.", *evidence.page_sentences)
    assert retrieve(replace(evidence, page_sentences=sentences), paper(retrieval="author")) == [
        "Table 1 gives the deflection of each bridge."
    ]


def test_author_looks_beyond_the_page_only_when_asked(evidence):
    evidence = replace(evidence, page_sentences=())
    assert retrieve(evidence, paper(retrieval="author")) == []
    assert retrieve(evidence, paper(retrieval="author", scope="paper")) == list(evidence.mentions)


@pytest.mark.parametrize("retrieval", ["top3", "author", "best"])
def test_page_scope_reads_nothing_else(evidence, retrieval):
    """Staleness is computed on this promise."""
    recipe = paper(retrieval=retrieval, scope="page")
    alone = replace(evidence, paper_sentences=(), mentions=())
    assert candidate_sentences(evidence, recipe) == candidate_sentences(alone, recipe) != []


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=list(RECIPES))
def test_candidates_start_with_what_is_retrieved(evidence, recipe):
    retrieved, candidates = retrieve(evidence, recipe), candidate_sentences(evidence, recipe)
    assert candidates[: len(retrieved)] == retrieved != []
    assert len(set(candidates)) == len(candidates) > len(retrieved)
    assert len(candidate_sentences(evidence, recipe, limit=1)) == 1
