"""Ruled lines: joins their pieces, and finds stacks of equally long ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tbcap_tui.paper.reading import Box

# In page units, not text size: the cheap look uses these before any word is read.
THICKEST = 4
JOINT = 2  # pieces of one rule lie at most this far apart
OPEN_CORNER = 4  # or this far, where a word processor draws each cell's border
SHORTEST_IN_STACK = 50
END_SLACK = 4  # the ends of a table's rules agree within this
DOUBLE_RULE = 5
MOST_OF_WIDTH = 0.8  # what a table's own rule spans of it
LEAST_IN_BARE_STACK = 3  # top, middle and bottom: what a table needs when it has neither label nor caption


class Rule(NamedTuple):
    at: int  # y of a horizontal rule, x of a vertical one
    start: int
    end: int

    def share_of(self, box: Box) -> float:
        """Of the box's width, for a horizontal rule. Negative where they do not meet."""
        return (min(self.end, box.x1) - max(self.start, box.x0)) / max(box.x1 - box.x0, 1)


def horizontal_rules(boxes: Iterable[Box], joint: int = JOINT) -> list[Rule]:
    return _joined([((y0 + y1) // 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0 <= THICKEST], joint)


def vertical_rules(boxes: Iterable[Box]) -> list[Rule]:
    return _joined([((x0 + x1) // 2, y0, y1) for x0, y0, x1, y1 in boxes if y1 - y0 > x1 - x0 <= THICKEST], JOINT)


def _joined(pieces: list[tuple[int, int, int]], joint: int) -> list[Rule]:
    rules: list[list[int]] = []
    for at, start, end in sorted(pieces):
        if rules and (last := rules[-1])[0] == at and start <= last[2] + joint:
            last[2] = max(end, last[2])
        else:
            rules.append([at, start, end])
    return [Rule(at, start, end) for at, start, end in rules if end - start > THICKEST]


def stacks(rules: Iterable[Rule]) -> list[list[Rule]]:
    """Groups of two or more horizontal rules with the same ends, each from the top down."""
    groups: list[list[Rule]] = []
    by_start: dict[int, list[list[Rule]]] = defaultdict(list)
    for rule in rules:
        if rule.end - rule.start < SHORTEST_IN_STACK:
            continue
        near = (group for x in range(rule.start - END_SLACK, rule.start + END_SLACK + 1) for group in by_start[x])
        group = next((group for group in near if abs(group[0].end - rule.end) <= END_SLACK), None)
        if group is None:
            groups.append([rule])
            by_start[rule.start].append(groups[-1])
        else:
            group.append(rule)
    return [group for group in groups if len(group) > 1]


def could_frame_bare_table(stack: Sequence[Rule], figures: Sequence[Box]) -> bool:
    """Whether enough distinct rules of the stack lie outside figures."""
    levels, last = 0, -DOUBLE_RULE - 1
    for at, start, end in stack:
        middle = (start + end) // 2
        if at - last > DOUBLE_RULE and not any(x0 <= middle <= x1 and y0 <= at <= y1 for x0, y0, x1, y1 in figures):
            levels, last = levels + 1, at
    return levels >= LEAST_IN_BARE_STACK
