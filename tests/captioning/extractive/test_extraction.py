from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.extractive.extraction import candidates
from tbcap_tui.captioning.extractive.quotations import quotable
from tbcap_tui.captioning.inputs.evidence import Evidence, Neighbour
from tbcap_tui.captioning.inputs.tidying import tidy, without_loops
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.captioning.retrieval import retrieve
from tbcap_tui.paper.sentences import split_sentences

BEST = RECIPES["best"]


def best(evidence):
    return Captioner().caption(evidence, BEST)


def with_body(evidence, *sentences):
    return replace(evidence, page_sentences=sentences, paper_sentences=sentences, mentions=())


@pytest.mark.parametrize(
    ("sentence", "tidied"),
    [
        ("As shown in Table 2, the spans are short.", "The spans are short."),
        ("The spans are short, as can be seen from Tab. 2.", "The spans are short."),
        ("The spans, as listed in Table 2, are short.", "The spans are short."),
        ("The spans are short (see Table 2 and Fig. 1).", "The spans are short."),
        ("Spans are short (Table 2, rows with k = 0).", "Spans are short (rows with k = 0)."),
        ("Spans are compared in Table 2(b).", "Spans are compared in panel (b)."),
        ("However, Table 2 shows that the spans are short.", "The spans are short."),
        ("From Table 2, we can see that mBERT wins.", "mBERT wins."),
        ("In Table 2 we list each span.", "We list each span."),
        ("Table 2 lists each span.", "The table lists each span."),
        ("Each span is listed in Table 2 below.", "Each span is listed here."),
        ("The load is [equation], where k is the stiffness.", "Here k is the stiffness."),
        ("The peak load, [equation], is small.", "The peak load is small."),
        ("The load is, [equation], for each span.", "The load is, [equation], for each span."),
        ("Take the load, [equation], where k runs to 5.", "Take the load, [equation], where k runs to 5."),
        ("Two spans failed.^{3} We go on.", "Two spans failed."),
        ("As we can see, the spans are short.", "The spans are short."),
        ("The spans are short (see Sec. 4 for the reason).", "The spans are short."),
        ("The flux grows with temperature^{4} here.", "The flux grows with temperature^{4} here."),
        ("As shown in Table 20, spans are short.", "As shown in Table 20, spans are short."),
        ("As shown in Table 2.1, spans are short.", "As shown in Table 2.1, spans are short."),
        ("Tables 2 and 3 list each span.", "Tables 2 and 3 list each span."),
        ("We do not see that spans are short.", "We do not see that spans are short."),
        ("ridges are listed in Table 2.", "ridges are listed here."),
    ],
)
def test_tidying(sentence, tidied):
    assert tidy(sentence, "Table 2") == tidied


@pytest.mark.parametrize(
    ("sentence", "stands_alone"),
    [
        ("The rate is the share of spans below a given length.", True),
        ("The rate is computed as described below.", False),
        ("Each span is weighed before its deck is laid.", True),
        ("Its deck is laid in one piece.", False),
        ("The load is the force corresponding to one lorry.", True),
        ("The corresponding load is one lorry.", False),
        ("The spans are timed, and these spans are weighed twice.", True),
        ("These piers are weighed twice.", False),
        ("The latter is weighed twice.", False),
    ],
)
def test_a_quotation_needs_no_other_sentence(sentence, stands_alone):
    assert (sentence in quotable(sentence, "Table 2", set())) == stands_alone


def test_a_cultivar_ends_no_sentence():
    assert len(split_sentences("We grew the melon cv. Early Dawn in pots. It did well.")) == 2


def test_a_rewrite_loses_its_loops_and_its_unfinished_end():
    assert without_loops("Spans. They are long. They are long. They are", "Spans.") == "They are long."
    assert without_loops("A title with no stop", None) == "A title with no stop"


def test_best_finds_what_defines_the_columns(evidence):
    generated = best(evidence)
    assert "Span is the distance between the two bearings." in generated.text
    assert "40 kN" not in generated.text  # which the table does not have
    assert "weather" not in generated.text
    assert "Table" not in generated.text
    assert generated.model is None


