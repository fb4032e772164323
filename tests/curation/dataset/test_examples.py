"""Training examples, and tables that run over pages."""

from dataclasses import replace

import pytest

from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.dataset.examples import Training
from tbcap_tui.curation.dataset.joining import joined
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.state import PageState
from tbcap_tui.paper.reading import Span, Table
from tests.support import CONTINUED, LONG, accept_by_rule, record, records, state_of, write_records

T5 = RECIPES["paper-t5"]


@pytest.fixture
def example(empty_project, tmp_path):
    def of(training, **fields):
        import_paths(empty_project, [write_records(tmp_path / "in.jsonl", record(**fields))])
        return next(iter(records(empty_project, training=training)), None)

    return of


@pytest.mark.parametrize(
    ("training", "text", "target"),
    [
        (Training(T5), "Model Score Ours </s> Scores.", "Higher is better."),
        (
            Training(replace(T5, numerals=True), "whole"),
            "Model Score Ours 0.9 </s> Caption:",
            "Scores. Higher is better.",
        ),
        (Training(replace(T5, part="header")), "Model Score </s> Scores.", "Higher is better."),
        (
            Training(replace(T5, numerals=True), table_form="markdown"),
            "| Model | Score |\n| --- | --- |\n| Ours | 0.9 | </s> Scores.",
            "Higher is better.",
        ),
        (
            Training(replace(T5, part="others"), table_form="html"),
            "<table><tbody><tr><td>Ours</td><td></td></tr></tbody></table> </s> Scores.",
            "Higher is better.",
        ),
    ],
)
def test_the_options_shape_the_input(example, training, text, target):
    made = example(training)
    assert (made["input"], made["target"], "messages" in made) == (text, target, False)


def test_messages_are_a_question_and_its_answer(example):
    made = example(Training(RECIPES["best"], messages=True))
    assert made["messages"] == [
        {"role": "user", "content": made["input"]},
        {"role": "assistant", "content": made["target"]},
    ]


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_a_caption_that_the_body_repeats_stays_out_of_the_input(example, recipe):
    repeated = "The score of our model is measured on the long test set."
    made = example(
        Training(recipe),
        caption=["Scores.", repeated],
        sentences=[repeated.upper(), repeated, "Ours is a small model."],
    )
    assert "long test set" not in made["input"].lower()


def test_a_table_whose_cells_hold_its_target_is_left_out(example):
    assert example(Training(T5), rows=[["Higher is better."]]) is None


def test_parts_are_joined_without_the_repeated_header(project):
    accept_by_rule(project)
    apart = {each["page"]: each for each in records(project)}
    together = {each["page"]: each for each in records(project, join=True)}
    first, second = apart[LONG], apart[CONTINUED]
    assert second["rows"][0] == first["rows"][0]
    assert (together[LONG]["rows"], together[LONG]["parts"]) == (
        first["rows"] + second["rows"][1:],
        [first["id"], second["id"]],
    )
    assert set(apart) - set(together) == {CONTINUED}
    reading = state_of(project, CONTINUED).reading
    assert problems(PageState(reading), reading.tables[0]) == []


def test_marks_move_with_their_rows_and_a_part_with_no_header_keeps_its_first_row():
    first = Table(1, (("A", "B"), ("1", "2")))
    second = Table(1, (("a", " b"), ("3", "")), spans=(Span(1, 0, 1, 2),), bold=((0, 0), (1, 0)))
    whole = joined([first, second, Table(1, (("5", "6"),))])
    assert (whole.rows[2:], whole.spans, whole.bold) == ((("3", ""), ("5", "6")), (Span(2, 0, 1, 2),), ((2, 0),))


def test_a_part_with_other_columns_stays_apart(empty_project, tmp_path):
    parts = record("a", paper="p"), record("b", paper="p", continues="a", rows=[["1", "2", "3"]])
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *parts)])
    assert [each["parts"] for each in records(empty_project, join=True)] == [["a"], ["b"]]
