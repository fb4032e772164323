"""A Hugging Face model on this machine: fits prompts to its context, batches them and decodes the results."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from tbcap_tui.captioning.models.codec import Codec
from tbcap_tui.captioning.models.engines import Engine, TokenIds, TransformersEngine
from tbcap_tui.captioning.models.messages import Answer, Job, Message, ModelChoice, Output, TextSoFar
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import TbcapError
from tbcap_tui.models.downloads import folder_stamp
from tbcap_tui.models.gpu import OUT_OF_MEMORY, has_usable_gpu
from tbcap_tui.models.messages import Notice, Step

_BATCH_TOKENS = 8192


class LocalModel:
    def __init__(self, choice: ModelChoice, folder: Path, threads: int | None, send: Callable[[Message], None]) -> None:
        self._name, self._send = choice.model, send
        self._codec = Codec(choice.model, folder)
        self._choice, self._folder, self._threads = choice, folder, threads or torch.get_num_threads()
        self._weights = folder_stamp(choice.model) or folder.name[:12]  # The hub names a folder after its commit.
        on_gpu = None
        if has_usable_gpu(self._notify):
            try:
                on_gpu = self._load_on("cuda")
            except torch.OutOfMemoryError:
                self._notify(OUT_OF_MEMORY)
        self._engine: Engine = on_gpu or self._load_on("cpu")

    def answer(self, job: Job) -> None:
        room = self._codec.room_for_input(job.max_new_tokens)
        askers = defaultdict(list)  # Prompts that differ only in what was cut off share one input.
        for number, prompt in enumerate(job.prompts):
            try:
                askers[self._codec.fitted_text(prompt, room)].append(number)
            except TbcapError as error:
                self._send(Answer(number, str(error)))
        inputs = {text: self._codec.encode(text) for text in askers}
        for batch in self._batches(inputs, job):
            outputs = self._generate([inputs[text] for text in batch], job)
            ran_on = Signature.of(weights=self._weights, kind=self._codec.kind, ran=self._engine.name)
            for text, output in zip(batch, outputs, strict=True):
                for number in askers[text]:
                    ends_batch = number == askers[batch[-1]][-1]
                    reply = self._codec.decode_reply(job.prompts[number], output)
                    self._send(Answer(number, Output(text, reply, ran_on), ends_batch))

    def _generate(self, inputs: list[TokenIds], job: Job) -> list[TokenIds]:
        def attempt() -> list[TokenIds]:
            on_token = self._streamer(job.prompts[0], job.max_new_tokens) if job.streamed else None
            return self._engine.generate(inputs, job.max_new_tokens, on_token)

        try:
            return attempt()
        except torch.OutOfMemoryError:
            self._notify(OUT_OF_MEMORY)
        self._engine = self._load_on("cpu")
        torch.cuda.empty_cache()
        return attempt()

    def _notify(self, text: str) -> None:
        self._send(Notice(text))

    def _load_on(self, device: str) -> Engine:
        folder, threads, ends = self._folder, self._threads, self._codec.ends
        is_fast = self._choice.engine == "fast"
        # CTranslate2 on a GPU needs CUDA libraries of its own, while torch has brought the ones that it needs.
        if is_fast and device == "cpu":
            from tbcap_tui.captioning.models.fast_engine import load_fast_engine

            def announce_conversion() -> None:
                self._send(Step(f"Converting {self._name} for speed (once only)"))

            if engine := load_fast_engine(
                folder, self._codec.config, self._codec.tokenizer, ends, threads, announce_conversion, self._notify
            ):
                return engine
        return TransformersEngine(
            folder, self._codec.config, self._codec.tokenizer, ends, threads, batched=is_fast, device=device
        )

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

    def _streamer(self, prompt: Prompt, max_new_tokens: int) -> Callable[[int], None]:
        tokens: TokenIds = []
        self._send(Step("Generating", 0, max_new_tokens))

        def on_token(token: int) -> None:
            tokens.append(token)
            self._send(Step("Generating", len(tokens), max_new_tokens))
            self._send(TextSoFar(self._codec.decode_reply(prompt, tokens)))

        return on_token
