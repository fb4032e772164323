"""`patch apply` against the import of the same PDFs, and what crops add to `publish`.

python -m benchmarks.sharing FOLDER
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import run
from tbcap_tui.curation.project import Project
from tests.support import records


def main(pdfs: Path, scratch: Path) -> None:
    own, other, patch = scratch / "own.db", scratch / "other.db", scratch / "patch"
    imported, peak = run("import", pdfs, "--db", own)
    print(f"import: {imported:.1f} s, {peak:.0f} MB", flush=True)
    shutil.copy(own, other)
    for command in (("accept", "--all"), ("generate",), ("patch", "write", patch)):
        run(*command, "--db", own)
    applied, peak = run("patch", "apply", patch, "--db", other)
    print(f"patch apply: {applied:.1f} s, {applied / imported:.2f} times the import, {peak:.0f} MB", flush=True)
    with Project.open(own) as project:
        tables = len(records(project))
    plain, _ = run("publish", scratch / "plain", "--no-crops", "--db", own)
    cropped, peak = run("publish", scratch / "cropped", "--db", own)
    each, with_crops = (f"{taken / tables * 1000:.0f} ms" for taken in (plain, cropped))
    print(f"publish, {tables} tables: {each} each, and {with_crops} with crops, {peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
