"""Finds a table's columns, and cuts its lines into phrases that stand in them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid_phrases import Phrase, part_crowded
from tbcap_tui.layout.lines import Line
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.rules import Rule

# In ems.
SPACE = 0.42  # the widest ordinary space
WIDE_GAP = 0.7
CLEAR_GAP = 1.5
RIVER_WIDTH = 0.2
SAME_RULE = 0.55  # a double rule is one border
MOST_COLUMNS = 80
RIVER_LINES = 3

NUMBER = re.compile(r"[(\[<>≤≥∼≈~$€£]*[−+±–-]?(\d[\d,.]*|\.\d+)([eE][−+-]?\d+|−\d+)?[%KkMB×x]?(\(\d+\))?[)\]∗*†‡]*")
_DECIMAL_END = re.compile(r"\d\.\d+\)?$")
_DIGIT_GROUP = re.compile(r"\.\d{3}$")
_THOUSANDS = re.compile(r"[−-]?\d{1,3} \d{3}")
_BINDS_BOTH = frozenset("±∓×")
_BULLETS = frozenset("•▪◦\uf0b7\uf0a7")


class Border(NamedTuple):
    x: float
    rules: list[Rule]  # empty where only white space parts the columns
    weak: bool = False

    def is_drawn_at(self, line: Line) -> bool:
        middle = (line.y0 + 2 * line.y1) / 3
        return any(rule.start <= middle <= rule.end for rule in self.rules)


class _Gap(NamedTuple):
    left: int
    right: int
    wide: bool
    in_prose: bool  # between two words of what could be a justified sentence


def find_columns(
    lines: Sequence[Line], verticals: Sequence[Rule], size: Size
) -> tuple[list[Border], list[list[Phrase]]]:
    """The borders between columns, and each line's phrases."""
    ruled = _ruled_borders(lines, verticals, size)
    gaps = [_gaps(line, ruled, size) for line in lines]
    _widen_aligned_gaps(lines, gaps)
    _widen_rivers(lines, gaps, size)
    borders = sorted([*ruled, *_blank_borders(lines, gaps, ruled, size)], key=lambda border: border.x)
    while True:
        phrases = _phrases(lines, gaps, borders, size)
        used = {phrase.first for line in phrases for phrase in line if phrase.first == phrase.last}
        empty = next((column for column in range(len(borders) + 1) if column not in used), None)
        if empty is None or not borders:
            return borders, phrases
        sides = [index for index in (empty - 1, empty) if 0 <= index < len(borders)]
        crossings = {i: sum(p.first <= i < p.last for line in phrases for p in line) for i in sides}
        gone = borders.pop(max(sides, key=lambda i: (not borders[i].rules, crossings[i])))
        if len(sides) == 2 and not any(crossings.values()):
            borders[empty - 1].rules.extend(gone.rules)


def _ruled_borders(lines: Sequence[Line], verticals: Sequence[Rule], size: Size) -> list[Border]:
    left, right = min(word.x1 for line in lines for word in line.words), max(line.words[-1].x0 for line in lines)
    borders: list[Border] = []
    for rule in verticals:
        if left - 1 <= rule.at <= right + 1 and rule.end - rule.start >= 0.7 * size.tall:
            if borders and rule.at - borders[-1].rules[-1].at <= SAME_RULE * size.em:
                borders[-1].rules.append(rule)
            else:
                borders.append(Border(rule.at + 0.25, [rule]))
    return [border for border in borders[:MOST_COLUMNS] if any(map(border.is_drawn_at, lines))]


def _gaps(line: Line, ruled: Sequence[Border], size: Size) -> list[_Gap]:
    """The gap before each word but the first."""
    drawn = [border.x for border in ruled if border.is_drawn_at(line)]
    gaps, before = [], line.words[0]
    for word in line.words[1:]:
        crossed = bisect_left(drawn, (before.x0 + before.x1) / 2) != bisect_left(drawn, (word.x0 + word.x1) / 2)
        gaps.append(
            _Gap(
                before.x1,
                word.x0,
                crossed or _parts_cells(before, word, size),
                not crossed and word.text[0].islower() and not before.text[-1].isdigit(),
            )
        )
        if word.x1 >= before.x1:
            before = word
    return gaps


