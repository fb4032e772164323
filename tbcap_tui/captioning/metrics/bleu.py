"""BLEU as sacrebleu computes it by default, so that it can be compared with other people's."""

from collections.abc import Sequence

import sacrebleu
from sacrebleu.metrics.bleu import BLEU

from tbcap_tui.captioning.signature import Signature

SIGNATURE = Signature.of(bleu=f"sacrebleu-{sacrebleu.__version__}-13a-mixed-case-exp")
_ORDERS = 4
_OF_SENTENCE = BLEU(effective_order=True)


def sentence_bleu(text: str, reference: str) -> float:
    return min(_OF_SENTENCE.sentence_score(text, [reference]).score, 100.0)


def bleu_counts(text: str, reference: str) -> list[int]:
    """What corpus BLEU sums over captions: matched n-grams, all n-grams, and the two lengths."""
    score = _OF_SENTENCE.sentence_score(text, [reference])
    return [*score.counts, *score.totals, score.sys_len, score.ref_len]


def corpus_bleu(summed: Sequence[float]) -> float:
    *counts, said, wanted = map(round, summed)
    return BLEU.compute_bleu(counts[:_ORDERS], counts[_ORDERS:], said, wanted, smooth_method="exp").score
