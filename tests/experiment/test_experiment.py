import csv
import io
import json
from dataclasses import replace

import pytest

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.experiment.formats import FORMATS
from tbcap_tui.experiment.plan import PAPER_CONDITIONS, Plan, published_figures
from tbcap_tui.experiment.running import run_experiment
from tests.captioning.chat_server import chat_server
from tests.captioning.made_up import SECRET, THINGS, made_up_project, record

MODEL = "served/gpt2"


def run(project, cancelled=lambda: False, **plan):
    with Captioner(project.outputs) as captioner:
        return run_experiment(project, Plan(**{"models": (), **plan}), captioner, cancelled=cancelled)


def served(server):
    return {"models": (MODEL,), "settings": {"server": server.url}}


def row(report, name):
    return next(row for row in report.rows if row.id == name)


@pytest.fixture
def project(tmp_path):
    with made_up_project(tmp_path) as project:
        yield project


@pytest.fixture(scope="module")
def full_run(tmp_path_factory):
    with made_up_project(tmp_path_factory.mktemp("run")) as project, chat_server("The ends.") as server:
        return run(project, **served(server)), server.requests


def test_there_is_a_row_for_each_condition_each_baseline_and_best(full_run):
    report, _ = full_run
    others = ["random", "repeat", "bm25-page", "bm25-paper", "best"]
    assert [row.condition for row in report.rows] == [*PAPER_CONDITIONS, *others]
    assert (len(PAPER_CONDITIONS), report.tables, report.papers) == (11, 6, 6)
    assert [caption.text for caption in row(report, "repeat").captions] == [
        f"Sizes of each {t}." for t in sorted(THINGS)
    ]


def test_a_cell_is_the_mean_of_the_captions_behind_it(full_run):
    for each in full_run[0].rows:
        estimate = each.scores["meteor"]
        assert estimate.value == pytest.approx(sum(caption.scores["meteor"] for caption in each.captions) / 6)
        assert estimate.interval[0] - 1e-9 <= estimate.value <= estimate.interval[1] + 1e-9


def test_no_input_is_generated_twice_and_none_holds_a_reference(full_run):
    report, requests = full_run
    inputs = [request["messages"][0]["content"] for request in requests]
    assert sorted(inputs) == sorted({caption.input for row in report.rows if row.model for caption in row.captions})
    assert len(inputs) < 11 * 6
    assert SECRET not in str(inputs)


def test_author_falls_back_to_none_and_is_counted(full_run):
    report, _ = full_run
    assert row(report, f"{MODEL} author").captions == row(report, f"{MODEL} none").captions
    assert "For 6 of 6 tables no sentence in scope cites the table" in report.notes[0]


def test_a_steady_difference_is_significant_and_no_difference_is_not(full_run):
    report, _ = full_run
    [against_baseline] = row(report, "repeat").comparisons
    assert against_baseline.against == "bm25-paper"
    assert "rouge1" in against_baseline.significant
    comparisons = row(report, f"{MODEL} top1-header").comparisons
    assert {each.against: each.significant for each in comparisons} == {f"{MODEL} none": [], f"{MODEL} top1-others": []}


def test_the_papers_figures_stand_beside_its_kinds_of_model(full_run):
    assert row(full_run[0], f"{MODEL} none").published["bleu"] == 5.33
    assert any("repeats its ROUGE-1" in note for note in full_run[0].notes)
    assert published_figures("google-t5/t5-small", "top2-whole")["rouge1"] == 0.090
    assert published_figures("google/flan-t5-base", "none") == published_figures(MODEL, "top1-first-column") == {}


def test_an_interrupted_run_resumes_and_a_finished_one_asks_for_nothing(project):
    with chat_server("One.", "Two.", 401, "Rest.") as server:
        plan = {**served(server), "conditions": ("none",)}
        with pytest.raises(TbcapError, match="refused the key"):
            run(project, **plan)
        report = run(project, **plan)
        assert run(project, **plan) == report
    assert [caption.text for caption in report.rows[0].captions] == ["One.", "Two.", *["Rest."] * 4]
    assert len(server.requests) == 7


def test_a_table_that_a_model_fails_on_leaves_every_row(project):
    with chat_server(400, "Text.") as server:
        report = run(project, **served(server), conditions=("none",))
    assert report.failures[0].startswith("bridge: ")
    assert {len(row.captions) for row in report.rows} == {report.tables} == {5}


def test_it_can_be_cancelled(project):
    with pytest.raises(Cancelled):
        run(project, cancelled=lambda: True)


def test_the_seed_fixes_the_sample_and_the_signature_tells_samples_apart(project):
    first, again, other = (run(project, sample=3, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.tables == 3
    assert first.signature["data"] != other.signature["data"]


def test_few_papers_mark_nothing_and_one_has_no_interval(project):
    few, one = run(project, sample=4), run(project, sample=1)
    assert not any(comparison.significant for row in few.rows for comparison in row.comparisons)
    assert "nothing is marked significant" in few.notes[0]
    assert one.rows[0].scores["rouge1"].interval is None
    assert all(write(one) for write in FORMATS.values())


def test_tables_are_chosen_by_caption_length_and_filters(tmp_path):
    passing = dict.fromkeys(["one_column", "single_table", "three_sentences"], True)
    records = [record("a", caption=["One."]), record("b", filters=passing), record("c", caption=["A.", "B.", "C."])]
    with made_up_project(tmp_path, records) as project:
        chosen = [run(project, **plan).references for plan in ({}, {"least_sentences": 3}, {"strict": True})]
        assert [[table.id for table in tables] for tables in chosen] == [["b", "c"], ["c"], ["b"]]
        with pytest.raises(TbcapError, match="4 sentences or more"):
            run(project, least_sentences=4)


def test_every_format_holds_the_figures_and_the_signature(full_run):
    report, _ = full_run
    value = row(report, "best").scores["rouge1"].value
    for name in ("text", "markdown", "latex"):
        text = FORMATS[name](report)
        assert all(part in text for part in (f"{value:.3f}", "(5.33)", "6 tables from 6 papers", "sha256:")), name
    assert max(map(len, FORMATS["text"](report).splitlines())) < 80
    assert json.loads(FORMATS["json"](report))["rows"][-1]["scores"]["rouge1"]["value"] == value
    lines = {(line["condition"], line["metric"]): line for line in csv.DictReader(io.StringIO(FORMATS["csv"](report)))}
    assert float(lines["best", "rouge1"]["value"]) == value
    assert lines["repeat", "rouge1"]["differs_from"] == "bm25-paper"


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("text", "=a|<b>\\x{_%␛[2J"),
        ("csv", "\n'=a|<b>\\x{_%␛[2J,"),
        ("markdown", r"=a\|\<b\>\\x{\_%␛\[2J"),
        ("latex", r"\textless{}b\textgreater{}\textbackslash{}x\{\_\%"),
    ],
)
def test_a_models_name_stays_text(full_run, name, safe):
    report, _ = full_run
    text = FORMATS[name](replace(report, rows=[replace(report.rows[0], model="=a|<b>\\x{_%\x1b[2J")]))
    assert safe in text
    assert "\x1b" not in text
