import subprocess
import sys

import pytest

from tbcap_tui.layout.text.prose import otherwise_joined, run_together
from tbcap_tui.paper.labels import cites, label_of, mentions_of, place_labelled, split_label
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.sources.docbank.glyphs import token_text
from tbcap_tui.sources.docbank.page import page_of
from tests.layout.typeset import line, word


@pytest.mark.parametrize(
    ("text", "font", "expected"),
    [
        ("eﬃcient", "CMR10", "efficient"),
        ("(cid:15)", "ABCDEF+CMMI10", "ϵ"),
        ("(cid:96)", "LMMathItalic10-Regular", "ℓ"),
        ("(cid:48)", "CMSY7", "′"),
        ("(cid:28)", "CMSY10", "≪"),
        ("(cid:54)=", "CMSY10", "≠"),
        ("(cid:88)", "CMEX10", "∑"),
        ("(cid:90)", "CMEX10", "∫"),
        ("(cid:112)", "CMEX10", "√"),
        ("(cid:88)", "MSAM10", "✓"),
        ("(cid:62)", "MSAM10", "⩾"),
        ("(cid:107)x(cid:107)", "CMR10", "‖x‖"),
        ("(cid:15)", "Mystery-Bold", "\ufffd"),
        ("(cid:4000)", "CMR10", "\ufffd"),
        ("Zu¨rich", "CMR10", "Zürich"),
        ("caf´e", "CMR10", "café"),
        ("−0.5", "CMR10", "−0.5"),
    ],
)
def test_token_text(text, font, expected):
    assert token_text(word(text, 0, 20, font=font)) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ("Jones et al. (2004) saw it first.", "We agree."),
        ("It is due to Jones et al.", "The rest is ours."),
        ("See Fig. 3 and Eq. (2), i.e. Sec. 4.", "Both give 0.25 s."),
        ("Speed vs. Height is in Table I.", "Errors are small."),
        ("The rank is N.", "Such cases are rare."),
        ("It was built by J. Smith in May.", "Does it work?", "Yes."),
        ("We use cups, pots, etc. for this.", "We use cups, pots, etc.", "Lids are extra."),
        ("It boils at step 3.", "Steam follows."),
        ("It is well known.^{12}", "Others differ."),
        ("We set [equation], where x is real.", "Then [equation].", "So it ends"),
        (),
    ],
)
def test_sentences_come_apart_where_they_were_joined(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a long experi-", "ment ends"], "a long experiment ends"),
        (["a self-", "made man"], "a self-made man"),
        (["the X-", "ray and non-", "Gaussian"], "the X-ray and non-Gaussian"),
        (["a tea-time or tea-", "time"], "a tea-time or tea-time"),
        (["short-", "and long-term"], "short- and long-term"),
        (["pages 10–", "12"], "pages 10–12"),
        (["a size-", "weighted, locally-", "grown first-", "rate"], "a size-weighted, locally-grown first-rate"),
        (["its time-", "of-flight"], "its time-of-flight"),
        (["an in-", "dependent under-", "weighted dis-", "order"], "an independent underweighted disorder"),
        (["the storm, its surge: storm-", "surge data"], "the storm, its surge: storm-surge data"),
        (["a frame, work, (framework) or frame-", "work"], "a frame, work, (framework) or framework"),
        (
            ["with or out, with-", "out a relation or relation-", "ship"],
            "with or out, without a relation or relationship",
        ),
    ],
)
def test_hyphens_at_line_ends(lines, expected):
    assert run_together(lines, page_with(" ".join(lines))) == expected


def test_a_spelling_anywhere_on_the_page_keeps_a_hyphen():
    assert run_together(["a sea-", "level rise"], page_with("The Sea-level, again.")) == "a sea-level rise"


def page_with(text):
    return page_of(line(text, 0, 100))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Table 2: Words", "Table 2"),
        ("TABLE IV", "TABLE IV"),
        ("Tab. 3. Words", "Tab. 3"),
        ("Table A1 Words", "Table A1"),
        ("Table 2.1: Words", "Table 2.1"),
        ("Supplementary Table S3 | Words", "Supplementary Table S3"),
        ("TABLEII", "TABLE II"),
    ],
)
def test_labels(text, label):
    found = split_label(text)
    assert (found.text, found.of_table, found.rest) == (label, True, "Words" if "Words" in text else "")


@pytest.mark.parametrize("text", ["Table of contents", "Tables 2 and 3", "Table Lookup"])
def test_words_that_are_no_label(text):
    assert split_label(text) is None


@pytest.mark.parametrize(
    ("sentence", "cited", "others"),
    [
        ("See Table 1.", ["Table 1", "TABLE 1"], ["Table 10", "Table I", "Table 1.1", "Table A1"]),
        ("See Table 10.", ["Table 10"], ["Table 1"]),
        ("Tables 2 and 3 agree.", ["Table 2", "Table 3"], ["Table 1"]),
        ("In Tables 1, 4, and 6.", ["Table 1", "Table 4", "Table 6"], ["Table 5"]),
        ("Tables II-IV agree.", ["TABLE II", "TABLE III", "TABLE IV"], ["TABLE I", "TABLE V"]),
        ("Tabs. A1–A3 agree.", ["Table A2", "Table A.3"], ["Table 2"]),
        ("It is small (Tab. 3b).", ["Table 3"], ["Table 3a"]),
        ("In Table 1, 20 runs failed.", ["Table 1"], ["Table 20"]),
        ("In table 2.1 we list them.", ["Table 2.1"], ["Table 2"]),
        ("It is stable 2 times in Figure 2.", [], ["Table 2", "Results"]),
    ],
)
def test_citations(sentence, cited, others):
    assert [label for label in cited + others if cites(sentence, label)] == cited


def test_mentions_keep_their_order_and_need_a_label():
    sentences = ["Table 2 is late.", "Table 3 is not.", "Tables 1 to 3 are all."]
    assert mentions_of("Table 2", sentences) == (sentences[0], sentences[2])
    assert mentions_of(None, sentences) == ()


def test_importing_the_reader_loads_no_heavy_library():
    modules = "tbcap_tui.layout.reader, tbcap_tui.layout.regions, tbcap_tui.paper.labels"
    code = f"import sys, {modules}; print(sorted({{'nltk', 'numpy'}} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("lines", "choices"),
    [(["a zorp-", "blick pot"], {"a zorpblick pot", "a zorp-blick pot"}), (["teapo", "t"], {"teapo t", "teapot"})],
)
def test_an_unsure_break_has_the_other_choice(lines, choices):
    page = page_with("pots")
    assert {run_together(lines, page), otherwise_joined(lines, page)} == choices


@pytest.mark.parametrize("number", ["IV", "XIX", "XXXIX", "XL", "XLIV", "LII", "LXXXIX"])
def test_a_roman_label_is_spelt_as_it_was_read(number):
    assert label_of(place_labelled(f"Table {number}")) == f"Table {number}"
