"""Gives a head the columns that it stands over."""

import re
from collections.abc import Sequence
from statistics import median

from tbcap_tui.layout.grid.calls import Calls
from tbcap_tui.layout.grid.columns import Border
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.grid.rows import GridLine, is_across, is_numeric
from tbcap_tui.layout.page import Size

WELL_CENTRED = 0.35  # ems
CENTRED = 0.8  # ems
GUESS = 0.5  # the log odds of a span that only its being centred shows

Extent = tuple[int, int]

_READS_ON = re.compile(r"[(\[]|(of|in|per|for|to|and|with|at|on|by)\b")


def widen_phrases(lines: Sequence[GridLine], borders: Sequence[Border], header: int, size: Size, calls: Calls) -> None:
    """Gives a phrase the empty columns that rules, or its being centred, show to be its own."""
    whole = _column_extents(lines, len(borders) + 1)
    usual = _usual_extents(lines[header:], whole)
    for index, line in enumerate(lines):
        free = [_room_of(line, position, borders) for position in range(len(line.phrases))]
        next_line = (phrase for each in lines[index + 1 : index + 2] for phrase in each.phrases)
        reads_on = any(phrase.x0 == line.line.x0 and phrase.first and phrase.text[0].islower() for phrase in next_line)
        if index >= max(header, 1) and _is_subheading(line, whole, size) and not reads_on:
            line.phrases[0].first, line.phrases[0].last = free[0]
            continue
        is_sparse = line.phrases[0].first > 0 and 2 * len(line.phrases) < len(whole)
        is_head = index < header - 1 or (index == 0 and len(lines) > 2 and (not header or is_sparse))
        own = _column_extents(lines[index + 1 :], len(whole)) if is_head else whole
        extents = [extent if extent != (0, 0) else other for extent, other in zip(own, whole, strict=True)]
        unsettled = []
        for phrase, (low, high) in zip(line.phrases, free, strict=True):
            may_span = is_head or phrase.first < phrase.last
            following = lines[index + 1 : index + 3] if may_span or not index else ()
            ruled = _over_short_rule(phrase, line, following, extents, low, high)
            ruled = ruled or _between_rules(line, borders, low, high)
            if ruled or ((is_head or index < 2 < len(lines)) and (ruled := _under_walls(phrase, borders, low, high))):
                phrase.first, phrase.last = ruled
            elif may_span and low < high:
                unsettled.append(phrase)
            elif low < high and index >= header and _is_astray(phrase, usual[phrase.first], size):
                ranges = _centred_ranges(phrase, usual, max(low, 1), high, (), size)
                phrase.first, phrase.last = max(ranges, key=ranges.__getitem__, default=(phrase.first, phrase.last))
        under = lines[index + 1 : index + 3] if is_head else []
        rooms = {phrase: _room_of(line, line.phrases.index(phrase), borders) for phrase in unsettled}
        options = {phrase: _centred_ranges(phrase, extents, *room, under, size) for phrase, room in rooms.items()}
        for phrase, other in _centre(line, options, extents, size) if options else ():
            if under and not calls.answer("span", tuple(phrase.words), GUESS):
                phrase.first, phrase.last = other


def _usual_extents(lines: Sequence[GridLine], whole: Sequence[Extent]) -> list[Extent]:
    columns: list[list[Phrase]] = [[] for _ in whole]
    for phrase in (phrase for line in lines for phrase in line.phrases if phrase.first == phrase.last):
        columns[phrase.first].append(phrase)
    return [
        (round(median(p.x0 for p in column)), round(median(p.x1 for p in column))) if column else extent
        for column, extent in zip(columns, whole, strict=True)
    ]


def _is_astray(phrase: Phrase, column: Extent, size: Size) -> bool:
    """In line with its column neither at an edge nor at the middle."""
    left, right = phrase.x0 - column[0], phrase.x1 - column[1]
    return min(abs(left), abs(right), abs(left + right) / 2) > CENTRED * size.em


def _room_of(line: GridLine, position: int, borders: Sequence[Border]) -> Extent:
    """The columns that a phrase could take, up to its neighbours and to rules."""
    phrase = line.phrases[position]
    low = line.phrases[position - 1].last + 1 if position else 0
    high = line.phrases[position + 1].first - 1 if position + 1 < len(line.phrases) else len(borders)
    drawn = [at for at in range(low, high) if borders[at].is_drawn_at(line.line)]
    first = max([low, *(at + 1 for at in drawn if at < phrase.first)])
    return first, min([high, *(at for at in drawn if at >= phrase.last)])


def _over_short_rule(
    phrase: Phrase, line: GridLine, following: Sequence[GridLine], extents: Sequence[Extent], low: int, high: int
) -> Extent | None:
    middle = (phrase.x0 + phrase.x1) / 2
    for lower in following:
        for rule in lower.rules_above:
            alone = sum(rule.start < (other.x0 + other.x1) / 2 < rule.end for other in line.phrases) == 1
            under = [at for at, (left, right) in enumerate(extents) if rule.start <= (left + right) / 2 <= rule.end]
            if rule.start < middle < rule.end and alone and 0 < len(under) < len(extents):
                return max(low, min(under[0], phrase.first)), min(high, max(under[-1], phrase.last))
        if any(map(phrase.overlaps, lower.phrases)):
            break
    return None


