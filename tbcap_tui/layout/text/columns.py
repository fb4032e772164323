"""Finds the gutter of a two-column page, and the order in which its lines are read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import FIGURE_FONT, Page, Size
from tbcap_tui.layout.text.lines import SCRIPT_REACH, Line, joined, lines_of

# Shares of the page's width, in thousandths.
GUTTER_ZONE = (430, 580)
COLUMN_WIDTH = (235, 480)
OVERFULL = 30
NARROWEST_GUTTER = 0.75  # ems
LEAST_LINES_AT_EDGE = 3
LEAST_WORDS_IN_PROSE = 4


class Gutter(NamedTuple):
    left: int
    right: int

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def side_of(self, line: Line) -> int:
        """-1 for the left column, 1 for the right, and 0 for a line across both."""
        overfull = line.x0 < self.left - COLUMN_WIDTH[0] and line.x1 <= self.right + OVERFULL
        if overfull or (line.x1 <= self.right + 1 and line.x0 < self.left):
            return -1
        return 1 if line.x0 >= self.left else 0


def find_gutter(words: Sequence[Word], size: Size) -> Gutter | None:
    """The strip near the middle at which several column-wide lines of prose end or begin."""
    ends: Counter[int] = Counter()
    starts: Counter[int] = Counter()
    for run in _prose_runs(words, size):
        if COLUMN_WIDTH[0] <= run.width <= COLUMN_WIDTH[1]:
            ends[run.x1] += GUTTER_ZONE[0] <= run.x1 <= GUTTER_ZONE[1]
            starts[run.x0] += GUTTER_ZONE[0] <= run.x0 <= GUTTER_ZONE[1]
    (left, ending), (right, starting) = _commonest(ends), _commonest(starts)
    least = round(NARROWEST_GUTTER * size.em)
    if min(ending, starting) >= 2 and least <= right - left <= 6 * size.em:
        # Most of the right column can be an indented list.
        outdented = [x for x, count in starts.items() if count and left + least <= x < right - size.em / 2]
        return Gutter(left, min(outdented, default=right))
    if max(ending, starting) < LEAST_LINES_AT_EDGE:
        return None
    return Gutter(left, left + least) if ending > starting else Gutter(right - least, right)


def is_running_text(piece: Line, page: Page, gutter: Gutter | None) -> bool:
    """Whether it is a full line of the body: in the body's size, and as wide as a column."""
    if piece.plain_words() < 3 or abs(page.size_of(piece.words).tall / page.size.tall - 1) > 0.03:
        return False
    at_gutter = gutter and min(abs(piece.x1 - gutter.left), abs(piece.x0 - gutter.right)) <= 2
    return piece.width > (COLUMN_WIDTH[0] if at_gutter else COLUMN_WIDTH[1])


def emptiest_strip(words: Sequence[Word], size: Size) -> Gutter:
    """A gutter for a page that is said to have two columns, although none shows."""
    width = round(NARROWEST_GUTTER * size.em)
    crossings = Counter(x for word in words for x in range(max(word.x0 - width, 0), min(word.x1, GUTTER_ZONE[1])))
    left = min(range(*GUTTER_ZONE), key=lambda x: (crossings[x], abs(x + width / 2 - 500)))
    return Gutter(left, left + width)


def _prose_runs(words: Sequence[Word], size: Size) -> list[Line]:
    levels: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        if word.font != FIGURE_FONT and word.role != "table":
            levels[word.y1].append(word)
    return [
        run
        for y, level in levels.items()
        if len(level) >= LEAST_WORDS_IN_PROSE
        for run in Line(sorted(level, key=attrgetter("x0")), y, y).pieces(NARROWEST_GUTTER * size.em)
        if len(run.words) >= LEAST_WORDS_IN_PROSE
    ]


def _commonest(edges: Counter[int]) -> tuple[int, int]:
    counts = {x: edges[x - 1] + count + edges[x + 1] for x, count in edges.items()}
    edge = max(counts, key=lambda x: (counts[x], edges[x]), default=0)
    return edge, counts.get(edge, 0)


def lines_by_column(words: Sequence[Word], size: Size, gutter: Gutter | None) -> list[Line]:
    """Lines from the top down, cut at the gutter unless they run across it."""
    if gutter is None:
        return lines_of(words, size)
    middle = gutter.middle
    lefts = lines_of([word for word in words if word.x0 < middle], size)
    rights = {line.y1: line for line in lines_of([word for word in words if word.x0 >= middle], size)}
    reach = int(SCRIPT_REACH * size.tall)
    offsets = sorted(range(-reach, reach + 1), key=abs)
    space = min(0.8 * (gutter.right - gutter.left), size.em)
    at_edge = [line for line in rights.values() if abs(line.x0 - gutter.right) <= 1]
    lines = []
    for line in lefts:
        other = next((rights[line.y1 + offset] for offset in offsets if line.y1 + offset in rights), None)
        # An overfull line of the left column comes close too, but finds the right column at its usual edge.
        overfull = other and other in at_edge and (abs(other.y1 - line.y1) > 1 or _has_neighbour(other, at_edge, size))
        if other and other.x0 - line.x1 < space and not overfull:
            lines.append(joined([line, rights.pop(other.y1)]))
        else:
            lines.append(line)
    return sorted([*lines, *rights.values()], key=attrgetter("y1", "x0"))


def _has_neighbour(line: Line, lines: Sequence[Line], size: Size) -> bool:
    return sum(0 < abs(other.y1 - line.y1) < 3 * size.tall for other in lines) >= 2


def count_columns(lines: Sequence[Line], gutter: Gutter | None) -> tuple[int, bool]:
    """The number of columns that these lines of running text are set in, and whether it is a close call."""
    if gutter is None:
        return 1, False
    long = [line for line in lines if line.width >= COLUMN_WIDTH[0] and line.plain_words() >= 3]
    across = sum(gutter.side_of(line) == 0 for line in long)
    left = sum(abs(line.x1 - gutter.left) <= 2 for line in long)
    right = sum(gutter.side_of(line) == 1 for line in long)
    narrow = left + right
    both_sides = min(left, right) >= LEAST_LINES_AT_EDGE
    two = narrow >= LEAST_LINES_AT_EDGE and narrow > (0.8 if both_sides else 6) * across
    is_close = 0.5 * across < narrow < (2.5 if both_sides else 10) * across
    return 2 if two else 1, narrow >= LEAST_LINES_AT_EDGE and is_close


def in_reading_order(lines: Sequence[Line], gutter: Gutter | None) -> list[list[Line]]:
    """Runs of lines: each column of each stretch between full-width lines, and those lines themselves."""
    if gutter is None:
        return [list(lines)] if lines else []
    runs: list[list[Line]] = []
    waiting: dict[int, list[Line]] = {0: [], -1: [], 1: []}
    for line in lines:
        side = gutter.side_of(line)
        if side == 0 and (waiting[-1] or waiting[1]):
            if len(waiting[-1]) + len(waiting[1]) == 1 and waiting[0]:
                waiting[0] += waiting[-1] + waiting[1]  # the short last line of a full-width paragraph
                waiting[-1], waiting[1] = [], []
            else:
                runs += waiting.values()
                waiting = {0: [], -1: [], 1: []}
        waiting[side].append(line)
    return [run for run in (*runs, *waiting.values()) if run]
