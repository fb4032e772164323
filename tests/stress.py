"""Kills the app and each long command at random moments, and checks that nothing was lost.

python -m tests.stress [KILLS [SEED]]
"""

import json
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path

import pexpect
import psutil

from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.intake.attaching import attach, missing_links
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.curation.verifying.job import verify
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.paper.names import short_name
from tbcap_tui.witnesses.second_reader.looking import SecondReader
from tests.support import DEMO_PDF, accept_by_rule, new_project, records, write_many_papers
from tests.terminal import TBCAP, spawn

PAPERS, PDFS = 140, 12
OLDEST = Path(__file__).parent / "store/fixtures/schema-0001.db"


class Stress:
    """Each kill returns whether it struck in the middle of the work."""

    def __init__(self, folder, seed):
        self.folder, self.random, self._open = folder, random.Random(seed), ExitStack()
        self.pages = write_many_papers(folder / "pages.zip", PAPERS)
        new_project(folder / "pending.db", sources=[self.pages]).close()
        with Project.open(Path(shutil.copy(folder / "pending.db", folder / "accepted.db")), "first") as project:
            accept_by_rule(project)
            self.expected = records(project)
            write_patch(project, folder / "patch")
        self.pdfs = folder / "pdfs"
        self.pdfs.mkdir()
        for paper in range(PDFS):
            (self.pdfs / f"0001.{paper:05}.pdf").write_bytes(DEMO_PDF.read_bytes() + f"%{paper}\n".encode())
        with Project.open(Path(shutil.copy(OLDEST, folder / "migrated.db")), "first") as project:
            self.old_records = records(project)

    def close(self):
        self._open.close()

    def kill(self, what):
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            path = Path(folder, "project.db")
            struck = getattr(self, f"kill_{what}")(path)
            with closing(sqlite3.connect(path)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        return struck

    def kill_app(self, path):
        shutil.copy(self.folder / "pending.db", path)
        app = spawn([*TBCAP, "--db", path])
        app.expect("pending")
        app.send("a" * 100)
        app.expect(r"Accepted")
        screen = "Accepted"
        with suppress(pexpect.TIMEOUT):
            app.expect("never shown", timeout=self.random.uniform(0, 0.7))
        app.kill(self.random.choice([signal.SIGKILL, signal.SIGHUP]))
        app.expect(pexpect.EOF)
        app.close()
        confirmed = set(re.findall(r"Accepted (\S+ p\d+)[.,]", screen + app.before))
        with Project.open(path, "first") as project:
            assert confirmed <= {short_name(each["page"]) for each in records(project)}
            return bool(confirmed) and counts(project).accepted < 100

    def kill_import(self, path):
        self._run_and_kill(["import", self.pages, "--db", path], lambda: path.exists(), 4.0)
        with Project.open(path, "first", create=True) as project:
            stored = counts(project).pages
            report = import_paths(project, [self.pages], workers=1)
            assert (report.unchanged, report.problems) == (stored, [])
            assert counts(project)[:2] == (3 * PAPERS, 2 * PAPERS)
        return stored < 3 * PAPERS

    def kill_generation(self, path):
        shutil.copy(self.folder / "accepted.db", path)
        log = path.with_name("log")
        self._run_and_kill(
            ["generate", "--recipe", "best", "--json", "--db", path], lambda: log.stat().st_size, 0.5, log
        )
        confirmed = {json.loads(line)["id"] for line in log.read_text("utf-8").split("\n")[:-1]}
        with Project.open(path, "first") as project:
            stored = {each["id"] for each in records(project) if each["generated"]}
        assert confirmed <= stored
        return len(stored) < len(self.expected)

    def kill_export(self, path):
        shutil.copy(self.folder / "accepted.db", path)
        target = path.with_name("out.json")
        target.write_text(json.dumps(self.expected[:1]))
        self._run_and_kill(["export", target, "--db", path], lambda: any(path.parent.glob(".*.partial")), 1.5)
        written = json.loads(target.read_text("utf-8"))
        assert written in (self.expected[:1], self.expected)
        return written != self.expected

    def kill_attach(self, path):
        shutil.copy(self.folder / "accepted.db", path)
        self._run_and_kill(["attach", self.pdfs, "--db", path], lambda: _is_written(path), 0.3)
        with Project.open(path, "first") as project:
            waiting = len(missing_links(project)) - (PAPERS - PDFS)
            report = attach(project, [self.pdfs], workers=1)
            assert (report.documents.total(), report.problems) == (waiting, [])
            assert [each["rows"] for each in records(project)] == [each["rows"] for each in self.expected]
        return waiting > 0

    def kill_merge(self, path):
        shutil.copy(self.folder / "pending.db", path)
        other = Path(shutil.copy(self.folder / "accepted.db", path.with_name("other.db")))
        self._run_and_kill(["merge", other, "--db", path], lambda: any(path.parent.glob(".merge.*")), 1.0)
        assert other.read_bytes() == (self.folder / "accepted.db").read_bytes()
        with Project.open(path, "first") as project:
            brought = merge(project, other).revisions
            assert records(project) == self.expected
        return brought > 0

    def kill_publish(self, path):
        shutil.copy(self.folder / "accepted.db", path)
        target = path.with_name("dataset")
        self._run_and_kill(["publish", target, "--db", path], lambda: any(path.parent.glob(".*.partial")), 1.5)
        left = _files_in(target)
        with Project.open(path, "first") as project:
            publish(project, target, ExportOptions(), Splitting())
        assert left.items() <= _files_in(target).items()
        assert not any(path.parent.rglob(".*"))
        return left != _files_in(target)

    def kill_patch(self, path):
        shutil.copy(self.folder / "pending.db", path)
        self._run_and_kill(["patch", "apply", self.folder / "patch", "--db", path], lambda: _is_written(path), 2.0)
        with Project.open(path, "first") as project:
            report = apply_patch(project, self.folder / "patch")
            assert (report.problems, records(project)) == ([], self.expected)
        return report.changed > 0

    def kill_verify(self, path):
        pending, expected = self._verified
        shutil.copy(pending, path)
        self._run_and_kill(["verify", "--db", path], lambda: _is_written(path), 2.0)
        with Project.open(path, "first") as project:
            looked_at = verify(project, self._reader).pages
            assert _readings(project) == expected
        return looked_at > 0

    @cached_property
    def _reader(self):
        return self._open.enter_context(SecondReader(threads=1))

    @cached_property
    def _verified(self):
        """A project to verify, and its readings after a run that nothing stops."""
        pending = self.folder / "unverified.db"
        new_project(pending, sources=sorted(self.pdfs.iterdir())[:2]).close()
        with Project.open(Path(shutil.copy(pending, self.folder / "verified.db")), "first") as project:
            assert verify(project, self._reader).confirmed
            return pending, _readings(project)

    def kill_migration(self, path):
        shutil.copy(OLDEST, path)
        self._run_and_kill(["status", "--db", path], lambda: any(path.parent.glob("*.backup*")), 0.2)
        with closing(sqlite3.connect(path)) as connection:
            version = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        with Project.open(path, "first") as project:
            assert records(project) == self.old_records
        return version == ("0001",)

    def _run_and_kill(self, arguments, has_begun, within_seconds, log=None):
        with (log or self.folder / "log").open("w") as output:
            process = psutil.Popen([*TBCAP, *map(str, arguments)], stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None and not has_begun():
            time.sleep(0.002)
        time.sleep(self.random.uniform(0, within_seconds))
        children = []
        with suppress(psutil.NoSuchProcess):
            children = process.children(recursive=True)
            process.kill()
        process.wait()
        deadline = time.monotonic() + 60
        while any(map(_is_alive, children)):
            assert time.monotonic() < deadline, "a worker outlived its parent"
            time.sleep(0.05)


def _files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def _readings(project):
    return [load_page(project, each).state.reading for each in page_ids(project, View(Selection()))]


def _is_written(path):
    with suppress(OSError):
        return Path(f"{path}-wal").stat().st_size > 0
    return False


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


KINDS = ("app", "import", "attach", "merge", "migration", "generation", "export", "publish", "patch", "verify")


def main(kills=1000, seed=0):
    struck = Counter()
    with tempfile.TemporaryDirectory() as folder, closing(Stress(Path(folder), seed)) as stress:
        for number in range(kills):
            kind = KINDS[number % len(KINDS)]
            struck[kind] += stress.kill(kind)
            print(f"{number + 1} of {kills}: {kind}", flush=True)
    print(f"{kills} kills, and nothing lost. In the middle of the work: {dict(struck)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
