"""Characters and bars, in points. Each direction of text has a frame in which it runs from left to right."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, radians, sin
from typing import NamedTuple

from tbcap_tui.sources.pdf.painted.fonts import Font

Rect = tuple[float, float, float, float]


class Bar(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    order: int  # among all that the page draws


@dataclass(slots=True, eq=False)
class Run:
    """One character, or several that touch."""

    text: str
    x0: float
    x1: float
    base: float
    size: float
    font: Font
    order: int
    spaced: bool = False  # a space stands before it
    pictured: bool = False  # it belongs to a figure
    guessed: bool = False  # its font has no Unicode map
    bold: bool = False
    underlined: bool = False


def turned(box: Rect, degrees: int) -> Rect:
    """The box in the frame of text that is turned clockwise by so much. The opposite angle leads back."""
    if not degrees:
        return box
    across, down = cos(radians(degrees)), sin(radians(degrees))
    corners = [(x * across + y * down, y * across - x * down) for x in box[::2] for y in box[1::2]]
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def common(one: Rect, other: Rect) -> Rect:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def is_empty(box: Rect) -> bool:
    return box[0] > box[2] or box[1] > box[3]


def centre_in(box: Rect, outer: Rect) -> bool:
    return 2 * outer[0] <= box[0] + box[2] <= 2 * outer[2] and 2 * outer[1] <= box[1] + box[3] <= 2 * outer[3]
