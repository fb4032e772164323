"""Which numbers of a table are compared with one another, as its bold cells show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tbcap_tui.captioning.facts.values import Figures, direction_in
from tbcap_tui.paper.reading import Position

_MOST_BLOCK_ROWS = 12


class Contest(NamedTuple):
    ranked: tuple[tuple[Position, ...], ...]  # the cells of each value, best first
    direction: int
    bold: tuple[Position, ...]
    is_given: bool = False  # its direction, by an arrow or the paper, and not only guessed from a name

    @property
    def is_fair(self) -> bool:
        return set(self.bold) <= set(self.ranked[0])


class Arrangement(NamedTuple):
    within: str  # column, row or group
    down: bool  # rows compete
    contests: list[Contest]  # those whose direction is known

    @property
    def marked(self) -> list[Contest]:
        return [contest for contest in self.contests if contest.bold]

    @property
    def decided(self) -> list[Contest]:
        """Those in which the table or its paper shows who wins."""
        return self.marked or [contest for contest in self.contests if contest.is_given]

    @property
    def unfair(self) -> list[Contest]:
        return [contest for contest in self.marked if not contest.is_fair]


@lru_cache(maxsize=1)  # several rules ask of one table
def likeliest_arrangement(figures: Figures) -> Arrangement | None:
    """The one with fewest bold cells that are not the best, among those that give every bold number a rival."""
    bold, best, fewest = figures.values.keys() & set(figures.evidence.bold), None, 0
    for within, down, key in _groupings(figures):
        lines: dict[Hashable, list[Position]] = defaultdict(list)
        for at in figures.values:
            lines[key(*at)].append(at)
        lines.pop(None, None)
        arrangement = Arrangement(within, down, _contests(figures, list(lines.values()), bold, down))
        if not bold:
            return arrangement
        # A grouping that was only guessed has to mark a winner in every group.
        is_regular = within != "group" or len(arrangement.marked) >= 0.8 * len(arrangement.contests)
        fair = sum(len(set(contest.bold) & set(contest.ranked[0])) for contest in arrangement.contests)
        if is_regular and arrangement.marked and (best is None or len(bold) - fair < fewest):
            best, fewest = arrangement, len(bold) - fair
        if best and not fewest:
            break
    return best


def _groupings(figures: Figures) -> Iterator[tuple[str, bool, Callable[[int, int], Hashable]]]:
    heads, rows = figures.heads, sorted({row for row, _ in figures.values})
    yield "column", True, lambda y, x: x
    whole = [x for x in figures.columns if all(v.number.is_integer() for at, v in figures.values.items() if at[1] == x)]
    first = next((x for x in figures.columns if x not in whole), 0)  # whole numbers before it are settings
    if len({head[-1:] for head in heads.values()}) == len(heads):
        yield "row", False, lambda y, x: y if x >= first else None
    yield "group", False, lambda y, x: (y, heads[x][-1:])
    yield "group", False, lambda y, x: (y, heads[x][:-1])
    for groups in _row_groups(figures, rows):
        yield "group", True, lambda y, x, groups=groups: (groups[y], x)  # type: ignore[misc]


def _row_groups(figures: Figures, rows: list[int]) -> Iterator[dict[int, Hashable]]:
    for column in range(min(figures.columns[0] if figures.columns else 0, 2)):
        name, named = "", dict[int, Hashable]()
        for row in rows:
            named[row] = name = figures.text(row, column) or name
        yield named
    yield {row: row - index for index, row in enumerate(rows)}  # parted by rows without numbers
    for size in (size for size in range(2, min(len(rows), _MOST_BLOCK_ROWS)) if len(rows) % size == 0):
        if len({figures.names[row][-1:] for row in rows[::size]}) == 1:
            yield {row: index // size for index, row in enumerate(rows)}


def _contests(figures: Figures, lines: list[list[Position]], bold: set[Position], down: bool) -> list[Contest]:
    """Where no name gives the direction, the bold cells of all lines of one measure vote on it."""
    votes, pending = Counter[Hashable](), []
    for line in lines:
        numbers = sorted({figures.values[at].number for at in line})
        if len(numbers) < 2 or len({figures.values[at].unit for at in line}) > 1:
            continue
        row, column = line[0]
        heads = {figures.heads[x] for _, x in line}
        is_one_head = len({head[-1:] for head in heads}) == 1
        shared = tuple(part for part in figures.heads[column] if all(part in head for head in heads))
        names = shared[::-1] if down else shared[::-1] + figures.names[row]
        given = next(filter(None, map(figures.given_direction, names)), 0)
        stated = given or next(filter(None, map(direction_in, names)), 0)
        stated = stated or direction_in(figures.evidence.first_sentence or "") * (not bold and figures.is_one_measure)
        measure = figures.heads[column][-1:] if down or is_one_head else None
        marked = tuple(at for at in line if at in bold)
        for number in {figures.values[at].number for at in marked} if not stated else ():
            votes[measure] += (number == numbers[-1]) - (number == numbers[0])
        pending.append((line, numbers, stated, measure, marked, bool(given)))
    contests = []
    for line, numbers, stated, measure, marked, is_given in pending:
        direction = stated or (votes[measure] > 0) - (votes[measure] < 0)
        if direction or marked:
            order = numbers if direction < 0 else numbers[::-1]
            ranked = [tuple(at for at in line if figures.values[at].number == number) for number in order[:3]]
            contests.append(Contest(tuple(ranked) if direction else ((), *ranked), direction, marked, is_given))
    return contests
