"""Tells the gaps between a table's cells from the spaces within them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word, drawn_apart
from tbcap_tui.layout.grid.calls import Calls, Cues
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.text.lines import Line

# In ems.
LEAST_GAP = 0.2
THIN_SPACE = 0.33
SPACE = 0.42  # the widest ordinary space
WIDE_GAP = 0.7
SURE_GAP = 6.0
CHANNEL_WIDTH = 0.25

SURE = 8.0  # log odds
LONGEST_RUN = 12  # words
WIDEST = 4000  # page units: the rest is far off the page

NUMBER = re.compile(r"[(\[<>≤≥∼≈~$€£]*[−+±–-]?(\d[\d,.]*|\.\d+)([eE][−+-]?\d+|−\d+)?[%KkMB×x]?(\(\d+\))?[)\]∗*†‡]*")
_DECIMAL_END = re.compile(r"\d\.\d+\)?$")
_DIGIT_GROUPS = re.compile(r"^\W?\d{1,3} \d{3}\b|(^|\.)\d{3} \d{1,3}(\(\d+\))?$")
_WIDTHS = {f"width_to_{ems}_ems": ems for ems in (0.3, SPACE, WIDE_GAP, 1.0, 3.0)}


class Gap(NamedTuple):
    before: Word
    after: Word
    left: int
    right: int
    is_ruled: bool
    odds: float = 0.0  # that it parts two cells, as their logarithm

    @property
    def wide(self) -> bool:
        return self.odds > 0


def gaps_of(lines: Sequence[Line], rules: Sequence[Sequence[float]], size: Size, calls: Calls) -> list[list[Gap]]:
    """The gap before each word but the first. `rules` has, for each line, where vertical rules cross it."""
    gaps = [_gaps(line, drawn) for line, drawn in zip(lines, rules, strict=True)]
    table, question = _Alignment(lines, gaps, size), "drawn_gap" if lines[0].words[0].traits.is_ordered else "gap"

    def odds(row: int, at: int, gap: Gap) -> float:
        ems = (gap.right - gap.left) / size.em
        if gap.is_ruled or not LEAST_GAP <= ems < SURE_GAP or gap.right > table.end:
            return SURE if gap.is_ruled or ems >= SURE_GAP else -SURE
        cues = {**_wording(gap.before.text, gap.after.text), **table.cues(row, at), **table.drawing(row, at)}
        is_space = ems < (THIN_SPACE if gap.after.traits.odd_gap else SPACE)
        # However well the spaces within long numbers line up, they make no border.
        most = -SURE / 2 if is_space and _DIGIT_GROUPS.search(f"{gap.before.text} {gap.after.text}") else SURE
        return max(-SURE, min(calls.odds(question, gap[:2], cues), most))

    return [[gap._replace(odds=odds(row, at, gap)) for at, gap in enumerate(own)] for row, own in enumerate(gaps)]


class Strip:
    """The places across a table."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.origin = min(line.x0 for line in lines)
        self.end = min(max(line.x1 for line in lines), self.origin + WIDEST)

    def profile(self, spans: Iterable[tuple[int, int]]) -> list[int]:
        """How many of the spans cover each place."""
        steps = [0] * (self.end - self.origin + 2)
        for left, right in (span for span in spans if span[0] < span[1] <= self.end):
            steps[left - self.origin] += 1
            steps[right - self.origin] -= 1
        return list(accumulate(steps))


