"""Tells the gaps between a table's cells from the spaces within them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word, drawn_apart
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.text.lines import Line

# In ems.
SPACE = 0.42  # the widest ordinary space
ODD_GAP = 0.55  # where it is known not to be the font's space
WIDE_GAP = 0.7
CLEAR_GAP = 1.5
RIVER_WIDTH = 0.2

CHANNEL_WIDTH = 0.25
RIVER_LINES = 3
MOST_RIVERS = 80

NUMBER = re.compile(r"[(\[<>≤≥∼≈~$€£]*[−+±–-]?(\d[\d,.]*|\.\d+)([eE][−+-]?\d+|−\d+)?[%KkMB×x]?(\(\d+\))?[)\]∗*†‡]*")
_DECIMAL_END = re.compile(r"\d\.\d+\)?$")
_DIGIT_GROUP = re.compile(r"\.\d{3}$")
_THOUSANDS = re.compile(r"[−-]?\d{1,3} \d{3}")
_BINDS_BOTH = frozenset("±∓×")
_BULLETS = frozenset("•▪◦\uf0b7\uf0a7")


class Gap(NamedTuple):
    left: int
    right: int
    wide: bool
    in_prose: bool  # between two words of what could be a justified sentence


def gaps_of(lines: Sequence[Line], rules: Sequence[Sequence[float]], size: Size) -> list[list[Gap]]:
    """`rules` has, for each line, the places where a vertical rule crosses it."""
    gaps = [_gaps(line, drawn, size) for line, drawn in zip(lines, rules, strict=True)]
    spaces = _plain_spaces(lines, gaps, rules)
    _widen_aligned_gaps(lines, gaps)
    _widen_rivers(lines, gaps, size)
    for line, own in zip(gaps, spaces, strict=False):
        line[:] = [gap._replace(wide=False) if gap[:2] in own else gap for gap in line]
    return gaps


def _plain_spaces(
    lines: Sequence[Line], gaps: list[list[Gap]], rules: Sequence[Sequence[float]]
) -> list[set[tuple[int, int]]]:
    """For each line, the font's own spaces that part no columns, however well they line up.

    They are all of them where rules part the columns, and else those after a word that opens every line.
    """
    if not lines[0].words[0].traits.is_ordered:
        return []
    is_walled = all(len(drawn) > 1 for drawn in rules) and all(
        any(gap.left - 2 <= x <= gap.right + 2 for x in drawn)
        for line, drawn in zip(gaps, rules, strict=True)
        for gap in line
        if gap.wide
    )
    if not is_walled and len({line.words[0].text for line in lines}) > 1:
        return []
    return [
        {
            gap[:2]
            for gap, word in zip(own if is_walled else own[:1], line.words[1:], strict=False)
            if not (gap.wide or word.traits.odd_gap)
        }
        for line, own in zip(lines, gaps, strict=True)
    ]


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
                line[at] = line[at]._replace(wide=True)
            return [(left, right)]
    return []


def _gaps(line: Line, drawn: Sequence[float], size: Size) -> list[Gap]:
    """The gap before each word but the first."""
    gaps, before = [], line.words[0]
    for word in line.words[1:]:
        crossed = bisect_left(drawn, (before.x0 + before.x1) / 2) != bisect_left(drawn, (word.x0 + word.x1) / 2)
        gaps.append(
            Gap(
                before.x1,
                word.x0,
                crossed
                or _parts_cells(before, word, size)
                or (drawn_apart(before, word) and word.x0 - before.x1 > RIVER_WIDTH * size.em and word.y1 == before.y1),
                not crossed and word.text[0].islower() and not before.text[-1].isdigit(),
            )
        )
        if word.x1 >= before.x1:
            before = word
    return gaps


def _widen_aligned_gaps(lines: Sequence[Line], gaps: list[list[Gap]]) -> None:
    """Some classes leave only a space between columns. It shows by words lining up under a head that starts there."""
    after_gap = Counter(gap.right for line in gaps for gap in line)
    for edge, starting in Counter(line.x0 for line in lines).items():
        clear = after_gap[edge] >= 2 and after_gap[edge] + starting >= max(4, 0.75 * len(lines))
        in_the_way = (w.x0 < edge - 1 < w.x1 or (w.x0, w.text) == (edge, "±") for line in lines for w in line.words)
        clear = clear and not any(in_the_way)
        for line in gaps if clear else ():
            line[:] = [gap._replace(wide=True) if gap.right == edge else gap for gap in line]


def _widen_rivers(lines: Sequence[Line], gaps: list[list[Gap]], size: Size) -> None:
    """A mere space also parts columns where it runs straight down from between two heads to the last line."""
    worded = [not any(NUMBER.fullmatch(word.text) for word in line.words) for line in lines[:3]]
    if worded == [True, True, False] and lines[0].x0 > lines[1].words[0].x1:  # the first line spans the heads
        lines, gaps = lines[1:], gaps[1:]
    else:
        heads = group_head_lines(lines)
        lines, gaps = lines[heads:], gaps[heads:]
    for at in range(min(len(gaps[0]), MOST_RIVERS)):
        river = _river(lines, gaps, at, size)
        is_tight = sum(not line[index].wide for line, index in river) > 1  # one could be a subheading's own space
        if is_tight and len(river) >= max(RIVER_LINES, 0.75 * len(lines)):
            for line, index in river:
                line[index] = line[index]._replace(wide=True)


def _river(lines: Sequence[Line], gaps: list[list[Gap]], at: int, size: Size) -> list[tuple[list[Gap], int]]:
    """The gaps in line with the first line's gap `at` that have text under both heads. None if a word is in the way."""
    heads, (left, right, _, _) = _banks(lines[0], gaps[0], at), gaps[0][at]
    river = []
    for line, line_gaps in zip(lines, gaps, strict=True):
        spaces = [(left, line.x0), *(gap[:2] for gap in line_gaps), (line.x1, right)]
        overlaps = [min(right, x1) - max(left, x0) for x0, x1 in spaces]
        widest = overlaps.index(max(overlaps))
        if overlaps[widest] < RIVER_WIDTH * size.em:
            return []
        left, right, index = max(left, spaces[widest][0]), min(right, spaces[widest][1]), widest - 1
        if 0 <= index < len(line_gaps):
            if not line_gaps[index].wide and _are_one_value(*line.words[index : index + 2]):
                return []
            cells = _banks(line, line_gaps, index)
            if all(head[0] < cell[1] and cell[0] < head[1] for head, cell in zip(heads, cells, strict=True)):
                river.append((line_gaps, index))
    return river


