"""A whole caption opens with a noun phrase."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.extractive.extraction import statements
from tbcap_tui.captioning.inputs.evidence import Evidence, Length
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.drafting.tables import accepted_tables
from tests.captioning.made_up import made_up_project, record

BEST = RECIPES["best"]
KETTLES = (
    ("Kettle", "Mass (g)", "Boiling time (s)"),
    *((name, "1.5", "212") for name in ("K1", "K2", "K3", "K4", "K5", "K6")),
)


def evidence_of(*body, rows=KETTLES, **more):
    return Evidence(rows, label="Table 2", page_sentences=body, paper_sentences=body, **more)


def title(*body, written="", **more):
    return statements(evidence_of(*body, **more), BEST, written=written)[0].text


@pytest.mark.parametrize(
    "sentence",
    [
        "Table 2 shows the mass and boiling time of six kettles at sea level.",
        "The mass and boiling time of six kettles at sea level are given in Table 2.",
        "In Table 2, we list the mass and boiling time of six kettles at sea level, which vary widely.",
        "We report the mass and boiling time of six kettles at sea level in Table 2.",
        "In addition, the mass and boiling time of six kettles at sea level [3] were summarized in Table 2.",
        "See Table 2 for the mass and boiling time of six kettles at sea level.",
    ],
)
def test_what_a_sentence_announces_is_the_title(sentence):
    assert title(sentence) == "Mass and boiling time of six kettles at sea level."


@pytest.mark.parametrize(
    "sentence",
    [
        "Table 2 shows that the lids were too heavy.",
        "Table 3 shows the lids of six kettles.",
        "Tables 2 and 3 show the lids and the spouts, respectively.",
        "The lids were heavier than the spouts (Table 2).",
        "Table 2 shows a 15.3% improvement of K1 over K2.",
        "Table 2 shows the superiority of our kettle over all others.",
        "The blue regions of the plot are summarised in Table 2.",
        "The lids of the kettles are not shown in Table 2.",
        "We do not report the lids of the kettles in Table 2.",
        "Supplementary Table 2 lists the lids of the kettles.",
        "The lids of the kettles are given in Table 2 of Alder et al. (2010).",
    ],
)
def test_a_claim_or_another_tables_subject_is_no_title(sentence):
    assert title(sentence) == "Mass and boiling time of the different kettles."


def test_a_heading_is_a_topic_before_what_the_table_holds_unless_any_paper_has_it():
    body = "The effect of limescale was plain (Table 2)."
    assert title(body, section="Effect of Limescale").startswith("Effect of limescale: mass and boiling time")
    assert title(section="Results and Discussion") == "Mass and boiling time of the different kettles."


def test_a_statement_becomes_the_effect_that_it_is_about():
    rows = (("", "A", "B"), ("x", "1", "2"), ("y", "3", "4"))
    assert title("Rust reduced the heat flow (Table 2).", rows=rows).startswith("Effect of rust on heat flow")


def test_the_papers_title_gives_a_condition_only_where_the_text_about_the_table_has_it():
    paper = "Boiling Behaviour in Alpine Huts"
    assert title("The alpine huts lent their kettles (Table 2).", paper_title=paper).endswith(" in alpine huts.")
    assert " kettles in alpine" not in title("The shops lent their kettles (Table 2).", paper_title=paper)


@pytest.mark.parametrize(
    ("rows", "opening"),
    [
        ((("Source", "Sum of squares", "df"), ("Lid", "1.5", "2"), ("Error", "0.5", "9")), "Analysis of variance"),
        ((("Gene", "Forward", "Reverse"), ("tin1", "ACGTTGCA", "GGCATTAC")), "Sequences of the primers"),
        (
            (("Maker", "Town", "Trade"), ("Alder", "Leeds", "tin"), ("Birch", "York", "iron")),
            "List of the makers with their town",
        ),
    ],
)
def test_the_heads_say_what_kind_of_table_it_is(rows, opening):
    assert title(rows=rows).startswith(opening)


def test_more_follows_the_title_where_the_papers_other_captions_say_more():
    body = (
        "Table 2 shows the mass of each kettle.",
        "Boiling time is measured from cold water to the whistle of the kettle.",
    )
    terse, wordy = (
        len(statements(evidence_of(*body, other_captions=(Length(8, rest),) * 4), BEST)) for rest in (0, 40)
    )
    assert (terse, wordy) == (1, 2)


def test_a_tables_own_caption_changes_nothing_not_even_by_its_length(tmp_path):
    def draft(folder, caption):
        folder.mkdir()
        parts = (record("bridge", id=name, caption=caption) for name in ("first part", "second part"))
        with made_up_project(folder, list(parts)) as project:
            return [table.evidence("whole") for table in accepted_tables(project)]

    assert draft(tmp_path / "a", ["Sizes."]) == draft(tmp_path / "b", ["Quaffing ale. " * 9, "And more ale."])


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Mass of the K1 and K2 kettles", "Mass of the K1 and K2 kettles."),
        ("Mass of the kettles in Norway and Sweden.", "Mass of the kettles."),
        ("Mass of the kettles after 14 days.", "Mass of the kettles."),
        ("Mass of the kettles and the lids and the lids and the lids", "Mass of the kettles and the lids."),
        ("Mass of the kettles. The lids are red.", "Mass of the kettles."),
        ("Table 2: Mass of the kettles.", "Mass of the kettles."),
        ("Comparison of the mass and the time of.", "Comparison of the mass and the time for the different kettles."),
        ("Mass of the kettles boiled in Norway.", "Mass and boiling time of the different kettles."),
        ("K1 outperforms K2.", "Mass and boiling time of the different kettles."),
        ("Mass &plusmn, SD,.", "Mass and boiling time of the different kettles."),
        ("?", "Mass and boiling time of the different kettles."),
        ("Norway and its kettles.", "Mass and boiling time of the different kettles."),
    ],
)
def test_a_models_title_is_kept_as_far_as_its_names_and_numbers_hold(written, kept):
    assert title(written=written).replace(" for different kettles", "") == kept


WORDS = ["the", "mass", "of", "Table 2", "shows", "in", "(", ")", "is", "given", ",", ":", "and", "Effect", "\0", "K1"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join) | st.text(max_size=12)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(TEXTS, max_size=3).map(tuple), max_size=4).map(tuple), TEXTS, TEXTS, TEXTS)
def test_any_table_gets_a_draft_or_the_reason_why_not(rows, sentence, heading, written):
    evidence = evidence_of(f"{sentence}.", rows=rows, section=heading, paper_title=heading)
    for each in (evidence, replace(evidence, first_sentence=written)):
        generated = Captioner().caption(each, BEST)
        assert bool(generated.text) != bool(generated.why_empty)
    assert all(each.text for each in statements(evidence, BEST, written=written))


def test_of_a_sentence_on_two_tables_only_this_ones_part_counts():
    rows = (("Method", "Train", "Test"), ("Elm", "0.5", "0.6"), ("Oak", "0.7", "0.8"))
    assert title("We compare the accuracy (Table 1) and the RMSE (Table 2).", rows=rows).endswith("in terms of RMSE.")
    assert "lids" not in title("The lids and spouts are given in Tables 2 and 3.")


def test_a_heading_with_a_part_that_the_table_lacks_is_only_the_studys_topic():
    found = title("The kettles boiled (Table 2).", section="Boiling time and taste of tea")
    assert found.startswith("Mass and boiling time")


@pytest.mark.parametrize(
    ("heads", "said", "not_said"),
    [
        (("Body", "Radius^{2} (m)", "Mass (kg)"), "Radius^{2} and mass", "Radius and"),
        (("Group", "HR (bpm)", "95% CI"), "", "Hazard"),
        (("Cart", "Forward speed", "Reverse speed"), "speed", "Primer"),
    ],
)
def test_a_head_keeps_its_power_and_one_word_makes_no_kind_of_table(heads, said, not_said):
    found = title(rows=(heads, ("A1", "1.5", "3.2"), ("B2", "0.2", "0.1")))
    assert (said in found, not_said in found) == (True, False)


METHODS = (("Method", "Train", "Test"), ("Elm", "0.5", "0.6"), ("Oak", "0.7", "0.8"))


def test_rows_are_counted_only_as_the_paper_counts_them():
    assert "the six copper kettles" in title("We bought six copper kettles.", paper_title="Six copper kettles")
    assert "seven" not in title("We bought seven copper kettles.")


def test_a_heading_that_names_one_of_the_compared_groups_is_no_topic():
    rows = (("Water", "Mass (g)"), ("Hard well water", "1.5"), ("Soft rain", "1.6"), ("Melted snow", "1.7"))
    assert not title(rows=rows, section="Hard well water").startswith("Hard well water")


def test_of_a_heading_with_two_subjects_only_this_tables_is_its_topic():
    assert "price" not in title(section="Boiling time and retail prices of kettles")


def test_one_of_several_metrics_is_not_the_tables():
    written = title("We give the ECE, AUC and Brier Score for each (Table 2).", rows=METHODS)
    assert written == "ECE, AUC and Brier Score: comparison of elm and oak."


def test_a_sentence_on_many_tables_gives_no_title():
    assert "town" not in title("We present the yields of all towns (Table 1, Table 2, Table 3, Table 4).")


def test_a_question_leaves_no_mark_in_a_title():
    assert "?" not in title("The kettle in huts (Table 2).", paper_title="Can a pot replace the kettle in huts?")


def test_what_two_tables_hold_between_them_is_not_ones_title():
    assert "iron" not in title("Table 1 and Table 2 give the mass of tin and iron kettles.")


def test_a_row_at_baseline_is_no_method():
    assert "methods" not in title(rows=(("", "Mass (g)"), ("Ratio to baseline", "1.5"), ("Final", "1.6")))


def test_a_title_neither_miscounts_the_rows_nor_names_other_methods():
    assert "12" not in title("Table 2 shows the mass and boiling time of 12 kettles.")
    assert "GPT" not in title("Table 2 shows the accuracy of GPT-2 and T5 on riddles.", rows=METHODS)


def test_a_colon_in_brackets_does_not_part_a_papers_title():
    assert "Apis)" not in title(rows=(("", "A"), ("x", "y")), paper_title="Bees (Apidae: Apis) of small hill farms")
