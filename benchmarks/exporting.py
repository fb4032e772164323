"""How an export, and its import, grow with the tables of one paper.

python -m benchmarks.exporting
"""

import tempfile
from pathlib import Path

from benchmarks.measuring import seconds
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.intake.importing import import_paths
from tests.support import PAGES, PASSING, accept_by_rule, new_project, write_zip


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
