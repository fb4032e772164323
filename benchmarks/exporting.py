"""`accept --all` and the first export against an earlier release, and how both ways of an export grow with one paper.

python -m benchmarks.exporting [PAGES.zip CHECKOUT]

A project that the release made can stand for the zip.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.intake.importing import import_paths
from tests.support import PAGES, PASSING, accept_by_rule, new_project, write_zip
from tests.terminal import TBCAP


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def command(checkout, db, *arguments):
    """On one core, start-up included."""
    return seconds(
        subprocess.run,
        [*TBCAP, "--db", db, *arguments],
        cwd=checkout,
        check=True,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, [max(os.sched_getaffinity(0))]),
    )


def against_release(folder, pages, checkout):
    earlier, ours, theirs = folder / "earlier", folder / "ours.db", folder / "theirs.db"
    shutil.copytree(checkout / "tbcap_tui", earlier / "tbcap_tui", ignore=shutil.ignore_patterns("db"))
    shutil.copytree(checkout / "db", earlier / "tbcap_tui/db")
    if pages.suffix == ".db":
        shutil.copy(pages, theirs)
    else:
        subprocess.run([*TBCAP, "--db", theirs, "import", pages], cwd=earlier, check=True, capture_output=True)
    shutil.copy(theirs, ours)
    command(folder, ours, "status")  # migrates it
    os.sync()
    for arguments in (("accept", "--all"), ("export", folder / "out.jsonl")):
        before, now = command(earlier, theirs, *arguments), command(folder, ours, *arguments)
        print(f"{arguments[0]}: {before:.1f} s before, {now:.1f} s now, {before / now:.1f} times faster", flush=True)


def growth(folder):
    for count in (100, 300, 1000):
        numbered = {
            n: PAGES[PASSING].replace(b"\n1:\t", b"\n%d:\t" % n).replace(b"\n1\t", b"\n%d\t" % n) for n in range(count)
        }
        files = {f"1.tar_0001.00001.gz_main_{n}.txt": data for n, data in numbered.items()}
        with new_project(folder / f"{count}.db", sources=[write_zip(folder / "paper.zip", files)]) as project:
            accept_by_rule(project)
            out = seconds(export, project, folder / "paper.jsonl", ExportOptions())
            back = seconds(import_paths, project, [folder / "paper.jsonl"])
        print(f"each of {count} tables: export {out / count * 1000:.1f} ms, import {back / count * 1000:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        growth(Path(scratch))
        if len(sys.argv) > 1:
            against_release(Path(scratch), *(Path(each).resolve() for each in sys.argv[1:]))
