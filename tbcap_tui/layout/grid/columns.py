"""Finds a table's columns, and cuts its lines into phrases that stand in them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid.gaps import CLEAR_GAP, SPACE, WIDE_GAP, Gap, gaps_of, open_channels
from tbcap_tui.layout.grid.phrases import Phrase, part_crowded
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.layout.text.lines import Line

SAME_RULE = 0.55  # ems: a double rule is one border
MOST_COLUMNS = 80


class Border(NamedTuple):
    x: float
    rules: list[Rule]  # empty where only white space parts the columns
    weak: bool = False

    def is_drawn_at(self, line: Line) -> bool:
        middle = (line.y0 + 2 * line.y1) / 3
        return any(rule.start <= middle <= rule.end for rule in self.rules)


def find_columns(
    lines: Sequence[Line], verticals: Sequence[Rule], size: Size
) -> tuple[list[Border], list[list[Phrase]]]:
    """The borders between columns, and each line's phrases."""
    ruled = _ruled_borders(lines, verticals, size)
    gaps = gaps_of(lines, [[border.x for border in ruled if border.is_drawn_at(line)] for line in lines], size)
    channels = open_channels(lines, gaps, size) if len(lines) > 3 else []
    borders = [*ruled, *_blank_borders(lines, gaps, ruled, size)]
    unused = [
        (left, right) for left, right in channels if not any(left - size.em <= b.x <= right + size.em for b in borders)
    ]
    borders = sorted(
        [*borders, *(Border((left + right) / 2, []) for left, right in unused)], key=lambda border: border.x
    )
    while True:
        phrases = _phrases(lines, gaps, borders, size)
        used = {phrase.first for line in phrases for phrase in line if phrase.first == phrase.last}
        empty = next((column for column in range(len(borders) + 1) if column not in used), None)
        if empty is None and (needless := _needless_border(phrases, borders)) is not None:
            del borders[needless]
            continue
        if empty is None or not borders:
            return borders, phrases
        sides = [index for index in (empty - 1, empty) if 0 <= index < len(borders)]
        crossings = {i: sum(p.first <= i < p.last for line in phrases for p in line) for i in sides}
        gone = borders.pop(max(sides, key=lambda i: (not borders[i].rules, crossings[i])))
        if len(sides) == 2 and not any(crossings.values()):
            borders[empty - 1].rules.extend(gone.rules)


def _needless_border(phrases: Sequence[Sequence[Phrase]], borders: Sequence[Border]) -> int | None:
    """One that only parts a centred head from the values that are set flush under it."""
    filled: list[set[int]] = [set() for _ in range(len(borders) + 1)]
    for index, line in enumerate(phrases):
        for phrase in (phrase for phrase in line if phrase.first == phrase.last):
            filled[phrase.first].add(index)
    for at, (left, right) in enumerate(pairwise(filled)):
        if not borders[at].rules and left.isdisjoint(right) and len(phrases) > 2 and {0} in (left, right):
            return at
    return None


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


def _blank_borders(lines: Sequence[Line], gaps: list[list[Gap]], ruled: Sequence[Border], size: Size) -> list[Border]:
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


def _are_loose_spaces(passed: Sequence[Gap], covered: float, gaps: list[list[Gap]], ruled: int, size: Size) -> bool:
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


def _phrases(lines: Sequence[Line], gaps: list[list[Gap]], borders: Sequence[Border], size: Size) -> list[list[Phrase]]:
    places = [border.x for border in borders]
    result = []
    for line, line_gaps in zip(lines, gaps, strict=True):
        groups = [[line.words[0]]]
        for word, gap in zip(line.words[1:], line_gaps, strict=True):
            border = bisect_left(places, gap.left - 1)
            at_blank_border = border < len(places) and places[border] <= gap.right + 1 and not borders[border].rules
            parted = (
                at_blank_border
                and (gap.right - gap.left > SPACE * size.em or word.traits.odd_gap)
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
