"""An import's time, memory and size against a plain read of its zip, and the everyday commands afterwards.

python -m benchmarks.scale PAGES.zip [RUNS]
"""

import sys
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.measuring import run, seconds
from benchmarks.reader import plain_read
from benchmarks.screen import opened
from tbcap_tui.curation import status, views
from tbcap_tui.curation.project import Project
from tests.terminal import TBCAP


def baseline(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        plain_read(archive, archive.namelist())


def main(path: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, imports, db = [], [], Path(folder, "project.db")
        for _ in range(runs):
            db.unlink(missing_ok=True)
            plain.append(seconds(lambda: baseline(path)))
            imports.append(run("import", path, "--db", db))
        best, size = min(taken for taken, _ in imports), db.stat().st_size / path.stat().st_size
        with Project.open(db) as project:
            counts = status.counts(project)
            print(f"{counts.pages:,} pages, {counts.pending:,} with a table; plain read {min(plain):.1f} s")
            print(f"import {best:.1f} s, {best / min(plain):.2f}x, {best / counts.pages * 1000:.2f} ms a page")
            print(f"memory {max(peak for _, peak in imports):.0f} MB; database {size:.2f}x the zip", flush=True)
            for name, work in {
                "status": lambda: status.status(project),
                "search": lambda: views.page_ids(project, views.View(views.Selection(search="results"))),
                "filter": lambda: views.page_ids(project, views.View(views.Selection("pending", "passing"))),
                "jump": lambda: views.find_pages(project, "no-such-page", None),
            }.items():
                print(f"{name} {seconds(work) * 1000:.0f} ms")
        start = time.perf_counter()
        app = opened([*TBCAP, "--db", db])
        print(f"launch {time.perf_counter() - start:.2f} s")
        app.close(force=True)
        for command in (("import", path), ("accept", "--all"), ("export", Path(folder, "out.jsonl"))):
            taken, peak = run(*command, "--db", db)
            print(f"then {command[0]} {taken:.1f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
