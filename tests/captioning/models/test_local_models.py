"""The fast paths against the reference path, on real models, in this process."""

import json
import weakref
from dataclasses import replace

import pytest

from tbcap_tui.captioning.metrics.bleu import bleu_counts
from tbcap_tui.captioning.metrics.bootstrap import Bootstrap, interval
from tbcap_tui.captioning.metrics.scoring import score_caption
from tbcap_tui.captioning.models.local import LocalModel
from tbcap_tui.captioning.models.messages import Answer, Job, ModelChoice, TextSoFar
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.errors import TbcapError
from tbcap_tui.models.downloads import fetch_model

T5, GPT2, CHAT = "google-t5/t5-small", "distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPTS = (
    Prompt("Bridge Span Deflection", ("Span is the distance between bearings.",), "Results for", instructed=False),
    Prompt("Star Mass Radius α Cen", (), "The masses of the", instructed=False),
    Prompt("Model Dev Test Ours Baseline Large Small", ("We train on news.", "It is slow."), "We", instructed=False),
)


class Model:
    def __init__(self, name, engine):
        self.messages = []
        folder = fetch_model(name, self.messages.append)
        self._model = LocalModel(ModelChoice(name, engine, None, 1), folder, 1, self.messages.append)

    def outputs(self, prompts, tokens=12, streamed=False):
        self.messages.clear()
        self._model.answer(Job(tuple(prompts), tokens, streamed))
        answers = {message.prompt: message.outcome for message in self.messages if isinstance(message, Answer)}
        return [answers[number] for number in range(len(prompts))]

    def texts(self, prompts, tokens=12):
        return [output.text for output in self.outputs(prompts, tokens)]


@pytest.mark.parametrize("name", [GPT2, CHAT])
def test_the_float32_fast_path_gives_the_reference_text(name):
    fast, reference = Model(name, "fast").outputs(PROMPTS), Model(name, "reference").outputs(PROMPTS)
    assert [(output.input, output.text) for output in fast] == [(output.input, output.text) for output in reference]
    assert all(output.text for output in fast)
    assert "ran:ctranslate2-float32" in str(fast[0].ran_on)
    assert "ran:transformers-float32" in str(reference[0].ran_on)
    assert ("<|im_start|>assistant" in fast[0].input) == (name == CHAT)


def test_quantised_t5_scores_within_the_reference_paths_interval(shared_data):
    records = [json.loads(line) for line in (shared_data / "scigen/tables.jsonl").read_text().splitlines()][::16]
    prompts = [Prompt(" ".join(r["rows"][0]), tuple(r["sentences"][:1]), r["caption"][0], False) for r in records]
    bootstrap = Bootstrap([record["paper"] for record in records], 1000, seed=0)

    def samples(engine):
        texts = Model(T5, engine).texts(prompts, tokens=24)
        pairs = [(text, " ".join(record["caption"][1:])) for text, record in zip(texts, records, strict=True)]
        return bootstrap.samples([score_caption(*pair) for pair in pairs], [bleu_counts(*pair) for pair in pairs])

    fast, reference = samples("fast"), samples("reference")
    assert fast["rouge1"][0] > 0
    for metric in reference:
        low, high = interval(reference[metric])
        assert low <= fast[metric][0] <= high, metric


@pytest.mark.parametrize("name", [T5, GPT2])
def test_without_a_converted_copy_transformers_batches_to_the_same_text(name, monkeypatch, tmp_path):
    """This is also the path that a GPU takes."""
    (tmp_path / "file").touch()
    monkeypatch.setenv("TBCAP_MODEL_CACHE", str(tmp_path / "file"))
    batched = Model(name, "fast").outputs(PROMPTS)
    assert "ran:transformers" in str(batched[0].ran_on)
    assert [output.text for output in batched] == Model(name, "reference").texts(PROMPTS)


@pytest.mark.parametrize("engine", ["fast", "reference"])
@pytest.mark.parametrize("name", [T5, GPT2])
def test_text_streams_up_to_the_result(name, engine):
    model = Model(name, engine)
    [output] = model.outputs(PROMPTS[:1], streamed=True)
    so_far = [message.text for message in model.messages if isinstance(message, TextSoFar)]
    assert len(set(so_far)) > 2
    assert so_far[-1] == output.text


def test_no_thread_of_the_fast_path_keeps_a_model_alive_after_streaming():
    for _ in range(3):
        model = Model(T5, "fast")
        model.outputs(PROMPTS[:1], tokens=2, streamed=True)
        loaded = weakref.ref(vars(model).pop("_model"))
        assert loaded() is None


def test_a_long_table_is_cut_and_a_long_first_sentence_fails_alone():
    long_table = replace(PROMPTS[0], table="cell " * 3000 + "last \ud800")
    long_sentence = replace(PROMPTS[0], first_sentence="word " * 600)
    cut, failed = Model(T5, "fast").outputs([long_table, long_sentence], tokens=2)
    assert cut.input.endswith("cell Span is the distance between bearings. </s> Results for")
    assert 450 < cut.input.count("cell") < 512
    assert "first sentence alone" in failed


def test_a_model_that_writes_no_text_is_refused(tmp_path):
    for file in fetch_model(GPT2, print).glob("*.json"):
        (tmp_path / file.name).write_text(file.read_text().replace("GPT2LMHeadModel", "GPT2ForTokenClassification"))
    with pytest.raises(TbcapError, match="does not generate text"):
        Model(str(tmp_path), "fast")
