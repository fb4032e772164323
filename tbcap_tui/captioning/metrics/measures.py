"""BLEU, ROUGE and METEOR, from sacrebleu, rouge-score and nltk. Slow to import: reach it through `scoring`."""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

from nltk.stem.porter import PorterStemmer
from nltk.translate.meteor_score import single_meteor_score
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from tbcap_tui.captioning.metrics import bleu
from tbcap_tui.captioning.signature import Signature

ROUGES = ("rouge1", "rouge2", "rougeL")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+|[^\w\s]")
_NO_SYNONYMS = SimpleNamespace(synsets=lambda word: [])


def tokens(text: str) -> list[str]:
    """Lower-case words, numbers and single marks, as METEOR counts them."""
    return _TOKEN.findall(_without_ligatures(text).lower())


class Metrics:
    def __init__(self, wordnet: Any | None) -> None:
        self.has_synonyms = wordnet is not None
        self.signature = (
            Signature.of(**{name: version(name) for name in ("nltk", "rouge-score")})
            | Signature.of(
                text="nfkc-lowercase",
                rouge="f1-unstemmed",
                meteor=f"wordnet-{wordnet.get_version()}" if wordnet else "no-synonyms",
            )
            | bleu.SIGNATURE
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
            "bleu": bleu.sentence_bleu(text, reference),
            **{name: rouges[name].fmeasure for name in ROUGES},
            "meteor": meteor,
            **{f"{name}_recall": rouges[name].recall for name in ROUGES if with_recall},
        }
        return {name: float(score) for name, score in scores.items()}


def _without_ligatures(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _remembered(look_up: Callable[[str], Any]) -> Callable[[str], Any]:
    return lru_cache(maxsize=50_000)(look_up)
