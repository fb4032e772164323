"""A quotation is used only where it is about the table, and the table does not deny it."""

import pytest

from tbcap_tui.captioning.extractive.extraction import candidates
from tbcap_tui.captioning.inputs import paper_index
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import RECIPES

ROWS = (("Method", "Accuracy", "RMSE"), ("ElmNet", "81.0", "3.5"), ("OakNet", "90.5", "1.5"), ("AshNet", "85.0", "2.5"))
MENTION = "Table 1 has the scores."


def offered(*body, rows=ROWS, **more):
    evidence = Evidence(
        rows, label="Table 1", first_sentence="Trees.", page_sentences=body, paper_sentences=body, **more
    )
    return {each.statement.text: each.statement.kind for each in candidates(evidence, RECIPES["best"])}


@pytest.mark.parametrize(
    "sentence",
    [
        "We measure the accuracy of each method on the rings of felled trunks.",
        "We measure the accuracy of OakNet on the rings of felled trunks.",
        "For OakNet, the accuracy on the rings of felled trunks is set at 90.5.",
        "Table 1 shows that OakNet outperforms the other methods on the rings of felled trunks.",
    ],
)
def test_what_agrees_with_the_table_is_quoted(sentence):
    assert "quotation" in offered(MENTION, sentence).values()


@pytest.mark.parametrize(
    "sentence",
    [
        "We measure the accuracy of PineNet on the rings of felled trunks with each method.",
        "For OakNet, the accuracy on the rings of felled trunks is set at 93.5.",
        "For OakNet, the accuracy on the rings of felled trunks is set at 85.0.",
        "We measure the accuracy of each method on the rings of 400 felled trunks.",
        "We measure the accuracy of the seven methods on the rings of felled trunks.",
        "The blue regions indicate the accuracy of each method on felled trunks.",
        "We measure the accuracy of each method on felled trunks in Figure 2.",
        "Table 1 shows that ElmNet outperforms the other methods on the rings of felled trunks.",
        "Table 1 shows that ElmNet has a higher accuracy than AshNet on the rings of felled trunks.",
        "Table 1 shows that OakNet does not beat AshNet in accuracy on the rings of felled trunks.",
        "Table 1 shows that ElmNet ranks first in accuracy on the rings of felled trunks.",
        "Table 1 shows that OakNet fails to outperform AshNet on the rings of felled trunks.",
        "Table 1 shows that OakNet is consistently outperformed on the rings of felled trunks.",
        "For OakNet, the accuracy on the rings of felled trunks is set at −90.5.",
        "We thank the method and accuracy workshop for the rings of felled trunks.",
    ],
)
def test_other_names_numbers_figures_and_denied_claims_are_not(sentence):
    assert "quotation" not in offered(MENTION, sentence).values()


def test_a_sentence_that_follows_a_figures_is_the_figures():
    sentence = "We measure the accuracy of each method on the rings of felled trunks."
    assert "quotation" not in offered(MENTION, "Figure 2 has the rings.", sentence).values()


@pytest.mark.parametrize(
    "rows",
    [
        (("Method", "Survival time"), ("Placebo", "3.1"), ("Drug", "7.7")),
        (("Model", "Params"), ("Tiny", "5M"), ("Large", "300M")),
    ],
)
def test_a_name_alone_makes_no_winner(rows):
    assert not {"leader", "highest", "direction"} & set(offered(rows=rows).values())


@pytest.mark.parametrize(
    ("head", "body"),
    [("Survival time ↑", ()), ("Survival time", ("A longer survival time is better.",))],
)
def test_an_arrow_or_the_paper_gives_the_direction(head, body):
    rows = (("Method", head), ("Placebo", "3.1"), ("Drug", "7.7"))
    said = "Drug outperforms the other methods on Survival time, with 7.7 against 3.1 for Placebo."
    assert offered(*body, rows=rows)[said] == "leader"


def test_without_a_direction_the_highest_is_no_more_than_that():
    rows = tuple(row[:2] for row in ROWS)
    assert offered(rows=rows)["Of all the methods, OakNet has the highest Accuracy."] == "highest"


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("We report the median ± standard deviation.", "The results are the median and standard deviation."),
        ("We report the mean ± standard deviation.", "The results are the mean and standard deviation."),
        ("We report the standard deviation.", "The value after ± is the standard deviation."),
    ],
)
def test_the_centre_is_named_as_the_paper_names_it(sentence, said):
    rows = (("Tree", "Height"), ("Elm", "8.1 ± 0.2"), ("Oak", "9.5 ± 0.1"))
    assert offered(sentence, rows=rows)[said] == "spread"


def test_a_paper_is_indexed_once_for_all_of_its_tables():
    body = tuple(f"Table {number} has the scores of run {number}." for number in range(1, 21))
    paper_index._index.cache_clear()
    for number in range(1, 21):
        candidates(
            Evidence(ROWS, label=f"Table {number}", page_sentences=body[:2], paper_sentences=body), RECIPES["best"]
        )
    assert paper_index._index.cache_info().misses == 1


def test_what_is_said_to_be_reported_has_to_be_in_the_table():
    assert (
        "quotation"
        not in offered(MENTION, "We report the number of saw cuts for the accuracy of each method.").values()
    )


def test_a_spread_that_is_said_of_another_table_is_not_this_ones():
    rows = (("Tree", "Height"), ("Elm", "8.1 ± 0.2"), ("Oak", "9.5 ± 0.1"))
    assert "spread" not in offered(MENTION, "Table 2 reports the mean ± standard error.", rows=rows).values()


def test_a_direction_has_to_be_said_of_the_column_itself():
    rows = (("Method", "Survival time"), ("Placebo", "3.1"), ("Drug", "7.7"))
    body = (
        "A shorter time to surgery means better survival.",
        "Placebo outperforms the drug in survival time of mice (Table 1).",
    )
    assert not [text for text in offered(*body, rows=rows) if "outperforms" in text]


def test_a_count_is_not_given_to_another_row():
    rows = (("Group", "Patients", "Deaths"), ("Placebo", "120", "45"), ("Drug", "118", "12"))
    said = "In the placebo group, {} deaths were recorded during the winter months (Table 1)."
    assert ["quotation" in offered(said.format(n), rows=rows).values() for n in (45, 12)] == [True, False]


@pytest.mark.parametrize(
    "body",
    [
        ("Table 1 has the median height.", "Age is reported as mean ± standard deviation."),
        ("Values are given as medians.", "We repeat each experiment 5 times."),
        ("We report the best result over 5 runs.",),
    ],
)
def test_nothing_is_called_a_mean_that_may_be_another_statistic(body):
    rows = (("Tree", "Height"), ("Elm", "8.1 ± 0.2"), ("Oak", "9.5 ± 0.1"))
    assert not [
        text
        for text, kind in offered(*body, rows=rows).items()
        if kind != "quotation" and ("mean" in text or "aver" in text)
    ]
