"""python -m benchmarks.fit_layout PAGES=LABELS.json[=WEIGHT]... [--cache FOLDER] [--rounds N]

Fits the weights of the reader's calls to tables with known cells, and writes tbcap_tui/layout/grid/weights.json.
A PDF's table also counts as it would come from tokens, with no order of drawing.
"""

import argparse
import gc
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.fit_layout.answers import KnownGaps, rows_of_lines
from benchmarks.fit_layout.samples import Sample, samples_of
from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid import calls
from tbcap_tui.layout.grid.calls import Calls, Cues
from tbcap_tui.layout.grid.cells import lay_out
from tbcap_tui.layout.grid.rows import RowFinder
from tbcap_tui.layout.page import Page, Size

RIDGE = 1.0
USUAL_CALLS = 20  # a table with more counts for less than they would
Case = tuple[Cues, bool, float]  # with its answer, and its share


class Teacher(Calls):
    """Notes each call whose answer is known. A line is judged with the rows above it read rightly."""

    def __init__(self, known: dict[str, Any]) -> None:
        super().__init__()
        self._gaps, self.joins = KnownGaps(known), dict[Word, bool]()  # by a line's first word
        self.cases: dict[str, dict[object, tuple[Cues, bool]]] = defaultdict(dict)

    def odds(self, question: str, words: tuple[Word, ...], cues: Cues) -> float:
        if (answer := self._answer(question, words)) is not None:
            # A table's rows repeat each other, and one such call tells as much as all.
            self.cases[question][answer, *[int(4 * value) for value in cues.values()]] = cues, answer
        return super().odds(question, words, cues)

    def decide(self, question: str, words: tuple[Word, ...], cues: Cues) -> bool:
        own, answer = super().decide(question, words, cues), self._answer(question, words)
        return own if answer is None or not question.endswith("row") else answer

    def _answer(self, question: str, words: tuple[Word, ...]) -> bool | None:
        if question.endswith("row"):
            return self.joins.get(words[0])
        votes = Counter(map(self._gaps.parts_cells, words[::2], words[1::2]))
        return None if votes[True] == votes[False] else (votes[True] > votes[False]) != (question == "cell")


def taught(page: Page, size: Size, known: dict[str, Any]) -> Teacher:
    borders, lines, header, drawn = lay_out(page, size, teacher := Teacher(known))
    for line, (above, own) in zip(
        lines[1:], pairwise(rows_of_lines([each.line.words for each in lines], known)), strict=True
    ):
        if above is not None and own is not None:
            teacher.joins[line.line.words[0]] = above == own
    RowFinder(lines, header, size, teacher, drawn=drawn or not borders).rows()
    return teacher


def views_of(sample: Sample) -> Iterator[tuple[Page, Size]]:
    size = sample.page.size_of(sample.words)
    yield sample.page.as_table(sample.words, size), size
    if sample.words[0].traits.is_ordered:
        unordered = [replace(word, traits=word.traits._replace(order=0, odd_gap=False)) for word in sample.words]
        yield sample.page.as_table(unordered, size), size


def fitted(cases: Sequence[Case]) -> dict[str, float]:
    """A logistic regression, by Newton's method. Each case has its share."""
    names = ["base", *sorted({name for cues, _, _ in cases for name in cues})]
    x = np.array([[1.0, *(cues.get(name, 0) for name in names[1:])] for cues, _, _ in cases])
    y, share = (np.array([case[at] for case in cases], float) for at in (1, 2))
    weights = np.zeros(len(names))
    for _ in range(14):
        likely = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (share * likely * (1 - likely))) @ x + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, x.T @ (share * (y - likely)) - RIDGE * weights)
    print(f"{len(y)} calls, {y.sum():.0f} of them yes, {((x @ weights > 0) != y).sum()} wrong")
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def fit(sets: Sequence[tuple[list[Sample], float]]) -> None:
    cases: dict[str, list[Case]] = defaultdict(list)
    for sample, weight in ((sample, weight) for samples, weight in sets for sample in samples):
        for question, own in (each for view in views_of(sample) for each in taught(*view, sample.known).cases.items()):
            share = weight * min(1, USUAL_CALLS / len(own)) ** 0.5
            cases[question] += [(cues, answer, share) for cues, answer in own.values()]
    for question, own in sorted(cases.items()):
        print(question, end=": ")
        calls.WEIGHTS[question] = fitted(own)
    Path(calls.__file__).with_name("weights.json").write_text(json.dumps(calls.WEIGHTS, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--cache", type=Path, help="keeps each set's tables for the next run")
    parser.add_argument("--rounds", type=int, default=2, help="as a border's cues depend on the gaps' weights")
    gc.disable()  # nearly all that is made is kept
    arguments, sets = parser.parse_args(), []
    for pages, labels, *weight in (given.split("=") for given in arguments.sets):
        cache = arguments.cache and arguments.cache / hashlib.sha256(f"{pages}={labels}".encode()).hexdigest()[:16]
        sets.append((samples_of(Path(pages), Path(labels), cache), float(*weight or [1])))
    for _ in range(arguments.rounds):
        fit(sets)


if __name__ == "__main__":
    main()
