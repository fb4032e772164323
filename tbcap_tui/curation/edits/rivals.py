"""How a rival reading differs from its table, stretch by stretch, so that it can be taken in parts and follow edits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from tbcap_tui.paper.reading import Position, Rival, Span, Table


class _Place(NamedTuple):
    """All that is said of one position, so that rows can be compared and moved alone."""

    text: str
    is_bold: bool
    is_head: bool
    goes_on_across: bool  # the cell to its left covers it
    goes_on_down: bool


_Lines = Sequence[tuple[_Place, ...]]  # rows, or columns


class _Stretch(NamedTuple):
    start: int
    stop: int
    lines: _Lines  # in their place


def as_rival(table: Table) -> Rival:
    return Rival(table.squared, table.header_rows, table.spans, table.bold)


def part_of(rival: Rival, table: Table, cell: Position) -> tuple[Rival, Span] | None:
    """The table with the rival's rows or columns around one cell only, and the cells that they replace."""
    ours, theirs = _places(as_rival(table)), _places(rival)
    height, width = len(ours), len(ours[0])
    by_columns = width != len(theirs[0])
    if by_columns:
        ours, theirs = _turned(ours), _turned(theirs)
    own = next((each for each in _stretches(ours, theirs) if each.start <= cell[by_columns] < each.stop), None)
    if not own:
        return None
    lines, size = [*ours[: own.start], *own.lines, *ours[own.stop :]], own.stop - own.start
    taken, letters = _rival(lines, by_columns), _letters(as_rival(table))
    if taken and (_letters(rival) != letters or _letters(taken) == letters):
        return taken, Span(0, own.start, height, size) if by_columns else Span(own.start, 0, size, width)
    return rival, Span(0, 0, height, width)


def after_edit(rival: Rival, before: Table, after: Rival) -> Rival | None:
    """The rival with the same edit. Where both change the same cells, the edit stands. None if nothing else differs."""
    if as_rival(before) == after:
        return rival
    grids = [_places(each) for each in (as_rival(before), after, rival)]
    was, now, theirs = (_letters(each) for each in (as_rival(before), after, rival))
    for by_columns in (False, True):
        merged = _rival(_merged(*(map(_turned, grids) if by_columns else grids)), by_columns)
        # One that moves words must still hold just those of the edited table, and one that adds words all of them.
        held = _letters(merged) if merged else now
        is_whole = held == now if was == theirs else not was < theirs or theirs - was <= held - now
        if merged and is_whole and replace(merged, bold=after.bold) != after:
            return merged
    return None


def _letters(grid: Rival) -> Counter[str]:
    """Not hyphens, which joining lines can drop."""
    return Counter(filter(str.isalnum, "".join(map("".join, grid.rows))))


def _merged(base: _Lines, edited: _Lines, rival: _Lines) -> _Lines:
    is_in_step = all(stop - start == len(lines) for start, stop, lines in _stretches(base, rival))
    if is_in_step and len({(len(lines), *map(len, lines[:1])) for lines in (base, edited, rival)}) == 1:
        return [
            tuple(theirs if ours == was else ours for was, ours, theirs in zip(*lines, strict=True))
            for lines in zip(base, edited, rival, strict=True)
        ]
    edits, lines = _stretches(base, edited), list(base)
    kept = [other for other in _stretches(base, rival) if not any(_collide(other, edit) for edit in edits)]
    for start, stop, new in sorted([*edits, *kept], reverse=True):
        lines[start:stop] = new
    return lines


def _collide(one: _Stretch, other: _Stretch) -> bool:
    return one[:2] == other[:2] or (one.start < other.stop and other.start < one.stop)


def _stretches(old: _Lines, new: _Lines) -> list[_Stretch]:
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [_Stretch(start, stop, new[first:last]) for step, start, stop, first, last in steps if step != "equal"]


def _turned(lines: _Lines) -> _Lines:
    return [*zip(*lines, strict=True)]


def _places(grid: Rival) -> _Lines:
    bold = set(grid.bold)
    covered = {
        (span.row + down, span.column + across): (across > 0, down > 0)
        for span in grid.spans
        for down in range(span.rows)
        for across in range(span.columns)
    }
    return [
        tuple(
            _Place(text, (y, x) in bold, y < grid.header_rows, *covered.get((y, x), (False, False)))
            for x, text in enumerate(row)
        )
        for y, row in enumerate(Table(0, grid.rows).squared)
    ]


def _rival(lines: _Lines, by_columns: bool) -> Rival | None:
    """None where the lines do not fit together."""
    if len({*map(len, lines)}) != 1 or not lines[0]:
        return None
    rows = _turned(lines) if by_columns else lines
    places = {(y, x): place for y, row in enumerate(rows) for x, place in enumerate(row)}
    across = {at for at, place in places.items() if place.goes_on_across}
    down = {at for at, place in places.items() if place.goes_on_down}

    def span_from(y: int, x: int) -> Span:
        tall = next(steps for steps in count(1) if (y + steps, x) not in down)
        return Span(y, x, tall, next(steps for steps in count(1) if (y, x + steps) not in across))

    spans = (span_from(*at) for at in places if at not in across and at not in down)
    rival = Rival(
        tuple(tuple(place.text for place in row) for row in rows),
        sum(row[0].is_head for row in rows),
        tuple(span for span in spans if span[2:] != (1, 1)),
        tuple(at for at, place in places.items() if place.is_bold),
    )
    hides_text = any(places[at].text for at in across | down)
    return rival if _places(rival) == rows and not hides_text else None
