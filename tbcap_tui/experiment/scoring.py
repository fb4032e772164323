"""Turns each method's captions into a row of scores, intervals and comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tbcap_tui.captioning.metrics.bleu import bleu_counts
from tbcap_tui.captioning.metrics.bootstrap import Bootstrap, Samples, interval
from tbcap_tui.captioning.metrics.measures import Metrics
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.experiment.report import Comparison, Estimate, Question, Row, RowCaption, UsedTable

# Resampling fewer papers gives so few distinct samples that chance differences would look certain.
LEAST_PAPERS_TO_TEST = 5


class Written(NamedTuple):
    retrieved: tuple[str, ...]
    input: str | None
    text: str


@dataclass
class Trial:
    """One method, and what it has written so far, by table id."""

    id: str
    condition: str
    signature: Signature
    model: str | None = None
    published: dict[str, float] = field(default_factory=dict)
    compared_with: dict[Question, str] = field(default_factory=dict)
    written: dict[str, Written] = field(default_factory=dict)


class Scorer:
    def __init__(self, tables: Sequence[UsedTable], metrics: Metrics, resamples: int, seed: int) -> None:
        self._tables = tables
        self._bootstrap = Bootstrap([table.paper for table in tables], resamples, seed)
        self._scores = cache(lambda text, reference: metrics.scores(text, reference, with_recall=True))
        self._samples: dict[str, dict[str, Samples]] = {}

    def measure(self, trial: Trial) -> None:
        pairs = [(trial.written[table.id].text, table.reference) for table in self._tables]
        scores, counts = [self._scores(*pair) for pair in pairs], [bleu_counts(*pair) for pair in pairs]
        self._samples[trial.id] = self._bootstrap.samples(scores, counts)

    def row(self, trial: Trial) -> Row:
        """Call it once every trial has been measured."""
        captions = [
            RowCaption(table.id, *written, scores=self._scores(written.text, table.reference))
            for table in self._tables
            for written in [trial.written[table.id]]
        ]
        words_wanted = sum(len(table.reference.split()) for table in self._tables)
        return Row(
            id=trial.id,
            model=trial.model,
            condition=trial.condition,
            signature=str(trial.signature),
            scores={metric: self._estimate(samples) for metric, samples in self._samples[trial.id].items()},
            published=trial.published,
            comparisons=[
                self._compare(question, trial.id, other)
                for question, other in trial.compared_with.items()
                if other != trial.id and other in self._samples
            ],
            length_ratio=sum(len(caption.text.split()) for caption in captions) / words_wanted,
            nothing_retrieved=sum(not caption.retrieved for caption in captions),
            captions=captions,
        )

    def _estimate(self, samples: Samples) -> Estimate:
        return Estimate(float(samples[0]), interval(samples) if self._bootstrap.papers > 1 else None)

    def _compare(self, question: Question, own: str, other: str) -> Comparison:
        differences = {
            metric: self._estimate(samples - self._samples[other][metric])
            for metric, samples in self._samples[own].items()
        }
        significant = [
            metric
            for metric, difference in differences.items()
            if self._bootstrap.papers >= LEAST_PAPERS_TO_TEST
            and difference.interval
            and not difference.interval[0] <= 0 <= difference.interval[1]
        ]
        return Comparison(question, other, differences, significant)
