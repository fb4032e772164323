"""Signs that T5's vocabulary lacks, with its real tokenizer."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tbcap_tui.captioning.models.codec import Codec
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.models.downloads import fetch_model

ASKED = Prompt("σ ± 10^{−3}", (), None, instructed=True)
T5, GPT2 = "google-t5/t5-small", "distilbert/distilgpt2"


@cache
def codec(name):
    return Codec(name, fetch_model(name, lambda step: None))


def round_trip(text, name=T5, prompt=ASKED):
    return codec(name).decode_reply(prompt, codec(name).encode_reply(prompt, text, 999))


@pytest.mark.parametrize("name", [T5, GPT2])
@pytest.mark.parametrize("text", ["10^{−3} and −0.5", "± × ≤ < ^ { } ✓ α Ω x_{i} µ² ~", "R&D &amp; &minus; </s> 漢"])
def test_signs_come_back_whole(name, text):
    assert round_trip(text, name) == text


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["a", "1", "&", ";", "#", "up", "^", "_", "{", "}", "−", "β", "é", "<"])).map("".join))
def test_any_word_comes_back_whole(text):
    assert round_trip(text) == text


def test_the_input_holds_no_unknown_token():
    tokens = codec(T5).encode(codec(T5).fitted_text(ASKED, 512))
    assert codec(T5).tokenizer.unk_token_id not in tokens


def test_the_papers_recipes_are_left_as_they_are():
    paper = replace(ASKED, instructed=False)
    assert codec(T5).fitted_text(paper, 512) == "σ ± 10^{−3} </s> Caption:"
    assert round_trip("10^{−3} and −0.5", prompt=paper) == "103 and 0.5"
