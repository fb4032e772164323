"""A Hugging Face model on this machine: fits prompts to its context, batches them and decodes the results."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from tbcap_tui.captioning.models.codec import Codec
from tbcap_tui.captioning.models.engines import Engine, TokenIds, TransformersEngine
from tbcap_tui.captioning.models.files import folder_stamp
from tbcap_tui.captioning.models.messages import Answer, Job, Message, ModelChoice, Output, Step, TextSoFar
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import TbcapError

_BATCH_TOKENS = 8192


class LocalModel:
    def __init__(self, choice: ModelChoice, folder: Path, threads: int | None, send: Callable[[Message], None]) -> None:
        self._name, self._send = choice.model, send
        self._codec = Codec(choice.model, folder)
        self._engine = self._load_engine(choice, folder, threads or torch.get_num_threads())
        weights = folder_stamp(choice.model) or folder.name[:12]  # The hub's cache names a folder after its commit.
        self._ran_on = Signature.of(weights=weights, kind=self._codec.kind, ran=self._engine.name)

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
            on_token = self._streamer(job.max_new_tokens) if job.streamed else None
            outputs = self._engine.generate([inputs[text] for text in batch], job.max_new_tokens, on_token)
            for text, output in zip(batch, outputs, strict=True):
                for number in askers[text]:
                    ends_batch = number == askers[batch[-1]][-1]
                    self._send(Answer(number, Output(text, self._codec.decode(output), self._ran_on), ends_batch))

    def _load_engine(self, choice: ModelChoice, folder: Path, threads: int) -> Engine:
        ends = self._codec.ends
        is_fast = choice.engine == "fast"
        # CTranslate2 on a GPU needs CUDA libraries of its own, while torch has brought the ones that it needs.
        if is_fast and not torch.cuda.is_available():
            from tbcap_tui.captioning.models.fast_engine import load_fast_engine

            def announce_conversion() -> None:
                self._send(Step(f"Converting {self._name} for speed (once only)"))

            if engine := load_fast_engine(
                folder, self._codec.config, self._codec.tokenizer, ends, threads, announce_conversion
            ):
                return engine
        return TransformersEngine(folder, self._codec.config, self._codec.tokenizer, ends, threads, batched=is_fast)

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
            self._send(TextSoFar(self._codec.decode(tokens)))

        return on_token
