from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.captioning.grounding import unsupported_numbers
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.errors import TbcapError
from tests.captioning.made_up import recipe_input

PROMPT = Prompt("t1 t2 t3 t4", ("s1 s1", "s2 s2"), "First one.", instructed=False)


def of_words(most):
    return lambda prompt: len(prompt.text("causal").split()) <= most


def test_the_papers_inputs(evidence):
    start = "Bridge Span (m) Deflection Aldwater Brindle Table 1 gives the deflection of each bridge."
    t5, gpt2 = (recipe_input(evidence, make_recipe(name, retrieval="author")) for name in ("paper-t5", "paper-gpt2"))
    assert t5 == f"{start} </s> Deflection of two footbridges."
    assert gpt2 == f"{start} Deflection of two footbridges."


@pytest.mark.parametrize("kind", ["encoder-decoder", "causal", "chat"])
@pytest.mark.parametrize("instructed", [False, True])
def test_every_kind_of_model_gets_the_same_evidence(kind, instructed):
    text = replace(PROMPT, instructed=instructed).text(kind)
    assert all(part in text for part in (PROMPT.table, *PROMPT.sentences, PROMPT.first_sentence))


def test_a_whole_caption_is_asked_for_without_the_first_sentence(evidence):
    text = recipe_input(replace(evidence, first_sentence=None), make_recipe("best-rewrite"))
    assert "Write a caption" in text
    assert evidence.first_sentence not in text


@pytest.mark.parametrize(
    ("most", "text"),
    [(10, "t1 t2 t3 t4 s1 s1 s2 s2 First one."), (8, "t1 t2 s1 s1 s2 s2 First one."), (5, "t1 s1 s1 First one.")],
)
def test_the_table_is_cut_before_the_sentences(most, text):
    assert PROMPT.fitted(of_words(most)).text("causal") == text


@given(st.integers(2, 12))
def test_fitting_fills_the_room_and_keeps_the_first_sentence(most):
    text = PROMPT.fitted(of_words(most)).text("causal")
    assert len(text.split()) == min(most, 10)
    assert text.endswith("First one.")


def test_a_first_sentence_that_cannot_fit_is_an_error():
    with pytest.raises(TbcapError, match="first sentence alone"):
        PROMPT.fitted(of_words(1))


def test_numbers_without_a_source_are_flagged(evidence):
    text = "Spans of 31.50 m and 1200 m bend .1 mm under 40 kN, or 12.5% at 31 kN, 12.5 in all."
    assert unsupported_numbers(text, evidence) == ("12.5", "31")
