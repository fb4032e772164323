import inspect
import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import tbcap_tui
from tbcap_tui.cli.group import tbcap
from tbcap_tui.curation import status
from tbcap_tui.layout import reader
from tbcap_tui.logs import log_path
from tbcap_tui.tui import keys
from tests.cli.reference import TARGET, reference
from tests.support import DEMO_ZIP, HOSTILE, PAGES, PASSING, accept, record, write_records

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, code=0):
        result = CliRunner().invoke(tbcap, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke


def test_the_whole_job_with_results_on_stdout_and_messages_on_stderr(run, tmp_path):
    for arguments in (
        ["import", DEMO_ZIP],
        ["accept", "--passing", "--sure"],
        ["export", "out.jsonl"],
        ["publish", "set"],
    ):
        result = run(*arguments)
        assert (result.stdout, bool(result.stderr)) == ("", True)
    assert "not be redistributed" in result.stderr
    figures = json.loads(run("status", "--json").stdout)
    assert [figures[name] for name in ("pages", "pending", "accepted", "rejected", "tables")] == [12, 5, 5, 0, 5]
    assert {json.loads(line)["decided_by"] for line in Path("out.jsonl").read_text("utf-8").splitlines()} == {
        "rule:passing+sure"
    }
    copy = run("backup").stdout.strip()
    assert "12 pages" in run("merge", copy, "--db", "merged.db").stderr
    assert run("status", "--db", "merged.db").stdout == run("status").stdout
    assert "Read 0 pages" in run("refresh").stderr


def test_the_project_is_named_by_option_then_variable_then_default(run, monkeypatch, tmp_path):
    run("import", DEMO_ZIP)
    monkeypatch.setenv("TBCAP_DB", "variable.db")
    run("import", DEMO_ZIP)
    run("--db", "before.db", "import", DEMO_ZIP)
    run("import", DEMO_ZIP, "--db", "after.db")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["after.db", "before.db", "tbcap.db", "variable.db"]


def test_inspect_needs_no_project_and_goes_on_past_a_bad_file(run, tmp_path):
    (tmp_path / "bad\x1b.txt").write_bytes(PAGES[PASSING] + b"oops\t1")
    result = run("inspect", "--json", "bad\x1b.txt", DEMO_ZIP, code=1)
    assert [json.loads(line)["page"] for line in result.stdout.splitlines()] == list(PAGES)
    assert result.stderr.startswith(f"bad␛.txt:{PAGES[PASSING].count(10) + 1}: expected 10")
    assert "FAIL  single table: 2 tables" in run("inspect", DEMO_ZIP).stdout
    assert not Path("tbcap.db").exists()


def test_check_lists_suspect_records_as_text(run, tmp_path):
    run("import", write_records(tmp_path / "in.jsonl", record(), record(HOSTILE, caption=[])))
    assert run("check").stdout == HOSTILE.replace("\x1b", "␛") + ": no caption\n"
    assert json.loads(run("check", "--json").stdout)["id"] == HOSTILE


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("accept", 2, "Give --passing"),
        ("accept --all --sure", 2, "Give --passing"),
        ("import x --passing", 2, "go with --sample"),
        ("export out.csv", 2, ".jsonl or .parquet"),
        ("publish out --splits 50/10/10", 2, "add up to 100"),
        ("review --share 4/3", 2, "such as 1/3"),
        ("import missing.zip", 1, "missing.zip: No such file"),
        ("import x --images missing", 1, "no such folder or zip"),
        ("export out.json", 1, "No accepted table"),
        ("export tbcap.db", 1, "project itself"),
        ("status --db missing.db", 1, "no project at missing.db"),
        ("status --curator rule:me", 1, "curator's name"),
        ("merge tbcap.db", 1, "is this project"),
        ("merge missing.db", 1, "no project at missing.db"),
        ("review", 1, "needs a terminal"),
    ],
)
def test_a_failure_has_its_exit_code_and_a_message(run, arguments, code, message):
    run("import", DEMO_ZIP)
    assert message in run(*arguments.split(), code=code).stderr


def test_every_command_option_and_key_is_documented():
    assert TARGET.read_text("utf-8") == reference(), "run: python -m tests.cli.reference"
    curating = (DOCS / "curating.md").read_text("utf-8")
    assert [name for name in keys.BY_NAME if f"`{name}`" not in curating] == []


def test_the_public_api(project):
    assert set(tbcap_tui.__all__) >= {"read_pages", "analyse_page", "open_project", "iter_tables", "generate", "score"}
    analysed = {name: tbcap_tui.analyse_page(name, tokens) for name, tokens in tbcap_tui.read_pages(DEMO_ZIP)}
    accept(project, PASSING)
    with tbcap_tui.open_project(str(project.path)) as opened:
        made = tbcap_tui.generate(opened, "best")
        (table,) = tbcap_tui.iter_tables(opened, strict=True)
    assert table["rows"] == analysed[PASSING]["tables"][0]["rows"]
    assert table["generated"] == [made[table["id"]]]
    assert (
        tbcap_tui.score(table["generated"][0]["text"], " ".join(table["caption"][1:]))
        == table["generated"][0]["scores"]
    )
    with pytest.raises(tbcap_tui.TbcapError, match="No such file"):
        list(tbcap_tui.read_pages("missing.txt"))


def test_the_labelled_sets_import_whole(run, shared_data):
    stated = [json.loads(line) for line in (shared_data / "scigen" / "tables.jsonl").read_bytes().splitlines()]
    run("import", shared_data / "scigen" / "tables.jsonl")
    run("export", "out.json")
    exported = {each["id"]: each for each in json.loads(Path("out.json").read_text("utf-8"))}
    assert [each["id"] for each in stated if exported[each["id"]] | each != exported[each["id"]]] == []
    assert "Imported 1,583 pages" in run("import", shared_data / "docbank" / "pages.zip").stderr


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("interface-*.json")), ids=lambda path: path.name)
def test_each_released_interface_is_still_offered(path):
    released, ctx = json.loads(path.read_text("utf-8")), click.Context(tbcap)
    for name, flags in released["commands"].items():
        options = tbcap.get_command(ctx, name).get_params(ctx)
        assert set(flags) <= {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    for name, parameters in released["functions"].items():
        assert list(inspect.signature(getattr(tbcap_tui, name)).parameters)[: len(parameters)] == parameters
    assert set(released["names"]) <= set(tbcap_tui.__all__)


def fail(*_, **__):
    raise ZeroDivisionError("a fault\nof two lines")


def test_an_unexpected_error_is_one_line_that_names_the_log(run, project, monkeypatch, logged_errors):
    monkeypatch.setattr(status, "counts", fail)
    (line,) = run("status", "--db", project.path, code=1).stderr.splitlines()
    assert line.endswith(str(log_path()))
    assert "in fail" in log_path().read_text("utf-8")
    logged_errors.clear()


def test_the_log_keeps_the_page_and_the_traceback_of_a_failed_reading(run, monkeypatch, logged_errors):
    monkeypatch.setattr(reader, "find_floats", fail)
    assert "could not be read (ZeroDivisionError)" in run("inspect", DEMO_ZIP).stdout
    assert all(words in log_path().read_text("utf-8") for words in (PASSING, "in fail"))
    logged_errors.clear()


def test_verbose_shows_each_step(run):
    assert PASSING not in run("inspect", DEMO_ZIP).stderr
    assert PASSING in run("--verbose", "inspect", DEMO_ZIP).stderr
    assert PASSING in run("inspect", DEMO_ZIP, "--verbose").stderr
