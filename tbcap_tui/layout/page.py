"""A page's tokens sorted into words, rules and figures, with the size of its text."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf
from operator import attrgetter
from typing import NamedTuple

from tbcap_tui.docbank.tokens import FIGURE, RULE, Token
from tbcap_tui.layout.fused_signs import SIGN_FONT, with_signs_parted
from tbcap_tui.layout.geometry import Word, holds
from tbcap_tui.layout.glyphs import token_text
from tbcap_tui.layout.reading import Box
from tbcap_tui.layout.rules import Rule, horizontal_rules, vertical_rules
from tbcap_tui.layout.underscores import with_underscores

FIGURE_FONT = "default"
EMS_PER_LETTER = 0.47
EMS_PER_DIGIT = 0.5
POINT_WIDTH = 0.55  # of a digit's
LEAST_DIGITS = 12
UPRIGHT_PAGE = 0.75  # width over height: the two axes have different units
SMALLEST_SIZE = 3.0
TOO_TALL = 1.5  # text sizes
GLUED_TO_OPERATOR = 2.8  # text sizes
TOUCHING = 0.4  # ems
BESIDE = 1.5
ENLARGED = 1.3  # of the size of the text around a table
LEAST_WORDS = 8
SAMPLE = 150
MOST_FIGURES = 40  # a scatter plot can embed every marker as a figure; the largest ones are enough

_DECIMAL = re.compile(r"\d+\.\d+|(?!10)\d{2,}")
_LARGE_OPERATOR = re.compile(r"[∑∏∫∮⋃⋂√⎛-⎮()\[\]{}]")


class Size(NamedTuple):
    """The font size, which is the unit of every threshold."""

    em: float  # across
    tall: float  # down


USUAL_SIZE = Size(16.0, 12.5)


@dataclass(frozen=True)
class Page:
    words: list[Word]
    horizontals: list[Rule]  # from the top down
    verticals: list[Rule]
    figures: list[Box]
    size: Size
    one_size: bool = False  # its words are one table's, so that each font has a single size

    def horizontals_between(self, top: float, bottom: float) -> list[Rule]:
        rules, at = self.horizontals, attrgetter("at")
        return rules[bisect_left(rules, top, key=at) : bisect_right(rules, bottom, key=at)]

    def usual_height(self, font: str) -> int:
        """Of this font's tokens that can hold no script; 0 if there are none."""
        return self._heights.get(font, 0)

    def digit_width(self, font: str) -> float:
        """Measured on this font's numbers; 0 if there are too few to be exact."""
        return self._digit_widths.get(font, 0.0)

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """Its words in lower case, each with its hyphens."""
        return Counter(word.text.strip('.,:;?()[]“”"').lower() for word in self.words)

    @cached_property
    def _digit_widths(self) -> dict[str, float]:
        widths: Counter[str] = Counter()
        digits: dict[str, float] = defaultdict(float)
        for word in self.words:
            if _DECIMAL.fullmatch(word.text) and abs(word.y1 - word.y0 - self.usual_height(word.font)) <= 1:
                widths[word.font] += word.x1 - word.x0
                digits[word.font] += len(word.text) - (1 - POINT_WIDTH) * word.text.count(".")
        return {font: widths[font] / count for font, count in digits.items() if count >= LEAST_DIGITS}

    @cached_property
    def _heights(self) -> dict[str, int]:
        plain = (w for w in self.words if len(w.text) == 1 or w.text.isalpha() or w.text[1] == "." or w.text[-2] == ".")
        counts = Counter((word.font, word.y1 - word.y0) for word in plain)
        return dict(font_height for font_height, _ in reversed(counts.most_common()))

    def words_in(self, box: Box) -> list[Word]:
        return [word for word in self.words if holds(box, word)]

    def in_figure(self, word: Word) -> bool:
        return word.font == FIGURE_FONT and any(holds(figure, word) for figure in self.figures)


def page_of(tokens: Iterable[Token]) -> Page:
    words, rules, figures = [], [], []
    for token in tokens:
        text, x0, y0, x1, y1, font, label = token
        if text == RULE:
            rules.append((x0, y0, x1, y1))
        elif text == FIGURE:
            figures.append((x0, y0, x1, y1))
        else:
            if not text.isascii() or "(cid:" in text:
                text = token_text(token)
            if text and not text.isspace():
                if x0 > x1 or y0 > y1:
                    x0, y0, x1, y1 = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
                words.append(Word(text, x0, y0, x1, y1, font, label))
    size = _text_size([word for word in words if word.font != FIGURE_FONT] or words)
    words = with_underscores(with_signs_parted(words, *size), rules, *size)
    baselines = {word.y1 for word in words if word.text.isascii()}
    starts = {(word.x0, word.y1) for word in words if word.text[0].isdigit()}
    for index, word in enumerate(words):
        if word.y1 - word.y0 > TOO_TALL * size.tall and not word.text.isascii() and word.font != SIGN_FONT:
            settled = len(word.text) == 1 or not baselines.isdisjoint(range(word.y1 - 1, word.y1 + 2))
            signs_a_number = not starts.isdisjoint(product(range(word.x1 - 1, word.x1 + 2), (word.y1 - 1, word.y1)))
            reach = TOUCHING if signs_a_number else BESIDE if settled else inf
            _restore_baseline(word, words[max(index - 1, 0) : index + 2], reach, size)
    for word in words:
        if word.y1 - word.y0 > GLUED_TO_OPERATOR * size.tall:
            _free_from_operator(word, size)
    return Page(words, horizontal_rules(rules), vertical_rules(rules), largest_figures(figures), size)


def _restore_baseline(word: Word, neighbours: Sequence[Word], reach: float, size: Size) -> None:
    """In some PDFs a maths symbol reaches far below its line, and only its top is level with its neighbours'.

    The likelier it is to stand where it should, the shorter the `reach` within which a neighbour counts.
    """
    for other in neighbours:
        beside = max(other.x0 - word.x1, word.x0 - other.x1) < reach * size.em
        level = abs(other.y0 - word.y0) <= 1 and other.y1 - other.y0 > 0.85 * size.tall
        if level and 0.5 * size.tall < word.y1 - other.y1 < size.tall and beside:
            word.y1 = other.y1


def _free_from_operator(word: Word, size: Size) -> None:
    """A displayed sum or bracket can reach up into the line above, and is then merged with a word there."""
    letters = _LARGE_OPERATOR.sub("", word.text)
    if letters != word.text and len(letters) > 1 and letters.rstrip(".,:;").isalpha() and letters.isascii():
        word.text, word.y1 = letters, word.y0 + round(size.tall)


def largest_figures(figures: Iterable[Box]) -> list[Box]:
    return sorted(set(figures), key=lambda box: ((box[0] - box[2]) * (box[3] - box[1]), box))[:MOST_FIGURES]


def _text_size(words: Sequence[Word]) -> Size:
    """A table that was scaled up to the page's width can have more words than the text around it."""
    size, around = size_of(words), [word for word in words if word.label != "table"]
    if LEAST_WORDS <= len(around) < len(words) and size.em > ENLARGED * (smaller := size_of(around, size)).em:
        return smaller
    return size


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
