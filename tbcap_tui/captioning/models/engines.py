"""Greedy decoding from token ids, and the reference way to do it: `generate` of transformers, in float32."""

import sys
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any, Protocol

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, GenerationConfig
from transformers.generation.streamers import BaseStreamer

TokenIds = list[int]
OnToken = Callable[[int], None] | None


class Engine(Protocol):
    name: str
    batch_size: int
    length_spread: int  # by how many tokens the inputs of one batch may differ

    def generate(self, inputs: list[TokenIds], max_new_tokens: int, on_token: OnToken) -> list[TokenIds]:
        """The new tokens for each input, without the end token. `on_token` is for a batch of one."""


def end_tokens(folder: Path, tokenizer: Any) -> TokenIds:
    """Chat models often end a turn with a token that only their generation settings name."""
    named = (
        GenerationConfig.from_pretrained(folder).eos_token_id if (folder / "generation_config.json").is_file() else None
    )
    ends = [*(named if isinstance(named, list) else [named]), tokenizer.eos_token_id]
    return sorted({token for token in ends if token is not None})


class TransformersEngine:
    length_spread = sys.maxsize

    def __init__(
        self, folder: Path, config: Any, tokenizer: Any, ends: TokenIds, threads: int, *, batched: bool, device: str
    ) -> None:
        torch.set_num_threads(threads)
        self._device = device
        self._is_causal = not config.is_encoder_decoder
        loader = AutoModelForCausalLM if self._is_causal else AutoModelForSeq2SeqLM
        model: Any = loader.from_pretrained(folder, dtype=torch.float32, trust_remote_code=False)
        self._model = model.to(self._device).eval()
        self._ends = ends
        self._padding = next(token for token in (tokenizer.pad_token_id, *ends, 0) if token is not None)
        # A model's own settings may ask for sampling, beams or penalties. Keep only the tokens that it starts with.
        own = self._model.generation_config
        self._model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            do_sample=False,
            eos_token_id=ends or None,
            pad_token_id=self._padding,
            bos_token_id=own.bos_token_id,
            decoder_start_token_id=own.decoder_start_token_id,
            forced_bos_token_id=own.forced_bos_token_id,
        )
        self.batch_size = 32 if batched else 1
        self.name = f"transformers-float32-{self._device}"

    def generate(self, inputs: list[TokenIds], max_new_tokens: int, on_token: OnToken) -> list[TokenIds]:
        width = max(map(len, inputs))

        def padded(row: TokenIds, filler: int) -> TokenIds:
            padding = [filler] * (width - len(row))
            return padding + row if self._is_causal else row + padding  # A causal model carries on from the right.

        with torch.inference_mode():
            outputs = self._model.generate(
                input_ids=torch.tensor([padded(row, self._padding) for row in inputs], device=self._device),
                attention_mask=torch.tensor([padded([1] * len(row), 0) for row in inputs], device=self._device),
                max_new_tokens=max_new_tokens,
                streamer=_TokenStreamer(on_token) if on_token else None,
            )
        new_tokens = outputs[:, width if self._is_causal else 1 :].tolist()
        return [list(takewhile(lambda token: token not in self._ends, row)) for row in new_tokens]


class _TokenStreamer(BaseStreamer):
    def __init__(self, on_token: Callable[[int], None]) -> None:
        self._on_token = on_token
        self._is_prompt = True  # `generate` first passes what the decoder starts from.

    def put(self, value: torch.Tensor) -> None:
        if not self._is_prompt:
            self._on_token(int(value.item()))
        self._is_prompt = False

    def end(self) -> None:
        """Nothing is held back, so there is nothing to flush."""
