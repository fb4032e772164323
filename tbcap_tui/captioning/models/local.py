"""A Hugging Face model on this machine: fits prompts to its context, batches them and decodes the results."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer

from tbcap_tui.captioning.models.engines import Engine, TokenIds, TransformersEngine, end_tokens
from tbcap_tui.captioning.models.files import folder_stamp
from tbcap_tui.captioning.models.messages import Answer, Job, Message, ModelChoice, Output, Step, TextSoFar
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import ModelKind
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import TbcapError

# Longer inputs cost a CPU minutes, and a table's first rows say what it is about.
_LONGEST_INPUT = 1024
_BATCH_TOKENS = 8192


class LocalModel:
    def __init__(self, choice: ModelChoice, folder: Path, threads: int | None, send: Callable[[Message], None]) -> None:
        self._name, self._send = choice.model, send
        self._config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self._kind = self._find_kind()
        self._engine = self._load_engine(choice, folder, threads or torch.get_num_threads())
        weights = folder_stamp(choice.model) or folder.name[:12]  # The hub's cache names a folder after its commit.
        self._ran_on = Signature.of(weights=weights, kind=self._kind, ran=self._engine.name)

    def answer(self, job: Job) -> None:
        room = self._room_for_input(job.max_new_tokens)
        askers = defaultdict(list)  # Prompts that differ only in what was cut off share one input.
        for number, prompt in enumerate(job.prompts):
            try:
                fitted = prompt.fitted(lambda shorter: len(self._encode(self._text(shorter))) <= room)
                askers[self._text(fitted)].append(number)
            except TbcapError as error:
                self._send(Answer(number, str(error)))
        inputs = {text: self._encode(text) for text in askers}
        for batch in self._batches(inputs, job):
            on_token = self._streamer(job.max_new_tokens) if job.streamed else None
            outputs = self._engine.generate([inputs[text] for text in batch], job.max_new_tokens, on_token)
            for text, output in zip(batch, outputs, strict=True):
                for number in askers[text]:
                    ends_batch = number == askers[batch[-1]][-1]
                    self._send(Answer(number, Output(text, self._decode(output), self._ran_on), ends_batch))

    def _find_kind(self) -> ModelKind:
        if self._config.is_encoder_decoder:
            return "encoder-decoder"
        architectures = self._config.architectures or []
        if architectures and not any(
            name.endswith(("CausalLM", "LMHeadModel", "Generation")) for name in architectures
        ):
            raise TbcapError(f"{self._name} is a {architectures[0]}, which does not generate text.")
        return "chat" if self._tokenizer.chat_template else "causal"

    def _load_engine(self, choice: ModelChoice, folder: Path, threads: int) -> Engine:
        ends = end_tokens(folder, self._tokenizer)
        is_fast = choice.engine == "fast"
        # CTranslate2 on a GPU needs CUDA libraries of its own, while torch has brought the ones that it needs.
        if is_fast and not torch.cuda.is_available():
            from tbcap_tui.captioning.models.fast_engine import load_fast_engine

            def announce_conversion() -> None:
                self._send(Step(f"Converting {self._name} for speed (once only)"))

            if engine := load_fast_engine(folder, self._config, self._tokenizer, ends, threads, announce_conversion):
                return engine
        return TransformersEngine(folder, self._config, self._tokenizer, ends, threads, batched=is_fast)

    def _room_for_input(self, max_new_tokens: int) -> int:
        limits = [getattr(self._config, name, None) for name in ("n_positions", "max_position_embeddings")]
        context: int = min(limit for limit in [*limits, self._tokenizer.model_max_length] if limit)
        room = context if self._kind == "encoder-decoder" else context - max_new_tokens
        if room < 1:
            raise TbcapError(
                f"{self._name} holds {context} tokens in all, so it cannot write {max_new_tokens} new ones."
            )
        return min(room, _LONGEST_INPUT)

    def _text(self, prompt: Prompt) -> str:
        text = prompt.text(self._kind).encode(errors="replace").decode()  # A lone surrogate stops the tokenizer.
        if self._kind == "chat":
            turns = [{"role": "user", "content": text}]
            text = self._tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        return text

    def _encode(self, text: str) -> TokenIds:
        # A chat template has written its special tokens already.
        return list(self._tokenizer.encode(text, add_special_tokens=self._kind != "chat"))

    def _decode(self, tokens: TokenIds) -> str:
        return " ".join(self._tokenizer.decode(tokens, skip_special_tokens=True).split())

    def _batches(self, inputs: dict[str, TokenIds], job: Job) -> Iterator[list[str]]:
        """Inputs of like length go together, so that little is padded. Longest first, so time left errs high."""
        waiting = sorted(inputs, key=lambda text: -len(inputs[text]))
        while waiting:
            longest = len(inputs[waiting[0]])
            most = 1 if job.streamed else min(self._engine.batch_size, _BATCH_TOKENS // (longest + job.max_new_tokens))
            batch = [
                text for text in waiting[: max(1, most)] if longest - len(inputs[text]) <= self._engine.length_spread
            ]
            yield batch
            del waiting[: len(batch)]

    def _streamer(self, max_new_tokens: int) -> Callable[[int], None]:
        tokens: TokenIds = []
        self._send(Step("Generating", 0, max_new_tokens))

        def on_token(token: int) -> None:
            tokens.append(token)
            self._send(Step("Generating", len(tokens), max_new_tokens))
            self._send(TextSoFar(self._decode(tokens)))

        return on_token
