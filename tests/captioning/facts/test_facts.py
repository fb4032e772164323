import pytest

from tbcap_tui.captioning.extractive.extraction import candidates
from tbcap_tui.captioning.facts.contradictions import contradictions
from tbcap_tui.captioning.facts.values import value_of
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.paper.reading import Span, Table

ROWS = (
    ("Method", "Accuracy", "RMSE"),
    ("Elm", "81.0 ± 0.2", "3.5"),
    ("Oak", "90.5 ± 0.1", "1.5"),
    ("Ash", "85.0 ± 0.3", "2.5"),
)
BEST = ((2, 1), (2, 2))


def facts(rows=ROWS, body=(), **marks):
    evidence = Evidence(
        rows, label="Table 1", first_sentence="Trees.", page_sentences=body, paper_sentences=body, **marks
    )
    return {each.statement.kind: each.statement for each in candidates(evidence, RECIPES["best"])}


@pytest.mark.parametrize(
    ("cell", "number", "error"),
    [
        ("−3.5", -3.5, None),
        ("1,200", 1200, None),
        ("4.2 ± 0.1^{†}", 4.2, 0.1),
        ("2 × 10^{−3}", 0.002, None),
        ("3M", 3e6, None),
    ],
)
def test_a_cell_is_read_as_a_number(cell, number, error):
    assert (value_of(cell).number, value_of(cell).error) == (pytest.approx(number), error)


def test_bold_and_underlining_are_explained_with_their_cells():
    found = facts(bold=BEST, underlined=((3, 1), (3, 2)))
    assert found["bold"].text == "The best results in each column are in bold, and the second best are underlined."
    assert found["bold"].cells[:2] == BEST
    assert found["direction"].text == "Higher is better for Accuracy, and lower for RMSE."
    assert found["leader"].text == "Oak outperforms the other methods in both columns."


def test_nothing_is_said_of_bold_that_is_not_the_best():
    assert not facts(bold=((3, 1), (3, 2))).keys() & {"bold", "direction", "leader"}


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (
            ("We report the standard error over five seeds.",),
            "The value after ± is the standard error over 5 random seeds.",
        ),
        (("The noise has a standard deviation of 2 in all runs.",), None),
        (("We report the standard error.", "We report the standard deviation too."), None),
        ((), None),
    ],
)
def test_what_follows_a_plus_minus_is_said_only_where_the_paper_is_clear(body, said):
    assert getattr(facts(body=body).get("spread"), "text", None) == said


def test_names_marks_and_arrows():
    rows = (("Tree", "RMSE ↓", "k"), ("Elm^{†}", "1", "2"))
    body = (
        "We use the root mean square error (RMSE).",
        "Here k is the number of rings.",
        "A dagger marks a felled tree.",
    )
    found = facts(rows, body)
    assert [found[kind].text for kind in ("head_names", "symbols", "marks", "arrows")] == [
        "RMSE is the root mean square error.",
        "In the table, k is the number of rings.",
        "A dagger (†) marks a felled tree.",
        "The arrow ↓ indicates that lower values are better.",
    ]
    assert found["head_names"].passages == body[:1]


WIDE = (
    ("Method", "Acc", "F1", "AUC"),
    ("Elm", "81.0", "70.0", "0.5"),
    ("Oak", "90.5", "75.0", "0.9"),
    ("Ash", "85.0", "72.0", "0.7"),
)


@pytest.mark.parametrize(
    ("bold", "caption", "found"),
    [
        (
            ((2, 1), (2, 2), (3, 3)),
            "The best is in bold.",
            ["0.7 (row 4, column 4) is bold as the best, but 0.9 (row 3, column 4) is better"],
        ),
        (((2, 1), (2, 2), (2, 3)), "The best is in bold.", []),
        (((2, 1), (2, 2), (3, 3)), "Bold is best, within the error.", []),
        (((2, 1), (2, 2), (3, 3)), "The best, with errors taken into account, is in bold.", []),
        ((), "Oak reaches 91.5 here.", ["the caption gives 91.5 for Oak, but the table has 90.5 (row 3, column 2)"]),
        ((), "Oak reaches 90.5, and has 5.5 points more.", []),
    ],
)
def test_a_caption_that_the_cells_contradict(bold, caption, found):
    assert list(contradictions(Table(1, WIDE, bold=bold), [caption])) == found


def test_a_few_bold_cells_among_many_rows_are_not_called_the_best():
    rows = (("Site", "p", "q"), *((f"Site {n}", f"0.{n + 2}", "0.1") for n in range(6)))
    assert "bold" not in facts(rows, bold=((1, 1), (3, 1)))


def test_settings_are_not_said_to_be_averaged():
    body = ("Table 1 has them, and we average over 5 runs.",)
    assert "runs" not in facts((("Gait", "Phase"), ("Walk", "0.5"), ("Trot", "0.25")), body)
    assert "runs" in facts((("Gait", "Error"), ("Walk", "0.5"), ("Trot", "0.25")), body)


def test_an_arrow_over_the_names_says_nothing_of_the_values():
    assert "arrows" not in facts((("Model ↓", "Size"), ("Elm", "1"), ("Oak", "2")))


def test_another_experiments_splits_are_not_this_tables():
    far = Evidence(ROWS, label="Table 1", first_sentence="Trees.", paper_sentences=("We average over 20 splits.",))
    assert "runs" not in {each.statement.kind for each in candidates(far, RECIPES["best"])}


def test_a_group_head_gives_its_columns_their_direction():
    head = (("", "Loss", "", "Accuracy", ""), ("Set", "old", "new", "old", "new"))
    rows = (*head, *((name, "3.5", "1.5", "0.6", "0.7") for name in ("Elm", "Oak")))
    table = Table(1, rows, 2, (Span(0, 1, 1, 2), Span(0, 3, 1, 2)), bold=((2, 2), (2, 4), (3, 2), (3, 4)))
    assert list(contradictions(table, ["The best are bold."])) == []
    assert facts(rows, header_rows=2, spans=table.spans, bold=table.bold)["bold"].cells
