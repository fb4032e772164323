"""The command as a real process, on a real terminal."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pexpect
import pytest

from tbcap_tui.curation.status import counts
from tbcap_tui.curation.views import Selection, View, page_ids
from tests.stress import KINDS, Stress
from tests.support import DEMO_PDF, DEMO_ZIP, new_project, write_many_papers
from tests.terminal import TBCAP, spawn

LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print("LOADED", *{name.split(".")[0] for name in sys.modules}, "END"))
from tbcap_tui.cli import main
main()
"""


def test_nothing_is_lost_to_a_kill(tmp_path):
    with closing(Stress(tmp_path, seed=1)) as stress:
        assert any([stress.kill(kind) for kind in KINDS])  # noqa: C419 - every kill must run


@pytest.mark.parametrize("name", ["demo.db", "new.db"])
def test_the_launch_imports_nothing_heavy(project, name):
    app = spawn([sys.executable, "-c", LIST_MODULES, "--db", project.path.with_name(name)])
    app.expect("to go")
    app.send("nq")
    app.expect("LOADED (.*) END")
    loaded = set(app.match[1].split())
    assert "textual" in loaded
    assert not loaded & {"torch", "transformers", "nltk", "alembic", "numpy", "PIL"}


def test_the_demo_generates_with_a_real_model_in_a_project_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = spawn([*TBCAP, "demo", "--fresh"], TBCAP_DB="mine.db")
    app.expect("pending")
    app.send("lbag")
    app.expect("t5-small.*ROUGE-1", timeout=600)
    app.send("agq")
    app.expect(pexpect.EOF)
    assert (app.wait(), list(tmp_path.iterdir())) == (0, [])


def test_the_app_imports_on_all_cores_and_ends_with_its_terminal(empty_project, tmp_path):
    archive = write_many_papers(tmp_path / "many.zip", 140)
    app = spawn([*TBCAP, "--db", empty_project.path])
    app.expect("is empty")
    app.send(f"i{archive}\r")
    app.expect("Imported 420 pages")
    app.send("a")
    app.expect("Accepted")
    app.ptyproc.fileobj.close()  # as when an SSH connection drops
    app.ptyproc.wait()
    assert (app.ptyproc.signalstatus, counts(empty_project).accepted) == (signal.SIGHUP, 1)


def test_ctrl_c_stops_an_import_without_a_traceback(tmp_path):
    command = [*TBCAP, "import", write_many_papers(tmp_path / "many.zip", 400), "--db", tmp_path / "p.db"]
    run = spawn(command)
    run.expect(r"Importing [1-9]")
    run.sendintr()
    run.expect(pexpect.EOF)
    assert "Traceback" not in run.before
    assert ("goes on from there" in run.before, run.wait()) == (True, 130)


def test_keys_typed_ahead_land_on_their_pages_while_the_machine_is_busy(tmp_path):
    with new_project(tmp_path / "p.db", sources=[write_many_papers(tmp_path / "many.zip", 12)]) as project:
        in_order = page_ids(project, View())
        load = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4)]
        try:
            app = spawn([*TBCAP, "--db", project.path])
            app.expect("to go")
            app.send("ar\x1br1t\x1bs" * 6 + "q")
            app.expect(pexpect.EOF)
        finally:
            for process in load:
                process.kill()
                process.wait()
        assert page_ids(project, View(Selection(show="accepted"))) == in_order[0:18:3]
        assert page_ids(project, View(Selection(show="rejected"))) == in_order[1:18:3]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["schema"], ["inspect", DEMO_ZIP]])
def test_a_full_disk_on_standard_output_is_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*TBCAP, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (1, "Error: the output cannot be written: No space left on device.\n")


@pytest.mark.parametrize("module", ["click", "sqlmodel"])
def test_ctrl_c_during_start_up_gives_no_traceback(module):
    program = f"""
import sys
class Interrupting:
    def find_spec(name, *_):
        if name == {module!r}:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting)
from tbcap_tui.cli import main
main()"""
    run = subprocess.run([sys.executable, "-c", program, "status"], capture_output=True, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (130, False)


def test_a_pipe_gets_utf8_whatever_the_systems_encoding():
    run = subprocess.run(
        [*TBCAP, "inspect", DEMO_ZIP], capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert "10^{−4}" in run.stdout.decode()


def has_kitty_and_tmux():
    return shutil.which("tmux") and subprocess.run(["infocmp", "xterm-kitty"], capture_output=True).returncode == 0


@pytest.mark.skipif(not has_kitty_and_tmux(), reason="needs tmux, and Kitty's terminfo")
def test_a_picture_passes_through_tmux_to_kitty(tmp_path):
    new_project(tmp_path / "pdf.db", sources=[DEMO_PDF]).close()
    (tmp_path / "conf").write_text("set -g allow-passthrough on\n")
    tmux = ["tmux", "-u", "-L", f"tbcap-test-{os.getpid()}", "-f", tmp_path / "conf"]
    app = spawn([*tmux, "new", *TBCAP, "--db", tmp_path / "pdf.db"], (160, 45), TERM="xterm-kitty", TMUX="")
    try:
        assert app.expect([r"\x1b_G[^;]*f=100[^;]*;iVBOR", pexpect.EOF]) == 0  # how a PNG starts
    finally:
        subprocess.run([*tmux, "kill-server"])
