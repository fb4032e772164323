import math
import os
import subprocess
import sys

import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.bleu_score import corpus_bleu as nltk_corpus_bleu

from tbcap_tui.captioning.metrics.bleu import bleu_counts, corpus_bleu
from tbcap_tui.captioning.metrics.bootstrap import Bootstrap, interval
from tbcap_tui.captioning.metrics.measures import Metrics, tokens
from tbcap_tui.captioning.metrics.scoring import lacked_synonyms, load_metrics, score_caption

SENTENCES = st.lists(
    st.sampled_from(["the", "mean", "of", "runs", "0.5", ",", "The", "(x_{i})", "well-fit."]), min_size=1, max_size=12
).map(" ".join)


def our_corpus_bleu(pairs):
    return corpus_bleu(np.array([bleu_counts(*pair) for pair in pairs], dtype=float).sum(axis=0))


def test_a_worked_example():
    scores = score_caption("the cat sat on the mat", "the cat is on the mat")
    # 5 of 6 words, 3 of 5 pairs and 1 of 4 triples match; none of the 3 four-grams does, which counts as a half.
    assert scores["bleu"] == pytest.approx(100 * (5 / 6 * 3 / 5 * 1 / 4 * 0.5 / 3) ** 0.25)
    assert [scores[name] for name in ("rouge1", "rouge2", "rougeL")] == pytest.approx([5 / 6, 3 / 5, 5 / 6])
    # Five words match, in two runs.
    assert scores["meteor"] == pytest.approx(5 / 6 * (1 - 0.5 * (2 / 5) ** 3))


def test_a_short_text_loses_bleu_and_recall():
    scores = load_metrics().scores("a b c d", "a b c d e f g h", with_recall=True)
    assert scores["bleu"] == pytest.approx(100 / math.e)
    assert (scores["rouge1"], scores["rouge1_recall"]) == pytest.approx((2 / 3, 1 / 2))


@pytest.mark.parametrize("text", ["", "   ", "λ"])
def test_nothing_in_common_scores_zero(text):
    assert set(score_caption(text, "The mean of five runs").values()) == {0}


def test_ligatures_and_case_do_not_count():
    assert score_caption("The ﬁrst ﬂow is ﬁne.", "the first flow is fine.")["rouge2"] == 1
    assert tokens("Eﬃciency, 0.91.") == ["efficiency", ",", "0.91", "."]


@settings(deadline=None)
@given(st.lists(st.tuples(SENTENCES | st.just("") | st.just("the mean"), SENTENCES), min_size=1, max_size=5))
def test_corpus_bleu_is_sacrebleus(pairs):
    texts, references = zip(*pairs, strict=True)
    theirs = sacrebleu.corpus_bleu(list(texts), [list(references)]).score
    assert our_corpus_bleu(pairs) == pytest.approx(theirs)


@settings(deadline=None)
@given(SENTENCES, SENTENCES)
def test_sentence_bleu_is_sacrebleus(text, reference):
    theirs = sacrebleu.sentence_bleu(text, [reference]).score
    assert score_caption(text, reference)["bleu"] == pytest.approx(theirs)


def test_corpus_bleu_is_nltks():
    pairs = [("the mean of five runs", "the mean of five long runs"), ("bold is the best", "bold marks the best")]
    theirs = nltk_corpus_bleu([[wanted.split()] for _, wanted in pairs], [said.split() for said, _ in pairs])
    assert our_corpus_bleu(pairs) == pytest.approx(100 * theirs)


def test_meteor_says_whether_it_had_synonyms():
    metrics, without = load_metrics(), Metrics(wordnet=None)
    assert lacked_synonyms(without.signature)
    assert without.scores("car", "auto")["meteor"] == 0
    if not metrics.has_synonyms:
        pytest.skip("WordNet is not installed")
    assert not lacked_synonyms(metrics.signature)
    assert metrics.scores("car", "auto")["meteor"] == 0.5


def test_scoring_prints_nothing_and_leaves_logging_alone():
    program = (
        "import logging; from tbcap_tui.captioning.metrics.scoring import score_caption; "
        "score_caption('a b', 'a c'); assert not logging.root.handlers"
    )
    environment = os.environ if load_metrics().has_synonyms else {**os.environ, "TBCAP_WORDNET": "off"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def mean_samples(papers, values, seed=0):
    counts = [bleu_counts("a", "a")] * len(values)
    return Bootstrap(papers, 2000, seed).samples([{"score": value} for value in values], counts)["score"]


def test_the_interval_of_a_mean_is_about_two_standard_errors_wide_each_way():
    values = np.random.default_rng(1).normal(size=200)
    samples = mean_samples([str(paper) for paper in range(200)], values)
    reach = 1.96 * values.std() / math.sqrt(200)
    assert samples[0] == pytest.approx(values.mean())
    assert interval(samples) == pytest.approx((values.mean() - reach, values.mean() + reach), abs=0.02)


def test_more_tables_from_the_same_papers_do_not_narrow_the_interval():
    papers, values = list("abcdef"), [0.1, 0.5, 0.2, 0.9, 0.4, 0.3]
    assert interval(mean_samples(papers * 10, values * 10)) == pytest.approx(interval(mean_samples(papers, values)))


def test_the_seed_fixes_the_resamples():
    first, again, other = (mean_samples(list("abc"), [1, 2, 4], seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_two_identical_words_get_full_bleu_and_the_signature_names_sacrebleu():
    assert score_caption("two words", "two words")["bleu"] == 100
    assert load_metrics().signature.get("bleu").startswith(f"sacrebleu-{sacrebleu.__version__}")
