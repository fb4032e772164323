"""Finds a table's columns, and cuts its lines into phrases that stand in them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid.calls import Calls
from tbcap_tui.layout.grid.gaps import SPACE, SURE, WIDE_GAP, Gap, Strip, gaps_of, group_head_lines, open_channels
from tbcap_tui.layout.grid.phrases import Phrase, part_crowded
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.layout.text.lines import Line

SAME_RULE = 0.55  # ems: a double rule is one border
MOST_COLUMNS = 80
UNLIKELY = -2.0  # log odds of a gap
LEANING = 1.0  # log odds that decide, and leave a doubt
POOLED = 3.0  # how far below the mean of a border's gaps one of them may be


class Border(NamedTuple):
    x: float
    rules: list[Rule]  # empty where only white space parts the columns
    weak: bool = False
    least_odds: float = 0.0  # of a gap that it parts, which are low only where its other gaps are narrow too

    def is_drawn_at(self, line: Line) -> bool:
        middle = (line.y0 + 2 * line.y1) / 3
        return any(rule.start <= middle <= rule.end for rule in self.rules)


def find_columns(
    lines: Sequence[Line], verticals: Sequence[Rule], size: Size, calls: Calls
) -> tuple[list[Border], list[list[Phrase]]]:
    """The borders between columns, and each line's phrases."""
    ruled = _ruled_borders(lines, verticals, size)
    gaps = gaps_of(lines, [[border.x for border in ruled if border.is_drawn_at(line)] for line in lines], size, calls)
    channels = open_channels(lines, gaps, size) if len(lines) > 3 else []
    borders = [*ruled, *_blank_borders(lines, gaps, ruled, size, calls)]
    for left, right in channels:
        if not any(left - size.em <= border.x <= right + size.em for border in borders):
            borders.append(Border((left + right) / 2, []))
    borders.sort(key=lambda border: border.x)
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
    filled = [{p.first for p in line if p.first == p.last} for line in phrases]
    heads, body = filled[0], set[int]().union(*filled[1:])
    lone = (at for at in range(len(borders)) if len({at, at + 1} & heads) == 1 == len({at, at + 1} & body))
    return next((at for at in lone if not borders[at].rules and len(phrases) > 2), None)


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


def _blank_borders(
    lines: Sequence[Line], gaps: list[list[Gap]], ruled: Sequence[Border], size: Size, calls: Calls
) -> list[Border]:
    """Weighs, again and again, the place that passes through most likely gaps and fewest words."""
    origin, profile = (strip := Strip(lines)).origin, strip.profile
    every, head = [gap for line in gaps for gap in line], lines[group_head_lines(lines)].y1 + size.tall / 2
    ink = profile([(word.x0, word.x1) for line in lines for word in line.words])
    spaces = profile([(gap.left, gap.right) for gap in every if gap.odds <= UNLIKELY])
    cover = [words + 0.4 * narrow for words, narrow in zip(ink, spaces, strict=True)]
    waiting = [g for g in every if g.odds > UNLIKELY and not any(g.left - 2 <= b.x <= g.right + 2 for b in ruled)]
    borders: list[Border] = []
    for _ in range(MOST_COLUMNS):
        # A gap that is more likely a space counts for half.
        support = profile([(gap.left, gap.right) for gap in waiting for _ in range(1 + gap.wide)])
        scores = [n / 2 - 2 * c if n and n >= 2 * c - 0.01 else -1e9 for n, c in zip(support, cover, strict=True)]
        if (best := max(scores)) == -1e9:
            break
        start = scores.index(best)
        place = (start + next(end for end in count(start) if scores[end + 1] != best)) // 2
        x = origin + place + 0.5
        passed = [gap for gap in waiting if gap.left <= x <= gap.right]
        waiting = [gap for gap in waiting if not gap.left <= x <= gap.right]
        edges = [0, len(ink), *(max(int(border.x) - origin, 0) for border in (*ruled, *borders))]
        left, right = max(at for at in edges if at <= place), min(at for at in edges if at > place)
        thinner = min(max(ink[left : place + 1]), max(ink[place:right]))  # of the two columns that it would make
        odds, in_head = [gap.odds / SURE for gap in passed], sum(gap.after.y1 < head for gap in passed)
        cues = {
            "mean_odds": fmean(odds),
            "no_likely_gap": max(odds) <= 0,
            "narrowest_gap": min(min(gap.right - gap.left for gap in passed) / size.em, 3) / 3,
            "lines_parted": len(passed) / len(lines),
            "lines_crossed": cover[place] / (cover[place] + len(passed)),
            "parts_no_heads": not in_head,
            "only_spaces": all(g.right - g.left < SPACE * size.em and not g.after.traits.odd_gap for g in passed),
            "parts_only_heads": in_head == len(passed),
            "in_prose": fmean(gap.after.text[0].islower() and not gap.before.text[-1].isdigit() for gap in passed),
            "rules_part_columns": min(len(ruled), 2) / 2,
            "thinner_column": thinner / len(lines),
            "column_of_one_cell": thinner <= 1,
        }
        words = tuple(word for gap in passed for word in gap[:2])
        # A border through every line is taken, and a narrow one that crosses as many as it parts is not.
        least = LEANING if len(passed) == len(lines) > 2 else -SURE
        most = -LEANING if len(passed) <= cover[place] and cues["narrowest_gap"] < 0.5 else SURE
        most = -SURE if len(passed) == in_head == 1 and cues["only_spaces"] and thinner <= 1 else most  # within a head
        if calls.answer("border", words, min(max(calls.odds("border", words, cues), least), most)):
            is_weak = len(passed) < 2 * ink[place] and len(lines) > 4
            borders.append(Border(x, [], is_weak, max(UNLIKELY, SURE * fmean(odds) - POOLED)))
    return borders


def _phrases(lines: Sequence[Line], gaps: list[list[Gap]], borders: Sequence[Border], size: Size) -> list[list[Phrase]]:
    places = [border.x for border in borders]
    result = []
    for line, line_gaps in zip(lines, gaps, strict=True):
        groups, is_short = [[line.words[0]]], line.x1 < max(places, default=0)
        is_title = is_short and all(g.right - g.left < SPACE * size.em and g.after.text.islower() for g in line_gaps)
        for word, gap in zip(line.words[1:], line_gaps, strict=True):
            border = bisect_left(places, gap.left - 1)
            at_blank_border = border < len(places) and places[border] <= gap.right + 1 and not borders[border].rules
            is_spaced = gap.right - gap.left > SPACE * size.em or word.traits.odd_gap
            is_spaced = is_spaced and "±" not in (word.text, gap.before.text)
            is_cut = gap.wide or (at_blank_border and (is_spaced or gap.odds > borders[border].least_odds))
            if is_cut and not is_title:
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
