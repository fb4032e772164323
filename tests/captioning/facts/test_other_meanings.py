"""Marks and words that mean something else than they do in a table of methods."""

import pytest

from tbcap_tui.captioning.extractive.extraction import candidates
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import RECIPES

CROPS = (("Cultivar", "Yield", "Height"), ("Apex", "3.1", "80.5"), ("Brio", "7.7", "95.2"), ("Coda", "5.2", "88.1"))
SPREAD = (("Group", "Weight"), ("Fed", "3.1 ± 0.2"), ("Fasted", "2.4 ± 0.3"))
BRIO = ((2, 1), (2, 2))


def offered(rows, *body, **more):
    evidence = Evidence(
        rows, label="Table 1", first_sentence="A trial.", page_sentences=body, paper_sentences=body, **more
    )
    return " ".join(each.statement.text for each in candidates(evidence, RECIPES["best"]))


def test_sown_seeds_are_no_runs():
    assert "random seeds" not in offered(SPREAD, "We report the mean weight of 1000 seeds (Table 1).")
    assert "5 random seeds" in offered(SPREAD, "We report the mean over 5 seeds (Table 1).")


def test_bold_is_the_best_only_where_the_paper_says_nothing_else():
    assert "best results" in offered(CROPS, "See Table 1.", bold=BRIO)
    assert "best" not in offered(CROPS, "See Table 1.", "Values over the legal limit are in bold.", bold=BRIO)
    assert "best" not in offered((("Effect", "F ratio", "df"), *CROPS[1:]), "See Table 1.", bold=BRIO)


def test_a_note_on_the_spread_outweighs_the_text():
    said = offered(SPREAD, "Age is reported as mean ± standard deviation.", notes=("Values are means ± SE.",))
    assert "results are the mean" not in said


def test_a_note_on_the_arrows_outweighs_their_usual_meaning():
    assert "better" not in offered((("Site", "IL-6 ↑", "IL-10 ↓"), *CROPS[1:]), notes=("↑ raised; ↓ lowered.",))


@pytest.mark.parametrize(
    ("sentence", "is_true"),
    [
        ("The yield of the cultivars ranged from 3.1 to 7.7 tonnes", True),
        ("The yield of the cultivars ranged from 3.1 to 5.2 tonnes", False),
        ("The measured yield was 80.5 tonnes at the harvest", False),
        ("The measured yield was 7.7 tonnes at the harvest", True),
        ("The measured yield was 7.7 tonnes at the harvest (Fig. 2)", False),
    ],
)
def test_a_number_has_to_be_of_its_column(sentence, is_true):
    assert ("tonnes" in offered(CROPS, f"{sentence} (Table 1).")) == is_true
