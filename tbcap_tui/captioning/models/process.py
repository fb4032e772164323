"""Holds a model in a child process.

In a thread, importing torch and converting weights would hold the GIL for seconds, the libraries would write on the
app's screen, and a download could not be stopped. A process can be ended at once, and gives its memory back.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Generator
from typing import IO

from tbcap_tui.captioning.models.messages import Answer, Failure, Job, Message, ModelChoice, Notice, Step, TextSoFar
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.logs import log

_POLL_SECONDS = 0.05


class ModelProcess:
    def __init__(self, choice: ModelChoice, threads: int | None, notify: Callable[[str], None]) -> None:
        self.choice, self._notify = choice, notify
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the process
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        if threads:
            environment["OMP_NUM_THREADS"] = str(threads)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tbcap_tui.captioning.models.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        threading.Thread(target=_receive, args=(self._process.stdout, self._inbox), daemon=True).start()
        self.close = weakref.finalize(self, _end, self._process, self._log)
        self._send((choice, threads))

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def answers(
        self, job: Job, progress: Progress, on_text: Callable[[str], None] | None, cancelled: IsCancelled
    ) -> Generator[Answer, None, None]:
        """One answer for each prompt, in any order. Stopping early ends the process, as it is still at work."""
        waiting = len(job.prompts)
        try:
            self._send(job)
            while waiting:
                match self._next_message(cancelled):
                    case Step(stage, done, total):
                        progress(stage, done, total)
                    case Notice(text):
                        log.warning("%s", text)
                        self._notify(text)
                    case TextSoFar(text) if on_text:
                        on_text(text)
                    case Answer() as answer:
                        waiting -= 1
                        yield answer
                    case Failure(message):
                        log.warning("%s\n%s", message, self._printed())
                        raise TbcapError(message)
        finally:
            if waiting:
                self.close()

    def _send(self, message: object) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # If it has died, its last message or its log says why.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _next_message(self, cancelled: IsCancelled) -> Message:
        while not cancelled():
            with contextlib.suppress(queue.Empty):
                return self._inbox.get(timeout=_POLL_SECONDS) or Failure(self._cause_of_death())
        raise Cancelled

    def _printed(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace").strip()

    def _cause_of_death(self) -> str:
        status = self._process.wait()
        last_words = self._printed().rpartition("\n")[2][:300]
        cause = f"by signal {-status}, perhaps for lack of memory" if status < 0 else f"with status {status}"
        return f"The process running {self.choice.model} was ended {cause}. {last_words}".strip()


def _receive(pipe: IO[bytes], inbox: "queue.SimpleQueue[Message | None]") -> None:
    with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))
    inbox.put(None)


def _end(process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
    process.kill()
    process.wait()
    log.close()
    if process.stdin:
        with contextlib.suppress(OSError):
            process.stdin.close()