def _widen_aligned_gaps(lines: Sequence[Line], gaps: list[list[_Gap]]) -> None:
    """Some classes leave only a space between columns. It shows by words lining up under a head that starts there."""
    after_gap = Counter(gap.right for line in gaps for gap in line)
    for edge, starting in Counter(line.x0 for line in lines).items():
        clear = after_gap[edge] >= 2 and after_gap[edge] + starting >= max(4, 0.75 * len(lines))
        in_the_way = (w.x0 < edge - 1 < w.x1 or (w.x0, w.text) == (edge, "±") for line in lines for w in line.words)
        clear = clear and not any(in_the_way)
        for line in gaps if clear else ():
            line[:] = [gap._replace(wide=True) if gap.right == edge else gap for gap in line]


def _widen_rivers(lines: Sequence[Line], gaps: list[list[_Gap]], size: Size) -> None:
    """A mere space also parts columns where it runs straight down from between two heads to the last line."""
    for at in range(min(len(gaps[0]), MOST_COLUMNS)):
        river = _river(lines, gaps, at, size)
        is_tight = any(not line[index].wide for line, index in river[1:])
        if is_tight and len(river) >= max(RIVER_LINES, 0.75 * len(lines)):
            for line, index in river:
                line[index] = line[index]._replace(wide=True)


def _river(lines: Sequence[Line], gaps: list[list[_Gap]], at: int, size: Size) -> list[tuple[list[_Gap], int]]:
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


