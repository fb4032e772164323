"""A page's tokens sorted into words, rules and figures, with the size of its text."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Protocol, Self

from tbcap_tui.layout.geometry import Token, Word, holds
from tbcap_tui.layout.rules import Rule
from tbcap_tui.paper.reading import Box, Doubt, Position

PAGE_SIDE = 1000
FIGURE_FONT = "default"
EMS_PER_LETTER = 0.47
EMS_PER_DIGIT = 0.5
POINT_WIDTH = 0.55  # of a digit's
UPRIGHT_PAGE = 0.75  # width over height: the two axes have different units
SMALLEST_SIZE = 3.0
SMALL_PRINT = 0.93  # of the body's size
SAMPLE = 150
MOST_FIGURES = 40  # a scatter plot can embed every marker as a figure; the largest ones are enough


class Size(NamedTuple):
    """The font size, which is the unit of every threshold."""

    em: float  # across
    tall: float  # down


USUAL_SIZE = Size(16.0, 12.5)
CellWords = Mapping[Position, Sequence[Sequence[Word]]]  # each cell's lines


class Spelled(NamedTuple):
    lines: list[str]
    doubts: tuple[str, ...] = ()  # their kinds


@dataclass(frozen=True)
class Page:
    """A source whose words are not whole overrides the methods that make text of them."""

    words: list[Word]
    horizontals: list[Rule]  # from the top down
    verticals: list[Rule]
    figures: list[Box]
    size: Size
    usual_columns: int | None = None  # of its document
    doubts: tuple[Doubt, ...] = ()  # about all of its text
    ink: Sequence[Box] = ()  # what it prints besides words, rules and shading, where the source knows
    keeps_credits: ClassVar[bool] = False  # acknowledgements and the like, among its sentences

    def size_of(self, words: Sequence[Word], otherwise: Size | None = None) -> Size:
        return size_of(words, otherwise or self.size)

    def horizontals_between(self, top: float, bottom: float) -> list[Rule]:
        return self.horizontals[bisect_left(self._rule_levels, top) : bisect_right(self._rule_levels, bottom)]

    @cached_property
    def _rule_levels(self) -> list[int]:
        return [rule.at for rule in self.horizontals]

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """Its words in lower case, each with its hyphens."""
        return Counter(word.text.strip('.,:;?()[]“”"').lower() for word in self.words)

    def words_in(self, box: Box) -> list[Word]:
        top, bottom = 2 * box[1], 2 * box[3]  # most words fail this, without a call
        return [word for word in self.words if top <= word.y0 + word.y1 <= bottom and holds(box, word)]

    def in_figure(self, word: Word) -> bool:
        return word.font == FIGURE_FONT and any(holds(figure, word) for figure in self.figures)

    def line_text(self, words: Sequence[Word]) -> str:
        return " ".join([word.text for word in words])

    def margin_words(self, lines: Sequence[Sequence[Word]]) -> set[Word]:
        return set()  # only a source can know these, and the headings

    def heading_words(self, column: Sequence[Sequence[Word]], pitch: float) -> set[Word]:
        return set()

    def as_table(self, words: Sequence[Word], size: Size) -> Self:
        """The page with only these words, ready to be put into cells."""
        return replace(self, words=list(words))

    def spell_cells(self, cells: CellWords, lines: Sequence[Sequence[Word]], size: Size) -> dict[Position, Spelled]:
        return {position: Spelled([*map(self.line_text, cell)]) for position, cell in cells.items()}

    def caption_doubts(self, lines: Sequence[Sequence[Word]]) -> list[Doubt]:
        return []

    def sideways_doubts(self) -> list[Doubt]:
        return []


@dataclass(frozen=True)
class Turn:
    """A quarter turn that keeps the units of an upright page."""

    upwards: bool  # the text runs from the page's bottom to its top

    def box(self, box: Box) -> Box:
        x0, y0, x1, y1 = box
        if self.upwards:
            y0, y1 = PAGE_SIDE - y1, PAGE_SIDE - y0
        else:
            x0, x1 = PAGE_SIDE - x1, PAGE_SIDE - x0
        left, right = round(y0 / UPRIGHT_PAGE), round(y1 / UPRIGHT_PAGE)
        return Box(left, round(x0 * UPRIGHT_PAGE), right, round(x1 * UPRIGHT_PAGE))

    def back(self, box: Box) -> Box:
        y0, y1 = round(box[0] * UPRIGHT_PAGE), round(box[2] * UPRIGHT_PAGE)
        x0, x1 = round(box[1] / UPRIGHT_PAGE), round(box[3] / UPRIGHT_PAGE)
        if self.upwards:
            return Box(x0, PAGE_SIDE - y1, x1, PAGE_SIDE - y0)
        return Box(PAGE_SIDE - x1, y0, PAGE_SIDE - x0, y1)


class Part(NamedTuple):
    """The upright words of a sheet, or its sideways ones turned upright."""

    page: Page
    turn: Turn | None = None

    def upright(self, box: Box) -> Box:
        """A box of the sheet, in this part's frame. `on_sheet` leads back."""
        return self.turn.box(box) if self.turn else box

    def on_sheet(self, box: Box) -> Box:
        return self.turn.back(box) if self.turn else box


class Sheet(Protocol):
    """One page, as any source gives it."""

    @property
    def tokens(self) -> Sequence[Token]:
        """Readable, and where they are printed."""

    @property
    def parts(self) -> Sequence[Part]:
        """The upright one first."""


def largest_figures(figures: Iterable[Box]) -> list[Box]:
    return sorted(set(figures), key=lambda box: ((box[0] - box[2]) * (box[3] - box[1]), box))[:MOST_FIGURES]


def size_of(words: Sequence[Word], otherwise: Size = USUAL_SIZE) -> Size:
    """Measured from the width of letters, since a token's height depends more on the font than on its size."""
    ems, heights = [], []
    for word in words[:: len(words) // SAMPLE + 1]:
        text = word.text
        if len(text) > 2 and text.isalpha() and not text.isupper():
            ems.append((word.x1 - word.x0) / len(text) / EMS_PER_LETTER)
        elif len(text) > 1 and text.replace(".", "").isdigit():
            ems.append((word.x1 - word.x0) / (len(text) - (1 - POINT_WIDTH) * text.count(".")) / EMS_PER_DIGIT)
        else:
            continue
        heights.append(word.y1 - word.y0)
    if not ems:
        return otherwise
    em, height = sorted(ems)[len(ems) // 2], sorted(heights)[len(heights) // 2]
    tall = min(max(UPRIGHT_PAGE * em, 0.65 * height), 1.1 * height)
    return Size(max(em, SMALLEST_SIZE), max(tall, SMALLEST_SIZE))
