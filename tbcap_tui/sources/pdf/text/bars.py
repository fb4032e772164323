"""The short bars that belong to text: fractions, underscores, roots, overlines and underlines.

A fraction is drawn as numerator, bar, denominator, in that order. Distances are shares of the font's size.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from tbcap_tui.paper.scripts import script
from tbcap_tui.sources.pdf.painted.marks import Bar, Run
from tbcap_tui.sources.pdf.text.words import phrase_of

SNUG = 0.2
SMALL_FRACTION = 1.13  # between its baselines; lines of text are further apart
HIGH_NUMERATOR = 0.39  # over the bar; an underlined word is nearer
MOST_IN_FRACTION = 40  # runs
SCRIPT_SIZE = 0.7
UNDERSCORE = (0.2, 0.7)
LOWEST_UNDERLINE = 0.42

_COMPOUND = re.compile(r"[ /]|.[+−]")
_SCRIPT = re.compile(script(content="[^{}]*") + r"|\([^()]*\)")
_PRODUCT = re.compile(r"\w+√\w+|\d+[^\W\d]\w*")
_ORDER = attrgetter("order")


def with_bars_read(runs: list[Run], bars: Sequence[Bar]) -> tuple[list[Run], set[Bar]]:
    """The runs with their fractions and underscores, and the bars that went into them."""
    used = set()
    for bar in sorted(bars, key=lambda bar: bar.x1 - bar.x0):  # an inner fraction first
        at = bisect_left(runs, bar.order, key=_ORDER)
        if _read_fraction(runs, at, bar) or _read_underscore(runs, at, bar) or _read_overline(runs, at, bar):
            used.add(bar)
    return runs, used


def underline(words: Sequence[Run], bars: Sequence[Bar]) -> set[Bar]:
    """Marks the words that a bar fits under, and returns those bars."""
    levels: dict[int, list[Run]] = defaultdict(list)
    for word in words if bars else ():
        levels[int(word.base)].append(word)
    used = set()
    for bar in bars:
        near = (word for y in range(int(bar.y0) - 6, int(bar.y0) + 1) for word in levels.get(y, ()))
        over = [
            w
            for w in near
            if 0 < bar.y0 - w.base < LOWEST_UNDERLINE * w.size and w.x0 < bar.x1 - 1 and w.x1 > bar.x0 + 1
        ]
        if over and abs(over[0].x0 - bar.x0) < SNUG * over[0].size and bar.x1 < over[-1].x1 + SNUG * over[0].size:
            gaps = (right.x0 - left.x1 for left, right in pairwise(over))
            if max(gaps, default=0) < 0.6 * over[0].size:
                used.add(bar)
                for word in over:
                    word.underlined = True
    return used


def _within(runs: Sequence[Run], start: int, step: int, bar: Bar) -> list[Run]:
    """The runs drawn just before the bar and over it, or just after and under it."""
    found = []
    for run in (runs[index] for index in range(start, len(runs) if step > 0 else -1, step)):
        slack, distance = 1.5 * SNUG * run.size, (run.base - bar.y0) * step
        if not (bar.x0 - slack < run.x0 and run.x1 < bar.x1 + slack and 0 < distance < 2.2 * run.size):
            break
        found.append(run)
    return found[::step]


def _fills(runs: Sequence[Run], bar: Bar) -> bool:
    slack = 1.5 * SNUG * runs[0].size
    return min(run.x0 for run in runs) < bar.x0 + slack and max(run.x1 for run in runs) > bar.x1 - slack


def _is_one_line(runs: Sequence[Run]) -> bool:
    """And not the cells of a row, or several rows."""
    main = max(runs, key=attrgetter("size"))
    near = all(right.x0 - left.x1 < 0.5 * main.size for left, right in pairwise(runs))
    return near and len(runs) < MOST_IN_FRACTION and all(abs(run.base - main.base) < 0.85 * main.size for run in runs)


def _read_fraction(runs: list[Run], at: int, bar: Bar) -> bool:
    over, under = _within(runs, at - 1, -1, bar), _within(runs, at, 1, bar)
    if not (over and under and (_fills(over, bar) or _fills(under, bar))):
        return False
    if not all(map(_is_one_line, (over, under))):
        return False
    top, bottom = (max(half, key=attrgetter("size")) for half in (over, under))
    size = max(top.size, bottom.size)
    is_large = bar.y0 - top.base > HIGH_NUMERATOR * size and bottom.base - bar.y0 < 1.05 * size
    is_small = bottom.base - top.base < SMALL_FRACTION * size
    beside = [*runs[max(at - len(over) - 1, 0) : at - len(over)], *runs[at + len(under) : at + len(under) + 1]]
    on_axis = [run for run in beside if abs(run.base - bar.y0 - 0.25 * run.size) < 0.05 * run.size]
    centred = all(abs(half[0].x0 + max(run.x1 for run in half) - bar.x0 - bar.x1) < size / 2 for half in (over, under))
    if not (centred and (is_large or is_small or on_axis)):
        return False
    halves = [phrase_of(half) for half in (over, under)]
    text = "/".join(f"({half})" if _COMPOUND.search(_SCRIPT.sub("", half)) else half for half in halves)
    if _PRODUCT.fullmatch(_SCRIPT.sub("", halves[1])):
        text = f"{text.removesuffix(halves[1])}({halves[1]})"
    size = on_axis[0].size if on_axis else size if is_large else size / SCRIPT_SIZE
    before = runs[at - len(over) - 1] if at > len(over) else None
    mixed = before is not None and before.text[-1].isdigit() and text[0].isdigit() and before in on_axis  # 1 1/2
    whole = replace(top, text=text, x0=bar.x0, x1=bar.x1, base=bar.y0 + 0.25 * size, size=size, spaced=mixed)
    runs[at - len(over) : at + len(under)] = [whole]
    return True


def _read_underscore(runs: list[Run], at: int, bar: Bar) -> bool:
    neighbours = runs[max(at - 1, 0) : at + 1]
    if any(run.x0 < (bar.x0 + bar.x1) / 2 < run.x1 and abs(run.base - bar.y0) < run.size for run in neighbours):
        return False
    for run in neighbours:
        size = run.size
        touches = -0.1 * size < max(bar.x0 - run.x1, run.x0 - bar.x1) < SNUG * size
        if (
            touches
            and UNDERSCORE[0] < (bar.x1 - bar.x0) / size < UNDERSCORE[1]
            and -0.1 < (bar.y0 - run.base) / size < 0.3
        ):
            runs.insert(at, replace(run, text="_", x0=bar.x0 - 0.06 * size, x1=bar.x1, order=bar.order, spaced=False))
            return True
    return False


def _read_overline(runs: list[Run], at: int, bar: Bar) -> bool:
    under = _within(runs, at, 1, bar)
    if not under or not _fills(under, bar) or under[0].base - bar.y0 > 1.3 * under[0].size:
        return False
    if at and runs[at - 1].text.endswith("√"):
        runs[at - 1].base, runs[at - 1].size = under[0].base, under[0].size
        if _COMPOUND.search(_SCRIPT.sub("", text := phrase_of(under))):
            runs[at : at + len(under)] = [replace(under[0], text=f"({text})", x1=bar.x1)]
        return True
    if under[0].base - bar.y0 > 0.95 * under[0].size or bar.x1 - bar.x0 > 5 * under[0].size:
        return False
    if len(under[0].text) <= 3:
        under[0].text = unicodedata.normalize("NFC", "".join(letter + "\u0304" for letter in under[0].text))
    return True