def _banks(line: Line, gaps: list[_Gap], at: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """From where to where the text runs on each side of a gap, as far as the next wide one."""
    start = next((gap.right for gap in reversed(gaps[:at]) if gap.wide), line.x0)
    end = next((gap.left for gap in gaps[at + 1 :] if gap.wide), line.x1)
    return (start, gaps[at].left), (gaps[at].right, end)


def _are_one_value(before: Word, after: Word) -> bool:
    thousands = bool(_THOUSANDS.fullmatch(f"{before.text} {after.text}"))
    return thousands or before.text in _BULLETS or before.text[-1] in "±∓×,=<>" or after.text[0] in "±∓×=<>(["


def _parts_cells(before: Word, after: Word, size: Size) -> bool:
    gap = (after.x0 - before.x1) / size.em
    if gap < 0.2:
        return False
    if before.text in _BULLETS or "±" in (before.text[-1], after.text):
        return gap > 2 * CLEAR_GAP
    if before.text in _BINDS_BOTH or after.text[0] in _BINDS_BOTH or after.text[0] == "(" or before.text[-1] in ",=":
        return gap > (1.0 if after.text[0] == "(" and before.text[-1].isdigit() else WIDE_GAP)
    if gap > WIDE_GAP:
        return True
    if NUMBER.fullmatch(after.text) and before.text[-1] in "0123456789%)" and NUMBER.fullmatch(before.text):
        thousands = len(after.text) >= 3 and after.text[:3].isdigit() and before.text[-1].isdigit()
        return (gap > SPACE and not thousands) or bool(
            _DECIMAL_END.search(before.text) and ("." in after.text or not _DIGIT_GROUP.search(before.text))
        )
    return False


def _blank_borders(lines: Sequence[Line], gaps: list[list[_Gap]], ruled: Sequence[Border], size: Size) -> list[Border]:
    """Takes, again and again, the place that passes through most wide gaps and fewest words."""
    origin = min(line.x0 for line in lines)
    width = max(line.x1 for line in lines) - origin + 2
    scale = width // 2000 + 1

    def profile(spans: list[tuple[int, int]]) -> list[int]:
        steps = [0] * (width // scale + 2)
        for left, right in spans:
            if left < right:
                steps[(left - origin) // scale] += 1
                steps[(right - origin) // scale] -= 1
        return list(accumulate(steps))

    ink = profile([(word.x0, word.x1) for line in lines for word in line.words])
    spaces = profile([(gap.left, gap.right) for line in gaps for gap in line if not gap.wide])
    cover = [words + 0.4 * narrow for words, narrow in zip(ink, spaces, strict=True)]
    waiting = [
        gap
        for line in gaps
        for gap in line
        if gap.wide and not any(gap.left - 2 <= b.x <= gap.right + 2 for b in ruled)
    ]
    borders: list[Border] = []
    for _ in range(MOST_COLUMNS):
        support = profile([(gap.left, gap.right) for gap in waiting])
        scores = [
            count - 2 * covered if count > 0.99 * covered and count else -1e9
            for count, covered in zip(support, cover, strict=True)
        ]
        best = max(scores)
        if best == -1e9:
            break
        start = end = scores.index(best)
        while scores[end + 1] == best:
            end += 1
        place = (start + end) // 2
        x = origin + place * scale + 0.5
        passed = [gap for gap in waiting if gap.left <= x + scale - 1 and x <= gap.right]
        waiting = [gap for gap in waiting if not (gap.left <= x + scale - 1 and x <= gap.right)]
        count, covered = support[place], cover[place]
        if _are_loose_spaces(passed, covered, gaps, len(ruled), size):
            continue
        borders.append(Border(x, [], weak=count < 2 * ink[place] and len(lines) > 4))
    return borders


def _are_loose_spaces(passed: Sequence[_Gap], covered: float, gaps: list[list[_Gap]], ruled: int, size: Size) -> bool:
    """Whether gaps that happen to line up are only the stretched spaces of justified cells."""
    scarce = len(passed) < 0.3 * len(gaps)
    in_head = any(gap in passed for line in gaps[:2] for gap in line if not gap.in_prose or line is gaps[0])
    if (
        not in_head
        and 2 * sum(gap.in_prose for gap in passed) >= len(passed)
        and (len(passed) < 0.6 * len(gaps) or covered >= 1)
    ):
        return True
    only_in_head = not any(gap in passed for line in gaps[len(gaps) // 2 :] for gap in line)
    if ruled > 1 and only_in_head and len(passed) < 0.4 * len(gaps) and any(gap.in_prose for gap in passed):
        return True
    narrow = max((gap.right - gap.left for gap in passed), default=0) < CLEAR_GAP * size.em
    return (
        (scarce or len(passed) <= covered)
        and (narrow or not in_head)
        and (covered >= 1 or (ruled > 0 and narrow and len(passed) == 1))
    )


def _phrases(
    lines: Sequence[Line], gaps: list[list[_Gap]], borders: Sequence[Border], size: Size
) -> list[list[Phrase]]:
    places = [border.x for border in borders]
    result = []
    for line, line_gaps in zip(lines, gaps, strict=True):
        groups = [[line.words[0]]]
        for word, gap in zip(line.words[1:], line_gaps, strict=True):
            border = bisect_left(places, gap.left - 1)
            at_blank_border = border < len(places) and places[border] <= gap.right + 1 and not borders[border].rules
            parted = (
                at_blank_border
                and gap.right - gap.left > SPACE * size.em
                and "±" not in (word.text, groups[-1][-1].text)
            )
            if gap.wide or parted:
                groups.append([])
            groups[-1].append(word)
        result.append(_placed(groups, line, borders, places, size))
    return part_crowded(result)


def _placed(
    groups: list[list[Word]], line: Line, borders: Sequence[Border], places: list[float], size: Size
) -> list[Phrase]:
    phrases: list[Phrase] = []
    for words in groups:
        x0, x1 = words[0].x0, max([word.x1 for word in words])
        slack = min(0.25 * size.em, (x1 - x0) / 2)
        first, last = bisect_right(places, x0 + slack), bisect_right(places, x1 - slack)
        if first < last and borders[first].is_drawn_at(line):
            first = last = bisect_right(places, (x0 + x1) / 2)  # it runs over its cell's border
        before = phrases[-1] if phrases else None
        if before and first <= before.last:
            if before.last < last:
                first = before.last + 1
            elif before.first < first and x0 - before.x1 > WIDE_GAP * size.em:
                before.last = first - 1
            else:
                before.words += words
                before.x1, before.last = x1, max(last, before.last)
                continue
        phrases.append(Phrase(list(words), x0, x1, first, max(first, last)))
    return phrases
