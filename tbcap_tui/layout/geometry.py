"""Tokens, words, and arithmetic on boxes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from tbcap_tui.paper.reading import Box

RULE = "##LTLine##"
FIGURE = "##LTFigure##"
# In page units: a word that ends this close before "Table" makes it part of a sentence, at any text size.
SPACE_BEFORE = 8

# What a source says a word is part of. It is weak evidence, and "paragraph" is all that most sources say.
Role = Literal[
    "paragraph", "table", "caption", "figure", "formula", "heading", "title", "author", "date", "abstract", "footer",
    "reference", "other",
]  # fmt: skip


class Token(NamedTuple):
    """A word, rule or figure, as its source gives it."""

    text: str
    x0: int
    y0: int
    x1: int
    y1: int
    font: str
    label: str

    @property
    def box(self) -> Box:
        return Box(*self[1:5])


class Traits(NamedTuple):
    """What only some sources know of a word."""

    size: float = 0.0  # points
    angle: int = 0  # degrees, clockwise
    bold: bool = False
    underlined: bool = False
    guessed: bool = False  # its font does not say which characters it draws
    odd_gap: bool = False  # the gap before it is not its font's space
    order: int = 0  # in which the page draws its words, from 1
    rival: str = ""  # what it more likely reads, where a glyph's shape is unclear

    @property
    def is_ordered(self) -> bool:
        """Whether the source knows `order`, and with it `odd_gap`."""
        return self.order > 0

    @property
    def is_sized(self) -> bool:
        """Whether the source knows `size`, and with it `bold`."""
        return self.size > 0


@dataclass(slots=True, eq=False)
class Word:
    """A token's readable text. Of its box only `y1` follows the baseline: heights vary wildly with the font."""

    text: str
    x0: int
    y0: int
    x1: int
    y1: int
    font: str
    role: Role
    traits: Traits = Traits()


class Placed(Protocol):
    @property
    def x0(self) -> int: ...
    @property
    def y0(self) -> int: ...
    @property
    def x1(self) -> int: ...
    @property
    def y1(self) -> int: ...


def box_of(things: Iterable[Placed]) -> Box:
    return union([(thing.x0, thing.y0, thing.x1, thing.y1) for thing in things])


def union(boxes: Iterable[tuple[int, int, int, int]]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def holds(box: Box, thing: Placed) -> bool:
    """Whether the thing's centre is in the box."""
    return 2 * box[1] <= thing.y0 + thing.y1 <= 2 * box[3] and 2 * box[0] <= thing.x0 + thing.x1 <= 2 * box[2]


def padded(box: Box, across: float, down: float) -> Box:
    return Box(box.x0 - round(across), box.y0 - round(down), box.x1 + round(across), box.y1 + round(down))


def shared_width(a: Box, b: Box) -> int:
    """How far two boxes overlap horizontally. Negative: the gap between them."""
    return min(a[2], b[2]) - max(a[0], b[0])


def shared_height(a: Box, b: Box) -> int:
    return min(a[3], b[3]) - max(a[1], b[1])


def intersect(a: Box, b: Box) -> bool:
    return shared_width(a, b) > 0 and shared_height(a, b) > 0


def overlap(one: Box | None, other: Box | None) -> float:
    """The share of the smaller box that lies in the larger."""
    if one is None or other is None:
        return 0.0
    shared = max(shared_width(one, other), 0) * max(shared_height(one, other), 0)
    smaller = min((box[2] - box[0]) * (box[3] - box[1]) for box in (one, other))
    return shared / smaller if smaller > 0 else float(one == other)


def drawn_apart(before: Word, after: Word) -> bool:
    """Whether other text was drawn between two neighbours, which then belong to different cells or paragraphs."""
    return after.traits.order > 0 and after.traits.order - before.traits.order != 1
