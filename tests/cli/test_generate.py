import json

import pytest
from click.testing import CliRunner

from tbcap_tui.cli.group import tbcap
from tests.captioning.chat_server import chat_server
from tests.captioning.made_up import SECRET, made_up_project


@pytest.fixture
def run(tmp_path):
    with made_up_project(tmp_path) as project:
        return lambda *arguments: CliRunner().invoke(tbcap, ["--db", str(project.path), *arguments])


def test_drafts_go_to_standard_output_and_a_second_run_skips_them(run):
    first, second = run("generate", "--limit", "1"), run("generate", "--limit", "1")
    assert first.exit_code == second.exit_code == 0
    assert first.stdout.startswith("bridge\n  draft: Length is the distance")
    assert "METEOR" in first.stdout
    assert (second.stdout, second.stderr) == ("", "Drafted 0 captions; 1 already current.\n")


def test_the_papers_recipe_reaches_the_export(run, tmp_path):
    settings = ["--model", "google-t5/t5-small", "--part", "others", "--numerals", "--max-new-tokens", "8"]
    result = run("generate", "--recipe", "paper-t5", *settings, "--limit", "2", "--threads", "1", "--json")
    printed = {line["id"]: line for line in map(json.loads, result.stdout.splitlines())}
    run("export", str(tmp_path / "out.json"))
    bridge, canal, *rest = json.loads((tmp_path / "out.json").read_text())
    [generated] = bridge["generated"]
    assert (
        generated["input"] == "North bridge 31.5 South 12 The north bridge was built last. </s> Sizes of each bridge."
    )
    assert generated["text"] == printed["bridge"]["text"] != ""
    assert SECRET not in json.dumps(canal["generated"])
    assert [record["generated"] for record in rest] == [[]] * 4


def test_a_models_text_cannot_drive_the_terminal_and_its_numbers_are_flagged(run):
    with chat_server("\x1b]0;title\x07 77 m", 400) as server:
        result = run("generate", "--model", "served", "--server", server.url, "--limit", "2")
    assert "\x1b" not in result.output
    assert "in neither the table nor the paper: 0, 77" in result.stdout
    assert result.exit_code == 1
    assert "canal: " in result.stderr


def test_a_model_that_cannot_be_had_exits_with_1(run, tmp_path):
    result = run("generate", "--recipe", "paper-gpt2", "--model", str(tmp_path / "missing"))
    assert result.exit_code == 1
    assert "There is no model folder" in result.stderr


@pytest.mark.parametrize(
    "arguments", [["--recipe", "worst"], ["--limit", "0"], ["--retrieval", "none"], ["--model", "m", "--server", "x"]]
)
def test_wrong_usage_exits_with_2(run, arguments):
    assert run("generate", *arguments).exit_code == 2
