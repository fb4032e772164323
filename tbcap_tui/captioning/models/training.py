"""Fine-tunes a model with transformers' trainer, and resumes from its last whole checkpoint."""

import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub.utils.tqdm import disable_progress_bars
from transformers import (
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    DataCollatorForSeq2Seq,
    Trainer,
    TrainerCallback,
    TrainingArguments,
)
from transformers.trainer_callback import PrinterCallback

from tbcap_tui.captioning.models.codec import Codec
from tbcap_tui.captioning.prompts import Prompt, TitlePrompt
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.models.gpu import OUT_OF_MEMORY, has_usable_gpu

CHECKPOINTS = "checkpoints"
_SAVE_SECONDS = 60
_SAVING_SHARE = 0.02  # of the time: a large model's checkpoint has gigabytes
_NO_LOSS = -100


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float | None
    seed: int


class Lesson:
    def __init__(self, name: str, base: Path, examples: Sequence[tuple[Prompt, str]], max_new_tokens: int) -> None:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        disable_progress_bars()
        self._base, self._codec = base, Codec(name, base)
        self._is_causal = self._codec.kind != "encoder-decoder"
        are_titles = any(isinstance(prompt, TitlePrompt) for prompt, _ in examples)
        self._usual_rate = 5e-5 if self._is_causal else 5e-4 if are_titles else 3e-4
        room = self._codec.room_for_input(max_new_tokens)
        self._rows = []
        for prompt, target in examples:
            asked = self._codec.encode(self._codec.fitted_text(prompt, room))
            reply = self._codec.encode_reply(prompt, target, max_new_tokens)
            ids, labels = (asked + reply, [_NO_LOSS] * len(asked) + reply) if self._is_causal else (asked, reply)
            self._rows.append({"input_ids": ids, "attention_mask": [1] * len(ids), "labels": labels})

    def teach(
        self,
        folder: Path,
        schedule: Schedule,
        notify: Callable[[str], None],
        progress: Progress,
        cancelled: IsCancelled,
    ) -> None:
        watcher = _Watcher(progress, cancelled)
        try:
            self._run(folder, schedule, watcher, on_gpu=has_usable_gpu(notify))
        except torch.OutOfMemoryError:
            notify(f"{OUT_OF_MEMORY} A smaller --batch-size may fit.")
            self._run(folder, schedule, watcher, on_gpu=False)
        shutil.rmtree(folder / CHECKPOINTS, ignore_errors=True)

    def _run(self, folder: Path, schedule: Schedule, watcher: TrainerCallback, *, on_gpu: bool) -> None:
        loader = AutoModelForCausalLM if self._is_causal else AutoModelForSeq2SeqLM
        model = loader.from_pretrained(self._base, dtype=torch.float32, trust_remote_code=False)
        tokenizer = self._codec.tokenizer
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        arguments = TrainingArguments(
            str(folder / CHECKPOINTS),
            num_train_epochs=schedule.epochs,
            per_device_train_batch_size=1,  # of the batches below
            remove_unused_columns=False,
            learning_rate=schedule.learning_rate or self._usual_rate,
            seed=schedule.seed,
            use_cpu=not on_gpu,
            dataloader_pin_memory=on_gpu,
            save_strategy="no",  # the watcher saves, by the clock
            save_total_limit=2,
            logging_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        # Inputs of like length go together, so that little is padded.
        rows, padded = sorted(self._rows, key=lambda row: len(row["input_ids"])), DataCollatorForSeq2Seq(tokenizer)
        batches: Any = [rows[at : at + schedule.batch_size] for at in range(0, len(rows), schedule.batch_size)]
        trainer = Trainer(model, arguments, lambda one: padded(one[0]), batches, callbacks=[watcher])
        trainer.remove_callback(PrinterCallback)
        # The trainer writes its state last, so a checkpoint that has one is whole.
        states = [each for each in folder.glob(f"{CHECKPOINTS}/checkpoint-*/trainer_state.json") if each.stat().st_size]
        last = max(states, key=lambda state: int(state.parent.name.rpartition("-")[2]), default=None)
        trainer.train(resume_from_checkpoint=str(last.parent) if last else None)
        if trainer.state.global_step < trainer.state.max_steps:
            raise Cancelled
        if not all(weights.isfinite().all() for weights in model.parameters()):
            raise TbcapError("Training diverged. Try a lower --learning-rate, in a new folder.")
        tokenizer.save_pretrained(folder)
        model.save_pretrained(folder)


class _Watcher(TrainerCallback):
    def __init__(self, progress: Progress, cancelled: IsCancelled) -> None:
        self._progress, self._cancelled, self._saved_at = progress, cancelled, time.monotonic()
        self._pause: float = _SAVE_SECONDS

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._progress("Training", state.global_step, state.max_steps)
        control.should_training_stop |= self._cancelled()
        if control.should_training_stop or time.monotonic() - self._saved_at > self._pause:
            control.should_save, self._saved_at = True, time.monotonic()

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._pause = max(_SAVE_SECONDS, (time.monotonic() - self._saved_at) / _SAVING_SHARE)
