"""What a killed run leaves, and a disk with no room."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.safe_writing import filling, replacing
from tests.support import PASSING, accept
from tests.terminal import TBCAP

DYING = """
import os, sys
from pathlib import Path
from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.curation.dataset import publishing

project, other = Project.open(Path(sys.argv[2])), Path(sys.argv[3])
publishing.dataset_card = die = lambda *_: os._exit(9)
publish(project, other, ExportOptions(), Splitting()) if sys.argv[1] == "publish" else merge(project, other, die)
"""


def killed(job, project, other):
    assert subprocess.run([sys.executable, "-c", DYING, job, project.path, other], check=False).returncode == 9


def hidden(folder):
    return sorted(folder.rglob(".*"))


def test_a_killed_publish_leaves_nothing_in_the_dataset_and_the_next_clears_the_rest(project, tmp_path):
    accept(project, PASSING)
    folder = tmp_path / "site" / "dataset"
    publish(project, folder, ExportOptions(), Splitting())
    killed("publish", project, folder)
    assert (hidden(folder), bool(hidden(folder.parent))) == ([], True)
    for earlier_release in (folder / ".files.0123abcd.partial", folder / "data" / ".files.4567cdef.partial"):
        earlier_release.mkdir()
        (earlier_release / "train.jsonl").write_text("{}")
    publish(project, folder, ExportOptions(), Splitting())
    assert hidden(folder.parent) == []


def test_the_next_merge_clears_a_killed_ones_copy(copy_of_demo):
    ours, theirs = copy_of_demo(), copy_of_demo("second")
    theirs.close()
    killed("merge", ours, theirs.path)
    assert hidden(ours.path.parent)
    merge(ours, theirs.path)
    assert hidden(ours.path.parent) == []


def test_any_later_run_in_the_folder_clears_what_a_killed_one_left_but_no_other_programs(tmp_path):
    (folder := tmp_path / "out").mkdir()
    for suffix in ("", "-journal", ".lock"):
        (folder / f".monday.db.0123abcd.partial{suffix}").touch()
    (foreign := folder / ".notes.0123abcd.partial").touch()
    with replacing(folder / "tuesday.db") as partial:
        partial.touch()
    assert hidden(folder) == [foreign]


def test_a_run_that_is_at_work_keeps_its_files(tmp_path):
    with filling(tmp_path / "out") as first:
        (first / "a").touch()
        with filling(tmp_path / "out") as second:
            (second / "b").touch()
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["a", "b", "out"]


@pytest.mark.parametrize("was_killed", [False, True])
def test_the_work_can_be_read_on_a_full_disk(project, tmp_path, was_killed):
    (disk := tmp_path / "disk").mkdir()
    mounted = ["unshare", "-rm", "sh", "-ec"]
    mount = f"mount -t tmpfs -o size=4m none {shlex.quote(str(disk))}"
    if sys.platform != "linux" or subprocess.run([*mounted, mount], capture_output=True, check=False).returncode:
        pytest.skip("no small disk can be mounted")
    accept(project, PASSING)
    if not was_killed:
        project.close()
    tbcap, files = (
        shlex.join(TBCAP),
        shlex.join(map(str, filter(Path.exists, (project.path, Path(f"{project.path}-wal"))))),
    )
    script = f"""{mount}; cp {files} disk; cat /dev/zero > disk/rest 2>/dev/null || true
        export TBCAP_DB=disk/{project.path.name} XDG_STATE_HOME=$PWD/disk
        {tbcap} status; {tbcap} export out.jsonl; {tbcap} backup copy.db; {tbcap} merge $TBCAP_DB --db copy.db
        ! {tbcap} accept --all"""
    run = subprocess.run([*mounted, script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (run.returncode, "the disk is full" in run.stderr, "NFS" in run.stderr) == (0, True, False), run.stderr
    assert (PASSING in (tmp_path / "out.jsonl").read_text(), (tmp_path / "copy.db").exists()) == (True, True)
