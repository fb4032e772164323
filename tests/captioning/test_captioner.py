import json
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from tbcap_tui.captioning.captioner import Captioner, Request, is_made_by
from tbcap_tui.captioning.recipes import RECIPES, make_recipe
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.models.downloads import fetch_model
from tests.captioning.made_up import recipe_input

T5 = make_recipe("paper-t5", model="google-t5/t5-small", max_new_tokens=12)
REFERENCE = ["Zebras quaff xylophones under each bridge."]


def workers():
    return {child for child in psutil.Process().children() if "models.worker" in " ".join(child.cmdline())}


def test_importing_loads_no_heavy_library():
    program = "import sys, tbcap_tui.curation.drafting.generating; print(*sys.modules, sep='\\n')"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    heavy = {"torch", "transformers", "nltk", "numpy", "rank_bm25", "rouge_score", "ctranslate2", "openai"}
    assert not {*heavy, "huggingface_hub"} & set(loaded)


def test_a_local_model_from_loading_to_cancelling(evidence, cache, capfd):
    others, stages, texts = workers(), [], []
    with Captioner(cache, threads=1) as captioner:
        generated = captioner.caption(
            evidence, T5, REFERENCE, progress=lambda stage, *_: stages.append(stage), on_text=texts.append
        )
        assert generated.input == recipe_input(evidence, T5)
        assert "Zebras" not in generated.input
        assert set(generated.scores) == {"bleu", "rouge1", "rouge2", "rougeL", "meteor"}
        assert {"Loading google-t5/t5-small", "Generating"} <= set(stages)
        assert texts[0] != texts[-1] == generated.text
        assert is_made_by(generated, T5)
        assert not is_made_by(generated, replace(T5, max_new_tokens=1))
        [worker] = workers() - others

        same_input = [Request(evidence, replace(T5, retrieval="none")), Request(evidence, T5, sentences=[])]
        outcomes = dict(captioner.caption_all([Request(evidence, T5), *same_input]))
        assert outcomes[0].text == generated.text
        assert outcomes[1].input == outcomes[2].input
        assert len(cache) == 2
        assert workers() - others == {worker}
        batch = [Request(evidence, T5, sentences=[sentence]) for sentence in ("One.", "Two.", "Three.")]
        assert [captioner.is_mid_batch for _ in captioner.caption_all(batch)] == [True, True, False]

        texts.clear()
        with pytest.raises(Cancelled):
            captioner.caption(evidence, replace(T5, part="header"), on_text=texts.append, cancelled=lambda: bool(texts))
        assert len(cache) == 5
        assert not worker.is_running()

        assert captioner.caption(evidence, T5, REFERENCE) == generated
        assert workers() == others
    assert capfd.readouterr() == ("", "")


def test_a_model_that_dies_gives_a_message(evidence):
    others = workers()

    def kill_worker(*_):
        for worker in workers() - others:
            worker.kill()

    with pytest.raises(TbcapError, match="ended by signal 9"):
        Captioner().caption(evidence, T5, progress=kill_worker)


def test_new_weights_in_a_folder_make_its_captions_out_of_date(evidence, tmp_path):
    for file in fetch_model(T5.model, print).iterdir():
        (tmp_path / file.name).symlink_to(file)
    recipe = replace(T5, model=str(tmp_path), engine="reference")
    with Captioner(threads=1) as captioner:
        generated = captioner.caption(evidence, recipe)
    assert is_made_by(generated, recipe)
    (tmp_path / "training.log").write_text("one more epoch")
    assert not is_made_by(generated, recipe)


@pytest.mark.parametrize(("folder", "message"), [("missing", "no model folder"), (".", "no config.json")])
def test_a_folder_without_a_model_gives_a_message(evidence, tmp_path, folder, message):
    with pytest.raises(TbcapError, match=message):
        Captioner().caption(evidence, replace(T5, model=str(tmp_path / folder)))


def test_the_curators_pick_replaces_retrieval(evidence):
    generated = Captioner().caption(evidence, RECIPES["best"], sentences=["The weather was poor."])
    assert (generated.retrieved, generated.text) == (("The weather was poor.",), "The weather was poor.")
    assert generated.scores is None
    assert not is_made_by(generated, RECIPES["best"])


def test_the_reference_changes_only_the_scores(evidence):
    one, other = (Captioner().caption(evidence, RECIPES["best"], wanted) for wanted in (REFERENCE, ["The weather."]))
    assert one.scores != other.scores
    assert one.model_dump(exclude={"scores"}) == other.model_dump(exclude={"scores"})


class StallingHub(BaseHTTPRequestHandler):
    """Knows one model, and stops halfway through its file."""

    SIZE = 60_000_000

    def do_HEAD(self):
        self.send_response(200)
        for name, value in {"X-Repo-Commit": "a" * 40, "ETag": '"b"', "Content-Length": self.SIZE}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        if "/resolve/" in self.path:
            self.do_HEAD()
            with suppress(OSError):
                for _ in range(2):
                    self.wfile.write(bytes(self.SIZE // 4))
                    self.server.finished.wait(0.3)  # Progress is reported at most ten times a second.
            self.server.finished.wait()
            return
        is_known = "/large/" in self.path
        files = [{"type": "file", "path": "config.json", "size": self.SIZE, "oid": "b"}]
        self.send_response(200 if is_known else 404)
        self.send_header("X-Error-Code", "" if is_known else "RepoNotFound")
        self.end_headers()
        self.wfile.write(json.dumps(files if is_known else {"error": "Not found"}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as server:
        server.finished = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield
        server.finished.set()
        server.shutdown()


def test_a_stalled_download_reports_its_bytes_and_can_be_cancelled(evidence, hub):
    steps = []
    with pytest.raises(Cancelled):
        Captioner().caption(
            evidence,
            replace(T5, model="made-up/large"),
            progress=lambda *step: steps.append(step),
            cancelled=lambda: any(done for _, done, _ in steps),
        )
    stage, done, total = steps[-1]
    assert stage.startswith("Downloading made-up/large")
    assert 0 < done < total == StallingHub.SIZE


def test_an_unknown_model_gives_a_message(evidence, hub):
    with pytest.raises(TbcapError, match="neither a folder nor a model"):
        Captioner().caption(evidence, replace(T5, model="made-up/missing"))
