"""Greedy decoding on the CPU with CTranslate2, from a converted copy of the model that is made once."""

import os
import shutil
import sys
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ctranslate2
from filelock import FileLock
from platformdirs import user_cache_path

from tbcap_tui.captioning.models.engines import OnToken, TokenIds
from tbcap_tui.models.downloads import folder_stamp

MODEL_CACHE_VARIABLE = "TBCAP_MODEL_CACHE"
# Only what tests compare with the reference path. A wrong conversion gives no error: int8 GPT-2 writes garbage.
_PRECISION = {"t5": "int8", "gpt2": "float32", "llama": "float32"}

_FAULTS = (OSError, RuntimeError, ValueError, LookupError, MemoryError)


class FastEngine:
    batch_size = 48

    def __init__(self, converted: Path, is_causal: bool, tokenizer: Any, ends: TokenIds, threads: int) -> None:
        self._tokenizer, self._ends, self._is_causal = tokenizer, ends, is_causal
        runner = ctranslate2.Generator if is_causal else ctranslate2.Translator
        self._runner = runner(str(converted), intra_threads=threads)
        self.name = f"ctranslate2-{self._runner.compute_type.partition('_')[0]}-cpu"
        # A causal batch reads its shortest input at once, and the rest of the longer ones a token at a time.
        self.length_spread = 24 if is_causal else sys.maxsize

    def generate(self, inputs: list[TokenIds], max_new_tokens: int, on_token: OnToken) -> list[TokenIds]:
        pieces = [self._tokenizer.convert_ids_to_tokens(row) for row in inputs]
        greedy: dict[str, Any] = {"beam_size": 1, "end_token": self._ends}
        if on_token:
            # The runner's thread frees the callback. Were the runner freed with it, the process would abort.
            listener = weakref.proxy(on_token)
            greedy["callback"] = lambda step: listener(step.token_id)
        if self._is_causal:
            lengths = [len(row) for row in inputs]
            steps = max_new_tokens + max(lengths) - min(lengths)
            results = self._runner.generate_batch(pieces, max_length=steps, include_prompt_in_result=False, **greedy)
            return [result.sequences_ids[0][:max_new_tokens] for result in results]
        results = self._runner.translate_batch(
            pieces, max_input_length=0, min_decoding_length=0, max_decoding_length=max_new_tokens, **greedy
        )
        return [self._tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]


def load_fast_engine(
    folder: Path,
    config: Any,
    tokenizer: Any,
    ends: TokenIds,
    threads: int,
    on_convert: Callable[[], None],
    notify: Callable[[str], None],
) -> FastEngine | None:
    """None where this model is not known to convert well, or the copy cannot be made."""
    precision = _PRECISION.get(config.model_type)
    if precision is None or not ends:
        return None
    if getattr(config, "is_gated_act", False):  # int8 is checked only for the first T5s, not for Flan-T5 and its kin.
        precision = "float32"
    cache = Path(os.environ.get(MODEL_CACHE_VARIABLE) or user_cache_path("tbcap") / "models")
    converted = cache / f"{config.model_type}-{folder_stamp(folder)}-{precision}-{ctranslate2.__version__}"
    load = partial(FastEngine, converted, not config.is_encoder_decoder, tokenizer, ends, threads)
    if converted.is_dir():
        try:
            return load()
        except _FAULTS:
            notify(f"The converted model in {converted} is damaged, so it is made again.")
            shutil.rmtree(converted, ignore_errors=True)
    try:
        on_convert()
        _convert(folder, converted, precision)
        return load()
    except _FAULTS as error:
        notify(f"The model cannot be converted for speed, so it runs more slowly: {str(error)[:200]}")
        return None


def _convert(folder: Path, converted: Path, precision: str) -> None:
    """The copy gets its name only when whole, as a cancel may end this process at any moment."""
    converted.parent.mkdir(parents=True, exist_ok=True)
    unfinished = converted.with_name(f"{converted.name}.partial")
    with FileLock(converted.with_name(f"{converted.name}.lock")):
        if converted.is_dir():
            return
        try:
            converter = ctranslate2.converters.TransformersConverter(str(folder))
            converter.convert(str(unfinished), quantization=precision, force=True)
            unfinished.rename(converted)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
