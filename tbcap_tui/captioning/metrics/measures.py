"""BLEU, ROUGE and METEOR, from nltk and rouge-score. Slow to import: reach it through `scoring`."""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

import numpy as np
from nltk.stem.porter import PorterStemmer
from nltk.translate.bleu_score import SmoothingFunction, modified_precision, sentence_bleu
from nltk.translate.meteor_score import single_meteor_score
from numpy.typing import NDArray
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from tbcap_tui.captioning.signature import Signature

ROUGES = ("rouge1", "rouge2", "rougeL")
_ORDERS = 4
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+|[^\w\s]")
_NO_SYNONYMS = SimpleNamespace(synsets=lambda word: [])


def tokens(text: str) -> list[str]:
    """Lower-case words, numbers and single marks, as BLEU and METEOR count them."""
    return _TOKEN.findall(_without_ligatures(text).lower())


class Metrics:
    def __init__(self, wordnet: Any | None) -> None:
        self.has_synonyms = wordnet is not None
        self.signature = Signature.of(**{name: version(name) for name in ("nltk", "rouge-score")}) | Signature.of(
            text="nfkc-lowercase",
            bleu="4-gram-exp-smoothing",
            rouge="f1-unstemmed",
            meteor=f"wordnet-{wordnet.get_version()}" if wordnet else "no-synonyms",
        )
        # Given no tokenizer, rouge-score logs a line, which adds a handler to the root logger.
        self._rouge = RougeScorer(ROUGES, tokenizer=DefaultTokenizer(use_stemmer=False))
        self._stemmer = SimpleNamespace(stem=_remembered(PorterStemmer().stem))
        self._wordnet = SimpleNamespace(synsets=_remembered(wordnet.synsets)) if wordnet else _NO_SYNONYMS
        self._wordnet_lock = threading.Lock()  # Its reader seeks in shared files.

    def scores(self, text: str, reference: str, *, with_recall: bool = False) -> dict[str, float]:
        said, wanted = tokens(text), tokens(reference)
        rouges = self._rouge.score(_without_ligatures(reference), _without_ligatures(text))
        with self._wordnet_lock:
            meteor = single_meteor_score(wanted, said, stemmer=self._stemmer, wordnet=self._wordnet)
        scores = {
            "bleu": 100 * sentence_bleu([wanted], said, smoothing_function=SmoothingFunction().method3),
            **{name: rouges[name].fmeasure for name in ROUGES},
            "meteor": meteor,
            **{f"{name}_recall": rouges[name].recall for name in ROUGES if with_recall},
        }
        return {name: float(score) for name, score in scores.items()}


def bleu_counts(text: str, reference: str) -> list[int]:
    """What corpus BLEU sums over captions: matched n-grams, all n-grams, and the reference's length."""
    said, wanted = tokens(text), tokens(reference)
    orders = range(1, _ORDERS + 1)
    matched = [modified_precision([wanted], said, order).numerator for order in orders]
    return [*matched, *(max(0, len(said) - order + 1) for order in orders), len(wanted)]


def corpus_bleu(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """BLEU for each row of summed `bleu_counts`. nltk would count the n-grams anew for each bootstrap sample."""
    matched, said, wanted_length = counts[:, :_ORDERS], counts[:, _ORDERS:-1], counts[:, -1]
    smoothed = np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=1))
    precision = np.exp(np.log(smoothed / np.maximum(said, 1)).mean(axis=1))
    brevity = np.exp(np.minimum(0, 1 - wanted_length / np.maximum(said[:, 0], 1)))
    return np.where((matched[:, 0] > 0) & (said[:, -1] > 0), 100 * brevity * precision, 0.0)


def _without_ligatures(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _remembered(look_up: Callable[[str], Any]) -> Callable[[str], Any]:
    return lru_cache(maxsize=50_000)(look_up)
