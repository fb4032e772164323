"""Assigns captions to tables, for the page as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.layout.geometry import intersect, padded, shared_height, shared_width
from tbcap_tui.layout.page import Size
from tbcap_tui.paper.reading import Box

# Costs, in text sizes of distance.
FARTHEST = 9.0
UNLINKED = 12.0
MIXED_SIDES = 3.0  # a paper puts all its captions on the same side
BESIDE = 4.0
OFFSET = 2.0
CLOSE_CALL = 1.5
MOST_TRIALS = 5000


class Link(NamedTuple):
    table: int
    caption: int
    side: str
    gap: float
    handicap: float = 0.0


class Assignment(NamedTuple):
    links: tuple[Link, ...]
    rivals: tuple[Link, ...]  # the links of another assignment that is nearly as good


def assign(
    tables: Sequence[Box], captions: Sequence[Box], obstacles: Sequence[Box], size: Size, handicaps: Sequence[float]
) -> Assignment:
    """`obstacles` may not stand between a table and its caption. A table's handicap adds to its distances."""
    everything = [*tables, *captions, *obstacles]
    trials: list[tuple[Link, ...]] = [()]
    for index, table in enumerate(tables):
        near = (_link(index, table, at, box, everything, size) for at, box in enumerate(captions))
        options = [link._replace(handicap=link.handicap + handicaps[index]) for link in near if link]
        trials += [(*t, o) for t in trials for o in options if all(o.caption != link.caption for link in t)]
        trials = sorted(trials, key=_cost)[: MOST_TRIALS // len(tables)]
    best, *others = trials
    rival = next((other for other in others if _cost(other) - _cost(best) <= CLOSE_CALL and set(other) - set(best)), ())
    return Assignment(best, tuple(link for link in rival if link not in best))


def _cost(links: Sequence[Link]) -> float:
    is_mixed = len({link.side for link in links}) > 1
    return sum(link.gap + link.handicap - UNLINKED for link in links) + MIXED_SIDES * is_mixed


def _link(table_index: int, table: Box, index: int, caption: Box, everything: Sequence[Box], size: Size) -> Link | None:
    across, down = shared_width(table, caption), shared_height(table, caption)
    top, bottom = sorted((min(table[3], caption[3]), max(table[1], caption[1])))
    left, right = sorted((max(table[0], caption[0]), min(table[2], caption[2])))
    side = "above" if caption[1] + caption[3] < table[1] + table[3] else "below"
    gap, offset = max(-down, 0) / size.tall, 0.0
    if across <= 0 and down > 0:
        is_level = abs(table[1] - caption[1]) < size.tall  # as a caption in the margin is
        side, gap = "beside", BESIDE / 2 - 0.2 * across / size.em if is_level else BESIDE - 0.5 * across / size.em
    elif across <= 0:
        offset = OFFSET - 0.1 * across / size.em  # a short caption at the margin, over a narrow centred table
    between = padded(Box(left, top, right, bottom), 0, -2)
    if gap + offset > FARTHEST or any(box not in (table, caption) and intersect(box, between) for box in everything):
        return None
    return Link(table_index, index, side, gap, offset)