class _Alignment(Strip):
    """What the other lines have above and below a gap."""

    def __init__(self, lines: Sequence[Line], gaps: list[list[Gap]], size: Size) -> None:
        super().__init__(lines)
        self.lines, self.gaps, self.head, (self.em, self.tall) = lines, gaps, group_head_lines(lines), size
        self.by_order = {word.traits.order: word for line in lines for word in line.words}
        every = [gap for own in gaps for gap in own if gap.right - gap.left >= LEAST_GAP * size.em]
        wide = [gap for gap in every if gap.right - gap.left > WIDE_GAP * size.em]
        self.ink = self.profile((word.x0, word.x1) for line in lines[self.head :] for word in line.words)
        self.open, self.wide = (self.profile((gap.left, gap.right) for gap in own) for own in (every, wide))
        self.clearness = [gaps - 2 * ink for gaps, ink in zip(self.open, self.ink, strict=True)]
        self.starts, self.wide_starts = (Counter(gap.right for gap in own) for own in (every, wide))
        self.wide_starts.update(line.x0 for line in lines)
        self.wide_ends = Counter(gap.left for gap in wide)
        self.repeats = Counter((gap.before.text, gap.left) for gap in every)
        self.walls = sum(gap.is_ruled for gap in wide) / (len(wide) or 1)

    def cues(self, row: int, at: int) -> Cues:
        gap, others = self.gaps[row][at], max(len(self.lines) - 1, 2)
        width, places = gap.right - gap.left, range(gap.left - self.origin, gap.right - self.origin)
        ems, is_wide, x = width / self.em, width > WIDE_GAP * self.em, max(places, key=self.clearness.__getitem__)
        ink, gaps, starts = self.ink[x], self.open[x] - 1, (self.starts[gap.right] - 1) / others
        beside = [other.right - other.left for other in self.gaps[row][max(at - 1, 0) : at + 2] if other is not gap]
        is_space = ems < (0.55 if gap.after.traits.is_ordered else SPACE) and not gap.after.traits.odd_gap
        heads = self.gaps[self.head] if row > self.head else ()
        head = next((each for each in heads if each.left <= x + self.origin < each.right), None)
        # Heads that stand over the words on both sides, and not over the next columns.
        under_heads = bool(head and head.before.x1 > gap.before.x0 - self.em and head.after.x0 < gap.after.x1)
        return {
            **{name: min(ems / limit, 1) for name, limit in _WIDTHS.items()},
            "ink_in_line": ink / (ink + gaps + 1),
            "little_ink_in_line": 5 * ink < gaps,
            "river_of_spaces": not ink and gaps >= 2 and not self.wide[x],
            "river_under_two_heads": not ink and gaps >= 2 and under_heads,
            "a_wide_gap_in_line": self.wide[x] > is_wide and not ink,
            "starts_in_line": starts,
            "most_start_in_line": starts > 0.7 and not ink and others > 2,
            "starts_with_cells": min(self.wide_starts[gap.right] - is_wide, 3) / 3,
            "ends_with_cells": min(self.wide_ends[gap.left] - is_wide, 3) / 3,
            "after_a_repeated_word": self.repeats[gap.before.text, gap.left] - 1 > 0.6 * others,
            "stretched_like_the_next": ems > SPACE and any(abs(width - other) <= 1 for other in beside),
            "wider_than_the_next": any(LEAST_GAP * self.em < other < 0.6 * width - 1 for other in beside),
            "rules_part_columns": self.walls,
            "space_in_the_head": row <= self.head and is_space,
            "space_among_wide_gaps": is_space and 2 * self.wide[x] > gaps,
            "space_in_a_lone_phrase": is_space and len(self.gaps[row]) < 3 and max(beside, default=0) < self.em,
            "off_the_baseline": abs(gap.after.y1 - gap.before.y1) > 0.5 * self.tall,
        }

    def drawing(self, row: int, at: int) -> Cues:
        words = self.lines[row].words
        before, after, last = words[at], words[at + 1], min(len(words) - 1, at + LONGEST_RUN)
        if not after.traits.is_ordered:
            return {}
        end = next((end for end in range(at + 1, last) if drawn_apart(words[end], words[end + 1])), last)
        following, is_apart = self.by_order.get(words[end].traits.order + 1, after), drawn_apart(before, after)
        goes_down = following.y1 > after.y1 + 2 and end + 1 < len(words)
        return {
            "drawn_apart": is_apart,
            "no_space_of_the_font": after.traits.odd_gap,
            "no_space_between_words": after.traits.odd_gap and before.text[-1].isalpha() and after.text[0].isalpha(),
            "in_a_line_that_wraps": not is_apart and goes_down and following.x0 < before.x1,
            "in_another_font": before.font != after.font,
        }


def _wording(before: str, after: str) -> Cues:
    return {
        "two_numbers": bool(NUMBER.fullmatch(before) and NUMBER.fullmatch(after)),
        "two_decimals": "." in after and bool(_DECIMAL_END.search(before) and NUMBER.fullmatch(after)),
        "before_a_number": after.lstrip("−-")[:1].isdigit(),
        "plus_minus": "±" in (before[-1], after[0]),
        "operator": before[-1] in "∓×=<>≤≥→&/#•▪◦\uf0b7\uf0a7" or after[0] in "∓×=&/→↑↓",
        "after_a_comma": before[-1] in ",;:",
        "before_a_bracket": after[0] in "([" and before[-1] not in ")]",
        "after_a_bracket": before[-1] in ")]",
        "reads_on": after[0].islower() and not before[-1].isdigit(),
        "before_a_capital": after[0].isupper(),
        "the_same_twice": before == after,
    }


def open_channels(lines: Sequence[Line], gaps: list[list[Gap]], size: Size) -> list[tuple[int, int]]:
    """The strip after a column of group names, which stand on lines of their own and so leave no gaps to go by."""
    heads = group_head_lines(lines)
    words = sorted((word for line in lines[heads:] for word in line.words), key=lambda word: word.x0)
    reaches = zip(accumulate((word.x1 for word in words), max), words[1:], strict=False)
    for left, right in ((reach, word.x0) for reach, word in reaches if word.x0 - reach >= CHANNEL_WIDTH * size.em):
        across = [(line, at) for line in gaps[heads:] for at, gap in enumerate(line) if gap.left <= left < gap.right]
        alone, others = sum(line.x1 <= left for line in lines), sum(line.x0 >= right for line in lines[heads:])
        if 0 < 2 * alone <= others and len(across) <= others:
            for line, at in across:
                line[at] = line[at]._replace(odds=SURE)
            return [(left, right)]
    return []


def _gaps(line: Line, drawn: Sequence[float]) -> list[Gap]:
    gaps, before = [], line.words[0]
    for word in line.words[1:]:
        crossed = bisect_left(drawn, (before.x0 + before.x1) / 2) != bisect_left(drawn, (word.x0 + word.x1) / 2)
        gaps.append(Gap(before, word, before.x1, word.x0, crossed))
        if word.x1 >= before.x1:
            before = word
    return gaps


def group_head_lines(lines: Sequence[Line]) -> int:
    """How many lines at the top have far fewer words than one just under them."""
    counts = [len(line.words) for line in lines[: min(len(lines) // 2, 3) + 1]]
    left = min(line.x0 for line in lines)
    has_stub = (at for at, line in enumerate(lines) if line.x0 < left + line.y1 - line.y0 and len(line.words) > 1)
    return min(next(at for at, count in enumerate(counts) if 3 * count > 2 * max(counts)), next(has_stub, 3))