def _centre(
    line: GridLine, ranges: dict[Phrase, dict[Extent, float]], extents: Sequence[Extent], size: Size
) -> list[tuple[Phrase, Extent]]:
    """Shares out the columns so that each phrase is centred. Returns a lone head that fits another way, with that."""
    best: dict[int, tuple[float, list[Extent]]] = {-1: (0.0, [])}  # by the last column that is taken
    for phrase in line.phrases:
        options = {(phrase.first, phrase.last): 0.0} | ranges.get(phrase, {})
        fitting = ((end, span) for end in best for span in options if span[0] > end)
        trials = [(best[end][0] + options[span], [*best[end][1], span]) for end, span in fitting]
        best = {chosen[-1][1]: (score, chosen) for score, chosen in sorted(trials)}
    chosen = max(best.values())[1] if best else []
    for position, (phrase, span) in enumerate(zip(line.phrases, chosen, strict=False)):
        # Over a single column, a phrase may as well be the first line of a wrapped cell.
        before = chosen[position - 1][1] if position else None
        after = chosen[position + 1][0] if position + 1 < len(chosen) else len(extents)
        tiles = span[1] + 1 == after or span[0] - 1 == before
        if tiles or not _fits_one_column(phrase, extents, size):
            phrase.first, phrase.last = span
    wide = [phrase for phrase in line.phrases if phrase.first < phrase.last]
    # A head over all columns of values is too common to be doubted.
    if len(wide) != 1 or (wide[0].first <= 1 and wide[0].last == len(extents) - 1):
        return []
    others = {span: gain for span, gain in ranges.get(wide[0], {}).items() if span != (wide[0].first, wide[0].last)}
    return [(wide[0], max(others, key=others.__getitem__))] if others else []


def _centred_ranges(
    phrase: Phrase, extents: Sequence[Extent], low: int, high: int, below: Sequence[GridLine], size: Size
) -> dict[Extent, float]:
    under = [other for line in below for other in line.phrases]
    fits = _fits_one_column(phrase, extents, size)
    reads_on = any(_READS_ON.match(other.text) for other in under[: len(extents)] if other.overlaps(phrase))
    if fits and (phrase.first == 0 or not below or reads_on):
        return {}
    ranges = {}
    for first in range(low, phrase.first + 1):
        for last in range(max(phrase.last, first + 1), high + 1):
            # A head that is wider than its columns starts with the first, and TeX widens the last.
            overhangs = abs(extents[first][0] - phrase.x0) <= 1 and phrase.x1 > extents[last][1]
            error = 0 if overhangs else abs(extents[first][0] + extents[last][1] - phrase.x0 - phrase.x1) / 2 / size.em
            if error <= (WELL_CENTRED if fits else CENTRED):
                ranges[first, last] = last - first + 1 - 3 * error - 2.5 * (first == 0 < phrase.first)
    return ranges


def _fits_one_column(phrase: Phrase, extents: Sequence[Extent], size: Size) -> bool:
    left, right = extents[phrase.first]
    aligned = abs(left + right - phrase.x0 - phrase.x1) <= 2 * CENTRED * size.em or abs(phrase.x0 - left) <= 1
    return phrase.first == phrase.last and (aligned or abs(phrase.x1 - right) <= 1)


def _column_extents(lines: Sequence[GridLine], count: int) -> list[Extent]:
    extents: dict[int, Extent] = {}
    for phrase in (phrase for line in lines for phrase in line.phrases if phrase.first == phrase.last):
        left, right = extents.get(phrase.first, (phrase.x0, phrase.x1))
        extents[phrase.first] = min(left, phrase.x0), max(right, phrase.x1)
    return [extents.get(column, (0, 0)) for column in range(count)]


def _is_subheading(line: GridLine, extents: Sequence[Extent], size: Size) -> bool:
    """Words alone: under a rule in the middle of the table, or running on from its first column."""
    phrase, (left, _), (_, right) = line.phrases[0], extents[0], extents[-1]
    centred = abs(left + right - phrase.x0 - phrase.x1) <= 2 * CENTRED * size.em
    is_set_off = (centred and is_across(line.rules_above, right - left)) or phrase.first == 0 < phrase.last
    return len(line.phrases) == 1 and is_set_off and not is_numeric(phrase)


def _between_rules(line: GridLine, borders: Sequence[Border], low: int, high: int) -> Extent | None:
    closed = all(borders[at].is_drawn_at(line.line) for at in (low - 1, high) if 0 <= at < len(borders))
    interrupted = low < high and any(borders[at].rules for at in range(low, high))
    return (low, high) if closed and interrupted else None


def _under_walls(phrase: Phrase, borders: Sequence[Border], low: int, high: int) -> Extent | None:
    """A wide or centred head has all columns between the rules under it, if it has them to itself."""
    walls = [at for at, border in enumerate(borders) if border.rules]
    first = max((at + 1 for at in walls if at < phrase.first), default=-1)
    last = min((at for at in walls if at >= phrase.first), default=len(borders))
    is_wide = phrase.first < phrase.last or first < phrase.first == (first + last) / 2
    return (first, last) if is_wide and low <= first and phrase.last <= last <= high else None