def test_a_note_of_the_table_is_used(evidence):
    note = "Starred figures were read from old drawings of the bridge."
    assert note in best(replace(with_body(evidence), notes=(note,))).text


@pytest.mark.parametrize(
    "sentence",
    [
        "tion of each bridge grows with its span and its age.",
        "The deflection of each bridge grows with its span and",
        "The deflection of a bridge follows from [equation] for each span.",
        "This makes the deflection of each bridge grow with its span.",
        "Table 7 gives the span, age and owner of each bridge.",
        "Table 1: Span, age and owner of each bridge.",
        "Figure 3. The span, age and owner of each bridge.",
        "Table 1 shows the deflection of the two footbridges.",
        "The results are shown in Table 1.",
        "1 and 2 have the largest span, age and deflection of any bridge.",
        "The span and age of each bridge give its defl→ect−ion under load.",
        "The span, age and owner of each bridge are described in section .",
        "We end this section with the span, age and owner of each bridge.",
        "The span and age of each bridge contfrl=ib2u=tion|kF2|2t.o its deflection.",
        "See Table 1 for the span, age and owner of each bridge.",
        "As seen in Table 1 and in earlier work, the deflection of each bridge grows with its age.",
    ],
)
def test_what_cannot_stand_in_a_caption_is_no_candidate(evidence, sentence):
    good = "Deflection is measured at the middle of the span of each bridge."
    assert {
        each.statement.source
        for each in candidates(with_body(evidence, sentence, good), BEST)
        if each.statement.kind == "quotation"
    } == {good}


def test_nothing_is_said_twice(evidence):
    said = "Span is the distance between the two bearings of a bridge."
    text = best(with_body(evidence, said, f"Thus, {said.lower()}", said.replace("two ", ""))).text
    assert text.count("distance") == 1


def test_a_whole_caption_opens_with_what_the_table_shows(evidence):
    generated = best(replace(evidence, first_sentence=None))
    assert generated.task == "whole"
    assert generated.grounds[0].passages == ("Table 1 gives the deflection of each bridge.",)
    assert generated.text.startswith("Deflection of each bridge")


def test_with_no_body_text_a_range_is_given_or_else_nothing(evidence):
    assert (
        best(with_body(evidence)).text
        == "The values under “Deflection” range from 3e−2 for Brindle to 4.2 for Aldwater."
    )
    empty = best(replace(with_body(evidence), rows=(("a", "b"),)))
    assert (empty.text, empty.why_empty[:31]) == ("", "None of the paper's text is in ")


def test_two_tables_of_a_paper_never_quote_the_same_sentence(evidence):
    text = evidence.paper_sentences
    tables = tuple(Neighbour(label, evidence.rows, evidence.page_sentences) for label in ("Table 1", "Table 10"))
    one, other = (
        set(retrieve(replace(evidence, label=table.label, mentions=(), neighbours=tables, place=place), BEST))
        & set(text)
        for place, table in enumerate(tables)
    )
    assert one | other
    assert not one & other


def test_a_quotation_can_be_one_clause_without_its_citation(evidence):
    sentence = (
        "Deflection is measured by laser (Tester et al., 2001) at each span, while the owners were asked by post."
    )
    offered = [each.statement.text for each in candidates(with_body(evidence, sentence), BEST)]
    assert offered[0] == "Deflection is measured by laser at each span."


WORDS = st.lists(st.sampled_from(["Span", "is", "the", "Table 1", "(", ")", ".", "", "\0", "σ_{R}", "(AP)", "3"]))
TEXTS = WORDS.map(" ".join) | st.text(max_size=20)


@given(
    rows=st.lists(st.lists(TEXTS, max_size=3).map(tuple), max_size=3).map(tuple),
    header_rows=st.integers(0, 4),
    first_sentence=st.none() | TEXTS,
    body=st.lists(TEXTS.map("{}.".format), max_size=4).map(tuple),
)
def test_any_table_gets_a_short_caption_with_no_number_from_nowhere(rows, header_rows, first_sentence, body):
    generated = best(Evidence(rows, header_rows, (), "Table 1", first_sentence, page_sentences=body))
    assert len(generated.retrieved) <= 5
    assert generated.unsupported_numbers == ()
