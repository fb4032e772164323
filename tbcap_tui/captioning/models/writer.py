"""A model that writes captions, in its own process."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from tbcap_tui.captioning.models.messages import Answer, Job, ModelChoice, TextSoFar
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.models.messages import Send, Step
from tbcap_tui.models.process import ModelProcess


@dataclass(frozen=True)
class _Writer:
    choice: ModelChoice

    @property
    def model(self) -> str:
        return self.choice.model

    def load(self, threads: int | None, send: Send) -> Callable[[Job], None]:
        if self.choice.server:
            send(Step(f"Asking {self.choice.server}"))
            from tbcap_tui.captioning.models.server import ServerModel

            return ServerModel(self.choice, send).answer

        send(Step(f"Looking for {self.model}"))
        from tbcap_tui.models.downloads import fetch_model

        folder = fetch_model(self.model, send)
        send(Step(f"Loading {self.model}"))
        from tbcap_tui.captioning.models.local import LocalModel

        return LocalModel(self.choice, folder, threads, send).answer


class WriterProcess(ModelProcess):
    def __init__(self, choice: ModelChoice, threads: int | None, notify: Callable[[str], None]) -> None:
        super().__init__(_Writer(choice), threads, notify)
        self.choice = choice

    def answers(
        self, job: Job, progress: Progress, on_text: Callable[[str], None] | None, cancelled: IsCancelled
    ) -> Generator[Answer, None, None]:
        """One answer for each prompt, in any order. Stopping early ends the process, as it is still at work."""
        waiting = len(job.prompts)
        try:
            self.send(job)
            while waiting:
                match self.reply(progress, cancelled):
                    case TextSoFar(text) if on_text:
                        on_text(text)
                    case Answer() as answer:
                        waiting -= 1
                        yield answer
        finally:
            if waiting:
                self.close()
