"""A PDF's tokens as a page for the reader."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from tbcap_tui.layout.geometry import FIGURE, RULE, Word, box_of, holds, padded
from tbcap_tui.layout.page import (
    FIGURE_FONT,
    PAGE_SIDE,
    SMALLEST_SIZE,
    UPRIGHT_PAGE,
    CellWords,
    Page,
    Part,
    Size,
    Spelled,
    Turn,
)
from tbcap_tui.layout.rules import OPEN_CORNER, horizontal_rules, vertical_rules
from tbcap_tui.paper.labels import TABLE_WORDS
from tbcap_tui.paper.reading import UNKNOWN, Box, Doubt, Position
from tbcap_tui.sources.headings import heading_words, imprint_words
from tbcap_tui.sources.pdf.text.margins import beside_prose, in_margins
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Setting, Style
from tbcap_tui.sources.pdf.text.turned import phrases_joined, set_level

LEAST_SIDEWAYS_WORDS = 12
LEAST_UNREAD = 20  # characters
_UPWARDS, _DOWNWARDS = 270, 90
_TALL_PIECE = re.compile("[⎛-⎮]")


@dataclass(frozen=True)
class PdfPage(Page):
    point: Size = Size(1, 1)  # in the page's units
    style: Style = field(default_factory=Style)

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return super().vocabulary + Counter(self.style.compounds)

    def size_of(self, words: Sequence[Word], otherwise: Size | None = None) -> Size:
        sizes = sorted(word.traits.size for word in words for _ in range(min(len(word.text), 4)))
        return _scaled(self.point, sizes[len(sizes) // 2]) if sizes else otherwise or self.size

    def margin_words(self, lines: Sequence[Sequence[Word]]) -> set[Word]:
        return imprint_words(lines, self) | beside_prose(lines, self.style)

    def heading_words(self, column: Sequence[Sequence[Word]], pitch: float) -> set[Word]:
        return heading_words(column, pitch)

    def as_table(self, words: Sequence[Word], size: Size) -> Self:
        table = replace(self, words=set_level(words, size))
        vars(table)["vocabulary"] = self.vocabulary
        return table

    def spell_cells(self, cells: CellWords, lines: Sequence[Sequence[Word]], size: Size) -> dict[Position, Spelled]:
        return {
            position: Spelled([*map(self.line_text, cell)], ("stacked_text",) if _stacked_word(cell) else ())
            for position, cell in cells.items()
        }

    def caption_doubts(self, lines: Sequence[Sequence[Word]]) -> list[Doubt]:
        return [Doubt("mixed_lines", detail=word[:24])] if (word := _stacked_word(lines)) else []


def _stacked_word(lines: Sequence[Sequence[Word]]) -> str | None:
    """One that stands over or under another of its line, as the limits of a sum do, or a piece of a tall bracket."""
    for line in lines:
        for before, word in pairwise(line):
            if word.x0 < before.x1 - 2 and not word.traits.angle:
                return word.text
    return next((word.text for line in lines for word in line if _TALL_PIECE.search(word.text)), None)


@dataclass(frozen=True)
class PdfSheet:
    tokens: Sequence[PdfToken]

    @cached_property
    def parts(self) -> list[Part]:
        setting = self.tokens[0].setting if self.tokens else Setting()
        margins = in_margins(self.tokens, setting)
        tokens = [token for index, token in enumerate(self.tokens) if index not in margins]
        words = [token for token in tokens if token.text not in (RULE, FIGURE)]
        angles = Counter(word.traits.angle for word in words if word.font != FIGURE_FONT or word.text in TABLE_WORDS)
        for angle in (_UPWARDS, _DOWNWARDS):
            sideways = [word for word in words if word.traits.angle == angle]
            if angles[angle] and len(sideways) >= LEAST_SIDEWAYS_WORDS and _is_a_float(sideways, words):
                area = padded(box_of(sideways), 25, 25)
                inside = [t.traits.angle == angle or (t.text == RULE and holds(area, t)) for t in tokens]
                upright, turned = (
                    [t for t, within in zip(tokens, inside, strict=True) if within == side] for side in (False, True)
                )
                turn = Turn(angle == _UPWARDS)
                return [Part(_page(upright, setting)), Part(_page(turned, setting, turn), turn)]
        return [Part(_page(tokens, setting))]


def _is_a_float(sideways: Sequence[PdfToken], words: Sequence[PdfToken]) -> bool:
    """And not turned heads, or the titles of plots' axes."""
    area = box_of(sideways)
    upright_within = sum(not word.traits.angle and holds(area, word) for word in words)
    lines = len({word.x0 for word in sideways})
    starts = Counter(side // 3 for word in sideways for side in (word.y0, word.y1 + PAGE_SIDE * 2))
    is_titled = any(word.text in TABLE_WORDS for word in sideways)
    return 5 * upright_within < len(sideways) and (
        is_titled or (area.y1 - area.y0 > 200 and max(starts.values()) >= lines / 3)
    )


def _page(tokens: Sequence[PdfToken], setting: Setting, turn: Turn | None = None) -> PdfPage:
    point = Size(PAGE_SIDE / setting.width, PAGE_SIDE / setting.height)
    point = Size(point.tall / UPRIGHT_PAGE, point.em * UPRIGHT_PAGE) if turn else point
    drawn: dict[str, list[Box]] = {RULE: [], FIGURE: []}
    words = []
    for token in tokens:
        box = turn.box(token.box) if turn else token.box
        if token.text in drawn:
            drawn[token.text].append(box)
        elif token.text:
            traits = token.traits._replace(angle=0) if turn else token.traits
            words.append(Word(token.text, *box, token.font, "paragraph", traits))
    size, rules = _scaled(point, setting.style.body_size), drawn[RULE]
    text = [word for word in words if word.font != FIGURE_FONT]
    unread = sum(len(word.text) if word.traits.guessed else word.text.count(UNKNOWN) for word in text)
    doubts = [Doubt("unmapped_font")] * (unread >= LEAST_UNREAD) + [Doubt("scanned")] * setting.scanned
    doubts += [Doubt("no_text")] * setting.is_mute
    return PdfPage(
        phrases_joined(words, point),
        horizontal_rules(rules, OPEN_CORNER),
        vertical_rules(rules),
        drawn[FIGURE],
        size,
        setting.style.columns,
        tuple(doubts),
        [turn.box(box) if turn else box for box in setting.ink],
        point,
        setting.style,
    )


def _scaled(point: Size, size: float) -> Size:
    """On a page many times as tall as it is wide, a line is hardly more than one unit."""
    return Size(
        max(point.em * size, SMALLEST_SIZE), max(point.tall * size, SMALLEST_SIZE * min(point.tall / point.em * 2, 1))
    )
