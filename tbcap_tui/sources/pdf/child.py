"""A helper process: answers calls on one PDF at a time, until its parent goes."""

import gc
import os
import pickle
import queue
import sys
import threading
from typing import Any

from tbcap_tui.logs import log, start_logging
from tbcap_tui.sources.pdf.document import Document
from tbcap_tui.sources.pdf.results import PdfError

MOST_MEMORY = 6 * 2**30  # a small file can inflate without end


def main() -> None:
    requests, answers = (os.fdopen(os.dup(stream), mode) for stream, mode in ((0, "rb"), (1, "wb")))
    os.dup2(2, 1)
    if level := int(sys.argv[1]):
        start_logging(level)
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    calls: queue.SimpleQueue[tuple[bytes | None, str, tuple[Any, ...]]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(0)  # even where PDFium hangs

    threading.Thread(target=listen, daemon=True).start()
    gc.freeze()
    gc.set_threshold(100_000)  # a page makes many objects, and no circles worth a search
    document = None
    while True:
        data, method, arguments = calls.get()
        try:
            document = document if data is None else Document(data)
            answer = getattr(document, method)(*arguments)
        except PdfError as error:
            answer = error
        except Exception as error:
            log.exception("Failed to %s a PDF", method)
            answer = PdfError(f"cannot be read ({type(error).__name__})")
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
