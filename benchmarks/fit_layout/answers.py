"""The right answer to each of the reader's calls, from a table's known cells. None where they do not tell."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any

import numpy as np

from benchmarks.accuracy.marks import comparable
from tbcap_tui.layout.geometry import Word

MOST_LINES = 16  # of one row
MISFIT = 0.04  # of a row's characters


@cache
def _key(text: str) -> str:
    return comparable(re.sub(r"[_^]?\{|\}", "", text)).replace(" ", "")


class KnownGaps:
    def __init__(self, known: dict[str, Any]) -> None:
        cells = [[[*filter(None, map(_key, text.split()))] for text in row] for row in known["rows"]]
        self._spaced = "\n".join(f" {' '.join(words)} " for row in cells for words in row)
        self._closed = self._spaced.replace(" ", "")
        self._neighbours = {(left[-1], right[0]) for row in cells for left, right in pairwise(filter(None, row))}

    def parts_cells(self, before: Word, after: Word) -> bool | None:
        left, right = _key(before.text), _key(after.text)
        stem = right[:-1] if len(right) > 2 and right.endswith("-") else f"{right} "  # broken at the line's end
        is_within = f" {left} {stem}" in self._spaced or f" {left}{stem}" in self._spaced
        if len(left) > 2 and not left[-1].isalnum():  # a word can break there
            is_within |= any(each + stem.strip() in self._closed for each in (left, left.rstrip("-")))
        if is_within == ((left, right) in self._neighbours):
            is_known = all(text and text.rstrip("-") in self._closed for text in (left, right))
            return True if is_known and left + stem.strip() not in self._closed else None
        return not is_within


def rows_of_lines(lines: Sequence[Sequence[Word]], known: dict[str, Any]) -> list[int | None]:
    """Cuts the lines into the runs whose characters best fit the known rows. A part of a table skips some rows."""
    counts, rows = [_counted(word.text for word in line) for line in lines], _characters_by_row(known)
    alphabet = sorted({*chain(*counts, *(own for own, _ in rows))})

    def vector(counted: Counter[str]) -> Any:
        return np.array([counted[character] for character in alphabet], np.int16)

    sums, stops = np.cumsum([vector(Counter()), *map(vector, counts)], 0, np.int16), np.arange(len(lines) + 1)
    starts = np.maximum(stops - np.arange(min(MOST_LINES, len(lines)) + 1)[:, None], 0)  # by length, and by stop
    held, costs, steps = sums[stops] - sums[starts], np.where(stops, np.inf, 0), []
    for own, shared in rows:
        misfits = (held - vector(own + shared)).clip(0).sum(2) + (vector(own) - held).clip(0).sum(2)
        trials = costs[starts] + misfits * (starts < stops)
        lengths, costs = trials.argmin(0), trials.min(0)
        steps.append((starts[lengths, stops], misfits[lengths, stops] <= MISFIT * own.total()))
    found: list[int | None] = [None] * (stop := len(lines))
    for row, (chosen, fits) in reversed(list(enumerate(steps))):
        found[chosen[stop] : stop] = [row if fits[stop] else None] * (stop - chosen[stop])
        stop = chosen[stop]
    return found


def _characters_by_row(known: dict[str, Any]) -> list[tuple[Counter[str], Counter[str]]]:
    """Those of its own cells, and those of cells that span it and others."""
    rows, tall = known["rows"], {(y, x): height for y, x, height, _ in known["spans"] if height > 1}
    return [
        (
            _counted(text for x, text in enumerate(row) if (y, x) not in tall),
            _counted(rows[top][x] for (top, x), height in tall.items() if top <= y < top + height),
        )
        for y, row in enumerate(rows)
        if any(row)
    ]


def _counted(texts: Iterable[str]) -> Counter[str]:
    return Counter("".join(map(_key, texts)).replace("-", ""))
