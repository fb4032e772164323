"""The child process of `process`: loads one model, then answers jobs until its parent goes."""

import os
import pickle
import queue
import sys
import threading
import traceback

from tbcap_tui.errors import TbcapError
from tbcap_tui.models.messages import Failure, Send


def main() -> None:
    send = _take_standard_output()
    # Not sys.stdin itself: a thread blocked on that one makes the interpreter abort as it exits.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    choice, threads = pickle.load(requests)
    jobs: queue.SimpleQueue[object] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            os._exit(0)  # The parent has gone, so stop even in the middle of a download.

    threading.Thread(target=listen, daemon=True).start()
    try:
        answer = choice.load(threads, send)
        while True:
            answer(jobs.get())
    except TbcapError as error:
        send(Failure(str(error)))
    except Exception as error:  # Any model can be named, and they fail in more ways than can be listed.
        traceback.print_exc()  # for the log
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        send(Failure(f"Cannot use the model {choice.model}: {reason}"))


def _take_standard_output() -> Send:
    """Keeps the pipe for messages, and points whatever a library prints at the log."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    lock = threading.Lock()

    def send(message: object) -> None:
        with lock:
            pickle.dump(message, pipe)
            pipe.flush()

    return send


if __name__ == "__main__":
    main()
