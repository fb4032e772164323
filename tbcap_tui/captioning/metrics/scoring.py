"""Scores a caption against the real one. The metrics load on first use."""

import threading
from typing import TYPE_CHECKING

from tbcap_tui.captioning.signature import Signature
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress

if TYPE_CHECKING:
    from tbcap_tui.captioning.metrics.measures import Metrics

METRIC_TITLES = {"bleu": "BLEU", "rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "meteor": "METEOR"}
NO_SYNONYMS = "METEOR ran without synonyms, as WordNet was not at hand. Don't compare it with METEOR that had them."

_loading = threading.Lock()
_metrics: "Metrics | None" = None


def load_metrics(progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled) -> "Metrics":
    global _metrics
    with _loading:
        if _metrics is None:
            progress("Loading the metrics", 0, None)
            from tbcap_tui.captioning.metrics.measures import Metrics
            from tbcap_tui.captioning.metrics.wordnet import load_wordnet

            _metrics = Metrics(load_wordnet(progress, cancelled))
        return _metrics


def score_caption(text: str, reference: str) -> dict[str, float]:
    """sacrebleu's sentence BLEU from 0 to 100; ROUGE-1, -2 and -L (F1) and METEOR from 0 to 1."""
    return load_metrics().scores(text, reference)


def figure(metric: str, score: float) -> str:
    return f"{score:.2f}" if metric == "bleu" else f"{score:.3f}"


def lacked_synonyms(signature: Signature) -> bool:
    return signature.get("meteor") == "no-synonyms"
