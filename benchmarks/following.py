"""Times how soon a real browser shows what a key in the terminal has led to.

python -m benchmarks.following PROJECT.db

The project needs 20 pages of PDFs in its queue. Only its place in the queue is changed.
"""

import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

import pexpect

from tests.browser import opened
from tests.terminal import TBCAP, spawn

PAUSE_SECONDS = 1.0  # in which a curator looks
STEPS = 15
# The title changes together with the picture and its marks.
WATCH = (
    "new MutationObserver(() => window.changed = Date.now()).observe(document.querySelector('h1'), {childList: true})"
)


def main(project: str) -> None:
    command = [*TBCAP, "review", "--db", project, "--browser", "--port", 0]
    with TemporaryDirectory() as folder, opened(folder) as browser, spawn(command, SSH_CONNECTION="1") as app:
        app.expect(r"The print is at (\S+)\s")
        browser.set_window_size(1200, 900)
        browser.get(app.match[1])
        app.expect("accept")
        browser.execute_script(WATCH)

        def pause(times: int = 1) -> None:
            # An app whose output nobody reads comes to a halt.
            app.expect(pexpect.TIMEOUT, timeout=times * PAUSE_SECONDS)

        def seconds(key: str) -> float:
            pause()
            start = time.time()
            app.send(key)
            pause()
            return (browser.execute_script("return window.changed") or 0) / 1000 - start

        keys = {"the next page": "n", "its table": "t", "the next cell": "\x1b[B", "back to the page": "q"}
        pause(3)
        rounds = [[seconds(key) for key in keys.values()] for _ in range(STEPS)]
        for step, times in zip(keys, zip(*rounds, strict=True), strict=True):
            seen = [each for each in times if each > 0]
            print(f"| {step} | {1000 * median(seen):.0f} ms | {1000 * max(seen):.0f} ms | {len(seen)} of {STEPS} |")


if __name__ == "__main__":
    main(sys.argv[1])
