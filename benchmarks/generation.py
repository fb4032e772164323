"""Times generation beside plain `generate` of transformers, one float32 prompt at a time, in the same run.

python benchmarks/generation.py PROJECT.db [--model t5] [--tables 10] [--plain 12]

Loading is left out on both sides. The plain path would need an hour for the experiment, so it runs a random sample of
the same inputs, half before the fast path and half after, and its time is scaled up.
"""

import argparse
import random
import time
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer, logging

from tbcap_tui.captioning.captioner import Captioner, Request
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.project import Project
from tbcap_tui.experiment.plan import PAPER_MODELS, Plan
from tbcap_tui.experiment.running import select_cases


class Plain:
    def __init__(self, recipe: Recipe) -> None:
        self._is_causal, self._new_tokens = recipe.written_for == "causal", recipe.max_new_tokens
        loader = AutoModelForCausalLM if self._is_causal else AutoModelForSeq2SeqLM
        self._model: Any = loader.from_pretrained(str(recipe.model), dtype=torch.float32).eval()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(str(recipe.model))

    def timed(self, text: str) -> tuple[float, str]:
        start = time.perf_counter()
        encoded = self._tokenizer(text, return_tensors="pt")
        with torch.inference_mode():
            [output] = self._model.generate(**encoded, do_sample=False, num_beams=1, max_new_tokens=self._new_tokens)
        new_tokens = output[encoded["input_ids"].shape[1] :] if self._is_causal else output
        return time.perf_counter() - start, " ".join(
            self._tokenizer.decode(new_tokens, skip_special_tokens=True).split()
        )


def measure(project: Project, model: str, tables: int | None, plain_count: int, threads: int | None) -> None:
    plan = Plan(models=(model,), sample=tables)
    cases, recipes = select_cases(project, plan), plan.recipes()
    recipe = next(recipe for (_, condition), recipe in recipes.items() if condition == "top1-whole")
    requests = [Request(case.evidence, each) for each in recipes.values() for case in cases]
    plain, chance = Plain(recipe), random.Random(0)
    with Captioner(threads=threads) as captioner:
        warm = captioner.caption(cases[0].evidence, recipe)
        plain.timed(warm.input)
        print(warm.signature)

        fast_seconds, plain_seconds, same = 0.0, 0.0, 0
        singles = chance.sample(cases, min(plain_count, len(cases)))
        for case in singles:
            start = time.perf_counter()
            generated = captioner.caption(case.evidence, recipe)
            fast_seconds += time.perf_counter() - start
            seconds, text = plain.timed(generated.input)
            plain_seconds, same = plain_seconds + seconds, same + (text == generated.text)
        report("one caption", plain_seconds / len(singles), fast_seconds / len(singles), same, len(singles))

        drawn = chance.sample(range(len(requests)), min(2 * plain_count, len(requests)))
        inputs = [captioner.caption(requests[at].evidence, requests[at].recipe).input for at in drawn]
        timings = [plain.timed(text) for text in inputs[:plain_count]]
        start = time.perf_counter()
        outcomes = dict(captioner.caption_all(requests))
        fast_seconds = time.perf_counter() - start
        timings += [plain.timed(text) for text in inputs[plain_count:]]
    texts = {at: outcome for at, outcome in outcomes.items() if isinstance(outcome, Generated)}
    same = sum(text == texts[at].text for at, (_, text) in zip(drawn, timings, strict=True))
    plain_seconds = sum(seconds for seconds, _ in timings) / len(timings) * len(requests)
    distinct = len({generated.input for generated in texts.values()})
    report(f"experiment, {len(requests)} captions, {distinct} distinct", plain_seconds, fast_seconds, same, len(drawn))


def report(job: str, plain: float, fast: float, same: int, compared: int) -> None:
    print(
        f"{job}: plain {plain:.2f} s, tbcap {fast:.2f} s, {plain / fast:.1f} times faster; "
        f"the same text for {same} of {compared}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--model", choices=PAPER_MODELS, action="append", help="default: both")
    parser.add_argument("--tables", type=int, help="a sample of the tables; default: all")
    parser.add_argument("--plain", type=int, default=12, help="inputs in each of the plain path's three samples")
    parser.add_argument("--threads", type=int, help="for both sides; default: each library's own choice")
    arguments = parser.parse_args()
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    if arguments.threads:
        torch.set_num_threads(arguments.threads)
    with Project.open(arguments.project) as project:
        for model in arguments.model or PAPER_MODELS:
            measure(project, model, arguments.tables, arguments.plain, arguments.threads)


if __name__ == "__main__":
    main()
