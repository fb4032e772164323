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
from collections.abc import Callable
from typing import IO

from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.logs import log
from tbcap_tui.models.messages import Failure, Loadable, Notice, Step

_POLL_SECONDS = 0.05


class ModelProcess:
    def __init__(self, choice: Loadable, threads: int | None, notify: Callable[[str], None]) -> None:
        self._model, self._notify = choice.model, notify
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed with the process
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        if threads:
            environment["OMP_NUM_THREADS"] = str(threads)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tbcap_tui.models.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=_receive, args=(self._process.stdout, self._inbox), daemon=True).start()
        self.close = weakref.finalize(self, _end, self._process, self._log)
        self.send((choice, threads))

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def reply(self, progress: Progress, cancelled: IsCancelled) -> object:
        """The model's own next message. After an error it may still be at work, so close it."""
        while True:
            match message := self._next_message(cancelled):
                case Step(stage, done, total):
                    progress(stage, done, total)
                case Notice(text):
                    log.warning("%s", text)
                    self._notify(text)
                case Failure(words):
                    log.warning("%s\n%s", words, self._printed())
                    raise TbcapError(words)
                case _:
                    return message

    def send(self, message: object) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # If it has died, its last message or its log says why.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _next_message(self, cancelled: IsCancelled) -> object:
        while not cancelled():
            with contextlib.suppress(queue.Empty):
                message = self._inbox.get(timeout=_POLL_SECONDS)
                return Failure(self._cause_of_death()) if message is None else message
        raise Cancelled

    def _printed(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace").strip()

    def _cause_of_death(self) -> str:
        status = self._process.wait()
        last_words = self._printed().rpartition("\n")[2][:300]
        cause = f"by signal {-status}, perhaps for lack of memory" if status < 0 else f"with status {status}"
        return f"The process running {self._model} was ended {cause}. {last_words}".strip()


def _receive(pipe: IO[bytes], inbox: "queue.SimpleQueue[object]") -> None:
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