def _banks(line: Line, gaps: list[Gap], at: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """From where to where the text runs on each side of a gap, as far as the next wide one."""
    start = next((gap.right for gap in reversed(gaps[:at]) if gap.wide), line.x0)
    end = next((gap.left for gap in gaps[at + 1 :] if gap.wide), line.x1)
    return (start, gaps[at].left), (gaps[at].right, end)


def _are_one_value(before: Word, after: Word) -> bool:
    thousands = bool(_THOUSANDS.fullmatch(f"{before.text} {after.text}"))
    if before.text[-1] + after.text[0] in ("][", ")(") or after.traits.odd_gap:
        return False
    return thousands or before.text in _BULLETS or before.text[-1] in "±∓×,=<>" or after.text[0] in "±∓×=<>(["


def _parts_cells(before: Word, after: Word, size: Size) -> bool:
    gap = (after.x0 - before.x1) / size.em
    if gap < 0.2:
        return False
    if before.text in _BULLETS or "±" in (before.text[-1], after.text):
        return gap > 2 * CLEAR_GAP
    if before.text in _BINDS_BOTH or after.text[0] in _BINDS_BOTH or after.text[0] == "(" or before.text[-1] in ",=":
        return gap > (1.0 if after.text[0] == "(" and before.text[-1].isdigit() else WIDE_GAP)
    if gap > WIDE_GAP or (after.traits.odd_gap and not (before.text[-1].isalpha() or after.text[0].isalpha())):
        return True
    if after.traits.odd_gap and gap > ODD_GAP and NUMBER.match(after.text):
        return True
    if NUMBER.fullmatch(after.text) and before.text[-1] in "0123456789%)" and NUMBER.fullmatch(before.text):
        thousands = len(after.text) >= 3 and after.text[:3].isdigit() and before.text[-1].isdigit()
        return (gap > SPACE and not thousands) or bool(
            _DECIMAL_END.search(before.text) and ("." in after.text or not _DIGIT_GROUP.search(before.text))
        )
    return False


def group_head_lines(lines: Sequence[Line]) -> int:
    """How many lines at the top have far fewer words than one just under them."""
    counts = [len(line.words) for line in lines[: min(len(lines) // 2, 3) + 1]]
    left = min(line.x0 for line in lines)
    has_stub = (at for at, line in enumerate(lines) if line.x0 < left + line.y1 - line.y0 and len(line.words) > 1)
    return min(next(at for at, count in enumerate(counts) if 3 * count > 2 * max(counts)), next(has_stub, 3))
