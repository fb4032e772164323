"""Keeps PDFium in child processes: it is not thread-safe, and a damaged file can crash or hang it."""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tbcap_tui.errors import Cancelled
from tbcap_tui.logs import log
from tbcap_tui.parallel import waiting_threads
from tbcap_tui.sources.pdf.results import PdfError

PATIENCE_SECONDS = 120.0  # for one call


class Pdf(NamedTuple):
    where: str
    sha256: bytes
    data: Callable[[], bytes]  # asked for only by a helper that does not hold it
    stem: str = ""  # of its file


class Helpers:
    """Safe to share between threads. A process starts when it is first needed."""

    def __init__(self, count: int) -> None:
        self._all = [_Helper() for _ in range(count)]
        self._idle, self._freed = [*self._all], threading.Condition()
        self.close = weakref.finalize(self, _close, self._all)

    def call(self, pdf: Pdf, method: str, *arguments: object) -> Any:
        """A method of `document.Document`."""
        with self._freed:
            self._freed.wait_for(lambda: self._idle)
            # One that has the file open. Else the running one that has been idle longest, and only then a new one.
            running = [each for each in self._idle if each.process]
            helper = next((each for each in running if each.holds == pdf.sha256), (running or self._idle)[0])
            self._idle.remove(helper)
        try:
            return helper.call(pdf, method, arguments)
        except PdfError as error:
            raise PdfError(f"{pdf.where}: {error}") from None
        finally:
            with self._freed:
                self._idle.append(helper)
                self._freed.notify()


class _Helper:
    def __init__(self) -> None:
        self.closed = False
        self.process: subprocess.Popen[bytes] | None = None
        self.holds: bytes | None = None

    def call(self, pdf: Pdf, method: str, arguments: tuple[object, ...]) -> Any:
        if self.closed:
            raise Cancelled
        if self.process is None or self.process.poll() is not None:
            self.process, self.holds = _started(), None
        process, data = self.process, None if self.holds == pdf.sha256 else pdf.data()
        assert process.stdin and process.stdout
        timer, answer = threading.Timer(PATIENCE_SECONDS, process.kill), None
        timer.daemon, self.holds = True, None
        timer.start()
        try:
            pickle.dump((data, method, arguments), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            timer.join(0.1)
            hung = f"PDFium was still at it after {PATIENCE_SECONDS:.0f} s"
            raise PdfError(f"cannot be read: {'it crashed PDFium' if timer.is_alive() else hung}") from None
        finally:
            timer.cancel()
            if answer is None:
                _end(process)
        if isinstance(answer, PdfError):
            raise answer
        self.holds = pdf.sha256
        return answer


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "tbcap_tui.sources.pdf.child", str(log.level)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl-C is for the parent to handle.
    )


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:  # closes its pipes, and waits
        pass


def _close(helpers: list[_Helper]) -> None:
    for helper in helpers:
        helper.closed = True
        if helper.process:
            helper.process.kill()
            helper.process.wait()


on_demand = Helpers(waiting_threads())  # at least two, so that a picture does not wait for a paper's text
