"""Intervals for scores over many tables. Papers are resampled, as the tables of one paper are alike."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tbcap_tui.captioning.metrics.bleu import corpus_bleu

Samples = NDArray[np.float64]  # a score on the real tables, then on each resample
CONFIDENCE = 0.95


class Bootstrap:
    """Every method is scored on the same resamples, so their differences are paired."""

    def __init__(self, papers: Sequence[str], resamples: int, seed: int) -> None:
        names, self._paper_of_table = np.unique(papers, return_inverse=True)
        self.papers = len(names)
        draws = np.random.default_rng(seed).multinomial(self.papers, np.full(self.papers, 1 / self.papers), resamples)
        self._times_drawn = np.vstack([np.ones(self.papers), draws])

    def samples(
        self, scores: Sequence[Mapping[str, float]], bleu_counts: Sequence[Sequence[int]]
    ) -> dict[str, Samples]:
        """The mean over tables of each score, except for BLEU, which is that of the corpus."""
        names = list(scores[0])
        sums = self._sums([[1, *(table[name] for name in names)] for table in scores])
        means = {name: sums[:, column] / sums[:, 0] for column, name in enumerate(names, start=1)}
        return means | {"bleu": np.array([*map(corpus_bleu, self._sums(bleu_counts).tolist())])}

    def _sums(self, by_table: Sequence[Sequence[float]]) -> NDArray[np.float64]:
        by_paper = np.zeros((self.papers, len(by_table[0])))
        np.add.at(by_paper, self._paper_of_table, np.array(by_table))
        return np.asarray(self._times_drawn @ by_paper)


def interval(samples: Samples) -> tuple[float, float]:
    low, high = np.quantile(samples[1:], [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)
