import json

import pytest
from click.testing import CliRunner

from tbcap_tui.cli.group import tbcap
from tests.captioning.made_up import made_up_project


@pytest.fixture
def run(tmp_path):
    with made_up_project(tmp_path) as project:
        return lambda *arguments: CliRunner().invoke(tbcap, ["experiment", "--db", str(project.path), *arguments])


def test_two_real_models_are_compared(run):
    models = ["--model", "google-t5/t5-small", "--model", "distilbert/distilgpt2"]
    settings = ["--condition", "top1-whole", "--sample", "2", "--numerals", "--max-new-tokens", "6", "--threads", "1"]
    report = json.loads(run(*models, *settings, "--json").stdout)
    t5, gpt2, *_ = report["rows"]
    assert ["</s>" in row["captions"][0]["input"] for row in (t5, gpt2)] == [True, False]
    assert "31.5" in t5["captions"][0]["input"]
    assert [comparison["against"] for comparison in gpt2["comparisons"]] == [t5["id"]]
    assert "ran:ctranslate2-int8" in report["signature"]["model google-t5/t5-small"]


@pytest.mark.parametrize(("name", "start"), [("a.tex", "\\begin{table"), ("a.csv", "model,"), ("a.txt", "6 tables")])
def test_a_files_suffix_chooses_the_format(run, tmp_path, name, start):
    result = run("--no-models", "--output", str(tmp_path / name))
    assert (result.exit_code, result.stdout) == (0, "")
    assert (tmp_path / name).read_text().startswith(start)


def test_the_project_is_never_overwritten(run, tmp_path):
    result = run("--no-models", "--output", str(tmp_path / "tbcap.db"))
    assert result.exit_code == 1
    assert "the project itself" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--condition", "top4"],
        ["--min-sentences", "1"],
        ["--no-models", "--model", "t5"],
        ["--json", "--format", "csv"],
    ],
)
def test_wrong_usage_exits_with_2(run, arguments):
    assert run(*arguments).exit_code == 2
