"""What a user is told when a model cannot be had, or cannot run where it should."""

import huggingface_hub
import pytest
import torch

from tbcap_tui.captioning.models import local
from tbcap_tui.captioning.models.engines import TransformersEngine
from tbcap_tui.captioning.models.messages import Answer, Job, ModelChoice
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.errors import TbcapError
from tbcap_tui.models import downloads
from tbcap_tui.models.messages import Notice

T5 = "google-t5/t5-small"


def answered(engine="reference"):
    """The notices, and what the caption ran on."""
    sent = []
    model = local.LocalModel(ModelChoice(T5, engine, None, 1), downloads.fetch_model(T5, sent.append), 1, sent.append)
    model.answer(Job((Prompt("Pan Time", (), "Times of", instructed=False),), 2))
    assert isinstance(sent[-1], Answer)
    return " ".join(each.text for each in sent if isinstance(each, Notice)), sent[-1].outcome.ran_on.get("ran")


def fail_with(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a torch that cannot use a GPU")
def test_a_gpu_that_torch_cannot_use_leaves_the_cpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", iter([True, *[False] * 1000]).__next__)
    notices, ran = answered()
    assert ("cannot use the GPU" in notices, ran) == (True, "transformers-float32-cpu")


def test_a_gpu_out_of_memory_leaves_the_cpu(monkeypatch):
    def engine(*arguments, device, **options):
        made = TransformersEngine(*arguments, device="cpu", **options)
        if device == "cuda":
            made.generate = fail_with(torch.OutOfMemoryError())
        return made

    monkeypatch.setattr(local, "has_usable_gpu", lambda notify: True)
    monkeypatch.setattr(local, "TransformersEngine", engine)
    assert "ran out of memory" in answered()[0]


def test_a_damaged_converted_model_is_made_again(monkeypatch, tmp_path):
    monkeypatch.setenv("TBCAP_MODEL_CACHE", str(tmp_path))
    monkeypatch.setattr(local, "has_usable_gpu", lambda notify: False)
    answered("fast")
    (weights,) = tmp_path.glob("*/model.bin")
    weights.write_bytes(weights.read_bytes()[:5000])
    notices, ran = answered("fast")
    assert ("is damaged" in notices, ran) == (True, "ctranslate2-int8-cpu")


def test_without_torch_the_command_that_adds_it_is_named(monkeypatch):
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)
    with pytest.raises(TbcapError, match="make models"):
        downloads.fetch_model(T5, print)


def test_a_gated_model_says_so_though_its_files_are_listed(monkeypatch):
    gated = huggingface_hub.errors.GatedRepoError
    error = gated.__new__(gated)
    error.response = type("Response", (), {"status_code": 401})
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda name: ["config.json", "model.safetensors"])
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail_with(error))
    with pytest.raises(TbcapError, match=r"is gated.*HF_TOKEN"):
        downloads.fetch_model("made-up/gated", print)


@pytest.mark.parametrize("held", ["tokenizer.json", "model-00001-of-00002.safetensors"])
def test_half_a_download_says_so_offline(monkeypatch, tmp_path, held):
    (tmp_path / held).touch()
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: str(tmp_path / "config.json"))
    monkeypatch.setattr(huggingface_hub, "list_repo_files", fail_with(ConnectionError("no route")))
    with pytest.raises(TbcapError, match="only partly downloaded"):
        downloads.fetch_model("made-up/half", print)
