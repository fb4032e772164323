"""python -m benchmarks.verifying PDFS...

The CPU time and the peak memory of `verify` on one core, for a project of each folder of PDFs. The baseline is the
same command's start, on the demo's paper.
"""

import subprocess
import sys
import tempfile
from importlib import resources
from pathlib import Path

from benchmarks.measuring import children_seconds, run
from tbcap_tui.curation.project import Project
from tbcap_tui.store import queue
from tests.terminal import TBCAP


def measured(source, database):
    """Its tables, CPU seconds and megabytes."""
    subprocess.run([*TBCAP, "import", source, "--db", database], check=False, capture_output=True)
    with Project.open(database, "bench") as project, project.db.reading() as tx:
        tables = queue.table_count(tx, "pending")
    before = children_seconds()
    _, peak = run("verify", "--threads", "1", "--db", database)
    return tables, children_seconds() - before, peak


def main(*sources):
    with tempfile.TemporaryDirectory() as scratch:
        few, start, least = measured(resources.files("tbcap_tui.demo") / "kettles.pdf", Path(scratch, "demo.db"))
        print(f"the baseline, {few} tables: {start:.1f} s and {least:.0f} MB", flush=True)
        for number, source in enumerate(sources):
            tables, seconds, peak = measured(source, Path(scratch, f"{number}.db"))
            each = f"{seconds / tables:.2f} s a table, or {(seconds - start) / (tables - few):.2f} s without the start"
            print(f"{tables} tables: {each}; {peak:.0f} MB, {peak / least:.2f} times the baseline's", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
