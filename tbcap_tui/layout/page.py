"""A page's tokens sorted into words, rules and figures, with the size of its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from tbcap_tui.docbank.tokens import FIGURE, RULE, Token
from tbcap_tui.layout.geometry import Word, holds
from tbcap_tui.layout.glyphs import token_text
from tbcap_tui.layout.reading import Box
from tbcap_tui.layout.rules import Rule, horizontal_rules, vertical_rules

FIGURE_FONT = "default"
EMS_PER_LETTER = 0.47
EMS_PER_DIGIT = 0.5
UPRIGHT_PAGE = 0.75  # width over height: the two axes have different units
SMALLEST_SIZE = 3.0
SAMPLE = 150
MOST_FIGURES = 40  # a scatter plot can embed every marker as a figure; the largest ones are enough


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

    def horizontals_between(self, top: float, bottom: float) -> list[Rule]:
        rules, at = self.horizontals, attrgetter("at")
        return rules[bisect_left(rules, top, key=at) : bisect_right(rules, bottom, key=at)]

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
    size = size_of([word for word in words if word.font != FIGURE_FONT] or words)
    return Page(words, horizontal_rules(rules), vertical_rules(rules), largest_figures(figures), size)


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
            ems.append((word.x1 - word.x0) / (len(text) - 0.45 * text.count(".")) / EMS_PER_DIGIT)
        else:
            continue
        heights.append(word.y1 - word.y0)
    if not ems:
        return otherwise
    em, height = sorted(ems)[len(ems) // 2], sorted(heights)[len(heights) // 2]
    tall = min(max(UPRIGHT_PAGE * em, 0.65 * height), 1.1 * height)
    return Size(max(em, SMALLEST_SIZE), max(tall, SMALLEST_SIZE))
