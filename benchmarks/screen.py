"""Launch time and the time from key to painted page, on a real pseudo-terminal.

python -m benchmarks.screen [launch] [queue] [generating]
"""

import functools
import statistics
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pexpect

from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.drafting.drafts import save_recipe
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project
from tbcap_tui.sources.docbank import source as sources
from tests.support import PAGES, PASSING, SPANNING, TWO_TABLES, write_zip
from tests.terminal import TBCAP, spawn

SIZE = (160, 45)
LAUNCHES = 9
KEYS = 60
PAUSE_SECONDS = 0.25
EMPTY_APP = """
import sqlmodel
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("pending")

Empty().run()
"""


@functools.cache
def project_of(folder: Path, pages: int) -> Path:
    names = (PASSING, SPANNING, TWO_TABLES)
    members = {f"1.tar_0001.{n // 3:05}.gz_main_{n % 3}.txt": PAGES[names[n % 3]] for n in range(pages)}
    read = functools.cache(sources.read_if_table)
    read_once = mock.patch.object(sources, "read_if_table", lambda data, where: read(data))
    with read_once, Project.open(folder / f"{pages}.db", create=True) as project:
        import_paths(project, [write_zip(folder / "pages.zip", members)], workers=1)
        save_recipe(project, RECIPES["paper-t5"])
    return project.path


def opened(command: list[object]) -> pexpect.spawn:
    app = spawn(command, SIZE)
    app.expect_exact("pending")
    return app


def painted(app: pexpect.spawn, key: str, shows: str) -> float:
    """Seconds from the key to the frame with its message, which is the frame that turns the page."""
    start = time.perf_counter()
    app.send(key)
    app.expect(shows)
    seconds = time.perf_counter() - start
    app.expect(pexpect.TIMEOUT, timeout=PAUSE_SECONDS)
    app.buffer = ""
    return seconds


def turn(app: pexpect.spawn, position: int) -> float:
    return painted(app, "a", rf" {position}/[\d,]+")


def launch(folder: Path) -> None:
    commands = {
        "empty app": [sys.executable, "-c", EMPTY_APP],
        "100 pages": [*TBCAP, "--db", project_of(folder, 100)],
        "25,000 pages": [*TBCAP, "--db", project_of(folder, 25_000)],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(LAUNCHES):
        for name, command in commands.items():
            start = time.perf_counter()
            app = opened(command)
            times[name].append(time.perf_counter() - start)
            app.close(force=True)
    report("launch", times)


def queue(folder: Path) -> None:
    apps = {f"{pages:,} pages": opened([*TBCAP, "--db", project_of(folder, pages)]) for pages in (100, 25_000)}
    times: dict[str, list[float]] = {name: [] for name in apps}
    for position in range(2, KEYS + 2):
        for name, app in apps.items():
            times[name].append(turn(app, position))
    for app in apps.values():
        app.close(force=True)
    report("key", times)


def generating(folder: Path) -> None:
    """Keys go on from `g` until the first caption, and then while more are generated with the loaded model."""
    path = project_of(folder, 900)
    app, position = opened([*TBCAP, "--db", path]), 2
    times: dict[str, list[float]] = {"idle": [], "from g to the caption": [], "generating": []}

    def turn_as(name: str) -> None:
        nonlocal position
        times[name].append(turn(app, position))
        position += 1

    with Project.open(path) as project:

        def forget_outputs() -> int:
            """The pages repeat, so the cache would answer for the model."""
            with project.db.writing() as tx:
                return tx.connection().exec_driver_sql("DELETE FROM output").rowcount

        for _ in range(KEYS):
            turn_as("idle")
        app.send("g")
        while not forget_outputs():
            turn_as("from g to the caption")
        for _ in range(KEYS // 2):
            turn_as("from g to the caption")  # the metrics load after the model has written
        for _ in range(KEYS):
            forget_outputs()
            painted(app, "g", "Drafting")
            turn_as("generating")
    app.close(force=True)
    report("key", times)


def report(what: str, times: dict[str, list[float]]) -> None:
    baseline = statistics.median(next(iter(times.values())))
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"{what}, {name}: median {median * 1000:.0f} ms, {median / baseline:.2f}x; longest {max(seconds):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for benchmark in (launch, queue, generating):
            if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
                benchmark(Path(scratch))
